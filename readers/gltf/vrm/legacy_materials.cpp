#include "readers/gltf/vrm/mtoon.hpp"
#include "readers/gltf/vrm/parts.hpp"

#include <glm/common.hpp>

#include <algorithm>

// A 0.x material is the name of a Unity shader and that shader's properties.

namespace sinew::detail::gltf::vrm {
namespace {

constexpr std::array<Choice<AlphaMode>, 4> unlit_shaders{{{"VRM/UnlitTexture", AlphaMode::opaque},
                                                          {"VRM/UnlitCutout", AlphaMode::mask},
                                                          {"VRM/UnlitTransparent", AlphaMode::blend},
                                                          {"VRM/UnlitTransparentZWrite", AlphaMode::ordered_blend}}};

/// By `_BlendMode`.
constexpr std::array blend_modes{AlphaMode::opaque, AlphaMode::mask, AlphaMode::blend, AlphaMode::ordered_blend};

/// Writes a shader's properties over the glTF material that stands in for it.
class PropertyReader {
public:
    PropertyReader(json::Value properties, const MapReader& maps, Material& material)
        : numbers_(properties["floatProperties"]),
          vectors_(properties["vectorProperties"]),
          textures_(properties["textureProperties"]),
          maps_(maps),
          material_(material) {
        // The main texture's transform serves every map.
        const auto placement = vectors_["_MainTex"].get(glm::vec4{0.0F, 0.0F, 1.0F, 1.0F});
        transform_ = from_unity_uvs({placement.x, placement.y}, {placement.z, placement.w});
    }

    void read_unlit(AlphaMode mode) {
        material_.shading = Shading::unlit;
        material_.alpha_mode = mode;
        read_base();
    }

    void read_mtoon() {
        use_mtoon_shading(material_);
        read_base();
        read_modes();
        read_shade();
        read_rim();
        read_outline();
        material_.normal_map = map("_BumpMap");
        material_.normal_scale = number("_BumpScale", 1.0F);
        // As an HDR colour, it is linear already.
        material_.values.emissive = vectors_["_EmissionColor"].get(glm::vec4{0.0F});
        material_.emissive_map = map("_EmissionMap");
        warn_of_uv_animation(numbers_.pick("_UvAnimScrollX", "_UvAnimScrollY", "_UvAnimRotation"));
    }

private:
    [[nodiscard]] float number(std::string_view name, float fallback) const { return numbers_[name].get(fallback); }

    [[nodiscard]] glm::vec4 color(std::string_view name, const glm::vec4& fallback) const {
        const json::Value value = vectors_[name];
        return value ? linear_color(value.get(fallback)) : fallback;
    }

    [[nodiscard]] TextureMap map(std::string_view name, const TextureMap& fallback = {}) const {
        TextureMap found = maps_.textures.map_of(textures_[name]);
        found.transform = transform_;
        return found.texture.valid() ? found : fallback;
    }

    void read_base() {
        material_.values.base_color = color("_Color", material_.values.base_color);
        material_.base_map = map("_MainTex", material_.base_map);
        material_.alpha_cutoff = number("_Cutoff", material_.alpha_cutoff);
    }

    void read_modes() {
        constexpr int culls_fronts = 1;
        constexpr int culls_backs = 2;
        const auto [blend, cull] = numbers_.pick("_BlendMode", "_CullMode");
        if (const auto mode = blend.try_as<std::uint32_t>(); mode && *mode < blend_modes.size()) {
            material_.alpha_mode = blend_modes[*mode];
        } else if (blend) {
            blend.warn(Code::malformed, "this is not a blend mode; glTF's alpha mode is used");
        }
        const int culling = cull.get(material_.double_sided ? 0 : culls_backs);
        material_.double_sided = culling != culls_backs;
        if (culling == culls_fronts) {
            cull.warn(Code::unsupported, "front faces can't be hidden; both sides are drawn");
        }
    }

