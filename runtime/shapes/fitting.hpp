#pragma once

#include <sinew/core/bodies.hpp>

#include <glm/mat3x3.hpp>

#include <span>

// Shapes around points, of which there must be at least one.

namespace sinew::detail {

struct Fit {
    Shape shape = Shape::sphere;
    glm::vec3 size{0.0F};
    RigidTransform place{};

    [[nodiscard]] float volume() const noexcept;
};

/// A shape with these axes. On each side, the share `spill` of the points may stay outside.
[[nodiscard]] Fit fit_along(std::span<const glm::vec3> points, Shape shape, const glm::quat& axes, float spill = 0.0F);

/// A shape that holds all the points: the smallest along their own axes or along those of their frame.
[[nodiscard]] Fit fit_around(std::span<const glm::vec3> points, std::span<const Shape> kinds);

}  // namespace sinew::detail
