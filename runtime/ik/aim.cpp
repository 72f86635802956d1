#include "runtime/ik/aim.hpp"

namespace sinew::detail {

AimChain::AimChain(const IkChain& chain, const PoseLayout& layout, FixedAxes fixed_axes)
    : effector_(layout.slots[chain.effector]), axis_(chain.aim_axis), iterations_(chain.iterations) {
    for (const IkLink& link : chain.links) {
        links_.emplace_back(link, layout, fixed_axes);
    }
    std::sort(links_.begin(), links_.end(), [](const Link& a, const Link& b) { return a.slot < b.slot; });
}

void AimChain::solve(const glm::vec3& goal, LocalTransforms& transforms) const noexcept {
    constexpr float settled = 1e-6F;  // The sine of half of a turn.
    const std::vector<Slot>& parents = transforms.layout().parent_slots;
    // Each link takes an even share of what is left. Later passes hand on what the limits have refused.
    float largest_turn = 1.0F;
    for (std::uint32_t pass = 0; pass < iterations_ && largest_turn > settled; ++pass) {
        largest_turn = 0.0F;
        for (std::size_t index = 0; index < links_.size(); ++index) {
            const Link& link = links_[index];
            const glm::mat4 effector = transforms.matrix_below(parents[link.slot], effector_);
            const glm::quat to_rest = glm::conjugate(link.rest);
            glm::vec3 from = to_rest * (glm::mat3{effector} * axis_);
            glm::vec3 to =
                to_rest * (into_frame(transforms.model_matrix(parents[link.slot]), goal) - glm::vec3{effector[3]});
            if (const auto hinge = link.limiter && !link.fixed_axis ? link.limiter->hinge() : link.fixed_axis) {
                from = flattened(from, *hinge);
                to = flattened(to, *hinge);
            }
            const glm::quat step =
                share_of(rotation_between(from, to), 1.0F / static_cast<float>(links_.size() - index));
            const glm::quat before = transforms.turn(link.slot);
            const glm::quat after = glm::normalize(link.allow(step * before));
            transforms.set_turn(link.slot, after);
            largest_turn = std::max(largest_turn, glm::length(vector_part(after * glm::conjugate(before))));
        }
    }
}

float distance_from_ray(const glm::mat4& matrix, const glm::vec3& axis, const glm::vec3& goal) noexcept {
    const glm::vec3 way = goal - glm::vec3{matrix[3]};
    const glm::vec3 direction = glm::mat3{matrix} * axis;
    return glm::length(glm::dot(way, direction) > 0.0F ? flattened(way, direction) : way);
}

}  // namespace sinew::detail
