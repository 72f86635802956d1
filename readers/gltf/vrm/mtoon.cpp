#include "readers/gltf/vrm/mtoon.hpp"

#include "readers/gltf/vrm/parts.hpp"

#include <algorithm>

namespace sinew::detail::gltf::vrm {
namespace {

enum class Outline : std::uint8_t { none, world, screen };

constexpr std::array<Choice<Outline>, 3> outline_modes{
    {{"none", Outline::none}, {"worldCoordinates", Outline::world}, {"screenCoordinates", Outline::screen}}};

void read_shade(json::Value mtoon, const MapReader& maps, Material& material) {
    const auto [color, map, shift, shift_map, hardness] = mtoon.pick(
        "shadeColorFactor", "shadeMultiplyTexture", "shadingShiftFactor", "shadingShiftTexture", "shadingToonyFactor");
    material.values.shade_color = color.get(glm::vec3{1.0F});
    material.toon.shade_map = maps.read(map);
    material.toon.shade_shift = shift.get(0.0F);
    material.toon.shade_hardness = read_amount(hardness, 0.9F, 1.0F);
    if (shift_map) {
        shift_map.warn(Code::unsupported, "a map that shifts the shade is not used");
    }
}

void read_rim(json::Value mtoon, const MapReader& maps, Material& material) {
    const auto [matcap_color, matcap, color, power, lift, map] =
        mtoon.pick("matcapFactor", "matcapTexture", "parametricRimColorFactor", "parametricRimFresnelPowerFactor",
                   "parametricRimLiftFactor", "rimMultiplyTexture");
    material.values.sphere_map_tint = {matcap_color.get(glm::vec3{1.0F}), 1.0F};
    material.values.rim_color = color.get(glm::vec3{0.0F});
    material.toon.sphere_map = maps.read(matcap);
    material.toon.rim_power = std::max(power.get(5.0F), least_rim_power);
    material.toon.rim_lift = lift.get(0.0F);
    material.toon.rim_map = maps.read(map);
}

void read_outline(json::Value mtoon, const MapReader& maps, Material& material) {
    const auto [mode_name, width, width_map, color] =
        mtoon.pick("outlineWidthMode", "outlineWidthFactor", "outlineWidthMultiplyTexture", "outlineColorFactor");
    const Outline mode = read_choice(mode_name, outline_modes).value_or(Outline::none);
    material.values.outline_width = read_amount(width, 0.0F);
    material.values.outline_color = {color.get(glm::vec3{0.0F}), 1.0F};
    material.toon.outline = mode != Outline::none;
    material.toon.outline_on_screen = mode == Outline::screen;
    material.toon.outline_width_map = maps.read(width_map);
}

/// Returns the material's place in the queue.
float read_material(json::Value mtoon, const MapReader& maps, Material& material) {
    use_mtoon_shading(material);
    read_shade(mtoon, maps, material);
    read_rim(mtoon, maps, material);
    read_outline(mtoon, maps, material);
    warn_of_uv_animation(
        mtoon.pick("uvAnimationScrollXSpeedFactor", "uvAnimationScrollYSpeedFactor", "uvAnimationRotationSpeedFactor"));
    if (material.alpha_mode != AlphaMode::blend) {
        return 0.0F;
    }
    const auto [writes_depth, queue_offset] = mtoon.pick("transparentWithZWrite", "renderQueueOffsetNumber");
    material.alpha_mode = writes_depth.get(false) ? AlphaMode::ordered_blend : AlphaMode::blend;
    return queue_offset.get(0.0F);
}

}  // namespace

void use_mtoon_shading(Material& material) noexcept {
    material.shading = Shading::toon;
    material.pbr = {};
    material.toon.shade_replaces_base = true;
    material.toon.sphere_mode = SphereMode::add;
}

void warn_of_uv_animation(std::span<const json::Value> speeds) {
    const auto moving = std::ranges::find_if(speeds, [](json::Value speed) { return speed.get(0.0F) != 0.0F; });
    if (moving != speeds.end()) {
        moving->warn(Code::unsupported, "UV animation is not played");
    }
}

std::vector<float> read_mtoon(const Source& source, std::span<Material> materials) {
    std::vector<float> queue(materials.size());
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const json::Value material = source.materials[index];
        const json::Value emission = extension_of(material, "VRMC_materials_hdr_emissiveMultiplier");
        if (emission && !extension_of(material, "KHR_materials_emissive_strength")) {
            materials[index].values.emissive *= emission["emissiveMultiplier"].get(1.0F);
        }
        if (const json::Value mtoon = extension_of(material, "VRMC_materials_mtoon")) {
            queue[index] = read_material(mtoon, source.maps, materials[index]);
        }
    }
    return queue;
}

}  // namespace sinew::detail::gltf::vrm
