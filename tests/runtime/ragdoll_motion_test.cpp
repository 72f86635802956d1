#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/surroundings.hpp>

namespace sinew::test {
namespace {

constexpr BoneIndex root{0};
constexpr BoneIndex hips{1};
constexpr BoneIndex leg{2};
constexpr BoneIndex foot{3};
constexpr double frame = 1.0 / 60.0;
constexpr glm::dvec3 far_away{1e7, 0.0, 1e7};

/// Hips at 1.2 m, a leg from 1 m, and a foot from 0.3 m that is no child of the leg.
ModelBuilder doll() {
    ModelBuilder builder;
    add_bone(builder, "root");
    add_bone(builder, "hips", root, {0, 1.2F, 0});
    add_bone(builder, "leg", hips, {0, -0.2F, 0});
    add_bone(builder, "foot", root, {0, 0.3F, 0});
    builder.rig.bodies = {{.bone = hips, .shape = Shape::box, .size = {0.2F, 0.2F, 0.1F}, .rest = {{0, 1.2F, 0}}},
                          {.bone = leg, .shape = Shape::capsule, .size = {0.1F, 0.5F, 0}, .rest = {{0, 0.65F, 0}}},
                          {.bone = foot, .rest = {{0, 0.2F, 0}}}};
    for (RigidBody& body : builder.rig.bodies) {
        body.is_ragdoll = true;
        body.angular_damping = 0.8F;
    }
    for (const std::size_t index : {0U, 1U}) {
        builder.rig.joints.push_back({.first = BodyIndex{index},
                                      .second = BodyIndex{index + 1},
                                      .rest = {{0, index == 0 ? 1.0F : 0.3F, 0}},
                                      .angular = {glm::vec3{-0.7F}, glm::vec3{0.7F}},
                                      .bodies_collide = false});
    }
    return builder;
}

glm::vec3 place_of(const Instance& instance, BoneIndex bone) { return instance.model_matrices()[bone][3]; }

class RagdollMotion : public testing::Test {
protected:
    Instance standing(const ModelBuilder& builder = doll()) {
        Instance instance{must(builder.build()), {.physics = bullet_physics()}};
        instance.rig_solver().set_surroundings(&world);
        return instance;
    }

    static void run(Instance& instance, int frames) {
        for (int index = 0; index < frames; ++index) {
            instance.update(frame);
        }
    }

    /// It topples from a lean.
    Instance fallen(const ModelBuilder& builder = doll()) {
        world.ground.emplace();
        Instance instance = standing(builder);
        instance.overrides().set_rotation(root, turn(0.2F, x_axis));
        instance.overrides().set_ragdoll(1.0F);
        run(instance, 300);
        return instance;
    }

