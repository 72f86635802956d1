#pragma once

#include "readers/gltf/export/document.hpp"

namespace sinew::detail::gltf_export {

/// Adds the scene, a node for each bone and then each anchor, and skin 0 if the model has triangles.
/// Returns the joint of each palette entry that a vertex uses.
[[nodiscard]] std::vector<std::uint32_t> add_nodes(Document& document, const Model& model);

}  // namespace sinew::detail::gltf_export
