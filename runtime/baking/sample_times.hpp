#pragma once

#include <sinew/core/clip.hpp>

#include <vector>

namespace sinew::detail {

/// The longest clip that is sampled from end to end, in seconds.
inline constexpr float longest_sampled_clip = 3600.0F;

/// Rising times from 0 to `duration`: those of the keys of each property that `matters`, the moment before each of
/// their jumps, and enough others that none are more than a thirtieth of a second apart.
[[nodiscard]] std::vector<float> sample_times(const Clip& clip, float duration, bool (*matters)(Property));

}  // namespace sinew::detail
