#pragma once

#include <sinew/core/rig.hpp>

#include <memory>
#include <optional>
#include <span>

namespace sinew {

/// One of the host's colliders during a step. It pushes every simulated body, whatever its groups.
struct Obstacle {
    Shape shape = Shape::sphere;
    glm::vec3 size{0.1F};   ///< As for a `RigidBody`.
    RigidTransform from{};  ///< At the step's start.
    RigidTransform to{};    ///< At its end.
};

/// The points whose distance along the unit `normal` is `height`. It stops every simulated body, whatever its groups.
struct GroundPlane {
    glm::vec3 normal{0.0F, 1.0F, 0.0F};
    float height = 0.0F;
    float lowest_rest = 0.0F;  ///< It ignores a body or a tail whose y at rest is less.

    bool operator==(const GroundPlane&) const = default;
};

/// What acts on the bodies in one step, in the model space of that step's end. Every number is finite.
struct Environment {
    /// Model space has moved. Before the step, this moves every body and turns its velocities.
    std::optional<RigidTransform> carry{};
    glm::vec3 gravity{0.0F};  ///< Metres a second squared.
    glm::vec3 wind{0.0F};     ///< Linear damping draws a body's velocity towards this one.
    std::optional<GroundPlane> ground{};
    std::span<const Obstacle> obstacles{};  ///< They last for the step.
};

/// How fast a body moves.
struct BodyVelocity {
    glm::vec3 linear{0.0F};  ///< Metres a second.
    glm::vec3 spin{0.0F};    ///< Radians a second.
};

/// One character's bodies and joints in some engine. The runtime decides when to step and ties the
/// bodies to bones. Everything here is in model space and metres, with bodies in the rig's order.
/// It is called by one thread at a time, though not always the same one.
class SINEW_API PhysicsWorld {
public:
    virtual ~PhysicsWorld() = default;

    /// Puts every body at its place, at rest, and forgets all contacts.
    virtual void reset(std::span<const RigidTransform> places) noexcept = 0;

    /// Makes a body that the rig has simulated follow its target instead, or lets it go again.
    virtual void set_kinematic(BodyIndex body, bool kinematic) noexcept = 0;

    /// Adds to a simulated body's motion. With both vectors zero, stops it.
    virtual void push(BodyIndex body, const glm::vec3& velocity, const glm::vec3& angular_impulse) noexcept = 0;

    /// Replaces a simulated body's motion.
    virtual void set_velocity(BodyIndex body, const BodyVelocity& velocity) noexcept = 0;

    /// A simulated body's motion, which it keeps through a change of model. Unless overridden, it goes on from rest.
    [[nodiscard]] virtual BodyVelocity velocity(BodyIndex /*body*/) const noexcept { return {}; }

    /// Advances by one of the rig's fixed steps. On entry, `places` says where each kinematic body
    /// is at the end of the step; on return it also holds the simulated ones.
    virtual void step(const Environment& environment, std::span<RigidTransform> places) noexcept = 0;
};

/// Makes worlds. `sinew::bullet_physics()` is one, and a host can bring its own.
class SINEW_API PhysicsEngine {
public:
    virtual ~PhysicsEngine() = default;

    /// A world with the rig's bodies at rest. The rig, which holds a part of a model's bodies and joints, outlives it.
    /// Never null: what it throws goes to whoever makes the instance. May be called from any thread.
    [[nodiscard]] virtual std::unique_ptr<PhysicsWorld> create_world(const Rig& rig) const = 0;
};

}  // namespace sinew
