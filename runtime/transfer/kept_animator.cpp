#include "runtime/transfer/kept_animator.hpp"

#include "runtime/bound_clip.hpp"

#include <map>

namespace sinew::detail {
namespace {

/// A motion's settings, and in place of all that was bound to the model, what it was bound from.
struct KeptMotion : Motion {
    struct Source {
        std::string name{};
        KeptClip clip{};
        glm::vec2 position{0.0F};
        bool is_named = false;
        float duration = 0.0F;
    };

    explicit KeptMotion(const Motion& motion) : Motion(motion) {
        parts.clear();
        mask.reset();
        channels.reset();
    }

    std::vector<Source> sources;
    std::shared_ptr<const Mask> mask_source;
    ClipPtr channel_source;
    double length = 1.0;  ///< Seconds, at the parameters that were kept.
};

/// Every motion of a kept layer is one.
const KeptMotion& as_kept(const Motion& motion) noexcept {
    return static_cast<const KeptMotion&>(motion);  // NOLINT(cppcoreguidelines-pro-type-static-cast-downcast)
}

/// The layer with each of its motions converted, once however often it occurs.
template <class Convert>
Layer converted(const Layer& layer, std::pmr::memory_resource* memory, const Convert& convert) {
    std::map<const Motion*, std::shared_ptr<Motion>> motions;
    const auto replace = [&](std::shared_ptr<Motion>& motion) {
        std::shared_ptr<Motion>& replacement = motions[motion.get()];
        motion = replacement = replacement ? replacement : convert(*motion);
    };
    Layer copy{{layer.mixer.order, memory}};
    copy.mixer.voices.reserve(layer.mixer.voices.capacity());
    copy.mixer = layer.mixer;
    for (Voice& voice : copy.mixer.voices) {
        replace(voice.motion);
    }
    if (layer.machine) {
        copy.machine.emplace(*layer.machine, memory).for_each_motion(replace);
        copy.mixer.voices.reserve(Mixer::most_voices);
    }
    return copy;
}

KeptClip keep_clip(const ClipPtr& clip, const Model& model) {
    const auto own = std::find(model.clips().begin(), model.clips().end(), clip);
    return {own == model.clips().end() ? clip : nullptr, static_cast<std::size_t>(own - model.clips().begin())};
}

class MotionKeeper {
public:
    explicit MotionKeeper(const AnimationContext& context) : context_(context) {}

    [[nodiscard]] std::shared_ptr<Motion> keep(const Motion& motion) {
        auto kept = std::make_shared<KeptMotion>(motion);
        for (const Motion::Part& part : motion.parts) {
            KeptMotion::Source& source = kept->sources.emplace_back();
            source.name = part.name;
            source.clip = keep_clip(BoundClip::clip_of(part.binding), *context_.model);
            source.position = part.position;
            source.is_named = part.is_named;
            source.duration = part.binding.clip().duration();
        }
        if (motion.mask) {
            std::shared_ptr<const Mask>& mask = masks_[motion.mask.get()];
            kept->mask_source = mask = mask ? mask : std::make_shared<const Mask>(motion.mask->definition);
        }
        kept->channel_source = motion.channels ? BoundClip::clip_of(*motion.channels) : nullptr;
        kept->length = motion.blend(context_.parameters).length;
        return kept;
    }

private:
    const AnimationContext& context_;
    std::map<const Motion::SharedMask*, std::shared_ptr<const Mask>> masks_;
};

/// Binds what was kept to the context's model.
class Rebinder {
public:
    Rebinder(const KeptAnimator& kept, AnimationContext& context, Report& report)
        : context_(context), report_(report), own_clips_(kept.own_clips, names_of(context.model->clips())) {}

    /// Null if the model lacks it.
    [[nodiscard]] ClipPtr find(const KeptClip& clip) const noexcept {
        const std::optional<std::size_t> index = clip.foreign ? std::nullopt : own_clips_.find(clip.own_index);
        return index ? context_.model->clips()[*index] : clip.foreign;
    }

    void resume(const Layer& kept, Layers& layers) {
        place_ = concat("layer ", kept.mixer.order);
        if (!kept.runs_machine() && kept.mixer.is_playing && !can_play(as_kept(*kept.mixer.playing()->motion))) {
            return;
        }
        Layer& layer = layers.find_or_add(kept.mixer.order);
        layer = converted(kept, context_.memory, [this](const Motion& motion) { return bind(as_kept(motion)); });
        for (std::size_t index = 0; index < layer.mixer.voices.size(); ++index) {
            layer.keep_time(index, as_kept(*kept.mixer.voices[index].motion).length, context_);
        }
    }

private:
    [[nodiscard]] ClipPtr find(const KeptMotion::Source& source) const noexcept {
        // A stand-in has no channels, and makes way when its clip is back.
        const bool is_looked_up = source.is_named && (!source.clip.foreign || source.clip.foreign->channels().empty());
        const ClipPtr named = is_looked_up ? context_.find_clip(source.name) : nullptr;
        return named ? named : find(source.clip);
    }

