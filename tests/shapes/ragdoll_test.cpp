// Generated ragdolls as data.

#include "tests/integration/sample.hpp"
#include "tests/shapes/oracle.hpp"
#include "tests/shapes/ragdolls.hpp"

namespace sinew::test {
namespace {

using enum BoneRole;

/// A figure 1.8 m tall with no mesh, in the T-pose.
ModelBuilder stick_figure() {
    ModelBuilder builder;
    const BoneIndex pelvis = add_bone(builder, "hips", add_bone(builder, "root"), {0, 1, 0});
    const BoneIndex back = add_bone(builder, "spine", pelvis, {0, 0.1F, 0});
    add_bone(builder, "head", back, {0, 0.5F, 0});
    for (const std::string side : {".L", ".R"}) {
        const float out = side == ".L" ? 1 : -1;
        const BoneIndex arm = add_bone(builder, "upper_arm" + side, back, {0.2F * out, 0.4F, 0});
        const BoneIndex forearm = add_bone(builder, "lower_arm" + side, arm, {0.3F * out, 0, 0});
        add_bone(builder, "hand" + side, forearm, {0.3F * out, 0, 0});
        const BoneIndex thigh = add_bone(builder, "upper_leg" + side, pelvis, {0.1F * out, 0, 0});
        add_bone(builder, "foot" + side, add_bone(builder, "lower_leg" + side, thigh, {0, -0.45F, 0}), {0, -0.45F, 0});
    }
    return builder;
}

Bone& bone_named(ModelBuilder& builder, std::string_view name) {
    return *std::ranges::find(builder.bones, name, &Bone::name);
}

/// Adds the corners of a box in model space, on one bone.
void add_block(ModelBuilder& builder, BoneIndex bone, const glm::vec3& center, const glm::vec3& half_size) {
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 side = 2.0F * glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1.0F;
        add_vertex(builder, center + side * half_size, {{PaletteIndex{bone.value()}, 1}});
    }
}

Humanoid humanoid_of(const ModelBuilder& builder) { return must(Humanoid::create(must(builder.build()))); }

const RigidBody& body_named(const Ragdoll& ragdoll, std::string_view name) {
    return ragdoll.bodies.at(std::ranges::find(ragdoll.bodies, name, &RigidBody::name) - ragdoll.bodies.begin());
}

/// By how many degrees a posture breaks the ragdoll's limits. The roles that it doesn't turn are in the T-pose.
float excess_in(const Humanoid& humanoid, std::initializer_list<std::pair<BoneRole, glm::quat>> turns) {
    HumanoidPose posture;
    posture.joints.fill({.weight = 1});
    for (const auto& [role, rotation] : turns) {
        posture[role].rotation = rotation;
    }
    const ModelPtr model = must(with_ragdoll(humanoid));
    Pose pose{humanoid.model()};
    humanoid.write(posture, pose);
    std::vector<glm::mat4> matrices(model->skeleton().size());
    compute_model_matrices(pose, matrices);
    return strain_of(*model, matrices).degrees;
}

glm::quat degrees(float angle, const glm::vec3& axis) { return turn(glm::radians(angle), axis); }

void expect_a_persons_limits(const Humanoid& humanoid) {
    EXPECT_LT(excess_in(humanoid, {}), 0.1F);
    for (const bool is_left : {true, false}) {
        const glm::vec3 forwards = is_left ? -y_axis : y_axis;
        const glm::vec3 lowering = is_left ? -z_axis : z_axis;
        const BoneRole knee = is_left ? left_lower_leg : right_lower_leg;
        const BoneRole elbow = is_left ? left_lower_arm : right_lower_arm;
        const BoneRole hip = is_left ? left_upper_leg : right_upper_leg;
        const BoneRole shoulder = is_left ? left_upper_arm : right_upper_arm;
        EXPECT_LT(excess_in(humanoid, {{knee, degrees(130, x_axis)},
                                       {elbow, degrees(130, forwards)},
                                       {hip, degrees(-100, x_axis)},
                                       {shoulder, degrees(85, lowering)}}),
                  0.1F);
        EXPECT_NEAR(excess_in(humanoid, {{knee, degrees(-20, x_axis)}}), 20, 0.1F);
        EXPECT_NEAR(excess_in(humanoid, {{knee, degrees(20, z_axis)}}), 20, 0.1F);
        EXPECT_NEAR(excess_in(humanoid, {{elbow, degrees(-20, forwards)}}), 20, 0.1F);
        EXPECT_NEAR(excess_in(humanoid, {{hip, degrees(60, x_axis)}}), 40, 0.1F);
        EXPECT_NEAR(excess_in(humanoid, {{shoulder, degrees(120, lowering)}}), 30, 0.1F);
    }
}

TEST(RagdollLimits, AreMeasuredFromTheTPoseWhateverTheRest) {
    ModelBuilder builder = stick_figure();
    expect_a_persons_limits(humanoid_of(builder));
    bone_named(builder, "upper_arm.L").rest.rotation = degrees(-80, z_axis);
    bone_named(builder, "upper_arm.R").rest.rotation = degrees(40, z_axis);
    bone_named(builder, "lower_arm.L").rest.rotation = degrees(-30, y_axis);
    bone_named(builder, "upper_leg.L").rest.rotation = degrees(-25, x_axis);
    bone_named(builder, "lower_leg.L").rest.rotation = degrees(50, x_axis);
    bone_named(builder, "foot.L").rest.rotation = degrees(-25, x_axis);
    expect_a_persons_limits(humanoid_of(builder));
    bone_named(builder, "root").rest = {.rotation = degrees(90, y_axis), .scale = glm::vec3{3}};
    expect_a_persons_limits(humanoid_of(builder));
}

TEST(RagdollLimits, LockAHingeExactlyThoughTheRestIsOffByRounding) {
    Random random{8};
    for (int trial = 0; trial < 5; ++trial) {
        ModelBuilder builder = stick_figure();
        bone_named(builder, "upper_leg.L").rest.rotation = euler_to_rotation(0.3F * random.vector());
        const Ragdoll ragdoll = must(make_ragdoll(humanoid_of(builder)));
        const JointAxes& knee = std::ranges::find(ragdoll.joints, "left_lower_leg", &Joint::name)->angular;
        EXPECT_EQ(glm::vec2{knee.min}, glm::vec2{knee.max});
    }
}

TEST(RagdollBodies, FitTheMeshAndAHelmetButNoProp) {
    ModelBuilder builder = stick_figure();
    const ModelPtr bare = must(builder.build());
    const BoneIndex skull = bare->find_bone("head");
    const BoneIndex hand = bare->find_bone("hand.L");
    add_block(builder, skull, {0, 1.7F, 0}, glm::vec3{0.1F});
    add_block(builder, add_bone(builder, "helmet", skull), {0, 1.7F, 0}, glm::vec3{0.12F});
    add_block(builder, hand, {0.9F, 1.5F, 0}, {0.1F, 0.03F, 0.05F});
    add_block(builder, add_bone(builder, "sword", hand), {0.9F, 1.5F, 0.4F}, {0.02F, 0.02F, 0.5F});
    add_block(builder, bare->find_bone("hand.R"), {-0.9F, 1.5F, 0.4F}, {0.02F, 0.02F, 0.5F});
    add_block(builder, bare->find_bone("lower_leg.R"), {-0.1F, 0.3F, 0.01F}, {0.03F, 0.2F, 0.04F});
    const Ragdoll ragdoll = must(make_ragdoll(humanoid_of(builder)));

    EXPECT_TRUE(near(body_named(ragdoll, "head").size, glm::vec3{0.12F}));
    EXPECT_TRUE(near(body_named(ragdoll, "left_hand").size, {0.1F, 0.03F, 0.05F}));
    EXPECT_TRUE(near(body_named(ragdoll, "left_hand").rest.position, {0.9F, 1.5F, 0}));
    EXPECT_LT(glm::length(body_named(ragdoll, "right_hand").size), 0.15F);
    EXPECT_NEAR(body_named(ragdoll, "right_lower_leg").size.x, 0.05F, 1e-5F);
    EXPECT_TRUE(near(body_named(ragdoll, "right_lower_leg").rest.position, {-0.1F, 0.325F, 0.01F}));
}

TEST(RagdollBodies, ServeAFigureOfSixBlocks) {
    ModelBuilder builder;
    const BoneIndex root = add_bone(builder, "root");
    add_block(builder, add_bone(builder, "body", root, {0, 1.5F, 0}), {0, 1.125F, 0}, {0.25F, 0.375F, 0.125F});
    add_block(builder, add_bone(builder, "head", root, {0, 1.5F, 0}), {0, 1.75F, 0}, glm::vec3{0.25F});
    for (const std::string side : {"left", "right"}) {
        const float out = side == "left" ? 1 : -1;
        const glm::vec3 limb{0.125F, 0.375F, 0.125F};
        add_block(builder, add_bone(builder, side + "Arm", root, {0.375F * out, 1.5F, 0}), {0.375F * out, 1.125F, 0},
                  limb);
        add_block(builder, add_bone(builder, side + "Leg", root, {0.125F * out, 0.75F, 0}), {0.125F * out, 0.375F, 0},
                  limb);
    }
    const Ragdoll ragdoll = must(make_ragdoll(humanoid_of(builder)));
    EXPECT_EQ(ragdoll.bodies.size(), 6U);
    EXPECT_TRUE(near(ragdoll.bodies[0].size, {0.25F, 0.375F, 0.125F}));
    EXPECT_TRUE(near(body_named(ragdoll, "right_upper_arm").rest.position, {-0.375F, 1.125F, 0}));
    EXPECT_TRUE(near(body_named(ragdoll, "left_upper_leg").rest.position, {0.125F, 0.375F, 0}));
}

void expect_no_contact_at_rest(const Ragdoll& ragdoll) {
    Random random{7};
    for (std::size_t second = 0; second < ragdoll.bodies.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            const RigidBody& one = ragdoll.bodies[first];
            const RigidBody& other = ragdoll.bodies[second];
            const auto parts_them = [&](const Joint& joint) {
                return joint.first == BodyIndex{first} && joint.second == BodyIndex{second} && !joint.bodies_collide;
            };
            const glm::mat4 across = glm::inverse(matrix_of(one.rest)) * matrix_of(other.rest);
            for (int left = std::ranges::any_of(ragdoll.joints, parts_them) ? 0 : 100; left > 0; --left) {
                const glm::vec3 point = across * glm::vec4{on_surface(other.shape, other.size, random), 1};
                ASSERT_GT(outside(one.shape, one.size, point), 0.0F) << one.name << " and " << other.name;
            }
        }
    }
}

