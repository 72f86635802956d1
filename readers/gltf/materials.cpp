#include "readers/gltf/materials.hpp"

#include <algorithm>

namespace sinew::detail::gltf {
namespace {

AlphaMode read_alpha_mode(json::Value mode) {
    const auto name = mode.get<std::string_view>("OPAQUE");
    if (name == "MASK" || name == "BLEND") {
        return name == "MASK" ? AlphaMode::mask : AlphaMode::blend;
    }
    if (name != "OPAQUE") {
        mode.warn(Code::malformed, concat(quote(name), " is not an alpha mode; the material is opaque"));
    }
    return AlphaMode::opaque;
}

class MaterialReader {
public:
    explicit MaterialReader(const MapReader& maps) : maps_(maps) {}

    [[nodiscard]] Material read(json::Value source) const {
        const auto [name, pbr, normal, occlusion, emissive_map, emissive, alpha_mode, cutoff, double_sided,
                    extensions] =
            source.pick("name", "pbrMetallicRoughness", "normalTexture", "occlusionTexture", "emissiveTexture",
                        "emissiveFactor", "alphaMode", "alphaCutoff", "doubleSided", "extensions");
        Material material{.name = name.get<std::string>(),
                          .alpha_mode = read_alpha_mode(alpha_mode),
                          .alpha_cutoff = cutoff.get(0.5F),
                          .double_sided = double_sided.get(false),
                          .normal_map = maps_.read(normal),
                          .normal_scale = normal["scale"].get(1.0F),
                          .emissive_map = maps_.read(emissive_map)};
        material.pbr.occlusion_map = maps_.read(occlusion);
        material.pbr.occlusion_strength = occlusion["strength"].get(1.0F);

        const auto [unlit, emission, specular_glossiness] = extensions.pick(
            "KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness");
        material.shading = unlit ? Shading::unlit : Shading::pbr;
        material.values.emissive = emissive.get(glm::vec3{0.0F}) * emission["emissiveStrength"].get(1.0F);
        if (specular_glossiness) {
            read_specular_glossiness(specular_glossiness, material);
        } else {
            read_metallic_roughness(pbr, material);
        }
        return material;
    }

private:
    void read_metallic_roughness(json::Value source, Material& material) const {
        const auto [color, color_map, metallic, roughness, surface_map] = source.pick(
            "baseColorFactor", "baseColorTexture", "metallicFactor", "roughnessFactor", "metallicRoughnessTexture");
        material.values.base_color = color.get(glm::vec4{1.0F});
        material.base_map = maps_.read(color_map);
        material.pbr.metallic = metallic.get(1.0F);
        material.pbr.roughness = roughness.get(1.0F);
        material.pbr.metallic_roughness_map = maps_.read(surface_map);
    }

    /// The older shading model, taken as a surface that is no metal.
    void read_specular_glossiness(json::Value source, Material& material) const {
        const auto [color, color_map, specular, glossiness, surface_map] = source.pick(
            "diffuseFactor", "diffuseTexture", "specularFactor", "glossinessFactor", "specularGlossinessTexture");
        material.values.base_color = color.get(glm::vec4{1.0F});
        material.base_map = maps_.read(color_map);
        material.values.specular = specular.get(glm::vec3{1.0F});
        material.pbr.metallic = 0.0F;
        material.pbr.roughness = 1.0F - std::clamp(glossiness.get(1.0F), 0.0F, 1.0F);
        if (surface_map) {
            surface_map.warn(Code::unsupported, "a specular and glossiness map is not used");
        }
    }

    const MapReader& maps_;
};

}  // namespace

TextureMap MapReader::read(json::Value info) const {
    TextureMap map = textures.read_map(info);
    if (map.uv_set >= uv_set_count) {
        info.warn(Code::invalid_index, concat("no primitive has TEXCOORD_", +map.uv_set, "; set 0 is used"));
        map.uv_set = 0;
    }
    return map;
}

std::vector<Material> read_materials(const Table& materials, const MapReader& maps) {
    const MaterialReader reader{maps};
    std::vector<Material> read;
    read.reserve(materials.size());
    for (std::size_t index = 0; index < materials.size(); ++index) {
        read.push_back(reader.read(materials[index]));
    }
    return read;
}

}  // namespace sinew::detail::gltf
