#include "tests/controller/blocks.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/models.hpp"

#include <sinew/runtime/stage/controller.hpp>

#include <numbers>

namespace sinew::test {
namespace {

constexpr double tick = 0.02;
constexpr double pi = std::numbers::pi;
constexpr ControllerSettings usual;
constexpr MoveInput ahead{{0, 1}};

/// Each test runs on a floor that is ground, and on one that is a landmark.
class Capsule : public testing::TestWithParam<bool> {
protected:
    Capsule() { lay(0.0); }

    /// Level up to z = 1, and from there on rising at that angle.
    void lay(double slope) {
        if (GetParam()) {
            world =
                MeshWorld{{.ground = [slope](double, double z) { return std::max(z - 1.0, 0.0) * std::tan(slope); }}};
        } else {
            world = MeshWorld{};
            add_block(world, {-40, -1, -40}, {40, 0, 40});
            add_block(world, {-40, -1, 0}, {40, 0, 30}, {{0, 0, 1}, turn(static_cast<float>(-slope), x_axis)});
        }
        body.teleport({0, 0, 0}, 0);
        hold({}, tick);
    }

    /// Returns how many steps ended in the air.
    int hold(const MoveInput& input, double seconds, double view_yaw = 0.0) {
        int airborne = 0;
        for (long step = std::lround(seconds / tick); step > 0; --step) {
            body.step(world, input, view_yaw, tick);
            airborne += body.is_grounded() ? 0 : 1;
            highest = std::max(highest, body.position().y);
        }
        return airborne;
    }

    [[nodiscard]] glm::vec3 place() const { return body.position(); }
    [[nodiscard]] glm::vec3 velocity() const { return body.velocity(); }

