#include "tests/support/allocation_counter.hpp"
#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>

#include <numbers>

namespace sinew::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr IkChainIndex first_chain{0};

glm::vec3 place_of(const Instance& instance, BoneIndex bone) { return instance.model_matrices()[bone][3]; }

IkLink hinge(BoneIndex bone, float least = -pi, float most = pi) {
    return {bone, AngleLimits{{0, 0, least}, {0, 0, most}}};
}

/// A straight arm along +X, of links of that length, with a chain that has no goal bone.
ModelBuilder arm_of(int links, float length, IkSolver solver) {
    ModelBuilder builder;
    IkChain chain{.effector = add_bone(builder, "shoulder"), .solver = solver};
    for (int index = 0; index < links; ++index) {
        chain.links.insert(chain.links.begin(), {chain.effector});
        chain.effector = add_bone(builder, "joint", chain.effector, length * x_axis);
    }
    builder.rig.ik_chains = {chain};
    return builder;
}

glm::vec3 reach(Instance& instance, const glm::vec3& goal) {
    instance.rig_solver().set_goal(first_chain, goal);
    instance.evaluate();
    return instance.model_matrices().back()[3];
}

TEST(HostGoals, AreReachedInModelSpaceOrTheWorldByEachSolverAndByItsWeight) {
    for (const IkSolver solver : {IkSolver::ccd, IkSolver::two_bone, IkSolver::least_squares}) {
        Instance instance{must(arm_of(2, 1, solver).build())};
        const auto tip = [&instance] {
            instance.evaluate();
            return place_of(instance, BoneIndex{2});
        };
        EXPECT_TRUE(near(tip(), {2, 0, 0}));
        EXPECT_TRUE(near(reach(instance, {0.5F, 1, 0.5F}), {0.5F, 1, 0.5F}, 2e-4F));
        EXPECT_TRUE(near(reach(instance, {NAN, 0, 0}), {0.5F, 1, 0.5F}, 2e-4F));

        instance.set_placement({{1e7, 0, 0}, turn(pi / 2, y_axis), 2});
        instance.rig_solver().set_world_goal(first_chain, {1e7 + 2, 2, 0});
        instance.shift_origin({1e7, 5, 0});
        EXPECT_TRUE(near(tip(), {0, 1, 1}, 2e-4F));
        EXPECT_LT(instance.rig_solver().gap(first_chain), 2e-4F);

        instance.overrides().set_ik(first_chain, 1e-3F);
        EXPECT_TRUE(near(tip(), {2, 0, 0}, 5e-3F));
        instance.overrides().set_ik(first_chain, 1);
        instance.rig_solver().clear_goal(first_chain);
        EXPECT_TRUE(near(tip(), {2, 0, 0}));
        EXPECT_EQ(instance.rig_solver().gap(first_chain), 0);
    }
}

TEST(UnreachableGoals, GiveTheNearestPoseWithoutJitterAndReportTheGap) {
    for (const auto& [solver, links] :
         {std::pair{IkSolver::two_bone, 2}, {IkSolver::least_squares, 2}, {IkSolver::least_squares, 4}}) {
        Instance instance{must(arm_of(links, 1.0F / static_cast<float>(links), solver).build())};
        for (const float distance : {1.2F, 3.0F, 100.0F}) {
            glm::vec3 last_miss{0.0F};
            for (int step = 0; step < 40; ++step) {
                const glm::vec3 way =
                    turn(1.0F + 0.002F * static_cast<float>(step), glm::normalize(glm::vec3{0, 1, 2})) * x_axis;
                ASSERT_TRUE(near(reach(instance, way * distance), way, 1e-3F)) << links << ' ' << distance;
                ASSERT_NEAR(instance.rig_solver().gap(first_chain), distance - 1, 1e-3F);
                const glm::vec3 miss = place_of(instance, BoneIndex{1}) - way / static_cast<float>(links);
                ASSERT_TRUE(step == 0 || near(miss, last_miss, 1e-4F)) << links << ' ' << distance;
                last_miss = miss;
            }
        }
    }
}

TEST(Chains, ThatShareLinksHandThemOverGraduallyByTheLaterOnesWeight) {
    for (const IkSolver solver : {IkSolver::ccd, IkSolver::two_bone, IkSolver::aim}) {
        ModelBuilder builder = arm_of(2, 1, IkSolver::two_bone);
        builder.rig.ik_chains.push_back(arm_of(2, 1, solver).rig.ik_chains[0]);
        Instance instance{must(builder.build())};
        const IkChainIndex later{1};
        instance.rig_solver().set_goal(later, {1, -1, 0});
        instance.overrides().set_ik(later, 1e-3F);
        EXPECT_TRUE(near(reach(instance, {0, 1, 1}), {0, 1, 1}, 0.02F));
    }
}

