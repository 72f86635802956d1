#pragma once

#include "runtime/pose_layout.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace sinew::detail {

/// A curve with key times of its own, and the place in a pose that it writes. It points into the clip.
struct Track {
    std::span<const float> times{};
    const float* values = nullptr;
    const BezierEase* eases = nullptr;
    Place place{};
    std::uint32_t width = 1;  ///< Floats in one value.
};

/// Linear and slerp tracks that share their key times, copied so that one search serves them all
/// and kernels load their keys without gathering.
struct TrackBundle {
    TrackBundle(std::span<const Track> rotations, std::span<const Track> numbers);

    std::span<const float> times;
    std::vector<std::uint32_t> rotation_places;  ///< Of x.
    std::uint32_t rotation_stride = 0;
    std::vector<std::uint32_t> number_places;
    /// For each key: rows of the rotations' x, y, z and w, signed to lie near the key before; a row
    /// of their squared arcs to the next key; and a row of the numbers. Padded at the end only.
    std::vector<float> keys;
    std::size_t key_size = 0;
};

/// The curves of a clip that change with time, grouped by the kernel that samples them.
struct Tracks {
    std::vector<TrackBundle> bundles;
    std::vector<Track> steps;
    std::vector<Track> lines;
    std::vector<Track> eased_lines;
    std::vector<Track> cubics;
    std::vector<Track> arcs;  ///< Rotations by slerp.
    std::vector<Track> eased_arcs;

    void add(const Curve& curve, Property property, Place place);

    /// Moves the lines and arcs that have their key times in common onto bundles.
    void bundle();
};

/// The two keys about a time, which are the same one outside the keys.
struct KeySpan {
    std::size_t from = 0;
    std::size_t to = 0;
    float fraction = 0.0F;
};

[[nodiscard]] inline KeySpan find_keys(std::span<const float> times, double seconds) noexcept {
    const auto time = static_cast<float>(seconds);
    // The last key at or before the time. The search has no branch to mispredict.
    std::size_t key = 0;
    for (std::size_t count = times.size(); count > 1; count -= count / 2) {
        key += times[key + count / 2] <= time ? count / 2 : 0;
    }
    if (key + 1 == times.size() || !(times[key] <= time)) {
        return {key, key, 0.0F};
    }
    const double fraction = (seconds - times[key]) / (double{times[key + 1]} - times[key]);
    return {key, key + 1, std::max(static_cast<float>(fraction), 0.0F)};
}

}  // namespace sinew::detail
