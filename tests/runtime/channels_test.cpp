#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>

namespace sinew::test {
namespace {

Pose sampled(const ModelPtr& model, std::vector<Channel> channels, double time = 0.0) {
    Pose pose{*model};
    sample(Binding{*model, clip_of(std::move(channels))}, time, pose);
    return pose;
}

Channel weight(const Target& target, float value = 1.0F) {
    return {target, Property::morph, Curve{.times = {0}, .values = {value}}};
}

/// The morphs that a channel with this target drives.
std::string driven(const Target& target) {
    const ModelPtr model = must(ModelBuilder{
        .morphs = {{.name = "Smile", .second_name = "grin"},
                   {.name = "brow_left"},
                   {.name = "brow_right", .role = MorphRole::sad},
                   {.name = "Smile"},
                   {.name = "brow"},
                   {}}}.build());
    const Pose pose = sampled(model, {weight(target)});
    std::string indices;
    for (std::size_t index = 0; index < model->morphs().size(); ++index) {
        indices += pose.morph(MorphIndex{index}) == 1.0F ? std::to_string(index) : "";
    }
    return indices;
}

TEST(Binding, MatchesByIndexRoleAndName) {
    EXPECT_EQ(driven({.name = "Smile"}), "03");
    EXPECT_EQ(driven({.name = "Smile", .index = 3}), "3");
    EXPECT_EQ(driven({.name = "brow", .index = 3}), "4");
    EXPECT_EQ(driven({.index = 5}), "5");
    EXPECT_EQ(driven({}), "");
    EXPECT_EQ(driven({.name = "brow", .morph_role = MorphRole::sad}), "2");
    EXPECT_EQ(driven({.name = "grin"}), "0");
    EXPECT_EQ(driven({.name = "smile"}), "");
    EXPECT_EQ(driven({.name = "sMILE", .match = NameMatch::any_case}), "03");
    EXPECT_EQ(driven({.name = "brow_", .match = NameMatch::prefix}), "12");
    EXPECT_EQ(driven({.name = "brow", .match = NameMatch::prefix}), "4");
    EXPECT_EQ(driven({.name = "brow\uFFFD", .match = NameMatch::prefix}), "12");
}

TEST(Binding, PlacesHipsByRoleInProportionToTheirHeight) {
    Random random{9};
    ModelBuilder builder;
    const Transform holder{{0.1F, 0.2F, 0.3F}, random.rotation(), glm::vec3{0.01F}};
    const glm::vec3 rest = glm::inverse(to_matrix(holder)) * glm::vec4{0, 0.8F, 0.1F, 1};
    const BoneIndex hips = builder.add_bone(
        {.name = "pelvis", .parent = builder.add_bone({.rest = holder}), .rest = {rest}, .role = BoneRole::hips});
    const Pose pose = sampled(must(builder.build()), {{{.bone_role = BoneRole::hips},
                                                       Property::translation,
                                                       Curve{.times = {0}, .values = {1, 0.5F, -2}},
                                                       Basis::proportional}});
    EXPECT_TRUE(near(position_of(to_matrix(holder) * to_matrix(pose.local(hips))), glm::vec3{0.8F, 0.4F, -1.6F}));
}

TEST(Easing, ReshapesALinearSegment) {
    using enum Easing::Shape;
    using enum Easing::Direction;
    const ModelPtr model = must(ModelBuilder{.morphs = {{.name = "a"}}}.build());
    const auto eased = [&](const Easing& easing, double time) {
        const Keyframes keys{{{.easing = easing}, {.time = 1, .value = {{{1}}}}}};
        return sampled(model, {{{"a"}, Property::morph, keys}}, time).morph(MorphIndex{0});
    };
    const std::vector<std::tuple<Easing, double, float>> cases{{{power, in, 3}, 0.5, 0.125F},
                                                               {{power, out, 2}, 0.25, 0.4375F},
                                                               {{power, in_out, 2}, 0.25, 0.125F},
                                                               {{power, in_out, 2}, 0.75, 0.875F},
                                                               {{sine}, 2.0 / 3, 0.5F},
                                                               {{circle}, 0.6, 0.2F},
                                                               {{exponential}, 0.8, 0.25F},
                                                               {{back, in, 2}, 0.5, -0.125F},
                                                               {{elastic, in, 3}, 2.0 / 3, 0.875F},
                                                               {{bounce, in, 0.5F}, 2.0 / 11, 0.25F},
                                                               {{bounce, in, 0.5F}, 6.0 / 11, 0.5F},
                                                               {{bounce, in, 0.5F}, 9.5 / 11, 0.8125F},
                                                               {{bounce, in, 0.5F}, 10.5 / 11, 0.875F},
                                                               {{steps, in, 5}, 0.59, 0.4F}};
    for (const auto& [easing, time, expected] : cases) {
        EXPECT_NEAR(eased(easing, time), expected, 1e-6F) << static_cast<int>(easing.shape) << " at " << time;
    }
    const Keyframes no_steps{{{.easing = {steps, in, 0}}}};
    EXPECT_TRUE(fails_with(ClipBuilder{.channels = {{{}, Property::morph, no_steps}}}.build(), Code::invalid_number));
}

TEST(Binding, ReportsWhatMissedAndIsShared) {
    const ModelPtr model = must(ModelBuilder{.morphs = {{.name = "a"}}}.build());
    ClipPtr clip = clip_of({weight({"z"}), weight({"a"}, 0.25F), weight({"y"}), weight({"z"}), weight({"a"}, 0.5F)});
    const std::weak_ptr<const Clip> watcher = clip;
    {
        const Binding binding{*model, clip};
        EXPECT_EQ(binding.unmatched(), (std::vector<std::string>{"z", "y"}));
        EXPECT_EQ(binding.matched_channels(), 2U);
        EXPECT_EQ(&binding.unmatched(), &(Binding{*model, clip}.unmatched()));
        clip.reset();
        Pose pose{*model};
        sample(binding, 0.0, pose);
        EXPECT_EQ(pose.morph(MorphIndex{0}), 0.5F);
    }
    EXPECT_TRUE(watcher.expired()) << "the model must not keep a clip alive";
}

TEST(Sampling, ModelAxesMeanTheSameOnAnySkeleton) {
    Random random{1};
    ModelBuilder builder;
    const BoneIndex parent =
        builder.add_bone({.name = "parent", .rest = {random.vector(), random.rotation(), glm::vec3{3}}});
    const BoneIndex bone = add_bone(builder, "bone", parent, random.vector(), random.rotation());
    const ModelPtr model = must(builder.build());
    const glm::quat q = turn(1.0F, y_axis);
    for (const bool is_constant : {true, false}) {
        const float scale = is_constant ? 1.0F : 0.0F;
        const Pose pose = sampled(
            model,
            {linear_channel("bone", Property::translation, {0, 1}, {0, 0, 2 * scale, 0, 0, 2}, Basis::model_axes),
             linear_channel("bone", Property::rotation, {0, 1}, {0, q.y * scale, 0, q.w, 0, q.y, 0, q.w},
                            Basis::model_axes)},
            1.0);
        std::vector<glm::mat4> matrices(2);
        compute_model_matrices(pose, matrices);
        const glm::mat4& rest = model->skeleton().rest_matrices()[bone];
        glm::mat4 expected = glm::mat4_cast(q) * rest;
        expected[3] = rest[3] + glm::vec4{0, 0, 2, 0};
        EXPECT_TRUE(near(matrices[bone], expected));
    }
}

TEST(Sampling, RestBasisAddsToTheRest) {
    const Transform rest{{1, 2, 3}, turn(0.5F, x_axis), {2, 3, 4}};
    const ModelPtr model = must(ModelBuilder{.bones = {{.name = "a", .rest = rest}}}.build());
    const Transform local = sampled(model, {linear_channel("a", Property::translation, {0}, {1, 1, 1}, Basis::rest),
                                            constant_rotation("a", turn(1, y_axis), Basis::rest),
                                            linear_channel("a", Property::scale, {0}, {2, 1, 0}, Basis::rest)})
                                .local(BoneIndex{0});
    EXPECT_TRUE(near(to_matrix(local), to_matrix({{2, 3, 4}, rest.rotation * turn(1, y_axis), {4, 3, 0}})));
    const Pose absolute = sampled(model, {linear_channel("a", Property::euler, {0}, {0, 0, 1})});
    EXPECT_TRUE(near(absolute.local(BoneIndex{0}).rotation, turn(1, z_axis)));
}

TEST(Sampling, EulerClipsThatPlayTogetherAddUpAsAngles) {
    const ModelPtr model =
        must(ModelBuilder{.bones = {{.name = "a", .rest_euler = glm::vec3{0.1F, 0.2F, 0.3F}}}}.build());
    Instance instance{model};
    instance.play(clip_of({linear_channel("a", Property::euler, {0}, {1, 0, 7}, Basis::rest)}));
    instance.play(clip_of({linear_channel("a", Property::euler, {0}, {0, 1, 1}, Basis::rest)}),
                  {.layer = 1, .weight = 0.5F, .mode = LayerMode::add});
    instance.evaluate();
    EXPECT_TRUE(near(instance.model_matrices()[0],
                     glm::mat4_cast(turn(7.8F, z_axis) * turn(0.7F, y_axis) * turn(1.1F, x_axis))));
    instance.overrides().set_rotation(BoneIndex{0}, no_rotation);
    instance.evaluate();
    EXPECT_TRUE(near(instance.model_matrices()[0], glm::mat4{1.0F})) << "a rotation covers the angles beneath it";
}

TEST(Sampling, AFreeRotationIgnoresTheParentWithOrWithoutARig) {
    for (const bool has_rig : {false, true}) {
        ModelBuilder builder;
        const BoneIndex parent = add_bone(builder, "parent");
        const BoneIndex bone = add_bone(builder, "bone", parent, x_axis);
        const BoneIndex tip = add_bone(builder, "tip", bone, x_axis);
        if (has_rig) {
            builder.rig.fixed_axes = {{tip}};
        }
        Instance instance{must(builder.build())};
        instance.play(clip_of({constant_rotation("parent", turn(glm::half_pi<float>(), z_axis)),
                               linear_channel("bone", Property::free_rotation, {0}, {1})}));
        instance.evaluate();
        EXPECT_TRUE(near(position_of(instance.model_matrices()[tip]), {1, 1, 0}));
    }
}

TEST(Sampling, AHostsSamplerCanNotPoisonThePose) {
    struct Spiral final : Sampler {
        void sample(double seconds, std::span<float> value) const noexcept override {
            std::fill(value.begin(), value.end(), NAN);
            value[0] = static_cast<float>(seconds);
        }
    };
    const ModelPtr model = must(ModelBuilder{.bones = {{.name = "a"}}, .numbers = {"contact"}}.build());
    const auto spiral = std::make_shared<Spiral>();
    const Pose pose = sampled(
        model,
        {{{"a"}, Property::rotation, spiral}, {{}, Property::gaze, spiral}, {{"contact"}, Property::number, spiral}},
        2.0);
    EXPECT_TRUE(near(pose.local(BoneIndex{0}).rotation, glm::quat{0, 1, 0, 0}));
    EXPECT_EQ(pose.gaze(), (glm::vec2{2, 0}));
    EXPECT_EQ(pose.number(model->find_number("contact")), 2.0F);
}

TEST(Pose, LetsEachChannelGoBackToItsDefault) {
    ModelBuilder builder{
        .bones = Random{2}.bones(3), .morphs = {{.default_weight = 0.5F}}, .materials = {{}}, .numbers = {"n"}};
    builder.rig.ik_chains = {{.goal = BoneIndex{0}, .effector = BoneIndex{1}}};
    builder.mesh.sections = {{}};
    const ModelPtr model = must(builder.build());
    const std::vector<std::pair<Property, float>> defaults{{Property::free_rotation, 0},
                                                           {Property::physics, 1},
                                                           {Property::bone_visibility, 1},
                                                           {Property::morph, 0.5F},
                                                           {Property::ik, 1},
                                                           {Property::section_visibility, 1},
                                                           {Property::number, 0},
                                                           {Property::material_frame, 0},
                                                           {Property::visibility, 1}};
    Pose pose{*model};
    for (const auto& [changed, unused] : defaults) {
        pose.set_value(changed, 0, 9.0F);
        pose.set_value(changed, 0, NAN);
        pose.set_value(changed, 99, 3.0F);
        for (const auto& [property, value] : defaults) {
            EXPECT_EQ(pose.value(property), property == changed ? 9.0F : value);
            EXPECT_EQ(pose.is_written(property), property == changed);
        }
        pose.release(changed);
    }
}

TEST(Pose, ForgetsRareChannelsWhenOverwritten) {
    const ModelPtr model = must(ModelBuilder{.bones = {{.name = "a"}}}.build());
    const Pose rest{*model};
    const Binding empty{*model, clip_of({})};
    for (int way = 0; way < 4; ++way) {
        Pose pose{*model};
        pose.set_euler(BoneIndex{0}, x_axis);
        pose.set_visible(BoneIndex{0}, false);
        switch (way) {
            case 0: pose = rest; break;
            case 1: pose.reset(); break;
            case 2: blend(rest, rest, 0.5F, pose); break;
            default: sample(empty, 0.0, pose);
        }
        EXPECT_EQ(pose.euler(BoneIndex{0}), glm::vec3{0}) << way;
        EXPECT_EQ(pose.value(Property::bone_visibility, 0), 1.0F) << way;
        EXPECT_FALSE(pose.is_written(Property::bone_visibility, 0)) << way;
    }
}

TEST(Morphs, FlipsSetAndThenNestedGroupsAdd) {
    const MorphIndex leaf{0};
    const MorphIndex inner{1};
    const MorphIndex outer{2};
    const MorphIndex flip{3};
    const ModelPtr model = must(ModelBuilder{.morphs = {{},
                                                        {.group = {{leaf, -0.5F}}},
                                                        {.group = {{inner, 2}, {leaf, 3}}},
                                                        {.flip = {{leaf, 10}, {inner, 4}}}}}
                                    .build());
    const auto leaf_weight = [&](float outer_weight, float flip_weight) {
        Pose pose{*model};
        pose.set_morph(leaf, 1.0F);
        pose.set_morph(outer, outer_weight);
        pose.set_morph(flip, flip_weight);
        std::vector<float> weights(4);
        compute_morph_weights(*model, pose, weights);
        return weights[leaf];
    };
    EXPECT_EQ(leaf_weight(1.5F, 0.3F), 1.0F + 4.5F - 1.5F);
    EXPECT_EQ(leaf_weight(0.0F, 0.5F), 10.0F);
    EXPECT_EQ(leaf_weight(0.0F, 7.0F), 1.0F - 2.0F);
}

TEST(Morphs, MaterialsMultiplyBeforeTheyAddAndTakeTheirFrame) {
    MaterialOffset term{MaterialIndex{1}};
    term.values.base_color.x = 0.5F;
    MaterialOffset factor{{}, MaterialOffset::Operation::multiply, MaterialValues::filled(1.0F)};
    factor.values.base_color.x = 0.0F;
    const ModelPtr model = must(ModelBuilder{
        .morphs = {{.materials = {term}}, {.materials = {factor}}},
        .materials = {{.frames = {{}, {TextureIndex{0}, {0, 0.5F}}}}, {}},
        .textures = {{}}}.build());
    Pose pose{*model};
    pose.set_value(Property::material_frame, 0, 5.0F);
    std::vector<MaterialState> states(2);
    compute_materials(*model, pose, std::vector{0.5F, 0.25F}, states);
    EXPECT_EQ(states[0].values.base_color, (glm::vec4{0.75F, 1, 1, 1}));
    EXPECT_EQ(states[1].values.base_color.x, 0.75F + 0.25F);
    EXPECT_EQ(states[0].values.uv_offset.y, 0.5F);
    EXPECT_EQ(states[0].base_texture, TextureIndex{0});
}

}  // namespace
}  // namespace sinew::test
