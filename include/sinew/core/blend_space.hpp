#pragma once

#include <glm/vec2.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace sinew {

struct BlendPoint {
    std::string clip{};  ///< Its name in a `ClipLibrary`.
    glm::vec2 position{0.0F};
};

inline constexpr std::size_t max_blend_points = 32;

/// Clips laid out along one or two parameters, such as speed and direction. At a point, its clip plays alone.
/// All clips stay at the same share of their lengths, so their steps must start on the same foot.
struct BlendSpace {
    std::string x{};                   ///< A parameter's name.
    std::string y{};                   ///< Another, or empty for one dimension.
    std::vector<BlendPoint> points{};  ///< One to `max_blend_points`, at different places.
};

}  // namespace sinew
