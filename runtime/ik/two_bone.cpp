#include "runtime/ik/two_bone.hpp"

#include <optional>

namespace sinew::detail {
namespace {

/// The unit axis about which the second bone has turned from the first, unless they are in line.
std::optional<glm::vec3> bend_axis(const glm::vec3& first, const glm::vec3& second) noexcept {
    constexpr float least_sine = 1e-3F;
    const glm::vec3 axis = glm::cross(first, second) / (glm::length(first) * glm::length(second));
    return glm::length(axis) > least_sine ? std::optional{glm::normalize(axis)} : std::nullopt;
}

/// A limb that is straight at rest bends as a character's do: a shin backwards, a forearm forwards.
glm::vec3 hinge_at_rest(const glm::vec3& first, const glm::vec3& second) noexcept {
    const bool is_upright = std::abs(first.y) > std::abs(first.x);
    const glm::vec3 usual{0.0F, 0.0F, is_upright ? -1.0F : 1.0F};
    return bend_axis(first, second).value_or(bend_axis(first, usual).value_or(glm::vec3{1.0F, 0.0F, 0.0F}));
}

/// A knee snaps as it straightens, so over the last `softness` of its length a limb only nears the goal.
float softened(float distance, float length, float softness) noexcept {
    const float zone = softness * length;
    const float excess = distance - (length - zone);
    return zone > 0.0F && excess > 0.0F ? length - zone * std::exp(-excess / zone) : distance;
}

/// How far the second bone must be turned from the first's line for their ends to be `reach` apart.
float bend_for(double first, double second, double reach) noexcept {
    const double cosine = (reach * reach - first * first - second * second) / (2.0 * first * second);
    return static_cast<float>(std::acos(std::clamp(cosine, -1.0, 1.0)));
}

}  // namespace

TwoBoneChain::TwoBoneChain(const IkChain& chain, const Skeleton& skeleton, const PoseLayout& layout) noexcept
    : upper_(layout.slots[chain.links[1].bone]),
      middle_(layout.slots[chain.links[0].bone]),
      effector_(layout.slots[chain.effector]),
      pole_(chain.pole.valid() ? layout.slots[chain.pole] : no_slot),
      softness_(chain.softness) {
    const glm::mat4& upper = skeleton.rest_matrices()[chain.links[1].bone];
    const glm::vec3 joint = skeleton.rest_matrices()[chain.links[0].bone][3];
    const glm::vec3 end = skeleton.rest_matrices()[chain.effector][3];
    rest_hinge_ = glm::conjugate(rotation_of(upper)) * hinge_at_rest(joint - glm::vec3{upper[3]}, end - joint);
}

void TwoBoneChain::solve(const glm::vec3& goal, LocalTransforms& transforms) const noexcept {
    // In the frame of the upper link's parent, where the scale of ancestors does no harm.
    const std::vector<Slot>& parents = transforms.layout().parent_slots;
    const Slot above = parents[upper_];
    const glm::mat4 base = transforms.model_matrix(above);
    const glm::vec3 root = transforms.translation(upper_);
    const glm::vec3 first = transforms.position_below(above, middle_) - root;
    const glm::vec3 end = transforms.position_below(above, effector_) - root;
    const glm::vec3 second = end - first;
    const glm::vec3 target = into_frame(base, goal) - root;

    glm::vec3 hinge = bend_axis(first, second).value_or(flattened(transforms.rotation(upper_) * rest_hinge_, first));
    const float reach = softened(glm::length(target), glm::length(first) + glm::length(second), softness_);
    const float bend = bend_for(glm::length(first), glm::length(second), reach);
    if (!make_unit(hinge) || !is_finite(bend) || glm::length(first) * glm::length(second) == 0.0F) {
        return;
    }
    const glm::vec3 bent = glm::angleAxis(bend, hinge) * first * (glm::length(second) / glm::length(first));
    const glm::quat straighten = rotation_between(second, first, hinge);
    const glm::quat elbow = glm::angleAxis(bend, hinge) * straighten;
    glm::quat swing = rotation_between(end, target, hinge) * rotation_between(first + bent, end, hinge);
    if (pole_ != no_slot) {
        // The joint stands out to the side that the hinge gives, which is known even on a straight limb.
        const glm::vec3 pole = into_frame(base, transforms.model_position(pole_)) - root;
        const glm::vec3 side = glm::cross(target, swing * hinge);
        swing = rotation_between(side, flattened(pole, target), target) * swing;
    }
    const glm::quat in_parent = turn_in_frame(transforms.matrix_below(above, parents[middle_]), elbow);
    transforms.set_rotation(middle_, glm::normalize(in_parent * transforms.rotation(middle_)));
    transforms.set_rotation(upper_, glm::normalize(swing * transforms.rotation(upper_)));
}

}  // namespace sinew::detail
