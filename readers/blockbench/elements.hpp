#pragma once

#include "readers/blockbench/hit_cubes.hpp"
#include "readers/blockbench/outliner.hpp"
#include "readers/blockbench/textures.hpp"

namespace sinew::detail::blockbench {

/// Adds the exported cubes, meshes and locators to the model, and warns of elements that Sinew has no use for.
void read_elements(Project& project, const Outliner& outliner, const TextureList& textures, HitCubes& hit_cubes,
                   ModelWriter& writer);

}  // namespace sinew::detail::blockbench
