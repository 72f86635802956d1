#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <string_view>

// What the reader and the writer of outfit files, and the command line, agree on.

namespace sinew::detail::definitions {

inline constexpr std::uint32_t newest_outfit_version = 1;
inline constexpr std::array<std::string_view, 3> mapping_kinds{"name", "role", "pairs"};
inline constexpr std::array<std::string_view, 4> rebind_kinds{"never", "to_frames", "to_joints", "in_place"};

/// From a double, so that every angle has degrees that give it exactly.
[[nodiscard]] constexpr float to_radians(double degrees) noexcept {
    return static_cast<float>(degrees * std::numbers::pi / 180.0);
}

}  // namespace sinew::detail::definitions
