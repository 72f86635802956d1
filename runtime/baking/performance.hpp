#pragma once

#include "runtime/baking/job.hpp"
#include "runtime/pose_layout.hpp"

#include <sinew/runtime/rig_solver.hpp>
#include <sinew/runtime/sampling.hpp>

namespace sinew::detail::baking {

/// One thing that a baked clip can animate. A model's tracks are the translation, rotation and scale of each bone,
/// in depth order, and then the weight of each morph that isn't wholly folded into others.
struct Track {
    Property property = Property::translation;
    std::uint32_t item = 0;  ///< The bone or the morph.
    Place place{};           ///< In a pose.
    glm::vec4 rest{0.0F};
    /// Even if it stays at rest: the clip holds it there, or it would otherwise show another value.
    bool needs_keys = false;
    /// The clip's own curve, if it is a plain one, for as long as nothing has been seen to change its values.
    const Curve* untouched = nullptr;
    /// Its keys, if it depends on the frames before.
    std::vector<Key> history{};
};

inline constexpr std::size_t tracks_per_bone = 3;

/// The value of each track at one moment.
struct Frame {
    float time = 0.0F;
    std::vector<glm::vec4> values{};
};

/// A model that plays a clip with its whole rig, as a function of time alone.
class Performance {
public:
    Performance(const ModelPtr& model, const ClipPtr& clip, Job& job);

    [[nodiscard]] const std::vector<Track>& tracks() const noexcept { return tracks_; }
    [[nodiscard]] std::size_t untouched_count() const noexcept;

    /// Plays the clip through once, frame by frame, and keeps the history of each track that then moves otherwise
    /// than `at` has it: by physics, springs, random numbers or variables. Returns those frames' times, if any does.
    [[nodiscard]] std::vector<float> rehearse(float duration);

    /// Whether a second lap of that length would show what the first did, though the life time has gone on.
    [[nodiscard]] bool repeats(float duration);

    /// Times may come in any order.
    [[nodiscard]] Frame at(float time);

private:
    void solve(double clip_time, double life_time);
    [[nodiscard]] std::vector<glm::vec4> read(const Pose& solved, std::span<const float> morph_weights) const;

    ModelPtr model_;
    ClipPtr clip_;
    Binding binding_;
    Job& job_;
    FormulaState variables_;
    Pose pose_;
    RigSolver solver_;
    const Pose& solved_;
    std::vector<float> morph_weights_;
    std::vector<glm::mat4> matrices_;
    std::vector<Track> tracks_;
};

}  // namespace sinew::detail::baking
