#include <sinew/runtime/bake.hpp>

#include "runtime/baking/sample_times.hpp"
#include "runtime/baking/tracing.hpp"
#include "src/channel_bytes.hpp"

#include <sinew/runtime/mismatch.hpp>

namespace sinew {
namespace detail::baking {
namespace {

constexpr float least_tolerance = 1e-5F;

/// Whether all that the property does shows in bones and in morph weights.
bool is_folded(Property property) noexcept {
    return property != Property::section_visibility && property != Property::material_frame &&
           property != Property::number && property != Property::visibility;
}

bool has_formula(const Channel& channel) noexcept {
    const auto computes = [](const KeyVector& vector) {
        return std::ranges::any_of(vector, [](const KeyValue& value) { return value.formula != nullptr; });
    };
    const auto* const keyframes = std::get_if<Keyframes>(&channel.source);
    return keyframes != nullptr && std::ranges::any_of(keyframes->keys, [&](const Keyframe& key) {
               return computes(key.value) || (key.after && computes(*key.after));
           });
}

/// Whether the channel might have other values after time 0.
bool may_move(const Channel& channel) noexcept {
    if (const auto* const curve = std::get_if<Curve>(&channel.source)) {
        return curve->times.back() > 0.0F;
    }
    const auto* const keyframes = std::get_if<Keyframes>(&channel.source);
    return keyframes == nullptr || keyframes->keys.back().time > 0.0F || has_formula(channel);
}

/// Checks the options, and the length before anything is spent on it.
float duration_to_bake(const Clip& clip, const Job& job) {
    const BakeKeysOptions& options = job.options();
    if (!(options.tolerance >= least_tolerance) || !std::isfinite(options.tolerance)) {
        fail(Code::invalid_argument, {}, concat("the tolerance is ", options.tolerance, " m; the least is 0.00001 m"));
    }
    if (!(options.endless_duration >= 0.0F)) {
        fail(Code::invalid_argument, {}, concat("an endless clip can't be cut to ", options.endless_duration, " s"));
    }
    const bool is_endless = clip.duration() == 0.0F && std::ranges::any_of(clip.channels(), may_move);
    const float duration = is_endless ? options.endless_duration : clip.duration();
    if (duration > longest_sampled_clip) {
        fail(Code::limit_exceeded, job.place(),
             concat("it lasts ", duration, " s; at most ", longest_sampled_clip, " s can be baked"));
    }
    return duration;
}

/// Keyframes stand still for a moment on each side of a key, which is too short for probes to find.
void add_snap_times(const Channel& channel, std::vector<float>& times) {
    if (const auto* const keyframes = std::get_if<Keyframes>(&channel.source)) {
        for (const Keyframe& key : keyframes->keys) {
            times.insert(times.end(), {key.time - keyframes->snap, key.time + keyframes->snap});
        }
    }
}

/// The times at which the performance may turn a corner.
std::vector<float> corner_times(const Model& model, const Clip& clip, float duration, Performance& performance,
                                Job& job) {
    std::vector<float> times = sample_times(clip, duration, is_folded);
    for (const Channel& channel : clip.channels()) {
        add_snap_times(channel, times);
    }
    const bool simulates = (job.options().physics != nullptr && !model.rig().bodies.empty()) ||
                           (job.options().springs && !model.rig().springs.empty());
    if (simulates || std::ranges::any_of(clip.channels(), has_formula)) {
        job.begin_stage(0.2F);
        std::ranges::copy(performance.rehearse(duration), std::back_inserter(times));
    }
    std::erase_if(times, [duration](float time) { return time < 0.0F || time > duration; });
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

/// The `difference` that each track may be off by. Those along a chain share the metres out evenly.
std::vector<float> allowances(const Trace& traced, const Leverage& leverage, float metres) {
    std::vector<float> shares;
    shares.reserve(traced.recorders.size());
    for (const KeyRecorder& recorder : traced.recorders) {
        shares.push_back(recorder.keys().size() > 2 ? 1.0F : 0.0F);
    }
    shares = leverage.chain_sums(std::move(shares));
    for (std::size_t index = 0; index < shares.size(); ++index) {
        shares[index] = metres / std::max(shares[index] * traced.leverages[index], std::numeric_limits<float>::min());
    }
    return shares;
}

/// Nothing for a track that stays at rest of its own accord.
std::optional<Curve> curve_of(const Track& track, std::span<const Key> traced, float allowance, float duration) {
    if (track.untouched != nullptr) {
        return *track.untouched;
    }
    if (!track.needs_keys && traced.size() == 1 && is_rounding_of(traced.front().value, track.rest)) {
        return std::nullopt;
    }
    std::vector<Key> keys = reduce_keys(track.property, traced, allowance);
    if (keys.back().time < duration) {
        keys.push_back({duration, keys.back().value});
    }
    return to_curve(track.property, keys);
}

Target target_of(const Track& track, const Model& model) {
    return {
        track.property == Property::morph ? model.morphs()[track.item].name : model.skeleton().bones()[track.item].name,
        track.item};
}

void warn_of_losses(const Binding& binding, float duration, const Job& job, Report& report) {
    if (const std::optional<Diagnostic> mismatch = describe_mismatch(binding)) {
        report.warn(mismatch->code, mismatch->place, mismatch->cause);
    }
    if (duration > binding.clip().duration()) {
        report.warn(Code::unsupported, job.place(), concat("it never ends; its first ", duration, " s are baked"));
    }
}

void warn_of_error(const Trace& traced, const Track& worst, const Model& model, const Job& job, Report& report) {
    const auto rounded_up = [](float number) { return std::ceil(number * 1e4F) / 1e4F; };
    const std::string item =
        item_place(worst.property == Property::morph ? "morph" : "bone", worst.item, target_of(worst, model).name);
    report.warn(Code::limit_exceeded, job.place(),
                concat("it moves too erratically for keys to follow, most of all in ", item, "; at ",
                       rounded_up(traced.worst_time), " s they may be off by ",
                       rounded_up(traced.worst_error + job.options().tolerance / 2.0F), " m"));
}

ClipPtr bake(const ModelPtr& model, const ClipPtr& clip, Job& job, Report& report) {
    float duration = duration_to_bake(*clip, job);
    Performance performance{model, clip, job};
    const std::vector<Track>& tracks = performance.tracks();
    const Leverage leverage{*model, tracks};

    // Half of the tolerance goes on sampling, and half on leaving samples out.
    const float half = job.options().tolerance / 2.0F;
    const Trace traced =
        trace(performance, leverage, corner_times(*model, *clip, duration, performance, job), half, job);
    const std::vector<float> allowed = allowances(traced, leverage, half);
    if (std::ranges::all_of(traced.recorders, [](const KeyRecorder& one) { return one.keys().size() <= 1; })) {
        duration = clip->duration();
    }

    ClipBuilder out = clip->edit();
    out.duration = duration;
    out.additive = false;
    std::erase_if(out.channels, [](const Channel& channel) { return is_folded(channel.property); });
    job.begin_stage(1.0F);
    std::uint64_t bytes = 0;  // Each of many morphs of one name gets a copy of their curve.
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        job.report(index, tracks.size());
        const Track& track = tracks[index];
        if (std::optional<Curve> curve = curve_of(track, traced.recorders[index].keys(), allowed[index], duration)) {
            Channel& channel = out.channels.emplace_back();
            channel.target = target_of(track, *model);
            channel.property = track.property;
            channel.source = *std::move(curve);
            job.meter().check_bytes(bytes += bytes_of(channel));
        }
    }
    job.report(tracks.size(), tracks.size());
    warn_of_losses(Binding{*model, clip}, duration, job, report);
    if (traced.worst_error > 0.0F) {
        warn_of_error(traced, tracks[traced.worst_track], *model, job, report);
    }
    if (clip->playback() == Playback::loop && !performance.repeats(clip->duration())) {
        report.warn(Code::unsupported, job.place(), "its formulas make each lap differ; only the first is baked");
    }
    return report.take(std::move(out).build());
}

}  // namespace
}  // namespace detail::baking

Result<ClipPtr> bake_keys(const ClipPtr& clip, const ModelPtr& model, const BakeKeysOptions& options) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        detail::require_given(clip, "clip");
        detail::require_given(model, "model");
        detail::baking::Job job{*model, *clip, options};
        return detail::baking::bake(model, clip, job, report);
    });
}

}  // namespace sinew
