#include "runtime/ik/link_angles.hpp"

#include <limits>

namespace sinew::detail {
namespace {

/// The least and the most of an Euler angle. Limits a whole turn apart are none.
glm::dvec2 range_of(const AngleLimiter& limiter, int axis) noexcept {
    constexpr double whole_turn = 6.283;
    constexpr double endless = std::numeric_limits<double>::infinity();
    const glm::dvec2 range{limiter.limits().min[axis], limiter.limits().max[axis]};
    return range.y - range.x >= whole_turn ? glm::dvec2{-endless, endless} : range;
}

}  // namespace

LinkState state_for(const Link& link, const glm::quat& rotation) noexcept {
    LinkState state{glm::normalize(glm::dquat{rotation})};
    const glm::quat turn = glm::conjugate(link.rest) * rotation;
    if (link.fixed_axis) {
        state.angles.x = 2.0 * std::atan2(double{glm::dot(vector_part(turn), *link.fixed_axis)}, double{turn.w});
    } else if (link.limiter) {
        state.angles = link.limiter->angles_of(turn);
    }
    turn_by(link, glm::dvec3{0.0}, state);
    return state;
}

std::array<glm::dvec3, 3> axes_of(const Link& link, const LinkState& state) noexcept {
    std::array axes{unit_axis<double>(0), unit_axis<double>(1), unit_axis<double>(2)};
    glm::dquat frame{link.rest};
    if (link.fixed_axis) {
        axes = {frame * glm::dvec3{*link.fixed_axis}, glm::dvec3{0.0}, glm::dvec3{0.0}};
    } else if (link.limiter) {
        for (const int axis : link.limiter->order()) {
            const glm::dvec2 range = range_of(*link.limiter, axis);
            axes[static_cast<std::size_t>(axis)] =
                range.x < range.y ? frame * unit_axis<double>(axis) : glm::dvec3{0.0};
            frame *= glm::angleAxis(state.angles[axis], unit_axis<double>(axis));
        }
    }
    return axes;
}

bool is_stopped(const Link& link, const LinkState& state, int number, double change) noexcept {
    if (!link.limiter || link.fixed_axis) {
        return false;
    }
    const glm::dvec2 range = range_of(*link.limiter, number);
    return change < 0.0 ? state.angles[number] <= range.x : change > 0.0 && state.angles[number] >= range.y;
}

void turn_by(const Link& link, const glm::dvec3& change, LinkState& state) noexcept {
    if (link.fixed_axis) {
        state.angles.x += change.x;
        state.rotation = glm::dquat{link.rest} * glm::angleAxis(state.angles.x, glm::dvec3{*link.fixed_axis});
    } else if (link.limiter) {
        state.rotation = link.rest;
        for (const int axis : link.limiter->order()) {
            const glm::dvec2 range = range_of(*link.limiter, axis);
            state.angles[axis] = std::clamp(state.angles[axis] + change[axis], range.x, range.y);
            state.rotation *= glm::angleAxis(state.angles[axis], unit_axis<double>(axis));
        }
    } else {
        state.rotation = glm::dquat{1.0, change / 2.0} * state.rotation;
    }
    state.rotation = glm::normalize(state.rotation);
}

}  // namespace sinew::detail
