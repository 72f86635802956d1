#pragma once

#include <sinew/core/channel.hpp>

#include <span>
#include <vector>

namespace sinew::detail {

/// A moment of one channel. Rotations are x, y, z, w, and unused components 0.
struct Key {
    float time = 0.0F;
    glm::vec4 value{0.0F};
};

[[nodiscard]] inline glm::vec4 key_value(const glm::vec3& vector) noexcept { return {vector, 0.0F}; }
[[nodiscard]] inline glm::vec4 key_value(const glm::quat& rotation) noexcept {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

[[nodiscard]] bool is_rounding_of(const glm::vec4& one, const glm::vec4& other) noexcept;

/// How far apart two values are: for rotations, in radians.
[[nodiscard]] float difference(Property property, const glm::vec4& one, const glm::vec4& other) noexcept;

/// The value of a linear curve at a time between two of its keys.
[[nodiscard]] glm::vec4 between(Property property, const Key& first, const Key& last, float time) noexcept;

/// The same at any time, of at least one key.
[[nodiscard]] glm::vec4 value_at(Property property, std::span<const Key> keys, float time) noexcept;

/// Few of the keys, whose curve stays within a `difference` of `tolerance` from that of all.
[[nodiscard]] std::vector<Key> reduce_keys(Property property, std::span<const Key> keys, float tolerance);

/// A linear curve, in which each rotation has the sign that is nearest to the one before.
[[nodiscard]] Curve to_curve(Property property, std::span<const Key> keys);

/// Turns a run of values into keys. A value that holds gets one at each end only, and the last value just one.
class KeyRecorder {
public:
    /// Times must rise.
    void add(float time, const glm::vec4& value);

    [[nodiscard]] const std::vector<Key>& keys() const noexcept { return keys_; }

private:
    std::vector<Key> keys_;
    float last_time_ = 0.0F;
};

}  // namespace sinew::detail
