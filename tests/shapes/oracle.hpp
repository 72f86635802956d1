#pragma once

#include "tests/support/models.hpp"

// Shapes from their definitions, for checking the queries and the fits.

namespace sinew::test {

inline glm::mat4 matrix_of(const RigidTransform& place) { return to_matrix(Transform{place.position, place.rotation}); }

/// How far a point in a shape's own frame is outside it. Negative inside.
inline float outside(Shape shape, const glm::vec3& size, glm::vec3 point) {
    if (shape == Shape::box) {
        const glm::vec3 beyond = glm::abs(point) - size;
        return glm::length(glm::max(beyond, 0.0F)) + std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0F);
    }
    point.y -= shape == Shape::capsule ? std::clamp(point.y, -size.y / 2, size.y / 2) : 0.0F;
    return glm::length(point) - size.x;
}

/// The same for a point in the frame of the shape's bone.
inline float outside(const HitShape& shape, const glm::vec3& point) {
    return outside(shape.shape, shape.size, glm::conjugate(shape.offset.rotation) * (point - shape.offset.position));
}

/// A point on the surface, in the shape's own frame. A box's edges and corners get their share.
inline glm::vec3 on_surface(Shape shape, const glm::vec3& size, Random& random) {
    const glm::vec3 way = glm::normalize(random.vector());
    if (shape == Shape::box) {
        return glm::clamp(2.0F * way, -1.0F, 1.0F) * size;
    }
    const float half = shape == Shape::capsule ? size.y / 2 : 0.0F;
    return random.below(2) == 0 ? way * size.x + y_axis * std::copysign(half, way.y)
                                : glm::normalize(way * glm::vec3{1, 0, 1}) * size.x + y_axis * random.number() * half;
}

}  // namespace sinew::test
