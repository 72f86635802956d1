#include "runtime/shapes/solid.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace sinew::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double squared(const glm::dvec3& vector) noexcept { return glm::dot(vector, vector); }

/// A ray in a solid's own frame, where its direction may have any length.
struct Line {
    glm::dvec3 origin{0.0};
    glm::dvec3 direction{0.0};
};

/// The distances between which a line is inside something.
struct Passage {
    double in = -infinity;
    double out = infinity;

    [[nodiscard]] Passage within(const Passage& other) const noexcept {
        return {std::max(in, other.in), std::min(out, other.out)};
    }
    [[nodiscard]] bool is_ahead() const noexcept { return in <= out && out >= 0.0; }
};

constexpr Passage nowhere{infinity, -infinity};

Passage through_slab(const Line& line, int axis, double half_width) noexcept {
    if (line.direction[axis] == 0.0) {
        return std::abs(line.origin[axis]) <= half_width ? Passage{} : nowhere;
    }
    const double near_side = std::copysign(half_width, -line.direction[axis]);
    return {(near_side - line.origin[axis]) / line.direction[axis],
            (-near_side - line.origin[axis]) / line.direction[axis]};
}

/// From the nearest approach, which unlike the quadratic's discriminant stays exact far away.
Passage through_ball(const Line& line, double radius) noexcept {
    const double speed = squared(line.direction);
    if (speed == 0.0) {
        return squared(line.origin) <= radius * radius ? Passage{} : nowhere;
    }
    const double nearest = -glm::dot(line.origin, line.direction) / speed;
    const double depth = radius * radius - squared(line.origin + nearest * line.direction);
    return depth < 0.0 ? nowhere : Passage{nearest - std::sqrt(depth / speed), nearest + std::sqrt(depth / speed)};
}

std::optional<Entry> enter_box(const Line& line, const glm::dvec3& half_size) noexcept {
    Passage inside;
    glm::dvec3 normal{0.0};
    for (int axis = 0; axis < 3; ++axis) {
        const Passage slab = through_slab(line, axis, half_size[axis]);
        if (slab.in > inside.in) {
            normal = glm::dvec3{0.0};
            normal[axis] = -line.direction[axis];
        }
        inside = inside.within(slab);
    }
    return inside.is_ahead() ? std::optional{Entry{inside.in, normal}} : std::nullopt;
}

std::optional<Entry> enter_capsule(const Line& line, double radius, double half_length) noexcept {
    const glm::dvec3 cap{0.0, half_length, 0.0};
    const glm::dvec3 level{1.0, 0.0, 1.0};
    const Passage tube = through_ball({line.origin * level, line.direction * level}, radius);
    double first = infinity;
    for (const Passage& part :
         {through_ball({line.origin - cap, line.direction}, radius),
          through_ball({line.origin + cap, line.direction}, radius), tube.within(through_slab(line, 1, half_length))}) {
        first = part.is_ahead() ? std::min(first, part.in) : first;
    }
    if (first == infinity) {
        return std::nullopt;
    }
    const glm::dvec3 point = line.origin + first * line.direction;
    return Entry{first, point - glm::clamp(point, -cap, cap)};
}

/// The point of the solid that lies furthest along a direction.
glm::dvec3 support(const Solid& solid, const glm::dvec3& direction) noexcept {
    const glm::dvec3 way = direction * solid.axes;
    glm::dvec3 point = glm::sign(way) * solid.size;
    if (solid.shape != Shape::box) {
        point = squared(way) > 0.0 ? glm::normalize(way) * solid.size.x : glm::dvec3{0.0};
        point.y += std::copysign(solid.half_length(), way.y);
    }
    return solid.center + solid.axes * point;
}

/// Up to four corners, and the point between them that is nearest to the origin.
struct Simplex {
    std::array<glm::dvec3, 4> corners{};
    std::size_t size = 0;
    glm::dvec3 nearest{infinity};

    /// Sets `nearest`, unless the origin projects outside the corners.
    void project() noexcept {
        glm::dmat3 edges{0.0};
        glm::dmat3 padding{1.0};
        for (int edge = 0; edge + 1 < static_cast<int>(size); ++edge) {
            edges[edge] = corners[static_cast<std::size_t>(edge) + 1] - corners[0];
            padding[edge][edge] = 0.0;
        }
        const glm::dvec3 shares = glm::inverse(glm::transpose(edges) * edges + padding) * (-corners[0] * edges);
        if (shares.x >= 0.0 && shares.y >= 0.0 && shares.z >= 0.0 && shares.x + shares.y + shares.z <= 1.0) {
            nearest = corners[0] + edges * shares;
        }
    }

    /// Of the simplices that a new corner forms with some of these, the one nearest to the origin.
    [[nodiscard]] Simplex with(const glm::dvec3& corner) const noexcept {
        Simplex best;
        for (unsigned kept = 0; kept < 1U << size; ++kept) {
            Simplex candidate{{corner}, 1};
            for (std::size_t old = 0; old < size; ++old) {
                if ((kept >> old & 1U) != 0) {
                    candidate.corners[candidate.size++] = corners[old];
                }
            }
            candidate.project();
            best = squared(candidate.nearest) < squared(best.nearest) ? candidate : best;
        }
        return best;
    }
};

}  // namespace

bool Solid::is_proper() const noexcept {
    // About its thinnest direction over its widest. Float matrices leave no less of a scale of 0.
    constexpr double least_thickness = 1e-6;
    double lengths = 0.0;
    double areas = 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        lengths += squared(axes[axis]);
        areas += squared(glm::cross(axes[axis], axes[(axis + 1) % 3]));
    }
    const bool is_line = !(std::sqrt(areas) > least_thickness * lengths);
    return !is_line && std::abs(glm::determinant(axes)) > least_thickness * std::sqrt(lengths * areas) &&
           std::isfinite(squared(center) + squared(size));
}

std::optional<Entry> find_entry(const Solid& solid, const glm::dvec3& direction) noexcept {
    const glm::dmat3 inverse = glm::inverse(solid.axes);
    const Line line{inverse * -solid.center, inverse * direction};
    const std::optional<Entry> entry = solid.shape == Shape::box
                                           ? enter_box(line, solid.size)
                                           : enter_capsule(line, solid.size.x, solid.half_length());
    if (!entry) {
        return std::nullopt;
    }
    const glm::dvec3 normal = entry->normal * inverse;
    const bool crosses_surface = entry->distance >= 0.0 && squared(normal) > 0.0;
    return Entry{std::max(entry->distance, 0.0), crosses_surface ? glm::normalize(normal) : -direction};
}

// Gilbert, Johnson and Keerthi's search of the solids' difference for the origin.
bool overlap(const Solid& first, const Solid& second) noexcept {
    constexpr int most_steps = 64;
    constexpr double touching = 1e-7;  // Metres.
    Simplex simplex{.nearest = first.center - second.center};
    for (int step = 0; step < most_steps && simplex.size < 4 && glm::length(simplex.nearest) > touching; ++step) {
        const glm::dvec3 corner = support(first, -simplex.nearest) - support(second, simplex.nearest);
        if (glm::dot(corner, simplex.nearest) > touching * glm::length(simplex.nearest)) {
            return false;
        }
        simplex = simplex.with(corner);
    }
    return true;
}

}  // namespace sinew::detail
