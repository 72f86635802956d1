#pragma once

#include <sinew/core/model.hpp>

#include <cstddef>
#include <string>

// Files of any size, in the formats that Sinew has no writer for.

namespace sinew::bench {

/// The model's bones, vertices and triangles as PMX. No vertex may have more than four influences.
[[nodiscard]] std::string generate_pmx(const Model& model);

/// A Blockbench project of limbs of four groups, with eight cubes in each group.
[[nodiscard]] std::string generate_bbmodel(std::size_t groups);

}  // namespace sinew::bench
