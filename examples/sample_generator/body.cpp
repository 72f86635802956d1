#include "character.hpp"
#include "shapes.hpp"
#include "skeleton.hpp"

namespace sample {
namespace {

void add_torso(Character& character) {
    const Mesh neck =
        lathe(Swatch::skin, {{1.1F, 0.036F, 0.036F}, {1.04F, 0.033F, 0.033F}, {0.99F, 0.04F, 0.038F}}, {.columns = 10});
    character.skin.add(bound(neck, limb("chest", {{"neck", 0.02F}, {"head", 0.025F}})));

    character.tunic = torso(Swatch::tunic);
}

/// The tunic's flared hem, in soft folds. The thighs carry it along.
Mesh skirt() {
    const std::vector<float> flare{0.088F, 0.122F, 0.148F, 0.168F, 0.182F};
    const Mesh mesh = tube({42, 7}, Swatch::skirt, [&](const vec2& at) {
        const float down = std::min(at.y * 7 / 6, 1.0F);
        const bool is_lining = at.y == 1;
        const float fold = 1 + 0.045F * down * std::cos(14 * pi * (at.x - 0.5F));
        const vec2 level = ring_point(at.x) * vec2{1, 0.84} * (is_lining ? 0.07F : spline(flare, down) * fold);
        return SurfacePoint{{level.x, is_lining ? 0.68F : mix(0.772F, 0.59F, down), level.y + 0.003F}, {at.x, down}};
    });
    return bound(mesh, [](const vec3& point) {
        const float carried = 0.62F * ease(0.75F, 0.57F, point.y);
        const float left = ease(-0.07F, 0.07F, point.x);
        return std::vector<Influence>{{bone("hips"), 1 - carried},
                                      {bone("upper_leg.L"), carried * left},
                                      {bone("upper_leg.R"), carried * (1 - left)}};
    });
}

/// A left hand that hangs from the origin with its palm toward the body, loosely curled.
Mesh hanging_hand() {
    Mesh mesh = lathe(Swatch::skin,
                      {{0.015F, 0.017F, 0.02F},
                       {-0.012F, 0.018F, 0.027F},
                       {-0.04F, 0.016F, 0.034F},
                       {-0.058F, 0.011F, 0.031F},
                       {-0.064F, 0, 0}},
                      {.columns = 10, .squareness = 2.4F});
    const auto digit = [&](std::vector<vec3> path, float radius) {
        // The last three points lie close together, to round the tip.
        const vec3 tip = path.back();
        const vec3 forward = glm::normalize(tip - path[path.size() - 2]);
        path.insert(path.end(), {tip + forward * radius * 0.7F, tip + forward * radius});
        const std::vector<float> widths{radius, radius, radius * 0.92F, radius * 0.62F, 0};
        Mesh part = sweep(Swatch::skin, {.path = path, .widths = widths, .facing = {1, 0, 0}, .grid = {6, 4}});
        for (Vertex& vertex : part.vertices) {
            vertex.outline = 0.6F;
        }
        mesh.add(part);
    };
    const std::vector<float> lengths{0.031F, 0.039F, 0.043F, 0.039F};
    for (std::size_t index = 0; index < lengths.size(); ++index) {
        const float z = mix(-0.0235F, 0.0235F, fraction(index, lengths.size() - 1));
        const float length = lengths[index];
        digit({{0.002, -0.046, z},
               {-0.003, -0.052F - length * 0.55F, z * 1.1F},
               {-0.017, -0.052F - length * 0.92F, z * 1.14F}},
              0.0092F);
    }
    digit({{-0.003, -0.012, 0.014}, {-0.012, -0.03, 0.037}, {-0.02, -0.05, 0.044}}, 0.0105F);
    return mesh;
}

void add_arms(Character& character) {
    character.tunic.add_pair(sleeve(lathe(Swatch::cap_sleeve,
                                          {{0.036F, 0, 0},
                                           {0.024F, 0.03F, 0.034F},
                                           {-0.015F, 0.045F, 0.048F},
                                           {-0.082F, 0.051F, 0.053F},
                                           {-0.084F, 0.03F, 0.03F}},
                                          {.columns = 14})));
    character.tunic.add_pair(sleeve(lathe(Swatch::cream,
                                          {{-0.06F, 0.034F, 0.035F},
                                           {-0.125F, 0.034F, 0.035F},
                                           {-0.165F, 0.035F, 0.036F},
                                           {-0.205F, 0.04F, 0.041F},
                                           {-0.255F, 0.046F, 0.047F},
                                           {-0.285F, 0.025F, 0.026F}},
                                          {.columns = 12})));
    character.tunic.add_pair(sleeve(lathe(
        Swatch::teal,
        {{-0.276F, 0.024F, 0.025F}, {-0.279F, 0.03F, 0.031F}, {-0.306F, 0.031F, 0.033F}, {-0.309F, 0.014F, 0.016F}},
        {.columns = 12, .rows_per_ring = 1})));
    const Mesh hand = placed(hanging_hand(), joint("hand.L"), roll(arm_spread));
    character.skin.add_pair(bound(hand, limb("lower_arm.L", {{"hand.L", 0.012F}})));
}

std::vector<Influence> boot_weights(const vec3& point) {
    const float foot = ease(0.16F, 0.085F, point.y);
    const float toes = foot * ease(0.055F, 0.095F, point.z);
    return {{bone("lower_leg.L"), 1 - foot}, {bone("foot.L"), foot - toes}, {bone("toes.L"), toes}};
}

void add_legs(Character& character) {
    const vec3 under_hip{joint("foot.L").x, 0, 0};
    const Weights leg_weights = limb("upper_leg.L", {{"lower_leg.L", 0.055F}});
    const Mesh leg = lathe(Swatch::leg,
                           {{0.58F, 0.054F, 0.056F},
                            {0.5F, 0.052F, 0.054F, 0.003F},
                            {0.425F, 0.044F, 0.046F, 0.006F},
                            {0.375F, 0.04F, 0.042F, 0.008F},
                            {0.325F, 0.041F, 0.044F, 0.002F},
                            {0.24F, 0.039F, 0.041F}},
                           {.columns = 12});
    character.skin.add_pair(bound(placed(leg, under_hip), leg_weights));

    const Mesh shorts = lathe(Swatch::navy,
                              {{0.7F, 0.02F, 0.02F},
                               {0.66F, 0.056F, 0.062F},
                               {0.56F, 0.067F, 0.072F},
                               {0.515F, 0.064F, 0.068F},
                               {0.51F, 0.045F, 0.047F}},
                              {.columns = 14});
    character.clothes.add_pair(bound(placed(shorts, under_hip), leg_weights));

    const auto add_to_boot = [&](const Mesh& part) {
        character.clothes.add_pair(bound(placed(part, under_hip), boot_weights));
    };
    add_to_boot(lathe(Swatch::cream,
                      {{0.272F, 0.036F, 0.038F},
                       {0.275F, 0.055F, 0.057F},
                       {0.25F, 0.061F, 0.063F},
                       {0.222F, 0.057F, 0.059F},
                       {0.22F, 0.04F, 0.04F}},
                      {.columns = 14}));
    add_to_boot(lathe(Swatch::boot,
                      {{0.24F, 0.049F, 0.051F},
                       {0.17F, 0.045F, 0.048F},
                       {0.12F, 0.044F, 0.052F, 0.002F},
                       {0.09F, 0.049F, 0.074F, 0.019F},
                       {0.062F, 0.054F, 0.098F, 0.037F},
                       {0.02F, 0.055F, 0.102F, 0.04F}},
                      {.columns = 20, .squareness = 2.3F}));
    const float half_length = 0.107F;
    const float middle = half_length - heel_length;
    add_to_boot(lathe(Swatch::leather_dark,
                      {{0.026F, 0.05F, 0.1F, middle},
                       {0.023F, 0.059F, half_length, middle},
                       {0.003F, 0.059F, half_length, middle},
                       {0, 0.054F, 0.103F, middle},
                       {0, 0, 0, 0.075F}},
                      {.columns = 20, .rows_per_ring = 1, .squareness = 2.3F}));
}

}  // namespace

Mesh torso(Swatch swatch) {
    const Mesh mesh = lathe(swatch,
                            {{1.01F, 0.03F, 0.03F},
                             {0.99F, 0.085F, 0.054F},
                             {0.95F, 0.108F, 0.072F, 0.003F},
                             {0.89F, 0.102F, 0.084F, 0.008F},
                             {0.82F, 0.09F, 0.074F, 0.006F},
                             {0.76F, 0.086F, 0.07F, 0.004F}},
                            {.columns = 20, .squareness = 2.2F});
    return bound(mesh, limb("hips", {{"spine", 0.04F}, {"chest", 0.05F}}));
}

Mesh sleeve(const Mesh& hanging) {
    const Mesh mesh = placed(hanging, joint("upper_arm.L"), roll(arm_spread));
    return bound(mesh, limb("shoulder.L", {{"upper_arm.L", 0.035F}, {"lower_arm.L", 0.045F}, {"hand.L", 0.012F}}));
}

Morph strong_arms(const Mesh& mesh) {
    Morph morph{"strong"};
    for (const Vertex& vertex : mesh.vertices) {
        const bool is_left = vertex.position.x > 0;
        const vec3 left = is_left ? vertex.position : mirrored(vertex.position);
        const vec3 hanging = roll(-arm_spread) * (left - joint("upper_arm.L"));
        const bool is_arm = skeleton()[vertex.influences.back().bone].name.find("_arm") != std::string::npos;
        const float swell = is_arm ? 0.5F * ease(0.02F, -0.06F, hanging.y) * ease(-0.18F, -0.1F, hanging.y) : 0;
        const vec3 offset = roll(arm_spread) * vec3{hanging.x, 0, hanging.z} * swell;
        morph.offsets.push_back(is_left ? offset : mirrored(offset));
    }
    return morph;
}

void add_body(Character& character) {
    add_torso(character);
    character.hem = skirt();
    add_arms(character);
    add_legs(character);
    character.tunic_morphs = {strong_arms(character.tunic)};
}

}  // namespace sample
