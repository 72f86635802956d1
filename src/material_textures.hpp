#pragma once

#include <sinew/core/material.hpp>

namespace sinew::detail {

/// Calls `visit` with the texture index of each of the material's maps and frames, which may be none.
/// `AnyMaterial` is `Material` or `const Material`.
template <class AnyMaterial, class Visit>
void for_each_texture(AnyMaterial& material, const Visit& visit) {
    auto& toon = material.toon;
    for (auto* const map : {&material.base_map, &material.normal_map, &material.emissive_map,
                            &material.pbr.metallic_roughness_map, &material.pbr.occlusion_map, &toon.ramp,
                            &toon.sphere_map, &toon.shade_map, &toon.rim_map, &toon.outline_width_map}) {
        visit(map->texture);
    }
    for (auto& frame : material.frames) {
        visit(frame.texture);
    }
}

}  // namespace sinew::detail
