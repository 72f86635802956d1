#pragma once

#include <cstddef>

// The clocks of the workloads, which every implementation shares.

namespace sinew::bench {

inline constexpr double frame_seconds = 1.0 / 60.0;

/// The `frame` workloads play 10 s of their motion from this time on, and round again.
inline constexpr double lap_start_seconds = 10.0;
inline constexpr std::size_t lap_frames = 600;

/// The weights of the two clips of the `pose` workload.
inline constexpr float walk_weight = 0.6F;
inline constexpr float run_weight = 0.4F;

/// The time in a looping clip.
class LoopClock {
public:
    /// `phase` is the share of the clip at which it starts.
    LoopClock(double duration, double phase) : duration_(duration), seconds_(phase * duration) {}

    /// Moves on by one frame, and returns the seconds into the clip.
    double tick(double speed = 1.0) {
        seconds_ += speed * frame_seconds;
        if (seconds_ >= duration_) {
            seconds_ -= duration_;
        }
        return seconds_;
    }

private:
    double duration_;
    double seconds_;
};

}  // namespace sinew::bench
