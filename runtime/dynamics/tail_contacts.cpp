#include "runtime/dynamics/tail_contacts.hpp"

#include "runtime/dynamics/rigid_transforms.hpp"

namespace sinew::detail {
namespace {

glm::vec3 nearest_on_segment(const glm::vec3& start, const glm::vec3& end, const glm::vec3& point) noexcept {
    const glm::vec3 line = end - start;
    const float along = glm::dot(point - start, line);
    return along <= 0.0F ? start : start + line * std::min(along / glm::dot(line, line), 1.0F);
}

/// The box is about the origin.
glm::vec3 push_from_box(const glm::vec3& half_size, const glm::vec3& ball, float radius) noexcept {
    if (const glm::vec3 nearest = glm::clamp(ball, -half_size, half_size); nearest != ball) {
        return push_from_capsule(nearest, nearest, 0.0F, false, ball, radius);
    }
    const glm::vec3 depth = half_size - glm::abs(ball);
    const int axis = depth.x < std::min(depth.y, depth.z) ? 0 : (depth.y < depth.z ? 1 : 2);
    glm::vec3 push{0.0F};
    push[axis] = std::copysign(depth[axis] + radius, ball[axis]);
    return push;
}

glm::vec3 push_from(const Obstacle& obstacle, const glm::vec3& ball, float radius) noexcept {
    const glm::vec3 local = inverse(obstacle.to) * ball;
    const glm::vec3 end{0.0F, obstacle.shape == Shape::capsule ? obstacle.size.y / 2.0F : 0.0F, 0.0F};
    return obstacle.to.rotation * (obstacle.shape == Shape::box
                                       ? push_from_box(obstacle.size, local, radius)
                                       : push_from_capsule(-end, end, obstacle.size.x, false, local, radius));
}

/// Turns the tail about the head until it has gone as far as the push along that, or as far as it can.
glm::vec3 swung_by(glm::vec3 push, const glm::vec3& head, const glm::vec3& tail) noexcept {
    const float depth = glm::length(push);
    if (!make_unit(push)) {
        return tail;
    }
    const glm::vec3 bone = tail - head;
    const float length = glm::length(bone);
    const float along = std::min(glm::dot(bone, push) + depth, length);
    glm::vec3 aside = flattened(bone, push);
    if (glm::length(aside) < 1e-4F * length || !make_unit(aside)) {
        aside = vector_part(rotation_between(push, -push));  // Any direction that is square to it.
    }
    return head + push * along + aside * std::sqrt(std::max(length * length - along * along, 0.0F));
}

}  // namespace

glm::vec3 push_from_capsule(const glm::vec3& start, const glm::vec3& end, float capsule_radius, bool inside,
                            const glm::vec3& ball, float radius) noexcept {
    const glm::vec3 way = ball - nearest_on_segment(start, end, ball);
    const float distance = glm::length(way);
    const float allowed = inside ? std::min(distance, std::max(capsule_radius - radius, 0.0F))
                                 : std::max(distance, capsule_radius + radius);
    return distance > 0.0F ? way * (allowed / distance - 1.0F) : glm::vec3{0.0F};
}

glm::vec3 clear_of(const Environment& environment, const glm::vec3& head, glm::vec3 tail, float radius,
                   float rest_height) noexcept {
    for (const Obstacle& obstacle : environment.obstacles) {
        tail = swung_by(push_from(obstacle, tail, radius), head, tail);
    }
    if (const std::optional<GroundPlane>& ground = environment.ground; ground && rest_height >= ground->lowest_rest) {
        const float depth = ground->height + radius - glm::dot(tail, ground->normal);
        tail = swung_by(ground->normal * std::max(depth, 0.0F), head, tail);
    }
    return tail;
}

}  // namespace sinew::detail
