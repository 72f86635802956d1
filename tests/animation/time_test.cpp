#include "tests/animation/puppet.hpp"

namespace sinew::test {
namespace {

/// Two seconds, with events at its start, a quarter of the way and its end.
ClipPtr marked() { return ramp("arm", 0, 2, 2, {{0, "start"}, {0.5F, "early"}, {2, "end"}}); }

Animator playing(const PlayOptions& options) {
    Animator animator{puppet()};
    animator.play(marked(), options);
    return animator;
}

TEST(Playing, GoesBackAndForthOrBackwardsFromTheEnd) {
    Animator animator = playing({.playback = Playback::ping_pong});
    for (const double expected : {1.5, 1.0, 0.5, 2.0, 0.5}) {
        animator.advance(1.5);
        EXPECT_EQ(animator.time(), expected);
    }
    animator.play(marked(), {.speed = -2});
    animator.advance(0.25);
    EXPECT_EQ(animator.time(), 1.5);
    EXPECT_TRUE(animator.is_playing());
    animator.advance(10);
    EXPECT_FALSE(animator.is_playing());
    animator.set_speed(1);
    animator.advance(0.5);
    EXPECT_EQ(animator.time(), 0.5);
}

TEST(Events, FireOnceForEachCrossing) {
    EXPECT_EQ(events_in(*std::make_unique<Animator>(playing({})), 9), "start early end ");

    Animator looping = playing({.loop = true});
    EXPECT_EQ(events_in(looping, 0), "");
    EXPECT_EQ(events_in(looping, 0.5), "start early ");
    EXPECT_EQ(events_in(looping, 1.5), "end start ");
    EXPECT_EQ(events_in(looping, 4.75), "early end start early end start early ");
    EXPECT_DOUBLE_EQ(looping.events()[3].time, 4.5);
    looping.set_speed(-1);
    EXPECT_EQ(events_in(looping, 2.25), "early start end early ");
    EXPECT_EQ(events_in(looping, 0.25), "");

    Animator bouncing = playing({.playback = Playback::ping_pong});
    EXPECT_EQ(events_in(bouncing, 2), "start early end ");
    EXPECT_EQ(events_in(bouncing, 4.25), "early start early end ");
}

TEST(Events, AreNotFiredByASeekAndOutliveTheirClip) {
    Animator animator = playing({.loop = true});
    animator.seek(5);
    EXPECT_EQ(events_in(animator, 0.5), "");
    EXPECT_EQ(events_in(animator, 0.75), "end start ");
    animator.stop();
    EXPECT_EQ(events_of(animator), "end start ");
}

TEST(Events, OfSeveralLayersComeInOrderOfTime) {
    Animator animator = playing({.start = 0.25});
    animator.play(ramp("hand", 0, 1, 1, {{0.125F, "first"}, {1, "third"}}), {.layer = -3, .weight = 0.5F});
    EXPECT_EQ(events_in(animator, 2), "first early third end ");
    EXPECT_EQ(animator.events()[0].layer, -3);
    EXPECT_EQ(animator.events()[0].weight, 0.5F);
}

TEST(Timeline, LeadsSeveralCharactersInDoublePrecision) {
    const auto song = std::make_shared<Timeline>();
    song->seek(1e7 + 0.125);
    Animator first = playing({.loop = true, .timeline = song});
    Animator second = playing({.loop = true, .speed = 0.5, .start = 1, .timeline = song});
    song->advance(0.5);
    EXPECT_EQ(events_in(first, 0), "early ");
    second.advance(123);
    EXPECT_EQ(first.time(), 0.625);
    EXPECT_EQ(second.time(), 1.3125);

    song->seek(1.75);
    song->advance(0.5);
    EXPECT_EQ(events_in(first, 0.5), "end start ");
    EXPECT_EQ(first.jump_count(), 1U);
    song->advance(-0.5);
    EXPECT_EQ(events_in(first, 0.5), "start end ");
}

TEST(Timeline, LeadsAFollowerOnFromWhereASeekOrANewSpeedLeavesIt) {
    const auto song = std::make_shared<Timeline>();
    song->seek(100.25);
    Animator animator = playing({.loop = true, .timeline = song});
    animator.set_speed(0.5);
    song->advance(1);
    EXPECT_EQ(events_in(animator, 1), "early ");
    EXPECT_EQ(animator.time(), 0.75);
    animator.seek(1.5);
    song->advance(0.5);
    EXPECT_EQ(events_in(animator, 0.5), "");
    EXPECT_EQ(animator.time(), 1.75);
}

TEST(Timeline, LeadsAClipBackwardsFromItsEnd) {
    const auto song = std::make_shared<Timeline>();
    Animator animator = playing({.speed = -1, .timeline = song});
    song->advance(0.5);
    EXPECT_EQ(events_in(animator, 0.5), "end ");
    EXPECT_EQ(animator.time(), 1.5);
}

TEST(Timeline, RunsOnThroughANewClipAndANewModel) {
    const auto song = std::make_shared<Timeline>();
    Instance instance{puppet()};
    instance.animator().set_clips(library_of({{"dance", ramp("arm", 0, 2, 2)}}));
    must(instance.animator().play("dance", {.timeline = song}));
    must(instance.animator().play("dance", {.start = 0.5, .layer = 1, .weight = 0}));
    song->advance(1.5);
    instance.update(0);

    const ClipLibrary refreshed = library_of({{"dance", ramp("arm", 0, 40, 4)}});
    instance.animator().set_clips(refreshed);
    EXPECT_FLOAT_EQ(z_of(instance, arm), 15);
    EXPECT_EQ(instance.animator().time(1), 0.5);

    Instance reloaded{puppet()};
    reloaded.play(refreshed.find("dance"), {.timeline = song});
    EXPECT_FLOAT_EQ(z_of(reloaded, arm), 15);
}

TEST(ClipLibrary, JoinsFilesAndSuggestsTheNearestName) {
    const std::vector<ClipPtr> file{must(ClipBuilder{.name = "walk"}.build()),
                                    must(ClipBuilder{.name = "jump"}.build())};
    ClipLibrary library{file};
    const ClipLibrary before = library;
    library.add(file, "tired_");
    library.set("jump", nullptr);
    EXPECT_EQ(library.names(), (std::vector<std::string_view>{"tired_jump", "tired_walk", "walk"}));
    EXPECT_EQ(before.find("jump"), file[1]);

    Animator animator = playing({.start = 1});
    animator.set_clips(library);
    EXPECT_TRUE(fails_with(animator.play("Wlak"), Code::unknown_name, {"\"Wlak\"", "nearest is \"walk\""}));
    EXPECT_EQ(animator.time(), 1);
}

}  // namespace
}  // namespace sinew::test
