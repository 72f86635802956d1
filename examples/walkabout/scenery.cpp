#include "scenery.hpp"

#include "facets.hpp"
#include "or_throw.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace walkabout {
namespace {

constexpr int island_radius = 44;
constexpr float water_level = -0.4F;
constexpr float sea_bed = -1.0F;  // Shallow enough to wade.

constexpr glm::vec4 sand{0.9F, 0.83F, 0.62F, 1.0F};
constexpr glm::vec4 grass{0.5F, 0.73F, 0.38F, 1.0F};
constexpr glm::vec4 heath{0.72F, 0.8F, 0.45F, 1.0F};
constexpr glm::vec4 stone{0.93F, 0.87F, 0.78F, 1.0F};
constexpr glm::vec4 dark_stone{0.85F, 0.77F, 0.68F, 1.0F};
constexpr glm::vec4 brick{0.85F, 0.52F, 0.4F, 1.0F};
constexpr glm::vec4 bark{0.5F, 0.36F, 0.26F, 1.0F};
constexpr glm::vec4 needles{0.24F, 0.55F, 0.38F, 1.0F};
constexpr glm::vec4 lake{0.25F, 0.62F, 0.85F, 0.72F};

double ground_height(double x, double z) {
    const double from_court = std::hypot(x, z);
    const double hills = 2.6 + 1.7 * std::sin(0.19 * x + 0.6) * std::cos(0.16 * z) + 0.6 * std::sin(0.23 * (x + z));
    const double land = hills * glm::smoothstep(9.0, 22.0, from_court);
    const double in_lake = 1.0 - glm::smoothstep(3.0, 11.0, std::hypot(0.6 * (x + 4.0), z + 15.0));
    const double in_sea = glm::smoothstep(island_radius - 14.0, island_radius - 1.0, from_court);
    return std::lerp(land, sea_bed, std::max(in_lake, in_sea));
}

glm::vec3 on_ground(double x, double z) { return glm::dvec3{x, ground_height(x, z), z}; }

/// A level square that reaches the horizon.
Quad plane_at(float height) {
    constexpr float far = 600.0F;
    return {{{-far, height, -far}, {-far, height, far}, {far, height, far}, {far, height, -far}}};
}

glm::vec4 ground_color(const glm::vec3& place) {
    const float dapple = 0.12F * std::sin(12.9F * place.x + 78.2F * place.z * place.x + 5.3F * place.z);
    const glm::vec4 green = glm::mix(grass, heath, 0.15F + place.y / 6.0F + dapple);
    return glm::mix(sand, green, glm::smoothstep(water_level + 0.1F, 0.0F, place.y));
}

sinew::ModelPtr make_ground() {
    Facets facets;
    facets.add_quad(plane_at(sea_bed - 0.02F), sand);
    for (int x = -island_radius; x < island_radius; ++x) {
        for (int z = -island_radius; z < island_radius; ++z) {
            if (std::hypot(x, z) < island_radius) {
                const Quad cell{on_ground(x, z), on_ground(x, z + 1), on_ground(x + 1, z + 1), on_ground(x + 1, z)};
                facets.add_quad(cell, ground_color((cell[0] + cell[2]) / 2.0F));
            }
        }
    }
    return std::move(facets).build();
}

void add_wall(const glm::vec3& low, const glm::vec3& high, Facets& facets) {
    constexpr glm::vec3 lip{0.05F, 0.0F, 0.05F};
    facets.add_box(low, high, stone);
    facets.add_box(glm::vec3{low.x, high.y, low.z} - lip, high + lip + glm::vec3{0.0F, 0.12F, 0.0F}, brick);
}

/// Its opening runs along Z.
void add_arch(const glm::vec3& foot, Facets& facets) {
    constexpr int stones = 9;
    constexpr float inner = 1.1F;
    constexpr float outer = 1.6F;
    constexpr float pier_height = 1.8F;
    constexpr float depth = 0.8F;
    const auto corner = [&](int joint, float radius) {
        const float angle = glm::radians(180.0F) * static_cast<float>(joint) / stones;
        return foot + glm::vec3{radius * std::cos(angle), pier_height + radius * std::sin(angle), depth};
    };
    for (int joint = 0; joint < stones; ++joint) {
        facets.add_slab(
            {corner(joint, inner), corner(joint, outer), corner(joint + 1, outer), corner(joint + 1, inner)},
            {0.0F, 0.0F, -depth}, joint % 2 == 0 ? brick : stone);
    }
    facets.add_box(foot + glm::vec3{inner, 0.0F, 0.0F}, corner(0, outer), dark_stone);
    facets.add_box(foot - glm::vec3{outer, 0.0F, 0.0F}, corner(stones, inner), dark_stone);
}

/// Up along +Z, to a terrace that ends at `high`.
void add_stairs(const glm::vec3& low, const glm::vec3& high, Facets& facets) {
    constexpr int steps = 6;
    constexpr float tread = 0.4F;
    const float rise = (high.y - low.y) / steps;
    for (int step = 0; step < steps; ++step) {
        const glm::vec3 front = low + glm::vec3{0.0F, rise, tread} * static_cast<float>(step);
        facets.add_box(front, {high.x, front.y + rise, high.z}, step % 2 == 0 ? dark_stone : stone);
    }
}

/// In a sunflower's spiral, so that they look scattered.
void add_trees(Facets& facets) {
    for (int tree = 0; tree < 60; ++tree) {
        const double distance = std::sqrt(110.0 + 17.0 * tree);
        const glm::vec3 root = on_ground(distance * std::sin(2.4 * tree), distance * std::cos(2.4 * tree));
        const auto size = static_cast<float>(1.0 + 0.2 * std::sin(7.0 * tree));
        if (root.y >= 0.0F) {
            facets.add_cone(root - glm::vec3{0.0F, 0.3F, 0.0F}, 0.25F, 4.0F * size, bark);
            facets.add_cone(root + glm::vec3{0.0F, 1.6F * size, 0.0F}, 1.3F * size, 2.2F * size, needles);
            facets.add_cone(root + glm::vec3{0.0F, 2.8F * size, 0.0F}, 0.95F * size, 2.0F * size, needles);
        }
    }
}

sinew::ModelPtr make_landmarks() {
    Facets facets;
    add_arch({0.0F, 0.0F, 5.8F}, facets);
    add_wall({1.6F, 0.0F, 6.0F}, {5.0F, 1.7F, 6.4F}, facets);
    add_wall({-5.0F, 0.0F, 6.0F}, {-1.6F, 1.7F, 6.4F}, facets);
    add_wall({-5.4F, 0.0F, -1.0F}, {-5.0F, 2.2F, 6.4F}, facets);
    add_stairs({2.2F, 0.0F, 1.6F}, {4.6F, 0.9F, 6.0F}, facets);
    add_trees(facets);
    return std::move(facets).build();
}

sinew::ModelPtr make_water() {
    Facets facets;
    facets.add_quad(plane_at(water_level), lake);
    return std::move(facets).build(sinew::AlphaMode::blend);
}

}  // namespace

Scenery::Scenery()
    : ground(make_ground()),
      landmarks(make_landmarks()),
      water(make_water()),
      world({.ground = ground_height, .water_level = water_level}) {
    or_throw(world.add(landmarks.model()));
}

}  // namespace walkabout
