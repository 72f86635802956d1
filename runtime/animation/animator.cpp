#include <sinew/runtime/animator.hpp>

#include "runtime/animation/saving.hpp"
#include "runtime/host_numbers.hpp"
#include "runtime/memory.hpp"
#include "runtime/transfer/kept_animator.hpp"
#include "runtime/transfer/state_access.hpp"
#include "src/lookup.hpp"

#include <cassert>
#include <limits>

namespace sinew {

using detail::Layer;
using detail::Motion;
using detail::Report;
using detail::Voice;

namespace {

float finite_or(float number, float fallback) noexcept { return std::isfinite(number) ? number : fallback; }

template <class Number>
Number time_or(Number seconds, Number fallback) noexcept {
    return detail::is_usable_time(seconds) ? seconds : fallback;
}

Playback chosen_playback(Playback own, const PlayOptions& options) noexcept {
    if (options.playback || !options.loop) {
        return options.playback.value_or(own);
    }
    if (*options.loop) {
        return Playback::loop;
    }
    return own == Playback::once ? own : Playback::hold;
}

}  // namespace

struct Animator::Parts {
    Parts(ModelPtr model, const AnimatorOptions& options)
        : context(std::move(model), options), layers(context.memory) {}

    [[nodiscard]] Voice* playing(int order) noexcept {
        Layer* const layer = layers.find(order);
        return layer != nullptr ? layer->mixer.playing() : nullptr;
    }

    [[nodiscard]] std::span<Voice> voices(int order) noexcept {
        Layer* const layer = layers.find(order);
        return layer != nullptr ? layer->mixer.voices : std::span<Voice>{};
    }

    /// For a frame in which each layer is as full as it can be, and changes state once.
    void reserve_strides() noexcept {
        constexpr std::size_t usual_blended_parts = 4;  // The others of a blend space have no weight.
        std::size_t strides = 0;
        for (const Layer& layer : layers) {
            std::size_t most_parts = 1;
            layer.for_each_motion(
                [&](const Motion& motion) { most_parts = std::max(most_parts, motion.parts.size()); });
            strides += 2 * layer.mixer.voices.capacity() * std::min(most_parts, usual_blended_parts);
        }
        context.root_motion.reserve(strides);
    }

    void switch_layer(Layer& layer, std::optional<Voice> voice, const Fade& fade) {
        if (fade.seconds > 0.0F) {
            context.prepare_mixing();
        }
        layer.mixer.switch_to(std::move(voice), fade, context);
        if (layer.machine) {
            layer.machine->progress.state = {};
        }
        reserve_strides();
    }

    void play(std::shared_ptr<Motion> motion, Playback usual_playback, const PlayOptions& options) {
        const bool adds = !motion->parts.empty() && motion->parts.front().binding.clip().is_additive();
        motion->mode = options.mode.value_or(adds ? LayerMode::add : LayerMode::override);
        motion->playback = chosen_playback(usual_playback, options);
        motion->mask = Motion::bind(options.mask, context);
        motion->fade_out = time_or(options.fade_out, 0.0F);
        if (motion->fade_out > 0.0F) {
            context.prepare_mixing();
        }

        Voice voice{std::move(motion),
                    {.speed = time_or(options.speed, 1.0),
                     .start = time_or(options.start.value_or(0.0), 0.0),
                     .weight = finite_or(options.weight, 1.0F)}};
        const bool has_start = options.start && detail::is_usable_time(*options.start);
        if (options.timeline) {
            if (!has_start && voice.playhead.speed < 0.0 && !voice.motion->parts.empty()) {
                voice.playhead.start = voice.motion->parts.front().binding.clip().duration();
            }
            voice.follow(options.timeline);
        } else if (has_start) {
            voice.seek(voice.playhead.start, context);
        } else {
            voice.rewind(context);
        }
        switch_layer(layers.find_or_add(options.layer), std::move(voice), options.fade);
    }

    Binding play_clip(std::shared_ptr<Motion> motion, const PlayOptions& options) {
        Binding binding = motion->parts.front().binding;
        play(std::move(motion), binding.clip().playback(), options);
        return binding;
    }

    /// Stops all the layers that were started together with this one's machine.
    void stop_machine_of(const Layer& replaced, const Fade& fade) {
        for (Layer& layer : layers) {
            if (&layer != &replaced && replaced.machine && layer.runs_machine() &&
                layer.machine->is_beside(*replaced.machine, std::int64_t{layer.mixer.order} - replaced.mixer.order)) {
                switch_layer(layer, std::nullopt, fade);
            }
        }
    }

