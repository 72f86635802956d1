#include "runtime/humanoid/humanoid_plan.hpp"

#include "runtime/pose_layout.hpp"
#include "runtime/rotations.hpp"

namespace sinew::detail {
namespace {

using Plan = HumanoidPlan;

Plan::Part part_of(BoneIndex bone, const Stance& stance, const glm::quat& straightening = no_rotation) {
    return {bone, {stance.matrices[bone][3], straightening * rotation_of(stance.matrices[bone])}};
}

BoneIndex find_carrier(const Plan& plan) {
    const Skeleton& skeleton = plan.model->skeleton();
    BoneIndex carrier = plan.bones[plan.has(BoneRole::hips) ? BoneRole::hips : legs[0].upper];
    for (const Limb& limb : limbs) {
        while (carrier.valid() && !skeleton.is_ancestor(carrier, plan.bones[limb.upper])) {
            carrier = skeleton[carrier].parent;
        }
    }
    return carrier;
}

bool is_loose(const Plan& plan, BoneRole role) {
    BoneRole above = role_above(role);
    while (above != BoneRole::none && !plan.has(above)) {
        above = role_above(above);
    }
    return !plan.model->skeleton().is_ancestor(plan.bones[above], plan.bones[role]);
}

std::vector<Plan::Link> find_links(const Plan& plan, BoneRole role, const Stance& stance) {
    const Skeleton& skeleton = plan.model->skeleton();
    std::vector<Plan::Link> links;
    for (BoneIndex bone = skeleton[plan.bones[role]].parent;
         bone.valid() && plan.roles[bone] == BoneRole::none && !skeleton.carries(bone, plan.carrier.bone);
         bone = skeleton[bone].parent) {
        const BoneIndex parent = skeleton[bone].parent;
        const bool rests = stance.is_rest || !parent.valid();
        links.push_back({bone, rests ? skeleton[bone].rest.rotation
                                     : rotation_of(glm::inverse(stance.matrices[parent]) * stance.matrices[bone])});
    }
    return links;
}

/// The bone with a fixed axis along an arm's bone that turns the next joint, itself or through an heir.
std::optional<Plan::Twist> find_twist(const Plan& plan, BoneRole role, const Stance& stance) {
    constexpr float nearly_along = 0.9F;
    std::vector<bool> turns_next(plan.roles.size());
    for (const Plan::Link& link : plan.joints[role_after(role)].links) {
        turns_next[link.bone] = true;
        if (const Inheritance* const heir = plan.inheritances[link.bone]) {
            turns_next[heir->source] = true;
        }
    }
    for (const FixedAxis& rule : plan.model->rig().fixed_axes) {
        if (turns_next[rule.bone] && plan.model->skeleton().is_ancestor(plan.bones[role], rule.bone)) {
            const Plan::Part part = part_of(rule.bone, stance, plan.t_pose.straightening[role]);
            const float along =
                glm::dot(part.frame.rotation * rule.axis, glm::normalize(plan.t_pose.offset(role_after(role))));
            if (std::abs(along) > nearly_along) {
                return Plan::Twist{part, along > 0.0F ? rule.axis : -rule.axis};
            }
        }
    }
    return std::nullopt;
}

std::vector<BoneRole> writing_order(const Plan& plan) {
    const Skeleton& skeleton = plan.model->skeleton();
    std::vector<BoneRole> order;
    for (const BoneRole role : body_roles) {
        const auto first = std::ssize(order);
        for (BoneIndex bone = plan.bones[role]; bone.valid(); bone = skeleton[bone].parent) {
            if (plan.roles[bone] != BoneRole::none && std::ranges::count(order, plan.roles[bone]) == 0) {
                order.insert(order.begin() + first, plan.roles[bone]);
            }
        }
    }
    return order;
}

std::vector<IkChainIndex> find_chains(const Plan& plan) {
    const std::vector<IkChain>& chains = plan.model->rig().ik_chains;
    const auto has_role = [&](const IkLink& link) { return plan.roles[link.bone] != BoneRole::none; };
    std::vector<IkChainIndex> found;
    for (std::size_t index = 0; index < chains.size(); ++index) {
        // A chain with no goal bone is the host's, and an aim works on top of any posture.
        const bool places_limb = chains[index].goal.valid() && chains[index].solver != IkSolver::aim;
        if (places_limb && std::ranges::any_of(chains[index].links, has_role)) {
            found.emplace_back(index);
        }
    }
    // A goal is placed after any goal that carries it.
    const auto& layout = DerivedData::get<PoseLayout>(*plan.model);
    std::ranges::stable_sort(found, {},
                             [&](IkChainIndex chain) { return layout.depths[layout.slots[chains[chain].goal]]; });
    return found;
}

/// What shows a role on a face that lacks it, best first.
struct StandIn {
    MorphRole role;
    MorphRole first;
    MorphRole second = MorphRole::none;
};

std::array<std::vector<MorphIndex>, morph_role_count> map_face(const std::vector<MorphRole>& roles) {
    using enum MorphRole;
    constexpr std::array<StandIn, 18> stand_ins{{
        {blink, blink_left, blink_right},
        {blink, eye_blink_left, eye_blink_right},
        {blink_left, eye_blink_left},
        {blink_right, eye_blink_right},
        {eye_blink_left, blink_left},
        {eye_blink_left, blink},
        {eye_blink_right, blink_right},
        {eye_blink_right, blink},
        {aa, jaw_open},
        {jaw_open, aa},
        {ou, mouth_pucker},
        {mouth_pucker, ou},
        {oh, mouth_funnel},
        {mouth_funnel, oh},
        {ih, mouth_stretch_left, mouth_stretch_right},
        {ee, mouth_lower_down_left, mouth_lower_down_right},
        {happy, mouth_smile_left, mouth_smile_right},
        {angry, brow_down_left, brow_down_right},
    }};
    std::array<std::vector<MorphIndex>, morph_role_count> face;
    const auto offer = [&](const StandIn& stand_in) {
        std::vector<MorphIndex>& morphs = face[static_cast<std::size_t>(stand_in.role)];
        if (!morphs.empty() || stand_in.role == none) {
            return;
        }
        for (const MorphRole role : {stand_in.first, stand_in.second}) {
            if (const auto found = std::ranges::find(roles, role); role != none && found != roles.end()) {
                morphs.emplace_back(static_cast<std::size_t>(found - roles.begin()));
            }
        }
    };
    for (const MorphRole role : roles) {
        offer({role, role});
    }
    std::ranges::for_each(stand_ins, offer);
    return face;
}

}  // namespace

HumanoidPlan::HumanoidPlan(ModelPtr shared_model, const ByRole<BoneIndex>& role_bones, const Stance& stance)
    : model(std::move(shared_model)),
      bones(role_bones),
      t_pose(*model, bones, stance),
      facing(stance.facing),
      roles(model->skeleton().size()),
      inheritances(model->skeleton().size()),
      morph_roles(find_morph_roles(*model)),
      face(map_face(morph_roles)) {
    for (const BoneRole role : body_roles) {
        if (has(role)) {
            roles[bones[role]] = role;
        }
    }
    for (const Inheritance& rule : model->rig().inheritances) {
        inheritances[rule.bone] = rule.space == InheritSpace::local && rule.rotation != 0.0F ? &rule : nullptr;
    }
    if (const BoneIndex bone = find_carrier(*this); bone.valid()) {
        carrier = part_of(bone, stance);
    }
    order = writing_order(*this);
    chains = find_chains(*this);
    for (const BoneRole role : order) {
        joints[role].rotation = part_of(bones[role], stance, t_pose.straightening[role]).frame.rotation;
        joints[role].is_loose = is_loose(*this, role);
        joints[role].links = find_links(*this, role, stance);
    }
    for (const Limb& arm : arms) {
        joints[arm.upper].twist = find_twist(*this, arm.upper, stance);
        joints[arm.lower].twist = find_twist(*this, arm.lower, stance);
    }
}

}  // namespace sinew::detail
