#pragma once

#include <sinew/core/image.hpp>
#include <sinew/core/transform.hpp>

#include <cstdint>
#include <memory>

namespace sinew {

struct Camera {
    glm::mat4 view{1.0F};        ///< From the world, relative to `origin`, to an eye that looks along -Z.
    glm::mat4 projection{1.0F};  ///< Perspective or orthographic, to OpenGL's clip space.
    glm::dvec3 origin{0.0};      ///< A place near the eye. It is subtracted in double precision.
};

/// The world's one light, and how surfaces take it. Colours are sRGB, as a colour picker gives them.
struct Lighting {
    glm::vec3 direction{-0.55F, 0.55F, 0.65F};  ///< Towards the light, in the world. Of any length but 0.
    glm::vec3 color{1.0F};
    glm::vec3 rim_color{0.28F, 0.26F, 0.22F};  ///< Brightens the lit side of the silhouette. Black: none.
    float rim_width = 0.3F;                    ///< From 0 to 1, where it reaches what faces the eye.
    /// The world's ramp, lit at the top and shaded at the bottom. Null: a built-in one.
    std::shared_ptr<const Image> ramp{};
    bool model_ramps = true;  ///< False: the world's ramp stands in for each material's own.
    bool sphere_maps = true;  ///< False: only layers are drawn, of the kinds of sphere map.
};

/// The axis that is "ahead" for the host's objects.
enum class Forward : std::uint8_t { plus_z, minus_z };

struct DrawOptions {
    Lighting lighting{};
    /// `FrameData::placement` is that of a holder, and the model faces along this axis of it.
    Forward forward = Forward::plus_z;
    bool outlines = true;
    /// Shows each world-space normal n, after its normal map, as the colour `(n + 1) / 2`.
    bool normals_as_color = false;
    /// False: a crowd's see-through sections are instanced too, and may blend out of order where members overlap.
    bool sort_see_through = true;
};

/// A line of an overlay. Its ends are in the world, relative to the camera's origin.
struct Line {
    glm::vec3 from{0.0F};
    glm::vec3 to{0.0F};
    glm::vec4 color{1.0F};  ///< sRGB, with alpha.
};

struct LineOptions {
    float width = 1.5F;       ///< Pixels.
    bool depth_test = false;  ///< False: the lines show through what is in front of them.
};

}  // namespace sinew
