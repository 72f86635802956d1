#include "src/compiled_machine.hpp"
#include "tests/support/expect.hpp"

#include <limits>

namespace sinew::test {
namespace {

using detail::CompiledMachine;
using Kind = Parameter::Kind;
using Names = std::vector<std::string>;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

ClipLibrary library() {
    ClipLibrary clips;
    for (const char* name : {"idle", "walk", "run", "jump"}) {
        clips.set(name, must(ClipBuilder{.duration = 1.0F}.build()));
    }
    return clips;
}

Channel morph(const char* name, float weight) {
    return {.target = {name}, .property = Property::morph, .source = Curve{.times = {0.0F}, .values = {weight}}};
}

class MachineBuilder : public testing::Test {
protected:
    MachineBuilder() {
        builder.parameters = {{"speed"}, {"crouched", Kind::flag}, {"jump", Kind::trigger}};
        builder.layers = {{.name = "body"}};
        graph().states = {{.name = "idle", .clip = "idle"}, {.name = "move"}, {.name = "air"}};
        blend() = {.x = "speed", .points = {{"walk", {1, 0}}, {"run", {2, 0}}}};
        air().machine.states = {{.name = "rising", .clip = "jump"}, {.name = "falling"}};
        graph().transitions = {{.from = "idle", .to = "move", .conditions = {{"speed", Condition::Test::greater}}}};
    }

    MachineLayer& layer() { return builder.layers[0]; }
    StateGraph& graph() { return layer().machine; }
    State& idle() { return graph().states[0]; }
    BlendSpace& blend() { return graph().states[1].blend; }
    State& air() { return graph().states[2]; }
    Transition& transition() { return graph().transitions[0]; }

    /// Builds, and returns the node of that path.
    const CompiledMachine::Node& node(std::string_view path) {
        if (!machine) {
            machine = must(builder.build(library()));
        }
        for (const CompiledMachine::Node& candidate : nodes()) {
            if (candidate.event.name == path) {
                return candidate;
            }
        }
        throw std::runtime_error("no such node");
    }
    const CompiledMachine::Layer& nodes() { return CompiledMachine::of(*machine).layers[0]; }
    std::string path_of(detail::StateIndex index) { return nodes().at(index).event.name; }

    /// Each as "owner>target".
    Names exits(std::string_view path) {
        Names names;
        for (const CompiledMachine::Exit& exit : node(path).exits) {
            names.push_back(path_of(exit.owner) + '>' + path_of(exit.target));
        }
        return names;
    }

    /// Whether the machine is refused while `field` has `value`.
    template <class T>
    testing::AssertionResult refuses(T& field, std::type_identity_t<T> value, Code code,
                                     std::initializer_list<std::string_view> words) {
        std::swap(field, value);
        const Result<StateMachinePtr> result = builder.build(library());
        std::swap(field, value);
        return fails_with(result, code, words);
    }

