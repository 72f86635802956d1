#include "runtime/baking/performance.hpp"

#include "runtime/pose_access.hpp"
#include "runtime/target_table.hpp"
#include "runtime/transfer/state_access.hpp"

#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/morphing.hpp>

#include <array>
#include <map>

namespace sinew::detail::baking {
namespace {

constexpr double rehearsal_frames_per_second = 60.0;

glm::vec4 value_in(const Pose& pose, const Track& track) noexcept {
    const float* const values = PoseAccess::values(pose);
    switch (track.property) {
        case Property::rotation: return key_value(track.place.read_rotation(values));
        case Property::morph: return {values[track.place.first], 0.0F, 0.0F, 0.0F};
        default: return key_value(track.place.read_vector(values));
    }
}

/// Whether the morph shows in bones or in other morphs' weights instead. A group that moves no vertices itself
/// always does, even if it also tints: whoever played it beside its members would move them twice.
bool is_folded_away(const Morph& morph) noexcept {
    if (!morph.positions.empty() || !morph.normals.empty() || !morph.tangents.empty()) {
        return false;
    }
    const bool drives_others = !morph.bones.empty() || !morph.flip.empty() || !morph.impulses.empty();
    return !morph.group.empty() || (drives_others && morph.uvs.empty() && morph.materials.empty());
}

/// The channel's curve, if baking could only make a worse one.
const Curve* plain_curve(const Channel& channel, float duration) noexcept {
    const Curve* const curve = std::get_if<Curve>(&channel.source);
    const bool is_plain = curve != nullptr && curve->interpolation != Interpolation::eased &&
                          (channel.basis == Basis::absolute || channel.property == Property::morph) &&
                          curve->times.front() >= 0.0F && curve->times.back() <= duration &&
                          std::adjacent_find(curve->times.begin(), curve->times.end()) == curve->times.end();
    return is_plain ? curve : nullptr;
}

std::vector<Track> tracks_of(const Model& model, const Binding& binding) {
    std::map<std::pair<Property, std::uint32_t>, const Curve*> curves;
    TargetFinder finder{model};
    for (std::size_t index = binding.clip().channels().size(); index-- > 0;) {  // The last one wins.
        const Channel& channel = binding.clip().channels()[index];
        const Curve* const curve = plain_curve(channel, binding.clip().duration());
        for (const std::uint32_t item : finder.find_new(channel)) {
            curves.try_emplace({channel.property, item}, curve);
        }
    }

    const Pose rest{model};
    const PoseLayout& layout = PoseAccess::layout(rest);
    std::vector<float> rest_weights(model.morphs().size());
    compute_morph_weights(model, rest, rest_weights);

    std::vector<Track> tracks;
    const auto add = [&](Property property, std::uint32_t item) {
        Track& track =
            tracks.emplace_back(Track{property, item, layout.place(property, layout.column(property, item))});
        track.rest = value_in(rest, track);
        const auto own = curves.find({property, item});
        track.untouched = own != curves.end() ? own->second : nullptr;
        track.needs_keys = own != curves.end() ||
                           (property == Property::rotation && curves.contains({Property::euler, item})) ||
                           (property == Property::morph && rest_weights[item] != track.rest.x);
    };
    for (Slot slot = 0; slot < layout.bone_count; ++slot) {
        for (const Property property : {Property::translation, Property::rotation, Property::scale}) {
            add(property, layout.links[slot].bone.value());
        }
    }
    for (std::uint32_t morph = 0; morph < model.morphs().size(); ++morph) {
        if (!is_folded_away(model.morphs()[morph])) {
            add(Property::morph, morph);
        }
    }
    return tracks;
}

}  // namespace

Performance::Performance(const ModelPtr& model, const ClipPtr& clip, Job& job)
    : model_(model),
      clip_(clip),
      binding_(*model, clip),
      job_(job),
      pose_(*model),
      solver_(model, {.springs = false}),
      solved_(StateAccess::solved_pose(solver_)),
      morph_weights_(model->morphs().size()),
      matrices_(model->skeleton().size()),
      tracks_(tracks_of(*model, binding_)) {
    binding_.prepare(variables_);
}

std::size_t Performance::untouched_count() const noexcept {
    return static_cast<std::size_t>(
        std::count_if(tracks_.begin(), tracks_.end(), [](const Track& track) { return track.untouched != nullptr; }));
}

void Performance::solve(double clip_time, double life_time) {
    variables_.clear();
    variables_.seed(0);
    sample(binding_, clip_time, pose_,
           {clip_time, life_time, 1.0 / rehearsal_frames_per_second, &variables_, job_.options().formula_host});
    compute_morph_weights(*model_, pose_, morph_weights_);
    solver_.solve(pose_, morph_weights_, 0.0, matrices_);
    job_.meter().count(solver_);
}

bool Performance::repeats(float duration) {
    // Shares of the clip that no simple rhythm has in common.
    return std::ranges::all_of(std::array{0.13, 0.41, 0.79}, [&](double share) {
        const auto values_in_lap = [&](double lap) {
            solve(share * duration, (share + lap) * duration);
            return read(solved_, morph_weights_);
        };
        return std::ranges::equal(values_in_lap(0.0), values_in_lap(1.0),
                                  [](const glm::vec4& one, const glm::vec4& other) {
                                      return std::min(glm::distance(one, other), glm::length(one + other)) < 1e-4F;
                                  });
    });
}

std::vector<glm::vec4> Performance::read(const Pose& solved, std::span<const float> morph_weights) const {
    std::vector<glm::vec4> values;
    values.reserve(tracks_.size());
    for (const Track& track : tracks_) {
        if (track.property == Property::morph) {
            values.emplace_back(morph_weights[track.item], 0.0F, 0.0F, 0.0F);
        } else if (track.property == Property::scale && solved.value(Property::bone_visibility, track.item) < 0.5F) {
            values.emplace_back(0.0F);
        } else {
            values.push_back(value_in(solved, track));
        }
    }
    return values;
}

std::vector<float> Performance::rehearse(float duration) {
    const BakeKeysOptions& options = job_.options();
    const auto frames = static_cast<std::size_t>(std::ceil(duration * rehearsal_frames_per_second)) + 1;
    job_.meter().count(0.0, options.physics != nullptr ? duration : 0.0, options.springs ? duration : 0.0);
    job_.meter().expect(2.0 * static_cast<double>(frames));

    Instance instance{model_,
                      {.physics = options.physics, .formula_host = options.formula_host, .springs = options.springs}};
    const Pose& played = StateAccess::solved_pose(instance.rig_solver());
    instance.play(clip_, {.mode = LayerMode::override, .playback = Playback::hold});

    std::vector<KeyRecorder> recorders(tracks_.size());
    std::vector<bool> has_history(tracks_.size());
    std::vector<float> times;
    for (double now = 0.0; times.empty() || times.back() < duration;) {
        const double next = std::min<double>(static_cast<double>(times.size()) / rehearsal_frames_per_second, duration);
        instance.update(next - std::exchange(now, next));
        job_.meter().count(instance.rig_solver());
        times.push_back(static_cast<float>(now));
        solve(instance.animator().time(), instance.animator().clock());

        const std::vector<glm::vec4> in_turn = read(played, instance.morph_weights());
        const std::vector<glm::vec4> alone = read(solved_, morph_weights_);
        for (std::size_t index = 0; index < tracks_.size(); ++index) {
            recorders[index].add(times.back(), in_turn[index]);
            has_history[index] = has_history[index] || !is_rounding_of(in_turn[index], alone[index]);
        }
        job_.check_memory(recorders);
        job_.report(times.size(), frames);
    }
    for (std::size_t index = 0; index < tracks_.size(); ++index) {
        if (has_history[index]) {
            tracks_[index].history = std::exchange(recorders[index], {}).keys();
            tracks_[index].untouched = nullptr;
        }
    }
    const bool has_any = std::find(has_history.begin(), has_history.end(), true) != has_history.end();
    return has_any ? times : std::vector<float>{};
}

Frame Performance::at(float time) {
    solve(time, time);
    Frame frame{time, read(solved_, morph_weights_)};
    for (std::size_t index = 0; index < tracks_.size(); ++index) {
        Track& track = tracks_[index];
        if (!track.history.empty()) {
            frame.values[index] = value_at(track.property, track.history, time);
        } else if (track.untouched != nullptr && !is_rounding_of(frame.values[index], value_in(pose_, track))) {
            track.untouched = nullptr;
        }
    }
    return frame;
}

}  // namespace sinew::detail::baking
