#include "tests/support/expect.hpp"
#include "tests/support/temporary_folder.hpp"

#include <sinew/readers/definitions/state_machine.hpp>

#include <random>
#include <tuple>

namespace sinew::test {
namespace {

/// It uses every key.
constexpr std::string_view full = R"({
  "kind": "state_machine", "version": 1,  // A comment.
  "parameters": [{"name": "speed", "initial": 0.5}, {"name": "turn rate", "kind": "number"},
                 {"name": "crouched", "kind": "flag", "initial": true}, {"name": "jump", "kind": "trigger"},],
  "layers": [
    {"name": "body", "initial": "move",
     "states": [
       {"name": "idle", "clip": "idle", "playback": "ping_pong", "speed": -2, "speed_parameter": "speed",
        "morphs": {"smile": 0.25}, "morph_roles": {"happy": 1}, "ik": {"leg": false}, "numbers": {"noise": 3},
        "closures": {"staff": 0.5}, "ragdoll": true, "foot_placement": 0},
       {"name": "move", "blend": {"x": "speed", "y": "turn rate",
                                  "points": [{"clip": "walk", "at": [1, 0]}, {"clip": "run", "at": [2, -1]}]}},
       {"name": "air", "states": [{"name": "rising", "clip": "jump"}, {"name": "falling"}],
        "transitions": [{"from": "rising", "to": "falling", "exit_time": 0.75, "fade": 0.25}]}],
     "transitions": [
       {"from": "*", "to": "air/rising", "when": ["jump", "!crouched"], "priority": -3, "restarts": true,
        "fade": {"seconds": 0.5, "kind": "inertial"}},
       {"from": "idle", "to": "move", "when": "speed > 0.1", "keeps_phase": true}]},
    {"name": "arms", "weight": 0.75, "weight_parameter": "crouched", "mode": "add",
     "mask": [{"bone": {"role": "left_upper_arm", "name": "arm"}}, {"bone": "hand", "weight": 0.125},
              {"morph": {"role": "blink"}}, {"ik": "reach"}, {"number": "grip"}, {"closure": "staff"}],
     "states": [{"name": "sway", "blend": {"x": "speed", "points": [{"clip": "idle", "at": 4}]}}]},
    {"mask": {"bones": 0.5, "rules": [{"morph": "aa", "weight": 0}]}, "states": [{"name": "none"}]}]})";

ClipLibrary library() {
    ClipLibrary clips;
    for (const char* name : {"idle", "walk", "run", "jump"}) {
        clips.set(name, must(ClipBuilder{}.build()));
    }
    return clips;
}

Result<StateMachinePtr> read(std::string_view text) { return read_state_machine(bytes_of(text), library()); }

/// The full machine, with the first `before` replaced.
Result<StateMachinePtr> changed(std::string_view before, std::string_view after) {
    return read(std::string{full}.replace(full.find(before), before.size(), after));
}

TEST(MachineJson, ReadsParametersAndLayers) {
    const StateMachinePtr machine = must(read(full));
    const auto parameter = [&](std::size_t index) {
        const Parameter& found = machine->parameters().at(index);
        return std::tuple{found.name, found.kind, found.initial};
    };
    EXPECT_TRUE(parameter(0) == std::tuple("speed", Parameter::Kind::number, 0.5F));
    EXPECT_TRUE(parameter(2) == std::tuple("crouched", Parameter::Kind::flag, 1.0F));
    EXPECT_TRUE(parameter(3) == std::tuple("jump", Parameter::Kind::trigger, 0.0F));

    const MachineLayer& body = machine->layers().at(0);
    EXPECT_TRUE(body.weight == 1.0F && body.mode == LayerMode::override && body.mask.bones == 1.0F);
    EXPECT_EQ(body.machine.initial, "move");
    const MachineLayer& arms = machine->layers().at(1);
    EXPECT_TRUE(std::tie(arms.name, arms.weight, arms.weight_parameter, arms.mode) ==
                std::tuple("arms", 0.75F, "crouched", LayerMode::add));
}

