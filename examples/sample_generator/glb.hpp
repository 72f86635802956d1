#pragma once

#include "character.hpp"
#include "garments.hpp"
#include "motion.hpp"

#include <string>

namespace sample {

/// A whole GLB file, with the texture inside it and the clips as plain keys.
std::string encode_glb(const Character& character, const std::vector<Clip>& clips, const std::string& atlas_png);

/// The same for a garment, with only the bones that it needs. Its material and springs are VRM 1.0's.
std::string encode_glb(const Garment& garment, const std::string& atlas_png);

}  // namespace sample
