#pragma once

#include "blocks.hpp"
#include "motion.hpp"

#include <string>

namespace sample {

/// A whole Blockbench 5.0 project, with its texture inside it.
std::string encode_bbmodel(const std::vector<Block>& blocks, const std::vector<Clip>& clips);

/// The same for a rigid thing, whose blocks are all on "root". It has one group, of the given name.
std::string encode_rigid_bbmodel(std::string_view name, const std::vector<Block>& blocks);

}  // namespace sample
