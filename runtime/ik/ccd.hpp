#pragma once

#include "runtime/ik/link.hpp"

#include <vector>

namespace sinew::detail {

/// One bone on the way from a chain's topmost link to its effector, while the chain is solved.
struct CcdJoint {
    Transform local{};
    glm::vec3 goal{0.0F};  ///< In the parent's frame, as is the next.
    glm::vec3 effector{0.0F};
};

/// An IK chain, ready to be solved by cyclic coordinate descent.
class CcdChain {
public:
    CcdChain(const IkChain& chain, const PoseLayout& layout, FixedAxes fixed_axes);

    /// How many joints `solve` needs as scratch.
    [[nodiscard]] std::size_t joint_count() const noexcept { return joint_count_; }

    /// Turns the links towards putting the effector at the model-space goal. There must be some.
    void solve(const glm::vec3& goal, LocalTransforms& transforms, std::span<CcdJoint> scratch) const noexcept;

private:
    struct CcdLink : Link {
        std::size_t joint = 0;
        glm::vec2 max_half_step{};  ///< Cosine and sine.
    };
    class Path;

    static bool turn_link(const CcdLink& link, bool is_early, Path& path) noexcept;

    Slot effector_;
    std::size_t joint_count_ = 0;
    std::vector<CcdLink> links_;
    std::uint32_t iterations_;
    float tolerance_;
};

}  // namespace sinew::detail
