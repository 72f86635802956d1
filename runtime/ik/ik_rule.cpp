#include "runtime/ik/ik_rule.hpp"

namespace sinew::detail {

IkRule::Solver IkRule::make_solver(const IkChain& chain, const Skeleton& skeleton, const PoseLayout& layout,
                                   FixedAxes fixed_axes) {
    switch (chain.solver) {
        case IkSolver::ccd: return CcdChain{chain, layout, fixed_axes};
        case IkSolver::two_bone: return TwoBoneChain{chain, skeleton, layout};
        case IkSolver::aim: return AimChain{chain, layout, fixed_axes};
        default: return {};
    }
}

IkRule::IkRule(const IkChain& chain, const Skeleton& skeleton, const PoseLayout& layout, FixedAxes fixed_axes)
    : solver_(make_solver(chain, skeleton, layout, fixed_axes)),
      effector_(layout.slots[chain.effector]),
      starts_from_rest_(chain.starts_from_rest),
      keeps_effector_rotation_(chain.keeps_effector_rotation) {
    for (const IkLink& link : chain.links) {
        links_.push_back(layout.slots[link.bone]);
    }
    std::sort(links_.begin(), links_.end());
    links_.erase(std::unique(links_.begin(), links_.end()), links_.end());
}

std::size_t IkRule::scratch_size() const noexcept {
    const CcdChain* const chain = std::get_if<CcdChain>(&solver_);
    return chain != nullptr ? chain->joint_count() : 0;
}

void IkRule::solve(const glm::vec3& goal, float weight, LocalTransforms& transforms, std::span<glm::quat> ik_rotations,
                   std::span<CcdJoint> scratch) const noexcept {
    if (links_.empty()) {
        return;
    }
    const glm::quat kept = keeps_effector_rotation_ ? transforms.model_rotation(effector_) : no_rotation;
    const float share = std::min(weight, 1.0F);
    // While the solver works, `ik_rotations` holds each link's rotation with that share of earlier IK undone.
    for (const Slot link : links_) {
        ik_rotations[link] = share_of(glm::conjugate(ik_rotations[link]), share) * transforms.rotation(link);
        transforms.set_rotation(link, starts_from_rest_ ? transforms.rest_rotation(link) : ik_rotations[link]);
    }

    if (const CcdChain* const chain = std::get_if<CcdChain>(&solver_)) {
        chain->solve(goal, transforms, scratch);
    } else if (const TwoBoneChain* const limb = std::get_if<TwoBoneChain>(&solver_)) {
        limb->solve(goal, transforms);
    } else if (const AimChain* const aim = std::get_if<AimChain>(&solver_)) {
        aim->solve(goal, transforms);
    }

    for (const Slot link : links_) {
        const glm::quat unsolved = ik_rotations[link];
        const glm::quat rotation = turn_towards(unsolved, transforms.rotation(link), share);
        transforms.set_rotation(link, rotation);
        ik_rotations[link] = rotation * glm::conjugate(unsolved);
    }
    if (keeps_effector_rotation_) {
        transforms.set_model_rotation(effector_, kept);
    }
}

}  // namespace sinew::detail
