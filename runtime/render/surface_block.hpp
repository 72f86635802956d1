#pragma once

#include <sinew/runtime/frame_data.hpp>
#include <sinew/runtime/render/scene.hpp>

#include <array>
#include <cstdint>

// The uniform blocks of surface_shaders.hpp, field for field, in the std140 layout.

namespace sinew::detail::gl {

struct alignas(16) SceneBlock {
    glm::mat4 normal_to_world{1.0F};  ///< From the eye's space.
    glm::mat4 projection{1.0F};
    glm::vec3 light_direction{0.0F};
    float rim_width = 0.0F;
    glm::vec3 light_color{1.0F};
    std::int32_t normals_as_color = 0;
    glm::vec3 rim_color{0.0F};
};

[[nodiscard]] SceneBlock scene_block(const Camera& camera, const DrawOptions& options) noexcept;

[[nodiscard]] glm::mat4 model_to_eye(const Placement& placement, const Camera& camera, Forward forward) noexcept;

/// A material's maps, by texture unit.
enum MapUnit : std::size_t {
    base_unit,
    normal_unit,
    emissive_unit,
    metallic_roughness_unit,
    occlusion_unit,
    sphere_unit,
    ramp_unit,
    shade_unit,
    rim_unit,
    outline_width_unit,
    map_count
};

struct MapBlock {
    glm::vec3 u_row{0.0F};
    std::int32_t uv_slot = 0;
    glm::vec3 v_row{0.0F};
    std::int32_t is_present = 0;
};

/// A map that is present.
[[nodiscard]] MapBlock map_block(const UvTransform& transform, std::size_t uv_slot) noexcept;

struct alignas(16) SurfaceBlock {
    std::array<MapBlock, map_count> maps{};
    glm::vec4 outline_color{0.0F};
    glm::vec4 base_map_tint{0.0F};
    glm::vec4 sphere_map_tint{0.0F};
    glm::vec4 ramp_tint{0.0F};
    glm::vec3 emissive{0.0F};
    float outline_width = 0.0F;
    glm::vec3 specular{0.0F};
    float specular_power = 0.0F;
    glm::vec3 ambient{0.0F};
    float alpha_cutoff = 0.0F;
    glm::vec3 shade_color{0.0F};
    float normal_scale = 0.0F;
    glm::vec3 rim_color{0.0F};
    float occlusion_strength = 0.0F;
    float metallic = 0.0F;
    float roughness = 0.0F;
    std::int32_t shading = 0;
    std::int32_t alpha_mode = 0;
    std::int32_t sphere_mode = 0;
    std::int32_t is_linear = 0;
    float shade_shift = 0.0F;
    float shade_hardness = 0.0F;
    float rim_power = 0.0F;
    float rim_lift = 0.0F;
    std::int32_t shade_replaces_base = 0;
    std::int32_t outline_on_screen = 0;
};

/// All but the maps, and what is in a `Copy`.
[[nodiscard]] SurfaceBlock surface_block(const Material& material, const MaterialValues& values) noexcept;

}  // namespace sinew::detail::gl
