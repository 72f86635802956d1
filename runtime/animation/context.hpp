#pragma once

#include "runtime/animation/parameters.hpp"
#include "runtime/animation/root_motion_sum.hpp"

#include <sinew/runtime/animator.hpp>

namespace sinew::detail {

/// Part of the present frame, in seconds from its start.
struct Interval {
    double begin = 0.0;
    double end = 0.0;

    [[nodiscard]] double seconds() const noexcept { return end - begin; }
};

/// What all the layers of one animator share.
struct AnimationContext {
    AnimationContext(ModelPtr shared_model, const AnimatorOptions& options);

    /// The library's clip of that name, or else the model's, or null.
    [[nodiscard]] ClipPtr find_clip(std::string_view name) const noexcept;
    /// The same, but it fails if there is none.
    [[nodiscard]] ClipPtr require_clip(std::string_view name) const;

    /// Makes the poses and the room that fades, blends and events need, so that no frame has to.
    void prepare_mixing();
    void prepare_events();

    /// False if nothing that plays has events, or once the frame has as many as any may.
    [[nodiscard]] bool takes_events() const noexcept {
        constexpr std::size_t most_events = 16'384;
        return events.capacity() > 0 && events.size() < most_events;
    }
    /// Reports an event `seconds` into the frame.
    void fire(FiredEvent event, double seconds) noexcept;

    [[nodiscard]] FormulaContext formula_context() noexcept {
        return {.life_time = clock, .delta_time = unposed_seconds, .state = &variables, .host = formula_host};
    }

    ModelPtr model;
    std::pmr::memory_resource* memory;
    FormulaHost* formula_host;
    ClipLibrary clips;
    Parameters parameters;
    FormulaState variables;
    RootMotionSum root_motion;
    std::pmr::vector<FiredEvent> events;

    double clock = 0.0;            ///< During a frame, at its start.
    double frame_seconds = 0.0;    ///< Of the present frame.
    double unposed_seconds = 0.0;  ///< Since the last pose.
    std::uint64_t jump_count = 0;

    Pose sampled;
    std::optional<Pose> layered;  ///< These two only for mixing.
    std::optional<Pose> mixed;
};

}  // namespace sinew::detail
