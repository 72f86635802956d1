#include "runtime/humanoid/posture_writer.hpp"

#include "runtime/humanoid/figure.hpp"
#include "runtime/rotations.hpp"

namespace sinew::detail {
namespace {

/// A pose in model space. Of the rig it follows inherited rotations, on which whole limbs may hang.
class PoseMatrices final : public BoneMatrices {
public:
    PoseMatrices(const HumanoidPlan& plan, const Pose& pose) noexcept : plan_(plan), pose_(pose) {}

    /// Keeps the matrices of bones with roles, so none may be asked for before it has its final pose.
    [[nodiscard]] glm::mat4 of(BoneIndex bone) noexcept override {
        glm::mat4 matrix{1.0F};
        for (BoneIndex above = bone; above.valid(); above = plan_.model->skeleton()[above].parent) {
            if (const std::optional<glm::mat4>& known = known_[plan_.roles[above]]) {
                matrix = *known * matrix;
                break;
            }
            Transform local = pose_.local(above);
            local.rotation = local.rotation * inherited(above);
            matrix = to_matrix(local) * matrix;
        }
        if (bone.valid() && plan_.roles[bone] != BoneRole::none) {
            known_[plan_.roles[bone]] = matrix;
        }
        return matrix;
    }

    [[nodiscard]] glm::quat inherited(BoneIndex bone) const noexcept {
        const Inheritance* const rule = plan_.inheritances[bone];
        if (rule == nullptr) {
            return no_rotation;
        }
        const glm::quat& rest = plan_.model->skeleton()[rule->source].rest.rotation;
        return share_of(glm::conjugate(rest) * pose_.local(rule->source).rotation, rule->rotation);
    }

private:
    const HumanoidPlan& plan_;
    const Pose& pose_;
    ByRole<std::optional<glm::mat4>> known_;
};

/// 0 for what is not a number.
float usable(float weight) noexcept { return weight > 0.0F ? std::min(weight, 1.0F) : 0.0F; }

HumanoidPose blended(HumanoidPose from, const HumanoidPose& to) noexcept {
    from.hips_weight = is_finite(to.hips) ? usable(to.hips_weight) : 0.0F;
    from.hips = from.hips_weight > 0.0F ? glm::mix(from.hips, to.hips, from.hips_weight) : from.hips;
    for (const BoneRole role : body_roles) {
        HumanoidPose::Joint& joint = from[role];
        glm::quat rotation = to[role].rotation;
        joint.weight = make_unit(rotation) && is_finite(to[role].shift) ? usable(to[role].weight) : 0.0F;
        if (joint.weight > 0.0F) {
            joint.rotation = turn_towards(joint.rotation, rotation, joint.weight);
            joint.shift = glm::mix(joint.shift, to[role].shift, joint.weight);
        }
    }
    return from;
}

/// The roles that have weight, and the loose bones that have to follow them.
ByRole<bool> roles_to_write(const HumanoidPlan& plan, const HumanoidPose& posture) noexcept {
    ByRole<bool> moves;
    ByRole<bool> is_written;
    moves[BoneRole::none] = posture.hips_weight > 0.0F;
    for (const BoneRole role : body_roles) {
        moves[role] = posture[role].weight > 0.0F || moves[role_above(role)];
        is_written[role] = plan.has(role) && (plan.joints[role].is_loose ? moves[role] : posture[role].weight > 0.0F);
    }
    return is_written;
}

class Writer {
public:
    Writer(const HumanoidPlan& plan, const Figure& figure, Pose& pose) noexcept
        : plan_(plan), skeleton_(plan.model->skeleton()), figure_(figure), pose_(pose), matrices_(plan, pose) {}

    /// So that whatever else hangs on the carrier comes along.
    void move_carrier() noexcept {
        if (const BoneIndex bone = plan_.carrier.bone; bone.valid()) {
            const glm::vec3 way = figure_.places[BoneRole::hips] - plan_.t_pose.places[BoneRole::hips];
            const glm::vec3 place = plan_.facing * (plan_.carrier.frame.position + way);
            pose_.set_translation(bone, into_frame(matrices_.of(skeleton_[bone].parent), place));
        }
    }

    void clear_links(BoneRole role) noexcept {
        for (const HumanoidPlan::Link& link : plan_.joints[role].links) {
            pose_.set_rotation(link.bone, link.rotation);
        }
    }