TEST(MachineJson, ReadsBothFormsOfMask) {
    const StateMachinePtr machine = must(read(full));
    const auto rule = [&](std::size_t layer, std::size_t index) {
        const MaskRule& found = machine->layers().at(layer).mask.rules.at(index);
        return std::tuple{found.target.name, found.property, found.weight};
    };
    const Mask& listed = machine->layers().at(1).mask;
    EXPECT_TRUE(listed.bones == 0.0F && listed.others == 0.0F);
    EXPECT_TRUE(rule(1, 0) == std::tuple("arm", Property::rotation, 1.0F));
    EXPECT_TRUE(rule(1, 1) == std::tuple("hand", Property::rotation, 0.125F));
    EXPECT_TRUE(rule(1, 5) == std::tuple("staff", Property::closure, 1.0F));
    EXPECT_TRUE(rule(1, 3) == std::tuple("reach", Property::ik, 1.0F));
    EXPECT_TRUE(rule(1, 4) == std::tuple("grip", Property::number, 1.0F));
    EXPECT_EQ(listed.rules[0].target.bone_role, BoneRole::left_upper_arm);
    EXPECT_EQ(listed.rules[2].target.morph_role, MorphRole::blink);

    const Mask& spelled = machine->layers().at(2).mask;
    EXPECT_TRUE(spelled.bones == 0.5F && spelled.others == 1.0F);
    EXPECT_TRUE(rule(2, 0) == std::tuple("aa", Property::morph, 0.0F));
}

TEST(MachineJson, ReadsStates) {
    const StateMachinePtr machine = must(read(full));
    const std::vector<State>& states = machine->layers().at(0).machine.states;
    const State& idle = states.at(0);
    EXPECT_TRUE(std::tie(idle.clip, idle.playback, idle.speed, idle.speed_parameter) ==
                std::tuple("idle", Playback::ping_pong, -2.0F, "speed"));
    const auto channel = [&](std::size_t index) {
        const Channel& found = idle.channels.at(index);
        return std::tuple{found.target.name, found.property, std::get<Curve>(found.source).values.at(0)};
    };
    EXPECT_EQ(idle.channels.at(0).target.morph_role, MorphRole::happy);
    EXPECT_TRUE(channel(1) == std::tuple("smile", Property::morph, 0.25F));
    EXPECT_TRUE(channel(4) == std::tuple("staff", Property::closure, 0.5F));
    EXPECT_TRUE(channel(5) == std::tuple("", Property::ragdoll, 1.0F));
    EXPECT_TRUE(channel(6) == std::tuple("", Property::foot_placement, 0.0F));
    EXPECT_TRUE(channel(2) == std::tuple("leg", Property::ik, 0.0F));
    EXPECT_TRUE(channel(3) == std::tuple("noise", Property::number, 3.0F));

    EXPECT_EQ(states.at(1).blend.y, "turn rate");
    EXPECT_TRUE(near(states[1].blend.points.at(1).position, {2, -1}));
    EXPECT_TRUE(near(machine->layers()[1].machine.states.at(0).blend.points.at(0).position, {4, 0}));
    EXPECT_FALSE(states[1].playback);
    EXPECT_EQ(states.at(2).machine.states.at(1).name, "falling");
}

TEST(MachineJson, ReadsTransitions) {
    const StateMachinePtr machine = must(read(full));
    const StateGraph& graph = machine->layers().at(0).machine;
    const auto facts = [](const Transition& way) {
        return std::tuple{way.from,      way.to,       way.conditions.size(), way.fade.seconds,
                          way.fade.kind, way.priority, way.restarts,          way.keeps_phase};
    };
    using Kind = Fade::Kind;
    EXPECT_TRUE(facts(graph.transitions.at(0)) ==
                std::tuple("", "air/rising", 2U, 0.5F, Kind::inertial, -3, true, false));
    EXPECT_TRUE(facts(graph.transitions.at(1)) == std::tuple("idle", "move", 1U, 0.0F, Kind::cross, 0, false, true));
    const Transition& inner = graph.states.at(2).machine.transitions.at(0);
    EXPECT_TRUE(facts(inner) == std::tuple("rising", "falling", 0U, 0.25F, Kind::cross, 0, false, false));
    EXPECT_EQ(inner.exit_time, 0.75F);
    EXPECT_FALSE(graph.transitions[0].exit_time);
}

