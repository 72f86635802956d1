#pragma once

#include "readers/blockbench/outliner.hpp"

#include <span>
#include <vector>

namespace sinew::detail::blockbench {

/// A chain for each null object that has an IK target. They are off until a clip switches them on.
/// `bones` are those that the outliner made.
[[nodiscard]] std::vector<IkChain> read_ik_chains(Project& project, const Outliner& outliner,
                                                  std::span<const Bone> bones);

}  // namespace sinew::detail::blockbench
