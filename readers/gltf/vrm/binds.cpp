#include "readers/gltf/vrm/binds.hpp"

#include "readers/gltf/vrm/names.hpp"
#include "readers/gltf/vrm/parts.hpp"

#include <set>

namespace sinew::detail::gltf::vrm {
namespace {

MaterialValues& add_term(Morph& expression, MaterialIndex material) {
    return expression.materials.emplace_back(MaterialOffset{.material = material}).values;
}

/// A channel drives every morph of its name, so a target that shared one with its expression would move twice.
void rename_namesakes(std::span<const Morph> expressions, const Source& source, ModelBuilder& model) {
    std::set<std::string_view> names;
    for (const Morph& expression : expressions) {
        names.insert(expression.name);
    }
    for (const MeshNode& user : source.scene.mesh_nodes) {
        const MorphRange targets = source.meshes.morphs_of_node[user.node];
        const std::string_view section = section_name(user, source.meshes, source.scene);
        for (Morph& target : std::span{model.morphs}.subspan(targets.first, targets.count)) {
            if (names.contains(target.name)) {
                target.name = concat(section, '.', target.name);
            }
        }
    }
}

}  // namespace

Morph make_expression(std::string_view name, MorphRole role, bool is_binary) {
    Morph expression{.role = role, .response = is_binary ? MorphResponse::binary : MorphResponse::clamped};
    expression.name = role == MorphRole::none ? name : name_of(role);
    expression.second_name = expression.name == name ? "" : name;
    return expression;
}

bool bind_target(Morph& expression, MorphRange targets, json::Value index, float weight) {
    const auto target = index.get<std::int64_t>(-1);
    if (target < 0 || target >= targets.count) {
        index.warn(Code::invalid_index,
                   concat("index ", target, " is outside the ", targets.count, " morph targets; the bind is ignored"));
        return false;
    }
    expression.group.push_back({MorphIndex{targets.first + static_cast<std::size_t>(target)}, weight});
    return true;
}

void bind_color(Morph& expression, const ModelBuilder& model, MaterialIndex material, ColorSlot slot,
                const glm::vec4& color) {
    const MaterialValues& own = model.materials[material].values;
    const glm::vec3 rgb{color};
    MaterialValues& term = add_term(expression, material);
    switch (slot) {
        case ColorSlot::base: term.base_color = color - own.base_color; break;
        case ColorSlot::emission: term.emissive = rgb - own.emissive; break;
        case ColorSlot::shade: term.shade_color = rgb - own.shade_color; break;
        case ColorSlot::matcap: term.sphere_map_tint = {rgb - glm::vec3{own.sphere_map_tint}, 0.0F}; break;
        case ColorSlot::rim: term.rim_color = rgb - own.rim_color; break;
        case ColorSlot::outline: term.outline_color = {rgb - glm::vec3{own.outline_color}, 0.0F}; break;
    }
}

void bind_uvs(Morph& expression, const ModelBuilder& model, MaterialIndex material, const UvTransform& target) {
    // The material's offset and scale act after the map's own, so they must undo those.
    const UvTransform& own = model.materials[material].base_map.transform;
    MaterialValues& term = add_term(expression, material);
    for (int axis = 0; axis < 2; ++axis) {
        const float scale = own.scale[axis] == 0.0F ? 1.0F : target.scale[axis] / own.scale[axis];
        term.uv_scale[axis] = scale - 1.0F;
        term.uv_offset[axis] = target.offset[axis] - own.offset[axis] * scale;
    }
}

void add_expressions(std::vector<Morph> expressions, const Source& source, ModelBuilder& model,
                     std::span<ClipBuilder> clips) {
    rename_namesakes(expressions, source, model);
    for (ClipBuilder& clip : clips) {
        for (Channel& channel : clip.channels) {
            if (channel.property == Property::morph) {
                const std::string& name = model.morphs[*channel.target.index].name;
                source.budget.claim_bytes(name.size() - channel.target.name.size(), source.root);
                channel.target.name = name;
            }
        }
    }
    for (Morph& expression : expressions) {
        for (const MorphShare& share : expression.group) {
            model.morphs[share.morph].default_weight = 0.0F;
        }
        model.morphs.push_back(std::move(expression));
    }
}

}  // namespace sinew::detail::gltf::vrm
