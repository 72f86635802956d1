#include "src/build_steps.hpp"
#include "src/check.hpp"

namespace sinew::detail {
namespace {

void check_map(const TextureMap& map, std::string_view field, const ModelBuilder& parts, const ItemCheck& check) {
    check.optional_index(map.texture, parts.textures.size(), field, "textures");
    check.finite(field, map.transform);
    check.known(map.wrap_u, Wrap::mirror, "wrap");
    check.known(map.wrap_v, Wrap::mirror, "wrap");
    check.known(map.filter, Filter::nearest, "filter");
    if (map.texture.valid()) {
        check.index(map.uv_set, parts.mesh.vertices.extra_uvs.size() + 1, "UV set", "UV sets");
    }
}

void check_material(const Material& material, const ModelBuilder& parts, const ItemCheck& check) {
    check.text(material.second_name, "second name");
    check.finite("a value", material.values, material.alpha_cutoff, material.normal_scale, material.pbr.metallic,
                 material.pbr.roughness, material.pbr.occlusion_strength);
    check.known(material.shading, Shading::unlit, "shading");
    check.known(material.color_space, ColorSpace::srgb, "colour space");
    check.known(material.alpha_mode, AlphaMode::ordered_blend, "alpha mode");
    check.known(material.toon.sphere_mode, SphereMode::layer, "sphere mode");
    check.within(material.toon.stock_ramp, 0.0F, 10.0F, "stock ramp");
    check_map(material.base_map, "base map", parts, check);
    check_map(material.normal_map, "normal map", parts, check);
    check_map(material.emissive_map, "emissive map", parts, check);
    check_map(material.pbr.metallic_roughness_map, "metallic-roughness map", parts, check);
    check_map(material.pbr.occlusion_map, "occlusion map", parts, check);
    check_map(material.toon.ramp, "ramp", parts, check);
    check_map(material.toon.sphere_map, "sphere map", parts, check);
    check_map(material.toon.shade_map, "shade map", parts, check);
    check_map(material.toon.rim_map, "rim map", parts, check);
    check_map(material.toon.outline_width_map, "outline width map", parts, check);
    check.finite("a toon value", material.toon.shade_shift, material.toon.shade_hardness, material.toon.rim_power,
                 material.toon.rim_lift);
    for (const MaterialFrame& frame : material.frames) {
        check.optional_index(frame.texture, parts.textures.size(), "a frame's texture", "textures");
        check.finite("a frame's offset", frame.uv_offset);
    }
}

}  // namespace

void check_materials(const ModelBuilder& parts) {
    for (std::size_t index = 0; index < parts.textures.size(); ++index) {
        ItemCheck{"texture", index, parts.textures[index].name}.text(parts.textures[index].path, "path");
    }
    for (std::size_t index = 0; index < parts.materials.size(); ++index) {
        check_material(parts.materials[index], parts, {"material", index, parts.materials[index].name});
    }
}

}  // namespace sinew::detail
