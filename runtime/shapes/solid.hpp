#pragma once

#include <sinew/core/bodies.hpp>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>

#include <optional>

namespace sinew::detail {

/// A shape under an affine map, which may make a sphere an ellipsoid and shear a box.
struct Solid {
    Shape shape = Shape::sphere;
    glm::dvec3 size{0.0};
    glm::dmat3 axes{1.0};
    glm::dvec3 center{0.0};

    /// From the middle to the centre of a cap. A sphere is a capsule with no length.
    [[nodiscard]] double half_length() const noexcept { return shape == Shape::capsule ? size.y / 2.0 : 0.0; }

    /// Whether the map is finite, and collapses no direction.
    [[nodiscard]] bool is_proper() const noexcept;
};

[[nodiscard]] inline glm::dmat3 axes_of(const glm::quat& rotation) noexcept {
    return glm::mat3_cast(glm::normalize(glm::dquat{rotation}));
}

struct Entry {
    double distance = 0.0;
    glm::dvec3 normal{0.0};
};

/// Where a ray from the origin, along a unit direction, is first in a proper solid.
[[nodiscard]] std::optional<Entry> find_entry(const Solid& solid, const glm::dvec3& direction) noexcept;

/// Whether two finite solids share a point.
[[nodiscard]] bool overlap(const Solid& first, const Solid& second) noexcept;

}  // namespace sinew::detail
