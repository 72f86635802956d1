#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

// Records as the formats store them. Nothing is checked, so a test can write any defect.

namespace sinew::test {

/// The bytes of the values, one after another.
template <class... Values>
std::string pack(const Values&... values) {
    std::string bytes;
    const auto append = [&]<class Value>(const Value& value) {
        if constexpr (std::is_same_v<Value, std::string>) {
            bytes += value;
        } else {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
        }
    };
    (append(values), ...);
    return bytes;
}

/// A text as MMD pads it: a NUL, then junk.
inline std::string field(std::string text, std::size_t size = 20) {
    text += '\0';
    text.resize(size, '\xFD');
    return text;
}

/// Records behind their count.
template <class Count>
std::string counted(const std::vector<std::string>& records) {
    std::string bytes = pack(static_cast<Count>(records.size()));
    for (const std::string& record : records) {
        bytes += record;
    }
    return bytes;
}

struct VmdCameraKey {
    std::uint32_t frame = 0;
    float distance = -45.0F;
    glm::vec3 target{0.0F, 10.0F, 0.0F};
    glm::vec3 angles{0.0F};
    std::int32_t degrees = 30;
    bool orthographic = false;
    std::array<std::uint8_t, 24> curves{};  ///< With all control points at one corner, nothing eases.
};

/// A motion of camera keys alone.
inline std::string camera_vmd(const std::vector<VmdCameraKey>& keys) {
    std::string bytes =
        pack(field("Vocaloid Motion Data 0002", 30), field("camera"), 0, 0, static_cast<std::uint32_t>(keys.size()));
    for (const VmdCameraKey& key : keys) {
        bytes += pack(key.frame, key.distance, key.target, key.angles, key.curves, key.degrees, key.orthographic);
    }
    return bytes;
}

}  // namespace sinew::test
