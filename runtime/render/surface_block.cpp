#include "runtime/render/surface_block.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace sinew::detail::gl {

glm::mat4 model_to_eye(const Placement& placement, const Camera& camera, Forward forward) noexcept {
    glm::mat4 matrix = camera.view * to_matrix(placement, camera.origin);
    if (forward == Forward::minus_z) {
        matrix[0] = -matrix[0];
        matrix[2] = -matrix[2];
    }
    return matrix;
}

SceneBlock scene_block(const Camera& camera, const DrawOptions& options) noexcept {
    const glm::mat3 view{camera.view};
    const Lighting& lighting = options.lighting;
    return {.normal_to_world = glm::transpose(view),
            .projection = camera.projection,
            .light_direction = glm::normalize(view * lighting.direction),
            .rim_width = lighting.rim_width,
            .light_color = lighting.color,
            .normals_as_color = options.normals_as_color ? 1 : 0,
            .rim_color = lighting.rim_color};
}

MapBlock map_block(const UvTransform& transform, std::size_t uv_slot) noexcept {
    const glm::vec2 cosines = std::cos(transform.rotation) * transform.scale;
    const glm::vec2 sines = std::sin(transform.rotation) * transform.scale;
    return {.u_row = {cosines.x, sines.y, transform.offset.x},
            .uv_slot = static_cast<std::int32_t>(uv_slot),
            .v_row = {-sines.x, cosines.y, transform.offset.y},
            .is_present = 1};
}

SurfaceBlock surface_block(const Material& material, const MaterialValues& values) noexcept {
    return {.outline_color = values.outline_color,
            .base_map_tint = values.base_map_tint,
            .sphere_map_tint = values.sphere_map_tint,
            .ramp_tint = values.ramp_tint,
            .emissive = values.emissive,
            .outline_width = values.outline_width,
            .specular = values.specular,
            .specular_power = values.specular_power,
            .ambient = values.ambient,
            .alpha_cutoff = material.alpha_cutoff,
            .shade_color = values.shade_color,
            .normal_scale = material.normal_scale,
            .rim_color = values.rim_color,
            .occlusion_strength = material.pbr.occlusion_strength,
            .metallic = material.pbr.metallic,
            .roughness = material.pbr.roughness,
            .shading = static_cast<std::int32_t>(material.shading),
            .alpha_mode = static_cast<std::int32_t>(material.alpha_mode),
            .sphere_mode = static_cast<std::int32_t>(material.toon.sphere_mode),
            .is_linear = material.color_space == ColorSpace::linear ? 1 : 0,
            .shade_shift = material.toon.shade_shift,
            .shade_hardness = material.toon.shade_hardness,
            .rim_power = material.toon.rim_power,
            .rim_lift = material.toon.rim_lift,
            .shade_replaces_base = material.toon.shade_replaces_base ? 1 : 0,
            .outline_on_screen = material.toon.outline_on_screen ? 1 : 0};
}

}  // namespace sinew::detail::gl
