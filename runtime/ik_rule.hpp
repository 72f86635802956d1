#pragma once

#include "runtime/ccd.hpp"
#include "runtime/two_bone.hpp"

#include <variant>

namespace sinew::detail {

/// An IK chain with its solver, and all that the solvers have in common.
class IkRule {
public:
    /// `fixed_axes` has, for each slot, the only axis that it may turn about, if there is one.
    IkRule(const IkChain& chain, const Skeleton& skeleton, const PoseLayout& layout,
           std::span<const std::optional<glm::vec3>> fixed_axes);

    /// How many joints `solve` needs as scratch.
    [[nodiscard]] std::size_t scratch_size() const noexcept;

    /// Turns the links, by `weight` of the way. `ik_rotations` holds, for each slot, what IK has
    /// added in this frame; a chain replaces that of its links.
    void solve(float weight, LocalTransforms& transforms, std::span<glm::quat> ik_rotations,
               std::span<CcdJoint> scratch) const noexcept;

private:
    using Solver = std::variant<CcdChain, TwoBoneChain>;

    Solver solver_;
    std::vector<Slot> links_;  ///< Each once.
    Slot goal_;
    Slot effector_;
    bool starts_from_rest_;
    bool keeps_effector_rotation_;
};

}  // namespace sinew::detail
