#include "tests/blockbench/projects.hpp"
#include "tests/support/allocation_counter.hpp"

#include <sinew/runtime/instance.hpp>

namespace sinew::test {
namespace {

/// An arm at the origin, turned a quarter about Z, with a hand one unit along its X.
std::string with_animation(const std::string& animation) {
    return "`outliner`: [{`uuid`: `a`, `name`: `Arm`, `rotation`: [0, 0, 90], `children`: [{`uuid`: `h`,"
           "`name`: `hand`, `origin`: [1, 0, 0]}]}], `animations`: [{" +
           animation + "}]";
}

std::string with_keys(const std::string& keys, const std::string& settings = {}) {
    return with_animation("`loop`: `hold`, `length`: 4, `animators`: {`a`: {" + settings + "`keyframes`: [" + keys +
                          "]}}");
}

std::string key(const std::string& channel, int time, const std::string& point, const std::string& more = {}) {
    return "{`channel`: `" + channel + "`, `time`: " + std::to_string(time) + ", " + more + "`data_points`: [{" +
           point + "}]}";
}

glm::mat4 hand_matrix(const ModelPtr& model, double time) {
    Instance instance{model};
    instance.play(model->clips().at(0));
    instance.update(time);
    return instance.model_matrices()[model->find_bone("hand")];
}

glm::vec3 hand_at(const std::string& members, double time, const Meta& meta = {}) {
    return in_editor(hand_matrix(must(read_project(members, meta)), time)[3]);
}

const Keyframes& first_keys(const ModelPtr& model) {
    return std::get<Keyframes>(model->clips().at(0)->channels().at(0).source);
}

TEST(Animation, AnglesAddToTheRestAnglesAsPlainNumbers) {
    // Rz(90) * Ry(90) takes X to -Z. The keys are out of order.
    const std::string turn = with_keys(key("rotation", 4, "`y`: 360") + "," + key("rotation", 0, ""));
    EXPECT_TRUE(near(hand_at(turn, 1), {0, 0, -1}));
    EXPECT_TRUE(near(hand_at(turn, 2), {0, -1, 0}));
    EXPECT_TRUE(near(hand_at(with_keys(key("rotation", 0, "`y`: 60, `z`: -90")), 1), {0.5, 0, -std::sqrt(0.75F)}));
}

TEST(Animation, PositionsAddInTheParentsFrameAndScalesReachChildren) {
    const std::string keys = key("position", 0, "`x`: 1, `y`: 2, `z`: 3") + "," + key("scale", 0, "`x`: 5");
    EXPECT_TRUE(near(hand_at(with_keys(keys), 0), {1, 7, 3}));
    EXPECT_TRUE(near(hand_at(with_keys(key("scale", 0, "`y`: 0")), 0), {0, 1, 0}));
    EXPECT_TRUE(near(hand_at(with_keys(key("scale", 0, "`x`: `this * 3`")), 0), {0, 3, 0}));
}

TEST(Animation, BeforeVersion5ResultsAndHandlesAreNegated) {
    const std::string moved = with_keys(key("position", 0, "`x`: `q.anim_time > 0 ? 2 : 3`, `y`: 1, `z`: 1"));
    EXPECT_TRUE(near(hand_at(moved, 1, {"4.10"}), {-2, 2, 1}));
    EXPECT_TRUE(near(hand_at(with_keys(key("rotation", 0, "`y`: 90")), 1, {"4.10"}), {0, 0, 1}));
    // With the usual handle times the middle of the curve is the middle of the segment.
    const std::string curved =
        with_keys(key("position", 0, "", "`interpolation`: `bezier`, `bezier_right_value`: [8, `16`, 0],") + "," +
                  key("position", 2, ""));
    EXPECT_TRUE(near(hand_at(curved, 1, {"4.10"}), {-3, 7, 0}));
    EXPECT_TRUE(near(hand_at(curved, 1), {3, 7, 0}));
}

TEST(Animation, BothKeysChooseASegmentsCurve) {
    std::string keys = key("rotation", 0, "");
    int time = 0;
    for (const std::string kind : {"catmullrom", "bezier", "linear", "step", "catmullrom"}) {
        keys += "," + key("rotation", ++time, "", "`interpolation`: `" + kind + "`,");
    }
    const auto segments = [&keys](const std::string& settings) {
        const ModelPtr model = must(read_project(with_keys(keys, settings)));
        std::vector<Segment> kinds;
        for (const Keyframe& keyframe : std::span{first_keys(model).keys}.first(5)) {
            kinds.push_back(keyframe.segment);
        }
        return kinds;
    };
    using enum Segment;
    EXPECT_EQ(segments(""), (std::vector{catmull_rom, catmull_rom, bezier, linear, step}));
    EXPECT_EQ(segments("`quaternion_interpolation`: true,"), (std::vector{slerp, slerp, slerp, slerp, step}));
}

TEST(Animation, TwoDataPointsAreAJump) {
    const std::string keys = with_keys(key("position", 0, "") + "," + key("position", 2, "`x`: 2}, {`x`: 9"));
    EXPECT_NEAR(hand_at(keys, 1).x, 1, 1e-5);
    EXPECT_NEAR(hand_at(keys, 2.0005).x, 2, 1e-5);
    EXPECT_NEAR(hand_at(keys, 2.001).x, 9, 1e-5);
}

TEST(Animation, BlendWeightScalesTheDistanceFromRest) {
    for (const std::string scale : {"5", "`q.anim_time + 4`"}) {
        const std::string keys = key("position", 0, "`z`: 8") + "," + key("rotation", 0, "`z`: -360") + "," +
                                 key("scale", 0, "`x`: " + scale);
        EXPECT_TRUE(
            near(hand_at(with_animation("`blend_weight`: `1 / 4`, `animators`: {`a`: [" + keys + "]}"), 1), {2, 0, 2}));
    }
}

TEST(Animation, GlobalRotationIgnoresTheParents) {
    const ModelPtr model = must(read_project(with_animation("`animators`: {`h`: {`rotation_global`: true}}")));
    const glm::mat4 hand = hand_matrix(model, 0);
    EXPECT_TRUE(near(glm::vec3{hand[0]}, {1, 0, 0}));
    EXPECT_TRUE(near(glm::vec3{hand[3]}, {0, 1, 0}));
}

TEST(Animation, LoopModesAndLengthZero) {
    const auto x_after_5_seconds = [](const std::string& settings) {
        return hand_at(with_animation(settings + ", `animators`: {`a`: [" + key("position", 0, "`x`: `q.anim_time`") +
                                      "]}"),
                       5)
            .x;
    };
    EXPECT_NEAR(x_after_5_seconds("`loop`: `once`, `length`: 2"), 0, 1e-5);
    EXPECT_NEAR(x_after_5_seconds("`loop`: `hold`, `length`: 2"), 2, 1e-5);
    EXPECT_NEAR(x_after_5_seconds("`loop`: `loop`, `length`: 2"), 1, 1e-5);
    EXPECT_NEAR(x_after_5_seconds("`loop`: true, `length`: 2"), 1, 1e-5);
    EXPECT_NEAR(x_after_5_seconds("`loop`: `loop`, `length`: 0"), 5, 1e-5);
}

TEST(Animation, EarlyAndOrphanedAnimatorsGoByName) {
    const std::string early_key = "{`channel`: `position`, `time`: 0, `x`: 2, `y`: 0, `z`: 0}";
    EXPECT_TRUE(near(hand_at(with_animation("`bones`: {`arm`: [" + early_key + "]}"), 0, {"3.2"}), {-2, 1, 0}));
    EXPECT_TRUE(
        near(hand_at(with_animation("`animators`: {`gone`: {`name`: `ARM`, `keyframes`: [" + early_key + "]}}"), 0),
             {2, 1, 0}));
}

TEST(Animation, BonesOfOneNameAreToldApart) {
    const ModelPtr model =
        must(read_project("`outliner`: [{`uuid`: `1`, `name`: `leg`}, {`uuid`: `2`, `name`: `leg`}], `animations`: "
                          "[{`animators`: {`2`: [" +
                          key("position", 0, "`y`: 1") + "]}}]"));
    EXPECT_EQ(model->clips()[0]->channels()[0].target.index, 1U);
}

TEST(Animation, ValuesAreReadAsTheAuthorMeantThem) {
    const std::initializer_list<std::pair<std::string, float>> cases{{" 2\\n", 2},    {"", 0},       {"1,5", 1.5},
                                                                     {".5", 0.5},     {"1e3", 1000}, {"1e-3", 0.001},
                                                                     {"-1.5f", -1.5}, {"+2 * 3", 6}, {"1 +", 0}};
    for (const auto& [text, expected] : cases) {
        const ModelPtr model = must(read_project(with_keys(key("position", 0, "`y`: `" + text + "`"))));
        EXPECT_EQ(first_keys(model).keys[0].value[1].factor, expected) << text;
        EXPECT_EQ(first_keys(model).keys[0].value[1].formula, nullptr) << text;
    }
    EXPECT_TRUE(warns_with(read_project(with_keys(key("position", 0, "`y`: `1 +`"))), Code::invalid_formula,
                           "keyframes[0].data_points[0].y: in \"1 +\": character 4"));
}

TEST(Animation, TheHostOverridesPlaceholdersAndFramesAllocateNothing) {
    const ModelPtr model =
        must(read_project(with_keys(key("position", 0, "`z`: `v.sum = v.sum + v.step; return v.sum;`")) +
                          ", `variable_placeholders`: `v.step = 2`"));
    Instance instance{model};
    instance.play(model->clips()[0]);
    instance.animator().variables().set("variable.sum", 0);
    instance.update(0.1);
    instance.animator().variables().set("variable.step", 10);
    const AllocationCounter allocations;
    instance.update(0.1);
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_NEAR(in_editor(instance.model_matrices()[0][3]).z, 12, 1e-5);
}

TEST(Animation, EffectsAreEvents) {
    const ModelPtr model = must(read_project(
        with_animation("`animators`: {`effects`: {`keyframes`: [" + key("timeline", 2, "`script`: `/say hello`") + "," +
                       key("sound", 1, "`effect`: `step`, `locator`: `foot`") + "," +
                       key("particle", 3, "`effect`: `dust`, `script`: `v.a = 1;`") + "]}}")));
    EXPECT_EQ(event_lines(*model->clips()[0]),
              (std::vector<std::string>{"1|sound|step|foot", "2|timeline|/say hello|", "3|particle|dust|",
                                        "3|particle_script|v.a = 1;|"}));
}

}  // namespace
}  // namespace sinew::test
