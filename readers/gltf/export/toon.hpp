#pragma once

#include "readers/gltf/export/images.hpp"

// The nearest that glTF comes to surfaces that it has no words for.

namespace sinew::detail::gltf_export {

/// The linear colour that multiplies the base map when the material stands in full light.
[[nodiscard]] glm::vec4 lit_color(const Material& material, Images& images);

/// The linear form of one of the material's colours.
[[nodiscard]] glm::vec3 linear_color(const Material& material, const glm::vec3& color);

/// What stands in for `ordered_blend`, going by the texels that the material's triangles show. Viewers write
/// no depth where they blend, so only what is largely translucent is blended.
[[nodiscard]] AlphaMode unordered_alpha_mode(const Mesh& mesh, MaterialIndex material, float alpha,
                                             const TextureMap& base_map, const Thumbnail& base_image);

}  // namespace sinew::detail::gltf_export
