#pragma once

#include "bench/inputs.hpp"

namespace sinew::bench {

/// ozz gets the same bones, and the clips' own keys after its optimiser at default settings.
[[nodiscard]] JobPtr ozz_pose(const PoseInput& input);

/// ozz gets the vertices split by their number of influences, with one job for each.
[[nodiscard]] JobPtr ozz_skin(const SkinInput& input);

/// The mean `bytes` of the model's clips after the optimiser. Its answer is the number of clips.
[[nodiscard]] JobPtr ozz_clip_memory(const Model& model);

}  // namespace sinew::bench
