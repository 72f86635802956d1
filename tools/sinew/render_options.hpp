#pragma once

#include "tools/sinew/arguments.hpp"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace sinew::cli {

inline constexpr Option output_option{"-o", "OUT.png", "The file to write."};
inline constexpr Option size_option{"--size", "W[xH]", "Pixels for each time: 1024 for one, 400x560 for several."};
inline constexpr Option columns_option{"--columns", "N", "How many times stand in a row of the contact sheet."};
inline constexpr Option view_option{"--view", "VIEW",
                                    "front, back, left, right, top, bottom, or YAW[,PITCH] in degrees."};
inline constexpr Option focus_option{"--focus", "BONE", "Frame what this bone carries, such as a face."};
inline constexpr Option background_option{"--background", "RGB", "RRGGBB, RRGGBBAA, white, black or transparent."};
inline constexpr Option skeleton_option{"--skeleton", "", "Draw the bones over the model."};
inline constexpr Option normals_option{"--normals", "", "Show normals as colours."};

/// What the options above ask of a picture.
struct RenderOptions {
    /// Throws `UsageError`.
    RenderOptions(const Arguments& arguments, std::size_t time_count);

    std::string_view output{};
    glm::uvec2 cell{};   ///< Pixels for each time.
    glm::uvec2 cells{};  ///< Columns and rows.
    glm::vec2 view{};    ///< Yaw and pitch, in radians.
    std::optional<std::string_view> focus{};
    std::optional<std::string_view> camera{};  ///< The file whose camera stands in for the two above.
    glm::vec4 background{};
    bool skeleton = false;
    bool normals = false;
};

}  // namespace sinew::cli
