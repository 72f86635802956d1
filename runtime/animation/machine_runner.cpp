#include "runtime/animation/machine_runner.hpp"

#include "runtime/target_label.hpp"

namespace sinew::detail {
namespace {

/// States whose conditions lead round in a circle would otherwise never let time pass.
constexpr int most_transitions_at_once = 4;
constexpr int most_transitions = 10'000;

bool holds(const Condition& condition, float value) noexcept {
    switch (condition.test) {
        case Condition::Test::not_equal: return value != condition.value;
        case Condition::Test::equal: return value == condition.value;
        case Condition::Test::less: return value < condition.value;
        case Condition::Test::less_equal: return value <= condition.value;
        case Condition::Test::greater: return value > condition.value;
        case Condition::Test::greater_equal: return value >= condition.value;
    }
    return false;
}

std::shared_ptr<Motion> bind_state(const CompiledMachine::Node& node, AnimationContext& context, Report& report) {
    const State& state = *node.definition;
    std::shared_ptr<Motion> motion = Motion::make(context);
    if (!state.clip.empty()) {
        const bool loops = motion->add_named(state.clip, context).binding.clip().playback() == Playback::loop;
        motion->playback = state.playback.value_or(loops ? Playback::loop : Playback::hold);
    } else if (!state.blend.points.empty()) {
        motion->add(state.blend, context);
        motion->playback = state.playback.value_or(Playback::loop);
    }
    if (node.channels) {
        motion->channels.emplace(*context.model, node.channels).prepare(context.variables);
        for (const std::string& name : motion->channels->unmatched()) {
            report.warn(Code::unmatched_channel, "state " + quote(node.event.name), "the model has no " + quote(name));
        }
    }
    motion->speed = state.speed;
    motion->speed_parameter = context.parameters.find(state.speed_parameter);
    return motion;
}

void warn_of_mask(const MachineLayer& layer, const BoundMask& mask, Report& report) {
    for (const std::size_t index : mask.unmatched_rules()) {
        const Target& target = layer.mask.rules[index].target;
        const std::string what = target.bone_role != BoneRole::none && target.name.empty()
                                     ? concat("bone with the role ", to_string(target.bone_role), "; see with_roles")
                                     : quote(label_of(target));
        report.warn(Code::unmatched_channel, concat("layer ", quote(layer.name), ", mask"), "the model has no " + what);
    }
}

}  // namespace

MachineRunner::MachineRunner(StateMachinePtr machine, std::size_t layer, AnimationContext& context, Report& report)
    : machine_(std::move(machine)),
      nodes_(&CompiledMachine::of(*machine_).layers[layer]),
      parameters_(context.memory),
      motions_(nodes_->size(), context.memory) {
    for (const Parameter& parameter : machine_->parameters()) {
        parameters_.push_back(context.parameters.find(parameter.name));
    }
    const MachineLayer& definition = machine_->layers()[layer];
    const std::shared_ptr<const Motion::SharedMask> mask = Motion::bind(definition.mask, context);
    if (mask) {
        warn_of_mask(definition, mask->bound, report);
    }
    for (std::size_t index = 0; index < nodes_->size(); ++index) {
        if (!(*nodes_)[index].initial.valid()) {
            Motion& motion = *(motions_[index] = bind_state((*nodes_)[index], context, report));
            motion.mode = definition.mode;
            motion.layer_weight = definition.weight;
            motion.mask = mask;
            motion.weight_parameter = context.parameters.find(definition.weight_parameter);
        }
    }
    context.prepare_mixing();
    context.prepare_events();
}

std::string_view MachineRunner::path_of(StateIndex state) const noexcept {
    return state.valid() ? std::string_view{node(state).event.name} : std::string_view{};
}

StateIndex MachineRunner::find(std::string_view path) const noexcept {
    for (std::size_t index = 0; index < motions_.size(); ++index) {
        if (motions_[index] && path_of(StateIndex{index}) == path) {
            return StateIndex{index};
        }
    }
    return {};
}

StateIndex MachineRunner::find(const Motion& motion) const noexcept {
    const auto found =
        std::find_if(motions_.begin(), motions_.end(), [&motion](const auto& own) { return own.get() == &motion; });
    return found == motions_.end() ? StateIndex{} : StateIndex{static_cast<std::size_t>(found - motions_.begin())};
}

StateIndex MachineRunner::first_leaf(StateIndex state) const noexcept {
    while (node(state).initial.valid()) {
        state = node(state).initial;
    }
    return state;
}

bool MachineRunner::is_in(StateIndex state) const noexcept {
    StateIndex active = progress.state;
    while (active.valid() && active != state) {
        active = node(active).parent;
    }
    return active.valid();
}

void MachineRunner::start(Mixer& mixer, const Fade& fade, const AnimationContext& context) {
    progress = {.state = first_leaf(StateIndex{0})};
    Voice voice{motions_[progress.state]};
    voice.rewind(context);
    mixer.switch_to(std::move(voice), fade, context);
}

void MachineRunner::catch_up_with(const Voice& voice, const AnimationContext& context) noexcept {
    progress.played = std::abs(voice.playhead.position - (voice.rate(context) < 0.0 ? 1.0 : 0.0));
}

bool MachineRunner::is_open(const Exit& exit, const Parameters& parameters) const noexcept {
    const Transition& transition = *exit.definition;
    for (std::size_t index = 0; index < transition.conditions.size(); ++index) {
        if (!holds(transition.conditions[index], parameters.get(parameters_[exit.parameters[index]]))) {
            return false;
        }
    }
    return !transition.from.empty() || transition.restarts || !is_in(exit.target);
}

MachineRunner::Due MachineRunner::next_due(double furthest, const Parameters& parameters) const noexcept {
    const bool repeats = motions_[progress.state]->course().repeats();
    // An outer machine wins a tie. Nodes are listed parents first, so its own node has the lower index.
    const auto rank = [](const Due& due) {
        const Transition& transition = *due.exit->definition;
        return std::tuple{due.played, -std::int64_t{transition.priority}, due.exit->owner.value(),
                          !transition.from.empty()};
    };
    Due best;
    for (StateIndex state = progress.state; state.valid(); state = node(state).parent) {
        for (const Exit& exit : node(state).exits) {
            double moment = exit.definition->exit_time.value_or(0.0F);
            if (exit.definition->exit_time && repeats && moment <= 1.0) {
                moment += std::max(std::ceil(progress.played - moment), 0.0);
            }
            const Due due{&exit, std::max(moment, progress.played)};
            if (due.played <= furthest && is_open(exit, parameters) &&
                (best.exit == nullptr || rank(due) < rank(best))) {
                best = due;
            }
        }
    }
    return best;
}

void MachineRunner::report(FiredEvent::Kind kind, StateIndex owner, int layer, double seconds,
                           AnimationContext& context) const noexcept {
    std::array<StateIndex, max_machine_depth + 1> states;
    std::size_t count = 0;
    for (StateIndex state = progress.state; state != owner && count < states.size(); state = node(state).parent) {
        states[count++] = state;
    }
    // States are left from the inside out, and entered from the outside in.
    for (std::size_t index = 0; index < count; ++index) {
        const StateIndex state = states[kind == FiredEvent::Kind::left_state ? index : count - 1 - index];
        context.fire({kind, {machine_, &node(state).event}, layer}, seconds);
    }
}

void MachineRunner::take(const Exit& exit, double seconds, Mixer& mixer, AnimationContext& context) noexcept {
    for (const std::size_t parameter : exit.parameters) {
        if (machine_->parameters()[parameter].kind == Parameter::Kind::trigger) {
            context.parameters.spend(parameters_[parameter]);
        }
    }
    report(FiredEvent::Kind::left_state, exit.owner, mixer.order, seconds, context);
    progress = {.state = first_leaf(exit.target), .is_new = false};
    report(FiredEvent::Kind::entered_state, exit.owner, mixer.order, seconds, context);

    const Voice& old = *mixer.playing();
    Voice voice{motions_[progress.state], {.speed = old.playhead.speed, .weight = old.playhead.weight}};
    voice.rewind(context);
    if (exit.definition->keeps_phase && !old.motion->is_endless) {
        const double phase = old.motion->course().phase_at(old.playhead.position);
        progress.played = std::abs(phase - std::exchange(voice.playhead.position, phase));
    }
    mixer.switch_to(std::move(voice), exit.definition->fade, context);
}

void MachineRunner::advance(Mixer& mixer, AnimationContext& context) noexcept {
    if (std::exchange(progress.is_new, false)) {
        report(FiredEvent::Kind::entered_state, StateIndex{0}, mixer.order, 0.0, context);
    }
    Interval left{0.0, context.frame_seconds};
    int taken_at_once = 0;
    for (int taken = 0;; ++taken) {
        const double rate = std::abs(mixer.playing()->rate(context));
        const double furthest = std::min(progress.played + rate * left.seconds(), 1e15);
        const Due due = next_due(furthest, context.parameters);
        const bool waits = due.played > progress.played;
        taken_at_once = waits ? 1 : taken_at_once + 1;
        if (due.exit == nullptr || taken_at_once > most_transitions_at_once || taken == most_transitions) {
            progress.played = furthest;
            mixer.advance(left, context);
            if (furthest > 2.0 * Course::precise_lengths && motions_[progress.state]->course().repeats()) {
                // It keeps the voice's phase, and stays past any exit time under a million lengths.
                catch_up_with(*mixer.playing(), context);
                progress.played = Course::precise_lengths + std::fmod(progress.played, 2.0);
            }
            return;
        }
        if (waits) {
            const double moment = std::min(left.begin + (due.played - progress.played) / rate, left.end);
            mixer.advance({std::exchange(left.begin, moment), moment}, context);
        }
        take(*due.exit, left.begin, mixer, context);
    }
}

}  // namespace sinew::detail
