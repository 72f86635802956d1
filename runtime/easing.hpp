#pragma once

#include <sinew/core/keyframes.hpp>

namespace sinew::detail {

/// The share of the way covered when `share` of the time, 0 to 1, has passed.
[[nodiscard]] double ease(const Easing& easing, double share) noexcept;

}  // namespace sinew::detail
