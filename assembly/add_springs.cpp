#include "assembly/obstacles.hpp"
#include "assembly/steps.hpp"

#include <algorithm>
#include <cmath>

namespace sinew::detail {
namespace {

/// The body's own colliders, or if it has none, ones made from its rigid bodies.
const std::vector<ColliderIndex>& body_colliders(Draft& draft) {
    const Rig& body = draft.body.rig();
    std::vector<ColliderIndex>& found = draft.body_colliders;
    if (!found.empty()) {
        return found;
    }
    for (std::size_t index = 0; index < body.colliders.size(); ++index) {
        if (is_obstacle(body.colliders[index])) {
            found.emplace_back(index);
        }
    }
    if (found.empty()) {
        for (const RigidBody& solid : body.bodies) {
            if (is_obstacle(solid)) {
                found.emplace_back(draft.parts.rig.colliders.size());
                draft.parts.rig.colliders.push_back(to_collider(solid, draft.body.skeleton()));
            }
        }
    }
    return found;
}

/// Keeps a joint's look at another rate of steps. `step_ratio` is the new step's length over the old.
void change_step(SpringJoint& joint, float step_ratio) noexcept {
    if (step_ratio != 1.0F) {
        joint.drag = 1.0F - std::pow(1.0F - joint.drag, step_ratio);
        joint.stiffness *= step_ratio;
        joint.gravity *= step_ratio;
    }
}

/// Those that a spring of the part's own bones names.
std::vector<bool> needed_colliders(const Piece& piece) {
    const Rig& rig = piece.model().rig();
    std::vector<bool> is_needed(rig.colliders.size());
    for (const Spring& spring : rig.springs) {
        if (std::ranges::any_of(spring.joints, [&](const SpringJoint& joint) { return piece.owns(joint.bone); })) {
            for (const ColliderIndex collider : spring.colliders) {
                is_needed[collider] = !piece.left_out(rig.colliders[collider].bone);
            }
        }
    }
    return is_needed;
}

}  // namespace

void add_springs(Piece& piece, Draft& draft) {
    const Rig& from = piece.model().rig();
    Rig& to = draft.parts.rig;
    const std::vector<bool> is_needed = needed_colliders(piece);
    const auto colliders =
        carry_over<ColliderIndex>(piece, from.colliders, to.colliders, [&](Collider& collider, std::size_t index) {
            if (is_needed[index]) {
                collider.bone = frame_of(collider.bone, piece, draft);
                collider.radius *= piece.scale();
            }
            return is_needed[index];
        });

    carry_over(piece, from.springs, to.springs, [&](Spring& spring, std::size_t /*index*/) {
        std::erase_if(spring.joints, [&piece](const SpringJoint& joint) { return !piece.owns(joint.bone); });
        if (spring.joints.empty()) {
            return false;
        }
        if (to.springs.empty()) {
            to.physics.spring_steps_per_second = from.physics.spring_steps_per_second;
        }
        for (SpringJoint& joint : spring.joints) {
            remap(joint.bone, piece.map.bones);
            joint.radius *= piece.scale();
            change_step(joint, from.physics.spring_steps_per_second / to.physics.spring_steps_per_second);
        }
        remap(spring.center, piece.map.bones);
        keep_adapted(spring.colliders, [&colliders](ColliderIndex& collider) { return remap(collider, colliders); });
        if (piece.part->collides_with_body) {
            const std::vector<ColliderIndex>& of_body = body_colliders(draft);
            draft.spend(std::span{of_body}.size_bytes(), piece);
            spring.colliders.insert(spring.colliders.end(), of_body.begin(), of_body.end());
        }
        return true;
    });
}

}  // namespace sinew::detail