TEST(MachineJson, ReadsEveryFormOfCondition) {
    using Is = Condition::Test;
    const auto condition = [](std::string_view text) {
        const Condition found = must(changed("speed > 0.1", text))->layers()[0].machine.transitions[1].conditions.at(0);
        return std::tuple{found.parameter, found.test, found.value};
    };
    EXPECT_TRUE(condition("jump") == std::tuple("jump", Is::not_equal, 0.0F));
    EXPECT_TRUE(condition(" ! crouched ") == std::tuple("crouched", Is::equal, 0.0F));
    EXPECT_TRUE(condition("speed<-1") == std::tuple("speed", Is::less, -1.0F));
    EXPECT_TRUE(condition("speed <= 2e1") == std::tuple("speed", Is::less_equal, 20.0F));
    EXPECT_TRUE(condition("turn rate > .5") == std::tuple("turn rate", Is::greater, 0.5F));
    EXPECT_TRUE(condition("speed >= 3") == std::tuple("speed", Is::greater_equal, 3.0F));
    EXPECT_TRUE(condition("speed == 4") == std::tuple("speed", Is::equal, 4.0F));
    EXPECT_TRUE(condition("speed != 5") == std::tuple("speed", Is::not_equal, 5.0F));
    for (const char* text : {"", " ", "!", "!!jump", "> 1", "speed >", "speed = 1", "speed => 1", "speed > 1 m",
                             "speed > fast", "speed > 1e99", "0 < speed < 1"}) {
        EXPECT_TRUE(
            fails_with(changed("speed > 0.1", text), Code::malformed, {"transitions[1].when: ", "no condition"}))
            << text;
    }
}

TEST(MachineJson, RefusesOtherKindsAndNewerVersionsBeforeLookingAtTheirKeys) {
    for (const char* text : {"[]", "null", R"("state_machine")", "{}", R"({"kind": 1})"}) {
        EXPECT_TRUE(fails_with(read(text), Code::unknown_format, {"state_machine"})) << text;
    }
    EXPECT_TRUE(fails_with(read(R"({"kind": "rig", "ik": 1})"), Code::unknown_format, {R"(found "rig")"}));
    EXPECT_TRUE(fails_with(changed(R"("version": 1)", R"("new": 0, "version": 7)"), Code::unsupported,
                           {"of version 7", "up to version 1"}));
    for (const char* version : {"", R"("version": 0,)", R"("version": "1",)", R"("version": 1.5,)"}) {
        EXPECT_TRUE(fails_with(changed(R"("version": 1,)", version), Code::malformed, {"version: "})) << version;
    }
}