    void place_joint(BoneRole role) noexcept {
        const HumanoidPlan::Joint& joint = plan_.joints[role];
        const BoneIndex bone = plan_.bones[role];
        const glm::quat turn = joint.twist ? hand_over_twist(role, *joint.twist) : figure_.turns[role];
        const glm::mat4 parent = matrices_.of(skeleton_[bone].parent);
        turn_bone(bone, parent, plan_.facing * turn * joint.rotation);

        constexpr float least_shift = 1e-5F;  // In leg lengths.
        const glm::vec3 place = plan_.facing * figure_.places[role];
        const glm::vec3 unmoved = parent * glm::vec4{pose_.local(bone).translation, 1.0F};
        if ((joint.is_loose && role != BoneRole::hips) ||
            glm::distance(place, unmoved) > least_shift * (plan_.t_pose.leg_length + glm::length(place))) {
            pose_.set_translation(bone, into_frame(parent, place));
        }
        static_cast<void>(matrices_.of(bone));  // Kept for the bones below.
    }

    /// Limits and iterations would bend the limb otherwise, so the chain rests; but its goal is where blends with
    /// other clips, and other chains, expect it.
    void follow_with_goal(IkChainIndex index) noexcept {
        pose_.set_ik(index, 0.0F);
        const IkChain& chain = plan_.model->rig().ik_chains[index];
        const auto is_carried = [&](BoneIndex bone) { return skeleton_.carries(chain.goal, bone); };
        if (std::ranges::none_of(plan_.bones.items, is_carried)) {
            const std::span<const glm::mat4> rest = skeleton_.rest_matrices();
            const glm::mat4 effector = matrices_.of(chain.effector);
            const glm::mat4 parent = matrices_.of(skeleton_[chain.goal].parent);
            const glm::quat turn = rotation_of(effector) * glm::conjugate(rotation_of(rest[chain.effector]));
            turn_bone(chain.goal, parent, turn * rotation_of(rest[chain.goal]));
            pose_.set_translation(chain.goal, into_frame(parent, effector[3]));
        }
    }

private:
    void turn_bone(BoneIndex bone, const glm::mat4& parent, const glm::quat& wanted) noexcept {
        const Transform& rest = skeleton_[bone].rest;
        const glm::quat turn = wanted * glm::conjugate(rotation_of(parent * to_matrix(rest)));
        pose_.set_rotation(bone,
                           turn_in_frame(parent, turn) * rest.rotation * glm::conjugate(matrices_.inherited(bone)));
    }

    /// Gives the twist bone the roll of the upper arm, or of the forearm and hand. Returns the swing that is left.
    glm::quat hand_over_twist(BoneRole role, const HumanoidPlan::Twist& twist) noexcept {
        const glm::vec3 along = glm::normalize(plan_.t_pose.offset(role_after(role)));
        const auto roll = [&](const glm::quat& from, const glm::quat& to) {
            return twist_about(glm::conjugate(from) * to, along);
        };
        const ByRole<glm::quat>& turns = figure_.turns;
        const glm::quat swing = turns[role] * glm::conjugate(roll(turns[role_above(role)], turns[role]));
        const glm::quat taken = roll(swing, turns[as_left(role) == BoneRole::left_lower_arm ? role_after(role) : role]);
        const glm::quat own{taken.w, twist.axis * glm::dot(vector_part(taken), along)};
        pose_.set_rotation(twist.part.bone, skeleton_[twist.part.bone].rest.rotation * own);
        return swing;
    }

    const HumanoidPlan& plan_;
    const Skeleton& skeleton_;
    const Figure& figure_;
    Pose& pose_;
    PoseMatrices matrices_;
};

}  // namespace

void write_posture(const HumanoidPlan& plan, const HumanoidPose& posture, Pose& pose) noexcept {
    PoseMatrices before{plan, pose};
    const HumanoidPose present = read_posture(plan, before);
    HumanoidPose wanted = blended(present, posture);
    if (wanted.hips_weight == 0.0F) {  // The hips turn on the spot.
        const glm::vec3 drift =
            Figure{plan, wanted}.places[BoneRole::hips] - Figure{plan, present}.places[BoneRole::hips];
        wanted.hips -= drift / plan.t_pose.leg_length;
    }
    const Figure figure{plan, wanted};
    const ByRole<bool> is_written = roles_to_write(plan, wanted);

    Writer writer{plan, figure, pose};
    if (wanted.hips_weight > 0.0F) {
        writer.move_carrier();
    }
    for (const BoneRole role : plan.order) {
        if (is_written[role]) {
            writer.clear_links(role);
        }
    }
    for (const BoneRole role : plan.order) {
        if (is_written[role]) {
            writer.place_joint(role);
        }
    }
    for (const IkChainIndex chain : plan.chains) {
        const auto is_posed = [&](const IkLink& link) { return is_written[plan.roles[link.bone]]; };
        if (std::ranges::any_of(plan.model->rig().ik_chains[chain].links, is_posed)) {
            writer.follow_with_goal(chain);
        }
    }
}

}  // namespace sinew::detail
