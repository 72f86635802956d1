#pragma once

#include <sinew/runtime/physics_engine.hpp>
#include <sinew/runtime/pose.hpp>

#include <memory>
#include <memory_resource>
#include <span>

namespace sinew {

/// What these point to must outlive the solver.
struct RigOptions {
    const PhysicsEngine* physics = nullptr;       ///< Null: bodies are not simulated.
    std::pmr::memory_resource* memory = nullptr;  ///< Null: the default resource.
    bool springs = true;                          ///< Whether the rig's springs swing.
};

/// The stage from a pose to bone matrices: fixed axes, bone morphs, gaze, inheritance, constraints, IK,
/// physics and springs. It holds working memory and one character's simulation. Without physics and
/// springs the result depends on the pose alone, so one solver can serve many characters in turn.
class SINEW_API RigSolver {
public:
    explicit RigSolver(const ModelPtr& model, const RigOptions& options = {});
    RigSolver(RigSolver&& other) noexcept;
    RigSolver& operator=(RigSolver&& other) noexcept;
    ~RigSolver();

    /// Writes the model-space matrix of each bone. `morph_weights` are the final ones, or empty.
    /// Simulations advance by `seconds`, in fixed steps and by a quarter of a second at most.
    /// Allocates nothing, the physics engine's own work aside.
    void solve(const Pose& pose, std::span<const float> morph_weights, double seconds,
               std::span<glm::mat4> model_matrices) noexcept;

    /// Starts the simulation afresh from the next pose. Call it after any jump in time or place.
    void reset_physics() noexcept;

private:
    struct State;
    struct Release {
        void operator()(State* state) const noexcept;
    };
    std::unique_ptr<State, Release> state_;
};

}  // namespace sinew
