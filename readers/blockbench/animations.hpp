#pragma once

#include "readers/blockbench/outliner.hpp"

#include <sinew/core/clip.hpp>

#include <vector>

namespace sinew::detail::blockbench {

/// A clip for each of the project's animations. `model` has all its bones and IK chains.
[[nodiscard]] std::vector<ClipPtr> read_animations(Project& project, const Outliner& outliner,
                                                   const ModelBuilder& model, Report& report);

}  // namespace sinew::detail::blockbench
