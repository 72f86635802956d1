#include "assembly/obstacles.hpp"
#include "assembly/steps.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <bit>

namespace sinew::detail {
namespace {

/// Whether the part's own physics moves the body.
bool is_cloth(const RigidBody& body, const Piece& piece) {
    return body.is_simulated() && (!body.bone.valid() || piece.owns(body.bone));
}

/// From the part's model space to the draft's, for what rests on that bone. The two may rest in different poses.
glm::mat4 rest_shift(BoneIndex bone, Piece& piece, Draft& draft) {
    const BoneIndex frame = frame_of(bone, piece, draft);
    return draft.rest_matrix(frame) *
           (bone.valid() ? inverse_or_identity(piece.model().skeleton().rest_matrices()[bone]) : glm::mat4{1.0F});
}

/// Returns by how much lengths grow.
float shift(RigidTransform& place, const glm::mat4& matrix) {
    place = {glm::vec3{matrix * glm::vec4{place.position, 1.0F}}, to_transform(matrix).rotation * place.rotation};
    return std::abs(mean_scale(matrix));
}

/// Gives the bodies from `first` on groups that no earlier body has, so that each side collides as it did alone.
void separate_groups(std::size_t first, const Piece& piece, Draft& draft) {
    std::vector<RigidBody>& bodies = draft.parts.rig.bodies;
    const std::span earlier = std::span{bodies}.first(first);
    const std::span added = std::span{bodies}.subspan(first);
    const auto groups_of = [](std::span<const RigidBody> side) {
        std::uint32_t groups = 0;
        for (const RigidBody& body : side) {
            groups |= body.groups;
        }
        return groups;
    };
    const std::uint32_t used = groups_of(added);
    const std::uint32_t free = ~groups_of(earlier);
    if (std::popcount(used) > std::popcount(free)) {
        draft.report.warn(Code::limit_exceeded, piece.place(),
                          "the 32 collision groups are used up, so its bodies share groups with other pieces");
        return;
    }
    // The nth used bit becomes the nth free one.
    const auto moved = [&](std::uint32_t bits) {
        std::uint32_t result = 0;
        for (std::uint32_t from = used, to = free; from != 0; from &= from - 1, to &= to - 1) {
            result |= (bits >> std::countr_zero(from) & 1U) << std::countr_zero(to);
        }
        return result;
    };
    for (RigidBody& body : added) {
        body.groups = moved(body.groups);
        body.collides_with = moved(body.collides_with);
    }
    for (RigidBody& body : earlier) {
        body.collides_with &= ~moved(used);
    }
}

/// The body's own obstacles, or if it has none, ones made from its colliders.
void find_body_obstacles(const Piece& piece, Draft& draft) {
    const Rig& body = draft.body.rig();
    std::vector<RigidBody>& bodies = draft.parts.rig.bodies;
    for (std::size_t index = 0; index < body.bodies.size(); ++index) {
        if (is_obstacle(body.bodies[index])) {
            draft.body_obstacles.emplace_back(index);
        }
    }
    if (!draft.body_obstacles.empty()) {
        return;
    }
    const std::size_t first = bodies.size();
    for (const Collider& collider : body.colliders) {
        if (is_obstacle(collider)) {
            draft.body_obstacles.emplace_back(bodies.size());
            bodies.push_back(to_body(collider, draft.body.skeleton()));
        }
    }
    separate_groups(first, piece, draft);
}

/// Cloth that starts inside an obstacle, as a waistband does, would be thrown out, and so ignores its groups.
void collide_with_body(std::span<RigidBody> added, Draft& draft) {
    for (RigidBody& cloth : added) {
        if (!cloth.is_simulated()) {
            continue;
        }
        std::uint32_t hit = 0;
        std::uint32_t ignored = 0;
        for (const BodyIndex index : draft.body_obstacles) {
            RigidBody& obstacle = draft.parts.rig.bodies[index];
            (contains(obstacle, cloth.rest.position) ? ignored : hit) |= obstacle.groups;
            obstacle.collides_with |= cloth.groups;
        }
        cloth.collides_with |= hit & ~ignored;
    }
}

void add_joints(Piece& piece, Draft& draft) {
    const Rig& from = piece.model().rig();
    carry_over(piece, from.joints, draft.parts.rig.joints, [&](Joint& joint, std::size_t /*index*/) {
        const RigidBody& first = from.bodies[joint.first];
        const RigidBody& cloth = is_cloth(first, piece) ? first : from.bodies[joint.second];
        if (!is_cloth(cloth, piece) || !remap(joint.first, piece.bodies) || !remap(joint.second, piece.bodies)) {
            return false;
        }
        const float scale = shift(joint.rest, rest_shift(cloth.bone, piece, draft));
        joint.linear.min *= scale;
        joint.linear.max *= scale;
        joint.angular.stiffness *= scale * scale;
        return true;
    });
}

}  // namespace

void add_bodies(Piece& piece, Draft& draft) {
    const Rig& from = piece.model().rig();
    Rig& to = draft.parts.rig;
    piece.bodies.resize(from.bodies.size());
    if (std::ranges::none_of(from.bodies, [&piece](const RigidBody& body) { return is_cloth(body, piece); })) {
        return;
    }
    if (std::ranges::none_of(to.bodies, &RigidBody::is_simulated)) {
        const float spring_rate = to.physics.spring_steps_per_second;
        to.physics = from.physics;
        to.physics.spring_steps_per_second = spring_rate;
    }
    if (piece.part->collides_with_body && draft.body_obstacles.empty()) {
        find_body_obstacles(piece, draft);
    }
    const std::size_t first = to.bodies.size();
    piece.bodies = carry_over<BodyIndex>(piece, from.bodies, to.bodies, [&](RigidBody& body, std::size_t /*index*/) {
        if (piece.left_out(body.bone)) {
            return false;
        }
        if (!is_cloth(body, piece)) {
            body.mode = BodyMode::follows_bone;
            body.is_ragdoll = false;
        }
        body.size *= shift(body.rest, rest_shift(body.bone, piece, draft));
        body.bone = body.bone.valid() || !body.is_simulated() ? frame_of(body.bone, piece, draft) : body.bone;
        return true;
    });
    separate_groups(first, piece, draft);
    if (piece.part->collides_with_body) {
        collide_with_body(std::span{to.bodies}.subspan(first), draft);
    }
    add_joints(piece, draft);
}

}  // namespace sinew::detail
