#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>

namespace sinew::test {
namespace {

glm::quat rotation_of(const Instance& instance, BoneIndex bone) {
    return glm::quat_cast(instance.model_matrices()[bone]);
}
glm::vec3 place_of(const Instance& instance, BoneIndex bone) { return instance.model_matrices()[bone][3]; }

TEST(Inheritance, TakesAnyShareOnTopOfItsOwnKeysAndMovesItsVertices) {
    for (const float share : {0.5F, -1.0F, 2.5F}) {
        ModelBuilder builder;
        const BoneIndex heir = add_bone(builder, "heir", {}, z_axis);
        const BoneIndex source = add_bone(builder, "source", {}, x_axis);
        builder.rig.inheritances = {{heir, source, share, share}};
        add_vertex(builder, z_axis + x_axis, {{PaletteIndex{heir.value()}, 1}});
        Instance instance{must(builder.build())};
        instance.overrides().set_local(source, {{1, 2, 0}, -turn(1.0F, y_axis)});
        instance.overrides().set_rotation(heir, turn(0.3F, x_axis));
        instance.evaluate();
        std::vector<SkinnedVertex> vertices(1);
        instance.skin(vertices);
        const glm::quat expected = turn(0.3F, x_axis) * turn(share, y_axis);
        EXPECT_TRUE(near(vertices[0].position, glm::vec3{0, 2 * share, 1} + expected * x_axis)) << share;
    }
}

TEST(Inheritance, ResolvesAChainInOneFrameInEveryOrder) {
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    do {
        ModelBuilder builder{.bones = std::vector<Bone>(4)};
        for (std::size_t link = 1; link < 4; ++link) {
            builder.rig.inheritances.push_back({.bone = BoneIndex{order[link]},
                                                .source = BoneIndex{order[link - 1]},
                                                .rotation = 0.5F,
                                                .turn = {.after_physics = order[link] == 2}});
        }
        Instance instance{must(builder.build())};
        instance.overrides().set_rotation(BoneIndex{order[1]}, turn(0.4F, z_axis));
        for (const float angle : {1.6F, -0.4F}) {
            instance.overrides().set_rotation(BoneIndex{order[0]}, turn(angle, z_axis));
            instance.evaluate();
            ASSERT_TRUE(near(rotation_of(instance, BoneIndex{order[3]}), turn((angle / 2 + 0.4F) / 4, z_axis)));
        }
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST(Inheritance, InModelSpaceSeesWhatAncestorsGiveAndIgnoresRestAxes) {
    Random random{1};
    ModelBuilder builder;
    const BoneIndex holder = add_bone(builder, "holder", {}, z_axis, random.rotation());
    const BoneIndex heir = add_bone(builder, "heir", holder, {}, random.rotation());
    const BoneIndex arm = add_bone(builder, "arm");
    const BoneIndex source = add_bone(builder, "source", arm, x_axis, random.rotation());
    const BoneIndex driver = add_bone(builder, "driver");
    builder.rig.inheritances = {{heir, source, 1, 1, InheritSpace::model}, {arm, driver, 1}};
    Instance instance{must(builder.build())};
    const glm::quat rest = rotation_of(instance, heir);
    const glm::quat quarter = turn(glm::half_pi<float>(), z_axis);
    instance.overrides().set_rotation(driver, quarter);
    instance.evaluate();
    EXPECT_TRUE(near(rotation_of(instance, heir), quarter * rest));
    EXPECT_TRUE(near(place_of(instance, heir), z_axis + y_axis - x_axis));
}

TEST(FixedAxis, ProjectsOrRedirectsFromTheRest) {
    const glm::quat rest = Random{2}.rotation();
    ModelBuilder builder;
    const BoneIndex projected = add_bone(builder, "projected", {}, {}, rest);
    const BoneIndex redirected = add_bone(builder, "redirected", {}, {}, rest);
    const BoneIndex heir = add_bone(builder, "heir");
    const BoneIndex source = add_bone(builder, "source");
    builder.rig.fixed_axes = {
        {projected, 3.0F * x_axis}, {redirected, x_axis, FixedAxis::Mode::redirect_keys}, {heir, x_axis}};
    builder.rig.inheritances = {{heir, source, 1}};
    Instance instance{must(builder.build())};
    const glm::quat swing_and_twist = turn(0.9F, y_axis) * turn(0.6F, x_axis);
    instance.overrides().set_rotation(projected, rest * swing_and_twist);
    instance.overrides().set_rotation(source, swing_and_twist);
    instance.overrides().set_rotation(redirected, rest * turn(0.8F, glm::normalize(glm::vec3{-1, 1, 0})));
    instance.evaluate();
    EXPECT_TRUE(near(rotation_of(instance, projected), rest * turn(0.6F, x_axis)));
    EXPECT_TRUE(near(rotation_of(instance, heir), turn(0.6F, x_axis)));
    EXPECT_TRUE(near(rotation_of(instance, redirected), rest * turn(-0.8F, x_axis)));
}

TEST(BoneMorph, ActsAfterTheKeysAndIsInherited) {
    ModelBuilder builder;
    const BoneIndex bone = add_bone(builder, "bone");
    const BoneIndex heir = add_bone(builder, "heir");
    builder.morphs = {{.bones = {{bone, y_axis, turn(0.4F, y_axis)}}}};
    builder.rig.inheritances = {{heir, bone, 1, 1}};
    Instance instance{must(builder.build())};
    instance.overrides().set_rotation(bone, turn(1.0F, x_axis));
    instance.overrides().set_morph(MorphIndex{0}, 2.0F);
    instance.evaluate();
    EXPECT_TRUE(
        near(instance.model_matrices()[heir], to_matrix({2.0F * y_axis, turn(0.8F, y_axis) * turn(1.0F, x_axis)})));
}

/// A straight leg of two 1 m bones that hangs from the origin, with a knee that only bends back.
struct Leg {
    explicit Leg(const Transform& root_rest = {}, const glm::quat& knee_axes = no_rotation)
        : root(builder.add_bone({.name = "root", .rest = root_rest})),
          thigh(add_bone(builder, "thigh", root)),
          knee(add_bone(builder, "knee", thigh, -y_axis, knee_axes)),
          ankle(add_bone(builder, "ankle", knee, glm::conjugate(knee_axes) * -y_axis)),
          goal(add_bone(builder, "goal", root)) {
        const glm::vec3 bend = glm::round(glm::conjugate(knee_axes) * x_axis);
        builder.rig.ik_chains = {
            {"leg", goal, ankle, {{knee, AngleLimits{0.01F * bend, 3.1F * bend}, 2.0F}, {thigh}}, 200}};
    }

    [[nodiscard]] Instance reaching(const glm::vec3& place) const {
        Instance instance{must(builder.build())};
        instance.overrides().set_translation(goal, place);
        instance.evaluate();
        return instance;
    }

    ModelBuilder builder;
    BoneIndex root, thigh, knee, ankle, goal;
};

TEST(Ik, BendsTheKneeByTheLawOfCosinesOnAnySkeleton) {
    Random random{3};
    for (int trial = 0; trial < 60; ++trial) {
        const float scale = random.number(0.5F, 2);
        const glm::quat knee_axes = turn(glm::half_pi<float>(), std::array{x_axis, y_axis, z_axis}[trial % 3]);
        const Leg leg{{random.vector(), random.rotation(), glm::vec3{scale}}, knee_axes};
        const float reach = random.number(1.45F, 1.8F);
        const Instance instance = leg.reaching(reach * glm::normalize(random.vector(-0.5F, 0.5F) - y_axis));
        ASSERT_TRUE(near(place_of(instance, leg.ankle), place_of(instance, leg.goal), 5e-4F * scale)) << trial;
        const glm::mat4 knee = glm::inverse(instance.model_matrices()[leg.thigh]) * instance.model_matrices()[leg.knee];
        ASSERT_TRUE(near(glm::quat_cast(knee), turn(2.0F * std::acos(reach / 2.0F), x_axis) * knee_axes, 1e-3F))
            << trial;
    }
}

TEST(Ik, PointsAtAGoalOutOfReachAndKeepsToItsLimits) {
    Leg leg;
    EXPECT_TRUE(near(place_of(leg.reaching({5, 0, 0}), leg.ankle), {2, 0, 0}, 1e-3F));
    leg.builder.rig.ik_chains[0].links = {{leg.thigh, AngleLimits{{-0.2F, 0, -0.5F}, {0.2F, 0, 0.5F}}}};
    EXPECT_TRUE(near(rotation_of(leg.reaching({5, 0, 0}), leg.thigh), turn(0.5F, z_axis)));
    leg.builder.rig.ik_chains[0].links = {{leg.thigh, {}, 0.1F}};
    leg.builder.rig.ik_chains[0].iterations = 3;
    EXPECT_TRUE(near(rotation_of(leg.reaching({5, 0, 0}), leg.thigh), turn(0.3F, z_axis)));
}

TEST(Ik, TurnsABoneWithAFixedAxisOnlyAboutIt) {
    Leg leg;
    leg.builder.rig.ik_chains[0].links = {{leg.thigh}};
    leg.builder.rig.fixed_axes = {{leg.thigh, z_axis}};
    EXPECT_TRUE(near(rotation_of(leg.reaching({1, -1, 3}), leg.thigh), turn(glm::quarter_pi<float>(), z_axis)));
}

TEST(Ik, IsSwitchedAndFadedByItsChannel) {
    Leg leg;
    leg.builder.rig.ik_chains[0].links = {{leg.thigh}};
    Instance instance = leg.reaching({2, 0, 0});
    instance.play(clip_of({linear_channel("leg", Property::ik, {0, 1}, {0, 1})}));
    for (const float weight : {0.0F, 0.25F, 1.0F}) {
        instance.animator().seek(weight);
        instance.evaluate();
        EXPECT_TRUE(near(rotation_of(instance, leg.thigh), turn(weight * glm::half_pi<float>(), z_axis)));
    }
}

TEST(Ik, IsInheritedOnlyByLaterTurnsAndNeverFromTheFrameBefore) {
    Leg leg;
    const BoneIndex early = add_bone(leg.builder, "early");
    const BoneIndex late = add_bone(leg.builder, "late");
    const BoneIndex eager = add_bone(leg.builder, "eager");
    leg.builder.rig.ik_chains[0].links = {{leg.thigh}};
    leg.builder.rig.inheritances = {{.bone = early, .source = leg.thigh, .rotation = 1, .turn = {-1}},
                                    {.bone = late, .source = leg.thigh, .rotation = 1, .turn = {1}},
                                    {.bone = eager, .source = late, .rotation = 1, .turn = {-1}}};
    Instance instance = leg.reaching({0, 0, 2});
    instance.overrides().set_translation(leg.goal, {2, 0, 0});
    instance.overrides().set_rotation(leg.thigh, turn(0.2F, z_axis));
    instance.evaluate();
    EXPECT_TRUE(near(rotation_of(instance, early), turn(0.2F, z_axis)));
    EXPECT_TRUE(near(rotation_of(instance, eager), turn(0.2F, z_axis)));
    EXPECT_TRUE(near(rotation_of(instance, late), turn(glm::half_pi<float>(), z_axis)));
}

TEST(Ik, StaysFiniteWhenBonesCollapseOrTheGoalIsOnALink) {
    const Leg leg;
    for (const BoneIndex collapsed : {leg.root, leg.thigh, leg.knee, leg.goal}) {
        Instance instance = leg.reaching(collapsed == leg.goal ? glm::vec3{0} : x_axis);
        instance.overrides().set_scale(collapsed, glm::vec3{0});
        instance.evaluate();
        EXPECT_LE(glm::length(place_of(instance, leg.ankle)), 2.001F);
    }
}

}  // namespace
}  // namespace sinew::test
