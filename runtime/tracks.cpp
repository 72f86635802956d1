#include "runtime/tracks.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <map>

namespace sinew::detail {
namespace {

/// Writes one rotation track into its column of a bundle's keys.
void copy_rotations(const Track& track, std::size_t column, TrackBundle& bundle) {
    const std::size_t row = bundle.rotation_places.size();
    glm::dvec4 previous{0.0};
    for (std::size_t key = 0; key < track.times.size(); ++key) {
        const float* const source = track.values + 4 * key;
        float* const target = &bundle.keys[key * bundle.key_size + column];
        glm::dvec4 rotation{source[0], source[1], source[2], source[3]};
        rotation = glm::dot(rotation, previous) < 0.0 ? -rotation : rotation;
        for (int axis = 0; axis < 4; ++axis) {
            target[static_cast<std::size_t>(axis) * row] = static_cast<float>(rotation[axis]);
        }
        if (key > 0) {
            const double arc = 2.0 * std::asin(glm::distance(rotation, previous) / 2.0);
            (target - bundle.key_size)[4 * row] = static_cast<float>(arc * arc);
        }
        previous = rotation;
    }
}

struct TimesBefore {
    bool operator()(std::span<const float> a, std::span<const float> b) const noexcept {
        return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
    }
};

}  // namespace

TrackBundle::TrackBundle(std::span<const Track> rotations, std::span<const Track> numbers)
    : times((rotations.empty() ? numbers : rotations).front().times) {
    for (const Track& track : rotations) {
        rotation_places.push_back(track.place.first);
        rotation_stride = track.place.stride;
    }
    for (const Track& track : numbers) {
        for (std::uint32_t component = 0; component < track.width; ++component) {
            number_places.push_back(track.place.first + component * track.place.stride);
        }
    }
    key_size = 5 * rotation_places.size() + number_places.size();
    keys.resize(times.size() * key_size + max_lanes);

    for (std::size_t column = 0; column < rotations.size(); ++column) {
        copy_rotations(rotations[column], column, *this);
    }
    std::size_t column = 5 * rotation_places.size();
    for (const Track& track : numbers) {
        for (std::size_t key = 0; key < times.size(); ++key) {
            std::copy_n(track.values + key * track.width, track.width, &keys[key * key_size + column]);
        }
        column += track.width;
    }
}

void Tracks::add(const Curve& curve, Property property, Place place) {
    const Track track{curve.times, curve.values.data(), curve.eases.data(), place,
                      static_cast<std::uint32_t>(component_count(property))};
    const bool is_rotation = property == Property::rotation;
    switch (curve.interpolation) {
        case Interpolation::step: steps.push_back(track); break;
        case Interpolation::linear: (is_rotation ? arcs : lines).push_back(track); break;
        case Interpolation::cubic: cubics.push_back(track); break;
        case Interpolation::eased: (is_rotation ? eased_arcs : eased_lines).push_back(track); break;
    }
}

void Tracks::bundle() {
    struct Group {
        std::vector<Track> arcs;
        std::vector<Track> lines;
    };
    std::map<std::span<const float>, Group, TimesBefore> groups;
    for (const Track& track : std::exchange(arcs, {})) {
        groups[track.times].arcs.push_back(track);
    }
    for (const Track& track : std::exchange(lines, {})) {
        groups[track.times].lines.push_back(track);
    }
    // Fewer tracks would leave most lanes idle, and are better gathered with the others.
    constexpr std::size_t fewest_tracks = 4;
    for (const auto& [times, group] : groups) {
        if (group.arcs.size() + group.lines.size() >= fewest_tracks) {
            bundles.emplace_back(group.arcs, group.lines);
        } else {
            arcs.insert(arcs.end(), group.arcs.begin(), group.arcs.end());
            lines.insert(lines.end(), group.lines.begin(), group.lines.end());
        }
    }
    for (std::vector<Track>* const tracks : {&steps, &lines, &eased_lines, &cubics, &arcs, &eased_arcs}) {
        for (Track& track : *tracks) {
            track.index = KeyIndex{track.times};
        }
    }
}

}  // namespace sinew::detail
