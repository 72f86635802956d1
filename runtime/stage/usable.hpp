#pragma once

#include "runtime/host_numbers.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

// What the host hands in for a frame passes through these, so that no sum or product of it can overflow.

namespace sinew::detail {

/// 0 for what is not finite.
[[nodiscard]] inline double usable(double number) noexcept {
    return std::isfinite(number) ? std::clamp(number, -furthest_place, furthest_place) : 0.0;
}

template <glm::length_t Size, class Number>
[[nodiscard]] glm::vec<Size, double> usable(const glm::vec<Size, Number>& vector) noexcept {
    glm::vec<Size, double> result{vector};
    for (glm::length_t axis = 0; axis < Size; ++axis) {
        result[axis] = usable(result[axis]);
    }
    return result;
}

[[nodiscard]] inline double usable_seconds(double seconds) noexcept { return std::max(usable(seconds), 0.0); }

/// A stick's tilt, no longer than 1.
template <glm::length_t Size>
[[nodiscard]] glm::vec<Size, double> usable_tilt(const glm::vec<Size, float>& stick) noexcept {
    const glm::vec<Size, double> tilt = usable(stick);
    return tilt / std::max(glm::length(tilt), 1.0);
}

}  // namespace sinew::detail
