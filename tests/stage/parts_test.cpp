#include "tests/stage/block.hpp"

#include <sinew/runtime/stage/fixed_loop.hpp>
#include <sinew/runtime/stage/floating_origin.hpp>
#include <sinew/runtime/stage/pointer_lock.hpp>

namespace sinew::test {
namespace {

TEST(FixedLoop, ReturnsTheShareOfAStepThatIsLeftOver) {
    FixedLoop loop = must(FixedLoop::create());
    const LoopFrame first = loop.advance(0.005);
    EXPECT_EQ(first.steps, 0);
    EXPECT_NEAR(first.share, 0.25, 1e-12);
    const LoopFrame second = loop.advance(0.05);
    EXPECT_EQ(second.steps, 2);
    EXPECT_NEAR(second.share, 0.75, 1e-12);
    EXPECT_EQ(loop.share(), second.share);
}

TEST(FixedLoop, LosesNoTimeInAnHour) {
    FixedLoop loop = must(FixedLoop::create());
    int steps = 0;
    for (int frame = 0; frame < 144 * 3600; ++frame) {
        steps += loop.advance(1.0 / 144.0).steps;
    }
    EXPECT_NEAR(steps + loop.share(), 50 * 3600, 1e-6);
}

TEST(FixedLoop, CapsItsCatchingUpAndOwesNothingAfterwards) {
    FixedLoop loop = must(FixedLoop::create({.step = 0.25, .max_steps = 3}));
    EXPECT_EQ(loop.advance(100.125).steps, 3);
    EXPECT_EQ(loop.share(), 0.5);
    EXPECT_EQ(loop.advance(0.0).steps, 0);
    EXPECT_EQ(loop.advance(std::numeric_limits<double>::max()).steps, 3);
    EXPECT_EQ(loop.advance(0.25).steps, 1);
}

TEST(FixedLoop, CountsABadTimeAsNone) {
    FixedLoop loop = must(FixedLoop::create());
    for (const double seconds : {0.01, -1.0, infinity, std::nan("")}) {
        EXPECT_EQ(loop.advance(seconds).steps, 0);
        EXPECT_EQ(loop.share(), 0.5);
    }
}

TEST(FloatingOrigin, ShiftsToWholeMetresOnceTheEyeIsFar) {
    FloatingOrigin origin = must(FloatingOrigin::create({.shift_distance = 100.0F}));
    EXPECT_FALSE(origin.follow({60.0, 0.0, 79.9}));
    EXPECT_EQ(origin.follow({60.2, 0.0, 80.1}), glm::dvec3(60.0, 0.0, 80.0));
    EXPECT_FALSE(origin.follow({59.0, 0.0, 79.0}));
    EXPECT_EQ(origin.follow({60.0, -1e7, 81.0}), glm::dvec3(0.0, -1e7, 1.0));
    for (const double wild : wild_numbers) {
        EXPECT_FALSE(origin.follow({wild, 0.0, 0.0}));
    }
    EXPECT_EQ(origin.position(), glm::dvec3(60.0, -1e7, 81.0));
}

TEST(PointerLock, LocksOnAClickAndLeftAltReleasesItQuietly) {
    PointerLock lock;
    EXPECT_FALSE(lock.is_locked());
    for (int round = 0; round < 2; ++round) {
        EXPECT_FALSE(lock.update({.click = true}));
        EXPECT_FALSE(lock.update({}));
        EXPECT_TRUE(lock.is_locked());
        EXPECT_FALSE(lock.update({.left_alt = true}));
        EXPECT_FALSE(lock.update({}));
        EXPECT_FALSE(lock.is_locked());
    }
}

TEST(PointerLock, RaisesTheMenuOnlyWhenEscapeTakesALock) {
    PointerLock lock;
    for (int round = 0; round < 2; ++round) {
        EXPECT_FALSE(lock.update({.escape = true}));
        lock.update({.click = true});
        EXPECT_TRUE(lock.is_locked());
        EXPECT_TRUE(lock.update({.escape = true}));
        EXPECT_FALSE(lock.is_locked());
    }
    EXPECT_TRUE(lock.update({.click = true, .escape = true}));
    EXPECT_FALSE(lock.is_locked());
}

}  // namespace
}  // namespace sinew::test
