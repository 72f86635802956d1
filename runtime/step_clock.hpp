#pragma once

#include <algorithm>
#include <cmath>

namespace sinew::detail {

/// Cuts frames of any length into fixed steps.
///
/// A simulation runs up to one step ahead of the frame, and the frame shows a blend of its last two
/// steps. So simulated bones neither stutter nor lag behind the bones that they hang from.
class StepClock {
public:
    explicit StepClock(double steps_per_second) noexcept : step_seconds_(1.0 / steps_per_second) {}

    [[nodiscard]] double step_seconds() const noexcept { return step_seconds_; }
    [[nodiscard]] int steps_in(double seconds) const noexcept {
        return static_cast<int>(std::lround(seconds / step_seconds_));
    }

    /// Puts the last step at the present frame.
    void restart() noexcept { lead_seconds_ = 0.0; }

    /// Calls `step` for each step that is due, with where it ends: 0 at the frame before, 1 at this one.
    template <class Step>
    void advance(double seconds, const Step& step) noexcept {
        seconds = std::min(seconds, longest_advance);
        while (lead_seconds_ + time_slack < seconds) {
            lead_seconds_ += step_seconds_;
            // The last step ends after the frame, so bones are extrapolated; but not far on a very short frame.
            step(static_cast<float>(std::min(lead_seconds_ / seconds, furthest_share)));
        }
        lead_seconds_ -= seconds;
    }

    /// Where the frame stands: 0 at the step before the last, 1 at the last.
    [[nodiscard]] float shown_share() const noexcept {
        return lead_seconds_ > time_slack ? static_cast<float>(1.0 - lead_seconds_ / step_seconds_) : 1.0F;
    }

private:
    static constexpr double longest_advance = 0.25;
    static constexpr double furthest_share = 4.0;
    /// Frame times are rarely exact multiples of the step, even when they are meant to be.
    static constexpr double time_slack = 1e-6;

    double step_seconds_;
    double lead_seconds_ = 0.0;  ///< How far the simulation is ahead of the frame.
};

}  // namespace sinew::detail