    void run(const StateMachinePtr& machine, int first_layer, const Fade& fade, Report& report) {
        const auto count = static_cast<int>(machine->layers().size());
        if (first_layer > std::numeric_limits<int>::max() - count) {
            detail::fail(Code::invalid_argument, {}, "the machine's layers would go past the last number");
        }
        for (const Parameter& parameter : machine->parameters()) {
            context.parameters.declare(parameter.name, parameter.initial);
        }
        // All that can fail comes first.
        std::pmr::vector<detail::MachineRunner> runners{context.memory};
        for (int index = 0; index < count; ++index) {
            runners.emplace_back(machine, static_cast<std::size_t>(index), context, report);
            layers.find_or_add(first_layer + index).mixer.voices.reserve(detail::Mixer::most_voices);
        }
        for (int index = 0; index < count; ++index) {
            stop_machine_of(*layers.find(first_layer + index), fade);
        }
        for (detail::MachineRunner& runner : runners) {
            Layer& layer = *layers.find(first_layer++);
            layer.machine.emplace(std::move(runner)).start(layer.mixer, fade, context);
        }
        reserve_strides();
    }

    /// Binds every motion again. Each voice keeps its time in seconds, as far as its new clip is long enough.
    void refresh() {
        for (Layer& layer : layers) {
            std::pmr::vector<double> lengths{context.memory};
            for (const Voice& voice : layer.mixer.voices) {
                lengths.push_back(voice.length(context));
            }
            layer.for_each_motion([this](Motion& motion) { motion.refresh(context); });
            for (std::size_t index = 0; index < lengths.size(); ++index) {
                layer.keep_time(index, lengths[index], context);
            }
        }
    }

    /// Whether no voice before this one has its driver, which may play on several layers, or fade into itself.
    [[nodiscard]] bool is_first_of_driver(const Voice& voice) const noexcept {
        for (const Layer& layer : layers) {
            for (const Voice& other : layer.mixer.voices) {
                if (other.motion->driver == voice.motion->driver) {
                    return &other == &voice;
                }
            }
        }
        return false;
    }

    void advance_drivers() noexcept {
        for (const Layer& layer : layers) {
            for (const Voice& voice : layer.mixer.voices) {
                if (voice.motion->driver && is_first_of_driver(voice)) {
                    voice.motion->driver->advance(context.frame_seconds);
                }
            }
        }
    }

