#pragma once

#include "mesh.hpp"
#include "textures.hpp"

// Smooth surfaces. Each faces outward, and has normals and UVs but no influences yet.

namespace sample {

/// How many quads a surface has each way.
struct Grid {
    std::size_t columns = 0;
    std::size_t rows = 0;
};

/// A point of a surface, and where it lies on its swatch.
struct SurfacePoint {
    vec3 position{0};
    vec2 paint{0};
};

/// Takes x and y in 0..1.
using Surface = std::function<SurfacePoint(const vec2&)>;

/// A surface whose columns close into a ring. Its first and last rows may shrink to points.
Mesh tube(const Grid& grid, Swatch swatch, const Surface& surface);

/// An open patch that faces the front. It keeps every vertex of the grid, so two of one grid can morph.
Mesh decal(const Grid& grid, Swatch swatch, const Surface& surface);

/// A point of the unit ring as x and z: at the back for 0 and 1, at the front for a half.
/// A `squareness` of 2 gives a circle, and more a rounded square.
vec2 ring_point(float around, float squareness = 2);

/// A level cut through a turned shape.
struct Ring {
    float y = 0;
    float half_width = 0;
    float half_depth = 0;
    float z = 0;
};

struct LatheOptions {
    std::size_t columns = 16;
    std::size_t rows_per_ring = 2;
    float squareness = 2;
};

/// An upright shape through rings listed from the top. The swatch spans its height.
Mesh lathe(Swatch swatch, const std::vector<Ring>& rings, const LatheOptions& options = {});

/// A shape that follows a curve, such as a lock of hair or a finger.
struct Strand {
    std::vector<vec3> path{};
    std::vector<float> widths{};  ///< Half widths, spread evenly along the path.
    float flatness = 1;           ///< Thickness over width.
    vec3 facing{0, 0, 1};         ///< Where its broad side looks at the start.
    Grid grid{6, 10};
};

Mesh sweep(Swatch swatch, const Strand& strand);

/// A ring of cloth about the Y axis.
Mesh coil(Swatch swatch, const vec2& radii, float thickness);

/// Turns a part about the origin and then moves it.
Mesh placed(Mesh part, const vec3& offset, const quat& turn = {1, 0, 0, 0});

}  // namespace sample