TEST(Chains, GiveAFinitePoseWhateverTheGoalAndTheScales) {
    for (const IkSolver solver : {IkSolver::ccd, IkSolver::two_bone, IkSolver::aim, IkSolver::least_squares}) {
        const ModelPtr model = must(arm_of(2, 1, solver).build());
        for (const float scale : {0.0F, 1e-20F, -1.0F, 1e9F}) {
            for (const float distance : {0.0F, 1e-30F, 1.0F, -2.0F, 3e38F}) {
                for (const BoneIndex bone : {BoneIndex{0}, BoneIndex{1}}) {
                    Instance instance{model};
                    instance.overrides().set_scale(bone, glm::vec3{scale});
                    const float miss = glm::length(reach(instance, {distance, distance, 0}));
                    ASSERT_TRUE(std::isfinite(miss + instance.rig_solver().gap(first_chain)))
                        << scale << ' ' << distance;
                }
            }
        }
    }
}

TEST(TwoBoneIk, StraightensGraduallyWhenSoft) {
    ModelBuilder builder = arm_of(2, 1, IkSolver::two_bone);
    builder.rig.ik_chains[0].softness = 0.1F;
    Instance instance{must(builder.build())};
    EXPECT_NEAR(reach(instance, 1.8F * y_axis).y, 1.8F, 1e-5F);
    EXPECT_NEAR(reach(instance, 2.0F * y_axis).y, 2 - 0.2F / std::numbers::e_v<float>, 1e-5F);
    EXPECT_NEAR(reach(instance, 9.0F * y_axis).y, 2, 1e-5F);
}

TEST(Aim, SharesItsTurnAndHandsOnWhatLimitsRefuse) {
    ModelBuilder builder;
    const BoneIndex neck = add_bone(builder, "neck");
    const BoneIndex head = add_bone(builder, "head", neck, y_axis);
    builder.rig.ik_chains = {{.effector = head, .links = {{head}, {neck}}, .solver = IkSolver::aim}};
    const auto yaws_for = [&](float yaw) {
        Instance instance{must(builder.build())};
        reach(instance, y_axis + turn(yaw, y_axis) * (2.0F * z_axis));
        const auto yaw_of = [&](BoneIndex bone) {
            return std::atan2(instance.model_matrices()[bone][2].x, instance.model_matrices()[bone][2].z);
        };
        return glm::vec3{yaw_of(neck), yaw_of(head), instance.rig_solver().gap(first_chain)};
    };
    EXPECT_TRUE(near(yaws_for(1), {0.5F, 1, 0}));
    builder.rig.ik_chains[0].links[0].limits = {glm::vec3{-0.2F}, glm::vec3{0.2F}};
    EXPECT_TRUE(near(yaws_for(1), {0.8F, 1, 0}));
    builder.rig.ik_chains[0].links[1].limits = {glm::vec3{-0.3F}, glm::vec3{0.3F}};
    EXPECT_TRUE(near(yaws_for(-1), {-0.3F, -0.5F, 2 * std::sin(0.5F)}));
}

TEST(Aim, PointsAnyAxisThroughTurnedBones) {
    Random random{1};
    for (int trial = 0; trial < 30; ++trial) {
        ModelBuilder builder;
        const BoneIndex chest =
            add_bone(builder, "chest", add_bone(builder, "root", {}, {}, random.rotation()), {}, random.rotation());
        const BoneIndex head = add_bone(builder, "head", chest, random.vector(-0.2F, 0.2F), random.rotation());
        const glm::vec3 axis = random.rotation() * x_axis;
        builder.rig.ik_chains = {
            {.effector = head, .links = {{head}, {chest}}, .solver = IkSolver::aim, .aim_axis = axis}};
        Instance instance{must(builder.build())};
        const glm::vec3 goal = random.rotation() * (2.0F * x_axis);
        const glm::vec3 eye = reach(instance, goal);
        ASSERT_TRUE(near(glm::mat3{instance.model_matrices()[head]} * axis, glm::normalize(goal - eye)));
    }
}

