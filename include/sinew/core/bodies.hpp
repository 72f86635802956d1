#pragma once

#include <sinew/core/index.hpp>
#include <sinew/core/transform.hpp>

#include <cstdint>
#include <string>

namespace sinew {

enum class Shape : std::uint8_t {
    sphere,   ///< Radius `size.x`.
    box,      ///< Half extents `size`.
    capsule,  ///< Along y: radius `size.x`, and `size.y` between the centres of its caps.
};

enum class BodyMode : std::uint8_t {
    follows_bone,  ///< Kinematic. Its mass is ignored.
    drives_bone,   ///< The bone takes the body's position and rotation.
    turns_bone,    ///< The bone takes the body's rotation, and stays where its parent puts it.
};

/// A solid that follows a bone or moves it, when a `PhysicsEngine` is given.
struct RigidBody {
    std::string name{};
    BoneIndex bone{};  ///< May be none.
    BodyMode mode = BodyMode::follows_bone;
    Shape shape = Shape::sphere;
    glm::vec3 size{0.1F};          ///< Metres, as `Shape` says.
    RigidTransform rest{};         ///< In model space, with the skeleton at rest.
    float mass = 1.0F;             ///< Kilograms. With 0, the body follows its bone whatever its mode.
    float linear_damping = 0.0F;   ///< The share of its velocity lost in a second, 0 to 1.
    float angular_damping = 0.0F;  ///< Likewise.
    float restitution = 0.0F;      ///< 0: no bounce. 1: no loss.
    float friction = 0.5F;         ///< Coulomb's coefficient.
    /// Two bodies collide if each one's `collides_with` shares a bit with the other's `groups`.
    std::uint32_t groups = 1;
    std::uint32_t collides_with = UINT32_MAX;
    std::string second_name{};
    /// It follows its bone until the pose's ragdoll weight is above 0, and then shows by that weight.
    bool is_ragdoll = false;

    [[nodiscard]] bool is_simulated() const noexcept { return mode != BodyMode::follows_bone && mass > 0.0F; }
};

/// The freedom of a joint along or about its three axes. On each, `min == max` locks it and
/// `min > max` frees it.
struct JointAxes {
    glm::vec3 min{0.0F};
    glm::vec3 max{0.0F};
    glm::vec3 stiffness{0.0F};  ///< Of a spring towards rest, in N/m or N m/rad. 0: no spring.
};

/// Ties two different bodies together, with six degrees of freedom.
struct Joint {
    std::string name{};
    BodyIndex first{};
    BodyIndex second{};
    RigidTransform rest{};  ///< In model space, with the skeleton at rest.
    JointAxes linear{};     ///< Metres.
    JointAxes angular{};    ///< Radians: right-handed turns of `second` from `first`.
    std::string second_name{};
    bool bodies_collide = true;  ///< With each other, if their groups say so.
};

/// How a rig's bodies and springs are stepped.
struct PhysicsSettings {
    /// The scale at which the bodies were tuned. An engine's margins and thresholds are absolute,
    /// so the back end simulates in these units. All other values here stay in metres.
    float units_per_metre = 1.0F;
    glm::vec3 gravity{0.0F, -9.8F, 0.0F};  ///< Metres a second squared, along the world's axes.
    float steps_per_second = 120.0F;       ///< 1 to 10,000.
    std::uint32_t iterations = 10;         ///< Of the solver, in each step: 1 to 1,000.
    /// Unseen time after a reset, in which the bodies are led from rest to the pose: up to 10 s.
    float settle_seconds = 0.0F;
    /// Stops a body that is nearly still, which ends jitter but may leave it short of where it would hang.
    bool stops_slow_bodies = false;
    /// 1 to 10,000. A spring's drag acts once a step, so its look depends on this.
    float spring_steps_per_second = 60.0F;
};

}  // namespace sinew