TEST(RagdollData, IsATreeOfPlausibleMassesThatFightsNothing) {
    for (const std::string format : {"pmx", "glb", "bbmodel"}) {
        const ModelPtr model = sample_model(format);
        const Ragdoll ragdoll = must(make_ragdoll(must(Humanoid::create(model)), {.mass = 40}));
        ASSERT_EQ(ragdoll.bodies.size(), 16U);
        float mass = 0;
        for (std::size_t index = 0; index < ragdoll.bodies.size(); ++index) {
            const RigidBody& body = ragdoll.bodies[index];
            mass += body.mass;
            EXPECT_TRUE(body.is_ragdoll && body.is_simulated());
            EXPECT_GE(body.mass * 4.001F, std::ranges::max(ragdoll.bodies, {}, &RigidBody::mass).mass);
            EXPECT_TRUE(index == 0 || ragdoll.joints[index - 1].second == BodyIndex{index});
            for (const RigidBody& own : model->rig().bodies) {
                EXPECT_FALSE((own.groups & body.collides_with) != 0 && (body.groups & own.collides_with) != 0);
            }
        }
        EXPECT_NEAR(mass, 40, 1e-3F);
        expect_no_contact_at_rest(ragdoll);
    }
}

TEST(RagdollData, IsRefusedWithAReason) {
    const Humanoid humanoid = humanoid_of(stick_figure());
    for (const float mass : {0.0F, -1.0F, NAN, INFINITY}) {
        EXPECT_TRUE(fails_with(make_ragdoll(humanoid, {.mass = mass}), Code::invalid_argument, {"mass"}));
    }
    EXPECT_TRUE(fails_with(make_ragdoll(humanoid, {.left_out = {SectionIndex{9}}}), Code::invalid_index));
    const Humanoid twice = must(Humanoid::create(must(with_ragdoll(humanoid))));
    EXPECT_TRUE(fails_with(with_ragdoll(twice), Code::invalid_argument, {"already"}));

    ModelBuilder limbs;
    add_bone(limbs, "leftArm", {}, {1, 2, 0});
    add_bone(limbs, "rightArm", {}, {-1, 2, 0});
    add_bone(limbs, "leftLeg", {}, {1, 1, 0});
    add_bone(limbs, "rightLeg", {}, {-1, 1, 0});
    EXPECT_TRUE(fails_with(make_ragdoll(humanoid_of(limbs)), Code::invalid_rig, {"trunk"}));
}

}  // namespace
}  // namespace sinew::test
