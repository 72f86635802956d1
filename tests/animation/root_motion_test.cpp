#include "tests/animation/puppet.hpp"

namespace sinew::test {
namespace {

/// Where a steady speed and a steady turn lead from the origin.
glm::vec3 along_circle(float speed, float turn_rate, float time) {
    return glm::vec3{1 - std::cos(turn_rate * time), 0, std::sin(turn_rate * time)} * (speed / turn_rate);
}

void walk(Instance& instance, double seconds) {
    instance.update(seconds);
    instance.set_placement(moved_by(instance.placement(), instance.animator().root_motion()));
}

glm::vec3 place_of(const Instance& instance) { return instance.placement().position; }

Instance walker(RootMotionOptions options = {}) {
    Instance instance{puppet()};
    options.bone = body;
    instance.animator().set_root_motion(options);
    return instance;
}

TEST(RootMotion, GoesOnRoundACircleAcrossLoopsAndBackAgain) {
    Instance instance = walker();
    instance.play(stride(2, 0.75F, 1));
    walk(instance, 0.25);
    walk(instance, 5.5);
    EXPECT_TRUE(near(place_of(instance), along_circle(2, 0.75F, 5.75F)));
    EXPECT_NEAR(instance.animator().root_motion().yaw, 0.75 * 5.5, 1e-5);
    EXPECT_TRUE(near(instance.model_matrices()[body], instance.model().skeleton().rest_matrices()[body]));
    EXPECT_TRUE(near(position_of(instance.model_matrices()[goal]), x_axis));

    instance.animator().set_speed(-1);
    walk(instance, 5.75);
    EXPECT_TRUE(near(place_of(instance), {}));
    instance.animator().seek(0.5);
    walk(instance, 0);
    EXPECT_TRUE(near(place_of(instance), {}));
}

TEST(RootMotion, WithThePoseGivesTheWholeClipWhicheverPartIsTaken) {
    Random random{1};
    ModelBuilder builder = puppet_parts();
    builder.bones[0].rest = {random.vector(), turn(0.4F, x_axis), glm::vec3{0.5F}};
    const ModelPtr model = must(builder.build());
    Instance whole{model};
    whole.play(stride(2, 1.5F, 1));
    whole.update(0.7);
    for (unsigned parts = 0; parts < 8; ++parts) {
        const RootMotionOptions options{body, (parts & 1U) != 0, (parts & 2U) != 0, (parts & 4U) != 0};
        Instance instance{model};
        instance.play(stride(2, 1.5F, 1));
        instance.animator().set_root_motion(options);
        walk(instance, 0.3);
        walk(instance, 0.4);
        EXPECT_TRUE(near(instance.world_matrix(hand), whole.world_matrix(hand))) << parts;
        EXPECT_TRUE(near(position_of(instance.world_matrix(goal)), position_of(whole.world_matrix(goal))));
        EXPECT_EQ(place_of(instance).z != 0, options.horizontal);
        EXPECT_EQ(place_of(instance).y != 0, options.vertical);
        EXPECT_EQ(instance.animator().root_motion().yaw != 0, options.yaw);
    }
}

TEST(RootMotion, OfLayersBlendsTheirSpeedsAndTurns) {
    Instance instance = walker();
    instance.play(stride(1, 0, 1));
    instance.play(stride(3, 2, 0.5F), {.layer = 1, .weight = 0.25F});
    instance.play(stride(9, 9, 1), {.layer = 2, .mask = Mask::below({"arm"})});
    walk(instance, 3);
    EXPECT_TRUE(near(place_of(instance), along_circle(1.5F, 0.5F, 3), 1e-4F));
}

TEST(RootMotion, OfABlendSpaceIsItsMeanStrideInItsMeanTime) {
    Instance instance = walker();
    Animator& animator = instance.animator();
    animator.set_clips(library_of({{"walk", stride(1, 0, 1)}, {"run", stride(4, 0, 0.5F)}}));
    must(animator.play(BlendSpace{"speed", "", {{"walk", {0, 0}}, {"run", {1, 0}}}}));
    animator.set_parameter(animator.find_parameter("speed"), 0.5F);
    walk(instance, 3);  // 1.5 m in each 0.75 s.
    EXPECT_TRUE(near(place_of(instance), 6.0F * z_axis));
}

TEST(RootMotion, AndThePoseStayFiniteWhateverTheHostsNumbers) {
    const ClipPtr clip = stride(1, 1, 0.25F);
    for (const double speed : {0.0, 1e-300, -1e30, 1e308}) {
        for (const float weight : {-1.0F, 1e-40F, 3e38F}) {
            for (const LayerMode mode : {LayerMode::override, LayerMode::add}) {
                Instance instance = walker({.horizontal = false});
                instance.play(clip, {.loop = false, .speed = speed, .start = 0.1, .weight = weight, .mode = mode});
                instance.play(clip, {.fade = {1, Fade::Kind::inertial}});
                instance.play(clip, {.loop = false, .start = 1, .layer = 1, .weight = weight, .mode = mode});
                instance.update(0.001);
                const RootMotion& travel = instance.animator().root_motion();
                EXPECT_TRUE(std::isfinite(travel.yaw + travel.translation.z)) << speed << ' ' << weight;
                EXPECT_TRUE(std::isfinite(instance.model_matrices()[hand][3].z)) << speed << ' ' << weight;
                EXPECT_TRUE(instance.animator().restore(instance.animator().save())) << speed << ' ' << weight;
            }
        }
    }
}

TEST(RootMotion, ChangesSpeedThroughAFade) {
    Instance instance = walker();
    instance.play(stride(1, 0, 1));
    instance.play(stride(3, 0, 1), {.fade = {0.5F}});
    for (const double seconds : {0.125, 0.25, 0.625}) {
        walk(instance, seconds);
    }
    EXPECT_TRUE(near(place_of(instance), 2.5F * z_axis));  // Half a second at a mean of 2, and half at 3.

    instance.animator().stop(0, {0.4F, Fade::Kind::inertial});
    walk(instance, 1e-4);
    EXPECT_NEAR(instance.animator().root_motion().translation.z / 1e-4, 3, 0.01);
}

}  // namespace
}  // namespace sinew::test
