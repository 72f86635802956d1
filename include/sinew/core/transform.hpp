#pragma once

#include <sinew/core/api.hpp>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

/// @file
/// Sinew's space is right-handed with +Y up, in metres, seconds and radians. Characters face +Z.

namespace sinew {

/// The rotation that turns nothing. (`glm::quat{}` is all zeros.)
inline constexpr glm::quat no_rotation{1.0F, 0.0F, 0.0F, 0.0F};

/// Scales, then rotates, then translates.
struct Transform {
    glm::vec3 translation{0.0F};
    glm::quat rotation = no_rotation;
    glm::vec3 scale{1.0F};
};

/// Rotates, then translates.
struct RigidTransform {
    glm::vec3 position{0.0F};
    glm::quat rotation = no_rotation;
};

[[nodiscard]] SINEW_API glm::mat4 to_matrix(const Transform& transform) noexcept;

/// Splits an affine matrix. Shear is lost, a mirror goes into the x scale, and the rotation is a
/// unit quaternion even where axes have collapsed.
[[nodiscard]] SINEW_API Transform to_transform(const glm::mat4& matrix) noexcept;

/// The rotation Rz * Ry * Rx, in which x acts first.
[[nodiscard]] SINEW_API glm::quat euler_to_rotation(const glm::vec3& angles) noexcept;

/// The inverse of `euler_to_rotation`, with y within a quarter turn of 0.
[[nodiscard]] SINEW_API glm::vec3 rotation_to_euler(const glm::quat& rotation) noexcept;

}  // namespace sinew
