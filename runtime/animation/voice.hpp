#pragma once

#include "runtime/animation/motion.hpp"

namespace sinew::detail {

/// The numbers that say where a voice stands. A saved state holds them as they are.
struct Playhead {
    double position = 0.0;  ///< On the motion's course.
    double speed = 1.0;
    double start = 0.0;  ///< Seconds into the motion at a timeline's 0.
    float weight = 1.0F;
    float share = 0.0F;    ///< Of its layer, when the present fade began.
    bool is_fresh = true;  ///< It has been put here and not moved yet, so an event right here is still to come.

    // After an inertial fade has begun.
    double coast_time = 0.0;     ///< In which its velocity falls to 1/e. 0: it is playing.
    double coast_elapsed = 0.0;  ///< Seconds.
    double coast_rate = 0.0;     ///< Its lengths a second when it stopped.
};

/// One playing of a motion.
struct Voice {
    std::shared_ptr<Motion> motion{};
    Playhead playhead{};
    std::shared_ptr<const Timeline> timeline{};
    std::uint64_t seen_seeks = 0;

    /// The motion's length in seconds, and the lengths that it plays in one, at the present parameters.
    [[nodiscard]] double length(const AnimationContext& context) const noexcept;
    [[nodiscard]] double rate(const AnimationContext& context) const noexcept;
    [[nodiscard]] double time(const AnimationContext& context) const noexcept;
    [[nodiscard]] bool has_ended(const AnimationContext& context) const noexcept;

    /// 1, until a motion that plays once has ended and lets go.
    [[nodiscard]] float presence(const AnimationContext& context) const noexcept;
    [[nodiscard]] LayerOptions layer_options(const AnimationContext& context) const noexcept;

    /// Puts it where the motion begins, which is its end if it plays backwards.
    void rewind(const AnimationContext& context) noexcept;
    /// After either of these two, a timeline leads it on from where it is.
    void seek(double seconds, const AnimationContext& context) noexcept;
    void set_speed(double speed) noexcept;
    /// After the motion's length has changed from `old_length`, goes back to the same second of it.
    void keep_time(double old_length, const AnimationContext& context) noexcept;
    void follow(std::shared_ptr<const Timeline> clock) noexcept;
    void start_coasting(float fade_seconds, const AnimationContext& context) noexcept;

    /// Moves through part of the frame, and reports events and root motion at its mean `share` of the layer.
    void advance(const Interval& interval, float share, int layer, AnimationContext& context) noexcept;

    /// Replaces `pose` with one part of the motion, or with all of a motion that has none.
    void render(std::size_t part, Pose& pose, Pose& spare, AnimationContext& context) const noexcept;
};

}  // namespace sinew::detail
