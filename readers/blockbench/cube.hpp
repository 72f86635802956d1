#pragma once

#include "readers/blockbench/polygon.hpp"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace sinew::detail::blockbench {

/// The order of a cube's faces: +X, -Z, -X, +Z, +Y, -Y.
inline constexpr std::array<std::string_view, 6> face_names{"east", "north", "west", "south", "up", "down"};

struct CubeFace {
    glm::vec4 uv{0.0F};  ///< u1, v1, u2, v2. A reversed pair flips the image.
    int rotation = 0;    ///< Of the image, in degrees clockwise, by quarter turns.
    FaceTexture texture{};
};

/// All six faces laid out as an unfolded box.
struct BoxUv {
    glm::vec2 offset{0.0F};
    bool mirror = false;
    bool whole_units = true;  ///< The cube's size is rounded down first.
};

/// A box in the editor's space and units, whichever file it came from.
struct Cube {
    glm::dvec3 from{0.0};  ///< Doubles, as box UV rounds their difference down.
    glm::dvec3 to{0.0};    ///< Below `from`, it turns the box inside out.
    glm::vec3 origin{0.0F};
    glm::vec3 rotation{0.0F};  ///< Degrees about `origin`.
    float inflate = 0.0F;
    glm::vec3 stretch{1.0F};        ///< Of the inflated box, about its centre.
    bool rescale = false;           ///< Widens it, so that rotated it spans what it did unrotated.
    std::optional<BoxUv> box_uv{};  ///< Replaces the faces' own `uv` and `rotation`.
    std::array<std::optional<CubeFace>, 6> faces{};
};

/// The space that a cube fills, in the editor's space and units.
struct Box {
    glm::vec3 half_size{0.0F};
    RigidTransform place{};
};

[[nodiscard]] Box cube_box(const Cube& cube);

/// The faces that are present and have an area.
[[nodiscard]] std::vector<Polygon> cube_polygons(const Cube& cube);

}  // namespace sinew::detail::blockbench