    Surroundings world;
};

TEST_F(RagdollMotion, TakesOverWithTheSpeedOfTheAnimationAndThePlacementAndThenIgnoresBoth) {
    for (const float scale : {1.0F, 2.0F}) {
        Instance instance = standing();
        instance.rig_solver().set_inertia(0.0F);
        instance.play(clip_of({linear_channel("root", Property::translation, {0, 1}, {0, 0, 0, 1, 0, 0})}));
        for (int index = 1; index <= 10; ++index) {
            instance.set_placement({far_away + glm::dvec3{0, 0, 3.0 * index * frame}, no_rotation, scale});
            instance.update(frame);
        }
        const glm::vec3 start = instance.world_matrix(hips, far_away)[3];
        EXPECT_NEAR(start.y, 1.2F * scale, 1e-6F) << "it follows its bones so far";
        instance.overrides().set_ragdoll(1.0F);
        Random random{1};
        for (int index = 0; index < 30; ++index) {
            instance.set_placement({far_away + glm::dvec3{random.vector()}, random.rotation(), scale});
            instance.update(frame);
        }
        instance.shift_origin(far_away);
        instance.evaluate();
        // Sixty steps of semi-implicit Euler fall g h² n (n + 1) / 2.
        const glm::vec3 flight{0.5F * scale, -9.8F * 60 * 61 / 2 / 120 / 120, 1.5F};
        EXPECT_TRUE(near(position_of(instance.world_matrix(hips)), start + flight, 1e-3F)) << scale;
    }
}

TEST_F(RagdollMotion, ComesToRestOnTheGroundAndWakesWhenThatGoes) {
    Instance instance = fallen();
    const glm::mat4 resting = instance.model_matrices()[hips];
    EXPECT_NEAR(resting[3].y, 0.1F, 0.01F) << "the box lies on its face";
    run(instance, 30);
    EXPECT_EQ(instance.model_matrices()[hips], resting);
    world.ground.reset();
    run(instance, 30);
    EXPECT_LT(place_of(instance, hips).y, -1.0F);
    EXPECT_EQ(instance.rig_solver().blow_up_count(), 0U);
}

TEST_F(RagdollMotion, LiesAsItDidAfterATeleport) {
    Instance instance = fallen();
    const glm::vec3 lying = place_of(instance, hips);
    instance.teleport({far_away, turn(2.0F, y_axis)});
    for (int index = 0; index < 30; ++index) {
        run(instance, 1);
        ASSERT_TRUE(near(place_of(instance, hips), lying, 1e-3F)) << index;
    }
    EXPECT_LT(lying.y, 0.3F);
}

TEST_F(RagdollMotion, BlendsBackOutWithAFreeFootStillOnItsLeg) {
    ModelBuilder builder = doll();
    const JointAxes free{glm::vec3{1}, glm::vec3{-1}};
    builder.rig.joints.push_back({.first = BodyIndex{0}, .second = BodyIndex{2}, .linear = free, .angular = free});
    builder.rig.joints[0].angular = {{0.5F, 0, 0}, {0.5F, 0, 0}};
    Instance instance = fallen(builder);
    instance.overrides().release(Property::rotation, root);
    const glm::vec3 lying = place_of(instance, hips);
    for (const float weight : {1.0F, 0.75F, 0.5F, 0.25F, 0.0F}) {
        instance.overrides().set_ragdoll(weight);
        instance.update(frame);
        EXPECT_TRUE(near(place_of(instance, hips), glm::mix(glm::vec3{0, 1.2F, 0}, lying, weight), 1e-4F));
        const glm::vec3 ankle = instance.model_matrices()[leg] * glm::vec4{0, -0.7F, 0, 1};
        EXPECT_TRUE(near(place_of(instance, foot), ankle, 2e-3F)) << weight;
    }
    instance.overrides().set_ragdoll(1.0F);
    instance.update(frame);
    EXPECT_TRUE(near(place_of(instance, hips), {0, 1.2F, 0}, 0.01F)) << "it takes over afresh";
}

TEST_F(RagdollMotion, OverrulesIkAndLeadsTheBonesThatInherit) {
    for (const bool after_physics : {false, true}) {
        ModelBuilder builder = doll();
        const BoneIndex heir = add_bone(builder, "heir", hips, {0, -0.2F, 0});
        const BoneIndex ankle = add_bone(builder, "ankle", leg, {0, -0.7F, 0});
        const BoneIndex goal = add_bone(builder, "goal", root, {0, 0.3F, 0});
        builder.rig.ik_chains = {{.goal = goal, .effector = ankle, .links = {{leg}}}};
        builder.rig.ik_chains[0].turn.after_physics = after_physics;
        builder.rig.inheritances = {{.bone = heir, .source = leg, .rotation = 1, .turn = {1, after_physics}}};
        builder.rig.joints[0].angular = {{0.5F, 0, 0}, {0.5F, 0, 0}};
        const Instance instance = fallen(builder);
        const std::span<const glm::mat4> matrices = instance.model_matrices();
        EXPECT_NEAR(glm::dot(matrices[leg][1], matrices[hips][1]), std::cos(0.5F), 0.01F);
        EXPECT_TRUE(near(matrices[heir], matrices[leg], 2e-3F));
    }
}

TEST_F(RagdollMotion, TakesItsHairAlong) {
    ModelBuilder builder = doll();
    const BoneIndex hair = add_bone(builder, "hair", hips, {0, 0.2F, 0});
    builder.rig.bodies.push_back({.bone = hair,
                                  .mode = BodyMode::drives_bone,
                                  .size = glm::vec3{0.05F},
                                  .rest = {{0, 1.4F, -0.3F}},
                                  .linear_damping = 0.9F,
                                  .collides_with = 0});
    builder.rig.joints.push_back({.first = BodyIndex{0},
                                  .second = BodyIndex{3},
                                  .rest = {{0, 1.4F, 0}},
                                  .angular = {glm::vec3{1}, glm::vec3{-1}}});
    const Instance instance = fallen(builder);
    EXPECT_TRUE(
        near(place_of(instance, hair), glm::vec3{instance.model_matrices()[hips] * glm::vec4{0, 0.2F, 0, 1}}, 0.01F));
    EXPECT_NEAR((instance.model_matrices()[hair] * glm::vec4{0, 0, -0.3F, 1}).y, 0.05F, 0.01F);
}

}  // namespace
}  // namespace sinew::test