    [[nodiscard]] bool can_play(const KeptMotion& motion) {
        const auto lost = std::find_if(motion.sources.begin(), motion.sources.end(),
                                       [this](const KeptMotion::Source& source) { return !find(source); });
        if (lost != motion.sources.end()) {
            warn_of(*lost, "the layer is left out");
        }
        return lost == motion.sources.end();
    }

    void warn_of(const KeptMotion::Source& lost, std::string_view outcome) {
        report_.warn(Code::unknown_name, place_, concat("the model has no clip ", quote(lost.name), "; ", outcome));
    }

    /// An empty clip as long as the lost one, so that a machine or a fade keeps its timing.
    [[nodiscard]] ClipPtr stand_in(const KeptMotion::Source& lost) {
        warn_of(lost, "nothing plays in its place");
        ClipBuilder builder;
        builder.name = lost.name;
        builder.duration = lost.duration;
        return report_.take(std::move(builder).build());
    }

    [[nodiscard]] std::shared_ptr<Motion> bind(const KeptMotion& kept) {
        std::shared_ptr<Motion> motion = Motion::make(context_);
        *motion = static_cast<const Motion&>(kept);
        motion->is_endless = true;
        for (const KeptMotion::Source& source : kept.sources) {
            const ClipPtr clip = find(source);
            Motion::Part& part = motion->add(source.name, clip ? clip : stand_in(source), context_);
            part.position = source.position;
            part.is_named = source.is_named;
        }
        if (kept.mask_source) {
            std::shared_ptr<const Motion::SharedMask>& mask = masks_[kept.mask_source.get()];
            motion->mask = mask = mask ? mask : Motion::bind(*kept.mask_source, context_);
        }
        if (kept.channel_source) {
            motion->channels.emplace(*context_.model, kept.channel_source).prepare(context_.variables);
        }
        return motion;
    }

    AnimationContext& context_;
    Report& report_;
    Pairing own_clips_;
    std::map<const Mask*, std::shared_ptr<const Motion::SharedMask>> masks_;
    std::string place_;
};

RootMotionOptions adapt_root_motion(const KeptAnimator& kept, const Model& model, Report& report) {
    RootMotionOptions options = kept.root_motion;
    options.bone = {};
    if (const BoneIndex old = kept.root_motion.bone; old < kept.bones.size()) {
        if (const auto bone = Pairing{kept.bones, names_of(model.skeleton().bones())}.find(old)) {
            options.bone = BoneIndex{*bone};
        } else {
            report.warn(Code::unknown_name, "root motion", "the model has no bone " + quote(kept.bones[old]));
        }
    }
    return options;
}

}  // namespace

KeptAnimator keep(const Layers& layers, const AnimationContext& context) {
    KeptAnimator kept;
    kept.own_clips = names_of(context.model->clips());
    for (const std::string_view name : context.clips.names()) {
        kept.library.emplace_back(name, keep_clip(context.clips.find(name), *context.model));
    }
    kept.root_motion = context.root_motion.options();
    if (kept.root_motion.bone.valid()) {
        kept.bones = names_of(context.model->skeleton().bones());
    }
    kept.numbers = capture_numbers(context);
    kept.jump_count = context.jump_count;
    MotionKeeper keeper{context};
    for (const Layer& layer : layers) {
        kept.layers.push_back(converted(layer, std::pmr::new_delete_resource(),
                                        [&keeper](const Motion& motion) { return keeper.keep(motion); }));
    }
    for (const FiredEvent& fired : context.events) {
        // The original would keep its clip alive.
        kept.events.emplace_back(fired).event = std::make_shared<const Event>(*fired.event);
    }
    return kept;
}

void resume(const KeptAnimator& kept, Layers& layers, AnimationContext& context, Report& report) {
    // The parameters come first and in their order, so that their indices hold.
    apply_numbers(kept.numbers, context);
    context.jump_count = kept.jump_count;
    context.root_motion.set_options(adapt_root_motion(kept, *context.model, report));
    Rebinder rebinder{kept, context, report};
    for (const auto& [name, clip] : kept.library) {
        context.clips.set(name, rebinder.find(clip));
    }
    for (const Layer& layer : kept.layers) {
        rebinder.resume(layer, layers);
    }
    context.prepare_mixing();
    context.prepare_events();
    context.events.assign(kept.events.begin(), kept.events.end());
}

}  // namespace sinew::detail
