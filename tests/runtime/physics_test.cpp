#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>

namespace sinew::test {
namespace {

constexpr BoneIndex root{0};
constexpr BoneIndex swing{1};
constexpr BoneIndex tip{2};
constexpr double step = 1.0 / 120.0;

Instance simulated(const ModelBuilder& builder) {
    return Instance{must(builder.build()), {.physics = bullet_physics()}};
}
glm::vec3 place_of(const Instance& instance, BoneIndex bone) { return instance.model_matrices()[bone][3]; }

void run(Instance& instance, double seconds, double frame = 1.0 / 60.0) {
    for (long index = 0; index < std::lround(seconds / frame); ++index) {
        instance.update(frame);
    }
}

/// A small ball 1 m from a pivot at the origin, `angle` from straight down.
ModelBuilder pendulum(float angle) {
    const glm::vec3 ball = turn(angle, z_axis) * -y_axis;
    ModelBuilder builder;
    add_bone(builder, "root");
    add_bone(builder, "swing", root);
    add_bone(builder, "tip", swing, ball);
    builder.rig.bodies = {{.bone = root},
                          {.bone = swing, .mode = BodyMode::drives_bone, .size = glm::vec3{0.1F}, .rest = {ball}}};
    builder.rig.joints = {{.first = BodyIndex{0}, .second = BodyIndex{1}, .angular = {glm::vec3{1}, glm::vec3{-1}}}};
    return builder;
}

ModelBuilder loose_ball(BodyMode mode) {
    ModelBuilder builder = pendulum(0.0F);
    builder.rig.joints.clear();
    builder.rig.bodies[1].mode = mode;
    return builder;
}

/// The time between the first and third passes of the tip through x = 0.
double period_of(Instance& instance) {
    std::vector<double> crossings;
    for (int index = 1; index < 1200 && crossings.size() < 3; ++index) {
        const float before = place_of(instance, tip).x;
        instance.update(step);
        if (const float after = place_of(instance, tip).x; before * after < 0.0F) {
            crossings.push_back((index - static_cast<double>(after / (after - before))) * step);
        }
    }
    return crossings.size() == 3 ? crossings[2] - crossings[0] : 0.0;
}

TEST(Physics, EachModeGivesTheBoneWhatItShould) {
    // Sixty steps of semi-implicit Euler fall g h² n (n + 1) / 2.
    const auto fall = static_cast<float>(9.8 * step * step * 60 * 61 / 2);
    for (const BodyMode mode : {BodyMode::follows_bone, BodyMode::drives_bone, BodyMode::turns_bone}) {
        Instance instance = simulated(loose_ball(mode));
        run(instance, 0.5);
        EXPECT_NEAR(place_of(instance, tip).y, mode == BodyMode::drives_bone ? -1.0F - fall : -1.0F, 1e-4F);
    }
    ModelBuilder builder = pendulum(0.3F);
    builder.rig.bodies[1].mode = BodyMode::turns_bone;
    Instance instance = simulated(builder);
    run(instance, 1.0);
    EXPECT_EQ(place_of(instance, swing), glm::vec3{0});
    EXPECT_NEAR(place_of(instance, tip).x, -std::sin(0.3F), 0.02F);
}

TEST(Physics, APendulumHasItsPeriodInAnyUnitsAndOnAnyAxes) {
    // The ball's own inertia lengthens it by 2/5 r², and the swing of 0.1 rad by a part in 1,600.
    const double expected = glm::two_pi<double>() * std::sqrt(1.004 / 9.8) * (1.0 + 0.01 / 16.0);
    for (const glm::vec3& scale : {glm::vec3{1}, glm::vec3{2}, glm::vec3{1, -1, 1}}) {
        ModelBuilder builder = pendulum(0.1F);
        builder.rig.physics.units_per_metre = scale.x == 1.0F ? 1.0F : 12.5F;
        builder.bones[root].rest = {{}, Random{1}.rotation(), scale};
        builder.bones[tip].rest.translation =
            glm::inverse(glm::mat3{to_matrix(builder.bones[root].rest)}) * builder.bones[tip].rest.translation;
        Instance instance = simulated(builder);
        const double period = period_of(instance);
        EXPECT_NEAR(period, expected, 0.01 * expected);
        RecordProperty("period_error", std::to_string(period / expected - 1.0));
    }
}

TEST(Physics, ASpringHoldsTheSameInAnyUnits) {
    std::vector<float> sags;
    for (const float units : {1.0F, 12.5F}) {
        ModelBuilder builder = pendulum(glm::half_pi<float>());
        builder.rig.physics.units_per_metre = units;
        builder.rig.joints[0].angular.stiffness = glm::vec3{100.0F};
        Instance instance = simulated(builder);
        run(instance, 0.3);
        sags.push_back(-place_of(instance, tip).y);
    }
    // At rest it would sag by m g l / k, and let go from level it swings at most twice as far.
    EXPECT_GT(sags[0], 0.098F * 0.5F);
    EXPECT_LT(sags[0], 0.098F * 2.1F);
    EXPECT_NEAR(sags[1], sags[0], 1e-3F);
}

TEST(Physics, ADampedBodyComesToHangStraightInAnyUnits) {
    for (const float units : {0.5F, 1.0F, 12.5F}) {
        ModelBuilder builder = pendulum(1.0F);
        builder.rig.physics.units_per_metre = units;
        builder.rig.bodies[1].linear_damping = 0.99F;
        Instance instance = simulated(builder);
        run(instance, 5.0);
        EXPECT_NEAR(place_of(instance, tip).x, 0.0F, 1e-3F) << units;
    }
}

TEST(Physics, BodiesCollideOnlyAsTheirGroupsSay) {
    for (const bool collides : {true, false}) {
        ModelBuilder builder = loose_ball(BodyMode::drives_bone);
        builder.rig.bodies[0] = {.shape = Shape::box, .size = {1, 0.5F, 1}, .rest = {{0, -2, 0}}, .groups = 4};
        builder.rig.bodies[1].collides_with = collides ? 4 : 3;
        Instance instance = simulated(builder);
        run(instance, 1.0);
        EXPECT_EQ(std::abs(place_of(instance, tip).y + 1.4F) < 0.005F, collides);
    }
}

TEST(Physics, JointedBodiesCollideUnlessTheJointSaysOtherwise) {
    for (const bool collide : {true, false}) {
        ModelBuilder builder = pendulum(0.0F);
        builder.rig.bodies[0] = {.shape = Shape::box, .size = {1, 0.5F, 1}, .rest = {{0, -2, 0}}};
        builder.rig.joints[0].linear = builder.rig.joints[0].angular;
        builder.rig.joints[0].bodies_collide = collide;
        Instance instance = simulated(builder);
        run(instance, 1.0);
        EXPECT_EQ(place_of(instance, tip).y > -1.5F, collide);
    }
}

TEST(Physics, AJointsAngularLimitsAreRightHandedAboutEachAxis) {
    for (int axis = 0; axis < 3; ++axis) {
        ModelBuilder builder = pendulum(0.0F);
        builder.rig.bodies[1].rest.position = {};
        builder.rig.bodies[0].collides_with = 0;
        JointAxes& angular = builder.rig.joints[0].angular = {};
        angular.min[axis] = angular.max[axis] = 0.5F;
        Instance instance = simulated(builder);
        run(instance, 1.0);
        const glm::quat rotation = glm::quat_cast(instance.model_matrices()[swing]);
        EXPECT_TRUE(near(rotation, euler_to_rotation(angular.max), 1e-3F)) << axis;
    }
}

TEST(Physics, ASeekOrAResetStartsAfresh) {
    ModelBuilder builder = pendulum(1.0F);
    builder.rig.physics.settle_seconds = 0.1F;
    Instance instance = simulated(builder);
    instance.play(clip_of({linear_channel("root", Property::translation, {0}, {3, 0, 0})}));
    run(instance, 0.5);
    const glm::vec3 first_run = place_of(instance, tip);
    instance.evaluate();
    EXPECT_EQ(place_of(instance, tip), first_run) << "no time has passed";
    instance.animator().seek(0.0);
    run(instance, 0.5);
    EXPECT_EQ(place_of(instance, tip), first_run);
    instance.rig_solver().reset_physics();
    run(instance, 0.5);
    EXPECT_EQ(place_of(instance, tip), first_run);
    run(instance, 0.5);
    EXPECT_GT(glm::distance(place_of(instance, tip), first_run), 0.1F);
}

TEST(Physics, OnlyRulesAfterPhysicsSeeIt) {
    ModelBuilder builder = pendulum(1.0F);
    const BoneIndex before = add_bone(builder, "before");
    const BoneIndex after = add_bone(builder, "after");
    builder.rig.inheritances = {{before, swing, 1}, {.bone = after, .source = swing, .rotation = 1, .turn = {0, true}}};
    Instance instance = simulated(builder);
    run(instance, 0.5);
    const glm::quat swung = glm::quat_cast(instance.model_matrices()[swing]);
    EXPECT_GT(glm::angle(swung), 0.5F);
    EXPECT_TRUE(near(glm::quat_cast(instance.model_matrices()[after]), swung));
    EXPECT_TRUE(near(instance.model_matrices()[before], glm::mat4{1.0F}));
}

TEST(Physics, ABonesChannelSwitchesItsBodyOffAndOn) {
    Instance instance = simulated(pendulum(1.0F));
    const glm::vec3 rest = place_of(instance, tip);
    run(instance, 0.3);
    instance.overrides().set_value(Property::physics, swing, 0.0F);
    run(instance, 0.3);
    EXPECT_TRUE(near(place_of(instance, tip), rest));
    instance.overrides().release(Property::physics, swing);
    run(instance, 0.3);
    Instance fresh = simulated(pendulum(1.0F));
    run(fresh, 0.3);
    EXPECT_TRUE(near(place_of(instance, tip), place_of(fresh, tip), 1e-3F));
}

TEST(Physics, ImpulseMorphsPushAndStop) {
    ModelBuilder builder = loose_ball(BodyMode::drives_bone);
    builder.rig.physics.gravity = glm::vec3{0};
    builder.morphs = {{.impulses = {{BodyIndex{1}, z_axis}}}, {.impulses = {{BodyIndex{1}}}}};
    Instance instance = simulated(builder);
    const auto speed_after = [&](std::size_t morph) {
        instance.overrides().set_morph(MorphIndex{morph}, 0.5F);
        instance.update(1.0 / 30.0);
        instance.overrides().reset();
        const float start = place_of(instance, tip).z;
        run(instance, 1.0);
        return place_of(instance, tip).z - start;
    };
    EXPECT_NEAR(speed_after(0), 0.5F, 1e-4F);
    EXPECT_EQ(speed_after(1), 0.0F);
}

TEST(Physics, AHostsEngineThatBlowsUpNeverReachesTheBones) {
    struct World final : PhysicsWorld {
        void reset(std::span<const RigidTransform> /*places*/) noexcept override {}
        void set_kinematic(BodyIndex /*body*/, bool /*kinematic*/) noexcept override {}
        void push(BodyIndex /*body*/, const glm::vec3& /*velocity*/, const glm::vec3& /*spin*/) noexcept override {}
        void set_velocity(BodyIndex /*body*/, const BodyVelocity& /*velocity*/) noexcept override {}
        void step(const Environment& /*environment*/, std::span<RigidTransform> places) noexcept override {
            places[1].position.y = ++steps < 3 ? -5.0F : NAN;
        }
        int steps = 0;
    };
    struct Engine final : PhysicsEngine {
        [[nodiscard]] std::unique_ptr<PhysicsWorld> create_world(const Rig& /*rig*/) const override {
            return std::make_unique<World>();
        }
    } engine;
    Instance instance{must(pendulum(0.0F).build()), {.physics = &engine}};
    instance.update(2 * step);
    EXPECT_TRUE(near(place_of(instance, tip), {0, -5, 0}));
    EXPECT_EQ(instance.rig_solver().blow_up_count(), 0U);
    instance.update(2 * step);
    EXPECT_TRUE(near(place_of(instance, tip), {0, -1, 0}));
    EXPECT_EQ(instance.rig_solver().blow_up_count(), 1U);
}

}  // namespace
}  // namespace sinew::test
