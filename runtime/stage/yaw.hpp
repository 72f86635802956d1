#pragma once

#include <glm/vec3.hpp>

#include <cmath>

namespace sinew::detail {

/// From a frame that faces that way to the world.
[[nodiscard]] inline glm::dvec3 turned(const glm::dvec3& vector, double yaw) noexcept {
    const double cosine = std::cos(yaw);
    const double sine = std::sin(yaw);
    return {vector.x * cosine + vector.z * sine, vector.y, vector.z * cosine - vector.x * sine};
}

}  // namespace sinew::detail
