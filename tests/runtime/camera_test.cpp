#include <sinew/runtime/camera.hpp>

#include "tests/support/allocation_counter.hpp"
#include "tests/support/expect.hpp"

#include <numbers>

namespace sinew::test {
namespace {

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

Curve constant(std::vector<float> value) { return {Interpolation::step, {0}, std::move(value)}; }

CameraTrack still_camera() {
    return {constant({1, 2, 3}), constant({0, 0, 0}), constant({4}), constant({0.5F}), constant({0})};
}

TEST(CameraSampling, TheEyeOrbitsByYawThenPitchThenRoll) {
    CameraTrack track = still_camera();
    EXPECT_TRUE(near(sample_camera(track, 0).position, {1, 2, 7}));
    track.angles = constant({-quarter_turn / 3, quarter_turn, quarter_turn});
    const CameraPose pose = sample_camera(track, 0);
    EXPECT_TRUE(near(pose.position, {1 + 2 * std::sqrt(3.0F), 4, 3}));
    EXPECT_TRUE(near(pose.rotation * glm::vec3{0, 1, 0}, {0, 0, 1}));
    EXPECT_EQ(pose.distance, 4);
    EXPECT_EQ(pose.field_of_view, 0.5F);
    EXPECT_FALSE(pose.orthographic);
}

TEST(CameraSampling, AnglesInterpolateAsNumbersPastAWholeTurn) {
    CameraTrack track = still_camera();
    track.angles = {Interpolation::linear, {0, 1}, {0, 0, 0, 0, 4 * quarter_turn, 0}};
    EXPECT_TRUE(near(sample_camera(track, 0.75).position, {-3, 2, 3}));
}

TEST(CameraSampling, PlaysEveryKindOfCurveWithoutAllocating) {
    CameraTrack track = still_camera();
    // Thirds in x make x = s. The ease is then s^3, and the cubic is 3 s^2 - 2 s^3.
    track.distance = {Interpolation::eased, {0, 2}, {0, 64}, {{}, {1 / 3.0F, 0, 2 / 3.0F, 0}}};
    track.field_of_view = {Interpolation::cubic, {0, 2}, {0, 1, 0, 0, 2, 0}};
    track.orthographic = {Interpolation::step, {0, 0.5F}, {0, 1}};
    const AllocationCounter allocations;
    const CameraPose pose = sample_camera(track, 0.5);
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_NEAR(pose.distance, 1, 1e-4F);
    EXPECT_NEAR(pose.field_of_view, 1.15625F, 1e-5F);
    EXPECT_TRUE(pose.orthographic);
}

TEST(CameraSampling, JumpsAtEqualTimesAndHoldsOutsideItsKeys) {
    CameraTrack track = still_camera();
    track.distance = {Interpolation::linear, {1, 2, 2, 3}, {5, 5, 8, 9}};
    for (const auto& [seconds, distance] :
         {std::pair{-HUGE_VAL, 5.0F}, {std::nan(""), 5.0F}, {1.999, 5.0F}, {2.0, 8.0F}, {2.5, 8.5F}, {1e300, 9.0F}}) {
        EXPECT_FLOAT_EQ(sample_camera(track, seconds).distance, distance) << seconds;
    }
}

}  // namespace
}  // namespace sinew::test
