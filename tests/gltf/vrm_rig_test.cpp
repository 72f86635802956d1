#include "tests/gltf/vrm_figure.hpp"
#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>

namespace sinew::test {
namespace {

constexpr BoneIndex hips{1};
constexpr BoneIndex head{2};
constexpr BoneIndex hair{3};
constexpr BoneIndex hair_middle{4};
constexpr BoneIndex eye{6};
constexpr float root_half = 0.70710678F;

glm::quat degrees(float angle, const glm::vec3& axis) { return turn(glm::radians(angle), axis); }

glm::quat rotation_of(const Instance& instance, BoneIndex bone) {
    return to_transform(instance.model_matrices()[bone]).rotation;
}

/// The way from the hair's root to its middle, once it has come to rest.
glm::vec3 settled_hair(const ModelPtr& model) {
    Instance instance{model};
    for (int frame = 0; frame < 300; ++frame) {
        instance.update(1.0 / 60.0);
    }
    return 2.0F * (position_of(instance.model_matrices()[hair_middle]) - position_of(instance.model_matrices()[hair]));
}

class VrmRig : public testing::Test, public Figure {
protected:
    /// Plain glTF whose hair has one joint with these members, and this collider on the hips, if any.
    [[nodiscard]] ModelPtr hair_with(std::string_view joint, std::string_view collider = "") const {
        return writer.clean(
            file(concat(R"("VRMC_springBone":{"colliders":[)", collider, R"(],"colliderGroups":[{"colliders":[)",
                        collider.empty() ? "" : "0", R"(]}],"springs":[{"colliderGroups":[0],"joints":[{"node":3,)",
                        joint, R"(},{"node":5}]}]})")));
    }

    void constrain(std::size_t node, std::string_view constraint) {
        nodes[node] += concat(R"(,"extensions":{"VRMC_node_constraint":{"constraint":{)", constraint, "}}}");
    }

    /// Gives the file one channel, whose keys are at 0 and 1 seconds.
    void animate(int node, std::string_view path, const std::vector<float>& values,
                 std::string_view interpolation = "LINEAR") {
        writer = triangle_writer();
        writer.accessor("SCALAR", {0, 1});
        writer.accessor(path == "rotation" ? "VEC4" : "VEC3", values);
        more_members =
            concat(R"(,"animations":[{"samplers":[{"input":2,"output":3,"interpolation":")", interpolation,
                   R"("}],"channels":[{"sampler":0,"target":{"node":)", node, R"(,"path":")", path, R"("}}]}])");
    }

    /// An avatar at a moment of a motion's clip.
    static Instance played(const ModelPtr& avatar, const ModelPtr& motion, double seconds) {
        Instance instance{avatar};
        EXPECT_TRUE(instance.play(motion->clips().at(0)).unmatched().empty());
        instance.update(seconds);
        return instance;
    }

    static ModelPtr plain_avatar(std::string_view members = "") {
        return Figure{}.writer.clean(Figure{}.current(members));
    }
};

TEST_F(VrmRig, ASpringComesToRestAlongTheSumOfItsPulls) {
    EXPECT_TRUE(near(settled_hair(hair_with(R"("stiffness":4,"gravityPower":3)")), {0.8F, -0.6F, 0}, 1e-3F));
    EXPECT_TRUE(near(settled_hair(hair_with(R"("stiffness":3,"gravityPower":4,"gravityDir":[0,0,1])")), {0.6F, 0, 0.8F},
                     1e-3F));
}

TEST_F(VrmRig, ASpringStepsAsTheSpecificationSays) {
    ModelBuilder unsettled = hair_with(R"("stiffness":2,"gravityPower":6,"dragForce":0.25)")->edit();
    unsettled.rig.physics.settle_seconds = 0.0F;
    const float step = 1.0F / unsettled.rig.physics.spring_steps_per_second;
    Instance instance{must(unsettled.build())};
    glm::vec3 tail = x_axis;
    glm::vec3 previous = tail;
    for (int count = 0; count < 10; ++count) {
        previous = std::exchange(tail, glm::normalize(tail + (tail - previous) * 0.75F + step * glm::vec3{2, -6, 0}));
        instance.update(step);
        EXPECT_TRUE(near(rotation_of(instance, hair) * x_axis, tail, 1e-4F)) << count;
    }
}