TEST(LeastSquares, ReachesWithTwoHandsThatShareASpineWithinItsLimits) {
    ModelBuilder builder;
    const BoneIndex spine = add_bone(builder, "spine");
    const IkLink spine_link{spine, AngleLimits{glm::vec3{-0.5F}, glm::vec3{0.5F}}};
    for (const float side : {1.0F, -1.0F}) {
        const BoneIndex upper = add_bone(builder, "upper", spine, {0.2F * side, 0.5F, 0});
        const BoneIndex lower = add_bone(builder, "lower", upper, 0.3F * side * x_axis);
        builder.rig.ik_chains.push_back({.effector = add_bone(builder, "hand", lower, 0.3F * side * x_axis),
                                         .links = {hinge(lower, 0, 2.5F * side), {upper}, spine_link},
                                         .iterations = 100,
                                         .solver = IkSolver::least_squares});
    }
    const ModelPtr model = must(builder.build());
    Random random{2};
    for (int trial = 0; trial < 25; ++trial) {
        // Goals that some pose within the limits reaches.
        Instance posed{model};
        posed.overrides().set_rotation(spine, turn(random.number(-0.45F, 0.45F), x_axis));
        for (const IkChain& chain : model->rig().ik_chains) {
            posed.overrides().set_rotation(chain.links[1].bone, turn(random.number(), random.rotation() * x_axis));
            posed.overrides().set_rotation(
                chain.links[0].bone,
                turn(random.number(0.3F, 1.5F) * (chain.effector == BoneIndex{3} ? 1.0F : -1.0F), z_axis));
        }
        posed.evaluate();
        Instance instance{model};
        for (const IkChainIndex chain : {IkChainIndex{0}, IkChainIndex{1}}) {
            instance.rig_solver().set_goal(chain, place_of(posed, model->rig().ik_chains[chain].effector));
        }
        const AllocationCounter allocations;
        instance.evaluate();
        ASSERT_EQ(allocations.count(), 0U);
        ASSERT_TRUE(near(place_of(instance, BoneIndex{3}), place_of(posed, BoneIndex{3}), 1e-4F)) << trial;
        ASSERT_TRUE(near(place_of(instance, BoneIndex{6}), place_of(posed, BoneIndex{6}), 1e-4F)) << trial;
        const glm::quat elbow =
            glm::quat_cast(glm::inverse(instance.model_matrices()[1]) * instance.model_matrices()[2]);
        ASSERT_TRUE(near(glm::vec2{elbow.x, elbow.y}, {}));
        ASSERT_GE(elbow.z * elbow.w, 0);
    }
}

TEST(LeastSquares, StopsAtALimitAndBendsAStraightArmTowardsAGoalAlongIt) {
    ModelBuilder builder = arm_of(2, 1, IkSolver::least_squares);
    builder.rig.ik_chains[0].links = {hinge(BoneIndex{1}, -pi / 2, 0), hinge(BoneIndex{0})};
    Instance instance{must(builder.build())};
    EXPECT_TRUE(near(reach(instance, {1.6F, 0, 0}), {1.6F, 0, 0}, 2e-5F));
    EXPECT_TRUE(near(place_of(instance, BoneIndex{1}), {0.8F, 0.6F, 0}, 1e-4F));
    EXPECT_TRUE(near(reach(instance, {0.6F, 0.8F, 0}), glm::vec3{0.6F, 0.8F, 0} * std::numbers::sqrt2_v<float>, 1e-3F));
}

/// Where circles about two points meet, to the left of the way from the first to the second.
glm::vec3 meeting(const glm::vec3& first, float first_radius, const glm::vec3& second, float second_radius) {
    const float distance = glm::distance(first, second);
    const float along =
        (first_radius * first_radius - second_radius * second_radius + distance * distance) / (2 * distance);
    const glm::vec3 way = (second - first) / distance;
    return first + way * along + glm::cross(z_axis, way) * std::sqrt(first_radius * first_radius - along * along);
}

/// A crank of 0.1 m at the origin, a coupler of 0.35 m, and a rocker of 0.3 m that stands 0.4 m along +X.
struct FourBar {
    explicit FourBar(bool has_hinges) {
        const glm::vec3 joint = joint_at(0);
        const BoneIndex frame = add_bone(builder, "frame");
        crank = add_bone(builder, "crank", frame);
        coupler = add_bone(builder, "coupler", crank, 0.1F * x_axis);
        rocker = add_bone(builder, "rocker", frame, pivot);
        tip = add_bone(builder, "tip", rocker, joint - pivot);
        builder.rig.closures = {{"pin", {coupler, joint - 0.1F * x_axis}, {tip}, {{coupler}, {rocker}}}};
        if (has_hinges) {
            builder.rig.closures[0].links = {hinge(coupler), hinge(rocker)};
        }
    }

    static glm::vec3 joint_at(float angle) {
        return meeting(turn(angle, z_axis) * (0.1F * x_axis), 0.35F, pivot, 0.3F);
    }

