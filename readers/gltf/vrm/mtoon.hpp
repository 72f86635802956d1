#pragma once

#include "readers/gltf/vrm/source.hpp"

// What the two versions of MToon share, and what 0.x expressions share with 0.x materials.

namespace sinew::detail::gltf::vrm {

/// MToon's rim is never the renderer's own, which a power of 0 would ask for.
inline constexpr float least_rim_power = 1e-5F;

/// Sets what holds for every MToon material.
void use_mtoon_shading(Material& material) noexcept;

void warn_of_uv_animation(std::span<const json::Value> speeds);

/// A colour as Unity stores it, in sRGB, made linear.
[[nodiscard]] glm::vec4 linear_color(const glm::vec4& color) noexcept;

/// From Unity's UV offset and scale, whose origin is at the bottom left.
[[nodiscard]] UvTransform from_unity_uvs(const glm::vec2& offset, const glm::vec2& scale) noexcept;

}  // namespace sinew::detail::gltf::vrm
