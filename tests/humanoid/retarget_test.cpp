#include "tests/humanoid/bodies.hpp"
#include "tests/support/allocation_counter.hpp"

#include <sinew/readers/mmd/standard_skeleton.hpp>
#include <sinew/runtime/mismatch.hpp>

#include <numbers>

namespace sinew::test {
namespace {

using enum BoneRole;
using glm::vec3;

constexpr float quarter = std::numbers::pi_v<float> / 2;

struct Build {
    float size = 1.0F;      ///< The length of a leg.
    float arm_drop = 0.0F;  ///< Radians below the horizontal.
    float thigh = 0.5F;     ///< Its share of the leg.
    bool has_loose_feet = false;
    bool is_stiff = false;  ///< No elbows, knees, hands, feet, chest or hips.
};

/// Bones are named as their roles. The ankles are a tenth of a leg above the floor.
ModelBuilder figure(const Build& build = {}) {
    ModelBuilder builder;
    const auto add = [&](BoneRole role, BoneIndex parent, const vec3& offset) {
        return builder.add_bone(
            {.name = std::string{to_string(role)}, .parent = parent, .rest = {offset * build.size}, .role = role});
    };
    const BoneIndex root = add_bone(builder, "root");
    const BoneIndex pelvis = add(build.is_stiff ? none : hips, root, {0, 1.1F, 0});
    const BoneIndex back = add(spine, pelvis, {0, 0.1F, 0});
    const BoneIndex top = build.is_stiff ? back : add(chest, back, {0, 0.2F, 0});
    add(head, top, {0, 0.4F, 0});
    for (const float side : {1.0F, -1.0F}) {
        const BoneRole arm = side > 0 ? left_upper_arm : right_upper_arm;
        const BoneRole leg = side > 0 ? left_upper_leg : right_upper_leg;
        const BoneIndex upper_arm = add(arm, top, {side * 0.2F, 0.3F, 0});
        const BoneIndex thigh = add(leg, pelvis, {side * 0.1F, 0, 0});
        const vec3 half_arm = 0.3F * vec3{side * std::cos(build.arm_drop), -std::sin(build.arm_drop), 0};
        if (!build.is_stiff) {
            add(next_joint(next_joint(arm)), add(next_joint(arm), upper_arm, half_arm), half_arm);
            const BoneIndex shin = add(next_joint(leg), thigh, {0, -build.thigh, 0});
            const BoneRole foot = next_joint(next_joint(leg));
            add(next_joint(foot),
                build.has_loose_feet ? add(foot, root, {side * 0.1F, 0.1F, 0})
                                     : add(foot, shin, {0, build.thigh - 1, 0}),
                {0, -0.1F, 0.15F});
        }
    }
    return builder;
}

Humanoid humanoid_of(const ModelBuilder& builder) { return must(Humanoid::create(must(builder.build()))); }
Humanoid standard() { return must(Humanoid::create(must(make_standard_mmd_skeleton()))); }

/// A T-pose in which every role has full weight.
HumanoidPose t_pose() {
    HumanoidPose posture{.hips_weight = 1.0F};
    posture.joints.fill({.weight = 1.0F});
    return posture;
}

Actor showing(const Humanoid& body, const HumanoidPose& posture) {
    Actor actor{body};
    body.write(posture, actor.instance.overrides());
    actor.instance.evaluate();
    return actor;
}

/// Every bone turns, and the hips move, between three random keys.
ClipPtr flailing(const Humanoid& body, unsigned seed) {
    Random random{seed};
    std::vector channels{
        linear_channel("hips", Property::translation, {0, 1}, {0, 0, 0, 0.3F, -0.2F, 0.5F}, Basis::rest)};
    for (const Bone& bone : body.model().skeleton().bones()) {
        std::vector<float> values;
        for (int key = 0; key < 3; ++key) {
            const glm::quat q = turn(random.number(0, 1.2F), glm::normalize(random.vector()));
            values.insert(values.end(), {q.x, q.y, q.z, q.w});
        }
        channels.push_back(linear_channel(bone.name, Property::rotation, {0, 0.41F, 1}, values, Basis::rest));
    }
    return clip_of(channels);
}

TEST(Humanoid, NamesTheRolesThatItLacks) {
    ModelBuilder builder = figure({.is_stiff = true});
    builder.bones.pop_back();
    EXPECT_TRUE(
        fails_with(Humanoid::create(must(builder.build())), Code::invalid_rig, {"right_upper_leg", "RoleCorrection"}));
    EXPECT_TRUE(fails_with(Humanoid::create(must(figure({.size = 0.0F}).build())), Code::invalid_rig, {"no length"}));
}

TEST(Humanoid, StraightensAnAPose) {
    const Humanoid body = humanoid_of(figure({.size = 2.0F, .arm_drop = 0.7F}));
    EXPECT_NEAR(body.leg_length(), 2.0F, 1e-5F);
    EXPECT_TRUE(near(body.hips_place(), {0, 2.2F, 0}));
    EXPECT_TRUE(near(showing(body, t_pose()).place(right_hand), {-1.6F, 3.4F, 0}));
    const HumanoidPose rest = body.read(body.model().skeleton().rest_matrices());
    EXPECT_TRUE(near(rest[left_upper_arm].rotation, turn(-0.7F, z_axis)));
    EXPECT_TRUE(near(rest[left_lower_arm].rotation, no_rotation));
    EXPECT_EQ(rest[neck].weight, 1.0F);
    EXPECT_EQ(rest[left_index_distal].weight, 0.0F);
}

TEST(Humanoid, PrefersABindPoseThatIsATInWhateverSpace) {
    ModelBuilder builder = figure();
    const glm::mat4 mesh_space = to_matrix({{3, 4, 5}, turn(quarter, x_axis), vec3{100.0F}});
    const ModelPtr bound = must(builder.build());
    for (std::size_t bone = 0; bone < builder.bones.size(); ++bone) {
        builder.palette.push_back(
            {BoneIndex{bone}, glm::inverse(mesh_space * bound->skeleton().rest_matrices()[bone])});
    }
    builder.bones[bound->find_bone("spine")].rest.rotation = turn(0.4F, y_axis);
    builder.bones[bound->find_bone("left_upper_arm")].rest.rotation = turn(-1.2F, z_axis);
    EXPECT_TRUE(near(showing(humanoid_of(builder), t_pose()).place(left_hand), {0.8F, 1.7F, 0}, 1e-4F));
}

TEST(Humanoid, AModelThatFacesBackwardsStepsItsOwnWayForwards) {
    ModelBuilder builder = figure();
    builder.bones[0].rest.rotation = turn(2 * quarter, y_axis);
    HumanoidPose posture = t_pose();
    posture.hips.z = 0.5F;
    EXPECT_TRUE(near(showing(humanoid_of(builder), posture).place(left_hand), {-0.8F, 1.7F, -0.5F}));
}

TEST(HumanoidPose, WeightsBlendFromWhatThePoseHoldsAndLeaveTheRestUnwritten) {
    const Humanoid body = humanoid_of(figure());
    Pose pose{body.model()};
    pose.set_rotation(body.bone(head), turn(0.2F, y_axis));
    HumanoidPose posture;
    posture[head] = {turn(1.0F, y_axis), 0.25F};
    posture[chest] = {glm::quat{NAN, 0, 0, 0}, 1.0F};
    body.write(posture, pose);
    EXPECT_TRUE(near(pose.local(body.bone(head)).rotation, turn(0.4F, y_axis)));
    for (std::size_t bone = 0; bone < body.model().skeleton().size(); ++bone) {
        EXPECT_EQ(pose.is_written(Property::rotation, bone), bone == body.bone(head));
        EXPECT_FALSE(pose.is_written(Property::translation, bone));
    }
}

TEST(HumanoidPose, MissingBonesArePassedOn) {
    HumanoidPose posture = t_pose();
    posture[upper_chest].rotation = turn(0.3F, y_axis);
    posture[neck].rotation = turn(0.2F, y_axis);
    posture[left_shoulder].rotation = turn(-0.3F, y_axis);
    const Actor actor = showing(humanoid_of(figure()), posture);
    EXPECT_TRUE(near(to_transform(actor.matrix(chest)).rotation, turn(0.3F, y_axis)));
    EXPECT_TRUE(near(to_transform(actor.matrix(head)).rotation, turn(0.5F, y_axis)));
    EXPECT_TRUE(near(actor.direction(left_upper_arm), 0.3F * x_axis));
}

TEST(HumanoidPose, ALimbOfOneBonePointsAtTheHand) {
    ModelBuilder builder = figure({.is_stiff = true});
    const BoneIndex arm = must(builder.build())->find_bone("left_upper_arm");
    for (const vec3& corner : {vec3{0.2F, 1.5F, 0}, {0.35F, 1.5F, 0}, {0.2F, 0.9F, 0}, {0.35F, 0.9F, 0}}) {
        add_vertex(builder, corner, {{PaletteIndex{arm.value()}, 1.0F}});  // A block that hangs beside its pivot.
    }
    HumanoidPose posture = t_pose();
    posture[left_lower_arm].rotation = turn(-quarter, y_axis);
    posture[left_lower_leg].rotation = turn(quarter, x_axis);
    const Actor actor = showing(humanoid_of(builder), posture);
    EXPECT_TRUE(near(-vec3{actor.matrix(left_upper_arm)[1]}, glm::normalize(vec3{1, 0, 1})));
    EXPECT_TRUE(near(-vec3{actor.matrix(left_upper_leg)[1]}, glm::normalize(vec3{0, -1, -1})));
}

TEST(HumanoidPose, TwistBonesTakeTheRoll) {
    const Humanoid body = standard();
    HumanoidPose posture = t_pose();
    posture[left_upper_arm].rotation = turn(0.5F, x_axis);
    posture[left_hand].rotation = turn(0.8F, x_axis);
    const Actor actor = showing(body, posture);
    const auto local = [&](const char* bone) {
        return actor.instance.pose().local(body.model().find_bone(bone)).rotation;
    };
    const vec3 along = glm::normalize(Actor{body}.direction(left_upper_arm));
    EXPECT_TRUE(near(local("左腕捩"), turn(0.5F, along), 1e-4F));
    EXPECT_TRUE(near(local("左ひじ"), no_rotation, 1e-4F));
    EXPECT_TRUE(near(local("左手捩"), turn(0.8F, along), 1e-4F));
    EXPECT_TRUE(near(local("左手首"), no_rotation, 1e-4F));
    // A forearm without one shares the roll with the wrist.
    EXPECT_TRUE(near(body.read(actor.instance.model_matrices())[left_lower_arm].rotation, turn(0.4F, x_axis), 1e-4F));
}

TEST(HumanoidDriver, MovesBodyAndFaceLiveAndAllocatesNothing) {
    ModelBuilder builder = must(make_standard_mmd_skeleton())->edit();
    builder.morphs = {{.name = "まばたき"}, {.name = "あ"}};
    const Humanoid body = humanoid_of(builder);
    const Humanoid performer = humanoid_of(figure());
    Actor tracked{performer, flailing(performer, 1)};
    Actor puppet{body};
    const auto driver = std::make_shared<HumanoidDriver>(body);
    puppet.instance.animator().drive(driver);
    puppet.instance.update(0.0);

    const AllocationCounter allocations;
    for (int frame = 0; frame < 10; ++frame) {
        tracked.instance.update(0.1);
        driver->posture() = performer.read(tracked.instance.model_matrices());
        driver->posture()[MorphRole::eye_blink_left] = 0.75F;
        driver->posture()[MorphRole::eye_blink_right] = 0.5F;
        puppet.instance.update(0.1);
    }
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_LT(degrees_between(puppet.direction(left_lower_leg), tracked.direction(left_lower_leg)), 0.01F);
    EXPECT_EQ(puppet.instance.morph_weights()[0], 0.75F);
    EXPECT_FALSE(puppet.instance.pose().is_written(Property::morph, 1));
}

TEST(Retarget, LimbsPointAlikeOnAnyBuild) {
    const Humanoid source = humanoid_of(figure({.arm_drop = 0.6F}));
    unsigned seed = 0;
    for (const Humanoid& target : {humanoid_of(figure({.size = 0.4F, .thigh = 0.65F})), standard(),
                                   disguised(humanoid_of(figure({.arm_drop = 1.5F, .has_loose_feet = true})), 1)}) {
        const Errors errors = compare(flailing(source, ++seed), source, target);
        EXPECT_LT(errors.degrees, 0.5F) << seed;
        // Between keys a loose foot cuts its arc short: by a² / 8, for a step a of up to 0.2 radians.
        EXPECT_LT(errors.stretch, 0.2F * 0.2F / 8) << seed;
    }
}

TEST(Retarget, ACopyInDisguiseMovesExactlyAlikeEvenWhereItStretches) {
    const Humanoid source = humanoid_of(figure({.arm_drop = 0.6F}));
    for (unsigned seed = 0; seed < 3; ++seed) {
        ClipBuilder clip = flailing(source, seed)->edit();
        clip.channels.push_back(linear_channel("left_hand", Property::translation, {0}, {0.1F, 0, 0.1F}, Basis::rest));
        EXPECT_LT(worst_gap_at_keys(must(clip.build()), source, disguised(source, seed)), 1e-5F);
    }
}

TEST(Retarget, SolvesTheSourcesIkAndScalesTheHipsByLegLength) {
    const Humanoid source = standard();
    const Humanoid target = humanoid_of(figure({.size = 2.0F}));
    const ClipPtr crouch =
        clip_of({linear_channel("センター", Property::translation, {0}, {0, -0.2F, 0.1F}, Basis::rest)});
    const Actor actor = std::move(Actor{target, must(retarget(crouch, source, target))}.at(0));
    EXPECT_TRUE(near(actor.place(hips), vec3{0, 2.2F, 0} + vec3{0, -0.2F, 0.1F} * (2.0F / 0.76F), 5e-3F));
    EXPECT_NEAR(actor.place(left_foot).y, 0.2F, 0.02F);
    EXPECT_GT(actor.place(left_lower_leg).z, 0.5F);
}

TEST(Retarget, IkGoalsAndTheBonesThatCopyALegComeAlong) {
    ModelBuilder builder = must(make_standard_mmd_skeleton())->edit();
    BoneIndex copy = standard().bone(hips);
    for (const BoneRole role : {left_upper_leg, left_lower_leg, left_foot}) {
        const BoneIndex bone = standard().bone(role);
        const vec3 place = Actor{standard()}.instance.model().skeleton().rest_matrices()[bone][3];
        const vec3 above = must(builder.build())->skeleton().rest_matrices()[copy][3];
        copy = add_bone(builder, builder.bones[bone].name + "D", copy, place - above);
        builder.rig.inheritances.push_back({.bone = copy, .source = bone, .rotation = 1.0F, .turn = {.layer = 1}});
    }
    builder.bones[standard().bone(left_toes)].parent = copy;
    const Humanoid source = humanoid_of(figure());
    const Humanoid target = humanoid_of(builder);
    Actor actor{target, must(retarget(flailing(source, 7), source, target))};
    actor.at(0.41);
    EXPECT_TRUE(near(actor.place("左足ＩＫ"), actor.place(left_foot), 1e-4F));
    EXPECT_TRUE(near(actor.place("左つま先ＩＫ"), actor.place("左つま先"), 1e-4F));
    EXPECT_TRUE(near(actor.place("左足首D"), actor.place(left_foot), 1e-4F));
    EXPECT_NEAR(glm::length(actor.direction(left_foot)), glm::length(Actor{target}.direction(left_foot)), 1e-3F);
}

TEST(Retarget, FootCorrectionPlantsFeetThatAnotherBuildWouldMiss) {
    // A lunge: the left thigh is level and its shin upright, and the right leg reaches straight back to the floor.
    const float back = std::acos(0.5F);
    const ClipPtr lunge = clip_of({linear_channel("hips", Property::translation, {0, 0.1F}, {0, 0.6F, 0, 0, 0.6F, 0}),
                                   constant_rotation("left_upper_leg", turn(-quarter, x_axis)),
                                   constant_rotation("left_lower_leg", turn(quarter, x_axis)),
                                   constant_rotation("right_upper_leg", turn(back, x_axis)),
                                   constant_rotation("right_foot", turn(-back, x_axis))});
    for (const float thigh : {0.35F, 0.65F}) {
        const Humanoid source = humanoid_of(figure());
        const Humanoid target = humanoid_of(figure({.size = 0.5F, .thigh = thigh}));
        EXPECT_NEAR(compare(lunge, source, target).planted_foot, 0.15F, 1e-3F);
        EXPECT_LT(compare(lunge, source, target, {.correct_feet = true}).planted_foot, 0.03F);
    }
}

TEST(Retarget, KeepsJumpsAndGivesWhatHoldsOneKey) {
    const Humanoid body = humanoid_of(figure());
    Channel jump = linear_channel("hips", Property::translation, {0, 1, 2}, {0, 0, 0, 0, 0, 1, 0, 0, 1}, Basis::rest);
    std::get<Curve>(jump.source).interpolation = Interpolation::step;
    const ClipPtr clip = must(retarget(clip_of({jump}), body, body));
    for (const Channel& channel : clip->channels()) {
        EXPECT_EQ(std::get<Curve>(channel.source).times.size(), channel.property == Property::translation ? 3U : 1U);
    }
    EXPECT_NEAR(Actor(body, clip).at(0.9999).place(hips).z, 0.0F, 1e-6F);
    EXPECT_NEAR(Actor(body, clip).at(1.0).place(hips).z, 1.0F, 1e-6F);
}

TEST(Retarget, TheFaceEventsAndNumbersComeAlong) {
    ModelBuilder builder = figure();
    builder.morphs = {{.name = "eyeBlinkLeft"}, {.name = "eyeBlinkRight"}, {.name = "open", .role = MorphRole::aa}};
    builder.numbers = {"contact"};
    const Humanoid target = humanoid_of(builder);
    ClipBuilder face{.name = "talk", .events = {{0.5F, "word"}}, .duration = 3.0F, .playback = Playback::loop};
    for (const auto& [name, weight] : {std::pair{"まばたき", 1.0F}, {"あ", 0.5F}, {"hat", 1.0F}, {"idle", 0.0F}}) {
        face.channels.push_back(linear_channel(name, Property::morph, {0}, {weight}));
    }
    face.channels.push_back(linear_channel("contact", Property::number, {0}, {0.25F}));
    const Result<ClipPtr> clip = retarget(must(face.build()), standard(), target);
    EXPECT_TRUE(warns_with(clip, Code::unmatched_channel, "no morph for \"hat\""));
    EXPECT_FALSE(warns_with(clip, Code::unmatched_channel, "idle"));
    EXPECT_EQ(std::tuple((*clip)->name(), (*clip)->duration(), (*clip)->playback(), (*clip)->events().size()),
              std::tuple("talk", 3.0F, Playback::loop, 1U));
    Actor actor{target, *clip};
    const std::span<const float> weights = actor.at(0).instance.morph_weights();
    EXPECT_EQ(std::vector(weights.begin(), weights.end()), (std::vector{1.0F, 1.0F, 0.5F}));
    EXPECT_EQ(actor.instance.pose().number(NumberIndex{0}), 0.25F);
    EXPECT_FALSE(actor.instance.pose().is_written(Property::rotation, target.bone(head)));
}

TEST(Retarget, RefusesTheWrongSourceAndEndlessWork) {
    const Humanoid body = humanoid_of(figure());
    EXPECT_TRUE(fails_with(retarget(flailing(body, 0), standard(), body), Code::unmatched_channel, {"source"}));
    const ClipPtr endless = clip_of({linear_channel("hips", Property::translation, {1e8F}, {0, 0, 0})});
    EXPECT_TRUE(fails_with(retarget(endless, body, body), Code::limit_exceeded));
}

TEST(Retarget, IsNotAdvisedForAClipByRoleThatOnlyMissesFingers) {
    std::vector<Channel> channels;
    for (std::size_t index = 1; index < bone_role_count; ++index) {
        const auto role = static_cast<BoneRole>(index);
        channels.push_back(constant_rotation("vrm " + std::string{to_string(role)}, no_rotation));
        channels.back().target.bone_role = role;
    }
    const ClipPtr clip = clip_of(channels);
    const Binding fingerless{*must(figure().build()), clip};
    EXPECT_FALSE(is_for_another_skeleton(fingerless));
    EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "another skeleton", describe_mismatch(fingerless)->cause);
    EXPECT_TRUE(is_for_another_skeleton(Binding{*must(figure({.is_stiff = true}).build()), clip}));
}

}  // namespace
}  // namespace sinew::test
