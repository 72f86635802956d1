#include "readers/mmd/item.hpp"
#include "readers/mmd/materials.hpp"
#include "readers/mmd/pmx_sections.hpp"

namespace sinew::detail::mmd {
namespace {

namespace flag {
constexpr unsigned double_sided = 0x01;
constexpr unsigned casts_shadow = 0x04;
constexpr unsigned receives_shadow = 0x08;
constexpr unsigned edge = 0x10;
constexpr unsigned vertex_color = 0x20;
constexpr unsigned points_or_lines = 0xC0;
}  // namespace flag

void read_textures(PmxInput& input, std::vector<Texture>& textures) {
    input.enter("textures");
    textures.resize(input.read_list_size(text_size, sizeof(Texture), "textures"));
    for (std::size_t index = 0; index < textures.size(); ++index) {
        input.enter("texture", index);
        textures[index].path = input.read_text();
    }
}

void read_flags(PmxInput& input, const Item& item, Material& material) {
    const unsigned flags = input.read_byte();
    material.double_sided = (flags & flag::double_sided) != 0;
    material.casts_shadow = (flags & flag::casts_shadow) != 0;
    material.receives_shadow = (flags & flag::receives_shadow) != 0;
    material.toon.outline = (flags & flag::edge) != 0;
    if (input.header().minor_version == 0) {
        return;
    }
    if ((flags & flag::vertex_color) != 0) {
        item.warn(Code::unsupported, "vertex colours are not applied; they stay in extra UV set 1");
    }
    if ((flags & flag::points_or_lines) != 0) {
        item.warn(Code::unsupported, "points and lines are not drawn; its faces stay triangles");
    }
}

void read_sphere_map(PmxInput& input, const Item& item, std::size_t texture_count, ToonValues& toon) {
    const TextureIndex texture = item.optional("sphere texture", input.read_texture(), texture_count);
    const std::size_t mode = input.read_byte();
    if (mode == 0 || !texture.valid()) {
        return;
    }
    if (mode > 3) {
        item.warn(Code::malformed, concat("sphere mode ", mode, " is not one of 0 to 3; the map is left out"));
    } else if (mode == 3 && input.header().extra_uv_sets == 0) {
        item.warn(Code::invalid_index, "its second texture needs extra UV set 1, which the model lacks; left out");
    } else {
        toon.sphere_map = {.texture = texture, .uv_set = mode == 3 ? std::uint8_t{1} : std::uint8_t{0}};
        toon.sphere_mode = mode == 1 ? SphereMode::multiply : mode == 2 ? SphereMode::add : SphereMode::layer;
    }
}

void read_ramp(PmxInput& input, const Item& item, std::size_t texture_count, ToonValues& toon) {
    if (const bool is_stock = input.read_byte() != 0; !is_stock) {
        toon.ramp.texture = item.optional("toon texture", input.read_texture(), texture_count);
    } else if (const std::size_t ramp = input.read_byte(); ramp < stock_ramps) {
        toon.stock_ramp = static_cast<std::uint8_t>(ramp + 1);
    } else if (ramp != UINT8_MAX) {  // PMD's "none", which converters carry over.
        item.warn(Code::invalid_index, concat("its shared toon is ", ramp, ", not one of 0 to 9; left out"));
    }
}

void read_material(PmxInput& input, std::size_t index, ModelBuilder& model) {
    input.enter("material", index);
    Material& material = model.materials[index];
    input.read_names(material);
    const Item item{input.report(), "material", index, material.name};
    read_surface_values(input, material.values);
    read_flags(input, item, material);
    material.values.outline_color = input.read_finite<glm::vec4>();
    material.values.outline_width = outline_width(input.read_finite(), input);
    material.base_map.texture = item.optional("texture", input.read_texture(), model.textures.size());
    read_sphere_map(input, item, model.textures.size(), material.toon);
    read_ramp(input, item, model.textures.size(), material.toon);
    if (std::string memo = input.read_text(); !memo.empty()) {
        model.metadata.records.push_back({concat("material ", index, " memo"), std::move(memo)});
    }
    model.mesh.sections.push_back(
        {.name = material.name, .material = MaterialIndex{index}, .index_count = input.read<std::uint32_t>()});
}

}  // namespace

void read_surface_values(PmxInput& input, MaterialValues& values) {
    values.base_color = input.read_finite<glm::vec4>();
    values.specular = input.read_finite<glm::vec3>();
    values.specular_power = input.read_finite();
    values.ambient = input.read_finite<glm::vec3>();
}

void read_materials(PmxInput& input, ModelBuilder& model) {
    read_textures(input, model.textures);
    input.enter("materials");
    constexpr std::size_t least_size = names_size + 16 * sizeof(float) + 6 + text_size + 4;
    model.materials.resize(input.read_list_size(least_size, sizeof(Material) + sizeof(Section), "materials"),
                           toon_material());
    for (std::size_t index = 0; index < model.materials.size(); ++index) {
        read_material(input, index, model);
    }
}

}  // namespace sinew::detail::mmd
