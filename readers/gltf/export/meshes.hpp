#pragma once

#include "readers/gltf/export/document.hpp"
#include "readers/gltf/export/losses.hpp"

namespace sinew::detail::gltf_export {

/// A node whose mesh has morph targets.
struct MorphedNode {
    int node = 0;
    std::vector<MorphIndex> morphs{};  ///< Of each target.
    std::vector<float> default_weights{};
};

/// Adds a skinned node and a mesh for each section that has triangles. A mesh holds only the vertices that
/// its section draws and the morphs that move them, so that a face's morphs cost a body nothing.
[[nodiscard]] std::vector<MorphedNode> add_meshes(Document& document, const Model& model,
                                                  std::span<const std::uint32_t> joint_of_entry, Losses& losses);

}  // namespace sinew::detail::gltf_export
