#pragma once

#include <sinew/runtime/pose.hpp>

namespace sinew::detail {

/// The seconds over which a velocity is measured.
inline constexpr double velocity_window = 1.0 / 120.0;

/// Moves each bone on by `factor` times its change since `earlier`, a pose one window before. A change that
/// is too fast to be anything but a jump between keys is not carried on.
void extrapolate(const Pose& earlier, float factor, Pose& pose) noexcept;

}  // namespace sinew::detail
