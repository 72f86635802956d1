#pragma once

#include <sinew/runtime/pose.hpp>

namespace sinew {
class Animator;
class Instance;
class RigSolver;
}  // namespace sinew

namespace sinew::detail {

struct KeptAnimator;
struct KeptRig;
class Report;

/// The way into the private state of the runtime's classes. Each function is defined beside its class.
struct StateAccess {
    template <class Owner>
    [[nodiscard]] static auto& state(Owner& instance) noexcept {
        return *instance.state_;
    }

    [[nodiscard]] static KeptAnimator keep(const Animator& animator);
    /// The animator must be new.
    static void resume(const KeptAnimator& kept, Animator& animator, Report& report);
    /// Advances without events or root motion.
    static void skip(double seconds, Animator& animator) noexcept;

    /// A pose in which each `solve` from now on leaves every bone's final local transform, for `LocalTransforms`.
    [[nodiscard]] static Pose& solved_pose(RigSolver& solver);
    /// How many it has taken since the last call.
    [[nodiscard]] static std::uint64_t take_least_squares_steps(RigSolver& solver) noexcept;

    [[nodiscard]] static KeptRig keep(const RigSolver& solver);
    /// The same state, with the indices of the solver's model.
    [[nodiscard]] static KeptRig adapt(const KeptRig& kept, const RigSolver& solver, Report& report);
    /// Takes an adapted state up in the next `solve`. If `has_pose_jumped`, hair comes along with what it hangs from.
    static void resume(KeptRig adapted, bool has_pose_jumped, RigSolver& solver) noexcept;
};

}  // namespace sinew::detail
