#pragma once

#include "runtime/dynamics/body_set.hpp"
#include "runtime/dynamics/moving_frame.hpp"
#include "runtime/dynamics/repose.hpp"
#include "runtime/transfer/pairing.hpp"

#include <sinew/runtime/pose.hpp>

#include <memory>

namespace sinew::detail {

/// A set of bodies in an engine's world. It leads the kinematic ones along their bones and steps at a fixed rate.
class BodyWorld {
public:
    struct Body {
        RigidTransform in_bone{};
        RigidTransform last_target{};  ///< Where its bone put it at the start of the clock's span.
        RigidTransform target{};       ///< And in this frame.
        RigidTransform last_place{};   ///< Where the step before the last left it.
        bool is_kinematic = true;
    };

    /// Its motion, without the model.
    struct Kept {
        struct Motion {
            Body body{};
            RigidTransform place{};
            Velocity velocity{};
            std::optional<RigidTransform> jump{};  ///< Of the kinematic body that it hangs from.
        };

        StepClock clock;
        MovingFrame frame;
        std::optional<Repose> repose{};
        Names names{};
        std::vector<std::optional<Motion>> bodies{};
    };

    BodyWorld(const Model& model, BodySet set, const PhysicsEngine& engine, std::pmr::memory_resource* memory);
    BodyWorld(const BodyWorld&) = delete;
    BodyWorld& operator=(const BodyWorld&) = delete;

    [[nodiscard]] const Rig& rig() const noexcept { return set_.rig; }

    /// The next `advance` starts afresh.
    void reset() noexcept { resume(std::nullopt, false); }
    void shift_origin(const glm::dvec3& shift) noexcept { frame_.shift_origin(shift); }
    void teleport() noexcept { frame_.teleport(); }
    void set_velocity(BodyIndex body, const Velocity& velocity) noexcept;

    /// Runs the world towards the bones as they are now. Returns false if it blew up, and was put back on them.
    [[nodiscard]] bool advance(const Pose& pose, std::span<const glm::mat4> model_matrices,
                               std::span<const float> morph_weights, const Situation& situation) noexcept;

    [[nodiscard]] bool is_kinematic(BodyIndex body) const noexcept { return bodies_[body].is_kinematic; }
    [[nodiscard]] const RigidTransform& in_bone(BodyIndex body) const noexcept { return bodies_[body].in_bone; }
    /// Where the body is if it follows a bone with this matrix.
    [[nodiscard]] RigidTransform on_bone(BodyIndex body, const glm::mat4& bone) const noexcept {
        return {bone * glm::vec4{in_bone(body).position, 1.0F}, rotation_of(bone) * in_bone(body).rotation};
    }
    /// Where it is at the time of the frame.
    [[nodiscard]] RigidTransform shown_place(BodyIndex body) const noexcept {
        return between(bodies_[body].last_place, places_[body], clock_.shown_share());
    }

    /// What each body is known by in another model.
    [[nodiscard]] Names body_names() const;
    /// Nothing if it is about to start afresh.
    [[nodiscard]] std::optional<Kept> keep() const;
    /// What another model's has kept, for this one.
    [[nodiscard]] Kept adapt(const Kept& old) const;
    /// The next `advance` goes on from there. What it lacks starts afresh.
    void resume(std::optional<Kept> adapted, bool has_pose_jumped) noexcept;

private:
    void follow_pose(const Pose& pose, std::span<const glm::mat4> model_matrices) noexcept;
    void restart(double settle_seconds) noexcept;
    void end_span() noexcept;
    void apply_impulses(std::span<const float> morph_weights) noexcept;
    void step(float target_share) noexcept;
    [[nodiscard]] bool is_sound() const noexcept;
    void inherit(Kept& kept) noexcept;
    /// Moves the kept bodies as far as the pose has moved those that they hang from.
    void follow_jump(Kept& kept) const noexcept;

    const Model& model_;
    BodySet set_;
    std::unique_ptr<PhysicsWorld> world_;
    std::pmr::vector<Body> bodies_;
    std::pmr::vector<RigidTransform> places_;
    std::pmr::vector<MorphIndex> impulse_morphs_;
    BodyIndex leading_body_;  ///< The kinematic body nearest a root, which stands for the character.
    StepClock clock_;
    MovingFrame frame_;
    Repose repose_;                  ///< Only a ragdoll sleeps.
    std::optional<Kept> inherited_;  ///< Until the next `advance`.
    bool has_pose_jumped_ = false;
    bool needs_reset_ = true;
    bool has_blown_up_ = false;
};

}  // namespace sinew::detail
