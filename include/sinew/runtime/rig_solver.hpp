#pragma once

#include <sinew/core/conventions.hpp>
#include <sinew/runtime/frame_data.hpp>
#include <sinew/runtime/level_of_detail.hpp>
#include <sinew/runtime/pose.hpp>

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>

namespace sinew {

class PhysicsEngine;
struct Surroundings;

/// What these point to must outlive the solver.
struct RigSolverOptions {
    const PhysicsEngine* physics = nullptr;       ///< Null: bodies are not simulated.
    std::pmr::memory_resource* memory = nullptr;  ///< Null: the default resource.
    bool springs = true;                          ///< Whether the rig's springs swing.
    HostSpace space{};  ///< Of placements, world goals and surroundings. Model space stays Sinew's.
};

/// The stage from a pose to bone matrices: fixed axes, bone morphs, gaze, inheritance, constraints, IK,
/// physics and springs. It holds working memory and one character's simulation. Without physics, springs and
/// foot placement the result depends on the pose and the goals alone, so one solver can serve many characters.
///
/// A setter ignores an index that is not the model's, a number that is not finite, and a placement or shift beyond
/// 1e15 units. Different solvers may be used at the same time, and each keeps its model alive.
class SINEW_API RigSolver {
public:
    explicit RigSolver(const ModelPtr& model, const RigSolverOptions& options = {});
    RigSolver(RigSolver&& other) noexcept;
    RigSolver& operator=(RigSolver&& other) noexcept;
    ~RigSolver();

    /// Writes the model-space matrix of each bone. `morph_weights` are the final ones, or empty.
    /// Simulations advance by `seconds`, in fixed steps and by a quarter of a second at most.
    /// Allocates nothing, the physics engine's own work and a longer list of the host's colliders aside.
    void solve(const Pose& pose, std::span<const float> morph_weights, double seconds,
               std::span<glm::mat4> model_matrices) noexcept;

    /// Gives a chain a place to reach, in model space or in the world, instead of its goal bone.
    void set_goal(IkChainIndex chain, const glm::vec3& place) noexcept;
    void set_world_goal(IkChainIndex chain, const glm::dvec3& place) noexcept;
    void clear_goal(IkChainIndex chain) noexcept;

    /// Metres in model space by which the last `solve` left the effector, or an aim's line, short of its goal.
    /// 0 for a chain that was off.
    [[nodiscard]] float gap(IkChainIndex chain) const noexcept;
    [[nodiscard]] float gap(ClosureIndex closure) const noexcept;

    /// Where the character stands at the next `solve`. Moving and turning it swings its bodies and springs.
    [[nodiscard]] const Placement& placement() const noexcept;
    void set_placement(const Placement& placement) noexcept;
    /// As `set_placement`, for a jump: bodies and springs come along as they are, at the speed that they had.
    void teleport(const Placement& placement) noexcept;
    /// Takes `shift` off the placement and the world goals, as when the world's origin moves there. Nothing swings.
    void shift_origin(const glm::dvec3& shift) noexcept;
    /// How much of the placement's motion hair and cloth feel, 0 to 1. At first 1. A ragdoll feels all of it.
    void set_inertia(float share) noexcept;
    /// They are read in each `solve`, so they must outlive the solver or be taken away with null.
    void set_surroundings(const Surroundings* surroundings) noexcept;

    /// Takes its switches for IK and physics.
    void set_detail(const LevelOfDetail& detail) noexcept;

    /// Starts the simulation afresh from the next pose. Call it after a jump in time.
    void reset_physics() noexcept;
    /// How often a simulation has blown up, and been put back on the pose.
    [[nodiscard]] std::uint64_t blow_up_count() const noexcept;

private:
    friend struct detail::StateAccess;
    struct State;
    struct Release {
        void operator()(State* state) const noexcept;
    };
    std::unique_ptr<State, Release> state_;
};

}  // namespace sinew
