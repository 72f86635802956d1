#pragma once

#include <sinew/core/transform.hpp>

#include <optional>

// MMD is left-handed and faces -Z, so mirroring z brings it into Sinew's space.

namespace sinew::detail::mmd {

inline constexpr float usual_metres_per_unit = 0.08F;

/// A position, offset or direction.
[[nodiscard]] inline glm::vec3 mirror(const glm::vec3& vector) noexcept { return {vector.x, vector.y, -vector.z}; }

/// Angles about the axes, or a torque.
[[nodiscard]] inline glm::vec3 mirror_angular(const glm::vec3& vector) noexcept { return -mirror(vector); }

/// The least and greatest value on each axis, in either order.
struct Range {
    glm::vec3 min{0.0F};
    glm::vec3 max{0.0F};
};

/// Both keep the order of each pair, which tells a joint's free axes from its limited ones.
[[nodiscard]] Range mirror(const Range& range) noexcept;
[[nodiscard]] Range mirror_angular(const Range& range) noexcept;

/// The rotation of a body or a joint, whose angles in the file mean Ry * Rx * Rz.
[[nodiscard]] glm::quat rotation_from_angles(const glm::vec3& angles) noexcept;

/// The rotation of a file's quaternion x, y, z, w, unless that can't be normalised.
[[nodiscard]] std::optional<glm::quat> rotation_from_parts(const glm::vec4& parts) noexcept;

}  // namespace sinew::detail::mmd
