#pragma once

#include "runtime/ik/least_squares.hpp"

#include <array>

// A link as three numbers that least squares can change. A free link turns about its parent's axes, a limited
// one by its Euler angles, and one with a fixed axis by the first number alone.

namespace sinew::detail {

using LinkState = LeastSquaresScratch::LinkState;

/// The allowed state that is nearest to a rotation.
[[nodiscard]] LinkState state_for(const Link& link, const glm::quat& rotation) noexcept;

/// The axis that each number turns about, in the parent's frame. Zero where it can't change.
[[nodiscard]] std::array<glm::dvec3, 3> axes_of(const Link& link, const LinkState& state) noexcept;

/// Whether the number is at a limit that such a change would pass.
[[nodiscard]] bool is_stopped(const Link& link, const LinkState& state, int number, double change) noexcept;

void turn_by(const Link& link, const glm::dvec3& change, LinkState& state) noexcept;

}  // namespace sinew::detail