    detail::AnimationContext context;
    detail::Layers layers;
    RootMotion travel;
};

void Animator::Release::operator()(Parts* parts) const noexcept {
    std::pmr::polymorphic_allocator<>{parts->context.memory}.delete_object(parts);
}

Animator::Animator(const ModelPtr& model, const AnimatorOptions& options) {
    assert(model);
    std::pmr::polymorphic_allocator<> allocator{detail::or_default(options.memory)};
    parts_.reset(allocator.new_object<Parts>(model, options));
}

Animator::Animator(Animator&& other) noexcept = default;
Animator& Animator::operator=(Animator&& other) noexcept = default;
Animator::~Animator() = default;

void Animator::set_clips(ClipLibrary clips) {
    parts_->context.clips = std::move(clips);
    parts_->refresh();
}

void Animator::set_root_motion(const RootMotionOptions& options) {
    parts_->context.root_motion.set_options(options);
    parts_->reserve_strides();
    parts_->refresh();
}

Binding Animator::play(ClipPtr clip, const PlayOptions& options) {
    assert(clip);
    std::shared_ptr<Motion> motion = Motion::make(parts_->context);
    const std::string& name = clip->name();
    motion->add(name, std::move(clip), parts_->context);
    return parts_->play_clip(std::move(motion), options);
}

Result<Binding> Animator::play(std::string_view clip, const PlayOptions& options) {
    return detail::guarded(Report{}, [&](Report&) {
        std::shared_ptr<Motion> motion = Motion::make(parts_->context);
        motion->add_named(clip, parts_->context);
        return parts_->play_clip(std::move(motion), options);
    });
}

Status Animator::play(const BlendSpace& space, const PlayOptions& options) {
    return detail::guarded(Report{}, [&](Report&) {
        detail::check_blend_space(space, {});
        std::shared_ptr<Motion> motion = Motion::make(parts_->context);
        motion->add(space, parts_->context);
        parts_->play(std::move(motion), Playback::loop, options);
        return Done{};
    });
}

void Animator::drive(std::shared_ptr<Driver> driver, const PlayOptions& options) {
    assert(driver);
    std::shared_ptr<Motion> motion = Motion::make(parts_->context);
    motion->driver = std::move(driver);
    parts_->play(std::move(motion), Playback::hold, options);
}

Status Animator::run(const StateMachinePtr& machine, int first_layer, const Fade& fade) {
    return detail::guarded(Report{}, [&](Report& report) {
        detail::require_given(machine, "machine");
        parts_->run(machine, first_layer, fade, report);
        return Done{};
    });
}

void Animator::stop(int layer, const Fade& fade) {
    // A host may ask in every frame, which must not start the fade again each time.
    if (Layer* const found = parts_->layers.find(layer);
        found != nullptr && !found->mixer.ends_within(time_or(fade.seconds, 0.0F))) {
        parts_->switch_layer(*found, std::nullopt, fade);
    }
}

void Animator::set_weight(float weight, int layer) noexcept {
    for (Voice& voice : parts_->voices(layer)) {
        voice.playhead.weight = finite_or(weight, voice.playhead.weight);
    }
}

void Animator::set_speed(double speed, int layer) noexcept {
    for (Voice& voice : parts_->voices(layer)) {
        voice.set_speed(time_or(speed, voice.playhead.speed));
    }
}

void Animator::seek(double seconds, int layer) noexcept {
    if (Voice* const voice = detail::is_usable_time(seconds) ? parts_->playing(layer) : nullptr) {
        voice->seek(seconds, parts_->context);
        if (std::optional<detail::MachineRunner>& machine = parts_->layers.find(layer)->machine) {
            machine->catch_up_with(*voice, parts_->context);
        }
        ++parts_->context.jump_count;
    }
}

double Animator::time(int layer) const noexcept {
    const Voice* const voice = parts_->playing(layer);
    return voice != nullptr ? voice->time(parts_->context) : 0.0;
}

bool Animator::is_playing(int layer) const noexcept {
    const Voice* const voice = parts_->playing(layer);
    return voice != nullptr && !voice->has_ended(parts_->context);
}

std::string_view Animator::state(int layer) const noexcept {
    const Layer* const found = parts_->layers.find(layer);
    return found != nullptr && found->machine ? found->machine->path_of(found->machine->progress.state) : "";
}

ParameterIndex Animator::find_parameter(std::string_view name) const noexcept {
    return parts_->context.parameters.find(name);
}

float Animator::parameter(ParameterIndex parameter) const noexcept { return parts_->context.parameters.get(parameter); }

void Animator::set_parameter(ParameterIndex parameter, float value) noexcept {
    if (std::isfinite(value)) {
        parts_->context.parameters.set(parameter, value);
    }
}

FormulaState& Animator::variables() noexcept { return parts_->context.variables; }

void Animator::advance(double seconds) noexcept {
    detail::AnimationContext& context = parts_->context;
    context.frame_seconds = detail::elapsed(seconds);
    context.events.clear();
    parts_->advance_drivers();
    for (Layer& layer : parts_->layers) {
        context.parameters.start_layer();
        if (layer.runs_machine()) {
            layer.machine->advance(layer.mixer, context);
        } else {
            layer.mixer.advance({0.0, context.frame_seconds}, context);
        }
    }
    context.parameters.finish_frame();
    parts_->travel = context.root_motion.is_empty() ? RootMotion{} : context.root_motion.take(context.frame_seconds);
    context.clock += context.frame_seconds;
    context.unposed_seconds += context.frame_seconds;
}

std::span<const FiredEvent> Animator::events() const noexcept { return parts_->context.events; }

const RootMotion& Animator::root_motion() const noexcept { return parts_->travel; }

double Animator::clock() const noexcept { return parts_->context.clock; }

std::uint64_t Animator::jump_count() const noexcept { return parts_->context.jump_count; }

void Animator::write(Pose& pose) noexcept {
    bool is_blank = true;
    for (const Layer& layer : parts_->layers) {
        is_blank = layer.mixer.write(pose, is_blank, parts_->context);
    }
    if (is_blank) {
        pose.reset();
    }
    parts_->context.unposed_seconds = 0.0;
}

std::vector<std::byte> Animator::save() const { return encode(capture(parts_->layers, parts_->context)); }

Status Animator::restore(std::span<const std::byte> bytes) {
    return detail::guarded(Report{}, [&](Report&) {
        apply(detail::decode_saved_state(bytes), parts_->layers, parts_->context);
        parts_->travel = {};
        parts_->reserve_strides();
        return Done{};
    });
}

detail::KeptAnimator detail::StateAccess::keep(const Animator& animator) {
    KeptAnimator kept = detail::keep(animator.parts_->layers, animator.parts_->context);
    kept.travel = animator.parts_->travel;
    return kept;
}

void detail::StateAccess::resume(const KeptAnimator& kept, Animator& animator, Report& report) {
    detail::resume(kept, animator.parts_->layers, animator.parts_->context, report);
    animator.parts_->travel = kept.travel;
    animator.parts_->reserve_strides();
}

void detail::StateAccess::skip(double seconds, Animator& animator) noexcept {
    // In pieces, as one step takes only so many transitions. What lies more than a week back goes in one.
    constexpr double piece_seconds = 60.0;
    constexpr double most_pieces = 1024.0;
    constexpr double week = 7 * 86'400.0;
    AnimationContext& context = animator.parts_->context;
    const double unposed_seconds = context.unposed_seconds;
    const RootMotionOptions root_motion = context.root_motion.options();
    context.root_motion.set_options({});  // Nobody is there to take the travel.

    const double recent = std::min(seconds, week);
    if (seconds > recent) {
        animator.advance(seconds - recent);
    }
    const double pieces = std::min(std::ceil(recent / piece_seconds), most_pieces);
    for (int index = 0; index < static_cast<int>(pieces); ++index) {
        animator.advance(recent / pieces);
        context.events.clear();
    }
    context.root_motion.set_options(root_motion);
    context.unposed_seconds = unposed_seconds;
}

}  // namespace sinew
