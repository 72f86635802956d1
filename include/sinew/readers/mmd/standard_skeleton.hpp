#pragma once

#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>

namespace sinew {

/// MMD's standard and semi-standard bones in their usual proportions, with roles, leg IK and no mesh. It stands in
/// for the model that a VMD or VPD was made on, as the source for `retarget`. Give it the motion's `options`,
/// for their unit.
[[nodiscard]] SINEW_API Result<ModelPtr> make_standard_mmd_skeleton(const ReadOptions& options = {});

}  // namespace sinew
