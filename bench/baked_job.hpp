#pragma once

#include "bench/job.hpp"

#include <string>

namespace sinew::bench {

/// As `sinew_load`, from a temporary `.sinew` file of the model that leaves its textures outside.
/// Throws unless both give the same answer.
[[nodiscard]] JobPtr sinew_load_baked(const std::string& model);

}  // namespace sinew::bench
