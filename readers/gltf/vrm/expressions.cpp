#include "readers/gltf/vrm/binds.hpp"
#include "readers/gltf/vrm/names.hpp"
#include "readers/gltf/vrm/parts.hpp"

#include <map>

namespace sinew::detail::gltf::vrm {
namespace {

constexpr std::array<Choice<ColorSlot>, 6> color_slots{{{"color", ColorSlot::base},
                                                        {"emissionColor", ColorSlot::emission},
                                                        {"shadeColor", ColorSlot::shade},
                                                        {"matcapColor", ColorSlot::matcap},
                                                        {"rimColor", ColorSlot::rim},
                                                        {"outlineColor", ColorSlot::outline}}};

constexpr std::array<Choice<std::optional<MorphOverride::Mode>>, 3> override_modes{
    {{"none", std::nullopt}, {"blend", MorphOverride::Mode::blend}, {"block", MorphOverride::Mode::block}}};

/// The presets that one member of an expression overrides, which are neighbours among the roles.
struct Overridden {
    std::string_view key{};
    MorphRole first = MorphRole::none;
    MorphRole last = MorphRole::none;

    [[nodiscard]] bool has(MorphRole role) const noexcept { return role >= first && role <= last; }
};

constexpr std::array<Overridden, 3> overridden_kinds{{{"overrideMouth", MorphRole::aa, MorphRole::oh},
                                                      {"overrideBlink", MorphRole::blink, MorphRole::blink_right},
                                                      {"overrideLookAt", MorphRole::look_up, MorphRole::look_right}}};

void read_binds(json::Value definition, const Source& source, const ModelBuilder& model, Morph& expression) {
    const auto [targets, colors, uvs] =
        definition.pick("morphTargetBinds", "materialColorBinds", "textureTransformBinds");
    source.budget.claim_bytes((colors.size() + uvs.size()) * sizeof(MaterialOffset), definition);
    for (const json::Value bind : targets.elements()) {
        const auto [node_reference, index, weight] = bind.pick("node", "index", "weight");
        if (const std::optional<std::uint32_t> node = source.tables.nodes.find(node_reference)) {
            bind_target(expression, source.meshes.morphs_of_node[*node], index, weight.get(1.0F));
        }
    }
    for (const json::Value bind : colors.elements()) {
        const auto [reference, type, color] = bind.pick("material", "type", "targetValue");
        const std::optional<std::uint32_t> material = source.materials.find(reference);
        if (const std::optional<ColorSlot> slot = read_choice(type, color_slots); slot && material) {
            bind_color(expression, model, MaterialIndex{*material}, *slot, color.get(glm::vec4{1.0F}));
        }
    }
    for (const json::Value bind : uvs.elements()) {
        const auto [reference, offset, scale] = bind.pick("material", "offset", "scale");
        if (const std::optional<std::uint32_t> material = source.materials.find(reference)) {
            bind_uvs(expression, model, MaterialIndex{*material},
                     {offset.get(glm::vec2{0.0F}), scale.get(glm::vec2{1.0F})});
        }
    }
}

/// `presets` has the model's morph for each role that it has.
void read_overrides(json::Value definition, const std::map<MorphRole, MorphIndex>& presets, Morph& expression) {
    for (const Overridden& kind : overridden_kinds) {
        const json::Value member = definition[kind.key];
        const std::optional<MorphOverride::Mode> mode = read_choice(member, override_modes).value_or(std::nullopt);
        if (mode && kind.has(expression.role)) {
            member.warn(Code::malformed, "an expression can't override its own kind; this is ignored");
            continue;
        }
        for (const auto& [role, morph] : presets) {
            if (mode && kind.has(role)) {
                expression.overrides.push_back({morph, *mode});
            }
        }
    }
}

}  // namespace

std::vector<ListedExpression> list_expressions(json::Value expressions) {
    std::vector<ListedExpression> listed;
    const auto [presets, customs] = expressions.pick("preset", "custom");
    for (const auto [name, definition] : presets.members()) {
        listed.push_back({name, find_preset(name), definition});
        if (listed.back().role == MorphRole::none) {
            definition.warn(Code::malformed, "there is no such preset; it is read as a custom expression");
        }
    }
    for (const auto [name, definition] : customs.members()) {
        listed.push_back({name, MorphRole::none, definition});
    }
    return listed;
}

std::vector<Morph> read_expressions(json::Value avatar, const Source& source, const ModelBuilder& model) {
    const std::vector<ListedExpression> listed = list_expressions(avatar["expressions"]);
    std::map<MorphRole, MorphIndex> presets;
    for (std::size_t index = 0; index < listed.size(); ++index) {
        presets.emplace(listed[index].role, model.morphs.size() + index);
    }
    std::vector<Morph> expressions;
    for (const auto& [name, role, definition] : listed) {
        source.budget.claim_bytes(sizeof(Morph), definition);
        Morph& expression = expressions.emplace_back(make_expression(name, role, definition["isBinary"].get(false)));
        read_binds(definition, source, model, expression);
        read_overrides(definition, presets, expression);
    }
    return expressions;
}

}  // namespace sinew::detail::gltf::vrm
