#pragma once

#include "readers/gltf/vrm/source.hpp"

// What an expression of either version does to targets and materials. Each bind is the way from
// the model's own value to the file's, so that those of several expressions add up.

namespace sinew::detail::gltf::vrm {

enum class ColorSlot : std::uint8_t { base, emission, shade, matcap, rim, outline };

/// An entry of the `expressions` of a 1.0 avatar or of a motion.
struct ListedExpression {
    std::string_view name{};
    MorphRole role = MorphRole::none;
    json::Value definition{};
};

/// The presets, then the custom ones.
[[nodiscard]] std::vector<ListedExpression> list_expressions(json::Value expressions);

/// An expression with no binds yet. A preset gets its name from VRM 1.0.
[[nodiscard]] Morph make_expression(std::string_view name, MorphRole role, bool is_binary);

/// Drives the target that `index` names among a node's `targets`, or warns that there is none and returns false.
bool bind_target(Morph& expression, MorphRange targets, json::Value index, float weight);

/// Only the base colour takes the alpha of `color`.
void bind_color(Morph& expression, const ModelBuilder& model, MaterialIndex material, ColorSlot slot,
                const glm::vec4& color);

/// Leads from the offset and scale of the material's base map to those of `target`.
void bind_uvs(Morph& expression, const ModelBuilder& model, MaterialIndex material, const UvTransform& target);

}  // namespace sinew::detail::gltf::vrm
