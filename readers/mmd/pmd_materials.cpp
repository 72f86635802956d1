#include "readers/io/model_path.hpp"
#include "readers/mmd/item.hpp"
#include "readers/mmd/pmd_sections.hpp"

namespace sinew::detail::mmd {
namespace {

constexpr std::size_t record_size = 70;
constexpr std::size_t toon_path_size = 100;
constexpr std::uint8_t no_toon = 255;
/// Authors ask for no self shadow by giving exactly this alpha.
constexpr float shadowless_alpha = 0.98F;

/// MMD ships "toon01.bmp" to "toon10.bmp", and a plain white "toon00.bmp".
std::string stock_path(std::size_t number) { return concat(number < 10 ? "toon0" : "toon", number, ".bmp"); }

std::optional<std::uint8_t> find_stock_ramp(std::string_view path) {
    const std::string name = ascii_lower(path);
    for (std::uint8_t number = 0; std::size_t{number} <= stock_ramps; ++number) {
        if (name == stock_path(number)) {
            return number;
        }
    }
    return std::nullopt;
}

}  // namespace

PmdMaterials::PmdMaterials(PmdInput& input, ModelBuilder& model) : input_(input), model_(model) {
    for (std::size_t toon = 0; toon < stock_ramps; ++toon) {
        toon_paths_[toon] = stock_path(toon + 1);
    }
    input.enter("materials");
    const std::size_t memory_size = sizeof(Material) + sizeof(Section) + 2 * sizeof(Texture);
    model.materials.resize(input.read_list_size(record_size, memory_size, "materials"), toon_material());
    for (std::size_t index = 0; index < model.materials.size(); ++index) {
        read_material(index);
    }
}

void PmdMaterials::read_material(std::size_t index) {
    input_.enter("material", index);
    Material& material = model_.materials[index];
    MaterialValues& values = material.values;
    values.base_color = input_.read_finite<glm::vec4>();
    values.specular_power = input_.read_finite();
    values.specular = input_.read_finite<glm::vec3>();
    values.ambient = input_.read_finite<glm::vec3>();
    values.outline_width = outline_width(1.0F, input_);
    material.double_sided = values.base_color.a < 1.0F;
    material.casts_shadow = material.receives_shadow = values.base_color.a != shadowless_alpha;
    toon_of_material_.push_back(input_.read_byte());
    material.toon.outline = input_.read_byte() != 0;
    model_.mesh.sections.push_back({.material = MaterialIndex{index}, .index_count = input_.read<std::uint32_t>()});
    set_maps(input_.read_text(), material);
}

/// `paths` is "texture", "sphere map" or "texture*sphere map". Alone, a sphere map is known by its extension.
void PmdMaterials::set_maps(std::string_view paths, Material& material) {
    const std::size_t star = paths.find('*');
    const std::string_view second = star == std::string_view::npos ? "" : paths.substr(star + 1);
    for (const std::string_view path : {trim_spaces(paths.substr(0, star)), trim_spaces(second)}) {
        if (path.empty()) {
            continue;
        }
        const std::string name = ascii_lower(path);
        if (name.ends_with(".sph") || name.ends_with(".spa") || material.base_map.texture.valid()) {
            material.toon.sphere_map.texture = texture_at(path);
            material.toon.sphere_mode = name.ends_with(".spa") ? SphereMode::add : SphereMode::multiply;
        } else {
            material.base_map.texture = texture_at(path);
        }
    }
}

TextureIndex PmdMaterials::texture_at(std::string_view path) {
    const auto [entry, is_new] = textures_.try_emplace(std::string{path}, model_.textures.size());
    if (is_new) {
        model_.textures.push_back({.path = entry->first});
    }
    return entry->second;
}

void PmdMaterials::read_toon_paths() {
    input_.enter("toon paths");
    for (std::string& path : toon_paths_) {
        path = trim_spaces(input_.read_text(toon_path_size));
    }
}

void PmdMaterials::bind_toons(const FileSource* files) {
    std::array<std::optional<bool>, stock_ramps> has_own_file{};  // Asked once, as it may be a request to a server.
    for (std::size_t index = 0; index < model_.materials.size(); ++index) {
        const std::size_t toon = toon_of_material_[index];
        if (toon >= stock_ramps && toon != no_toon) {
            Item{input_.report(), "material", index}.warn(
                Code::invalid_index, concat("its toon is ", toon, ", not one of 0 to 9; left out"));
        }
        if (toon >= stock_ramps || toon_paths_[toon].empty()) {
            continue;
        }
        const std::string& path = toon_paths_[toon];
        const std::optional<std::uint8_t> stock = find_stock_ramp(path);
        if (!has_own_file[toon]) {
            has_own_file[toon] = !stock || (files != nullptr && files->contains(path));
        }
        if (has_own_file[toon] == true) {
            model_.materials[index].toon.ramp.texture = texture_at(path);
        } else {
            model_.materials[index].toon.stock_ramp = stock.value_or(0);
        }
    }
}

}  // namespace sinew::detail::mmd
