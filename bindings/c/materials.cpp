// A model's materials and textures.

#include "bindings/c/definitions.hpp"

#include <sinew/readers/io/image_decoder.hpp>

namespace sinew::c {

template <>
struct Object<sinew_image> : HandleOf<Kind::image> {
    Image image{};
};

namespace {

static_assert(static_cast<int>(Shading::unlit) == SINEW_SHADING_UNLIT &&
              static_cast<int>(AlphaMode::ordered_blend) == SINEW_ALPHA_ORDERED_BLEND &&
              static_cast<int>(SphereMode::layer) == SINEW_SPHERE_LAYER &&
              static_cast<int>(Wrap::mirror) == SINEW_WRAP_MIRROR);

const Material& material_of(const sinew_model* model, std::uint32_t index) {
    return item_of(model_of(model).materials(), index, "materials");
}

const TextureMap& map_of(const Material& material, std::int32_t use) {
    const ToonValues& toon = material.toon;
    const std::array maps{&material.base_map,
                          &material.normal_map,
                          &material.emissive_map,
                          &material.pbr.metallic_roughness_map,
                          &material.pbr.occlusion_map,
                          &toon.ramp,
                          &toon.sphere_map,
                          &toon.shade_map,
                          &toon.rim_map,
                          &toon.outline_width_map};
    return *meaning_of(use, maps, "use");
}

template <class Floats, class Vector>
void copy(Floats& floats, const Vector& vector) noexcept {
    static_assert(sizeof(floats) == sizeof(vector));
    std::memcpy(&floats, &vector, sizeof(floats));
}

const ImageDecoder& require_decoder() {
#if SINEW_HAS_IMAGE
    return *image_decoder();
#else
    fail(Code::unsupported, {}, "this Sinew was built without stb, so it decodes no images");
#endif
}

}  // namespace

sinew_material_values to_c(const MaterialState& state) noexcept {
    const MaterialValues& own = state.values;
    sinew_material_values values{};
    values.base_texture = state.base_texture.value();
    copy(values.base_color, own.base_color);
    copy(values.emissive, own.emissive);
    copy(values.specular, own.specular);
    values.specular_power = own.specular_power;
    copy(values.ambient, own.ambient);
    copy(values.shade_color, own.shade_color);
    copy(values.rim_color, own.rim_color);
    copy(values.outline_color, own.outline_color);
    values.outline_width = own.outline_width;
    copy(values.base_map_tint, own.base_map_tint);
    copy(values.sphere_map_tint, own.sphere_map_tint);
    copy(values.ramp_tint, own.ramp_tint);
    copy(values.uv_offset, own.uv_offset);
    copy(values.uv_scale, own.uv_scale);
    return values;
}

}  // namespace sinew::c

using namespace sinew;
using namespace sinew::c;

sinew_status sinew_model_get_material(const sinew_model* model, uint32_t index, sinew_material* material,
                                      sinew_report* report) {
    return call(report, [&] {
        const Material& own = material_of(model, index);
        write_struct(material, "material",
                     {.size = 0,
                      .shading = static_cast<int32_t>(own.shading),
                      .alpha_mode = static_cast<int32_t>(own.alpha_mode),
                      .alpha_cutoff = own.alpha_cutoff,
                      .srgb_colors = own.color_space == ColorSpace::srgb,
                      .double_sided = own.double_sided,
                      .casts_shadow = own.casts_shadow,
                      .receives_shadow = own.receives_shadow,
                      .normal_scale = own.normal_scale,
                      .metallic = own.pbr.metallic,
                      .roughness = own.pbr.roughness,
                      .occlusion_strength = own.pbr.occlusion_strength,
                      .stock_ramp = own.toon.stock_ramp,
                      .sphere_mode = static_cast<int32_t>(own.toon.sphere_mode),
                      .outline = own.toon.outline,
                      .outline_on_screen = own.toon.outline_on_screen,
                      .shade_shift = own.toon.shade_shift,
                      .shade_hardness = own.toon.shade_hardness,
                      .shade_replaces_base = own.toon.shade_replaces_base,
                      .rim_power = own.toon.rim_power,
                      .rim_lift = own.toon.rim_lift});
    });
}

sinew_status sinew_model_get_material_values(const sinew_model* model, uint32_t index, sinew_material_values* values,
                                             sinew_report* report) {
    return call(report, [&] {
        const Material& own = material_of(model, index);
        write_struct(values, "values", to_c(MaterialState{own.values, own.base_map.texture}));
    });
}

sinew_status sinew_model_get_map(const sinew_model* model, uint32_t material, int32_t use, sinew_map* map,
                                 sinew_report* report) {
    return call(report, [&] {
        const TextureMap& own = map_of(material_of(model, material), use);
        const UvTransform& transform = own.transform;
        write_struct(map, "map",
                     {.size = 0,
                      .texture = own.texture.value(),
                      .uv_set = own.uv_set,
                      .wrap_u = static_cast<int32_t>(own.wrap_u),
                      .wrap_v = static_cast<int32_t>(own.wrap_v),
                      .nearest = own.filter == Filter::nearest,
                      .offset = {transform.offset.x, transform.offset.y},
                      .scale = {transform.scale.x, transform.scale.y},
                      .rotation = transform.rotation});
    });
}

sinew_status sinew_model_get_texture(const sinew_model* model, uint32_t index, sinew_texture* texture,
                                     sinew_report* report) {
    return call(report, [&] {
        const Texture& own = item_of(model_of(model).textures(), index, "textures");
        write_struct(texture, "texture",
                     {.size = 0,
                      .byte_count = own.bytes ? own.bytes->size() : 0,
                      .bytes = own.bytes ? own.bytes->data() : nullptr,
                      .path = own.path.c_str()});
    });
}

sinew_status sinew_model_decode_texture(const sinew_model* model, uint32_t index, sinew_image** image,
                                        sinew_report* report) {
    return call(report, [&](Report& warnings) {
        NewHandle made{image, "image"};
        const auto& held = open(model);
        const Texture& texture = item_of(held.model->textures(), index, "textures");
        if (!texture.bytes) {
            fail(Code::missing_texture, detail::item_place("texture", index, texture.path), "its file was not read");
        }
        made->image = warnings.take(require_decoder().decode(*texture.bytes, held.limits));
        made.deliver();
    });
}

sinew_status sinew_image_get_pixels(const sinew_image* image, sinew_pixels* pixels, sinew_report* report) {
    return call(report, [&] {
        const Image& own = open(image).image;
        write_struct(pixels, "pixels", {.size = 0, .width = own.width, .height = own.height, .rgba = own.rgba.data()});
    });
}
