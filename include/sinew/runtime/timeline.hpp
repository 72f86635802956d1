#pragma once

#include <cmath>
#include <cstdint>

namespace sinew {

/// The largest time, of either sign, and the largest speed that the runtime takes: about 300 years, at which a clock
/// still counts microseconds. A larger one is treated as one that is not finite.
inline constexpr double max_seconds = 1e10;

/// A clock that any number of characters can follow, such as a song's. The host moves it, and each
/// follower catches up in its next `advance`. Move it only between their frames. A call that would take it past
/// `max_seconds`, or to no number, is ignored.
class Timeline {
public:
    [[nodiscard]] double time() const noexcept { return time_; }

    /// Moves on, or back if `seconds` is negative. Followers fire the events on the way.
    void advance(double seconds) noexcept {
        time_ = std::abs(time_ + seconds) <= max_seconds ? time_ + seconds : time_;
    }

    /// Jumps. Followers fire no events on the way, and reset their physics.
    void seek(double seconds) noexcept {
        if (std::abs(seconds) <= max_seconds) {
            time_ = last_seek_ = seconds;
            ++seek_count_;
        }
    }

    /// By these a follower tells a jump from a step.
    [[nodiscard]] std::uint64_t seek_count() const noexcept { return seek_count_; }
    [[nodiscard]] double last_seek() const noexcept { return last_seek_; }

private:
    double time_ = 0.0;
    double last_seek_ = 0.0;
    std::uint64_t seek_count_ = 0;
};

}  // namespace sinew
