#include "readers/gltf/export/tracks.hpp"

#include "readers/gltf/export/document.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace sinew::detail::gltf_export {
namespace {

/// A curve on one side of a moment. Components that its property lacks are zeros.
struct Point {
    glm::vec4 value{0.0F};
    glm::vec4 slope{0.0F};
};

/// The sampler of a curve in which both sides of a jump can be asked for.
class CurveReader {
public:
    CurveReader(const Curve& curve, Property property) : curve_(curve), property_(property) {}

    [[nodiscard]] Point before(float time) const { return at(time, std::ranges::lower_bound(curve_.times, time)); }
    [[nodiscard]] Point after(float time) const { return at(time, std::ranges::upper_bound(curve_.times, time)); }

private:
    enum Part : std::uint8_t { incoming, value, outgoing };

    [[nodiscard]] glm::vec4 read(std::size_t key, Part part = value) const {
        const std::size_t width = component_count(property_);
        const std::size_t place = curve_.interpolation == Interpolation::cubic ? 3 * key + part : key;
        glm::vec4 numbers{0.0F};
        for (std::size_t axis = 0; axis < width; ++axis) {
            numbers[static_cast<int>(axis)] = curve_.values[place * width + axis];
        }
        return numbers;
    }

    [[nodiscard]] Point at(float time, std::vector<float>::const_iterator next_time) const {
        const auto next = static_cast<std::size_t>(next_time - curve_.times.begin());
        if (next == 0 || next == curve_.times.size() || curve_.interpolation == Interpolation::step) {
            return {read(next == 0 ? 0 : next - 1)};
        }
        const float length = curve_.times[next] - curve_.times[next - 1];
        const float share = (time - curve_.times[next - 1]) / length;
        const glm::vec4 from = read(next - 1);
        const glm::vec4 to = read(next);
        if (curve_.interpolation == Interpolation::cubic) {
            return hermite({from, read(next - 1, outgoing)}, {to, read(next, incoming)}, length, share);
        }
        if (property_ == Property::rotation && share > 0.0F && share < 1.0F) {
            const glm::quat turn = glm::slerp(glm::quat{from.w, from}, glm::quat{to.w, to}, share);
            return {{turn.x, turn.y, turn.z, turn.w}};
        }
        return {from == to ? from : glm::mix(from, to, share), (to - from) / length};
    }

    /// At either end it gives exactly that point.
    [[nodiscard]] static Point hermite(const Point& from, const Point& to, float length, float share) {
        const float rest = 1.0F - share;
        return {glm::mix(from.value, to.value, share * share * (3.0F - 2.0F * share)) +
                    length * share * rest * (rest * from.slope - share * to.slope),
                6.0F * share * rest / length * (to.value - from.value) + rest * (1.0F - 3.0F * share) * from.slope +
                    share * (3.0F * share - 2.0F) * to.slope};
    }

    const Curve& curve_;
    Property property_;
};

std::vector<float> join_times(std::span<const Curve* const> curves, Extent extent) {
    std::vector<float> times;
    for (const Curve* curve : curves) {
        for (const float time : curve->times) {
            times.push_back(time > 0.0F ? std::min(time, extent.end) : 0.0F);
        }
    }
    if (extent.reaches_end) {
        times.push_back(extent.end);
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

/// One curve's part of a key.
struct Key {
    glm::vec4 incoming{0.0F};
    glm::vec4 value{0.0F};
    glm::vec4 outgoing{0.0F};
};

/// glTF wants unit rotations even in cubic keys, where a `Curve` may have any.
Key with_unit_rotation(const Key& key) {
    const float length = glm::length(key.value);
    if (!std::isnormal(length)) {
        return {.value = {0.0F, 0.0F, 0.0F, 1.0F}};
    }
    return {key.incoming / length, key.value / length, key.outgoing / length};
}

void add_key(Curve& track, Property property, float time, std::span<const Key> keys) {
    const auto add = [&](glm::vec4 Key::*part) {
        for (const Key& key : keys) {
            const glm::vec4 numbers = (property == Property::rotation ? with_unit_rotation(key) : key).*part;
            for (std::size_t axis = 0; axis < component_count(property); ++axis) {
                track.values.push_back(numbers[static_cast<int>(axis)]);
            }
        }
    };
    track.times.push_back(time);
    if (track.interpolation == Interpolation::cubic) {
        add(&Key::incoming);
        add(&Key::value);
        add(&Key::outgoing);
    } else {
        add(&Key::value);
    }
}

}  // namespace

Curve make_track(std::span<const Curve* const> curves, Property property, Extent extent, Document& document) {
    if (property == Property::morph) {
        for (const Curve* const curve : curves) {
            document.spend(std::span{curve->times}.size_bytes());
        }
    }
    const std::vector<float> times = join_times(curves, extent);
    document.spend(property == Property::morph ? times.size() * curves.size() * sizeof(float) : 0);
    // Each kind can say all that those before it can. A cubic sampler needs two keys.
    Curve track{.interpolation = std::ranges::max(curves, {}, &Curve::interpolation)->interpolation};
    if (times.size() == 1) {
        track.interpolation = std::min(track.interpolation, Interpolation::linear);
    }
    std::vector<Key> arriving(curves.size());
    std::vector<Key> leaving(curves.size());
    for (const float time : times) {
        bool jumps = false;
        for (std::size_t index = 0; index < curves.size(); ++index) {
            const CurveReader curve{*curves[index], property};
            const Point before = curve.before(time);
            const Point after = curve.after(time);
            arriving[index] = {before.slope, before.value, before.slope};
            leaving[index] = {before.slope, after.value, after.slope};
            jumps = jumps || before.value != after.value;
        }
        const float just_before = std::nextafter(time, 0.0F);
        if (jumps && time > 0.0F && (track.times.empty() || track.times.back() < just_before) &&
            (track.interpolation != Interpolation::step || track.times.empty())) {
            add_key(track, property, just_before, arriving);
        }
        add_key(track, property, time, leaving);
    }
    return track;
}

}  // namespace sinew::detail::gltf_export
