#include "runtime/animation/mixer.hpp"

#include "runtime/host_numbers.hpp"

namespace sinew::detail {
namespace {

/// The mean of the fade curve between two shares of the fade, by Simpson's rule, which is exact for a cubic.
double mean_fade(double from, double to) noexcept {
    return (fade_curve(from) + 4.0 * fade_curve((from + to) / 2.0) + fade_curve(to)) / 6.0;
}

/// Whether laying a sample over the rest pose gives just that sample.
bool shows_as_it_is(const LayerOptions& options) noexcept {
    return options.weight == 1.0F && options.mask == nullptr && options.mode != LayerMode::maximum;
}

}  // namespace

double Mixer::faded_in() const noexcept { return fade_seconds > 0.0F ? fade_curve(fade_elapsed / fade_seconds) : 1.0; }

float Mixer::share_of(const Voice& voice, double faded_in) const noexcept {
    return static_cast<float>(&voice == playing() ? faded_in : voice.playhead.share * (1.0 - faded_in));
}

void Mixer::make_room() noexcept {
    const auto by_share = [](const Voice& a, const Voice& b) { return a.playhead.share < b.playhead.share; };
    const auto faintest = std::min_element(voices.begin(), voices.end(), by_share);
    const float left = 1.0F - faintest->playhead.share;
    voices.erase(faintest);
    for (Voice& voice : voices) {
        voice.playhead.share /= left;
    }
}

void Mixer::switch_to(std::optional<Voice> voice, const Fade& new_fade, const AnimationContext& context) {
    voices.reserve(voice ? std::min(voices.size() + 1, most_voices) : 0);
    const bool fades = elapsed(new_fade.seconds) > 0.0;
    for (Voice& old : voices) {
        old.playhead.share = fades ? share_of(old, faded_in()) : 0.0F;
        if (fades && new_fade.kind == Fade::Kind::inertial) {
            old.start_coasting(new_fade.seconds, context);
        }
    }
    std::erase_if(voices, [](const Voice& old) { return old.playhead.share <= 0.0F; });
    is_playing = voice.has_value();
    if (voice) {
        if (voices.size() >= most_voices) {
            make_room();
        }
        voices.push_back(*std::move(voice));
    }
    fade_seconds = fades ? new_fade.seconds : 0.0F;
    fade_elapsed = 0.0;
}

void Mixer::finish_fade() noexcept {
    voices.erase(voices.begin(), voices.end() - (is_playing ? 1 : 0));
    fade_seconds = 0.0F;
    fade_elapsed = 0.0;
}

void Mixer::step(const Interval& interval, AnimationContext& context) noexcept {
    double mean = 1.0;
    if (fade_seconds > 0.0F) {
        const double before =
            std::exchange(fade_elapsed, std::min<double>(fade_elapsed + interval.seconds(), fade_seconds));
        mean = mean_fade(before / fade_seconds, fade_elapsed / fade_seconds);
    }
    for (Voice& voice : voices) {
        voice.advance(interval, share_of(voice, mean), order, context);
    }
}

void Mixer::advance(Interval interval, AnimationContext& context) noexcept {
    // The old voices end at the fade's last moment, wherever in the frame that falls.
    if (const double fade_end = interval.begin + (fade_seconds - fade_elapsed);
        fade_seconds > 0.0F && fade_end <= interval.end) {
        step({std::exchange(interval.begin, fade_end), fade_end}, context);
        finish_fade();
    }
    step(interval, context);
}

void Mixer::mix(Pose& pose, bool is_blank, AnimationContext& context) const noexcept {
    const double faded = faded_in();
    float total = 1.0F;
    bool are_plain = is_blank;
    for (const Voice& voice : voices) {
        total -= share_of(voice, faded) * voice.presence(context);
        are_plain = are_plain && shows_as_it_is(voice.layer_options(context));
    }
    total = std::max(total, 0.0F);
    if (is_blank && (total > 0.0F || !are_plain)) {
        pose.reset();
    }
    // Each clip is laid over what lies beneath by itself, so a channel that only some write fades to that. Plain
    // samples need nothing from beneath, and are summed where it was.
    Pose& sum = are_plain ? pose : (*context.mixed = pose);
    for (const Voice& voice : voices) {
        const Motion::Blend& weights = voice.motion->weigh(context.parameters);
        const float share = share_of(voice, faded) * voice.presence(context);
        for (std::size_t part = 0; part < std::max<std::size_t>(voice.motion->parts.size(), 1); ++part) {
            const float weight = voice.motion->parts.empty() ? share : share * weights.weights[part];
            if (weight <= 0.0F) {
                continue;
            }
            Pose& shown = total > 0.0F ? *context.layered : sum;
            if (are_plain) {
                voice.render(part, shown, context.sampled, context);
            } else {
                voice.render(part, context.sampled, shown, context);
                shown = pose;
                apply_layer(context.sampled, voice.layer_options(context), shown);
            }
            total += weight;
            if (&shown != &sum) {
                blend(sum, shown, weight / total, sum);
            }
        }
    }
    if (total == 0.0F && are_plain) {
        pose.reset();
    }
    pose = sum;
}

bool Mixer::write(Pose& pose, bool is_blank, AnimationContext& context) const noexcept {
    if (voices.empty()) {
        return is_blank;
    }
    const Voice& voice = voices.back();
    const float presence = voice.presence(context);
    if (fade_seconds > 0.0F || voice.motion->parts.size() > 1 || voice.motion->channels ||
        (presence > 0.0F && presence < 1.0F)) {
        mix(pose, is_blank, context);
        return false;
    }
    const LayerOptions options = voice.layer_options(context);
    if (presence == 0.0F || !(options.weight > 0.0F)) {
        return is_blank;
    }
    if (is_blank && shows_as_it_is(options)) {
        voice.render(0, pose, context.sampled, context);
        return false;
    }
    voice.render(0, context.sampled, pose, context);  // A lone clip doesn't touch the spare pose.
    if (is_blank) {
        pose.reset();
    }
    apply_layer(context.sampled, options, pose);
    return false;
}

}  // namespace sinew::detail
