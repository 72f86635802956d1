#pragma once

#include "runtime/ik/aim.hpp"
#include "runtime/ik/ccd.hpp"
#include "runtime/ik/two_bone.hpp"

#include <variant>

namespace sinew::detail {

/// An IK chain with its solver, and all that the solvers have in common.
class IkRule {
public:
    IkRule(const IkChain& chain, const Skeleton& skeleton, const PoseLayout& layout, FixedAxes fixed_axes);

    /// How many joints `solve` needs as scratch.
    [[nodiscard]] std::size_t scratch_size() const noexcept;

    /// Turns the links towards the model-space goal, by `weight` of the way. `ik_rotations` holds, for each slot, what
    /// IK has added in this frame; a chain replaces that of its links, by its weight.
    void solve(const glm::vec3& goal, float weight, LocalTransforms& transforms, std::span<glm::quat> ik_rotations,
               std::span<CcdJoint> scratch) const noexcept;

private:
    using Solver = std::variant<std::monostate, CcdChain, TwoBoneChain, AimChain>;  // None for least squares.

    static Solver make_solver(const IkChain& chain, const Skeleton& skeleton, const PoseLayout& layout,
                              FixedAxes fixed_axes);

    Solver solver_;
    std::vector<Slot> links_;  ///< Each once.
    Slot effector_;
    bool starts_from_rest_;
    bool keeps_effector_rotation_;
};

}  // namespace sinew::detail
