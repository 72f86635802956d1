#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>

namespace sinew::test {
namespace {

using Kind = Constraint::Kind;

glm::quat rotation_of(const Instance& instance, BoneIndex bone) {
    return glm::quat_cast(instance.model_matrices()[bone]);
}
glm::vec3 place_of(const Instance& instance, BoneIndex bone) { return instance.model_matrices()[bone][3]; }

TEST(Constraint, CopiesATurnAboutItsOwnAxesInPlaceOfItsKeysThroughAChain) {
    Random random{1};
    ModelBuilder builder;
    const BoneIndex last = add_bone(builder, "last", {}, {}, random.rotation());
    const BoneIndex middle = add_bone(builder, "middle", {}, {}, random.rotation());
    const BoneIndex heir = add_bone(builder, "heir");
    const BoneIndex source = add_bone(builder, "source", {}, {}, random.rotation());
    builder.rig.constraints = {{.bone = last, .source = middle, .weight = 0.5F}, {middle, heir}};
    builder.rig.inheritances = {{heir, source, 1}};
    Instance instance{must(builder.build())};
    instance.overrides().set_rotation(source, builder.bones[source].rest.rotation * turn(1.0F, y_axis));
    instance.overrides().set_rotation(last, random.rotation());
    instance.evaluate();
    EXPECT_TRUE(near(rotation_of(instance, last), builder.bones[last].rest.rotation * turn(0.5F, y_axis)));
}

TEST(Constraint, RollsByTheTwistAboutItsAxisAlone) {
    ModelBuilder builder;
    const glm::quat rest = turn(-glm::half_pi<float>(), z_axis);  // Its y lies along the parent's x.
    const BoneIndex bone = add_bone(builder, "bone", {}, {}, rest);
    const BoneIndex source = add_bone(builder, "source", {}, {}, Random{2}.rotation());
    builder.rig.constraints = {{bone, source, Kind::roll, y_axis, 0.5F}};
    Instance instance{must(builder.build())};
    instance.overrides().set_rotation(source,
                                      turn(0.9F, z_axis) * turn(1.2F, x_axis) * builder.bones[source].rest.rotation);
    instance.evaluate();
    EXPECT_TRUE(near(rotation_of(instance, bone), rest * turn(0.6F, y_axis)));
}

TEST(Constraint, AimsByTheLeastTurnEvenAtABoneThatAimsBack) {
    Random random{3};
    for (int trial = 0; trial < 20; ++trial) {
        ModelBuilder builder;
        const BoneIndex first = add_bone(builder, "first", BoneIndex{2}, random.vector(), random.rotation());
        const BoneIndex second = add_bone(builder, "second", {}, random.vector(), random.rotation());
        const BoneIndex holder = add_bone(builder, "holder", {}, random.vector());
        const BoneIndex driver = add_bone(builder, "driver");
        builder.rig.constraints = {{first, second, Kind::aim, -z_axis}, {second, first, Kind::aim}, {holder, driver}};
        Instance instance{must(builder.build())};
        instance.overrides().set_rotation(driver, random.rotation());
        instance.evaluate();
        const glm::vec3 way = glm::normalize(place_of(instance, second) - place_of(instance, first));
        ASSERT_TRUE(near(rotation_of(instance, first) * -z_axis, way));
        ASSERT_TRUE(near(rotation_of(instance, second) * x_axis, -way));
        const glm::quat turned = glm::conjugate(builder.bones[second].rest.rotation) * rotation_of(instance, second);
        ASSERT_NEAR(turned.x, 0.0F, 1e-5F);
    }
}

TEST(Constraint, IsRefusedInALoopOrBesideAnotherRuleForTheSameRotation) {
    ModelBuilder builder;
    const BoneIndex first = add_bone(builder, "first");
    const BoneIndex second = add_bone(builder, "second");
    builder.rig.constraints = {{first, second}, {second, first, Kind::roll}};
    EXPECT_TRUE(fails_with(builder.build(), Code::cycle, {R"("first" -> "second" -> "first")"}));
    builder.rig.constraints.pop_back();
    builder.rig.inheritances = {{first, second, 1}};
    EXPECT_TRUE(fails_with(builder.build(), Code::invalid_rig, {"constraint 0", "\"first\""}));
}

/// A thigh of 0.5 m with a twist bone, and a shin of 0.4 m, hanging straight from a hip at the origin.
struct Leg {
    explicit Leg(Random& random) {
        const auto add = [&](const char* name, BoneIndex parent, float length) {
            const glm::quat own = random.rotation();
            const glm::quat back = glm::conjugate(std::exchange(axes, own));
            return add_bone(builder, name, parent, back * (length * -y_axis), back * own);
        };
        thigh = add("thigh", add("hip", {}, 0), 0);
        shin = add("shin", add("twist", thigh, 0.2F), 0.3F);
        foot = add("foot", shin, 0.4F);
        goal = add_bone(builder, "goal");
        builder.rig.ik_chains = {
            {.goal = goal, .effector = foot, .links = {{shin}, {thigh}}, .solver = IkSolver::two_bone}};
    }