TEST(MachineJson, EachErrorGivesItsPathAndItsCause) {
    struct Fault {
        std::string_view before;
        std::string_view after;
        Code code;
        std::string_view path;
        std::string_view cause;
    };
    constexpr Code unknown = Code::unknown_name;
    constexpr Code malformed = Code::malformed;
    const std::vector<Fault> faults{
        {"parameters", "params", unknown, "params", R"(nearest is "parameters")"},
        {"exit_time", "exitTime", unknown, "layers[0].states[2].transitions[0].exitTime", R"(is "exit_time")"},
        {"trigger", "triger", unknown, "parameters[3].kind", R"(is "trigger")"},
        {"ping_pong", "pingpong", unknown, "layers[0].states[0].playback", R"(is "ping_pong")"},
        {"left_upper_arm", "leftUpperArm", unknown, "layers[1].mask[0].bone.role", R"(is "left_upper_arm")"},
        {"happy", "hapy", unknown, "layers[0].states[0].morph_roles.hapy", R"(is "happy")"},
        {R"("clip": "jump")", R"("clip": "jmp")", unknown, "layers[0].states[2].states[0] (", R"(is "jump")"},
        {R"("to": "falling")", R"("to": "fall")", unknown, "layers[0].states[2].transitions[0] (", R"(is "falling")"},
        {"!crouched", "!crouch", unknown, "layers[0].transitions[0] (", R"(is "crouched")"},
        {"speed > 0.1", "speed > nan", Code::invalid_number, "layers[0].transitions[1] (", "not finite"},
        {R"("fade": 0.25)", R"("fade": -1)", Code::invalid_number, "layers[0].states[2].transitions[0] (", "negative"},
        {R"("from": "*", )", "", malformed, "layers[0].transitions[0].from", "for any state"},
        {R"("from": "*")", R"("from": "")", malformed, "layers[0].transitions[0].from", "empty"},
        {R"("name": "none")", R"("name": "*")", malformed, "layers[2].states[0].name", "any state"},
        {R"({"name": "none"})", "null", malformed, "layers[2].states[0]", "an object"},
        {R"("speed": -2)", R"("speed": "2")", malformed, "layers[0].states[0].speed", "a number"},
        {R"("speed": -2)", R"("speed": 1, "speed": 2)", malformed, "layers[0].states[0].speed", "repeated"},
        {R"("noise": 3)", R"("noise": 3, "noise": 4)", malformed, "layers[0].states[0].numbers.noise", "repeated"},
        {"[1, 0]", "1", malformed, "layers[0].states[1].blend.points[0].at", "an array of 2"},
        {R"("ik": "reach")", R"("ik": "a", "bone": "b")", malformed, "layers[1].mask[3]", "one of"},
        {R"("ik": "reach")", R"("weight": 1)", malformed, "layers[1].mask[3]", "one of"},
        {R"({"role": "blink"})", "{}", malformed, "layers[1].mask[2].morph", R"("role")"},
    };
    for (const Fault& fault : faults) {
        const Result<StateMachinePtr> result = changed(fault.before, fault.after);
        ASSERT_TRUE(fails_with(result, fault.code, {fault.cause})) << fault.after;
        EXPECT_TRUE(result.error().place.starts_with(fault.path)) << result.error().message();
    }
}

TEST(MachineJson, MachinesNestToTheLimitAndNoDeeper) {
    const auto nested = [](std::size_t depth) {
        std::string state = R"({"name": "none"})";
        for (std::size_t level = 1; level < depth; ++level) {
            state.insert(0, R"({"name": "inner", "states": [)").append("]}");
        }
        return changed(R"({"name": "none"})", state);
    };
    EXPECT_TRUE(nested(max_machine_depth));
    EXPECT_TRUE(fails_with(nested(max_machine_depth + 1), Code::limit_exceeded, {"16 deep"}));
}

TEST(MachineJson, AFilesErrorsNameIt) {
    const TemporaryFolder folder;
    const std::string path = folder.write("moves.json", full);
    EXPECT_TRUE(load_state_machine(path, library()));
    EXPECT_TRUE(fails_with(load_state_machine(path, {}), Code::unknown_name, {"moves.json: layers[0]"}));
    EXPECT_TRUE(fails_with(load_state_machine(path, library(), {.limits = {.max_file_bytes = 9}}), Code::limit_exceeded,
                           {"moves.json"}));
    EXPECT_TRUE(fails_with(load_state_machine(folder.path("absent.json"), {}), Code::file_not_found, {"absent.json"}));
}

TEST(MachineJson, DamagedTextIsReadOrRefusedWithAPlace) {
    std::mt19937 random{5};
    for (int round = 0; round < 1500; ++round) {
        std::string text{full};
        text.replace(random() % text.size(), random() % 12, full.substr(random() % full.size(), random() % 12));
        if (const Result<StateMachinePtr> result = read(text); !result) {
            ASSERT_NE(result.error().code, Code::host_failure) << text;
            ASSERT_FALSE(result.error().place.empty()) << result.error().message();
        }
    }
}

}  // namespace
}  // namespace sinew::test
