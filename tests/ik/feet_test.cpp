#include "tests/support/allocation_counter.hpp"
#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/surroundings.hpp>

#include <functional>

namespace sinew::test {
namespace {

constexpr BoneIndex hips{0};
constexpr BoneIndex left_foot{3};
constexpr BoneIndex right_foot{6};

/// Legs of two 0.45 m bones, with their ankles 0.1 m up and 0.2 m to either side.
ModelBuilder biped() {
    ModelBuilder builder;
    add_bone(builder, "hips", {}, y_axis);
    FootPlacement feet{.hips = hips, .smoothing = 0};
    for (const float side : {0.2F, -0.2F}) {
        const BoneIndex thigh = add_bone(builder, "thigh", hips, side * x_axis);
        const BoneIndex shin = add_bone(builder, "shin", thigh, -0.45F * y_axis);
        const BoneIndex foot = add_bone(builder, "foot", shin, -0.45F * y_axis);
        feet.legs.push_back({IkChainIndex{feet.legs.size()}});
        builder.rig.ik_chains.push_back({.effector = foot, .links = {{shin}, {thigh}}, .solver = IkSolver::two_bone});
    }
    builder.rig.foot_placement = feet;
    return builder;
}

/// A character on a ground that a function gives.
struct Standing final : Terrain {
    Standing(const ModelBuilder& builder, std::function<double(double, double)> function, const glm::vec3& up = y_axis)
        : instance(must(builder.build())), height(std::move(function)), normal(up) {
        instance.rig_solver().set_surroundings(&surroundings);
    }

    [[nodiscard]] std::optional<GroundPoint> find_ground(const glm::dvec3& from, double depth) const noexcept override {
        const double y = height(from.x, from.z);
        return y <= from.y && y >= from.y - depth ? std::optional{GroundPoint{{from.x, y, from.z}, normal}}
                                                  : std::nullopt;
    }

    /// Of the hips and the two ankles, in the world.
    glm::vec3 heights_after(double seconds) {
        instance.update(seconds);
        return {instance.world_matrix(hips)[3].y, instance.world_matrix(left_foot)[3].y,
                instance.world_matrix(right_foot)[3].y};
    }

    Instance instance;
    std::function<double(double, double)> height;
    glm::vec3 normal;
    Surroundings surroundings{.terrain = this};
};

TEST(FootPlacement, PutsEachFootOnItsStepAndLowersTheHips) {
    Standing standing{biped(), [](double x, double) { return x > 1e7 ? 5.1 : 4.8; }};
    standing.instance.set_placement({{1e7, 5, 0}});
    const AllocationCounter allocations;
    EXPECT_TRUE(near(standing.heights_after(0), {5.8F, 5.2F, 4.9F}));
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_TRUE(near(standing.instance.model_matrices()[left_foot], to_matrix(Transform{{0.2F, 0.2F, 0}})));

    standing.instance.overrides().set_foot_placement(0.5F);
    EXPECT_TRUE(near(standing.heights_after(0), {5.9F, 5.15F, 5}));
    standing.instance.overrides().set_foot_placement(1);
    standing.instance.set_placement({{1e7, 5, 0}, turn(3.14159265F, y_axis), 2});
    EXPECT_TRUE(near(standing.heights_after(0), {6.8F, 5, 5.3F}));
    standing.instance.set_placement({{1e7, 9, 0}});  // In the air.
    EXPECT_TRUE(near(standing.heights_after(0), {10, 9.1F, 9.1F}));
}

TEST(FootPlacement, LaysTheSoleOnASlope) {
    const glm::vec3 normal{-0.28F, 0.96F, 0};
    ModelBuilder builder = biped();
    builder.rig.foot_placement->legs[0].toe_length = 0.2F;
    Standing standing{builder, [](double x, double) { return x * 0.28 / 0.96; }, normal};
    standing.instance.evaluate();
    for (const BoneIndex foot : {left_foot, right_foot}) {
        const glm::mat4& matrix = standing.instance.model_matrices()[foot];
        EXPECT_TRUE(near(glm::vec3{matrix[1]}, normal));
        EXPECT_NEAR(glm::dot(position_of(matrix), normal), 0.1F, 1e-5F);
    }
}

TEST(FootPlacement, LiftsAFootWhoseToesAreOverAStepAndDoesSoSmoothly) {
    ModelBuilder builder = biped();
    builder.rig.foot_placement->legs[0].toe_length = 0.2F;
    builder.rig.foot_placement->smoothing = 0.1F;
    Standing standing{builder, [](double, double z) { return z > 1 ? 0.2 : 0.0; }};
    EXPECT_TRUE(near(standing.heights_after(0), {1, 0.1F, 0.1F}));
    standing.instance.set_placement({{0, 0, 0.9}});
    standing.heights_after(0.03);
    EXPECT_TRUE(near(standing.heights_after(0.07), {1, 0.3F - 0.2F * std::exp(-1.0F), 0.1F}));
}

TEST(FootPlacement, RaisesTheHipsGentlyButDropsThemWithTheFeet) {
    for (const double change : {0.14, -0.14}) {
        ModelBuilder builder = biped();
        builder.rig.foot_placement->smoothing = 0.04F;
        Standing standing{builder, [](double, double) { return 0.0; }};
        glm::vec3 heights = standing.heights_after(0);
        standing.height = [change](double, double) { return change; };
        for (int frame = 0; frame < 120; ++frame) {
            const glm::vec3 before = std::exchange(heights, standing.heights_after(1.0 / 60));
            ASSERT_LT(heights.x - before.x, 0.14F * (1 - std::exp(-1 / (60 * 0.16F))));
            ASSERT_NEAR(heights.y, 0.1 + change * (1 - std::exp(-(frame + 1) / (60 * 0.04))), 1e-5);
        }
        EXPECT_NEAR(heights.x, 1 + change, 1e-5);
    }
}

TEST(FootPlacement, WorksOnLegsThatHangOnGoalsAndAreCopiedByOtherBones) {
    ModelBuilder builder = biped();
    const BoneIndex goal = builder.rig.ik_chains[0].goal = add_bone(builder, "goal", {}, {0.2F, 0.15F, 0.1F});
    const BoneIndex thigh = add_bone(builder, "copy", hips, 0.2F * x_axis);
    const BoneIndex shin = add_bone(builder, "copy", thigh, -0.45F * y_axis);
    const BoneIndex foot = add_bone(builder, "copy", shin, -0.45F * y_axis);
    builder.rig.inheritances = {{.bone = thigh, .source = BoneIndex{1}, .rotation = 1, .turn = {1}},
                                {.bone = shin, .source = BoneIndex{2}, .rotation = 1, .turn = {1}}};
    Standing standing{builder, [](double x, double) { return x > 0 ? 0.25 : 0.0; }};
    standing.instance.evaluate();
    for (const BoneIndex bone : {left_foot, goal, foot}) {
        EXPECT_TRUE(near(position_of(standing.instance.model_matrices()[bone]), {0.2F, 0.4F, 0.1F}));
    }
}

}  // namespace
}  // namespace sinew::test
