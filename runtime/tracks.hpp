#pragma once

#include "runtime/key_times.hpp"
#include "runtime/pose_layout.hpp"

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
    KeyIndex index{};
};

/// Linear and slerp tracks that share their key times, copied so that one search serves them all
/// and kernels load their keys without gathering.
struct TrackBundle {
    TrackBundle(std::span<const Track> rotations, std::span<const Track> numbers);

    std::span<const float> times;
    KeyIndex index{times};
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

    /// Moves the lines and arcs that have their key times in common onto bundles, and indexes the rest.
    void bundle();
};

}  // namespace sinew::detail
