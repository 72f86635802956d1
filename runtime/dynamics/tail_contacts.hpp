#pragma once

#include <sinew/runtime/physics_engine.hpp>

// How shapes push the tail of a spring, which is a ball.

namespace sinew::detail {

/// The least move that clears the ball of a capsule, or with `inside` keeps it within. A sphere's two ends are one.
[[nodiscard]] glm::vec3 push_from_capsule(const glm::vec3& start, const glm::vec3& end, float capsule_radius,
                                          bool inside, const glm::vec3& ball, float radius) noexcept;

/// The nearest place for the tail, at its distance from the head, that is clear of the host's colliders and ground.
/// `rest_height` is the tail's y with the skeleton at rest.
[[nodiscard]] glm::vec3 clear_of(const Environment& environment, const glm::vec3& head, glm::vec3 tail, float radius,
                                 float rest_height) noexcept;

}  // namespace sinew::detail
