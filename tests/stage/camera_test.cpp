#include "tests/stage/block.hpp"

#include <sinew/runtime/stage/free_camera.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace sinew::test {
namespace {

/// A body 2.5 m tall has its pivot 2 m up.
constexpr double height = 2.5;
constexpr glm::dvec3 feet{0.0};

FollowCamera pitched(double pitch, const CameraSettings& settings = {}) {
    FollowCamera camera = must(FollowCamera::create(settings));
    camera.look({.pointer = {0.0, -pitch / settings.pointer_turn}}, 0.0);
    return camera;
}

glm::dvec3 eye_in(const World& world, FollowCamera camera) {
    camera.follow(world, feet, height, 0.0);
    return camera.view().eye;
}

TEST(FollowCamera, StartsLevelBehindWithAViewOf45Degrees) {
    const FollowCamera camera = pitched(0.0);
    EXPECT_NEAR(camera.view().field_of_view, 45.0 * degree, 1e-7);
    EXPECT_TRUE(is_at(eye_in(level_ground(), camera), {0.0, 2.0, -5.0}));
}

TEST(FollowCamera, OrbitsAPivotThatIsHigherOnATallerBody) {
    FollowCamera camera = pitched(-30.0 * degree, {.pivot_share = 0.75F});
    camera.look({.pointer = {90.0 * degree / 0.0025, 0.0}}, 0.0);
    for (const double tall : {1.0, 2.0}) {
        camera.follow(level_ground(), {3.0, 1.0, 7.0}, tall, 0.0);
        EXPECT_TRUE(is_at(camera.pivot(), {3.0, 1.0 + 0.75 * tall, 7.0}));
        // Having turned right from +Z, it looks along -X.
        EXPECT_TRUE(is_at(camera.view().eye - camera.pivot(), {2.5 * std::sqrt(3.0), 2.5, 0.0}, 1e-5));
    }
}

TEST(FollowCamera, IsOrientedByYawAndPitchAlone) {
    FollowCamera camera = pitched(0.3);
    camera.look({.pointer = {-200.0F, 0.0F}}, 0.0);
    const glm::dvec3 ahead{std::sin(0.5) * std::cos(0.3), std::sin(0.3), std::cos(0.5) * std::cos(0.3)};
    const glm::dvec3 origin{1.0, 2.0, 3.0};
    // The last wall leaves the arm no length at all.
    for (const double wall : {-30.0, -2.0, -0.1}) {
        camera.follow(walled_at(wall), feet, height, 0.1);
        const glm::dvec3 eye = camera.view().eye - origin;
        const glm::mat4 expected = glm::lookAt(eye, eye + ahead, {0.0, 1.0, 0.0});
        EXPECT_TRUE(near(view_matrix(camera.view(), origin), expected));
    }
    EXPECT_EQ(camera.reach(), 0.0);
}

TEST(FollowCamera, ScalesEachDeviceByItsSensitivityOverTheMiddleOfItsRange) {
    const CameraSettings settings{.pointer_sensitivity = {.value = 9.0F, .min = 2.0F, .max = 10.0F},
                                  .stick_sensitivity = {.value = 25.0F, .min = 0.0F, .max = 100.0F}};
    for (const double seconds : {0.01, 0.1}) {
        FollowCamera by_pointer = pitched(0.0, settings);
        by_pointer.look({.pointer = {100.0F, 40.0F}}, seconds);
        EXPECT_NEAR(by_pointer.view().yaw, -100.0 * 0.0025 * 1.5, 1e-6);
        EXPECT_NEAR(by_pointer.view().pitch, -40.0 * 0.0025 * 1.5, 1e-6);

        FollowCamera by_stick = pitched(0.0, settings);
        by_stick.look({.stick = {6.0F, 8.0F}}, seconds);
        EXPECT_NEAR(by_stick.view().yaw, -0.6 * 3.0 * 0.5 * seconds, 1e-6);
        EXPECT_NEAR(by_stick.view().pitch, 0.8 * 3.0 * 0.5 * seconds, 1e-6);
    }
}

TEST(FollowCamera, StopsItsPitchAt89DegreesAndWrapsItsYaw) {
    EXPECT_NEAR(pitched(2.0).view().pitch, 89.0 * degree, 1e-7);
    FollowCamera camera = pitched(-20.0);
    EXPECT_NEAR(camera.view().pitch, -89.0 * degree, 1e-7);
    camera.look({.pointer = {1600.0F, -40.0F}}, 0.0);
    EXPECT_NEAR(camera.view().pitch, 0.1 - 89.0 * degree, 1e-6);
    EXPECT_NEAR(camera.view().yaw, 2.0 * half_turn - 4.0, 1e-6);
}

TEST(FollowCamera, ZoomsAtOnceBetweenTheNearestAndTheFurthest) {
    FollowCamera camera = pitched(0.0);
    for (const auto& [wheel, distance] : {std::pair{2.0F, 4.0}, {50.0F, 1.5}, {-1.0F, 2.0}, {-50.0F, 12.0}}) {
        camera.look({.wheel = wheel}, 0.0);
        EXPECT_TRUE(is_at(eye_in(level_ground(), camera), {0.0, 2.0, -distance}));
    }
}

TEST(FollowCamera, ResetsLevelBehindTheBodyAtTheDefaultDistance) {
    FollowCamera camera = pitched(-0.5, {.default_distance = 6.0F});
    camera.look({.wheel = 3.0F}, 0.0);
    camera.follow(walled_at(-1.0), feet, height, 0.0);
    camera.reset(90.0 * degree);
    EXPECT_TRUE(is_at(eye_in(level_ground(), camera), {-6.0, 2.0, 0.0}));
}

TEST(FollowCamera, TakesTheShortestReachOfLandmarksGroundAndWater) {
    // The arm falls by a half of its length.
    const auto reach_in = [](const World& world) {
        return glm::distance(eye_in(world, pitched(30.0 * degree)), {0.0, 2.0, 0.0});
    };
    EXPECT_NEAR(reach_in(MeshWorld{}), 5.0, 1e-6);
    EXPECT_NEAR(reach_in(level_ground()), 3.6, 2e-3);
    EXPECT_NEAR(reach_in(level_ground(-1.0)), 3.6, 2e-3);
    EXPECT_NEAR(reach_in(level_ground(0.5)), 2.6, 1e-6);
    EXPECT_NEAR(reach_in(walled_at(-4.0)), 3.6, 2e-3);
    MeshWorld flooded = level_ground(0.5);
    Block{{0.0, 0.0, -2.5}, {9.0, 9.0, 1.0}}.add_to(flooded);
    EXPECT_NEAR(reach_in(flooded), 1.8 / std::cos(30.0 * degree), 2e-3);
}

TEST(FollowCamera, StopsBeforeARidgeOrAPostWithOpenAirBehindIt) {
    const MeshWorld ridge{{.ground = [](double, double z) { return std::max(0.0, 3.0 - 3.0 * std::abs(z + 3.0)); }}};
    EXPECT_NEAR(eye_in(ridge, pitched(0.0)).z, -8.0 / 3.0 + 0.2 * std::sqrt(10.0) / 3.0, 0.01);
    // The line to the eye misses this post by 12 cm, but the sphere doesn't.
    MeshWorld post;
    Block{{0.17, 2.0, -3.05}, {0.1, 4.0, 0.1}}.add_to(post);
    EXPECT_NEAR(eye_in(post, pitched(0.0)).z, -3.0 + 0.16, 2e-3);
}

TEST(FollowCamera, IsPulledInAtOnceAndEasesOutAtASteadyPace) {
    const MeshWorld open = level_ground();
    for (const int rate : {30, 144}) {
        FollowCamera camera = pitched(0.0);
        camera.follow(walled_at(-1.2), feet, height, 1.0 / rate);
        const double start = camera.reach();
        EXPECT_NEAR(start, 1.0, 2e-3);
        camera.look({.wheel = -2.0F}, 0.0);
        for (int frame = 1; frame <= 2 * rate; ++frame) {
            camera.follow(open, feet, height, 1.0 / rate);
            ASSERT_NEAR(camera.view().eye.z, -std::min(start + 4.0 * frame / rate, 6.0), 1e-9);
        }
    }
}

TEST(FollowCamera, MayLeaveButNotNearWhatThePivotIsTooNear) {
    const glm::dvec3 pivot{0.0, 2.0, 0.0};
    EXPECT_TRUE(is_at(eye_in(walled_at(-0.1), pitched(0.0)), pivot));
    EXPECT_TRUE(is_at(eye_in(walled_at(1.1), pitched(0.0)), {0.0, 2.0, -5.0}));

    const MeshWorld high_ground{{.ground = [](double, double) { return 1.9; }}};
    const MeshWorld high_water = level_ground(1.9);
    for (const MeshWorld* const world : {&high_ground, &high_water}) {
        EXPECT_TRUE(is_at(eye_in(*world, pitched(0.3)), pivot, 0.01));
        EXPECT_NEAR(glm::distance(eye_in(*world, pitched(-0.3)), pivot), 5.0, 1e-6);
    }
}

TEST(FollowCamera, NeverEntersACliffThatThePivotIsTooNear) {
    for (const double gap : {0.02, 0.07, 0.15, 0.19}) {
        const MeshWorld cliff{{.ground = [gap](double, double z) { return z < -gap ? 30.0 : 0.0; }}};
        for (const double pitch : {-1.4, -1.0, -0.3, 0.0, 0.5}) {
            EXPECT_GT(eye_in(cliff, pitched(pitch)).z, -gap) << pitch;
        }
    }
}

TEST(FollowCamera, MindsOnlySolidsWhileThePivotIsUnderWater) {
    EXPECT_NEAR(eye_in(level_ground(3.0), pitched(-30.0 * degree)).y, 4.5, 1e-6);
    EXPECT_NEAR(eye_in(level_ground(3.0), pitched(30.0 * degree)).y, 0.2, 2e-3);
}

TEST(FollowCamera, TakesNewSettingsWholeOrNotAtAll) {
    FollowCamera camera = pitched(-1.0);
    camera.look({.wheel = -10.0F}, 0.0);
    EXPECT_FALSE(camera.set_settings({.max_pitch = 0.5F, .clearance = -1.0F}));
    EXPECT_NEAR(camera.view().pitch, -1.0, 1e-6);
    EXPECT_EQ(camera.settings().clearance, 0.2F);
    EXPECT_TRUE(camera.set_settings({.field_of_view = 1.0F, .max_pitch = 0.5F, .max_distance = 8.0F}));
    EXPECT_EQ(camera.view().pitch, -0.5);
    EXPECT_EQ(camera.view().field_of_view, 1.0F);
    EXPECT_EQ(camera.reach(), 8.0);
}

FreeCamera free_in(const World& world) {
    FollowCamera camera = pitched(0.0);
    camera.follow(world, feet, height, 0.0);
    return FreeCamera{camera};
}

TEST(FreeCamera, FliesTheWayThatItHasJustTurned) {
    const MeshWorld world = level_ground();
    FreeCamera camera = free_in(world);
    camera.fly(world, {}, {1.0F, 0.0F, 0.0F}, 0.5);
    EXPECT_TRUE(is_at(camera.view().eye, {-3.0, 2.0, -5.0}));
    camera.fly(world, {.pointer = {0.0, -30.0 * degree / 0.0025}}, {0.0F, 0.0F, 7.0F}, 1.0);
    EXPECT_TRUE(is_at(camera.view().eye, {-3.0, 5.0, -5.0 + 3.0 * std::sqrt(3.0)}, 1e-5));
}

TEST(FreeCamera, SlidesAlongWallsGroundAndWaterAtItsClearance) {
    for (const double water : {-1.0, 1.0}) {
        MeshWorld world = level_ground(water);
        Block{{0.0, 5.0, -6.5}, {80.0, 10.0, 1.0}}.add_to(world);
        FreeCamera camera = free_in(world);
        for (int frame = 0; frame < 300; ++frame) {
            camera.fly(world, {}, {0.5F, -0.5F, -0.5F}, 0.02);
        }
        EXPECT_NEAR(camera.view().eye.x, -18.0, 0.01);
        EXPECT_NEAR(camera.view().eye.y, std::max(water, 0.0) + 0.2, 2e-3);
        EXPECT_NEAR(camera.view().eye.z, -5.8, 2e-3);
    }
}

}  // namespace
}  // namespace sinew::test
