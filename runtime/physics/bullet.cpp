#include <sinew/runtime/physics/bullet.hpp>

#include "runtime/physics/scenery.hpp"

#include <memory>
#include <new>
#include <vector>

namespace sinew::detail::bullet {
namespace {

/// Bullet lets a locked axis go for a step whenever it is exactly in place, which shakes a still chain. This holds it.
class SteadyJoint final : public btGeneric6DofSpringConstraint {
public:
    using btGeneric6DofSpringConstraint::btGeneric6DofSpringConstraint;

    void getInfo1(btConstraintInfo1* info) override {
        btGeneric6DofSpringConstraint::getInfo1(info);
        const auto hold = [info](bool is_locked, bool has_row, int& limit) {
            if (is_locked && limit == 0) {
                limit = 1;
                info->m_numConstraintRows += has_row ? 0 : 1;
                info->nub -= has_row ? 0 : 1;
            }
        };
        for (int axis = 0; axis < 3; ++axis) {
            btTranslationalLimitMotor& linear = m_linearLimits;
            btRotationalLimitMotor& angular = m_angularLimits[axis];
            hold(linear.m_lowerLimit[axis] == linear.m_upperLimit[axis], linear.needApplyForce(axis),
                 linear.m_currentLimit[axis]);
            if (angular.m_currentLimit == 0) {
                angular.m_currentLimitError = 0.0F;  // Bullet leaves the last one there.
            }
            hold(angular.m_loLimit == angular.m_hiLimit, angular.needApplyTorques(), angular.m_currentLimit);
        }
    }
};

std::unique_ptr<btTypedConstraint> make_joint(const Joint& joint, btRigidBody& first, btRigidBody& second,
                                              float units) {
    const btTransform frame = to_bullet(joint.rest, units);
    auto constraint = std::make_unique<SteadyJoint>(first, second, first.getWorldTransform().inverse() * frame,
                                                    second.getWorldTransform().inverse() * frame, true);
    constraint->setLinearLowerLimit(to_bullet(joint.linear.min * units));
    constraint->setLinearUpperLimit(to_bullet(joint.linear.max * units));
    // Bullet measures its angles the other way round, as Euler angles of which y holds only within a quarter turn.
    constraint->setAngularLowerLimit(to_bullet(-joint.angular.max));
    constraint->setAngularUpperLimit(to_bullet(-joint.angular.min));
    for (int axis = 0; axis < 6; ++axis) {
        // A torque grows with the square of the unit of length; a force for each length doesn't.
        const float stiffness =
            axis < 3 ? joint.linear.stiffness[axis] : joint.angular.stiffness[axis - 3] * units * units;
        constraint->enableSpring(axis, stiffness != 0.0F);
        constraint->setStiffness(axis, stiffness);
        // Firmer than today's default, and nearer the old Bullet on which most rigs were tuned.
        constraint->setParam(BT_CONSTRAINT_STOP_ERP, 0.475F, axis);
    }
    return constraint;
}

/// The rig's bodies meet by their groups, and the scenery whatever those are. Two kinematic ones never do.
class PairFilter final : public btOverlapFilterCallback {
public:
    PairFilter(const Scenery& scenery, const btOverlappingPairCache& pairs, std::size_t body_count)
        : scenery_(scenery), pairs_(pairs), most_pairs_(4096 + 16 * body_count) {}

    bool needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const override {
        const Body& one = Body::of(*first);
        const Body& other = Body::of(*second);
        if ((one.is_kinematic() && other.is_kinematic()) || !has_volume(one.definition()) ||
            !has_volume(other.definition())) {
            return false;
        }
        if (one.owner() != other.owner()) {
            return one.owner() == Body::Owner::rig ? scenery_.stops(other, one) : scenery_.stops(one, other);
        }
        return static_cast<std::size_t>(pairs_.getNumOverlappingPairs()) < most_pairs_ &&
               (one.definition().groups & other.definition().collides_with) != 0 &&
               (other.definition().groups & one.definition().collides_with) != 0;
    }

private:
    const Scenery& scenery_;
    const btOverlappingPairCache& pairs_;
    std::size_t most_pairs_;  ///< Far more than can touch. In a heap of bodies, the rest pass through each other.
};

/// Leaves the velocities of kinematic bodies as `Body::head_for` has set them.
class DynamicsWorld final : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

private:
    void saveKinematicState(btScalar /*seconds*/) override {}
};

/// The default pools take 4.6 MB a world. Bullet falls back on the heap when one is full, but it writes
/// past the end of a pool of no items.
btDefaultCollisionConstructionInfo pools_for(const Rig& rig) {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize =
        static_cast<int>(std::clamp<std::size_t>(4 * rig.bodies.size(), 1, 4096));
    info.m_defaultMaxCollisionAlgorithmPoolSize = info.m_defaultMaxPersistentManifoldPoolSize;
    return info;
}

/// Worlds on different threads share nothing that a result depends on: no joint here has a single body, for which
/// Bullet would write to one static body, and its tuning globals are only read. Its own memory comes from malloc,
/// unchecked. Its types ask for 16-byte alignment at most, which `new` honours.
class BulletWorld final : public PhysicsWorld {
public:
    explicit BulletWorld(const Rig& rig)
        : rig_(rig),
          units_(rig.physics.units_per_metre),
          step_seconds_(1.0F / rig.physics.steps_per_second),
          configuration_(pools_for(rig)) {
        broadphase_.getOverlappingPairCache()->setOverlapFilterCallback(&filter_);
        world_.getSolverInfo().m_numIterations = static_cast<int>(rig.physics.iterations);
        if (std::ranges::any_of(rig.bodies,
                                [](const RigidBody& body) { return body.is_ragdoll && body.is_simulated(); })) {
            // With friction only against the way that it slides already, a lying body creeps.
            world_.getSolverInfo().m_solverMode |=
                SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_DISABLE_VELOCITY_DEPENDENT_FRICTION_DIRECTION;
        }
        for (const RigidBody& body : rig.bodies) {
            bodies_.push_back(std::make_unique<Body>(body, rig.physics));
        }
        for (const Joint& joint : rig.joints) {
            joints_.push_back(
                make_joint(joint, bodies_[joint.first]->bullet(), bodies_[joint.second]->bullet(), units_));
        }
        add_all();
    }

