#pragma once

#include "runtime/dynamics/moving_frame.hpp"
#include "runtime/local_transforms.hpp"
#include "runtime/transfer/pairing.hpp"

#include <memory_resource>
#include <span>
#include <vector>

namespace sinew::detail {

/// One character's springs, stepped at a fixed rate by Verlet integration.
class SpringSimulation {
public:
    /// A matrix that the animation gives, at the start of the clock's span and in this frame.
    struct Moving {
        glm::mat4 last{1.0F};
        glm::mat4 now{1.0F};

        [[nodiscard]] glm::mat4 at(float share) const noexcept { return last + (now - last) * share; }
        void move_to(const glm::mat4& matrix, bool is_jump) noexcept;
    };

    struct JointMotion {
        Moving animated{};          ///< Relative to the nearest ancestor that swings, or else in model space.
        glm::mat4 swung{1.0F};      ///< In model space, after the last step.
        glm::vec3 last_tail{0.0F};  ///< In the frame of the spring's centre, as is the next.
        glm::vec3 tail{0.0F};
        glm::quat last_swing = no_rotation;  ///< About the bone's own axes, as is the next.
        glm::quat swing = no_rotation;
    };

    /// Its motion, without the model.
    struct Kept {
        struct Tail {
            JointMotion motion{};
            Moving center{};
        };

        StepClock clock;
        MovingFrame frame;
        Names joint_names{};  ///< By bone, as is the next.
        std::vector<std::optional<Tail>> joints{};
        Names collider_names{};
        std::vector<std::optional<Moving>> colliders{};
    };

    SpringSimulation(const Model& model, std::pmr::memory_resource* memory);

    /// The next `advance` starts afresh.
    void reset() noexcept { resume(std::nullopt, false); }
    void shift_origin(const glm::dvec3& shift) noexcept { frame_.shift_origin(shift); }
    void teleport() noexcept { frame_.teleport(); }

    /// Runs towards the bones as they are now, then turns the joints in `transforms`.
    /// Returns false if a joint blew up, and was put back on the pose.
    [[nodiscard]] bool advance(LocalTransforms& transforms, std::span<const glm::mat4> model_matrices,
                               const Situation& situation) noexcept;

    /// Nothing if it is about to start afresh.
    [[nodiscard]] std::optional<Kept> keep() const;
    /// What another model's has kept, for this one.
    [[nodiscard]] Kept adapt(const Kept& old) const;
    /// The next `advance` goes on from there. What it lacks starts afresh.
    void resume(std::optional<Kept> adapted, bool has_pose_jumped) noexcept;

private:
    struct Joint : JointMotion {
        const SpringJoint* definition = nullptr;
        std::size_t spring = 0;
        Slot slot = 0;
        float rest_height = 0.0F;      ///< Of the tail, in model space.
        const Joint* above = nullptr;  ///< The nearest ancestor that swings.
    };

    struct Center {
        Moving animated{};
        glm::mat4 matrix{1.0F};  ///< In the present step, as is the next.
        glm::mat4 inverse{1.0F};
    };

    struct PlacedCollider {
        Moving bone{};
        glm::vec3 position{0.0F};  ///< In model space, in the present step, as are the next two.
        glm::vec3 end{0.0F};
        glm::vec3 normal{0.0F};
    };

    void follow_pose(const LocalTransforms& transforms, std::span<const glm::mat4> model_matrices,
                     bool is_jump) noexcept;
    void place_on_bones(float share) noexcept;
    void restart() noexcept;
    void step(float share) noexcept;
    void hang(Joint& joint, const glm::mat4& frame) const noexcept;
    void leave_tails_behind(const RigidTransform& carry, bool is_launching) noexcept;
    void swing(Joint& joint, const glm::mat4& frame, const Environment& environment) noexcept;

    /// With the names of this model's items, and no motion.
    [[nodiscard]] Kept blank() const;
    void inherit(const Kept& kept) noexcept;
    /// Gives the joint the other's last two swings, from where it hangs now.
    void bend(Joint& joint, const JointMotion& like) const noexcept;

    const Skeleton& skeleton_;
    const Rig& rig_;
    std::pmr::vector<Joint> joints_;    ///< In depth order.
    std::pmr::vector<Center> centers_;  ///< One for each spring.
    std::pmr::vector<PlacedCollider> colliders_;
    StepClock clock_;
    MovingFrame frame_;
    glm::mat3 pull_axes_{1.0F};      ///< In the present step.
    std::optional<Kept> inherited_;  ///< Until the next `advance`.
    bool has_pose_jumped_ = false;
    bool needs_reset_ = true;
    bool has_blown_up_ = false;
};

}  // namespace sinew::detail
