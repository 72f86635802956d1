#include "runtime/ik/ccd.hpp"

#include <algorithm>
#include <cmath>

namespace sinew::detail {

/// The joints from the top link down to the effector's parent. Goal and effector are carried along
/// them only as far as a link asks, so that one pass over the links takes linear time.
class CcdChain::Path {
public:
    Path(std::span<CcdJoint> joints, const glm::vec3& goal, const glm::vec3& effector) noexcept
        : joints_(joints), tip_(effector), effector_known_from_(joints.size()) {
        joints.front().goal = goal;
    }

    /// The joint, with its goal and effector up to date.
    const CcdJoint& at(std::size_t joint) noexcept {
        for (; goal_known_to_ < joint; ++goal_known_to_) {
            const CcdJoint& above = joints_[goal_known_to_];
            const glm::vec3 turned = glm::conjugate(above.local.rotation) * (above.goal - above.local.translation);
            joints_[goal_known_to_ + 1].goal = turned / above.local.scale;
        }
        for (; effector_known_from_ > joint; --effector_known_from_) {
            const bool is_last = effector_known_from_ == joints_.size();
            const glm::vec3 below = is_last ? tip_ : joints_[effector_known_from_].effector;
            CcdJoint& next = joints_[effector_known_from_ - 1];
            next.effector = next.local.translation + next.local.rotation * (next.local.scale * below);
        }
        return joints_[joint];
    }

    void set_rotation(std::size_t joint, const glm::quat& rotation) noexcept {
        joints_[joint].local.rotation = rotation;
        goal_known_to_ = std::min(goal_known_to_, joint);
        effector_known_from_ = std::max(effector_known_from_, joint + 1);
    }

    [[nodiscard]] float gap() noexcept { return glm::distance(at(0).goal, at(0).effector); }

private:
    std::span<CcdJoint> joints_;
    glm::vec3 tip_;
    std::size_t goal_known_to_ = 0;
    std::size_t effector_known_from_;
};

CcdChain::CcdChain(const IkChain& chain, const PoseLayout& layout, FixedAxes fixed_axes)
    : effector_(layout.slots[chain.effector]), iterations_(chain.iterations), tolerance_(chain.tolerance) {
    const auto height_of = [&](const IkLink& link) {
        return layout.depths[effector_] - layout.depths[layout.slots[link.bone]];
    };
    for (const IkLink& link : chain.links) {
        joint_count_ = std::max<std::size_t>(joint_count_, height_of(link));
    }
    for (const IkLink& link : chain.links) {
        const float half_step = std::min(link.max_step, glm::pi<float>()) / 2.0F;
        links_.push_back(
            {{link, layout, fixed_axes}, joint_count_ - height_of(link), {std::cos(half_step), std::sin(half_step)}});
    }
}

bool CcdChain::turn_link(const CcdLink& link, bool is_early, Path& path) noexcept {
    if (link.limiter && link.limiter->is_locked()) {
        return false;
    }
    // Limits and axes are given in the link's rest frame, so the work is done there.
    const CcdJoint& joint = path.at(link.joint);
    const glm::quat to_rest = glm::conjugate(link.rest);
    glm::vec3 effector = to_rest * (joint.effector - joint.local.translation);
    glm::vec3 goal = to_rest * (joint.goal - joint.local.translation);
    if (link.fixed_axis) {
        effector -= *link.fixed_axis * glm::dot(effector, *link.fixed_axis);
        goal -= *link.fixed_axis * glm::dot(goal, *link.fixed_axis);
    }
    const float lengths = std::sqrt(glm::dot(effector, effector) * glm::dot(goal, goal));
    glm::vec3 axis = glm::cross(effector, goal) / lengths;
    const float sine = glm::length(axis);
    if (!(sine >= 1e-4F && sine < 2.0F)) {  // Also where a length is 0 or a scale has collapsed.
        return false;
    }
    axis /= sine;
    if (const auto hinge = is_early && link.limiter ? link.limiter->hinge() : std::nullopt) {
        axis = glm::dot(axis, *hinge) >= 0.0F ? *hinge : -*hinge;
    }
    glm::vec2 half_step = glm::normalize(glm::vec2{1.0F + glm::dot(effector, goal) / lengths, sine});
    half_step = half_step.y > link.max_half_step.y ? link.max_half_step : half_step;

    const glm::quat turn =
        link.allow(glm::quat{half_step.x, axis * half_step.y} * (to_rest * joint.local.rotation), is_early);
    path.set_rotation(link.joint, glm::normalize(link.rest * turn));
    return true;
}

void CcdChain::solve(const glm::vec3& goal, LocalTransforms& transforms, std::span<CcdJoint> scratch) const noexcept {
    const std::span<CcdJoint> joints = scratch.first(joint_count_);
    const std::vector<Slot>& parents = transforms.layout().parent_slots;
    Slot above = parents[effector_];
    for (std::size_t joint = joint_count_; joint-- > 0; above = parents[above]) {
        joints[joint].local = transforms.transform(above);
    }

    const glm::mat4 base = transforms.model_matrix(above);
    const float base_scale = glm::length(glm::vec3{base[0]});
    Path path{joints, into_frame(base, goal), transforms.translation(effector_)};
    bool has_turned = true;
    for (std::uint32_t pass = 0; pass < iterations_ && has_turned && path.gap() * base_scale >= tolerance_; ++pass) {
        has_turned = false;
        for (const CcdLink& link : links_) {
            has_turned = turn_link(link, pass < iterations_ / 2, path) || has_turned;
        }
    }

    for (const CcdLink& link : links_) {
        transforms.set_rotation(link.slot, joints[link.joint].local.rotation);
    }
}

}  // namespace sinew::detail