    static constexpr glm::vec3 pivot{0.4F, 0, 0};
    ModelBuilder builder;
    BoneIndex crank, coupler, rocker, tip;
};

TEST(Closure, MovesAFourBarLinkageAsItsClosedFormDoesOverAWholeTurn) {
    for (const bool has_hinges : {true, false}) {
        const FourBar linkage{has_hinges};
        Instance instance{must(linkage.builder.build())};
        for (int degrees = 0; degrees <= 360; degrees += 3) {
            const float angle = glm::radians(static_cast<float>(degrees));
            instance.overrides().set_rotation(linkage.crank, turn(angle, z_axis));
            instance.evaluate();
            ASSERT_TRUE(near(place_of(instance, linkage.tip), FourBar::joint_at(angle), 5e-5F)) << degrees;
            ASSERT_LE(instance.rig_solver().gap(ClosureIndex{0}), 1.1e-5F) << degrees;
        }
        instance.overrides().set_rotation(linkage.crank, turn(2, z_axis));
        instance.overrides().set_closure(ClosureIndex{0}, 0);
        instance.evaluate();
        EXPECT_TRUE(near(place_of(instance, linkage.tip), FourBar::joint_at(0)));
    }
}

TEST(Closure, HoldsWhileAGoalPullsOnIt) {
    FourBar linkage{true};
    linkage.builder.rig.closures[0].links.push_back(hinge(linkage.crank));
    linkage.builder.rig.ik_chains = {{.effector = linkage.tip,
                                      .links = {hinge(linkage.rocker)},
                                      .iterations = 100,
                                      .solver = IkSolver::least_squares}};
    Instance instance{must(linkage.builder.build())};
    EXPECT_TRUE(near(reach(instance, FourBar::joint_at(-0.8F)), FourBar::joint_at(-0.8F), 1e-4F));
    EXPECT_LE(instance.rig_solver().gap(ClosureIndex{0}), 1.1e-5F);
    // Pulled far out, the rocker swings only until the crank and the coupler are in line.
    EXPECT_TRUE(near(reach(instance, {2, 0.3F, 0}), meeting({}, 0.45F, FourBar::pivot, 0.3F), 1e-3F));
    EXPECT_LE(instance.rig_solver().gap(ClosureIndex{0}), 1.1e-5F);
    EXPECT_GT(instance.rig_solver().gap(first_chain), 1.5F);
}

TEST(Closure, KeepsASecondHandOnAStaffThatTheFirstArmsIkCarries) {
    ModelBuilder builder = arm_of(2, 0.3F, IkSolver::two_bone);
    const BoneIndex upper = add_bone(builder, "other", {}, -0.2F * x_axis);
    const BoneIndex lower = add_bone(builder, "elbow", upper, -0.3F * x_axis);
    const BoneIndex hand = add_bone(builder, "hand", lower, -0.3F * x_axis);
    builder.rig.closures = {{"staff", {BoneIndex{2}, -0.2F * y_axis}, {hand}, {{lower}, {upper}}}};
    Instance instance{must(builder.build())};
    const glm::vec3 other_hand = reach(instance, {0, 0.1F, 0.35F});
    EXPECT_TRUE(near(place_of(instance, BoneIndex{2}), {0, 0.1F, 0.35F}));
    EXPECT_TRUE(near(other_hand, glm::vec3{instance.model_matrices()[2] * glm::vec4{0, -0.2F, 0, 1}}, 2e-5F));

    builder.rig.closures[0].links.push_back({add_bone(builder, "stray")});
    EXPECT_TRUE(fails_with(builder.build(), Code::invalid_rig, {"\"staff\"", "\"stray\" must carry one end"}));
}

TEST(Pin, KeepsAFreeFootWhereItIsBoundOnItsShin) {
    ModelBuilder builder;
    const BoneIndex shin = add_bone(builder, "shin", {}, y_axis);
    const BoneIndex foot = add_bone(builder, "foot", add_bone(builder, "root", {}, z_axis, turn(1, y_axis)), x_axis);
    builder.palette = {{shin, to_matrix(Transform{-y_axis})}, {foot, to_matrix(Transform{-0.25F * y_axis})}};
    builder.rig.pins = {{foot, shin}};
    Instance instance{must(builder.build())};
    instance.overrides().set_rotation(shin, turn(pi / 2, x_axis));
    instance.evaluate();
    EXPECT_TRUE(near(instance.model_matrices()[foot], to_matrix(Transform{{0, 1, -0.75F}, turn(1, y_axis)})));
}

}  // namespace
}  // namespace sinew::test
