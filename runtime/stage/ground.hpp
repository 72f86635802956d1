#pragma once

#include <sinew/runtime/stage/world.hpp>

// A world gives its ground only as heights. These make it solid.

namespace sinew::detail {

inline constexpr glm::dvec3 world_up{0.0, 1.0, 0.0};

/// From the heights about that point. Straight up where there are none.
[[nodiscard]] glm::dvec3 ground_normal(const World& world, double x, double z) noexcept;

/// How a sphere lies on the ground.
struct GroundRest {
    double height = 0.0;  ///< Of its centre. Minus infinity where there is no ground.
    glm::dvec3 normal{0.0, 1.0, 0.0};
};

/// Lowers a sphere onto the ground at the x and z of `place`. It asks for a few dozen heights, and misses what is
/// narrower than about a third of the radius.
[[nodiscard]] GroundRest rest_on_ground(const World& world, const glm::dvec3& place, double radius) noexcept;

/// As `World::cast`, for the ground. It takes steps of half the radius, or 256 at most.
[[nodiscard]] std::optional<WorldHit> cast_ground(const World& world, const Sweep& sweep) noexcept;

/// `World::cast`, but a hit whose numbers are far out of range counts as none, as it would stay in a place for good.
[[nodiscard]] std::optional<WorldHit> cast_landmarks(const World& world, const Sweep& sweep) noexcept;

/// The nearer hit of the landmarks and the ground.
[[nodiscard]] std::optional<WorldHit> cast_solids(const World& world, const Sweep& sweep) noexcept;

}  // namespace sinew::detail
