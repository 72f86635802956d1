#pragma once

#include "runtime/animation/voice.hpp"

namespace sinew::detail {

/// The voices of one layer: the one that plays, and those that are fading out.
///
/// A fade that is interrupted freezes each voice's share, and all of them then fade out together. What
/// their shares leave of 1 goes to the layers beneath.
struct Mixer {
    /// With more at once, the faintest makes way.
    static constexpr std::size_t most_voices = 16;

    Mixer(int layer, std::pmr::memory_resource* memory) : order(layer), voices(memory) {}

    /// Null after a stop.
    [[nodiscard]] Voice* playing() noexcept { return is_playing ? &voices.back() : nullptr; }
    [[nodiscard]] const Voice* playing() const noexcept { return is_playing ? &voices.back() : nullptr; }

    /// Whether it has been stopped, and its fade has no more than that left.
    [[nodiscard]] bool ends_within(double seconds) const noexcept {
        return !is_playing && fade_seconds - fade_elapsed <= seconds;
    }

    /// Fades to the voice, or to nothing. It allocates only for a voice, and not if `voices` has room or is full.
    void switch_to(std::optional<Voice> voice, const Fade& new_fade, const AnimationContext& context);

    void advance(Interval interval, AnimationContext& context) noexcept;

    /// Lays the voices over `pose`. If `is_blank`, that is taken as reset whatever it holds. Returns whether it still
    /// is.
    bool write(Pose& pose, bool is_blank, AnimationContext& context) const noexcept;

    int order;
    std::pmr::vector<Voice> voices;
    bool is_playing = false;    ///< Whether the last voice is the one that plays.
    float fade_seconds = 0.0F;  ///< 0 once the fade is over.
    double fade_elapsed = 0.0;

private:
    [[nodiscard]] float share_of(const Voice& voice, double faded_in) const noexcept;
    [[nodiscard]] double faded_in() const noexcept;
    void make_room() noexcept;
    void finish_fade() noexcept;
    void step(const Interval& interval, AnimationContext& context) noexcept;
    void mix(Pose& pose, bool is_blank, AnimationContext& context) const noexcept;
};

}  // namespace sinew::detail
