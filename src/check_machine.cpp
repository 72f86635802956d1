#include "src/check_machine.hpp"

#include "src/lookup.hpp"

namespace sinew::detail {
namespace {

/// A state's name and channels are copied into the states below it, so their size is bounded.
constexpr std::size_t most_name_bytes = 255;

void check_name(std::string_view name, std::string_view field, const ItemCheck& check) {
    check.text(name, field);
    if (name.size() > most_name_bytes) {
        check.fail(Code::limit_exceeded,
                   concat(field, " has ", name.size(), " bytes, but the most is ", most_name_bytes));
    }
}

void check_required_name(std::string_view name, const ItemCheck& check) {
    check_name(name, "the name", check);
    if (name.empty()) {
        check.fail(Code::invalid_argument, "it has no name");
    }
}

bool is_switch_value(float value) { return value == 0.0F || value == 1.0F; }

void check_parameter(const Parameter& parameter, const ItemCheck& check) {
    check_required_name(parameter.name, check);
    check.known(parameter.kind, Parameter::Kind::trigger, "kind");
    check.finite("the initial value", parameter.initial);
    if (parameter.kind != Parameter::Kind::number && !is_switch_value(parameter.initial)) {
        check.fail(Code::invalid_number,
                   concat("the initial value is ", parameter.initial, ", but a flag or trigger is 0 or 1"));
    }
}

void check_target(const Target& target, const ItemCheck& check) {
    check_name(target.name, "a target's name", check);
    check.known(target.bone_role, static_cast<BoneRole>(bone_role_count - 1), "bone role");
    check.known(target.morph_role, static_cast<MorphRole>(morph_role_count - 1), "morph role");
    check.known(target.match, NameMatch::any_case, "name match");
}

void check_mask(const Mask& mask, const ItemCheck& check) {
    check.within(mask.bones, 0.0F, 1.0F, "the mask's weight for bones");
    check.within(mask.others, 0.0F, 1.0F, "the mask's weight for others");
    for (std::size_t index = 0; index < mask.rules.size(); ++index) {
        const MaskRule& rule = mask.rules[index];
        check_target(rule.target, check);
        check.within(rule.weight, 0.0F, 1.0F, concat("the weight of the mask's rule ", index));
        check.known(rule.property, Property::gaze, "property");
    }
}

void check_blend(const BlendSpace& blend, const ParameterTable& parameters, const ClipLibrary& clips,
                 const std::string& place) {
    check_blend_space(blend, place);
    parameters.check_lasting(blend.x, "an axis", place);
    parameters.check_lasting(blend.y, "an axis", place);
    if (blend.x == blend.y) {
        fail(Code::invalid_argument, place, concat("both axes of the blend space are ", quote(blend.x)));
    }
    for (const BlendPoint& point : blend.points) {
        static_cast<void>(require_clip(clips, point.clip, place));
    }
}

}  // namespace

ParameterTable::ParameterTable(const std::vector<Parameter>& parameters) : parameters_(parameters) {
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const Parameter& parameter = parameters[index];
        const std::string place = concat("parameters[", index, "] (", quote(parameter.name), ')');
        check_parameter(parameter, ItemCheck{place});
        if (!indices_.emplace(parameter.name, index).second) {
            fail(Code::invalid_argument, place, "an earlier parameter has the same name");
        }
    }
}

std::size_t ParameterTable::find(std::string_view name, const std::string& place) const {
    const auto found = indices_.find(name);
    if (found == indices_.end()) {
        std::vector<std::string_view> names;
        names.reserve(parameters_.size());
        for (const Parameter& parameter : parameters_) {
            names.emplace_back(parameter.name);
        }
        fail_unknown(place, "parameter", name, names);
    }
    return found->second;
}

std::size_t ParameterTable::tested_by(const Condition& condition, const std::string& place) const {
    const ItemCheck check{place};
    const std::size_t index = find(condition.parameter, place);
    check.known(condition.test, Condition::Test::greater_equal, "test");
    check.finite("a condition's value", condition.value);
    const bool is_equality = condition.test == Condition::Test::equal || condition.test == Condition::Test::not_equal;
    if (parameters_[index].kind != Parameter::Kind::number && !(is_equality && is_switch_value(condition.value))) {
        check.fail(Code::invalid_argument,
                   concat(quote(condition.parameter), " is no number, so a condition can only ask whether it is set"));
    }
    return index;
}

void ParameterTable::check_lasting(std::string_view name, std::string_view use, const std::string& place) const {
    if (!name.empty() && parameters_[find(name, place)].kind == Parameter::Kind::trigger) {
        fail(Code::invalid_argument, place, concat(quote(name), " is a trigger, so it can't be ", use));
    }
}

void check_layer(const MachineLayer& layer, const ParameterTable& parameters, const std::string& place) {
    const ItemCheck check{place};
    check_name(layer.name, "the name", check);
    check.not_negative(layer.weight, "the weight");
    parameters.check_lasting(layer.weight_parameter, "a weight", place);
    check.known(layer.mode, LayerMode::maximum, "mode");
    check_mask(layer.mask, check);
}

void check_state(const State& state, const ParameterTable& parameters, const ClipLibrary& clips,
                 const std::string& place) {
    const ItemCheck check{place};
    check_required_name(state.name, check);
    if (state.name.find('/') != std::string::npos) {
        check.fail(Code::invalid_argument, "its name has a '/', which joins the names of a path");
    }

    const bool holds_clip = !state.clip.empty();
    const bool holds_blend = !state.blend.x.empty() || !state.blend.y.empty() || !state.blend.points.empty();
    if (int{holds_clip} + int{holds_blend} + int{holds_machine(state)} > 1) {
        check.fail(Code::invalid_argument, "it may hold only one of a clip, a blend space and a machine");
    }
    if (holds_clip) {
        static_cast<void>(require_clip(clips, state.clip, place));
    }
    if (holds_blend) {
        check_blend(state.blend, parameters, clips, place);
    }

    check.known(state.playback.value_or(Playback::hold), Playback::ping_pong, "playback");
    check.finite("the speed", state.speed);
    parameters.check_lasting(state.speed_parameter, "a speed", place);
    for (const Channel& channel : state.channels) {
        check_target(channel.target, check);
    }
}

void check_transition(const Transition& transition, const std::string& place) {
    const ItemCheck check{place};
    check.not_negative(transition.exit_time.value_or(0.0F), "the exit time");
    check.not_negative(transition.fade.seconds, "the fade");
    check.known(transition.fade.kind, Fade::Kind::inertial, "kind of fade");
}

}  // namespace sinew::detail
