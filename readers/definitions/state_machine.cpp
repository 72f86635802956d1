#include <sinew/readers/definitions/state_machine.hpp>

#include "readers/definitions/condition.hpp"
#include "readers/definitions/fields.hpp"
#include "readers/io/files.hpp"

// Only the form is checked here. The builder checks the meaning, and its places are paths of this JSON as long
// as "parameters", "layers", "states" and "transitions" are read item for item.

namespace sinew {
namespace detail::definitions {
namespace {

constexpr std::uint32_t newest_version = 1;
constexpr std::string_view any_state = "*";

constexpr std::array<std::string_view, 3> parameter_kinds{"number", "flag", "trigger"};
constexpr std::array<std::string_view, 4> playbacks{"hold", "loop", "once", "ping_pong"};
constexpr std::array<std::string_view, 2> fade_kinds{"cross", "inertial"};
constexpr std::array<std::string_view, 3> layer_modes{"override", "add", "maximum"};

/// A number, or true for 1 and false for 0.
float read_amount(Value value) { return value.is_bool() ? static_cast<float>(value.as<bool>()) : value.as<float>(); }

Parameter read_parameter(Value value) {
    const auto [name, kind, initial] = fields(value, "name", "kind", "initial");
    Parameter parameter{name.as<std::string>()};
    read_optional(kind, parameter_kinds, "kind of parameter", parameter.kind);
    if (initial) {
        parameter.initial = read_amount(initial);
    }
    return parameter;
}

Fade read_fade(Value value) {
    if (!value.is_object()) {
        return {value.as<float>()};
    }
    const auto [seconds, kind] = fields(value, "seconds", "kind");
    return {seconds.as<float>(), kind ? read_enum<Fade::Kind>(kind, fade_kinds, "kind of fade") : Fade::Kind::cross};
}

Transition read_transition(Value value) {
    const auto [from, to, when, exit_time, fade, priority, restarts, keeps_phase] =
        fields(value, "from", "to", "when", "exit_time", "fade", "priority", "restarts", "keeps_phase");
    Transition transition;
    if (!from) {
        from.fail(Code::malformed, concat("expected a state's name, or ", quote(any_state), " for any state"));
    }
    if (from.as<std::string_view>() != any_state) {
        transition.from = read_name(from);
    }
    transition.to = read_name(to);
    transition.conditions = when.is_string() ? std::vector{read_condition(when)} : read_list(when, read_condition);
    if (exit_time) {
        transition.exit_time = exit_time.as<float>();
    }
    if (fade) {
        transition.fade = read_fade(fade);
    }
    read_optional(priority, transition.priority);
    read_optional(restarts, transition.restarts);
    read_optional(keeps_phase, transition.keeps_phase);
    return transition;
}

BlendSpace read_blend(Value value) {
    const auto [x, y, points] = fields(value, "x", "y", "points");
    BlendSpace space{read_name(x)};
    read_optional(y, space.y);
    space.points = read_list(points, [&space](Value point) {
        const auto [clip, at] = fields(point, "clip", "at");
        const glm::vec2 position = space.y.empty() ? glm::vec2{at.as<float>(), 0.0F} : at.as<glm::vec2>();
        return BlendPoint{read_name(clip), position};
    });
    return space;
}

Target target_named(const json::Member& member) { return {std::string{member.key}}; }
Target target_with_role(const json::Member& member) {
    return {.morph_role = find_morph_role(member.key, member.value)};
}

void add_channel(Value amount, Property property, Target target, State& state) {
    Channel& channel = state.channels.emplace_back();
    channel.target = std::move(target);
    channel.property = property;
    Curve& curve = channel.source.emplace<Curve>();
    curve.times = {0.0F};
    curve.values = {read_amount(amount)};
}

/// Adds a constant channel for each member of an object.
void add_channels(Value amounts, Property property, Target (*target_of)(const json::Member&), State& state) {
    check_unique_keys(amounts);
    for (const json::Member member : amounts.members()) {
        add_channel(member.value, property, target_of(member), state);
    }
}

StateGraph read_graph(Value states, Value transitions, Value initial, std::size_t depth);

State read_state(Value value, std::size_t depth) {
    const auto [name, clip, blend, states, transitions, initial, playback, speed, speed_parameter, morphs, morph_roles,
                ik, numbers, closures, ragdoll, foot_placement] =
        fields(value, "name", "clip", "blend", "states", "transitions", "initial", "playback", "speed",
               "speed_parameter", "morphs", "morph_roles", "ik", "numbers", "closures", "ragdoll", "foot_placement");
    State state{name.as<std::string>()};
    if (state.name == any_state) {
        name.fail(Code::malformed, concat(quote(any_state), " stands for any state, so it can't name one"));
    }
    if (clip) {
        state.clip = read_name(clip);
    }
    if (blend) {
        state.blend = read_blend(blend);
    }
    state.machine = read_graph(states, transitions, initial, depth + 1);
    if (playback) {
        state.playback = read_enum<Playback>(playback, playbacks, "playback");
    }
    read_optional(speed, state.speed);
    read_optional(speed_parameter, state.speed_parameter);
    add_channels(morph_roles, Property::morph, target_with_role, state);
    add_channels(morphs, Property::morph, target_named, state);
    add_channels(ik, Property::ik, target_named, state);
    add_channels(numbers, Property::number, target_named, state);
    add_channels(closures, Property::closure, target_named, state);
    if (ragdoll) {
        add_channel(ragdoll, Property::ragdoll, {}, state);
    }
    if (foot_placement) {
        add_channel(foot_placement, Property::foot_placement, {}, state);
    }
    return state;
}

/// A layer's machine is at depth 1.
StateGraph read_graph(Value states, Value transitions, Value initial, std::size_t depth) {
    // The builder would say the same, but the recursion has to end first.
    if (states && depth > max_machine_depth) {
        states.fail(Code::limit_exceeded, concat("machines are nested more than ", max_machine_depth, " deep"));
    }
    StateGraph graph;
    graph.states = read_list(states, [depth](Value state) { return read_state(state, depth); });
    graph.transitions = read_list(transitions, read_transition);
    read_optional(initial, graph.initial);
    return graph;
}

MaskRule read_mask_rule(Value value) {
    const auto [bone, morph, ik, closure, number, weight] =
        fields(value, "bone", "morph", "ik", "closure", "number", "weight");
    if (value.size() - (weight.is_absent() ? 0 : 1) != 1) {
        value.fail(Code::malformed, R"(a rule takes one of "bone", "morph", "ik", "closure" and "number")");
    }
    MaskRule rule;
    if (!bone.is_absent()) {
        rule.target = read_bone(bone);
    } else if (!morph.is_absent()) {
        rule.target = read_morph(morph);
        rule.property = Property::morph;
    } else if (!closure.is_absent()) {
        rule.target.name = read_name(closure);
        rule.property = Property::closure;
    } else {
        rule.target.name = read_name(ik.is_absent() ? number : ik);
        rule.property = ik.is_absent() ? Property::number : Property::ik;
    }
    read_optional(weight, rule.weight);
    return rule;
}

/// A bare list of rules lets nothing else through.
Mask read_mask(Value value) {
    if (value.is_array()) {
        return {0.0F, 0.0F, read_list(value, read_mask_rule)};
    }
    const auto [bones, others, rules] = fields(value, "bones", "others", "rules");
    Mask mask;
    read_optional(bones, mask.bones);
    read_optional(others, mask.others);
    mask.rules = read_list(rules, read_mask_rule);
    return mask;
}

MachineLayer read_layer(Value value) {
    const auto [name, states, transitions, initial, weight, weight_parameter, mode, mask] =
        fields(value, "name", "states", "transitions", "initial", "weight", "weight_parameter", "mode", "mask");
    MachineLayer layer;
    read_optional(name, layer.name);
    layer.machine = read_graph(states, transitions, initial, 1);
    read_optional(weight, layer.weight);
    read_optional(weight_parameter, layer.weight_parameter);
    read_optional(mode, layer_modes, "mode", layer.mode);
    if (mask) {
        layer.mask = read_mask(mask);
    }
    return layer;
}

StateMachinePtr read_machine(std::span<const std::byte> bytes, const ClipLibrary& clips, const Limits& limits,
                             Report& report) {
    const json::Document document{bytes, report, limits};
    check_header(document.root(), "state_machine", newest_version);
    const auto [kind, version, parameters, layers] = fields(document.root(), "kind", "version", "parameters", "layers");
    StateMachineBuilder builder;
    builder.parameters = read_list(parameters, read_parameter);
    builder.layers = read_list(layers, read_layer);
    return report.take(builder.build(clips));
}

}  // namespace
}  // namespace detail::definitions

Result<StateMachinePtr> read_state_machine(std::span<const std::byte> bytes, const ClipLibrary& clips,
                                           const ReadOptions& options) {
    return detail::guarded(detail::Report{options.file_name, options.strict}, [&](detail::Report& report) {
        return detail::definitions::read_machine(bytes, clips, options.limits, report);
    });
}

Result<StateMachinePtr> load_state_machine(std::string_view path, const ClipLibrary& clips,
                                           const ReadOptions& options) {
    const std::string_view name = options.file_name.empty() ? path : options.file_name;
    return detail::guarded(detail::Report{name, options.strict}, [&](detail::Report& report) {
        const Bytes bytes = detail::read_file(path, options.limits.max_file_bytes);
        return detail::definitions::read_machine(bytes, clips, options.limits, report);
    });
}

}  // namespace sinew
