#pragma once

#include "runtime/ik/foot_placer.hpp"
#include "runtime/rig_plan.hpp"

#include <memory_resource>
#include <optional>
#include <utility>

namespace sinew::detail {

/// All of one character's rig that is not simulated: it runs the plan's steps on a working pose.
class Kinematics {
public:
    struct HostGoal {
        std::optional<glm::dvec3> place{};
        bool is_in_world = false;
    };

    Kinematics(const Model& model, std::pmr::memory_resource* memory);

    /// If false, a pose needs none of the calls below.
    [[nodiscard]] bool has_work() const noexcept;
    [[nodiscard]] bool has_work_after_physics() const noexcept { return !plan_.after_physics.empty(); }

    /// Replaces `work` with the pose, and solves all that comes before physics. `scratch` has a matrix a bone.
    void solve_before_physics(const Pose& pose, std::span<const float> morph_weights, const Footing& footing,
                              Pose& work, std::span<glm::mat4> scratch) noexcept;
    void solve_after_physics(Pose& work) noexcept { run(plan_.after_physics, work); }

    /// A place of the host's, or none to go back to the goal bone.
    void set_goal(IkChainIndex chain, const std::optional<glm::dvec3>& place, bool is_in_world) noexcept;
    void shift_origin(const glm::dvec3& shift) noexcept;
    void set_solves_ik(bool solves) noexcept { solves_ik_ = solves; }
    /// Forgets what the feet stood on.
    void reset() noexcept { feet_.reset(); }

    [[nodiscard]] std::uint64_t take_least_squares_steps() noexcept {
        return std::exchange(least_squares_scratch_.steps_taken, 0);
    }
    [[nodiscard]] std::span<const HostGoal> host_goals() const noexcept { return host_goals_; }
    [[nodiscard]] FootPlacer& feet() noexcept { return feet_; }
    [[nodiscard]] const FootPlacer& feet() const noexcept { return feet_; }

    /// `work` is as the last frame left it.
    [[nodiscard]] float gap(IkChainIndex chain, Pose& work) const noexcept;
    [[nodiscard]] float gap(ClosureIndex closure, Pose& work) const noexcept;

private:
    void start_frame(const Pose& pose, std::span<const float> morph_weights, const Placement& placement, Pose& work,
                     std::span<glm::mat4> scratch) noexcept;
    void run(const std::vector<RigPlan::Step>& steps, Pose& work) noexcept;
    void solve_group(const LeastSquaresGroup& group, Pose& work) noexcept;
    /// Settles the chain's goal for this frame. False if it has none, or is switched off.
    bool aim_chain(IkChainIndex chain, const Pose& work, const LocalTransforms& transforms) noexcept;

    const Model& model_;
    const RigPlan& plan_;
    std::pmr::vector<RigidTransform> inherited_;
    std::pmr::vector<glm::quat> ik_rotations_;
    std::pmr::vector<CcdJoint> ccd_scratch_;
    LeastSquaresScratch least_squares_scratch_;
    std::pmr::vector<HostGoal> host_goals_;
    std::pmr::vector<std::optional<glm::vec3>> goals_;  ///< In model space, in this frame.
    FootPlacer feet_;
    bool solves_ik_ = true;
};

}  // namespace sinew::detail
