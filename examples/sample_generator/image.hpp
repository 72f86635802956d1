#pragma once

#include "maths.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace sample {

/// Red, green and blue in 0..1, as sRGB.
using Color = vec3;

constexpr Color rgb(std::uint32_t hex) {
    return Color{(hex >> 16U) & 0xFFU, (hex >> 8U) & 0xFFU, hex & 0xFFU} / 255.0F;
}

/// The character's colours.
namespace colors {
inline constexpr Color skin = rgb(0xFFE4CF);
inline constexpr Color blush = rgb(0xFFA69A);
inline constexpr Color hair = rgb(0xEE7B48);
inline constexpr Color hair_dark = rgb(0xC24E38);
inline constexpr Color hair_light = rgb(0xFFBE7D);
inline constexpr Color lash = rgb(0x47222A);
inline constexpr Color mouth = rgb(0x9C3440);
inline constexpr Color teal = rgb(0x2AA5A0);
inline constexpr Color teal_dark = rgb(0x1B747F);
inline constexpr Color mint = rgb(0x9CF0CE);
inline constexpr Color navy = rgb(0x323C5E);
inline constexpr Color cream = rgb(0xFFF6E2);
inline constexpr Color gold = rgb(0xFAC649);
inline constexpr Color leather = rgb(0x9A5B3A);
inline constexpr Color leather_dark = rgb(0x5C3630);
inline constexpr Color berry = rgb(0xC93A56);
inline constexpr Color berry_dark = rgb(0x96284A);
inline constexpr Color violet = rgb(0x5B4B9E);
inline constexpr Color ink = rgb(0x33283A);          ///< The outline of cloth.
inline constexpr Color cloth_shade = rgb(0xC4BBD6);  ///< Multiplies cloth that is turned from the light.
inline constexpr Color white = rgb(0xFFFFFF);
}  // namespace colors

class Image {
public:
    Image(int width, int height);

    void set(int x, int y, const Color& color);

    /// The bytes of a PNG file.
    [[nodiscard]] std::string png() const;

private:
    int width_;
    int height_;
    std::vector<std::uint8_t> bytes_;
};

}  // namespace sample
