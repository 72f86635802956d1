#include "readers/definitions/rig_geometry.hpp"
#include "readers/definitions/rig_parts.hpp"

namespace sinew::detail::definitions {
namespace {

constexpr std::array<std::string_view, 2> inherit_spaces{"local", "model"};
constexpr std::array<std::string_view, 2> axis_modes{"project", "redirect_keys"};
constexpr std::array<std::string_view, 3> constraint_kinds{"copy", "roll", "aim"};
constexpr std::array<std::string_view, 2> gaze_modes{"bones", "morphs"};

Bone read_helper_bone(Value value, const RigDraft& draft) {
    const auto [name, parent, at, rotation] = fields(value, "name", "parent", "at", "rotation");
    Bone bone{read_new_name(required(name, "a name"), draft.bones())};
    bone.parent = draft.optional_bone(parent);
    const BoneFrame frame{draft, bone.parent};
    bone.rest = frame.to_local(RigidTransform{frame.place(at), frame.rotation(rotation)});
    return bone;
}

Inheritance read_inheritance(Value value, const RigDraft& draft) {
    const auto [bone, source, rotation, translation, space, layer, after_physics] =
        fields(value, "bone", "source", "rotation", "translation", "space", "layer", "after_physics");
    Inheritance rule{.bone = draft.bone(bone), .source = draft.bone(source), .turn = read_turn(layer, after_physics)};
    if (!rotation && !translation) {
        value.fail(Code::malformed, R"(expected a share of "rotation" or of "translation")");
    }
    read_optional(rotation, rule.rotation);
    read_optional(translation, rule.translation);
    read_optional(space, inherit_spaces, "space", rule.space);
    return rule;
}

FixedAxis read_fixed_axis(Value value, const RigDraft& draft) {
    const auto [bone, axis, mode] = fields(value, "bone", "axis", "mode");
    FixedAxis rule{draft.bone(bone)};
    rule.axis = BoneFrame{draft, rule.bone}.local_direction(axis);
    read_optional(mode, axis_modes, "mode", rule.mode);
    return rule;
}

Constraint read_constraint(Value value, const RigDraft& draft) {
    const auto [bone, source, kind, axis, weight, layer, after_physics] =
        fields(value, "bone", "source", "kind", "axis", "weight", "layer", "after_physics");
    Constraint rule{.bone = draft.bone(bone), .source = draft.bone(source), .turn = read_turn(layer, after_physics)};
    rule.kind = read_enum<Constraint::Kind>(kind, constraint_kinds, "kind of constraint");
    const BoneFrame frame{draft, rule.bone};
    if (rule.kind == Constraint::Kind::copy) {
        refuse_keys(value, "copy", {"axis"});
    } else if (rule.kind == Constraint::Kind::aim && !axis) {
        rule.axis = frame.to_local(glm::vec3{draft.rest(rule.source)[3]});
    } else {
        rule.axis = frame.local_direction(axis);
    }
    read_optional(weight, rule.weight);
    return rule;
}

Pin read_pin(Value value, const RigDraft& draft) {
    const auto [bone, source, at, weight, layer, after_physics] =
        fields(value, "bone", "source", "at", "weight", "layer", "after_physics");
    Pin pin{.bone = draft.bone(bone), .source = draft.bone(source), .turn = read_turn(layer, after_physics)};
    if (at) {
        pin.point = BoneFrame{draft, pin.source}.local_place(at);
    }
    read_optional(weight, pin.weight);
    return pin;
}

GazeRange read_gaze_range(Value value, Gaze::Mode mode) {
    const auto [input, output] = value ? fields(value, "input", "output") : std::array<Value, 2>{};
    GazeRange range;
    read_optional_angle(input, range.input);
    if (mode == Gaze::Mode::bones) {
        read_optional_angle(output, range.output);
    } else {
        range.output = output ? output.as<float>() : 1.0F;
    }
    return range;
}

Gaze read_gaze(Value value, const RigDraft& draft) {
    const auto [mode, head, at, left_eye, right_eye, inner, outer, up, down] =
        fields(value, "mode", "head", "at", "left_eye", "right_eye", "inner", "outer", "up", "down");
    Gaze gaze;
    read_optional(mode, gaze_modes, "mode", gaze.mode);
    gaze.head = draft.bone(head);
    gaze.origin = BoneFrame{draft, gaze.head}.local_place(at);
    gaze.left_eye = draft.optional_bone(left_eye);
    gaze.right_eye = draft.optional_bone(right_eye);
    gaze.inner = read_gaze_range(inner, gaze.mode);
    gaze.outer = read_gaze_range(outer, gaze.mode);
    gaze.up = read_gaze_range(up, gaze.mode);
    gaze.down = read_gaze_range(down, gaze.mode);
    return gaze;
}

/// As `RigDraft::add_all`. The builder reports a loop of these rules at one of its bones.
template <class Rule>
void add_rules_that_may_loop(Value list, std::vector<Rule>& rules, std::string_view kind,
                             Rule (*read)(Value, const RigDraft&), RigDraft& draft) {
    std::size_t index = rules.size();
    draft.add_all(list, rules, kind, read);
    for (const Value element : list.elements()) {
        draft.blame(item_place("bone", rules[index].source), element);
        draft.blame(item_place("bone", rules[index++].bone), element);
    }
}

}  // namespace

void add_bones(Value root, RigDraft& draft) {
    for (const Value element : root["bones"].elements()) {
        draft.add_bone(read_helper_bone(element, draft), element);
    }
    check_unique_keys(root["roles"]);
    std::map<std::size_t, std::string_view> given;
    for (const json::Member member : root["roles"].members()) {
        const BoneIndex bone = draft.optional_bone(member.value);
        if (bone.valid() && !given.emplace(bone, member.key).second) {
            member.value.fail(Code::invalid_rig, concat("the bone is already the ", quote(given[bone])));
        }
        draft.move_role(find_bone_role(member.key, member.value), bone);
    }
}

void add_bone_rules(Value root, RigDraft& draft) {
    Rig& rig = draft.rig();
    add_rules_that_may_loop(root["inheritances"], rig.inheritances, "inheritance", read_inheritance, draft);
    add_rules_that_may_loop(root["constraints"], rig.constraints, "constraint", read_constraint, draft);
    draft.add_all(root["fixed_axes"], rig.fixed_axes, "fixed axis", read_fixed_axis);
    draft.add_all(root["pins"], rig.pins, "pin", read_pin);
    if (const Value gaze = root["gaze"]) {
        rig.gaze = read_gaze(gaze, draft);
        draft.blame("gaze", gaze);
    }
}

}  // namespace sinew::detail::definitions
