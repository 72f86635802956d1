#include "readers/gltf/export/materials.hpp"

#include "readers/gltf/export/toon.hpp"
#include "readers/io/files.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace sinew::detail::gltf_export {
namespace {

using tinygltf::Value;

int wrap_number(Wrap wrap) {
    switch (wrap) {
        case Wrap::clamp: return TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
        case Wrap::mirror: return TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT;
        default: return TINYGLTF_TEXTURE_WRAP_REPEAT;
    }
}

tinygltf::Sampler sampler_of(const TextureMap& map) {
    const bool is_nearest = map.filter == Filter::nearest;
    tinygltf::Sampler sampler;
    sampler.magFilter = is_nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
    // Mipmaps would bleed between the faces of a pixel-art atlas.
    sampler.minFilter = is_nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
    sampler.wrapS = wrap_number(map.wrap_u);
    sampler.wrapT = wrap_number(map.wrap_v);
    return sampler;
}

template <class Item>
int find_or_append(std::vector<Item>& list, Item item) {
    const auto found = std::find(list.begin(), list.end(), item);
    return found != list.end() ? static_cast<int>(found - list.begin()) : append(list, std::move(item));
}

Value pair_of(const glm::vec2& pair) { return Value{Value::Array{Value{double{pair.x}}, Value{double{pair.y}}}}; }

/// The material as it first shows: on its first frame, and with its own change of UVs in each map's transform.
Material at_rest(Material material) {
    MaterialValues& values = material.values;
    if (!material.frames.empty()) {
        const MaterialFrame& frame = material.frames.front();
        material.base_map.texture = frame.texture.valid() ? frame.texture : material.base_map.texture;
        values.uv_offset += frame.uv_offset;
    }
    for (TextureMap* const map : {&material.base_map, &material.normal_map, &material.emissive_map,
                                  &material.pbr.metallic_roughness_map, &material.pbr.occlusion_map}) {
        map->transform.offset = map->transform.offset * values.uv_scale + values.uv_offset;
        map->transform.scale *= values.uv_scale;
    }
    return material;
}

class MaterialWriter {
public:
    MaterialWriter(Document& document, const Model& model, Images& images, Losses& losses)
        : document_(document), model_(model), images_(images), losses_(losses) {}

    void add_material(MaterialIndex index) {
        const Material source = at_rest(model_.materials()[index]);
        place_ = item_place("material", index, source.name);
        tinygltf::Material material;
        material.name = source.name;
        material.doubleSided = source.double_sided;
        set_surface(source, material);
        set_emission(source, material);
        set_alpha_mode(source, index, material);
        if (source.shading == Shading::unlit) {
            document_.extend(material.extensions, "KHR_materials_unlit");
        }
        document_.materials.push_back(std::move(material));
    }

private:
    void set_surface(const Material& source, tinygltf::Material& material) {
        const glm::vec4 color = lit_color(source, images_);
        if (source.shading != Shading::toon && color != glm::clamp(color, 0.0F, 1.0F)) {
            losses_.note(place_, "base colours are clamped to 0 to 1");
        }
        tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
        const PbrValues values = source.shading == Shading::toon ? PbrValues{} : source.pbr;
        pbr.baseColorFactor = numbers_of(glm::clamp(color, 0.0F, 1.0F));
        pbr.metallicFactor = std::clamp(values.metallic, 0.0F, 1.0F);
        pbr.roughnessFactor = std::clamp(values.roughness, 0.0F, 1.0F);
        material.occlusionTexture.strength = std::clamp(values.occlusion_strength, 0.0F, 1.0F);
        material.normalTexture.scale = source.normal_scale;
        set_map(source.base_map, pbr.baseColorTexture);
        set_map(values.metallic_roughness_map, pbr.metallicRoughnessTexture);
        set_map(values.occlusion_map, material.occlusionTexture);
        set_map(source.normal_map, material.normalTexture);
    }

    void set_emission(const Material& source, tinygltf::Material& material) {
        const glm::vec3 color = linear_color(source, source.values.emissive);
        const float strength = std::max({1.0F, color.r, color.g, color.b});
        material.emissiveFactor = numbers_of(color / strength);
        set_map(source.emissive_map, material.emissiveTexture);
        // glTF allows no other extension beside the unlit one.
        if (strength > 1.0F && source.shading != Shading::unlit) {
            document_.extend(material.extensions, "KHR_materials_emissive_strength",
                             {{"emissiveStrength", Value{double{strength}}}});
        }
    }

    void set_alpha_mode(const Material& source, MaterialIndex index, tinygltf::Material& material) {
        AlphaMode mode = source.alpha_mode;
        if (mode == AlphaMode::mask) {
            material.alphaCutoff = std::max(source.alpha_cutoff, 0.0F);
        } else if (mode == AlphaMode::ordered_blend) {
            mode = unordered_alpha_mode(model_.mesh(), index, source.values.base_color.a, source.base_map,
                                        images_.thumbnail(source.base_map.texture));
            if (mode != AlphaMode::opaque) {
                losses_.note(place_, "blending in order becomes a cut-out, or blending without depth");
            }
        }
        material.alphaMode = mode == AlphaMode::opaque ? "OPAQUE" : mode == AlphaMode::mask ? "MASK" : "BLEND";
    }

    /// `Info` is any of tinygltf's three references to a texture.
    template <class Info>
    void set_map(const TextureMap& map, Info& info) {
        const EncodedImage& image = images_.encoded(map.texture);
        if (!image.bytes) {
            return;
        }
        info.index = add_texture(map, image);
        info.texCoord = map.uv_set;
        if (const auto& [offset, scale, rotation] = map.transform;
            offset != glm::vec2{0.0F} || scale != glm::vec2{1.0F} || rotation != 0.0F) {
            document_.extend(
                info.extensions, "KHR_texture_transform",
                {{"offset", pair_of(offset)}, {"scale", pair_of(scale)}, {"rotation", Value{double{rotation}}}});
        }
    }

    int add_texture(const TextureMap& map, const EncodedImage& image) {
        const auto [entry, is_new] = image_of_bytes_.try_emplace(image.bytes.get());
        if (is_new) {
            const Texture& source = model_.textures()[map.texture];
            entry->second = document_.add_image(source.name.empty() ? file_stem(source.path) : source.name,
                                                image.media_type, *image.bytes);
        }
        tinygltf::Texture texture;
        texture.sampler = find_or_append(document_.samplers, sampler_of(map));
        if (image.media_type == webp_media_type) {
            document_.extend(texture.extensions, "EXT_texture_webp", {{"source", Value{entry->second}}});
            find_or_append(document_.extensionsRequired, std::string{"EXT_texture_webp"});
        } else {
            texture.source = entry->second;
        }
        return find_or_append(document_.textures, std::move(texture));
    }

    Document& document_;
    const Model& model_;
    Images& images_;
    Losses& losses_;
    std::string place_;  // Of the present material.
    std::map<const Bytes*, int> image_of_bytes_;
};

}  // namespace

void add_materials(Document& document, const Model& model, Images& images, Losses& losses) {
    MaterialWriter writer{document, model, images, losses};
    for (std::size_t material = 0; material < model.materials().size(); ++material) {
        writer.add_material(MaterialIndex{material});
    }
}

}  // namespace sinew::detail::gltf_export