    [[nodiscard]] Instance reaching(const glm::vec3& place) const {
        Instance instance{must(builder.build())};
        instance.overrides().set_translation(goal, place);
        instance.evaluate();
        return instance;
    }

    ModelBuilder builder;
    glm::quat axes = no_rotation;
    BoneIndex thigh, shin, foot, goal;
};

TEST(TwoBoneIk, PutsTheKneeWhereTheLawOfCosinesAndThePoleSay) {
    Random random{4};
    for (int trial = 0; trial < 200; ++trial) {
        Leg leg{random};
        const glm::vec3 pole = random.vector();
        leg.builder.rig.ik_chains[0].pole = add_bone(leg.builder, "pole", {}, pole);
        const glm::vec3 way = random.rotation() * x_axis;
        const float reach = random.number(0.12F, 0.88F);
        const Instance instance = leg.reaching(way * reach);

        const float cosine = (0.25F + reach * reach - 0.16F) / reach;
        const glm::vec3 side = glm::normalize(pole - way * glm::dot(pole, way));
        ASSERT_TRUE(near(place_of(instance, leg.foot), way * reach, 2e-5F)) << trial;
        ASSERT_TRUE(
            near(place_of(instance, leg.shin), 0.5F * (cosine * way + std::sqrt(1 - cosine * cosine) * side), 2e-5F));
    }
}

TEST(TwoBoneIk, BendsAStraightLegForwardsAndComesAsNearAsItCan) {
    Random random{5};
    const Leg leg{random};
    EXPECT_TRUE(near(place_of(leg.reaching({0, -0.3F, 0}), leg.shin), glm::vec3{0, -0.3F, 0.4F}));
    EXPECT_TRUE(near(place_of(leg.reaching({3, 0, 4}), leg.foot), glm::vec3{0.54F, 0, 0.72F}));
    EXPECT_TRUE(near(place_of(leg.reaching({0, 5, 0}), leg.foot), glm::vec3{0, 0.9F, 0}));
    EXPECT_TRUE(near(place_of(leg.reaching({0.01F, 0, 0}), leg.foot), glm::vec3{0.1F, 0, 0}));
    EXPECT_NEAR(glm::length(place_of(leg.reaching({}), leg.foot)), 0.1F, 1e-5F);
}

TEST(IkChain, CanDiscardItsLinksKeysAndKeepItsEffectorsRotation) {
    for (const IkSolver solver : {IkSolver::two_bone, IkSolver::ccd}) {
        Random random{6};
        Leg leg{random};
        IkChain& chain = leg.builder.rig.ik_chains[0];
        chain.solver = solver;
        chain.starts_from_rest = chain.keeps_effector_rotation = true;
        Instance instance = leg.reaching({0.2F, -0.5F, 0.3F});
        const glm::vec3 knee = place_of(instance, leg.shin);
        EXPECT_TRUE(near(rotation_of(instance, leg.foot), leg.axes));
        instance.overrides().set_rotation(leg.thigh, random.rotation());
        instance.evaluate();
        EXPECT_TRUE(near(place_of(instance, leg.shin), knee));
    }
}

TEST(TwoBoneIk, NeedsTwoLinksInOrder) {
    Random random{7};
    Leg leg{random};
    leg.builder.rig.ik_chains[0].links = {{leg.thigh}, {leg.shin}};
    EXPECT_TRUE(fails_with(leg.builder.build(), Code::invalid_rig, {"two links"}));
}

}  // namespace
}  // namespace sinew::test
