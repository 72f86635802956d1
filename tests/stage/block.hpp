#pragma once

#include "tests/support/expect.hpp"

#include <sinew/runtime/stage/mesh_world.hpp>

#include <glm/ext/matrix_transform.hpp>

#include <array>
#include <limits>
#include <numbers>

namespace sinew::test {

inline constexpr double half_turn = std::numbers::pi;
inline constexpr double degree = half_turn / 180.0;
inline constexpr double infinity = std::numeric_limits<double>::infinity();
/// What a broken device or clock might give.
inline constexpr std::array wild_numbers{std::numeric_limits<double>::quiet_NaN(), infinity, -infinity, 3e38, -3e38};

inline testing::AssertionResult is_at(const glm::dvec3& actual, const glm::dvec3& expected, double tolerance = 1e-6) {
    if (glm::distance(actual, expected) <= tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "it is at " << actual.x << ", " << actual.y << ", " << actual.z
                                       << ", which is " << glm::distance(actual, expected) << " off";
}

/// A box as a landmark.
struct Block {
    /// Corner numbers have a bit for each of x, y and z.
    static constexpr std::array<VertexIndex, 36> indices{0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                                         2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};

    /// It is tilted about Z, and then turned about Y.
    Block(const glm::dvec3& middle, const glm::dvec3& size, double yaw = 0.0, double tilt = 0.0)
        : centre(middle),
          half_size(size / 2.0),
          axes(glm::rotate(glm::rotate(glm::dmat4{1.0}, yaw, {0.0, 1.0, 0.0}), tilt, {0.0, 0.0, 1.0})) {
        for (unsigned corner = 0; corner < 8; ++corner) {
            const glm::dvec3 side{corner & 1U, (corner >> 1U) & 1U, corner >> 2U};
            corners[corner] = axes * (side * size - half_size);
        }
    }

    void add_to(MeshWorld& world) const {
        std::array<glm::vec3, 8> positions{};
        std::copy(corners.begin(), corners.end(), positions.begin());
        must(world.add(positions, indices, {.position = centre}));
    }

    glm::dvec3 centre;
    glm::dvec3 half_size;
    glm::dmat3 axes;
    std::array<glm::dvec3, 8> corners{};  ///< From its centre.
};

inline MeshWorld level_ground(std::optional<double> water_level = {}) {
    return MeshWorld{{.ground = [](double, double) { return 0.0; }, .water_level = water_level}};
}

/// Level ground with a wide wall across it, whose face towards +Z is at `z`.
inline MeshWorld walled_at(double z) {
    MeshWorld world = level_ground();
    Block{{0.0, 5.0, z - 0.5}, {40.0, 10.0, 1.0}}.add_to(world);
    return world;
}

}  // namespace sinew::test
