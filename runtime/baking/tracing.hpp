#pragma once

#include "runtime/baking/leverage.hpp"

namespace sinew::detail::baking {

/// A performance as straight lines. Lists have one item for each track.
struct Trace {
    std::vector<KeyRecorder> recorders{};  ///< Empty for an untouched track.
    std::vector<float> leverages{};        ///< The greatest in any frame.
    /// Where the lines are furthest from the performance, and by about how many metres, if that is over the tolerance.
    float worst_time = 0.0F;
    float worst_error = 0.0F;
    std::size_t worst_track = 0;  ///< The one that adds most to it.
};

/// Samples at each of the rising times, and between them wherever straight lines would stray by `tolerance` metres.
[[nodiscard]] Trace trace(Performance& performance, const Leverage& leverage, std::span<const float> times,
                          float tolerance, Job& job);

}  // namespace sinew::detail::baking