    BulletWorld(const BulletWorld&) = delete;
    BulletWorld& operator=(const BulletWorld&) = delete;
    ~BulletWorld() override { remove_all(); }

    void reset(std::span<const RigidTransform> places) noexcept override {
        // Only a world that is filled afresh replays the same motion.
        remove_all();
        broadphase_.resetPool(&dispatcher_);
        solver_.reset();
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            bodies_[index]->put(to_bullet(places[index], units_));
        }
        add_all();
    }

    void set_kinematic(BodyIndex index, bool kinematic) noexcept override {
        Body& body = *bodies_[index];
        world_.removeRigidBody(&body.bullet());
        body.set_kinematic(kinematic);
        body.add_to(world_);
    }

    void push(BodyIndex index, const glm::vec3& velocity, const glm::vec3& angular_impulse) noexcept override {
        if (velocity == glm::vec3{0.0F} && angular_impulse == glm::vec3{0.0F}) {
            bodies_[index]->stop();
        }
        btRigidBody& body = bodies_[index]->bullet();
        body.setLinearVelocity(body.getLinearVelocity() + to_bullet(velocity * units_));
        body.applyTorqueImpulse(to_bullet(angular_impulse * units_ * units_));
    }

    void set_velocity(BodyIndex index, const BodyVelocity& velocity) noexcept override {
        bodies_[index]->bullet().setLinearVelocity(to_bullet(velocity.linear * units_));
        bodies_[index]->bullet().setAngularVelocity(to_bullet(velocity.spin));
    }

    [[nodiscard]] BodyVelocity velocity(BodyIndex index) const noexcept override {
        const btRigidBody& body = bodies_[index]->bullet();
        return {from_bullet(body.getLinearVelocity()) / units_, from_bullet(body.getAngularVelocity())};
    }

    void step(const Environment& environment, std::span<RigidTransform> places) noexcept override {
        surround(environment);
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            if (Body& body = *bodies_[index]; body.is_kinematic()) {
                body.head_for(to_bullet(places[index], units_), step_seconds_);
            } else if (environment.wind != glm::vec3{0.0F}) {
                body.blow(to_bullet(environment.wind * units_), step_seconds_);
            }
        }
        // With 0 substeps it takes exactly this one. A body that stops being finite drops out of the broadphase's
        // updates and spoils only this world's motion, which the runtime notices and resets.
        world_.stepSimulation(step_seconds_, 0);
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            if (Body& body = *bodies_[index]; body.is_kinematic()) {
                body.arrive();
            } else {
                places[index] = from_bullet(body.bullet().getWorldTransform(), units_);
            }
        }
    }

private:
    void surround(const Environment& environment) {
        if (environment.carry) {
            const btTransform carry = to_bullet(*environment.carry, units_);
            for (const std::unique_ptr<Body>& body : bodies_) {
                body->carry(carry);
            }
        }
        if (const btVector3 gravity = to_bullet(environment.gravity * units_); gravity != world_.getGravity()) {
            world_.setGravity(gravity);
        }
        try {
            scenery_.set_ground(environment.ground);
            scenery_.set_obstacles(environment.obstacles);
        } catch (const std::bad_alloc&) {
            scenery_.clear();  // This step does without it.
        }
    }

    void add_all() {
        for (const std::unique_ptr<Body>& body : bodies_) {
            body->add_to(world_);
        }
        for (std::size_t index = 0; index < joints_.size(); ++index) {
            world_.addConstraint(joints_[index].get(), !rig_.joints[index].bodies_collide);
        }
    }

    void remove_all() {
        scenery_.clear();
        for (const std::unique_ptr<btTypedConstraint>& joint : joints_) {
            world_.removeConstraint(joint.get());
        }
        for (const std::unique_ptr<Body>& body : bodies_) {
            world_.removeRigidBody(&body->bullet());
        }
    }

    const Rig& rig_;
    float units_;
    float step_seconds_;
    std::vector<std::unique_ptr<Body>> bodies_;
    std::vector<std::unique_ptr<btTypedConstraint>> joints_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    DynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    Scenery scenery_{rig_, world_};
    PairFilter filter_{scenery_, *broadphase_.getOverlappingPairCache(), rig_.bodies.size()};
};

class BulletEngine final : public PhysicsEngine {
public:
    [[nodiscard]] std::unique_ptr<PhysicsWorld> create_world(const Rig& rig) const override {
        return std::make_unique<BulletWorld>(rig);
    }
};

}  // namespace
}  // namespace sinew::detail::bullet

namespace sinew {

const PhysicsEngine* bullet_physics() noexcept {
    static const detail::bullet::BulletEngine engine;
    return &engine;
}

}  // namespace sinew
