#pragma once

#include "readers/blockbench/polygon.hpp"

#include <vector>

namespace sinew::detail::blockbench::java {

/// An image of that many pixels as a plate one unit thick, upright in the middle of the block. Every
/// row and column of pixels has its walls, which the image's alpha cuts out, so no pixel need be read.
[[nodiscard]] std::vector<Polygon> sprite_polygons(std::size_t texture, const glm::uvec2& pixels);

}  // namespace sinew::detail::blockbench::java
