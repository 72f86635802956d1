#include "shapes.hpp"

#include <glm/vec4.hpp>

namespace sample {
namespace {

void add_triangle(Mesh& mesh, const std::array<std::size_t, 3>& corners) {
    const auto edge = [&](std::size_t from) {
        return mesh.vertices[corners[(from + 1) % 3]].position - mesh.vertices[corners[from]].position;
    };
    if (glm::length(glm::cross(edge(0), edge(1))) < 1e-9F) {
        return;
    }
    mesh.triangles.push_back(corners);
    // Weighting by the angle at each corner keeps the quads' diagonals from showing.
    const vec3 normal = glm::normalize(glm::cross(edge(0), edge(1)));
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const float cosine = -glm::dot(glm::normalize(edge(corner)), glm::normalize(edge((corner + 2) % 3)));
        mesh.vertices[corners[corner]].normal += normal * std::acos(std::clamp(cosine, -1.0F, 1.0F));
    }
}

/// Normalises the normals, which vertices in one place share, as on a seam or at a tip.
void smooth_normals(Mesh& mesh) {
    const std::vector<Vertex> separate = mesh.vertices;
    for (Vertex& vertex : mesh.vertices) {
        vec3 sum{0};
        for (const Vertex& other : separate) {
            if (glm::distance(other.position, vertex.position) < 1e-5F) {
                sum += other.normal;
            }
        }
        vertex.normal = glm::length(sum) > 0 ? glm::normalize(sum) : vec3{0, 0, 1};
    }
}

Mesh tessellate(const Grid& grid, Swatch swatch, const Surface& surface) {
    Mesh mesh;
    for (std::size_t row = 0; row <= grid.rows; ++row) {
        for (std::size_t column = 0; column <= grid.columns; ++column) {
            const SurfacePoint point = surface({fraction(column, grid.columns), fraction(row, grid.rows)});
            mesh.vertices.push_back({.position = point.position, .uv = atlas_uv(swatch, point.paint)});
        }
    }
    for (std::size_t row = 0; row < grid.rows; ++row) {
        for (std::size_t column = 0; column < grid.columns; ++column) {
            const std::size_t above = row * (grid.columns + 1) + column;
            const std::size_t below = above + grid.columns + 1;
            add_triangle(mesh, {above, below, above + 1});
            add_triangle(mesh, {above + 1, below, below + 1});
        }
    }
    smooth_normals(mesh);
    return mesh;
}

/// Turns the mesh inside out if, on the whole, it looks toward `behind`.
Mesh facing_away_from(Mesh mesh, const vec3& behind) {
    float agreement = 0;
    for (const Vertex& vertex : mesh.vertices) {
        agreement += glm::dot(vertex.normal, vertex.position - behind);
    }
    if (agreement < 0) {
        for (Vertex& vertex : mesh.vertices) {
            vertex.normal = -vertex.normal;
        }
        for (auto& corners : mesh.triangles) {
            std::swap(corners[1], corners[2]);
        }
    }
    return mesh;
}

/// A curve through the rings that never overshoots them, so that a cuff or a sole keeps its edge.
glm::vec4 profile(const std::vector<Ring>& rings, float along) {
    const std::size_t last = rings.size() - 1;
    const auto value = [&](std::size_t index) {
        return glm::vec4{rings[index].y, rings[index].half_width, rings[index].half_depth, rings[index].z};
    };
    const auto slope = [&](std::size_t index) {
        const glm::vec4 before = index == 0 ? value(1) - value(0) : value(index) - value(index - 1);
        const glm::vec4 after = index == last ? before : value(index + 1) - value(index);
        return (before * glm::abs(after) + after * glm::abs(before)) / (glm::abs(before) + glm::abs(after) + 1e-9F);
    };
    const float place = along * static_cast<float>(last);
    const std::size_t span = std::min(static_cast<std::size_t>(place), last - 1);
    return hermite(value(span), slope(span), value(span + 1), slope(span + 1), place - static_cast<float>(span));
}

}  // namespace

Mesh tube(const Grid& grid, Swatch swatch, const Surface& surface) {
    Mesh mesh = tessellate(grid, swatch, surface);
    mesh.drop_unused_vertices();
    vec3 sum{0};
    for (const Vertex& vertex : mesh.vertices) {
        sum += vertex.position;
    }
    return facing_away_from(mesh, sum / static_cast<float>(mesh.vertices.size()));
}

Mesh decal(const Grid& grid, Swatch swatch, const Surface& surface) {
    return facing_away_from(tessellate(grid, swatch, surface), {0, 0, -100});
}

vec2 ring_point(float around, float squareness) {
    const vec2 circle{-std::sin(2 * pi * around), -std::cos(2 * pi * around)};
    return circle /
           power(power(std::abs(circle.x), squareness) + power(std::abs(circle.y), squareness), 1 / squareness);
}

Mesh lathe(Swatch swatch, const std::vector<Ring>& rings, const LatheOptions& options) {
    float top = rings.front().y;
    float bottom = top;
    for (const Ring& ring : rings) {
        top = std::max(top, ring.y);
        bottom = std::min(bottom, ring.y);
    }
    return tube({options.columns, (rings.size() - 1) * options.rows_per_ring}, swatch, [&](const vec2& at) {
        const glm::vec4 cut = profile(rings, at.y);
        const vec2 level = ring_point(at.x, options.squareness) * vec2{cut[1], cut[2]};
        return SurfacePoint{{level.x, cut[0], level.y + cut[3]}, {at.x, (top - cut[0]) / (top - bottom)}};
    });
}

Mesh sweep(Swatch swatch, const Strand& strand) {
    vec3 facing = strand.facing;  // Carried from row to row, so that the strand doesn't twist.
    return tube(strand.grid, swatch, [&](const vec2& at) {
        const vec3 forward = glm::normalize(spline(strand.path, at.y + 0.01F) - spline(strand.path, at.y - 0.01F));
        const vec3 across = glm::normalize(glm::cross(forward, facing));
        facing = glm::cross(across, forward);
        const vec2 offset = ring_point(at.x) * std::max(spline(strand.widths, at.y), 0.0F);
        return SurfacePoint{spline(strand.path, at.y) + across * offset.x + facing * offset.y * strand.flatness, at};
    });
}

Mesh coil(Swatch swatch, const vec2& radii, float thickness) {
    return tube({18, 8}, swatch, [&](const vec2& at) {
        const vec2 section = ring_point(at.y) * thickness;
        const vec2 level = ring_point(at.x) * (radii + section.y);
        return SurfacePoint{{level.x, section.x, level.y}, at};
    });
}

Mesh placed(Mesh part, const vec3& offset, const quat& turn) {
    for (Vertex& vertex : part.vertices) {
        vertex.position = turn * vertex.position + offset;
        vertex.normal = turn * vertex.normal;
    }
    return part;
}

}  // namespace sample
