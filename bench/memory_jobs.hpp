#pragma once

#include "bench/instance_jobs.hpp"

// Each of these measures when it is made, and reports bytes as its counters.

namespace sinew::bench {

/// What one more playing instance holds: `bytes` in all, and the part of it `in_resource` that the host gave.
[[nodiscard]] JobPtr instance_memory(const PoseInput& input, Mix mix);

/// The mean `bytes` of the model's clips, each with its binding, and the part of it `in_binding`. Its answer is the
/// number of clips.
[[nodiscard]] JobPtr clip_memory(const Model& model);

/// The most `bytes` in use on the way from a path to an instance, what is `kept` then, and the size of the `file`.
/// Images are taken off the first two.
[[nodiscard]] JobPtr loading_memory(const std::string& path);

}  // namespace sinew::bench
