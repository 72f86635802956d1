#pragma once

#include "src/check.hpp"

#include <sinew/core/skeleton.hpp>

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

// Scalar geometry that the stages share. None of it gives a NaN for a collapsed matrix.

namespace sinew::detail {

[[nodiscard]] inline glm::vec3 vector_part(const glm::quat& rotation) noexcept {
    return {rotation.x, rotation.y, rotation.z};
}

[[nodiscard]] inline glm::quat rotation_of(const glm::mat4& matrix) noexcept { return to_transform(matrix).rotation; }

/// The inverse of the matrix's upper 3x3, or zeros if it has none.
[[nodiscard]] inline glm::mat3 inverse_axes(const glm::mat4& matrix) noexcept {
    const glm::mat3 inverse = glm::inverse(glm::mat3{matrix});
    return is_finite(inverse) ? inverse : glm::mat3{0.0F};
}

/// A model-space point in the frame of the matrix.
[[nodiscard]] inline glm::vec3 into_frame(const glm::mat4& matrix, const glm::vec3& point) noexcept {
    return inverse_axes(matrix) * (point - glm::vec3{matrix[3]});
}

[[nodiscard]] inline glm::mat4 parent_rest_matrix(const Skeleton& skeleton, BoneIndex bone) noexcept {
    return skeleton[bone].parent.valid() ? skeleton.rest_matrices()[skeleton[bone].parent] : glm::mat4{1.0F};
}

/// The rotation with its angle, on the short arc, times any share.
[[nodiscard]] inline glm::quat share_of(const glm::quat& rotation, float share) noexcept {
    const float sine = glm::length(vector_part(rotation));
    if (share == 1.0F || sine < 1e-12F) {
        return rotation;
    }
    const float half_angle = share * std::copysign(std::atan2(sine, std::abs(rotation.w)), rotation.w);
    return std::isfinite(half_angle)
               ? glm::quat{std::cos(half_angle), vector_part(rotation) * (std::sin(half_angle) / sine)}
               : no_rotation;
}

/// Slerp on the short arc. A share outside 0 to 1 extrapolates.
[[nodiscard]] inline glm::quat turn_towards(const glm::quat& from, const glm::quat& to, float share) noexcept {
    return share == 1.0F ? to : from * share_of(glm::conjugate(from) * to, share);
}

/// The part of the vector that is square to the direction, which may have any length.
[[nodiscard]] inline glm::vec3 flattened(const glm::vec3& vector, glm::vec3 direction) noexcept {
    return make_unit(direction) ? vector - direction * glm::dot(vector, direction) : vector;
}

/// The least turn from one direction to another, or none if either has no length. Between opposites it
/// is about the axis nearest `fallback`.
[[nodiscard]] inline glm::quat rotation_between(glm::vec3 from, glm::vec3 to,
                                                const glm::vec3& fallback = {0.0F, 1.0F, 0.0F}) noexcept {
    if (!make_unit(from) || !make_unit(to)) {
        return no_rotation;
    }
    // By the sum, which unlike the dot product stays exact near a half turn.
    const glm::vec3 sum = from + to;
    if (const float squared = glm::dot(sum, sum); squared > 1e-8F) {
        return glm::normalize(glm::quat{squared / 2.0F, glm::cross(from, sum)});
    }
    glm::vec3 axis = flattened(fallback, from);
    if (glm::dot(axis, axis) <= 1e-6F * glm::dot(fallback, fallback)) {
        axis = glm::cross(from, std::abs(from.x) < 0.5F ? glm::vec3{1.0F, 0.0F, 0.0F} : glm::vec3{0.0F, 1.0F, 0.0F});
    }
    return make_unit(axis) ? glm::quat{0.0F, axis} : no_rotation;
}

/// The local rotation that undoes the parent's, to the degree of `freedom`.
[[nodiscard]] inline glm::quat freed_from(const glm::mat4& parent, const glm::quat& rotation, float freedom) noexcept {
    return share_of(glm::conjugate(rotation_of(parent)), std::min(freedom, 1.0F)) * rotation;
}

/// A model-space turn as seen in the frame of the matrix, which may be mirrored.
[[nodiscard]] inline glm::quat turn_in_frame(const glm::mat4& matrix, const glm::quat& turn) noexcept {
    const Transform frame = to_transform(matrix);
    const glm::quat seen = glm::conjugate(frame.rotation) * turn * frame.rotation;
    return frame.scale.x < 0.0F ? glm::quat{seen.w, seen.x, -seen.y, -seen.z} : seen;
}

/// The part of the rotation that is about the unit axis.
[[nodiscard]] inline glm::quat twist_about(const glm::quat& rotation, const glm::vec3& axis) noexcept {
    glm::quat twist{rotation.w, axis * glm::dot(vector_part(rotation), axis)};
    return make_unit(twist) ? twist : no_rotation;
}

}  // namespace sinew::detail
