#include "tests/animation/puppet.hpp"

namespace sinew::test {
namespace {

using Comparison = Condition::Test;

ClipLibrary clips() {
    return library_of({{"low", ramp("arm", 0, 1, 1, {}, Playback::loop)},
                       {"high", ramp("arm", 10, 12, 2)},
                       {"wave", ramp("hand", 4, 4, 1)}});
}

/// An instance that runs the layers, with a number `speed`, a flag `armed` and a trigger `go`.
struct Running {
    explicit Running(std::vector<MachineLayer> layers) {
        StateMachineBuilder builder{.layers = std::move(layers)};
        builder.parameters = {
            {"speed", Parameter::Kind::number, 1}, {"armed", Parameter::Kind::flag}, {"go", Parameter::Kind::trigger}};
        animator.set_clips(clips());
        machine = must(builder.build(clips()));
        must(animator.run(machine));
    }
    explicit Running(const StateGraph& graph) : Running(std::vector<MachineLayer>{{"base", graph}}) {}

    void set(const char* name, float value = 1) { animator.set_parameter(animator.find_parameter(name), value); }
    std::string after(double seconds) { return events_in(animator, seconds); }

    Instance instance{puppet()};
    Animator& animator = instance.animator();
    StateMachinePtr machine;
};

TEST(Machine, WaitsForAllConditionsAndSpendsItsTrigger) {
    Running running{
        StateGraph{{{"idle", "low"}, {"jump", "high"}},
                   {{"idle", "jump", {{"go"}, {"speed", Comparison::greater, 2}}}, {"jump", "idle", {}, 1.0F}}}};
    running.set("go");
    EXPECT_EQ(running.after(0.5), "+idle ");
    running.set("speed", 3);
    EXPECT_EQ(running.after(0.5), "-idle +jump ");
    EXPECT_FLOAT_EQ(z_of(running.instance, arm), 10.5F);
    EXPECT_EQ(running.after(1.75), "-jump +idle ");
    EXPECT_DOUBLE_EQ(running.animator.events()[0].time, 2.5);
    EXPECT_EQ(running.animator.state(), "idle");
    EXPECT_FLOAT_EQ(z_of(running.instance, arm), 0.25F);
}

TEST(Machine, LeavesALoopAtTheNextPassOfItsExitTime) {
    Running running{StateGraph{{{"walk", "low"}, {"stop", "high"}},
                               {{.from = "walk",
                                 .to = "stop",
                                 .conditions = {{"armed"}},
                                 .exit_time = 0.25F,
                                 .fade = {1},
                                 .keeps_phase = true}}}};
    running.after(2.5);
    running.set("armed");
    EXPECT_EQ(running.after(0.7), "");
    EXPECT_EQ(running.after(0.55), "-walk +stop ");
    // Half way through the fade, the loop is at 0.75 and the other, which began a quarter through, at 11.
    EXPECT_NEAR(z_of(running.instance, arm), 5.875F, 1e-5F);
}

TEST(Machine, RanksTransitionsByPriorityThenAnyStateThenOrder) {
    StateGraph graph{{{"a"}, {"b"}, {"c"}, {"d"}}, {{"a", "b", {{"go"}}}, {"a", "c", {{"go"}}}}};
    const auto chosen = [&graph] {
        Running running{graph};
        running.set("go");
        running.after(0);
        return std::string{running.animator.state()};
    };
    EXPECT_EQ(chosen(), "b");
    graph.transitions.push_back({"", "d", {{"go"}}});
    EXPECT_EQ(chosen(), "d");
    graph.transitions[1].priority = 1;
    EXPECT_EQ(chosen(), "c");
}

TEST(Machine, FromAnyStateRestartsOnlyIfAsked) {
    for (const bool restarts : {false, true}) {
        Running running{StateGraph{{{"hit", "high"}}, {{.to = "hit", .conditions = {{"go"}}, .restarts = restarts}}}};
        running.after(1);
        running.set("go");
        EXPECT_EQ(running.after(0.5), restarts ? "-hit +hit " : "");
        EXPECT_EQ(running.animator.time(), restarts ? 0.5 : 1.5);
    }
}

TEST(Machine, EntersAndLeavesInnerMachinesAndShowsTheirChannels) {
    State air{.name = "air", .channels = {morph_channel("smile", 1), linear_channel("reach", Property::ik, {0}, {0})}};
    air.machine.states = {{"rise", "high"}, {.name = "fall", .channels = {morph_channel("smile", 0.5F)}}};
    air.machine.transitions = {{"rise", "fall", {}, 0.5F}};
    Running running{StateGraph{{{"ground", "low"}, air},
                               {{"ground", "air", {{"armed"}}}, {"air", "ground", {{"armed", Comparison::equal}}}}}};
    const auto shown = [&running] {
        const float z = z_of(running.instance, arm);
        return glm::vec3{z, running.instance.pose().morph(smile), running.instance.pose().ik(IkChainIndex{0})};
    };
    running.set("armed");
    EXPECT_EQ(running.after(0.5), "+ground -ground +air +air/rise ");
    EXPECT_TRUE(near(shown(), {10.5F, 1, 0}));
    EXPECT_EQ(running.after(1), "-air/rise +air/fall ");
    EXPECT_TRUE(near(shown(), {0, 0.5F, 0}));
    running.set("armed", 0);
    EXPECT_EQ(running.after(0), "-air/fall -air +ground ");
    EXPECT_TRUE(near(shown(), {0, 0, 1}));
}

TEST(Machine, GivesOneTriggerToAllLayersAndScalesByParameters) {
    const StateGraph base{{{"idle"}, {.name = "busy", .clip = "high", .speed = 2, .speed_parameter = "speed"}},
                          {{"idle", "busy", {{"go"}}}}};
    const StateGraph upper{{{"none"}, {"wave", "wave"}}, {{"none", "wave", {{"go"}}}, {"wave", "none", {{"go"}}}}};
    Running running{{{"base", base}, {.name = "upper", .machine = upper, .weight_parameter = "speed"}}};
    running.after(0);
    running.set("go");
    running.set("speed", 0.25F);
    EXPECT_EQ(running.after(1), "-idle +busy -none +wave ");
    EXPECT_EQ(running.after(1), "");
    EXPECT_TRUE(near(glm::vec2{z_of(running.instance, arm), z_of(running.instance, hand)}, {11, 1}));
}

TEST(Machine, TakesTheHostsWeightOnTopOfItsOwnAndIsReplacedWhole) {
    const StateGraph waving{{{"wave", "wave"}}};
    Running running{{{"base", {{{"idle"}}}}, {"upper", waving, 0.5F}}};
    running.animator.set_weight(0.5F, 1);
    EXPECT_FLOAT_EQ(z_of(running.instance, hand), 1);
    must(running.animator.run(Running{StateGraph{{{"other"}}}}.machine));
    EXPECT_EQ(running.animator.state(1), "");
    EXPECT_EQ(z_of(running.instance, hand), 0);
}

TEST(Machine, CountsItsExitTimeFromWhereASeekPutsItEitherWay) {
    for (const float speed : {1.0F, -1.0F}) {
        Running running{StateGraph{{{.name = "a", .clip = "high", .speed = speed}, {"b"}}, {{"a", "b", {}, 1.0F}}}};
        running.animator.seek(1 + 0.5 * speed);
        EXPECT_EQ(running.after(0.25), "+a ");
        EXPECT_EQ(running.after(0.5), "-a +b ");
    }
}

TEST(Machine, CountsItsExitTimeInLengthsOfARefreshedClipEitherWay) {
    for (const float speed : {1.0F, -1.0F}) {
        Running running{StateGraph{{{.name = "a", .clip = "high", .speed = speed}, {"b"}}, {{"a", "b", {}, 1.0F}}}};
        running.after(1);
        running.animator.set_clips(library_of({{"high", ramp("arm", 0, 1, 4)}}));
        EXPECT_EQ(running.after(5), "-a +b ");
        EXPECT_DOUBLE_EQ(running.animator.events()[0].time, speed > 0 ? 4 : 2);
    }
}

TEST(Machine, IsNotRestoredOntoTheTimelineOfTheClipThatReplacedIt) {
    Running running{StateGraph{{{"idle", "high"}}}};
    running.after(0.5);
    const std::vector<std::byte> saved = running.animator.save();
    must(running.animator.play("wave", {.timeline = std::make_shared<Timeline>()}));
    must(running.animator.restore(saved));
    running.after(1);
    EXPECT_EQ(running.animator.time(), 1.5);
}

TEST(Machine, LetsTimePassWhenItsStatesLeadRoundInACircle) {
    Running running{StateGraph{{{"a", "low"}, {"b", "low"}}, {{"a", "b"}, {"b", "a"}}}};
    running.after(0.5);
    EXPECT_EQ(running.animator.time(), 0.5);
}

TEST(Machine, NeedsItsClipsAndWarnsOfWhatTheModelLacks) {
    const Running running{{{.name = "upper",
                            .machine = {{{.name = "wave", .clip = "wave", .channels = {morph_channel("frown", 1)}}}},
                            .mask = Mask::below({.bone_role = BoneRole::chest})}}};
    Animator animator{puppet()};
    EXPECT_TRUE(fails_with(animator.run(running.machine), Code::unknown_name, {"clip \"wave\""}));
    animator.set_clips(clips());
    const Status status = animator.run(running.machine);
    EXPECT_TRUE(warns_with(status, Code::unmatched_channel, "role chest"));
    EXPECT_TRUE(warns_with(status, Code::unmatched_channel, "\"frown\""));
}

TEST(Machine, GivesWayToAClipAndComesBackWithASavedState) {
    Running running{StateGraph{{{"idle", "low"}, {"jump", "high"}}, {{"idle", "jump", {}, 1.0F}}}};
    running.after(0.5);
    const std::vector<std::byte> saved = running.animator.save();
    must(running.animator.play("wave"));
    EXPECT_EQ(running.after(1), "");
    EXPECT_EQ(running.animator.state(), "");
    must(running.animator.restore(saved));
    EXPECT_EQ(running.after(1), "-idle +jump ");

    Animator other{puppet()};
    other.set_clips(clips());
    EXPECT_TRUE(fails_with(other.restore(saved), Code::unknown_name, {"layer 0", "\"idle\"", "run the same machine"}));
}

}  // namespace
}  // namespace sinew::test
