#include "tests/blockbench/damage.hpp"
#include "tests/blockbench/lz_writer.hpp"
#include "tests/blockbench/projects.hpp"

#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/morphing.hpp>

namespace sinew::test {
namespace {

using namespace std::string_literals;

std::string packed_with_name(const std::string& name) { return packed(project_text("`name`: `" + name + "`")); }

TEST(Compression, RepeatsMayOverlapOrReachFarAndOtherTextIsLiteral) {
    const auto name_of = [](const std::string& name) {
        const std::string text = packed_with_name(name);
        EXPECT_TRUE(is_bbmodel(bytes_of(text)));
        return must(read_bbmodel(bytes_of(text)))->metadata().name;
    };
    EXPECT_EQ(name_of("xy\xC5\x02"), "xyxyxyx");
    const std::string gap(296, '-');
    EXPECT_EQ(name_of("wing" + gap + "\xE4\x01\x2C"), "wing" + gap + "wing");
    for (std::string name = "é猫"; name.size() < 40; name += '!') {  // Every way in which the last bits can fall.
        EXPECT_EQ(name_of(name), name);
    }
}

TEST(Compression, DamageAndLimitsAreErrors) {
    for (const std::string& repeat : {"\xE4\x7F\x01"s, "\xC4\0"s}) {
        EXPECT_TRUE(fails_with(read_bbmodel(bytes_of(packed_with_name(repeat))), Code::malformed, {"repeat"}));
    }
    EXPECT_TRUE(fails_with(read_bbmodel(bytes_of(packed("a\xE4\x01"))), Code::truncated));
    std::string bomb = "a";
    for (int repeat = 0; repeat < 100; ++repeat) {
        bomb += "\xDF\x01";
    }
    const std::string text = packed_with_name(bomb);
    EXPECT_TRUE(fails_with(read_bbmodel(bytes_of(text), {.limits = {.max_unpacked_bytes = 3000}}), Code::limit_exceeded,
                           {"max_unpacked_bytes"}));
    expect_truncations_fail(text, [](std::string_view cut) { return is_good(read_bbmodel(bytes_of(cut)), cut); });
}

/// A leg of two links of length 5 that hangs from (0, 8, 0), with its knee forward, and a goal that a clip lifts.
Result<ModelPtr> read_leg(const std::string& goal) {
    return read_project(
        "`elements`: [{`uuid`: `tip`, `name`: `ankle`, `type`: `locator`}, {`uuid`: `goal`, `name`: `foot`, `type`:"
        "`null_object`, `position`: [0, 1, 0], " +
        goal +
        "}], `outliner`: [{`uuid`: `hips`, `name`: `hips`, `origin`: [0, 9, 0],"
        "`children`: [`goal`, {`uuid`: `thigh`, `name`: `thigh`, `origin`: [0, 8, 0], `children`: [{`uuid`: `shin`,"
        "`name`: `shin`, `origin`: [0, 4, -3], `children`: [`tip`, {`uuid`: `foot`, `name`: `foot`}]}]}]}],"
        "`animations`: [{`animators`: {`goal`: [{`channel`: `position`, `y`: 1}], `thigh`: [{`y`: 90}]}}]");
}

TEST(NullObject, IsAGoalInEveryClipButNotAtRest) {
    const ModelPtr model = must(read_leg("`ik_target`: `tip`"));
    Instance leg{model};
    const auto place_of = [&](std::string_view bone) {
        return in_editor(leg.model_matrices()[model->find_bone(bone)][3]);
    };
    leg.update(0);
    EXPECT_TRUE(near(place_of("ankle"), {0, 0, 0}));
    leg.play(model->clips().at(0));
    leg.update(0);
    EXPECT_TRUE(near(place_of("foot (point)"), {0, 2, 0}));
    EXPECT_TRUE(near(place_of("ankle"), {0, 2, 0}, 1e-4F));
    EXPECT_TRUE(near(place_of("shin"), {0, 5, -4}, 1e-4F));  // The thigh's own key is discarded.
    EXPECT_EQ(model->rig().anchors.at(0).bone, model->find_bone("ankle"));
}

TEST(NullObject, TheChainEndsAtTheSourceOrBelowTheGoalsGroup) {
    const auto chain = [](const std::string& goal) { return must(read_leg(goal))->rig().ik_chains.at(0); };
    const IkChain usual = chain("`ik_target`: `foot`, `ik_source`: ``, `lock_ik_target_rotation`: true");
    EXPECT_EQ(usual.solver, IkSolver::two_bone);
    EXPECT_TRUE(usual.keeps_effector_rotation);
    const IkChain longer = chain("`ik_target`: `foot`, `ik_source`: `hips`");
    EXPECT_EQ(longer.links.size(), 3U);
    EXPECT_EQ(longer.solver, IkSolver::ccd);
    EXPECT_FALSE(longer.keeps_effector_rotation);
    EXPECT_EQ(chain("`ik_target`: `tip`, `ik_source`: `shin`").links.size(), 1U);
}

TEST(NullObject, AChainThatCannotWorkIsSkippedWithAWarning) {
    EXPECT_TRUE(warns_with(read_leg("`ik_target`: `gone`"), Code::invalid_index, "ik_target"));
    EXPECT_TRUE(warns_with(read_leg("`ik_target`: `tip`, `ik_source`: `gone`"), Code::invalid_index, "ik_source"));
    for (const std::string goal : {"`thigh`", "`hips`", "`goal`", "`tip`, `ik_source`: `foot`"}) {
        EXPECT_TRUE(warns_with(read_leg("`ik_target`: " + goal), Code::invalid_rig)) << goal;
    }
    EXPECT_TRUE(warns_with(read_leg("`ik_target`: `tip`, `ik_pole`: `hips`"), Code::unsupported, "ik_pole"));
    EXPECT_TRUE(read_leg("`ik_target`: ``").warnings().empty());
}

/// A project with one animation, and a second texture of four frames.
Result<ModelPtr> read_flipbook(const std::string& settings, const std::string& format = "free") {
    return read_project(
        "`animations`: [{}], `textures`: [{}, {`name`: `fire`, `width`: 32, `height`: 64, " + settings + "}]",
        {.format = format});
}

TEST(Flipbook, PlaysInItsOrderAndAtItsPace) {
    const auto shown = [](const std::string& settings, const std::string& format, double step) {
        const ModelPtr model = must(read_flipbook(settings, format));
        Instance instance{model};
        instance.play(model->clips().at(1));
        std::string frames;
        for (int turn = 0; turn < 8; ++turn) {
            instance.update(turn == 0 ? step / 2 : step);
            std::array<MaterialState, 2> states{};
            compute_materials(*model, instance.pose(), {}, states);
            frames += std::to_string(std::lround(4 * states[1].values.uv_offset.y));
        }
        return frames;
    };
    EXPECT_EQ(shown("", "free", 1.0 / 7), "01230123");
    EXPECT_EQ(shown("`fps`: 2, `frame_order_type`: `backwards`", "free", 0.5), "32103210");
    EXPECT_EQ(shown("`frame_time`: 4, `frame_order_type`: `back_and_forth`", "java_block", 0.2), "01232101");
    EXPECT_EQ(shown("`frame_order_type`: `custom`, `frame_order`: ` 2 0:3\\n1`", "java_block", 0.05), "20001200");
}

TEST(Flipbook, SaysWhatItSkips) {
    EXPECT_EQ(must(read_flipbook(""))->clips().at(1)->name(), "flipbook fire");
    EXPECT_TRUE(
        warns_with(read_flipbook("`frame_order_type`: `custom`, `frame_order`: `4`"), Code::invalid_index, "4 frames"));
    EXPECT_TRUE(warns_with(read_flipbook("`frame_interpolate`: true"), Code::unsupported, "fading"));
}

TEST(GeckoLibProject, EasesAsNoOtherProjectDoes) {
    const auto height_halfway = [](const std::string& format) {
        const ModelPtr model = must(read_project(
            "`outliner`: [{`uuid`: `a`}], `animations`: [{`animators`: {`a`: [{`channel`: `position`}, {`channel`:"
            "`position`, `time`: 2, `y`: 8, `easing`: `easeInCubic`, `easingArgs`: null}]}}]",
            {.format = format}));
        Instance instance{model};
        instance.play(model->clips().at(0));
        instance.update(1);
        return instance.model_matrices()[0][3].y;
    };
    EXPECT_NEAR(height_halfway("geckolib_model"), 1, 1e-5);
    EXPECT_NEAR(height_halfway("free"), 4, 1e-5);
}

}  // namespace
}  // namespace sinew::test
