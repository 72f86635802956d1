#pragma once

#include "runtime/dynamics/rigid_transforms.hpp"
#include "runtime/dynamics/step_clock.hpp"

#include <sinew/runtime/physics_engine.hpp>
#include <sinew/runtime/surroundings.hpp>

#include <memory_resource>
#include <utility>
#include <vector>

namespace sinew::detail {

inline constexpr glm::vec3 ordinary_gravity{0.0F, -9.8F, 0.0F};

/// What the host gives a simulation for one frame.
struct Situation {
    Placement placement{};
    const Surroundings* surroundings = nullptr;
    float inertia = 1.0F;
    double seconds = 0.0;  ///< Since the frame before.
};

/// The world as a simulation in model space feels it, step by step.
///
/// In each step, whatever is simulated is left behind by as much as the placement has moved on. That is the same
/// as simulating in the world, but only differences of the placement's doubles ever become floats.
class MovingFrame {
public:
    /// `gravity` holds where the surroundings have none. Hair is as heavy at any scale, so that it hangs as it was
    /// tuned to; a ragdoll falls as fast as all else in the world, and no part of it goes through the ground.
    MovingFrame(const glm::vec3& gravity, bool is_ragdoll, std::pmr::memory_resource* memory);

    /// Stands still at the placement. Returns whether it was in motion: then this frame should take no steps.
    bool restart(const Situation& situation) noexcept;
    /// Takes in the clock's span, before its steps.
    void follow(const Situation& situation, const StepClock& clock) noexcept;
    /// Moves on to the end of a step, at a share of the span.
    const Environment& step(float share) noexcept;
    void shift_origin(const glm::dvec3& shift) noexcept;
    /// Takes over all but the other's own gravity, or nothing if there is no memory for its colliders.
    void carry_on_from(const MovingFrame& other) noexcept;
    /// The next span is a jump, however short it is.
    void teleport() noexcept { is_teleporting_ = true; }

    /// True once, in the first step after a restart in motion: things should have the placement's speed already.
    [[nodiscard]] bool take_launch() noexcept { return std::exchange(is_launching_, false); }
    /// From a pull that was meant for ordinary gravity in the world, to model space in the last step.
    [[nodiscard]] glm::mat3 pull_axes() const noexcept;

private:
    void feel(const Situation& situation, double span_seconds) noexcept;
    void feel_ground(const std::optional<GroundPoint>& ground) noexcept;
    /// After this, no list allocates for that many of the host's colliders. Without room, a frame feels none.
    [[nodiscard]] bool make_room(std::size_t colliders) noexcept;
    void feel_colliders(std::span<const WorldCollider> colliders, double span_seconds) noexcept;

    glm::vec3 own_gravity_;
    bool is_ragdoll_;
    Placement placement_;     ///< At the span's end. Everything below is in its model space, unless it says otherwise.
    RigidTransform start_;    ///< Model space at the span's start.
    RigidTransform stepped_;  ///< And at the last step's end.
    double seconds_ = 1.0;    ///< That are simulated of the span.
    float step_share_ = 0.0F;
    float inertia_ = 1.0F;
    bool is_launching_ = false;
    bool was_moving_ = false;
    bool is_teleporting_ = false;

    glm::vec3 world_gravity_{0.0F};
    Environment felt_;
    std::pmr::vector<WorldCollider> last_colliders_;  ///< In the world.
    std::pmr::vector<Obstacle> span_obstacles_;       ///< From the span's start to its end.

    Environment environment_;  ///< Of the last step, as is the next.
    std::pmr::vector<Obstacle> obstacles_;
};

}  // namespace sinew::detail
