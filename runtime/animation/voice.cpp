#include "runtime/animation/voice.hpp"

#include "runtime/animation/coasting.hpp"
#include "runtime/bound_clip.hpp"
#include "runtime/host_numbers.hpp"

namespace sinew::detail {
namespace {

/// Seconds' worth of its last velocity that a coasting voice has gone.
double coasted(const Playhead& playhead) noexcept {
    return -playhead.coast_time * std::expm1(-playhead.coast_elapsed / playhead.coast_time);
}

/// The lengths that the voice plays in a second, if its motion is that long.
double rate_at(const Voice& voice, double length, const AnimationContext& context) noexcept {
    constexpr double fastest = 1e30;  // So that no product of it overflows.
    return std::clamp(voice.playhead.speed, -fastest, fastest) * voice.motion->speed *
           context.parameters.get(voice.motion->speed_parameter, 1.0F) / length;
}

double fade_out_length(const Motion& motion, double rate) noexcept {
    return motion.fade_out > 0.0F ? motion.fade_out * std::abs(rate) : 0.0;
}

/// Where the timeline's time puts a voice. A change of weights must not move it, so the first clip sets the length.
double position_on_timeline(const Voice& voice, double time) noexcept {
    const double length = voice.motion->parts.empty() ? 0.0 : voice.motion->parts.front().binding.clip().duration();
    return (voice.playhead.start + time * voice.playhead.speed) / (length > 0.0 ? length : 1.0);
}

/// Makes the timeline's present time stand for that many seconds into the motion.
void align_with_timeline(Voice& voice, double seconds) noexcept {
    const double start = seconds - voice.timeline->time() * voice.playhead.speed;
    voice.playhead.start = std::isfinite(start) ? start : voice.playhead.start;
}

/// Where the voice is at the end of the interval, before its course limits that.
double destination(Voice& voice, double rate, const Interval& interval, AnimationContext& context) noexcept {
    Playhead& playhead = voice.playhead;
    if (!voice.timeline) {
        return playhead.position + interval.seconds() * rate;
    }
    if (std::exchange(voice.seen_seeks, voice.timeline->seek_count()) != voice.timeline->seek_count()) {
        playhead.position = voice.motion->course().limited(position_on_timeline(voice, voice.timeline->last_seek()));
        playhead.is_fresh = true;
        ++context.jump_count;
    }
    const double last = position_on_timeline(voice, voice.timeline->time());
    const bool is_last = interval.end >= context.frame_seconds;
    return is_last ? last
                   : std::lerp(playhead.position, last, interval.seconds() / (context.frame_seconds - interval.begin));
}

/// Calls `visit` with each event of the pass, and the distance to it from where the step began.
template <class Visit>
void for_each_event(const Clip& clip, const Pass& pass, bool includes_start, const Visit& visit) noexcept {
    const double length = clip.duration() > 0.0F ? clip.duration() : 1.0;
    const auto phase_of = [length](const Event& event) { return event.time / length; };
    const std::vector<Event>& events = clip.events();
    const auto first = std::partition_point(events.begin(), events.end(), [&](const Event& event) {
        return phase_of(event) < std::min(pass.from, pass.to);
    });
    const auto last = std::partition_point(
        first, events.end(), [&](const Event& event) { return phase_of(event) <= std::max(pass.from, pass.to); });
    for (std::ptrdiff_t index = 0; index < last - first; ++index) {
        const Event& event = pass.to >= pass.from ? first[index] : last[-1 - index];
        if (includes_start || phase_of(event) != pass.from) {
            visit(event, pass.lead + std::abs(phase_of(event) - pass.from));
        }
    }
}

void fire_events(const Voice& voice, const Binding& binding, double to, const Interval& interval, FiredEvent fired,
                 AnimationContext& context) noexcept {
    const double from = voice.playhead.position;
    bool is_fresh = voice.playhead.is_fresh;
    double moment = interval.begin;  // It never falls, so rounding can't swap the events on the two sides of a seam.
    voice.motion->course().for_each_pass(from, to, [&](const Pass& pass) {
        if (!context.takes_events()) {
            return;
        }
        const bool includes_start = std::exchange(is_fresh, false) || pass.is_after_seam;
        for_each_event(binding.clip(), pass, includes_start, [&](const Event& event, double distance) {
            fired.event = {BoundClip::clip_of(binding), &event};
            moment =
                std::clamp(interval.begin + interval.seconds() * distance / std::abs(to - from), moment, interval.end);
            context.fire(fired, moment);
        });
    });
}

/// Adds the stride for each of the motion's clips. `stride.weight` scales the travel alone.
void add_strides(const Voice& voice, const Motion::Blend& blend, Stride stride, const Interval& interval, float share,
                 AnimationContext& context) noexcept {
    const BoneIndex bone = context.root_motion.options().bone;
    const LayerOptions options = voice.layer_options(context);
    const bool adds = options.mode == LayerMode::add;
    const float masked =
        options.weight * (options.mask != nullptr ? options.mask->weight(Property::translation, bone) : 1.0F);
    const float weight = share * std::clamp(masked, 0.0F, adds ? 1e6F : 1.0F);
    if (context.frame_seconds > 0.0) {
        stride.begin = interval.begin / context.frame_seconds;
        stride.end = interval.end / context.frame_seconds;
    }
    for (std::size_t index = 0; index < voice.motion->parts.size(); ++index) {
        const Motion::Part& part = voice.motion->parts[index];
        if (part.root) {
            Stride own = stride;
            own.track = part.root;
            own.weight *= weight * blend.weights[index];
            own.cover = adds ? 0.0 : weight * blend.weights[index];
            context.root_motion.add(std::move(own));
        }
    }
}

void sample_part(const Motion::Part& part, double phase, Pose& pose, AnimationContext& context) noexcept {
    const double duration = part.binding.clip().duration();
    sample(part.binding, duration > 0.0 ? phase * duration : phase, pose, context.formula_context());
    if (part.root) {
        part.root->remove(phase, context.root_motion.options(), pose);
    }
}

/// Carries the pose, sampled where the voice stopped, on by the velocity that it had there.
void coast(const Voice& voice, const Motion::Part& part, Pose& pose, Pose& spare, AnimationContext& context) noexcept {
    const Playhead& playhead = voice.playhead;
    const Course course = voice.motion->course();
    const double phase = course.phase_at(playhead.position);
    const double step = (course.runs_back_at(playhead.position) ? -1.0 : 1.0) * playhead.coast_rate * velocity_window;
    // Just after a seam the velocity is measured ahead, as the clip's two ends needn't meet.
    const double side = course.is_endless || (phase - step >= 0.0 && phase - step <= 1.0) ? 1.0 : -1.0;
    sample_part(part, phase - side * step, spare, context);
    extrapolate(spare, static_cast<float>(side * coasted(playhead) / velocity_window), pose);
}

}  // namespace

double Voice::length(const AnimationContext& context) const noexcept {
    return motion->blend(context.parameters).length;
}

double Voice::rate(const AnimationContext& context) const noexcept { return rate_at(*this, length(context), context); }

double Voice::time(const AnimationContext& context) const noexcept {
    return motion->course().phase_at(playhead.position) * length(context);
}

bool Voice::has_ended(const AnimationContext& context) const noexcept {
    const bool is_at_end = rate(context) < 0.0 ? playhead.position <= 0.0 : playhead.position >= 1.0;
    return is_at_end && !motion->is_endless && !motion->course().repeats();
}

float Voice::presence(const AnimationContext& context) const noexcept {
    if (motion->playback != Playback::once) {
        return 1.0F;
    }
    return static_cast<float>(motion->course().presence_at(playhead.position, fade_out_length(*motion, rate(context))));
}

LayerOptions Voice::layer_options(const AnimationContext& context) const noexcept {
    return {playhead.weight * motion->layer_weight * context.parameters.get(motion->weight_parameter, 1.0F),
            motion->mode, motion->mask ? &motion->mask->bound : nullptr};
}

void Voice::rewind(const AnimationContext& context) noexcept {
    playhead.position = rate(context) < 0.0 && !motion->is_endless ? 1.0 : 0.0;
    playhead.is_fresh = true;
}

void Voice::seek(double seconds, const AnimationContext& context) noexcept {
    if (timeline) {
        align_with_timeline(*this, seconds);
        follow(timeline);
    } else {
        playhead.position = motion->course().wrapped(seconds / length(context));
    }
    playhead.is_fresh = true;
}

void Voice::set_speed(double speed) noexcept {
    const double before = std::exchange(playhead.speed, speed);
    if (timeline && speed != before) {
        const double seconds = playhead.start + timeline->time() * before;
        align_with_timeline(*this, is_usable_time(seconds) ? seconds : 0.0);
        if (!is_usable_time(seconds)) {
            follow(timeline);  // It had run too far out to go on from there.
        }
    }
}

void Voice::keep_time(double old_length, const AnimationContext& context) noexcept {
    const double scale = old_length / length(context);
    if (scale != 1.0 && timeline) {
        playhead.position = motion->course().limited(playhead.position * scale);
    } else if (scale != 1.0) {
        const double cycle = motion->course().repeats() ? std::floor(playhead.position) : 0.0;
        playhead.position = motion->course().limited(cycle + (playhead.position - cycle) * scale);
    }
}

void Voice::follow(std::shared_ptr<const Timeline> clock) noexcept {
    timeline = std::move(clock);
    seen_seeks = timeline->seek_count();
    playhead.position = motion->course().limited(position_on_timeline(*this, timeline->time()));
}

void Voice::start_coasting(float fade_seconds, const AnimationContext& context) noexcept {
    constexpr double share_of_fade = 0.25;
    if (playhead.coast_time == 0.0) {
        playhead.coast_time = fade_seconds * share_of_fade;
        playhead.coast_rate = has_ended(context) ? 0.0 : rate(context);
    }
}

void Voice::advance(const Interval& interval, float share, int layer, AnimationContext& context) noexcept {
    const Motion::Blend& blend = motion->weigh(context.parameters);
    const double lengths_a_second = rate_at(*this, blend.length, context);
    Stride stride{.course = motion->course(), .from = playhead.position, .to = playhead.position, .layer = layer};
    if (playhead.coast_time > 0.0) {
        const double before = coasted(playhead);
        playhead.coast_elapsed += interval.seconds();
        stride.from -= playhead.coast_rate * velocity_window;
        stride.weight = (coasted(playhead) - before) / velocity_window;
    } else if (const double to = destination(*this, lengths_a_second, interval, context); std::isfinite(to)) {
        stride.from = playhead.position;
        stride.to = to;
        if (!motion->parts.empty() && context.takes_events() &&
            !motion->parts[blend.leader].binding.clip().events().empty()) {
            const Motion::Part& leader = motion->parts[blend.leader];
            const FiredEvent fired{.layer = layer, .weight = share * layer_options(context).weight};
            fire_events(*this, leader.binding, to, interval, fired, context);
        }
        playhead.position = timeline ? stride.course.limited(to) : stride.course.wrapped(to);
        playhead.is_fresh = playhead.is_fresh && playhead.position == stride.from;
    }
    if (context.root_motion.options().bone.valid()) {
        stride.fade_out_length = fade_out_length(*motion, lengths_a_second);
        add_strides(*this, blend, stride, interval, share, context);
    }
}

void Voice::render(std::size_t part, Pose& pose, Pose& spare, AnimationContext& context) const noexcept {
    if (part < motion->parts.size()) {
        sample_part(motion->parts[part], motion->course().phase_at(playhead.position), pose, context);
        if (playhead.coast_time > 0.0 && playhead.coast_rate != 0.0) {
            coast(*this, motion->parts[part], pose, spare, context);
        }
    } else {
        pose.reset();
    }
    if (motion->driver) {
        motion->driver->write(pose);
    }
    if (motion->channels) {
        sample(*motion->channels, 0.0, spare, context.formula_context());
        apply_layer(spare, {}, pose);
    }
}

}  // namespace sinew::detail
