#include "tests/animation/puppet.hpp"

namespace sinew::test {
namespace {

ClipPtr still(const std::string& bone, float z) { return ramp(bone, z, z, 1); }

TEST(Masks, WeighEveryKindOfChannel) {
    Instance instance{puppet()};
    std::vector<Channel> channels{morph_channel("smile", 1), morph_channel("mouth", 1),
                                  linear_channel("reach", Property::ik, {0}, {0})};
    for (const char* const bone : {"body", "arm", "hand"}) {
        channels.push_back(still(bone, 1)->channels()[0]);
    }
    Mask mask = Mask::below({.bone_role = BoneRole::left_upper_arm});
    mask.rules.push_back({{"hand"}, 0.5F});
    mask.rules.push_back({{}, 0.25F, Property::morph});
    mask.rules.push_back({{"mouth"}, 1, Property::morph});
    mask.rules.push_back({{"tail"}});
    instance.play(clip_of(channels), {.weight = 0.5F, .mask = mask});
    EXPECT_TRUE(near(glm::vec3{z_of(instance, body), z_of(instance, arm), z_of(instance, hand)}, {0, 0.5F, 0.25F}));
    const Pose& pose = instance.pose();
    EXPECT_TRUE(near(glm::vec3{pose.morph(smile), pose.morph(mouth), pose.ik(IkChainIndex{0})}, {0.125F, 0.5F, 1}));
    EXPECT_FALSE(pose.is_written(Property::translation, body));
    EXPECT_EQ(BoundMask(instance.model(), mask).unmatched_rules()[0], 4U);
}

TEST(Drivers, LetGoOfJustTheirOwnChannels) {
    struct LipSync final : Driver {
        void advance(double seconds) noexcept override { open += static_cast<float>(seconds); }
        void write(Pose& pose) noexcept override { pose.set_morph(mouth, open); }
        float open = 0;
    };
    Instance instance{puppet()};
    Animator& animator = instance.animator();
    animator.drive(std::make_shared<LipSync>(), {.layer = 9, .mode = LayerMode::maximum});
    animator.play(still("arm", 3));
    animator.play(clip_of({morph_channel("smile", 1), morph_channel("mouth", 0.5F)}), {.layer = 1});
    const auto shown = [&](double seconds) {
        instance.update(seconds);
        return glm::vec3{z_of(instance, arm), instance.pose().morph(smile), instance.pose().morph(mouth)};
    };
    EXPECT_TRUE(near(shown(0.25), {3, 1, 0.5F}));
    EXPECT_TRUE(near(shown(0.5), {3, 1, 0.75F}));
    animator.play(clip_of({morph_channel("mouth", 0.125F)}), {.layer = 1});
    EXPECT_TRUE(near(shown(0), {3, 0, 0.75F}));
    animator.stop(9);
    EXPECT_TRUE(near(shown(0), {3, 0, 0.125F}));
}

TEST(Drivers, AdvanceOnceHoweverOftenTheyPlay) {
    struct Clock final : Driver {
        void advance(double step) noexcept override { seconds += step; }
        void write(Pose& /*pose*/) noexcept override {}
        double seconds = 0;
    };
    const auto clock = std::make_shared<Clock>();
    const auto other = std::make_shared<Clock>();
    Animator animator{puppet()};
    animator.drive(clock);
    animator.drive(clock, {.weight = 0.5F, .fade = {1}});
    animator.drive(other, {.layer = 1});
    animator.drive(clock, {.layer = 2});
    animator.advance(0.25);
    EXPECT_EQ(clock->seconds, 0.25);
    EXPECT_EQ(other->seconds, 0.25);
}

TEST(Layers, AddAClipThatIsAdditive) {
    ClipBuilder builder{.channels = {linear_channel("arm", Property::euler, {0}, {0, 0, 2}, Basis::rest)},
                        .additive = true};
    Instance instance{puppet()};
    instance.play(must(builder.build()));
    instance.play(must(builder.build()), {.layer = 1, .weight = 0.75F});
    instance.evaluate();
    EXPECT_TRUE(near(instance.pose().local(arm).rotation, turn(3.5F, z_axis)));
}

TEST(Numbers, AddedToLoadedClipsBlendAsMorphsDo) {
    ClipBuilder builder = still("arm", 0)->edit();
    builder.channels.push_back(linear_channel("contact", Property::number, {0}, {1}));
    const ClipLibrary clips = library_of({{"planted", must(builder.build())}});
    const ModelPtr model = must(with_numbers(puppet(), clips));
    EXPECT_EQ(must(with_numbers(model, clips)), model);
    Instance instance{model};
    instance.play(clips.find("planted"));
    instance.play(still("arm", 0), {.fade = {1}});
    instance.update(0.5);
    EXPECT_FLOAT_EQ(instance.pose().number(model->find_number("contact")), 0.5F);
}

TEST(Fades, TakeAChannelThatOnlyOneClipWritesToWhatLiesBeneath) {
    Instance instance{puppet()};
    instance.play(clip_of({still("arm", 8)->channels()[0], still("hand", 8)->channels()[0]}));
    instance.play(still("arm", 0), {.layer = 1});
    instance.play(still("hand", 0), {.layer = 1, .fade = {2}});
    instance.update(0.5);  // Smoothstep of a quarter is 5/32.
    EXPECT_TRUE(near(glm::vec2{z_of(instance, arm), z_of(instance, hand)}, {1.25F, 6.75F}));
    instance.update(1.5);
    instance.animator().stop(1, {2});
    instance.update(1);
    EXPECT_TRUE(near(glm::vec2{z_of(instance, arm), z_of(instance, hand)}, {8, 4}));
}

TEST(Fades, LetAClipThatPlaysOnceGoGently) {
    Instance instance{puppet()};
    instance.play(ramp("arm", 0, 4, 1), {.speed = 2, .playback = Playback::once, .fade_out = 1});
    for (const float expected : {4.0F, 2.0F, 0.0F}) {
        instance.update(0.5);
        EXPECT_NEAR(z_of(instance, arm), expected, 1e-5F);
    }
}

TEST(Fades, AreShortenedButNotDrawnOutByStoppingAgain) {
    Instance instance{puppet()};
    instance.play(ramp("arm", 8, 8, 1));
    for (int frame = 0; frame < 32; ++frame) {
        instance.animator().stop(0, {1});
        instance.advance(1.0 / 64);
    }
    EXPECT_FLOAT_EQ(z_of(instance, arm), 4);
    instance.animator().stop(0, {0.25F});
    instance.advance(0.125);
    EXPECT_FLOAT_EQ(z_of(instance, arm), 2);
    instance.animator().stop();
    EXPECT_EQ(z_of(instance, arm), 0);
}

TEST(Fades, BetweenClipsOfOneNameAreRestoredEachWithItsOwn) {
    Instance instance{puppet()};
    instance.play(ramp("arm", 2, 2, 1));
    instance.play(ramp("arm", 8, 8, 1), {.fade = {1}});
    instance.advance(0.5);
    must(instance.animator().restore(instance.animator().save()));
    EXPECT_FLOAT_EQ(z_of(instance, arm), 5);
}

TEST(Fades, NeverPopWhenInterrupted) {
    Random random{1};
    Instance instance{puppet()};
    for (int change = 0; change < 300; ++change) {
        const float before = z_of(instance, arm);
        const Fade fade{random.number(0.2F, 0.5F), random.below(2) == 0 ? Fade::Kind::cross : Fade::Kind::inertial};
        if (random.below(6) == 0) {
            instance.animator().stop(0, fade);
        } else {
            instance.play(ramp("arm", random.number(), random.number(), 1),
                          {.weight = random.number(0, 1), .fade = fade});
        }
        ASSERT_NEAR(z_of(instance, arm), before, 1e-4F) << change;
        instance.update(random.number(0, 0.3F));
    }
}

TEST(Fades, StaySmoothWhenInterruptedInEveryFrame) {
    Instance instance{puppet()};
    float before = 0;
    for (int frame = 0; frame < 400; ++frame) {
        instance.play(still("arm", frame % 2 == 0 ? 1.0F : -1.0F), {.fade = {0.25F}});
        instance.update(1.0 / 60);
        // The fade itself moves by less than 3 (1/15)^2 of the way, which is 2 at most.
        ASSERT_NEAR(z_of(instance, arm), before, 0.04F) << frame;
        before = z_of(instance, arm);
    }
}

TEST(InertialFades, KeepTheOldVelocityButNotTheOldClip) {
    // It rises at 2 m/s, and would turn back a hundredth of a second after the fade begins.
    ClipBuilder old{.events = {{0.6F, "missed"}}};
    old.channels.push_back(
        linear_channel("arm", Property::translation, {0, 0.51F, 1}, {0, 0, 0, 0, 0, 1.02F, 0, 0, -9}));
    Instance instance{puppet()};
    instance.play(must(old.build()));
    instance.update(0.5);
    instance.play(still("arm", 0), {.fade = {1, Fade::Kind::inertial}});
    instance.update(0.001);
    EXPECT_NEAR((z_of(instance, arm) - 1) / 0.001F, 2, 0.02F);
    EXPECT_EQ(events_in(instance.animator(), 0.499), "");
    // Half of where a velocity that falls to 1/e in a quarter of the fade has taken it.
    EXPECT_NEAR(z_of(instance, arm), (1 + 2 * 0.25F * (1 - std::exp(-2.0F))) / 2, 1e-4F);
    instance.update(0.5);
    EXPECT_EQ(z_of(instance, arm), 0);
}

TEST(BlendSpaces, KeepTheirClipsInPhaseAndFireTheHeaviestOnesEvents) {
    Instance instance{puppet()};
    Animator& animator = instance.animator();
    animator.set_clips(library_of({{"idle", still("hand", 9)},
                                   {"walk", ramp("arm", 0, 4, 3, {{1.5F, "slow"}})},
                                   {"run", ramp("arm", 0, 8, 1, {{0.5F, "fast"}})}}));
    must(animator.play(BlendSpace{"speed", "", {{"run", {5, 0}}, {"idle", {0, 0}}, {"walk", {1, 0}}}}));
    animator.set_parameter(animator.find_parameter("speed"), 4);
    // A quarter walk and three quarters run last 1.5 s, and rise by 7.
    EXPECT_EQ(events_in(animator, 1.5 + 0.375), "fast ");
    EXPECT_NEAR(z_of(instance, arm), 1.75F, 1e-5F);
    EXPECT_EQ(z_of(instance, hand), 0);
    animator.set_parameter(animator.find_parameter("speed"), 99);
    EXPECT_NEAR(z_of(instance, arm), 2, 1e-5F);
}

TEST(BlendSpaces, InTwoDimensionsMeetEachPointAndAreEvenBetween) {
    Instance instance{puppet()};
    Animator& animator = instance.animator();
    animator.set_clips(
        library_of({{"a", still("arm", 1)}, {"b", still("arm", 2)}, {"c", still("arm", 4)}, {"d", still("arm", 8)}}));
    BlendSpace space{"x", "y", {{"a", {0, 0}}, {"b", {2, 0}}, {"c", {0, 2}}, {"d", {2, 2}}}};
    must(animator.play(space));
    for (const glm::vec3& expected :
         {glm::vec3{0, 0, 1}, {2, 0, 2}, {0, 2, 4}, {7, 7, 8}, {1, 1, 3.75F}, {1, -3, 1.5F}}) {
        animator.set_parameter(animator.find_parameter("x"), expected.x);
        animator.set_parameter(animator.find_parameter("y"), expected.y);
        EXPECT_NEAR(z_of(instance, arm), expected.z, 1e-5F);
    }
    space.points[1].position = {};
    EXPECT_TRUE(fails_with(animator.play(space), Code::invalid_number, {R"("a" and "b")"}));
}

}  // namespace
}  // namespace sinew::test
