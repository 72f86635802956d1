// How springs carry their motion over to another model.

#include "runtime/dynamics/identity.hpp"
#include "runtime/dynamics/spring_simulation.hpp"

namespace sinew::detail {

SpringSimulation::Kept SpringSimulation::blank() const {
    Kept kept{.clock = clock_, .frame = frame_};
    kept.joint_names.resize(skeleton_.size());
    for (const Joint& joint : joints_) {
        const BoneIndex above = joint.above != nullptr ? joint.above->definition->bone : BoneIndex{};
        kept.joint_names[joint.definition->bone] = identity_of(joint.definition->bone, skeleton_) +
                                                   identity_of(joint.definition->tail) + identity_of(above, skeleton_) +
                                                   identity_of(rig_.springs[joint.spring].center, skeleton_);
    }
    for (const Collider& collider : rig_.colliders) {
        kept.collider_names.push_back(identity_of(collider.bone, skeleton_));
    }
    return kept;
}

std::optional<SpringSimulation::Kept> SpringSimulation::keep() const {
    if (needs_reset_) {
        return std::nullopt;
    }
    Kept kept = blank();
    kept.joints.resize(skeleton_.size());
    for (const Joint& joint : joints_) {
        kept.joints[joint.definition->bone] = Kept::Tail{joint, centers_[joint.spring].animated};
    }
    for (const PlacedCollider& collider : colliders_) {
        kept.colliders.emplace_back(collider.bone);
    }
    return kept;
}

SpringSimulation::Kept SpringSimulation::adapt(const Kept& old) const {
    Kept kept = blank();
    kept.joints = Pairing{old.joint_names, kept.joint_names}.carry(old.joints);
    kept.colliders = Pairing{old.collider_names, kept.collider_names}.carry(old.colliders);
    kept.clock.carry_on_from(old.clock);
    kept.frame.carry_on_from(old.frame);
    return kept;
}

void SpringSimulation::resume(std::optional<Kept> adapted, bool has_pose_jumped) noexcept {
    needs_reset_ = true;
    inherited_ = std::move(adapted);
    has_pose_jumped_ = has_pose_jumped;
}

void SpringSimulation::inherit(const Kept& kept) noexcept {
    clock_ = kept.clock;
    frame_.carry_on_from(kept.frame);
    for (Joint& joint : joints_) {
        const std::optional<Kept::Tail>& old = kept.joints[joint.definition->bone];
        if (old && !has_pose_jumped_) {
            static_cast<JointMotion&>(joint) = old->motion;
            centers_[joint.spring].animated = old->center;
        } else if (old) {
            bend(joint, old->motion);
        } else if (joint.above != nullptr) {
            bend(joint, JointMotion{joint});  // What it hangs from may have just moved.
        }
    }
    for (std::size_t index = 0; index < colliders_.size() && !has_pose_jumped_; ++index) {
        colliders_[index].bone = kept.colliders[index].value_or(colliders_[index].bone);
    }
}

void SpringSimulation::bend(Joint& joint, const JointMotion& like) const noexcept {
    const glm::mat4 frame = joint.above != nullptr ? joint.above->swung * joint.animated.now : joint.animated.now;
    const auto tail_at = [&](const glm::quat& swing) {
        return glm::vec3{centers_[joint.spring].inverse * frame * glm::vec4{swing * joint.definition->tail, 1.0F}};
    };
    joint.last_swing = like.last_swing;
    joint.swing = like.swing;
    joint.last_tail = tail_at(like.last_swing);
    joint.tail = tail_at(like.swing);
    joint.swung = frame * glm::mat4_cast(like.swing);
}

}  // namespace sinew::detail