TEST_F(VrmRig, EachKindOfColliderHoldsUpAFallingTail) {
    // The tail is 1 long and 0.1 thick, and each of these stops it at (0.8, -0.6).
    const auto extended = [](std::string_view shape) {
        return concat(R"("shape":{"sphere":{"radius":9}},"extensions":{"VRMC_springBone_extended_collider":{"shape":{)",
                      shape, "}}}");
    };
    for (const std::string& shape :
         {std::string{R"("shape":{"sphere":{"offset":[0.5,-1,0],"radius":0.4}})"},
          std::string{R"("shape":{"capsule":{"offset":[0.5,-1,-1],"tail":[0.5,-1,1],"radius":0.4}})"},
          extended(R"("sphere":{"offset":[1.1,-0.2,0],"radius":0.6,"inside":true})"),
          extended(R"("plane":{"offset":[0.74,-0.68,0],"normal":[0.6,0.8,0]})")}) {
        const ModelPtr model =
            hair_with(R"("stiffness":0,"gravityPower":1,"hitRadius":0.1)", concat(R"({"node":1,)", shape, "}"));
        EXPECT_TRUE(near(settled_hair(model), {0.8F, -0.6F, 0}, 2e-3F)) << shape;
    }
}

TEST_F(VrmRig, LegacySpringsSwingWholeSubtreesAndHaveLeftHandedVectors) {
    const ModelPtr model = writer.clean(legacy(R"(,"secondaryAnimation":{
        "boneGroups":[{"bones":[3],"center":-1,"stiffiness":3,"gravityPower":4,"gravityDir":{"x":0,"y":0,"z":1},
                       "dragForce":0.4,"colliderGroups":[0]}],
        "colliderGroups":[{"node":2,"colliders":[{"offset":{"x":1,"y":2,"z":3},"radius":0.1},{"offset":[1,2,3]}]}]})"));
    const Spring& spring = model->rig().springs.at(0);
    ASSERT_EQ(spring.joints.size(), 3U);
    EXPECT_TRUE(near(spring.joints[1].tail, {-0.5F, 0, 0}));
    EXPECT_TRUE(near(spring.joints[2].tail, {-0.07F, 0, 0}));
    ASSERT_EQ(spring.colliders.size(), 2U);
    for (const Collider& collider : model->rig().colliders) {
        EXPECT_TRUE(near(collider.position, {-1, 2, 3}));
    }
    EXPECT_TRUE(near(settled_hair(model), {-0.6F, 0, 0.8F}, 1e-3F));
}

TEST_F(VrmRig, FaultySpringsKeepWhatTheyCan) {
    const Result<ModelPtr> model = writer.read(file(R"("VRMC_springBone":{
        "colliders":[{"node":-1,"shape":{"sphere":{}}},{"node":1,"shape":{"sphere":{"radius":-1}}}],
        "colliderGroups":[{"colliders":[0,1,2]}],
        "springs":[{"colliderGroups":[0,1],"joints":[{"node":3,"dragForce":2},{"node":99},{"node":4}]},
                   {"joints":[{"node":3},{"node":4},{"node":5},{"node":2},{"node":6}]}]})"));
    EXPECT_TRUE(warns_with(model, Code::invalid_rig, "colliders[0]"));
    EXPECT_TRUE(warns_with(model, Code::invalid_number, "radius"));
    EXPECT_TRUE(warns_with(model, Code::invalid_number, "dragForce"));
    EXPECT_TRUE(warns_with(model, Code::invalid_index, "springs[0].colliderGroups[1]"));
    EXPECT_TRUE(warns_with(model, Code::invalid_rig, "already a joint"));
    EXPECT_TRUE(warns_with(model, Code::invalid_rig, "springs[1].joints[3]"));
    const std::vector<Spring> springs = must(model)->rig().springs;
    EXPECT_EQ(springs.at(0).colliders, std::vector{ColliderIndex{0}});
    ASSERT_EQ(springs.at(1).joints.size(), 2U);
    EXPECT_EQ(springs[1].joints[0].bone, hair_middle);
    EXPECT_EQ(springs[1].joints[1].bone, head);

    const Result<ModelPtr> old = writer.read(legacy(R"(,"secondaryAnimation":{"boneGroups":[{"bones":[4,-1,3,5]}]})"));
    EXPECT_TRUE(warns_with(old, Code::invalid_rig, "already a joint"));
    EXPECT_EQ(must(old)->rig().springs.at(0).joints.size(), 3U);
}