    StateMachineBuilder builder;
    StateMachinePtr machine;
};

TEST_F(MachineBuilder, FlattensInnerMachinesAndFindsTheirInitialStates) {
    air().machine.initial = "falling";
    EXPECT_EQ(path_of(node("").initial), "idle");
    EXPECT_EQ(path_of(node("air").initial), "air/falling");
    EXPECT_EQ(path_of(node("air/rising").parent), "air");
    EXPECT_FALSE(node("air/rising").initial.valid());
    ASSERT_EQ(nodes().size(), 6U);
    for (std::size_t index = 1; index < nodes().size(); ++index) {
        EXPECT_LT(nodes()[index].parent.value(), index);
    }
}

TEST_F(MachineBuilder, OutlivesItsBuilderAndBuildsAgainFromACopy) {
    const State* const definition = node("air").definition;
    builder = {};
    EXPECT_EQ(definition, &machine->layers()[0].machine.states[2]);
    EXPECT_EQ(must(machine->edit().build(library()))->parameters().size(), 3U);
}

TEST_F(MachineBuilder, ListsExitsInTheOrderInWhichTheyWinATie) {
    air().machine.transitions = {{.to = "falling"}, {.from = "rising", .to = "falling"}};
    graph().transitions = {{.from = "air/rising", .to = "idle"},
                           {.to = "air", .conditions = {{"jump"}, {"speed"}}},
                           {.from = "air", .to = "move"},
                           {.from = "air", .to = "air/rising"}};
    EXPECT_EQ(exits(""), Names{">air"});
    EXPECT_EQ(exits("air"), (Names{">move", ">air/rising", "air>air/falling"}));
    EXPECT_EQ(exits("air/rising"), (Names{">idle", "air>air/falling"}));
    EXPECT_EQ(node("").exits[0].parameters, (std::vector<std::size_t>{2, 0}));
}

TEST_F(MachineBuilder, ALeafHasItsAncestorsChannelsAndThenItsOwn) {
    air().channels = {morph("joy", 1.0F)};
    air().machine.states[1].channels = {morph("aa", 0.5F)};
    EXPECT_EQ(node("idle").channels, nullptr);
    EXPECT_EQ(node("air").channels, nullptr);
    EXPECT_EQ(node("air/rising").channels->channels().size(), 1U);
    const std::vector<Channel>& channels = node("air/falling").channels->channels();
    ASSERT_EQ(channels.size(), 2U);
    EXPECT_EQ(channels[0].target.name, "joy");
    EXPECT_EQ(channels[1].target.name, "aa");
}

TEST_F(MachineBuilder, AnUnknownNameSuggestsTheNearest) {
    const Code code = Code::unknown_name;
    EXPECT_TRUE(refuses(idle().clip, "idel", code,
                        {R"(layers[0].states[0] ("idle" in layer "body"))", R"(clip "idel"; the nearest is "idle")"}));
    EXPECT_TRUE(refuses(blend().points[1].clip, "Run", code, {"states[1]", R"(nearest is "run")"}));
    EXPECT_TRUE(refuses(transition().to, "air/fall", code,
                        {R"(transitions[0] ("idle" to "air/fall" in layer "body"))", R"(nearest is "air/falling")"}));
    EXPECT_TRUE(refuses(transition().from, "mov", code, {R"(state "mov"; the nearest is "move")"}));
    EXPECT_TRUE(refuses(transition().to, "", code, {R"(no state "")"}));
    EXPECT_TRUE(refuses(air().machine.initial, "riding", code, {"states[2]", R"(nearest is "rising")"}));
    for (std::string* name : {&transition().conditions[0].parameter, &blend().x, &blend().y, &idle().speed_parameter,
                              &layer().weight_parameter}) {
        EXPECT_TRUE(refuses(*name, "sped", code, {R"(parameter "sped"; the nearest is "speed")"}));
    }
}

TEST_F(MachineBuilder, AnInnerMachineCannotNameTheStatesOutsideIt) {
    EXPECT_TRUE(refuses(air().machine.transitions, {{.from = "falling", .to = "idle"}}, Code::unknown_name,
                        {"layers[0].states[2].transitions[0]", R"(no state "idle")"}));
}

TEST_F(MachineBuilder, NamesArePresentUniqueShortAndUtf8) {
    builder.layers.push_back({.name = "face", .machine = {.states = {{.name = "idle"}}}});
    for (std::string* name : {&builder.parameters[1].name, &layer().name, &air().machine.states[1].name}) {
        EXPECT_TRUE(refuses(*name, "a\xFF", Code::invalid_text, {"UTF-8"}));
        EXPECT_TRUE(refuses(*name, std::string(256, 'a'), Code::limit_exceeded, {"256 bytes"}));
    }
    const Code code = Code::invalid_argument;
    EXPECT_TRUE(refuses(builder.parameters[1].name, "", code, {"parameters[1]", "no name"}));
    EXPECT_TRUE(refuses(builder.parameters[1].name, "speed", code, {"parameters[1]", "same name"}));
    EXPECT_TRUE(refuses(builder.layers[1].name, "body", code, {"layers[1]", "same name"}));
    EXPECT_TRUE(refuses(air().name, "", code, {"states[2]", "no name"}));
    EXPECT_TRUE(refuses(air().name, "idle", code, {"states[2]", "same name"}));
    EXPECT_TRUE(refuses(air().name, "in/air", code, {"'/'"}));
    EXPECT_TRUE(refuses(graph().initial, "air/rising", code, {"is a path"}));

    air().machine.states[0].name = "idle";
    layer().name = builder.layers[1].name = "";
    EXPECT_TRUE(builder.build(library()));
}

TEST_F(MachineBuilder, EveryMachineHasAStateAndEveryStateOneContent) {
    EXPECT_TRUE(refuses(builder.layers, {}, Code::invalid_size, {"one layer"}));
    EXPECT_TRUE(refuses(graph().states, {}, Code::invalid_size, {R"(layers[0] ("body"))", "no states"}));
    EXPECT_TRUE(
        refuses(air().machine, {.states = {}, .initial = "rising"}, Code::invalid_size, {"states[2]", "no states"}));
    EXPECT_TRUE(refuses(air().clip, "jump", Code::invalid_argument, {"only one"}));
    EXPECT_TRUE(refuses(air().blend, blend(), Code::invalid_argument, {"only one"}));
    EXPECT_TRUE(refuses(idle().blend, blend(), Code::invalid_argument, {"only one"}));
    EXPECT_TRUE(refuses(blend().points, {}, Code::invalid_size, {"0 points"}));
    EXPECT_TRUE(refuses(blend().y, "speed", Code::invalid_argument, {"both axes"}));
    EXPECT_TRUE(refuses(idle().channels, {Channel{}}, Code::invalid_keys, {"states[0]", "channel 0", "no keys"}));
}

TEST_F(MachineBuilder, NumbersAreFiniteAndInRange) {
    layer().mask = Mask::below({"spine"});
    transition().exit_time = 0.5F;
    for (float* number : {&layer().weight, &layer().mask.bones, &layer().mask.others, &layer().mask.rules[0].weight,
                          &transition().fade.seconds, &*transition().exit_time, &builder.parameters[1].initial}) {
        EXPECT_TRUE(refuses(*number, -0.5F, Code::invalid_number, {"-0.5"}));
        EXPECT_TRUE(refuses(*number, not_a_number, Code::invalid_number, {}));
    }
    for (float* number : {&idle().speed, &builder.parameters[0].initial, &transition().conditions[0].value,
                          &blend().points[0].position.x}) {
        *number = -1.0F;
        EXPECT_TRUE(refuses(*number, not_a_number, Code::invalid_number, {"not finite"}));
    }
    EXPECT_TRUE(builder.build(library()));
}

TEST_F(MachineBuilder, EnumerationsHoldTheirOwnValues) {
    layer().mask = Mask::below({"spine"});
    idle().playback = Playback::loop;
    const auto check = [this]<class Enum>(Enum& field) {
        EXPECT_TRUE(refuses(field, static_cast<Enum>(200), Code::invalid_number, {"200 does not exist"}));
    };
    check(builder.parameters[0].kind);
    check(layer().mode);
    check(layer().mask.rules[0].property);
    check(layer().mask.rules[0].target.bone_role);
    check(layer().mask.rules[0].target.morph_role);
    check(*idle().playback);
    check(transition().fade.kind);
    check(transition().conditions[0].test);
}

TEST_F(MachineBuilder, AParametersKindSuitsItsUse) {
    for (std::string* name : {&blend().x, &blend().y, &idle().speed_parameter, &layer().weight_parameter}) {
        EXPECT_TRUE(refuses(*name, "jump", Code::invalid_argument, {R"("jump" is a trigger)"}));
    }
    Condition& condition = transition().conditions[0];
    EXPECT_TRUE(refuses(condition.parameter, "jump", Code::invalid_argument, {"is no number"}));
    EXPECT_TRUE(refuses(condition, {"crouched", Condition::Test::equal, 2}, Code::invalid_argument, {"is no number"}));
    layer().weight_parameter = "crouched";
    EXPECT_TRUE(builder.build(library()));
}

TEST_F(MachineBuilder, MachinesNestToTheLimitAndNoDeeper) {
    State* deepest = &graph().states.emplace_back(State{.name = "deep"});
    for (std::size_t depth = 1; depth < max_machine_depth; ++depth) {
        deepest = &deepest->machine.states.emplace_back(State{.name = "deep"});
    }
    EXPECT_TRUE(builder.build(library()));
    EXPECT_TRUE(refuses(deepest->machine.states, {{.name = "deeper"}}, Code::limit_exceeded, {"16 deep"}));
}

TEST_F(MachineBuilder, InheritedChannelsCannotMultiplyWithoutBound) {
    air().channels.assign(1000, morph("joy", 1.0F));
    for (int index = 0; index < 1000; ++index) {
        air().machine.states.push_back({.name = std::to_string(index)});
    }
    EXPECT_TRUE(builder.build(library()));
    for (State& state : air().machine.states) {
        state.channels = {morph("aa", 1.0F)};
    }
    EXPECT_TRUE(fails_with(builder.build(library()), Code::limit_exceeded, {"channels"}));
}

}  // namespace
}  // namespace sinew::test
