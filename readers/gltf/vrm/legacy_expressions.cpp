#include "readers/gltf/vrm/binds.hpp"
#include "readers/gltf/vrm/mtoon.hpp"
#include "readers/gltf/vrm/names.hpp"
#include "readers/gltf/vrm/parts.hpp"

#include <map>
#include <set>

namespace sinew::detail::gltf::vrm {
namespace {

constexpr std::array<Choice<ColorSlot>, 5> color_properties{{{"_Color", ColorSlot::base},
                                                             {"_EmissionColor", ColorSlot::emission},
                                                             {"_ShadeColor", ColorSlot::shade},
                                                             {"_RimColor", ColorSlot::rim},
                                                             {"_OutlineColor", ColorSlot::outline}}};

/// Reads blend shape groups, which name meshes rather than nodes, and materials by name.
class GroupReader {
public:
    GroupReader(const Source& source, const ModelBuilder& model)
        : source_(source), model_(model), targets_of_mesh_(source.tables.meshes.size()) {
        for (const MeshNode& user : source.scene.mesh_nodes) {
            targets_of_mesh_[user.mesh].push_back(source.meshes.morphs_of_node[user.node]);
        }
        for (std::size_t index = 0; index < model.materials.size(); ++index) {
            materials_.emplace(model.materials[index].name, index);
        }
    }

    Morph read(json::Value group) {
        const auto [name, preset, is_binary, binds, material_values] =
            group.pick("name", "presetName", "isBinary", "binds", "materialValues");
        source_.budget.claim_bytes(sizeof(Morph) + material_values.size() * sizeof(MaterialOffset), group);
        Morph expression = make_expression(name.get<std::string_view>(), claim_role(preset), is_binary.get(false));
        for (const json::Value bind : binds.elements()) {
            read_bind(bind, expression);
        }
        for (const json::Value bind : material_values.elements()) {
            read_material_value(bind, expression);
        }
        return expression;
    }

private:
    MorphRole claim_role(json::Value preset) {
        const MorphRole role = find_legacy_preset(preset.get<std::string_view>());
        if (role != MorphRole::none && !claimed_.insert(role).second) {
            preset.warn(Code::malformed, "the preset is used twice; this becomes a custom expression");
            return MorphRole::none;
        }
        return role;
    }

    void read_bind(json::Value bind, Morph& expression) const {
        const auto [reference, index, percent] = bind.pick("mesh", "index", "weight");
        const std::optional<std::uint32_t> mesh = source_.tables.meshes.find(reference);
        if (!mesh) {
            return;
        }
        if (targets_of_mesh_[*mesh].empty()) {
            reference.warn(Code::invalid_index, "the mesh is not in the default scene; the bind is ignored");
        }
        source_.budget.claim_bytes(targets_of_mesh_[*mesh].size() * sizeof(MorphShare), bind);
        const float weight = percent.get(100.0F) / 100.0F;
        for (const MorphRange targets : targets_of_mesh_[*mesh]) {
            if (!bind_target(expression, targets, index, weight)) {
                break;  // All users of a mesh have the same targets.
            }
        }
    }

    void read_material_value(json::Value bind, Morph& expression) const {
        const auto [name, property, target] = bind.pick("materialName", "propertyName", "targetValue");
        const auto found = materials_.find(name.get<std::string_view>());
        if (found == materials_.end()) {
            name.warn(Code::invalid_index, "no material has this name; the bind is ignored");
            return;
        }
        const MaterialIndex material = found->second;
        const auto value = target.get(glm::vec4{1.0F});
        if (const auto text = property.get<std::string_view>(); text.starts_with("_MainTex_ST")) {
            bind_uvs(expression, model_, material, uv_target(text, value, model_.materials[material]));
        } else if (const std::optional<ColorSlot> slot = read_choice(property, color_properties)) {
            bind_color(expression, model_, material, *slot, slot == ColorSlot::emission ? value : linear_color(value));
        }
    }

    /// `value` is a scale and an offset. A property that ends in `_S` or `_T` changes one axis only.
    static UvTransform uv_target(std::string_view property, const glm::vec4& value, const Material& material) {
        UvTransform target = from_unity_uvs({value.z, value.w}, {value.x, value.y});
        if (property.ends_with("_S") || property.ends_with("_T")) {
            const int kept = property.ends_with("_S") ? 1 : 0;
            target.offset[kept] = material.base_map.transform.offset[kept];
            target.scale[kept] = material.base_map.transform.scale[kept];
        }
        return target;
    }

    const Source& source_;
    const ModelBuilder& model_;
    std::vector<std::vector<MorphRange>> targets_of_mesh_;  // One for each node that uses the mesh.
    std::map<std::string_view, MaterialIndex> materials_;
    std::set<MorphRole> claimed_;
};

}  // namespace

std::vector<Morph> read_legacy_expressions(json::Value avatar, const Source& source, const ModelBuilder& model) {
    GroupReader reader{source, model};
    std::vector<Morph> expressions;
    for (const json::Value group : avatar["blendShapeMaster"]["blendShapeGroups"].elements()) {
        expressions.push_back(reader.read(group));
    }
    return expressions;
}

}  // namespace sinew::detail::gltf::vrm
