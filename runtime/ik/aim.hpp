#pragma once

#include "runtime/ik/link.hpp"

#include <vector>

namespace sinew::detail {

/// A chain that points its effector at the goal, such as a chest, a neck and a head.
class AimChain {
public:
    AimChain(const IkChain& chain, const PoseLayout& layout, FixedAxes fixed_axes);

    void solve(const glm::vec3& goal, LocalTransforms& transforms) const noexcept;

private:
    Slot effector_;
    glm::vec3 axis_;
    std::vector<Link> links_;  ///< The topmost first.
    std::uint32_t iterations_;
};

/// How far the goal is from the ray that starts at the matrix's origin, along an axis of its frame.
[[nodiscard]] float distance_from_ray(const glm::mat4& matrix, const glm::vec3& axis, const glm::vec3& goal) noexcept;

}  // namespace sinew::detail