TEST_F(VrmRig, ConstraintsCopyRollAndAim) {
    const std::string unconstrained = nodes[hair];
    for (const auto& [constraint, expected] :
         {std::pair{R"("rotation":{"source":2,"weight":0.5})", degrees(30, y_axis)},
          {R"("roll":{"source":2,"rollAxis":"Y"})", degrees(60, y_axis)},
          {R"("roll":{"source":2,"rollAxis":"X"})", no_rotation},
          {R"("aim":{"source":2,"aimAxis":"NegativeX"})", degrees(-90, z_axis)}}) {
        nodes[hair] = unconstrained;
        constrain(hair, constraint);
        Instance instance{writer.clean(current())};
        instance.overrides().set_rotation(head, degrees(60, y_axis));
        instance.evaluate();
        EXPECT_TRUE(near(rotation_of(instance, hair), expected)) << constraint;
    }
}

TEST_F(VrmRig, ConstraintsThatCannotWorkAreLeftOut) {
    constrain(2, R"("rotation":{"source":3})");
    constrain(3, R"("roll":{"source":2,"rollAxis":"Z"})");
    constrain(4, R"("aim":{"source":4,"aimAxis":"PositiveX"})");
    constrain(5, R"("aim":{"source":1})");
    const Result<ModelPtr> model = writer.read(current());
    EXPECT_TRUE(warns_with(model, Code::cycle, "hair"));
    EXPECT_TRUE(warns_with(model, Code::invalid_rig, "nodes[4]"));
    EXPECT_TRUE(warns_with(model, Code::invalid_rig, "nodes[5]"));
    EXPECT_EQ(must(model)->rig().constraints.size(), 1U);
}

TEST_F(VrmRig, LookAtTurnsEyesOrWeighsExpressions) {
    const auto looking = [&](const std::string& text, float yaw) {
        Instance instance{writer.clean(text)};
        instance.overrides().set_gaze({glm::radians(yaw), 0});
        instance.evaluate();
        return instance;
    };
    for (const std::string& text :
         {current(R"(,"lookAt":{"type":"bone","rangeMapHorizontalOuter":{"inputMaxValue":60,"outputScale":30},
                     "rangeMapHorizontalInner":{"inputMaxValue":0,"outputScale":5}})"),
          legacy(R"(,"firstPerson":{"lookAtTypeName":"Bone","lookAtHorizontalOuter":{"xRange":60,"yRange":30},
                    "lookAtHorizontalInner":{"xRange":0,"yRange":5,"curve":[0,0,0,1,1,1,1,0]}})")}) {
        EXPECT_TRUE(near(rotation_of(looking(text, 20), eye), degrees(10, y_axis)));
        EXPECT_TRUE(near(rotation_of(looking(text, -1), eye), degrees(-5, y_axis)));
    }
    const Instance instance =
        looking(current(R"(,"lookAt":{"type":"expression","rangeMapHorizontalOuter":{"inputMaxValue":40}},
        "expressions":{"preset":{"lookLeft":{"morphTargetBinds":[{"node":0,"index":0,"weight":1}]}}})"),
                10);
    EXPECT_NEAR(instance.morph_weights()[0], 0.25F, 1e-5F);

    const ModelPtr model =
        writer.clean(legacy(R"(,"firstPerson":{"firstPersonBone":1,"firstPersonBoneOffset":{"y":0.6,"z":0.1}})"));
    EXPECT_TRUE(near(model->rig().gaze->origin, {0, 0.1F, 0.1F}));
}

using Vrma = VrmRig;

TEST_F(Vrma, ATurnMeansTheSameWhateverTheRestRotations) {
    // The hips' quarter turn about Y makes the head's X the model's -Z.
    nodes[hips] += R"(,"rotation":[0,0.70710678,0,0.70710678])";
    animate(head, "rotation", {0, 0, 0, 1, root_half, 0, 0, root_half});
    const ModelPtr motion_file = writer.clean(motion());
    EXPECT_EQ(motion_file->skeleton().find(BoneRole::head), head);
    EXPECT_EQ(motion_file->clips()[0]->channels().at(0).target.name, "head");

    Figure other;
    other.nodes[head] += R"(,"rotation":[0.6,0,0,0.8])";
    for (const ModelPtr& avatar :
         {plain_avatar(), other.writer.clean(other.current()), other.writer.clean(other.legacy()), motion_file}) {
        EXPECT_TRUE(near(rotation_of(played(avatar, motion_file, 0.5), head),
                         degrees(45, -z_axis) * rotation_of(Instance{avatar}, head)));
    }
}

