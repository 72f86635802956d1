#pragma once

#include <sinew/core/bodies.hpp>

#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <memory>

namespace sinew::detail::bullet {

inline btVector3 to_bullet(const glm::vec3& vector) { return {vector.x, vector.y, vector.z}; }

inline glm::vec3 from_bullet(const btVector3& vector) { return {vector.x(), vector.y(), vector.z()}; }

/// `units` is how many of the simulation's make a metre, here and below.
inline btTransform to_bullet(const RigidTransform& place, float units) {
    const glm::quat& q = place.rotation;
    return btTransform{btQuaternion{q.x, q.y, q.z, q.w}, to_bullet(place.position * units)};
}

inline RigidTransform from_bullet(const btTransform& transform, float units) {
    const btQuaternion q = transform.getRotation();
    return {from_bullet(transform.getOrigin()) / units, glm::quat(q.w(), q.x(), q.y(), q.z())};
}

inline std::unique_ptr<btCollisionShape> make_shape(const RigidBody& body, float units) {
    const glm::vec3 size = body.size * units;
    switch (body.shape) {
        case Shape::box: return std::make_unique<btBoxShape>(to_bullet(size));
        case Shape::capsule: return std::make_unique<btCapsuleShape>(size.x, size.y);
        case Shape::sphere: break;
    }
    return std::make_unique<btSphereShape>(size.x);
}

/// Bullet takes a shape of no size, and gives it no inertia, but can't find its contacts' normals: it meets nothing.
inline bool has_volume(const RigidBody& body) {
    return body.size.x > 0.0F && (body.shape != Shape::box || (body.size.y > 0.0F && body.size.z > 0.0F));
}

/// A body with its shape.
class Body {
public:
    enum class Owner : std::uint8_t { rig, host, ground };

    /// The ground is the plane y = 0 of its frame, whatever the definition's shape.
    Body(RigidBody definition, const PhysicsSettings& settings, Owner owner = Owner::rig)
        : definition_(std::move(definition)),
          owner_(owner),
          shape_(owner == Owner::ground ? std::make_unique<btStaticPlaneShape>(btVector3{0, 1, 0}, 0.0F)
                                        : make_shape(definition_, settings.units_per_metre)),
          body_(construction_info(settings)) {
        body_.setUserPointer(this);
        body_.setWorldTransform(to_bullet(definition_.rest, settings.units_per_metre));
        set_kinematic(!definition_.is_simulated());
    }

    [[nodiscard]] static const Body& of(const btBroadphaseProxy& proxy) {
        return *static_cast<const Body*>(static_cast<const btCollisionObject*>(proxy.m_clientObject)->getUserPointer());
    }

    [[nodiscard]] btRigidBody& bullet() { return body_; }
    [[nodiscard]] const RigidBody& definition() const { return definition_; }
    [[nodiscard]] Owner owner() const { return owner_; }
    [[nodiscard]] bool is_kinematic() const { return body_.isStaticOrKinematicObject(); }

    /// Only while it is in no world.
    void set_kinematic(bool kinematic) {
        btVector3 inertia{0, 0, 0};
        if (!kinematic) {
            shape_->calculateLocalInertia(definition_.mass, inertia);
        }
        body_.setMassProps(kinematic ? 0.0F : definition_.mass, inertia);
        if (owner_ != Owner::ground) {  // Only a static object may be endless.
            body_.setCollisionFlags(kinematic ? btCollisionObject::CF_KINEMATIC_OBJECT : 0);
        }
        body_.updateInertiaTensor();
    }

    void stop() {
        const btVector3 zero{0, 0, 0};
        body_.setLinearVelocity(zero);
        body_.setAngularVelocity(zero);
        body_.setInterpolationLinearVelocity(zero);
        body_.setInterpolationAngularVelocity(zero);
        body_.clearForces();
    }

    void put(const btTransform& transform) {
        body_.setWorldTransform(transform);
        body_.setInterpolationWorldTransform(transform);
        body_.updateInertiaTensor();
        stop();
    }

    void carry(const btTransform& motion) {
        body_.setWorldTransform(motion * body_.getWorldTransform());
        body_.setLinearVelocity(motion.getBasis() * body_.getLinearVelocity());
        body_.setAngularVelocity(motion.getBasis() * body_.getAngularVelocity());
        body_.updateInertiaTensor();
    }

    /// Gives a kinematic body the velocity that takes it to `end`, where `arrive` puts it after the step.
    /// Were it there during the step, as Bullet would have it, what hangs from it would run a step ahead.
    void head_for(const btTransform& end, float seconds) {
        const btTransform& start = body_.getWorldTransform();
        const btQuaternion turn = end.getRotation() * start.getRotation().inverse();
        body_.setLinearVelocity((end.getOrigin() - start.getOrigin()) / seconds);
        body_.setAngularVelocity(btVector3{turn.x(), turn.y(), turn.z()} * std::copysign(2.0F / seconds, turn.w()));
        body_.setInterpolationWorldTransform(end);
    }
    void arrive() { body_.setWorldTransform(body_.getInterpolationWorldTransform()); }

    /// Gives back the share of the wind's velocity that damping takes from the body's own in this step.
    void blow(const btVector3& wind, float seconds) {
        const float share = 1.0F - std::pow(1.0F - body_.getLinearDamping(), seconds);
        body_.applyCentralForce(wind * (definition_.mass * share / seconds));
    }

    void add_to(btDiscreteDynamicsWorld& world) {
        world.addRigidBody(&body_);
        // This state also keeps Bullet from dropping a body for good once its bounds have overflowed.
        body_.forceActivationState(DISABLE_DEACTIVATION);
    }

private:
    [[nodiscard]] btRigidBody::btRigidBodyConstructionInfo construction_info(const PhysicsSettings& settings) const {
        btRigidBody::btRigidBodyConstructionInfo info{0.0F, nullptr, shape_.get()};
        info.m_linearDamping = definition_.linear_damping;
        info.m_angularDamping = definition_.angular_damping;
        info.m_restitution = definition_.restitution;
        info.m_friction = definition_.friction;
        info.m_additionalDamping = settings.stops_slow_bodies;
        if (definition_.is_ragdoll && definition_.is_simulated()) {
            // Flesh flattens by about this many metres where it lies, and so doesn't roll on as a capsule would.
            info.m_rollingFriction = info.m_spinningFriction = 0.005F * settings.units_per_metre;
        }
        return info;
    }

    RigidBody definition_;
    Owner owner_;
    std::unique_ptr<btCollisionShape> shape_;
    btRigidBody body_;
};

}  // namespace sinew::detail::bullet
