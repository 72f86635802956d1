// Expected values follow the steps of "SpringBone Algorithm" in the VRMC_springBone 1.0 specification.

#include "tests/support/allocation_counter.hpp"
#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>

namespace sinew::test {
namespace {

constexpr double step = 1.0 / 60.0;
constexpr BoneIndex holder{0};
constexpr BoneIndex strand{1};
constexpr BoneIndex tip{2};

/// One joint at the origin, whose tail is a metre along +X.
ModelBuilder one_joint(SpringJoint joint, const glm::quat& axes = no_rotation) {
    ModelBuilder builder;
    joint.bone = add_bone(builder, "strand", add_bone(builder, "holder"), {}, axes);
    joint.tail = glm::conjugate(axes) * x_axis;
    add_bone(builder, "tip", strand, joint.tail);
    builder.rig.springs = {{.joints = {joint}}};
    return builder;
}

glm::vec3 tip_of(const Instance& instance) { return instance.model_matrices().back()[3]; }

TEST(Springs, TakeTwoStepsAsTheSpecificationDoesWhateverTheBonesAxes) {
    Random random{1};
    for (int trial = 0; trial < 8; ++trial) {
        Instance instance{
            must(one_joint({.stiffness = 12, .gravity = {0, -30, 0}, .drag = 0.25F}, random.rotation()).build())};
        // (1, 0) + (12, -30) / 60 = (1.2, -0.5), of length 1.3.
        instance.update(step);
        EXPECT_TRUE(near(tip_of(instance), glm::vec3{12, -5, 0} / 13.0F));
        // (12, -5) / 13 + 0.75 (-1, -5) / 13 + (0.2, -0.5) = (13.85, -15.25) / 13.
        instance.update(step);
        EXPECT_TRUE(near(tip_of(instance), glm::normalize(glm::vec3{13.85F, -15.25F, 0})));
    }
}

TEST(Springs, ComeToRestWhereTheirPullsBalance) {
    Instance instance{must(one_joint({.stiffness = 3, .gravity = {0, -4, 0}}).build())};
    for (int frame = 0; frame < 300; ++frame) {
        instance.update(step);
    }
    EXPECT_TRUE(near(tip_of(instance), glm::vec3{0.6F, -0.8F, 0}, 1e-4F));
}

TEST(Springs, TrailBehindTheirHolderUnlessItIsTheirCenter) {
    for (const bool has_center : {false, true}) {
        ModelBuilder builder = one_joint({.stiffness = 0});
        builder.rig.springs[0].center = has_center ? holder : BoneIndex{};
        Instance instance{must(builder.build())};
        instance.evaluate();
        instance.overrides().set_translation(holder, {0, 0.75F, 0});
        instance.update(step);
        // The tail stays at (1, 0), which is 1.25 from the head, and is drawn in to the bone's length.
        EXPECT_TRUE(near(tip_of(instance), has_center ? glm::vec3{1, 0.75F, 0} : glm::vec3{0.8F, 0.15F, 0}));
    }
}

TEST(Springs, ArePushedByEachKindOfCollider) {
    // Each overlaps the tail, of radius 0.25 at (1, 0, 0), by 0.75 from below: (1, 0.75) / 1.25.
    const std::vector<Collider> colliders{
        {.position = {1, -1, 0}, .radius = 1.5F},
        {.kind = Collider::Kind::capsule, .position = {1, -1, -3}, .end = {1, -1, 2}, .radius = 1.5F},
        {.kind = Collider::Kind::capsule, .position = {1, -4, 0}, .end = {1, -1, 0}, .radius = 1.5F},
        {.kind = Collider::Kind::capsule, .position = {1, -1, 0}, .end = {1, -1, 0}, .radius = 1.5F},
        {.kind = Collider::Kind::plane, .position = {7, 0.5F, 7}, .normal = {0, 2, 0}},
        {.position = {1, 2, 0}, .radius = 1.5F, .inside = true},
        {.kind = Collider::Kind::capsule, .position = {0, 2, 0}, .end = {3, 2, 0}, .radius = 1.5F, .inside = true}};
    for (std::size_t index = 0; index < colliders.size(); ++index) {
        ModelBuilder builder = one_joint({.stiffness = 0, .radius = 0.25F});
        builder.rig.colliders = colliders;
        builder.rig.springs[0].colliders = {ColliderIndex{index}};
        Instance instance{must(builder.build())};
        instance.update(step);
        EXPECT_TRUE(near(tip_of(instance), glm::vec3{0.8F, 0.6F, 0})) << index;
    }
}

TEST(Springs, SwingFromTheRootDownAndMaySkipBones) {
    ModelBuilder builder = one_joint({.stiffness = 12, .gravity = {0, -30, 0}});
    const BoneIndex lower = add_bone(builder, "lower", tip);
    add_bone(builder, "end", lower, x_axis);
    builder.rig.springs.insert(builder.rig.springs.begin(),
                               {.joints = {{.bone = lower, .tail = x_axis, .stiffness = 60}}});
    Instance instance{must(builder.build())};
    instance.update(step);
    // The lower tail, at (2, 0), is pulled a metre along the upper bone, so it lies (2, 0) from its new head.
    EXPECT_TRUE(near(tip_of(instance), glm::vec3{12, -5, 0} / 13.0F + x_axis));
}

TEST(Springs, StayOnThePoseWhenSwitchedOffAndAfterAReset) {
    const ModelPtr model = must(one_joint({.gravity = {0, -30, 0}}).build());
    Instance still{model, {.springs = false}};
    still.update(0.2);
    EXPECT_TRUE(near(tip_of(still), x_axis));

    Instance swinging{model};
    swinging.update(0.2);
    EXPECT_LT(tip_of(swinging).y, -0.5F);
    swinging.rig_solver().reset_physics();
    swinging.evaluate();
    EXPECT_TRUE(near(tip_of(swinging), x_axis));
}

TEST(Springs, SurviveACollapsedBoneAndAllocateNothing) {
    Instance instance{must(one_joint({.stiffness = 3, .gravity = {0, -4, 0}}).build())};
    instance.update(step);
    const AllocationCounter counter;
    for (int frame = 0; frame < 400; ++frame) {
        instance.overrides().set_scale(holder, glm::vec3{frame < 5 ? 0.0F : 1.0F});
        instance.update(step);
        ASSERT_TRUE(std::isfinite(tip_of(instance).x));
    }
    EXPECT_EQ(counter.count(), 0U);
    EXPECT_TRUE(near(tip_of(instance), glm::vec3{0.6F, -0.8F, 0}, 1e-4F));
}

TEST(Springs, AreCheckedByTheBuilder) {
    EXPECT_TRUE(fails_with(one_joint({.drag = 2}).build(), Code::invalid_number, {"spring 0", "drag"}));
    ModelBuilder builder = one_joint({});
    builder.rig.springs[0].colliders = {ColliderIndex{0}};
    EXPECT_TRUE(fails_with(builder.build(), Code::invalid_index, {"collider"}));
    builder = one_joint({});
    builder.rig.springs.push_back(builder.rig.springs[0]);
    EXPECT_TRUE(fails_with(builder.build(), Code::invalid_rig, {"\"strand\" already swings"}));
}

}  // namespace
}  // namespace sinew::test
