#pragma once

#include "runtime/local_transforms.hpp"
#include "runtime/step_clock.hpp"

#include <sinew/runtime/physics_engine.hpp>

#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

namespace sinew::detail {

/// One character's physics: it ties a world's bodies to bones, and steps it at a fixed rate.
class Simulation {
public:
    Simulation(const Model& model, const PhysicsEngine& engine, std::pmr::memory_resource* memory);

    /// The next `advance` starts afresh.
    void reset() noexcept { needs_reset_ = true; }

    /// Runs the world for `seconds`, towards the bones as they are now.
    void advance(const Pose& pose, std::span<const glm::mat4> model_matrices, std::span<const float> morph_weights,
                 double seconds) noexcept;

    /// Moves simulated bones onto their bodies, in both forms, and their descendants with them.
    void drive_bones(LocalTransforms& transforms, std::span<glm::mat4> model_matrices) const noexcept;

private:
    struct Body {
        RigidTransform in_bone{};
        RigidTransform last_target{};  ///< Where its bone put it in the frame before.
        RigidTransform target{};       ///< And in this one.
        RigidTransform last_place{};   ///< Where the step before the last left it.
        bool is_kinematic = true;
    };

    /// A bone that physics moves, by a body of its own or through an ancestor.
    struct MovedBone {
        Slot slot = 0;
        BodyIndex body{};
    };

    void follow_pose(const Pose& pose, std::span<const glm::mat4> model_matrices) noexcept;
    void restart(double settle_seconds) noexcept;
    void apply_impulses(std::span<const float> morph_weights) noexcept;
    void step(float target_share) noexcept;

    const Model& model_;
    std::unique_ptr<PhysicsWorld> world_;
    std::pmr::vector<Body> bodies_;
    std::pmr::vector<RigidTransform> places_;
    std::pmr::vector<MovedBone> moved_bones_;  ///< In depth order.
    std::pmr::vector<MorphIndex> impulse_morphs_;
    BodyIndex leading_body_;  ///< The kinematic body nearest a root, which stands for the character.
    StepClock clock_;
    bool needs_reset_ = true;
};

}  // namespace sinew::detail
