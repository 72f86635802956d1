#pragma once

#include "image.hpp"

#include <string_view>
#include <vector>

namespace sample {

/// The blocky character is measured in texels, of which a metre has this many.
inline constexpr float texels_per_metre = 32;

/// A box on a bone. Arms are given as if they hung straight down.
struct Block {
    std::string name{};
    std::string bone{};
    vec3 center{0};  ///< From the bone's joint.
    glm::ivec3 size{0};
    /// Rows of texels from the top, a letter for each colour. A row, and the list of rows, repeats
    /// its last item as far as needed.
    std::vector<std::string_view> front{};
    std::vector<std::string_view> sides{};  ///< Also the back. Empty: as the front.
    glm::ivec2 uv{0};                       ///< The corner of its unfolded faces in the texture.
};

inline constexpr int block_texture_size = 128;

std::vector<Block> make_blocks();

/// A pointed hat, with the origin under the middle of its brim.
std::vector<Block> make_hat();

/// Paints each block where Blockbench's box UV looks for it.
Image paint_blocks(const std::vector<Block>& blocks);

}  // namespace sample
