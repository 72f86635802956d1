#include "runtime/ik/angle_limits.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace sinew::detail {
namespace {

constexpr float quarter_turn = 1.57079633F;
constexpr float largest_middle_angle = 1.53588974F;  // 88 degrees: short of gimbal lock.

}  // namespace

AngleLimiter::AngleLimiter(const AngleLimits& limits) noexcept : limits_(limits) {
    // The middle angle only reaches a quarter turn, so it goes to an axis that needs no more.
    const auto fits_middle = [&](int axis) {
        return limits.min[axis] > -quarter_turn && limits.max[axis] < quarter_turn;
    };
    order_ = fits_middle(0) ? std::array{1, 0, 2} : fits_middle(1) ? std::array{2, 1, 0} : std::array{0, 2, 1};
    for (int axis = 0; axis < 3; ++axis) {
        if (is_free(axis)) {
            ++free_axis_count_;
            last_free_axis_ = axis;
        }
    }
}

std::optional<glm::vec3> AngleLimiter::hinge() const noexcept {
    return free_axis_count_ == 1 ? std::optional{unit_axis(last_free_axis_)} : std::nullopt;
}

float AngleLimiter::limit_angle(float angle, int axis, bool mirror) const noexcept {
    const float held = std::clamp(angle, limits_.min[axis], limits_.max[axis]);
    const float reflected = 2.0F * held - angle;
    return mirror && reflected >= limits_.min[axis] && reflected <= limits_.max[axis] ? reflected : held;
}

glm::vec3 AngleLimiter::angles_of(const glm::quat& rotation) const noexcept {
    const glm::mat3 columns = glm::mat3_cast(rotation);
    const auto [left, middle, right] = order_;  // Never a cyclic order, which would swap the signs below.
    glm::vec3 angles{0.0F};
    if (is_free(left)) {
        angles[left] = std::atan2(columns[right][middle], columns[right][right]);
    }
    if (is_free(middle)) {
        const float angle = std::asin(std::clamp(-columns[right][left], -1.0F, 1.0F));
        angles[middle] = std::clamp(angle, -largest_middle_angle, largest_middle_angle);
    }
    if (is_free(right)) {
        angles[right] = std::atan2(columns[middle][left], columns[left][left]);
    }
    return angles;
}

glm::quat AngleLimiter::limit(const glm::quat& rotation, bool mirror) const noexcept {
    const glm::vec3 angles = angles_of(rotation);
    glm::quat result = no_rotation;
    for (const int axis : order_) {
        if (is_free(axis)) {
            result = result * glm::angleAxis(limit_angle(angles[axis], axis, mirror), unit_axis(axis));
        }
    }
    return result;
}

}  // namespace sinew::detail
