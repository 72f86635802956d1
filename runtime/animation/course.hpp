#pragma once

#include <sinew/core/clip.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace sinew::detail {

/// The weight of what fades in, from 0 to 1, once that share of the fade has passed.
[[nodiscard]] constexpr double fade_curve(double share) noexcept { return share * share * (3.0 - 2.0 * share); }

/// A stretch of a motion that is played without a seam or a turn, between two phases.
struct Pass {
    double from = 0.0;
    double to = 0.0;
    bool is_after_seam = false;  ///< It starts by jumping to `from`, so what lies there has not been met yet.
    double lead = 0.0;           ///< The distance gone before it.
};

/// How a motion's position, counted in its lengths, becomes a phase from 0 to 1.
struct Course {
    /// A step over more passes than this drops the events of the rest.
    static constexpr int most_passes = 10'000;
    /// Up to this position a double still holds a frame of a long clip to a millionth of itself.
    static constexpr double precise_lengths = 0x1p20;

    Playback playback = Playback::hold;
    bool is_endless = false;  ///< It has no length, so positions and phases are both seconds.

    [[nodiscard]] bool repeats() const noexcept {
        return !is_endless && (playback == Playback::loop || playback == Playback::ping_pong);
    }

    /// A motion that holds stays at its ends. One that plays once runs on, to tell how long ago it ended.
    [[nodiscard]] double limited(double position) const noexcept {
        constexpr double furthest = 1e15;
        return playback == Playback::hold && !is_endless ? std::clamp(position, 0.0, 1.0)
                                                         : std::clamp(position, -furthest, furthest);
    }

    /// As `limited`, but a position so far out that a frame would no longer move it starts again near 0, at the same
    /// phase. Not for a motion on a timeline, whose positions are given.
    [[nodiscard]] double wrapped(double position) const noexcept {
        constexpr double precise_seconds = 0x1p34;
        if (std::abs(position) < precise_lengths) {
            return limited(position);
        }
        return limited(repeats()    ? std::fmod(position, 2.0)
                       : is_endless ? std::fmod(position, precise_seconds)
                                    : position);
    }

    [[nodiscard]] double phase_at(double position) const noexcept {
        if (repeats()) {
            return phase_in(std::floor(position), position);
        }
        return is_endless ? position : std::clamp(position, 0.0, 1.0);
    }

    /// 1, until a motion that plays once has ended. It then lets go over `fade_length`.
    [[nodiscard]] double presence_at(double position, double fade_length) const noexcept {
        // Lengths are floats, so a time that is meant to be the end may lie just past it.
        const double overrun = std::max(position - 1.0, -position) - std::numeric_limits<float>::epsilon();
        if (playback != Playback::once || is_endless || overrun <= 0.0) {
            return 1.0;
        }
        return overrun < fade_length ? 1.0 - fade_curve(overrun / fade_length) : 0.0;
    }

    /// The mean presence over a short way.
    [[nodiscard]] double presence_between(double from, double to, double fade_length) const noexcept {
        if (playback != Playback::once || fade_length > 0.0 || from == to) {
            return presence_at((from + to) / 2.0, fade_length);
        }
        return (phase_at(to) - phase_at(from)) / (to - from);
    }

    /// Whether the phase falls there while the position rises.
    [[nodiscard]] bool runs_back_at(double position) const noexcept {
        return playback == Playback::ping_pong && !is_endless && std::fmod(std::floor(position), 2.0) != 0.0;
    }

    /// Visits the passes between two positions, in the order of travel. However a way is cut into steps,
    /// their passes join up to the same.
    template <class Visit>
    void for_each_pass(double from, double to, const Visit& visit) const noexcept {
        if (!repeats()) {
            if (phase_at(from) != phase_at(to)) {
                visit(Pass{phase_at(from), phase_at(to), false, std::abs(phase_at(from) - from)});
            }
            return;
        }
        const bool rises = to > from;
        double cycle = rises ? std::floor(from) : std::ceil(from) - 1.0;
        double start = from;
        for (int count = 0; count < most_passes && from != to; ++count) {
            const double end = rises ? cycle + 1.0 : cycle;
            const bool is_last = rises ? to < end : to > end;
            visit(Pass{phase_in(cycle, start), phase_in(cycle, is_last ? to : end),
                       count > 0 && playback == Playback::loop, std::abs(start - from)});
            if (is_last) {
                return;
            }
            start = end;
            cycle += rises ? 1.0 : -1.0;
        }
    }

private:
    [[nodiscard]] double phase_in(double cycle, double position) const noexcept {
        return runs_back_at(cycle) ? cycle + 1.0 - position : position - cycle;
    }
};

}  // namespace sinew::detail
