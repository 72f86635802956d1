#include "runtime/animation/saving.hpp"

#include "runtime/bound_clip.hpp"
#include "src/lookup.hpp"

namespace sinew::detail {
namespace {

SavedState::Voice capture(const Voice& voice, const Layer& layer, const Parameters& parameters) {
    const auto name_of = [&parameters](ParameterIndex index) {
        return index.valid() ? std::string{parameters.entries()[index].name} : std::string{};
    };
    const Motion& motion = *voice.motion;
    SavedState::Voice saved;
    saved.playhead = voice.playhead;
    saved.state = layer.machine ? layer.machine->path_of(layer.machine->find(motion)) : "";
    saved.clips.x = name_of(motion.x);
    saved.clips.y = name_of(motion.y);
    for (const Motion::Part& part : motion.parts) {
        saved.clips.points.push_back({std::string{part.name}, part.position});
    }
    saved.is_driver = motion.driver != nullptr;
    saved.playback = motion.playback;
    saved.fade_out = motion.fade_out;
    saved.mode = motion.mode;
    saved.mask = motion.mask ? motion.mask->definition : Mask{};
    return saved;
}

/// Rebuilds one layer beside the present one, from which it takes what bytes can't hold.
class LayerRestorer {
public:
    LayerRestorer(const SavedState::Layer& saved, Layer& layer, AnimationContext& context)
        : saved_(saved), layer_(layer), context_(context), place_(concat("layer ", saved.order)) {}

    [[nodiscard]] Mixer build() const {
        check();
        Mixer mixer{saved_.order, context_.memory};
        mixer.voices.reserve(layer_.machine ? Mixer::most_voices : saved_.voices.size());
        for (const SavedState::Voice& saved : saved_.voices) {
            Voice& voice = mixer.voices.emplace_back(Voice{motion_for(saved), saved.playhead});
            voice.playhead.position = voice.motion->course().limited(voice.playhead.position);
        }
        mixer.is_playing = saved_.is_playing;
        mixer.fade_seconds = saved_.fade_seconds;
        mixer.fade_elapsed = saved_.fade_elapsed;
        const Voice* const old = layer_.mixer.playing();
        if (old != nullptr && old->timeline && mixer.is_playing && !saved_.runs_machine) {
            mixer.voices.back().follow(old->timeline);
        }
        return mixer;
    }

private:
    void check() const {
        const auto is_sound = [](const SavedState::Voice& voice) {
            const Playhead& head = voice.playhead;
            return head.share >= 0.0F && head.share <= 1.001F && head.coast_time >= 0.0 && head.coast_elapsed >= 0.0;
        };
        const std::size_t playing = saved_.is_playing ? 1 : 0;
        const bool is_fading = saved_.fade_seconds > 0.0F;
        float fading_shares = 0.0F;
        for (std::size_t voice = 0; voice + playing < saved_.voices.size(); ++voice) {
            fading_shares += saved_.voices[voice].playhead.share;
        }
        if (fading_shares > 1.001F || saved_.voices.size() > (is_fading ? Mixer::most_voices : playing) ||
            saved_.voices.size() < playing || saved_.fade_elapsed < 0.0 || saved_.fade_elapsed > saved_.fade_seconds ||
            saved_.played < 0.0 || (saved_.runs_machine && !saved_.is_playing) ||
            !std::all_of(saved_.voices.begin(), saved_.voices.end(), is_sound) ||
            (saved_.is_playing && saved_.voices.back().playhead.coast_time > 0.0)) {
            fail(Code::malformed, place_, "its motions and its fade don't agree");
        }
    }

    [[nodiscard]] std::shared_ptr<Motion> motion_for(const SavedState::Voice& saved) const {
        if (const StateIndex state = layer_.machine ? layer_.machine->find(saved.state) : StateIndex{}; state.valid()) {
            return layer_.machine->motions()[state];
        }
        if (saved_.runs_machine && &saved == &saved_.voices.back()) {
            fail(Code::unknown_name, place_,
                 concat("there is no state ", quote(saved.state), "; run the same machine before restoring"));
        }
        std::shared_ptr<Motion> motion = Motion::make(context_);
        if (saved.clips.points.size() == 1 && saved.clips.x.empty()) {
            add_clip(saved.clips.points.front().clip, static_cast<std::size_t>(&saved - saved_.voices.data()), *motion);
        } else if (!saved.clips.points.empty()) {
            check_blend_space(saved.clips, place_);
            motion->add(saved.clips, context_);
        }
        motion->driver = saved.is_driver ? present_driver() : nullptr;
        motion->playback = saved.playback;
        motion->fade_out = saved.fade_out;
        motion->mode = saved.mode;
        motion->mask = Motion::bind(saved.mask, context_);
        return motion;
    }

