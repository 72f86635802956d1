#pragma once

#include "runtime/local_transforms.hpp"

namespace sinew::detail {

/// A limb of two links, ready to be solved by the law of cosines.
class TwoBoneChain {
public:
    TwoBoneChain(const IkChain& chain, const Skeleton& skeleton, const PoseLayout& layout) noexcept;

    /// Turns the links to put the effector at the model-space goal, or as near as it reaches.
    void solve(const glm::vec3& goal, LocalTransforms& transforms) const noexcept;

private:
    Slot upper_;
    Slot middle_;
    Slot effector_;
    Slot pole_;
    float softness_;
    glm::vec3 rest_hinge_;  ///< What a straight limb bends about, in the upper link's frame.
};

}  // namespace sinew::detail
