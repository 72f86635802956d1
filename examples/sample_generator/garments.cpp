#include "garments.hpp"

#include "shapes.hpp"

namespace sample {
namespace {

constexpr std::size_t skirt_chains = 12;
constexpr float waist_height = 0.772F;
/// Of the bones of each chain. The last is at the skirt's edge.
constexpr std::array skirt_heights{0.745F, 0.61F, 0.52F, 0.43F};

/// The skirt with no folds. `around` is 0 at the back.
vec3 on_skirt(float around, float height) {
    const std::vector<float> flare{0.088F, 0.138F, 0.174F, 0.202F, 0.226F, 0.248F};
    const float down = (waist_height - height) / (waist_height - skirt_heights.back());
    const vec2 level = ring_point(around) * vec2{1, mix(0.84F, 0.95F, down)} * spline(flare, down);
    return {level.x, height, level.y + 0.003F};
}

std::size_t skirt_bone(std::size_t chain, std::size_t link) {
    return skeleton().size() + chain % skirt_chains * skirt_heights.size() + link;
}

/// Two links each of the two nearest chains. The hips stand in for the link above the first.
std::vector<Influence> skirt_weights(const vec3& point) {
    const float around = glm::fract(std::atan2(-point.x, -point.z) / (2 * pi)) * skirt_chains;
    const auto chain = static_cast<std::size_t>(around);
    const float next = glm::fract(around);
    constexpr float reach = 0.03F;
    std::size_t link = 0;
    while (link + 2 < skirt_heights.size() && point.y < skirt_heights.at(link + 1) + reach) {
        ++link;
    }
    const float taken = ease(reach, -reach, point.y - skirt_heights.at(link));
    std::vector<Influence> influences{{skirt_bone(chain, link), taken * (1 - next)},
                                      {skirt_bone(chain + 1, link), taken * next}};
    if (link == 0) {
        influences.push_back({bone("hips"), 1 - taken});
    } else {
        influences.push_back({skirt_bone(chain, link - 1), (1 - taken) * (1 - next)});
        influences.push_back({skirt_bone(chain + 1, link - 1), (1 - taken) * next});
    }
    return influences;
}

/// A rising knee would slip between two chains, so those in front rest on a much broader capsule behind it.
void add_leg_colliders(Garment& skirt) {
    for (const std::string side : {".L", ".R"}) {
        const std::size_t thigh = skirt.colliders.size();
        skirt.colliders.push_back({"upper_leg" + side, "lower_leg" + side, 0.085F});
        skirt.colliders.push_back({"upper_leg" + side, "lower_leg" + side, 0.2F, {0, 0, -0.115}});
        skirt.colliders.push_back({"lower_leg" + side, "foot" + side, 0.075F});
        for (std::size_t chain = 0; chain < skirt_chains; ++chain) {
            const bool is_in_front = ring_point(fraction(chain, skirt_chains)).y > 0.25F;
            std::vector<std::size_t>& colliders = skirt.springs[chain].colliders;
            colliders.insert(colliders.end(), {is_in_front ? thigh + 1 : thigh, thigh + 2});
        }
    }
}

/// Five points, facing the front.
Mesh star(float radius) {
    const Mesh lying = tube({10, 2}, Swatch::star, [&](const vec2& at) {
        const vec2 level = ring_point(at.x) * radius * (0.75F + 0.25F * std::cos(10 * pi * at.x));
        const float side = 1 - 2 * at.y;
        return SurfacePoint{side == 0 ? vec3{level.x, 0, level.y} : vec3{0, 0.35F * radius * side, 0}, at};
    });
    return placed(lying, vec3{0}, pitch(90));
}

}  // namespace

Garment make_skirt() {
    Garment skirt{"skirt"};
    for (std::size_t chain = 0; chain < skirt_chains; ++chain) {
        std::vector<std::size_t>& spring = skirt.springs.emplace_back().bones;
        for (std::size_t link = 0; link < skirt_heights.size(); ++link) {
            skirt.own_bones.push_back({"skirt_" + std::to_string(chain + 1) + "_" + std::to_string(link + 1),
                                       link == 0 ? bone("hips") : spring.back(),
                                       on_skirt(fraction(chain, skirt_chains), skirt_heights.at(link))});
            spring.push_back(skirt_bone(chain, link));
        }
    }
    const Mesh cloth = tube({4 * skirt_chains, 12}, Swatch::long_skirt, [](const vec2& at) {
        const float fold = 1 + 0.04F * at.y * std::cos(2 * pi * skirt_chains * at.x);
        return SurfacePoint{on_skirt(at.x, mix(waist_height, skirt_heights.back(), at.y)) * vec3{fold, 1, fold}, at};
    });
    skirt.mesh = bound(cloth, skirt_weights);
    add_leg_colliders(skirt);
    return skirt;
}

Garment make_jacket() {
    Garment jacket{"jacket"};
    jacket.mesh = torso(Swatch::jacket);
    jacket.mesh.add_pair(sleeve(lathe(Swatch::jacket_sleeve,
                                      {{0.04F, 0, 0},
                                       {0.026F, 0.034F, 0.038F},
                                       {-0.025F, 0.051F, 0.054F},
                                       {-0.095F, 0.039F, 0.04F},
                                       {-0.165F, 0.036F, 0.037F},
                                       {-0.23F, 0.041F, 0.042F},
                                       {-0.295F, 0.048F, 0.049F},
                                       {-0.3F, 0.014F, 0.016F}},
                                      {.columns = 12})));
    jacket.mesh.add_pair(sleeve(placed(coil(Swatch::fur, {0.042, 0.043}, 0.017F), {0, -0.292, 0})));
    jacket.morphs = {strong_arms(jacket.mesh)};
    return jacket;
}

Garment make_wand() {
    Garment wand{"wand"};
    wand.mesh =
        lathe(Swatch::wood, {{0.3F, 0.007F, 0.007F}, {-0.06F, 0.011F, 0.011F}, {-0.075F, 0, 0}}, {.columns = 8});
    wand.mesh.add(placed(coil(Swatch::fur, {0.01, 0.01}, 0.007F), {0, 0.265, 0}));
    wand.mesh.add(placed(star(0.075F), {0, 0.325, 0}, yaw(90)));
    return wand;
}

}  // namespace sample
