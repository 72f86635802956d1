#pragma once

#include "readers/mmd/input.hpp"

#include <sinew/core/model.hpp>

namespace sinew::detail::mmd {

/// How many toon ramps ship with MMD.
inline constexpr std::size_t stock_ramps = 10;

/// What every material of MMD's starts as.
[[nodiscard]] inline Material toon_material() {
    Material material{
        .shading = Shading::toon, .color_space = ColorSpace::srgb, .alpha_mode = AlphaMode::ordered_blend};
    material.toon.ramp.wrap_u = material.toon.ramp.wrap_v = Wrap::clamp;
    return material;
}

[[nodiscard]] inline float outline_width(float edge_size, const Input& input) noexcept {
    // MMD draws edges in screen space. This is about as wide as edge size 1 looks on a full figure.
    constexpr float units_per_edge_size = 0.03F;
    return edge_size * units_per_edge_size * input.metres_per_unit();
}

}  // namespace sinew::detail::mmd
