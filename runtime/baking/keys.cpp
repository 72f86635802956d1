#include "runtime/baking/keys.hpp"

#include "runtime/rotations.hpp"

namespace sinew::detail {
namespace {

glm::quat as_rotation(const glm::vec4& value) noexcept { return {value.w, value.x, value.y, value.z}; }

/// Whether the first and the last key can stand for all.
bool is_straight(Property property, std::span<const Key> keys, float tolerance) noexcept {
    constexpr float widest_turn = 2.0F;  // Near a half turn, players differ on which way round to go.
    if (property == Property::rotation && difference(property, keys.front().value, keys.back().value) > widest_turn) {
        return false;
    }
    return std::all_of(keys.begin() + 1, keys.end() - 1, [&](const Key& key) {
        return difference(property, key.value, between(property, keys.front(), keys.back(), key.time)) <= tolerance;
    });
}

/// How many of the leading keys are straight: two at least. It gallops ahead, then closes in by halves.
std::size_t straight_count(Property property, std::span<const Key> keys, float tolerance) noexcept {
    std::size_t straight = 2;
    std::size_t bent = keys.size() + 1;
    for (std::size_t stride = 1; bent - straight > 1; stride = std::min(2 * stride, keys.size())) {
        const std::size_t count = straight + std::min(stride, (bent - straight) / 2);
        (is_straight(property, keys.first(count), tolerance) ? straight : bent) = count;
    }
    return straight;
}

}  // namespace

bool is_rounding_of(const glm::vec4& one, const glm::vec4& other) noexcept {
    constexpr float rounding = 1e-6F;
    return std::abs(one.x - other.x) <= rounding && std::abs(one.y - other.y) <= rounding &&
           std::abs(one.z - other.z) <= rounding && std::abs(one.w - other.w) <= rounding;
}

float difference(Property property, const glm::vec4& one, const glm::vec4& other) noexcept {
    if (property != Property::rotation) {
        return glm::distance(one, other);
    }
    // The chord, which unlike the dot product is exact for small angles.
    return 2.0F * glm::distance(one, glm::dot(one, other) < 0.0F ? -other : other);
}

glm::vec4 between(Property property, const Key& first, const Key& last, float time) noexcept {
    const float share = (time - first.time) / (last.time - first.time);
    return property == Property::rotation
               ? key_value(turn_towards(as_rotation(first.value), as_rotation(last.value), share))
               : first.value + share * (last.value - first.value);
}

glm::vec4 value_at(Property property, std::span<const Key> keys, float time) noexcept {
    const auto next =
        std::partition_point(keys.begin() + 1, keys.end(), [time](const Key& key) { return key.time <= time; });
    return next == keys.end() || time <= next[-1].time ? next[-1].value : between(property, next[-1], *next, time);
}

std::vector<Key> reduce_keys(Property property, std::span<const Key> keys, float tolerance) {
    std::vector<Key> kept{keys.front()};
    while (keys.size() > 1) {
        keys = keys.subspan(straight_count(property, keys, tolerance) - 1);
        kept.push_back(keys.front());
    }
    return kept;
}

Curve to_curve(Property property, std::span<const Key> keys) {
    const auto width = static_cast<glm::length_t>(component_count(property));
    Curve curve;
    glm::vec4 value{0.0F};
    for (const Key& key : keys) {
        value = property == Property::rotation && glm::dot(value, key.value) < 0.0F ? -key.value : key.value;
        curve.times.push_back(key.time);
        for (glm::length_t component = 0; component < width; ++component) {
            curve.values.push_back(value[component]);
        }
    }
    return curve;
}

void KeyRecorder::add(float time, const glm::vec4& value) {
    if (keys_.empty() || !is_rounding_of(value, keys_.back().value)) {
        if (!keys_.empty() && keys_.back().time < last_time_) {
            keys_.push_back({last_time_, keys_.back().value});
        }
        keys_.push_back({time, value});
    }
    last_time_ = time;
}

}  // namespace sinew::detail