TEST_F(Vrma, TheHipsMoveInProportionAlongTheirCurve) {
    // Under a parent of twice the size, the hips stand at 2.2. Halfway they are at (0.5, 1, 0) in that parent.
    nodes[0] += R"(,"scale":[2,2,2],"translation":[0,0.2,0],"children":[1])";
    animate(hips, "translation", {0, 0, 0, 0, 1, 0, 4, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0}, "CUBICSPLINE");
    const Instance instance = played(plain_avatar(), writer.clean(motion()), 0.5);
    EXPECT_TRUE(near(position_of(instance.model_matrices()[hips]), {1 / 2.2F, 1, 0}));
}

TEST_F(Vrma, HipsOnTheGroundTakeTheirHeightFromTheLegs) {
    nodes[hips] = R"("children":[2,3])";
    nodes[hair] += R"(,"translation":[0,-2,0])";
    more_bones = R"(,"leftToes":{"node":3})";
    for (const float standing : {0.0F, 2.0F}) {
        animate(hips, "translation", {0, standing, 0, 1, standing - 1, 0});
        const Result<ModelPtr> motion_file = writer.read(motion());
        EXPECT_TRUE(warns_with(motion_file, Code::invalid_rig, "not above the ground"));
        EXPECT_TRUE(
            near(position_of(played(plain_avatar(), must(motion_file), 1).model_matrices()[hips]), {0.5F, 0.5F, 0}));
    }
}

TEST_F(Vrma, ExpressionsGoByRoleOrNameAndOtherChannelsAreLeftOut) {
    animate(5, "translation", {0, 7, 7, 1, 7, 7});
    EXPECT_TRUE(warns_with(writer.read(motion()), Code::unsupported, "1 channels"));
    const ModelPtr motion_file =
        writer.clean(motion(R"(,"expressions":{"preset":{"aa":{"node":5}},"custom":{"smile":{"node":5}}})"));
    const ModelPtr avatar =
        plain_avatar(R"(,"expressions":{"preset":{"aa":{"morphTargetBinds":[{"node":0,"index":1,"weight":1}]}},
        "custom":{"smile":{"morphTargetBinds":[{"node":0,"index":0,"weight":0.5}]}}})");
    const Instance instance = played(avatar, motion_file, 0.5);
    EXPECT_EQ(instance.morph_weights()[0], 0.25F);
    EXPECT_EQ(instance.morph_weights()[1], 0.5F);
}

TEST_F(Vrma, TheGazeFollowsTheRotationBetweenKeys) {
    const glm::quat from = degrees(-50, y_axis) * degrees(30, x_axis);
    const glm::quat to = degrees(40, y_axis) * degrees(20, x_axis);
    const std::vector<float> keys{from.x, from.y, from.z, from.w, to.x, to.y, to.z, to.w};
    const std::vector<float> cubic_keys{0, 0, 0, 0, from.x, from.y, from.z, from.w, 0.5, 0, 0, 0,
                                        0, 1, 0, 0, to.x,   to.y,   to.z,   to.w,   0,   0, 0, 0};
    for (const std::string_view interpolation : {"STEP", "LINEAR", "CUBICSPLINE"}) {
        animate(hair, "rotation", interpolation == "CUBICSPLINE" ? cubic_keys : keys, interpolation);
        const ModelPtr motion_file = writer.clean(motion(R"(,"lookAt":{"node":3})"));
        const ModelPtr plain_file = writer.clean(file(""));
        for (const double seconds : {0.0, 0.13, 0.5, 0.77, 1.0}) {
            const glm::vec2 gaze = played(motion_file, motion_file, seconds).pose().gaze();
            EXPECT_TRUE(near(turn(gaze.x, y_axis) * turn(gaze.y, x_axis) * z_axis,
                             rotation_of(played(plain_file, plain_file, seconds), hair) * z_axis, 2e-4F))
                << interpolation << " at " << seconds;
        }
    }
}

}  // namespace
}  // namespace sinew::test
