#pragma once

#include "runtime/rotations.hpp"

#include <sinew/runtime/frame_data.hpp>

namespace sinew::detail {

[[nodiscard]] inline glm::vec3 operator*(const RigidTransform& outer, const glm::vec3& point) noexcept {
    return outer.position + outer.rotation * point;
}

[[nodiscard]] inline RigidTransform operator*(const RigidTransform& outer, const RigidTransform& inner) noexcept {
    return {outer * inner.position, outer.rotation * inner.rotation};
}

[[nodiscard]] inline RigidTransform inverse(const RigidTransform& transform) noexcept {
    const glm::quat back = glm::conjugate(transform.rotation);
    return {back * -transform.position, back};
}

/// A share outside 0 to 1 extrapolates.
[[nodiscard]] inline RigidTransform between(const RigidTransform& from, const RigidTransform& to,
                                            float share) noexcept {
    return {from.position + (to.position - from.position) * share, turn_towards(from.rotation, to.rotation, share)};
}

/// A frame of the world's in the model space of the placement. It is not finite if that has no size.
[[nodiscard]] inline RigidTransform seen_from(const Placement& placement, const glm::dvec3& position,
                                              const glm::quat& rotation) noexcept {
    const glm::quat back = glm::conjugate(placement.rotation);
    return {back * glm::vec3{position - placement.position} / placement.scale,
            rotation == placement.rotation ? no_rotation : glm::normalize(back * rotation)};
}

/// Whether it is finite, and near enough for floats to simulate.
[[nodiscard]] inline bool is_in_range(const RigidTransform& place) noexcept {
    constexpr float furthest = 1e5F;
    return is_finite(place) && glm::dot(place.position, place.position) < furthest * furthest;
}

/// How fast a frame moves and turns.
struct Velocity {
    glm::vec3 linear{0.0F};
    glm::vec3 spin{0.0F};

    /// Whether it is better taken for a jump than for motion, as it is if it is not finite.
    [[nodiscard]] bool is_jump() const noexcept {
        constexpr float fastest = 100.0F;
        constexpr float fastest_spin = 50.0F;
        return !(glm::length(linear) < fastest && glm::length(spin) < fastest_spin);
    }
};

[[nodiscard]] inline Velocity velocity_between(const RigidTransform& from, const RigidTransform& to,
                                               double seconds) noexcept {
    const glm::quat turn = to.rotation * glm::conjugate(from.rotation);
    glm::vec3 axis = vector_part(turn);
    const float angle = 2.0F * std::copysign(std::atan2(glm::length(axis), std::abs(turn.w)), turn.w);
    const auto rate = static_cast<float>(1.0 / seconds);
    return {(to.position - from.position) * rate, make_unit(axis) ? axis * (angle * rate) : glm::vec3{0.0F}};
}

}  // namespace sinew::detail
