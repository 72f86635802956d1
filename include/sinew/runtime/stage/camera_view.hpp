#pragma once

#include <sinew/core/transform.hpp>

namespace sinew {

/// Where a camera stands in the world, and what it sees. It never rolls.
struct CameraView {
    glm::dvec3 eye{0.0};
    double yaw = 0.0;            ///< Radians to the left about +Y, from -pi to pi. At 0 it looks along +Z.
    double pitch = 0.0;          ///< Radians upwards.
    float field_of_view = 0.0F;  ///< Vertical, in radians.
};

/// The way that it looks, of unit length.
[[nodiscard]] SINEW_API glm::dvec3 view_direction(const CameraView& view) noexcept;

/// From the world, relative to `origin`, to an eye that looks along -Z with +Y up.
[[nodiscard]] SINEW_API glm::mat4 view_matrix(const CameraView& view, const glm::dvec3& origin) noexcept;

}  // namespace sinew
