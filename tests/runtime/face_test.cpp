// Expected values follow expressions.md and lookAt.md of the VRMC_vrm 1.0 specification.

#include "tests/support/models.hpp"

#include <sinew/runtime/gaze.hpp>
#include <sinew/runtime/instance.hpp>

namespace sinew::test {
namespace {

using Mode = MorphOverride::Mode;

std::vector<float> final_weights(const std::vector<Morph>& morphs, const std::vector<float>& weights) {
    const ModelPtr model = must(ModelBuilder{.morphs = morphs}.build());
    Pose pose{*model};
    for (std::size_t index = 0; index < weights.size(); ++index) {
        pose.set_morph(MorphIndex{index}, weights[index]);
    }
    std::vector<float> out(morphs.size());
    compute_morph_weights(*model, pose, out);
    return out;
}

TEST(Expressions, AreClampedOrBinaryBeforeTheyReachTheirMembers) {
    const std::vector<Morph> morphs{{.group = {{MorphIndex{2}, 0.5F}}, .response = MorphResponse::clamped},
                                    {.group = {{MorphIndex{2}, 0.25F}}, .response = MorphResponse::binary},
                                    {}};
    EXPECT_EQ(final_weights(morphs, {3, 0.5F}), (std::vector{1.0F, 0.0F, 0.5F}));
    EXPECT_EQ(final_weights(morphs, {-1, 0.51F}), (std::vector{0.0F, 1.0F, 0.25F}));
}

TEST(Expressions, BlendOrBlockOthersOut) {
    const auto blink_under = [](Mode mode, MorphResponse of_others, MorphResponse of_blink, float first, float second) {
        const Morph other{.response = of_others, .overrides = {{MorphIndex{2}, mode}}};
        return final_weights({other, other, {.response = of_blink}}, {first, second, 0.75F})[2];
    };
    constexpr MorphResponse clamped = MorphResponse::clamped;
    constexpr MorphResponse binary = MorphResponse::binary;
    EXPECT_EQ(blink_under(Mode::blend, clamped, clamped, 0.25F, 0.25F), 0.375F);
    EXPECT_EQ(blink_under(Mode::blend, clamped, clamped, 0.75F, 0.75F), 0.0F);
    EXPECT_EQ(blink_under(Mode::block, clamped, clamped, 0, 0), 0.75F);
    EXPECT_EQ(blink_under(Mode::block, clamped, clamped, 0.01F, 0), 0.0F);
    EXPECT_EQ(blink_under(Mode::block, binary, clamped, 0.4F, 0), 0.75F);
    EXPECT_EQ(blink_under(Mode::blend, binary, clamped, 0.6F, 0), 0.0F);
    EXPECT_EQ(blink_under(Mode::blend, clamped, binary, 0, 0), 1.0F);
    EXPECT_EQ(blink_under(Mode::blend, clamped, binary, 0.01F, 0), 0.0F);
}

TEST(Expressions, OverrideByTheirOwnWeightsWhateverTheirOrder) {
    const std::vector<Morph> morphs{{.overrides = {{MorphIndex{1}}}}, {.overrides = {{MorphIndex{0}}}}};
    EXPECT_EQ(final_weights(morphs, {0.5F, 0.25F}), (std::vector{0.375F, 0.125F}));
    EXPECT_TRUE(fails_with(ModelBuilder{.morphs = {morphs[0]}}.build(), Code::invalid_index, {"overridden"}));
}

ModelBuilder face(Gaze::Mode mode) {
    Random random{7};
    ModelBuilder builder;
    const glm::quat head_axes = random.rotation();
    Gaze gaze{.mode = mode, .inner = {1, 0.1F}, .outer = {1, 0.2F}, .up = {0.5F, 0.3F}, .down = {0.5F, 0.4F}};
    gaze.head = add_bone(builder, "head", {}, y_axis, head_axes);
    gaze.origin = glm::conjugate(head_axes) * y_axis;
    gaze.left_eye = add_bone(builder, "left", gaze.head, {}, random.rotation());
    gaze.right_eye = add_bone(builder, "right", gaze.head, {}, random.rotation());
    builder.rig.gaze = gaze;
    for (const MorphRole role :
         {MorphRole::look_left, MorphRole::look_right, MorphRole::look_up, MorphRole::look_down}) {
        builder.morphs.push_back({.role = role});
    }
    return builder;
}

TEST(Gaze, TurnsEachEyeByItsRangeAboutTheModelsAxes) {
    Instance instance{must(face(Gaze::Mode::bones).build())};
    const auto turn_of = [&instance](std::size_t eye) {
        return glm::quat_cast(instance.model_matrices()[eye] *
                              glm::inverse(instance.model().skeleton().rest_matrices()[eye]));
    };
    instance.overrides().set_gaze({0.5F, 0.25F});
    instance.evaluate();
    EXPECT_TRUE(near(turn_of(1), turn(0.1F, y_axis) * turn(0.2F, x_axis)));
    EXPECT_TRUE(near(turn_of(2), turn(0.05F, y_axis) * turn(0.2F, x_axis)));
    EXPECT_EQ(instance.morph_weights()[0], 0.0F);
    instance.overrides().set_gaze({-2.0F, -2.0F});
    instance.evaluate();
    EXPECT_TRUE(near(turn_of(1), turn(-0.1F, y_axis) * turn(-0.3F, x_axis)));
    EXPECT_TRUE(near(turn_of(2), turn(-0.2F, y_axis) * turn(-0.3F, x_axis)));
}

TEST(Gaze, DrivesMorphsThatOthersCanOverride) {
    ModelBuilder builder = face(Gaze::Mode::morphs);
    builder.morphs.push_back({.overrides = {{MorphIndex{2}}}});
    Instance instance{must(builder.build())};
    instance.overrides().set_gaze({-0.5F, -1.0F});
    instance.overrides().set_morph(MorphIndex{4}, 0.5F);
    instance.evaluate();
    const std::span<const float> weights = instance.morph_weights();
    EXPECT_TRUE(near(glm::vec4{weights[0], weights[1], weights[2], weights[3]}, glm::vec4{0, 0.1F, 0.15F, 0}));
    EXPECT_TRUE(near(instance.model_matrices()[1], instance.model().skeleton().rest_matrices()[1]));
}

TEST(Gaze, IsMeasuredFromTheTurnedHead) {
    Instance instance{must(face(Gaze::Mode::bones).build())};
    const BoneIndex head{0};
    instance.overrides().set_rotation(head, turn(0.25F, y_axis) * instance.pose().local(head).rotation);
    instance.evaluate();
    const glm::vec3 point = 2.0F * y_axis + turn(0.75F, y_axis) * turn(0.3F, x_axis) * (5.0F * z_axis);
    EXPECT_TRUE(near(gaze_towards(instance.model(), instance.model_matrices(), point), glm::vec2{0.5F, 0.3F}));
}

}  // namespace
}  // namespace sinew::test
