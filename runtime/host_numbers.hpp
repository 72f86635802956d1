#pragma once

#include <sinew/runtime/timeline.hpp>

#include <glm/vec3.hpp>

#include <cmath>

// Times and places are added up from frame to frame, so one huge number would swallow every later step. The host's
// are taken only within these bounds. Each test also fails for a number that is not finite.

namespace sinew::detail {

/// Beyond this a double no longer holds whole units.
inline constexpr double furthest_place = 1e15;

/// For a time of either sign, or a speed.
[[nodiscard]] inline bool is_usable_time(double seconds) noexcept { return std::abs(seconds) <= max_seconds; }

/// The time that passes in a frame for which the host gives this.
[[nodiscard]] inline double elapsed(double seconds) noexcept {
    return seconds > 0.0 && seconds <= max_seconds ? seconds : 0.0;
}

[[nodiscard]] inline bool is_usable_place(const glm::dvec3& place) noexcept {
    return std::abs(place.x) <= furthest_place && std::abs(place.y) <= furthest_place &&
           std::abs(place.z) <= furthest_place;
}

}  // namespace sinew::detail
