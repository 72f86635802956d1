#pragma once

#include "readers/blockbench/armatures.hpp"
#include "readers/blockbench/textures.hpp"

#include <vector>

namespace sinew::detail::blockbench {

/// The faces of a mesh element. Those of under three vertices are loose edges and points, not drawn.
[[nodiscard]] std::vector<Polygon> mesh_polygons(const Outliner::Node& mesh, const TextureList& textures,
                                                 const ArmatureWeights& weights, Budget& budget);

}  // namespace sinew::detail::blockbench