    MeshWorld world;
    Controller body = must(Controller::create());
    double highest = 0.0;
};

INSTANTIATE_TEST_SUITE_P(Floors, Capsule, testing::Bool(),
                         [](const auto& floor) { return floor.param ? "Ground" : "Landmark"; });

TEST_P(Capsule, WalksAndRunsRelativeToTheViewAndFacesThatWay) {
    EXPECT_EQ(hold(ahead, 1, pi / 2), 0);
    EXPECT_TRUE(near(velocity(), x_axis * usual.walk_speed, 0.01F));
    EXPECT_NEAR(body.yaw(), pi / 2, 1e-6);
    EXPECT_NEAR(place().y, 0.0F, 1e-3F);

    hold({{9, 0}, true}, 1);  // Looking along +Z, the right is -X.
    EXPECT_TRUE(near(velocity(), -x_axis * usual.run_speed, 0.01F));
    EXPECT_TRUE(near(body.placement().rotation * z_axis, -x_axis));
    hold({}, 0.3);
    EXPECT_TRUE(near(velocity(), glm::vec3{0.0F}, 0.01F));
    EXPECT_NEAR(body.yaw(), -pi / 2, 1e-6);
}

TEST_P(Capsule, JumpsToItsHeightOnceAndFallsAsGravitySays) {
    hold({.jump = true}, 0.4);
    EXPECT_NEAR(highest, usual.jump_height, 0.005);
    EXPECT_NEAR(0.4 + tick * hold({}, 1), 2 * std::sqrt(2 * usual.jump_height / usual.gravity), 2 * tick);
    EXPECT_NEAR(place().y, 0.0F, 1e-3F);

    body.teleport({0, 200, 0}, 0);
    hold({}, 1);
    EXPECT_NEAR(place().y, 200 - usual.gravity / 2, 1e-3);
    hold({}, 2);
    EXPECT_FLOAT_EQ(velocity().y, -usual.max_fall_speed);
    hold({}, 3);
    EXPECT_NEAR(place().y, 0.0F, 1e-3F);
}

TEST_P(Capsule, ACeilingEndsAJump) {
    add_block(world, {-2, 2, -2}, {2, 2.01F, 2});
    hold({.jump = true}, tick);
    EXPECT_LT(hold({}, 1), 18);
    EXPECT_NEAR(highest, 2 - usual.height, 0.01);
}

TEST_P(Capsule, SlidesAlongAWallAndStopsInACorner) {
    add_block(world, {-9, 0, 1}, {9, 3, 1.01F});
    add_block(world, {4, 0, -9}, {5, 3, 9});
    EXPECT_EQ(hold(ahead, 2, pi / 6), 0);
    EXPECT_TRUE(near(velocity(), x_axis * usual.walk_speed / 2.0F, 0.02F));
    EXPECT_NEAR(body.yaw(), pi / 2, 0.05);
    EXPECT_EQ(hold({{0, 1}, true}, 2, pi / 4), 0);
    EXPECT_TRUE(near(place(), {4 - usual.radius, 0, 1 - usual.radius}, 0.007F));
    EXPECT_TRUE(near(velocity(), glm::vec3{0.0F}, 0.05F));
}

TEST_P(Capsule, ClimbsLedgesUpToItsStepHeightAtAnyPace) {
    for (const float height : {0.05F, 0.2F, 0.34F, 0.37F, 0.6F}) {
        for (const MoveInput& input : {MoveInput{{0, 0.1F}}, ahead, MoveInput{{0.5F, 1}, true}}) {
            lay(0.0);
            add_block(world, {-30, 0, 0.4F}, {30, height, 30});
            EXPECT_EQ(hold(input, input.move.y < 1 ? 4.0 : 1.0), 0) << height;
            EXPECT_NEAR(place().y, height <= usual.step_height ? height : 0.0F, 2e-3F) << height << ' ' << input.move.y;
        }
    }
}

TEST_P(Capsule, GoesUpAndDownNarrowStairsWithoutLeavingThemOrSlowing) {
    for (const float step : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F}) {
        add_block(world, {-2, 0, 1 + 0.25F * step}, {2, 0.2F * step, 9});
    }
    EXPECT_EQ(hold(ahead, 3), 0);
    EXPECT_TRUE(near(place(), {0, 1.2F, 3 * usual.walk_speed}, 0.1F));
    EXPECT_EQ(hold({{0, -1}}, 3), 0);
    EXPECT_NEAR(place().y, 0.0F, 1e-3F);
}

TEST_P(Capsule, FallsOffACliffAndDoesNotHangFromIt) {
    add_block(world, {-2, 0, -2}, {2, 3, 0});
    body.teleport({0, 3, 0.27}, 0);
    EXPECT_GT(hold({}, 2), 20);
    EXPECT_NEAR(place().y, 0.0F, 1e-3F);
}

TEST_P(Capsule, WalksUpAndRestsOnAGentleSlope) {
    lay(glm::radians(45.0));
    EXPECT_EQ(hold(ahead, 3), 0);
    EXPECT_TRUE(near(velocity(), {0, usual.walk_speed, usual.walk_speed}, 0.05F));
    hold({}, 0.2);
    const glm::vec3 stopped = place();
    hold({}, 2);
    EXPECT_TRUE(near(place(), stopped, 2e-3F));
    EXPECT_EQ(hold({{0, -1}, true}, 2), 0);
}

TEST_P(Capsule, RefusesASteepSlopeEvenByJumpingAndSlidesDownIt) {
    lay(glm::radians(55.0));
    EXPECT_EQ(hold({{0.3F, 1}, true}, 2), 0);
    EXPECT_LT(highest, 0.02);
    hold({{0, 1}, true, true}, 4);
    EXPECT_LT(highest, usual.jump_height + 0.05);

    body.teleport({0, 6, 4}, 0);
    hold({}, 3);
    EXPECT_TRUE(body.is_grounded());
    EXPECT_NEAR(place().y, 0.0F, 0.01F);
}

TEST_P(Capsule, CanJumpOutFromBetweenTwoSteepSlopes) {
    for (const float side : {-1.0F, 1.0F}) {
        add_block(world, {-3, -0.1F, -3}, {3, 0, 3}, {{0, 1, 0}, turn(side * 1.1F, x_axis)});
    }
    body.teleport({0, 3, 0}, 0);
    hold({}, 1);
    const double wedged = body.position().y;
    EXPECT_GT(wedged, 1.0);
    highest = 0.0;
    EXPECT_EQ(hold({}, 1), 0);
    hold({.jump = true}, tick);
    hold({}, 0.6);
    EXPECT_NEAR(highest, wedged + usual.jump_height, 0.05);
}

TEST_P(Capsule, FollowsRootMotionInItsOwnFrameUntilAWall) {
    add_block(world, {2, 0, -9}, {3, 3, 9});
    body.step(world, RootMotion{{0.1, 5, 0.2}, pi / 2}, false, tick);
    EXPECT_TRUE(near(place(), {0.1F, 0, 0.2F}, 1e-3F));
    EXPECT_TRUE(near(glm::vec3{body.placement(0.5).position}, {0.05F, 0, 0.1F}, 1e-3F));
    EXPECT_TRUE(near(body.placement(0.5).rotation, turn(glm::radians(45.0F), y_axis)));
    body.step(world, RootMotion{{0, 0, 9}}, false, tick);
    EXPECT_TRUE(near(place(), {2 - usual.radius, 0, 0.2F}, 0.007F));
}

TEST_P(Capsule, IsNotPoisonedByBadNumbersAndAllocatesNothing) {
    const AllocationCounter allocations;
    for (const double bad : {std::nan(""), HUGE_VAL, -HUGE_VAL}) {
        body.step(world, MoveInput{glm::vec2{static_cast<float>(bad)}}, bad, tick);
        body.step(world, ahead, 0, bad);
        body.step(world, RootMotion{glm::dvec3{bad}, bad}, false, tick);
        EXPECT_TRUE(near(place(), glm::vec3{0.0F}, 1e-3F));
        body.teleport(glm::dvec3{bad}, bad);
    }
    hold(ahead, 1);
    EXPECT_TRUE(near(velocity(), z_axis * usual.walk_speed, 0.01F));
    EXPECT_EQ(allocations.count(), 0U);
}

TEST(Controller, ComesOutOfTheGroundAndRefusesBadSettings) {
    const MeshWorld world{{.ground = [](double, double) { return 7.0; }}};
    Controller body = must(Controller::create());
    body.step(world, MoveInput{}, 0, tick);
    EXPECT_NEAR(body.position().y, 7.0, 1e-6);
    EXPECT_TRUE(fails_with(Controller::create({.height = 0.5F}), Code::invalid_number, {"height"}));
    EXPECT_TRUE(fails_with(Controller::create({.gravity = std::nanf("")}), Code::invalid_number, {"gravity"}));
}

}  // namespace
}  // namespace sinew::test