    /// A clip that the layer was handed directly may be in no library. Such clips often share a name, so the voice
    /// at the saved one's `index` is asked first.
    void add_clip(const std::string& name, std::size_t index, Motion& motion) const {
        const auto& voices = layer_.mixer.voices;
        for (std::size_t offset = 0; offset < voices.size(); ++offset) {
            for (const Motion::Part& part : voices[(index + offset) % voices.size()].motion->parts) {
                if (!part.is_named && std::string_view{part.name} == name) {
                    motion.add(name, BoundClip::clip_of(part.binding), context_);
                    return;
                }
            }
        }
        motion.add_named(name, context_);
    }

    [[nodiscard]] std::shared_ptr<Driver> present_driver() const noexcept {
        const auto& voices = layer_.mixer.voices;
        const auto found = std::find_if(voices.rbegin(), voices.rend(),
                                        [](const Voice& voice) { return voice.motion->driver != nullptr; });
        return found != voices.rend() ? found->motion->driver : nullptr;
    }

    const SavedState::Layer& saved_;
    Layer& layer_;
    AnimationContext& context_;
    std::string place_;
};

}  // namespace

SavedState capture_numbers(const AnimationContext& context) {
    SavedState state{context.clock, context.unposed_seconds, context.variables.next_seed(), context.variables.values()};
    for (const Parameters::Entry& entry : context.parameters.entries()) {
        state.parameters.emplace_back(entry.name, entry.value);
    }
    return state;
}

void apply_variables(const SavedState& state, FormulaState& variables) {
    variables.clear();
    for (const auto& [key, value] : state.variables) {
        variables.set(key, value);
    }
    variables.seed(state.seed);
}

void apply_numbers(const SavedState& state, AnimationContext& context) {
    for (const auto& [name, value] : state.parameters) {
        context.parameters.declare(name);
    }
    // On a copy, so that a failure loses none.
    FormulaState variables{context.memory};
    variables = context.variables;
    apply_variables(state, variables);
    context.variables = std::move(variables);
    context.clock = state.clock;
    context.unposed_seconds = state.unposed_seconds;
    context.events.clear();
    ++context.jump_count;
    for (const auto& [name, value] : state.parameters) {
        context.parameters.set(context.parameters.find(name), value);
    }
}

SavedState capture(const Layers& layers, const AnimationContext& context) {
    SavedState state = capture_numbers(context);
    for (const Layer& layer : layers) {
        const Mixer& mixer = layer.mixer;
        if (mixer.voices.empty()) {
            continue;
        }
        SavedState::Layer& saved = state.layers.emplace_back(
            SavedState::Layer{mixer.order, {}, mixer.is_playing, mixer.fade_seconds, mixer.fade_elapsed});
        for (const Voice& voice : mixer.voices) {
            saved.voices.push_back(capture(voice, layer, context.parameters));
        }
        if (layer.runs_machine()) {
            saved.runs_machine = true;
            saved.played = layer.machine->progress.played;
            saved.is_new = layer.machine->progress.is_new;
        }
    }
    return state;
}

void apply(const SavedState& state, Layers& layers, AnimationContext& context) {
    context.prepare_mixing();
    std::vector<Mixer> mixers;
    mixers.reserve(state.layers.size());
    for (const SavedState::Layer& saved : state.layers) {
        mixers.push_back(LayerRestorer{saved, layers.find_or_add(saved.order), context}.build());
    }
    apply_numbers(state, context);
    for (Layer& layer : layers) {
        layer.mixer.switch_to(std::nullopt, {}, context);
        if (layer.machine) {
            layer.machine->progress = {};
        }
    }
    for (std::size_t index = 0; index < mixers.size(); ++index) {
        const SavedState::Layer& saved = state.layers[index];
        Layer& layer = *layers.find(saved.order);
        layer.mixer = std::move(mixers[index]);
        if (layer.machine) {
            const StateIndex active =
                saved.runs_machine ? layer.machine->find(saved.voices.back().state) : StateIndex{};
            layer.machine->progress = {active, saved.played, saved.is_new};
        }
    }
}

}  // namespace sinew::detail
