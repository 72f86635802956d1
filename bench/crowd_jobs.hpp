#pragma once

#include "bench/inputs.hpp"

// `Crowd::update` of the input's characters, each with the run layered over the walk.

namespace sinew::bench {

/// Its answer is that of the palettes.
[[nodiscard]] JobPtr crowd_palettes(const PoseInput& input);

// The answer of these two is a hash of the bits of each palette.

[[nodiscard]] JobPtr crowd_on_one_thread(const PoseInput& input);
[[nodiscard]] JobPtr crowd_on_two_threads(const PoseInput& input);

}  // namespace sinew::bench
