#include "runtime/transfer/kept_overrides.hpp"

#include "runtime/pose_access.hpp"

namespace sinew::detail {
namespace {

Names items_of(const Model& model, Property property) {
    switch (property) {
        case Property::morph: return names_of(model.morphs());
        case Property::ik: return names_of(model.rig().ik_chains);
        case Property::closure: return names_of(model.rig().closures);
        case Property::section_visibility: return names_of(model.mesh().sections);
        case Property::material_frame: return names_of(model.materials());
        case Property::number: return model.numbers();
        default: return is_bone_property(property) ? names_of(model.skeleton().bones()) : Names(1);
    }
}

/// A rotation and Euler angles share a mark, and only one of them has been set.
bool is_set(const Pose& pose, Property property, std::size_t item) noexcept {
    const bool is_turn = property == Property::rotation || property == Property::euler;
    return pose.is_written(property, item) &&
           (!is_turn || (pose.euler(BoneIndex{item}) != glm::vec3{0.0F}) == (property == Property::euler));
}

bool changes_anything(const MaterialOverride& change) noexcept {
    const MaterialOverride none;
    return change.tint != none.tint || change.uv_offset != none.uv_offset || change.uv_scale != none.uv_scale ||
           change.base_texture.valid();
}

void warn_of_loss(const Pairing& items, std::size_t item, Report& report) {
    report.warn(Code::unknown_name, "overrides", "the model has no " + quote(items.old_name(item)));
}

}  // namespace

KeptOverrides::KeptOverrides(const Model& model, const Pose& pose, std::span<const MaterialOverride> materials)
    : materials_(materials.begin(), materials.end()),
      material_names_(names_of(model.materials())),
      texture_names_(names_of(model.textures())) {
    const PoseLayout& layout = PoseAccess::layout(pose);
    for (std::size_t index = 0; index < property_count; ++index) {
        Row row;
        row.property = static_cast<Property>(index);
        for (std::size_t item = 0; layout.has(row.property, item); ++item) {
            if (is_set(pose, row.property, item)) {
                const Place place = layout.place(row.property, layout.column(row.property, item));
                Value& value = row.values.emplace_back(Value{item});
                for (std::size_t part = 0; part < component_count(row.property); ++part) {
                    value.components[part] = PoseAccess::values(pose)[place.first + part * place.stride];
                }
            }
        }
        if (!row.values.empty()) {
            row.items = items_of(model, row.property);
            rows_.push_back(std::move(row));
        }
    }
}

void KeptOverrides::write(const Model& model, Pose& pose, Report& report) const {
    for (const Row& row : rows_) {
        const Pairing items{row.items, items_of(model, row.property)};
        for (const Value& value : row.values) {
            const std::optional<std::size_t> item = items.find(value.item);
            if (!item) {
                warn_of_loss(items, value.item, report);
                continue;
            }
            const Place place = PoseAccess::claim(pose, row.property, *item);
            for (std::size_t part = 0; part < component_count(row.property); ++part) {
                PoseAccess::values(pose)[place.first + part * place.stride] = value.components[part];
            }
        }
    }
}

std::vector<MaterialOverride> KeptOverrides::materials(const Model& model, Report& report) const {
    if (materials_.empty()) {
        return {};
    }
    const Pairing materials{material_names_, names_of(model.materials())};
    const Pairing textures{texture_names_, names_of(model.textures())};
    std::vector<MaterialOverride> changes = materials_;
    for (std::size_t index = 0; index < changes.size(); ++index) {
        TextureIndex& texture = changes[index].base_texture;
        const std::optional<std::size_t> found = textures.find(texture);
        if (!materials.find(index) && changes_anything(changes[index])) {
            warn_of_loss(materials, index, report);
        } else if (texture.valid() && !found) {
            warn_of_loss(textures, texture, report);
        }
        texture = found ? TextureIndex{*found} : TextureIndex{};
    }
    return materials.carry(changes);
}

}  // namespace sinew::detail
