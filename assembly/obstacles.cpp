#include "assembly/obstacles.hpp"

#include "runtime/rotations.hpp"

namespace sinew::detail {
namespace {

/// A capsule about a body's centre, in the body's frame.
struct Core {
    glm::vec3 half_axis{0.0F};
    float radius = 0.0F;
};

Core core_of(const RigidBody& body) noexcept {
    if (body.shape != Shape::box) {
        return {{0.0F, body.shape == Shape::capsule ? body.size.y / 2.0F : 0.0F, 0.0F}, body.size.x};
    }
    const glm::vec3& size = body.size;
    const int longest = size.x >= std::max(size.y, size.z) ? 0 : 1 + static_cast<int>(size.z > size.y);
    Core core{.radius = std::min({size.x, size.y, size.z})};
    core.half_axis[longest] = size[longest] - core.radius;
    return core;
}

}  // namespace

bool is_obstacle(const RigidBody& body) noexcept {
    return body.bone.valid() && (!body.is_simulated() || body.is_ragdoll) && body.groups != 0 &&
           body.collides_with != 0;
}

bool is_obstacle(const Collider& collider) noexcept {
    return collider.bone.valid() && !collider.inside && collider.kind != Collider::Kind::plane;
}

Collider to_collider(const RigidBody& body, const Skeleton& skeleton) {
    const Core core = core_of(body);
    const glm::mat4& frame = skeleton.rest_matrices()[body.bone];
    const glm::vec3 reach = body.rest.rotation * core.half_axis;
    return {.name = body.name,
            .bone = body.bone,
            .kind = reach == glm::vec3{0.0F} ? Collider::Kind::sphere : Collider::Kind::capsule,
            .position = into_frame(frame, body.rest.position - reach),
            .end = into_frame(frame, body.rest.position + reach),
            .radius = core.radius};
}

RigidBody to_body(const Collider& collider, const Skeleton& skeleton) {
    const bool is_capsule = collider.kind == Collider::Kind::capsule;
    const glm::mat4& frame = skeleton.rest_matrices()[collider.bone];
    const glm::vec3 start{frame * glm::vec4{collider.position, 1.0F}};
    const glm::vec3 end = is_capsule ? glm::vec3{frame * glm::vec4{collider.end, 1.0F}} : start;
    RigidBody body{.name = collider.name, .bone = collider.bone};
    body.shape = is_capsule ? Shape::capsule : Shape::sphere;
    body.size = {collider.radius, glm::distance(start, end), 0.0F};
    body.rest = {(start + end) / 2.0F, rotation_between({0.0F, 1.0F, 0.0F}, end - start)};
    return body;
}

bool contains(const RigidBody& body, const glm::vec3& point) noexcept {
    const glm::vec3 local = glm::abs(glm::conjugate(body.rest.rotation) * (point - body.rest.position));
    if (body.shape == Shape::box) {
        return glm::all(glm::lessThan(local, body.size));
    }
    const Core core = core_of(body);
    return glm::length(glm::max(local - core.half_axis, 0.0F)) < core.radius;
}

}  // namespace sinew::detail
