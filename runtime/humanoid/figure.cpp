#include "runtime/humanoid/figure.hpp"

#include "runtime/rotations.hpp"

namespace sinew::detail {
namespace {

/// The joint whose turn swings this one about the place above it.
BoneRole swung_by(BoneRole role) noexcept { return role == BoneRole::hips ? role : role_above(role); }

void pass_on_missing_bones(const HumanoidPlan& plan, ByRole<glm::quat>& turns) noexcept {
    // The top of the back carries the shoulders, however few bones lie below it.
    for (const BoneRole role : {BoneRole::upper_chest, BoneRole::chest, BoneRole::spine}) {
        if (plan.has(role)) {
            turns[role] = turns[BoneRole::upper_chest];
            break;
        }
    }
    for (const Limb& limb : limbs) {
        if (!plan.has(limb.lower)) {
            const glm::vec3 upper = turns[limb.upper] * plan.t_pose.offset(limb.lower);
            const glm::vec3 lower = turns[limb.lower] * plan.t_pose.offset(limb.end);
            turns[limb.upper] = rotation_between(upper, upper + lower) * turns[limb.upper];
        }
    }
    for (const BoneRole role : body_roles) {
        if (!plan.has(role) && role != BoneRole::hips) {
            turns[role] = turns[role_above(role)];
        }
    }
}

/// Measures the joints of a posed character.
class Measure {
public:
    Measure(const HumanoidPlan& plan, BoneMatrices& matrices) noexcept : plan_(plan), matrices_(matrices) {
        for (const BoneRole role : plan.order) {
            const glm::mat4 matrix = matrices.of(plan.bones[role]);
            places[role] = glm::conjugate(plan.facing) * glm::vec3{matrix[3]};
            turns[role] = turn_of(matrix, plan.joints[role].rotation);
        }
        places[BoneRole::none] = between(legs, places);
        turns[BoneRole::none] = no_rotation;
        if (!plan.has(BoneRole::hips)) {
            turns[BoneRole::hips] = plan.carrier.bone.valid() ? turn_of(plan.carrier) : no_rotation;
        }
        for (const Limb& arm : arms) {
            // All of the upper arm's, which leaves the elbow a hinge. The forearm shares its own with the wrist.
            take_twist(arm.upper, 1.0F);
            take_twist(arm.lower, 0.5F);
        }
        for (const Limb& limb : limbs) {
            point_at_next_joint(limb.upper);
            point_at_next_joint(limb.lower);
        }
    }

    ByRole<glm::quat> turns;
    ByRole<glm::vec3> places;

private:
    [[nodiscard]] glm::quat turn_of(const glm::mat4& matrix, const glm::quat& in_t_pose) const noexcept {
        return glm::conjugate(plan_.facing) * rotation_of(matrix) * glm::conjugate(in_t_pose);
    }
    [[nodiscard]] glm::quat turn_of(const HumanoidPlan::Part& part) const noexcept {
        return turn_of(matrices_.of(part.bone), part.frame.rotation);
    }

    void take_twist(BoneRole role, float share) noexcept {
        if (const std::optional<HumanoidPlan::Twist>& twist = plan_.joints[role].twist) {
            turns[role] = turn_towards(turns[role], turn_of(twist->part), share);
        }
    }

    /// Bones between the two, or keys that move the next, may have taken it off the line.
    void point_at_next_joint(BoneRole role) noexcept {
        if (const BoneRole next = role_after(role); plan_.has(role) && plan_.has(next)) {
            turns[role] =
                rotation_between(turns[role] * plan_.t_pose.offset(next), places[next] - places[role]) * turns[role];
        }
    }

    const HumanoidPlan& plan_;
    BoneMatrices& matrices_;
};

}  // namespace

Figure::Figure(const HumanoidPlan& plan, const HumanoidPose& posture) noexcept {
    const TPose& t_pose = plan.t_pose;
    turns[BoneRole::none] = no_rotation;
    for (const BoneRole role : body_roles) {
        turns[role] = turns[role_above(role)] * posture[role].rotation;
    }
    pass_on_missing_bones(plan, turns);
    places[BoneRole::none] = t_pose.places[BoneRole::none] + posture.hips * t_pose.leg_length;
    for (const BoneRole role : body_roles) {
        const glm::vec3 offset = t_pose.offset(role) + posture[role].shift * t_pose.leg_length;
        places[role] = places[role_above(role)] + turns[swung_by(role)] * offset;
    }
}

HumanoidPose read_posture(const HumanoidPlan& plan, BoneMatrices& matrices) noexcept {
    const TPose& t_pose = plan.t_pose;
    Measure body{plan, matrices};
    HumanoidPose posture{.hips = (body.places[BoneRole::none] - t_pose.places[BoneRole::none]) / t_pose.leg_length,
                         .hips_weight = 1.0F};
    for (const BoneRole role : body_roles) {
        const BoneRole above = role_above(role);
        HumanoidPose::Joint& joint = posture[role];
        if (plan.has(role)) {
            const glm::vec3 offset =
                glm::conjugate(body.turns[swung_by(role)]) * (body.places[role] - body.places[above]);
            joint.shift = (offset - t_pose.offset(role)) / t_pose.leg_length;
        } else {
            body.turns[role] = body.turns[swung_by(role)];
            body.places[role] = body.places[above] + body.turns[role] * t_pose.offset(role);
        }
        joint.rotation = glm::normalize(glm::conjugate(body.turns[above]) * body.turns[role]);
        joint.weight = plan.has(role) || !is_detail(role) ? 1.0F : 0.0F;
    }
    return posture;
}

}  // namespace sinew::detail
