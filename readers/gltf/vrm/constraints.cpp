#include "readers/gltf/vrm/parts.hpp"
#include "src/cycles.hpp"

namespace sinew::detail::gltf::vrm {
namespace {

constexpr std::array<Choice<glm::vec3>, 9> axes{{{"X", {1, 0, 0}},
                                                 {"Y", {0, 1, 0}},
                                                 {"Z", {0, 0, 1}},
                                                 {"PositiveX", {1, 0, 0}},
                                                 {"PositiveY", {0, 1, 0}},
                                                 {"PositiveZ", {0, 0, 1}},
                                                 {"NegativeX", {-1, 0, 0}},
                                                 {"NegativeY", {0, -1, 0}},
                                                 {"NegativeZ", {0, 0, -1}}}};

/// Nothing, with a warning, for one that can't work.
std::optional<Constraint> read_constraint(json::Value extension, BoneIndex bone, const Source& source) {
    using enum Constraint::Kind;
    const auto [copying, rolling, aiming] = extension["constraint"].pick("rotation", "roll", "aim");
    const Constraint::Kind kind = rolling ? roll : (aiming ? aim : copy);
    const json::Value definition = rolling ? rolling : (aiming ? aiming : copying);
    const auto [node, weight, roll_axis, aim_axis] = definition.pick("source", "weight", "rollAxis", "aimAxis");
    const BoneIndex followed = source.find_bone(node);
    const std::optional<glm::vec3> axis =
        kind == copy ? Constraint{}.axis : read_choice(rolling ? roll_axis : aim_axis, axes);
    if (!followed.valid() || followed == bone || !axis) {
        extension.warn(Code::invalid_rig, "the constraint has no usable source or axis; it is left out");
        return std::nullopt;
    }
    return Constraint{bone, followed, kind, *axis, read_amount(weight, 1.0F, 1.0F)};
}

}  // namespace

std::vector<Constraint> read_constraints(const Source& source, const Skeleton& skeleton) {
    std::vector<Constraint> constraints;
    std::vector<json::Value> places(skeleton.size());
    std::vector<BoneIndex> turns_with(skeleton.size());  // An aim needs only its source's place.
    for (std::size_t node = 0; node < source.tables.nodes.size(); ++node) {
        const BoneIndex bone = source.scene.bone_of_node[node];
        const json::Value extension = extension_of(source.tables.nodes[node], "VRMC_node_constraint");
        if (!bone.valid() || !extension) {
            continue;
        }
        if (const std::optional<Constraint> constraint = read_constraint(extension, bone, source)) {
            constraints.push_back(*constraint);
            places[bone] = extension;
            turns_with[bone] = constraint->kind == Constraint::Kind::aim ? BoneIndex{} : constraint->source;
        }
    }
    std::vector<bool> is_cut(skeleton.size());
    for (const std::vector<BoneIndex>& cycle : find_cycles(turns_with)) {
        places[cycle.front()].warn(
            Code::cycle,
            concat("constraints form a loop, ", describe_cycle(cycle, skeleton.bones()), "; this one is left out"));
        is_cut[cycle.front()] = true;
    }
    std::erase_if(constraints, [&](const Constraint& constraint) { return is_cut[constraint.bone]; });
    return constraints;
}

}  // namespace sinew::detail::gltf::vrm
