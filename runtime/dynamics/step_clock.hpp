#pragma once

#include <algorithm>
#include <cmath>

namespace sinew::detail {

/// Cuts frames of any length into fixed steps.
///
/// A simulation runs up to one step ahead of the frame, and the frame shows a blend of its last two
/// steps. So simulated bones neither stutter nor lag behind the bones that they hang from.
/// A *span* reaches from the last frame that took steps to the present one.
class StepClock {
public:
    explicit StepClock(double steps_per_second) noexcept : step_seconds_(1.0 / steps_per_second) {}

    [[nodiscard]] double step_seconds() const noexcept { return step_seconds_; }
    [[nodiscard]] int steps_in(double seconds) const noexcept {
        return static_cast<int>(std::lround(seconds / step_seconds_));
    }

    [[nodiscard]] double span_seconds() const noexcept { return span_seconds_; }
    /// Less than the span after a stall.
    [[nodiscard]] double simulated_seconds() const noexcept { return std::min(span_seconds_, longest_advance); }

    /// Puts the last step at the present frame.
    void restart() noexcept { lead_seconds_ = span_seconds_ = 0.0; }

    /// Stands where the other does, if their steps are as long, or else restarts.
    void carry_on_from(const StepClock& other) noexcept {
        restart();
        if (other.step_seconds_ == step_seconds_) {
            *this = other;
        }
    }

    /// Adds a frame to the span, and says whether to `run`. The last step ends after the frame, so bones are
    /// extrapolated to it; a step waits while the span is too short to judge their speed by.
    [[nodiscard]] bool add(double seconds) noexcept {
        span_seconds_ += seconds;
        return lead_seconds_ + time_slack < span_seconds_ &&
               lead_seconds_ + step_seconds_ <= furthest_share * simulated_seconds();
    }

    /// Calls `step` for each step that is due, with where it ends: 0 at the span's start, 1 at this frame.
    template <class Step>
    void run(const Step& step) noexcept {
        const double seconds = simulated_seconds();
        while (lead_seconds_ + time_slack < seconds) {
            lead_seconds_ += step_seconds_;
            step(static_cast<float>(lead_seconds_ / seconds));
        }
        lead_seconds_ -= seconds;
        span_seconds_ = 0.0;
    }

    /// Where the frame stands: 0 at the step before the last, 1 at the last, and a little more while a step waits.
    [[nodiscard]] float shown_share() const noexcept {
        const double ahead = lead_seconds_ - span_seconds_;
        return std::abs(ahead) > time_slack ? static_cast<float>(1.0 - ahead / step_seconds_) : 1.0F;
    }

private:
    static constexpr double longest_advance = 0.25;
    static constexpr double furthest_share = 8.0;
    /// Frame times are rarely exact multiples of the step, even when they are meant to be.
    static constexpr double time_slack = 1e-6;

    double step_seconds_;
    double lead_seconds_ = 0.0;  ///< How far the simulation is past the span's start.
    double span_seconds_ = 0.0;
};

}  // namespace sinew::detail
