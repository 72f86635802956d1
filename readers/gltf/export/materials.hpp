#pragma once

#include "readers/gltf/export/document.hpp"
#include "readers/gltf/export/images.hpp"
#include "readers/gltf/export/losses.hpp"

namespace sinew::detail::gltf_export {

/// Adds each material at its own index, with the images that they show.
void add_materials(Document& document, const Model& model, Images& images, Losses& losses);

}  // namespace sinew::detail::gltf_export
