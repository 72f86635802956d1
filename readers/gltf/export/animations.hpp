#pragma once

#include "readers/gltf/export/meshes.hpp"

namespace sinew::detail::gltf_export {

/// Adds an animation for each clip, with the channels that glTF can say.
void add_animations(Document& document, const Model& model, std::span<const ClipPtr> clips,
                    std::span<const MorphedNode> morphed_nodes, Losses& losses);

}  // namespace sinew::detail::gltf_export
