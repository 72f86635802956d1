#pragma once

#include <sinew/core/rig.hpp>

#include <array>
#include <optional>

namespace sinew::detail {

template <class Number = float>
[[nodiscard]] glm::vec<3, Number> unit_axis(int axis) noexcept {
    glm::vec<3, Number> vector{0};
    vector[axis] = 1;
    return vector;
}

/// Keeps an IK link's rotation within limits on its Euler angles.
class AngleLimiter {
public:
    explicit AngleLimiter(const AngleLimits& limits) noexcept;

    /// Whether every limit is 0, so that the link can't turn.
    [[nodiscard]] bool is_locked() const noexcept { return free_axis_count_ == 0; }

    /// The link's axis, if it has only one.
    [[nodiscard]] std::optional<glm::vec3> hinge() const noexcept;

    [[nodiscard]] const AngleLimits& limits() const noexcept { return limits_; }
    /// The axes of the product of Euler angles, from the left.
    [[nodiscard]] const std::array<int, 3>& order() const noexcept { return order_; }
    /// The rotation's angles in that order, with 0 for a locked axis.
    [[nodiscard]] glm::vec3 angles_of(const glm::quat& rotation) const noexcept;

    /// With `mirror`, an angle past a limit is reflected in it where there is room, instead of being
    /// held there. That is what gets a straight knee to bend.
    [[nodiscard]] glm::quat limit(const glm::quat& rotation, bool mirror) const noexcept;

private:
    [[nodiscard]] bool is_free(int axis) const noexcept {
        return limits_.min[axis] != 0.0F || limits_.max[axis] != 0.0F;
    }
    [[nodiscard]] float limit_angle(float angle, int axis, bool mirror) const noexcept;

    AngleLimits limits_;
    std::array<int, 3> order_{};
    int free_axis_count_ = 0;
    int last_free_axis_ = 0;
};

}  // namespace sinew::detail