    void read_shade() {
        material_.values.shade_color = color("_ShadeColor", glm::vec4{1.0F});
        // Authors left the shade's texture out, as the shader let the lit colour through.
        material_.toon.shade_map = map("_ShadeTexture", material_.base_map);
        // The light rises from none at one cosine to full at another.
        const float dark = number("_ShadeShift", 0.0F);
        const float lit = glm::mix(1.0F, dark, number("_ShadeToony", 0.9F));
        material_.toon.shade_shift = -(lit + dark) / 2.0F;
        material_.toon.shade_hardness = std::clamp(1.0F - (lit - dark) / 2.0F, 0.0F, 1.0F);
        for (const json::Value unused : textures_.pick("_ShadingGradeTexture", "_ReceiveShadowTexture")) {
            if (unused) {
                unused.warn(Code::unsupported, "a map that shifts the shade is not used");
            }
        }
    }

    void read_rim() {
        material_.values.rim_color = color("_RimColor", glm::vec4{0.0F});
        material_.toon.sphere_map = maps_.textures.map_of(textures_["_SphereAdd"]);
        material_.toon.rim_power = std::max(number("_RimFresnelPower", 1.0F), least_rim_power);
        material_.toon.rim_lift = number("_RimLift", 0.0F);
        material_.toon.rim_map = map("_RimTexture");
    }

    void read_outline() {
        constexpr int on_screen = 2;
        const int mode = numbers_["_OutlineWidthMode"].get(0);
        material_.toon.outline = mode != 0;
        material_.toon.outline_on_screen = mode == on_screen;
        // In hundredths of a metre, or of half the picture's height.
        material_.values.outline_width =
            read_amount(numbers_["_OutlineWidth"], 0.0F) / (mode == on_screen ? 200.0F : 100.0F);
        material_.values.outline_color = {glm::vec3{color("_OutlineColor", glm::vec4{0.0F})}, 1.0F};
        material_.toon.outline_width_map = map("_OutlineWidthTexture");
    }

    json::Value numbers_;
    json::Value vectors_;
    json::Value textures_;
    const MapReader& maps_;
    Material& material_;
    UvTransform transform_;
};

void read_shader(json::Value properties, const MapReader& maps, Material& material) {
    const auto shader = properties["shader"].get<std::string_view>();
    const auto unlit = std::ranges::find(unlit_shaders, shader, &Choice<AlphaMode>::name);
    if (shader == "VRM/MToon") {
        PropertyReader{properties, maps, material}.read_mtoon();
    } else if (unlit != unlit_shaders.end()) {
        PropertyReader{properties, maps, material}.read_unlit(unlit->meaning);
    } else if (shader != "VRM_USE_GLTFSHADER" && shader != "Standard" && shader != "UniGLTF/UniUnlit") {
        properties.warn(Code::unsupported,
                        concat("the shader ", quote(shader), " is unknown; glTF's material is used"));
    }
}

/// How far the material is from the usual place of its alpha mode in Unity's render queue.
float queue_offset(json::Value properties, AlphaMode mode) {
    const float queue = properties["renderQueue"].get(-1.0F);
    if (queue < 0.0F || mode == AlphaMode::opaque || mode == AlphaMode::mask) {
        return 0.0F;
    }
    return queue - (mode == AlphaMode::blend ? 3000.0F : 2501.0F);
}

}  // namespace

glm::vec4 linear_color(const glm::vec4& color) noexcept {
    const auto decode = [](float level) {
        return level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F);
    };
    return {decode(color.x), decode(color.y), decode(color.z), color.w};
}

UvTransform from_unity_uvs(const glm::vec2& offset, const glm::vec2& scale) noexcept {
    return {.offset = {offset.x, 1.0F - offset.y - scale.y}, .scale = scale};
}

std::vector<float> read_legacy_materials(json::Value avatar, const Source& source, std::span<Material> materials) {
    const Table shaders{avatar, "materialProperties"};
    if (shaders.size() > materials.size()) {
        shaders[materials.size()].warn(Code::invalid_index, "there is no such material; it and the rest are ignored");
    }
    std::vector<float> queue(materials.size());
    for (std::size_t index = 0; index < std::min(shaders.size(), materials.size()); ++index) {
        read_shader(shaders[index], source.maps, materials[index]);
        queue[index] = queue_offset(shaders[index], materials[index].alpha_mode);
    }
    return queue;
}

}  // namespace sinew::detail::gltf::vrm
