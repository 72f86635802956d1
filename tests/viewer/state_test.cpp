#include "tools/sinew/view/state.hpp"

#include "tests/mmd/packing.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/mmd_writers.hpp"
#include "tests/support/temporary_folder.hpp"

#include <numbers>

namespace sinew::test {
namespace {

/// An arm of 0.8 m along x, which "lift" turns about z by a quarter turn in one second, as it
/// raises the morph "Smile" from 0 to 1. A loose body carries the bone "ball".
class Viewer : public testing::Test {
protected:
    Viewer() {
        const Pmx pmx{.name = u"腕",
                      .textures = {u"gone.png"},
                      .materials = {{.texture = 0}},
                      .bones = {{u"root"}, {u"hand", {10, 0, 0}, 0}, {u"ball"}},
                      .morphs = {{u"Smile", 1, {{0, {0, 1, 0}}}}, {u"まばたき", 1, {{1, {0, 1, 0}}}}},
                      .bodies = {{.bone = 2, .mode = 1}}};
        const float half = std::sqrt(0.5F);
        const Vmd vmd{.bones = {{"root", 0, {}, {0, 0, 0, 1}, straight()},
                                {"root", 30, {}, {0, 0, half, half}, straight()},
                                {"tail", 0}},
                      .morphs = {{"Smile", 0, 0.0F}, {"Smile", 30, 1.0F}}};
        arm = folder.write("arm.pmx", pmx.bytes());
        lift = folder.write("lift.vmd", vmd.bytes());
        dolly = folder.write("dolly.vmd", camera_vmd({{0, -10}, {60, -60}}));
        cut_model = folder.write("cut.pmx", pmx.bytes().substr(0, 60));
        cut_motion = folder.write("cut.vmd", vmd.bytes().substr(0, 80));
    }

    /// Control points on the diagonal, which don't ease.
    static std::array<std::uint8_t, 64> straight() {
        std::array<std::uint8_t, 64> curves{};
        curves.fill(64);
        return curves;
    }

    void drop(const std::vector<std::string>& paths) { state.drop(paths); }
    glm::vec3 place(std::size_t bone) const { return state.instance()->model_matrices()[bone][3]; }
    float camera_distance() const { return state.camera().value_or(CameraPose{}).distance; }
    float smile() const { return state.instance()->morph_weights()[0]; }

    testing::AssertionResult shows_time(float seconds) const {
        const float angle = seconds * std::numbers::pi_v<float> / 2;
        return near(glm::vec4{place(1), state.time()}, {0.8F * std::cos(angle), 0.8F * std::sin(angle), 0, seconds},
                    2e-3F);
    }

    TemporaryFolder folder;
    std::string arm, lift, dolly, cut_model, cut_motion;
    cli::view::State state;
};

TEST_F(Viewer, TakesEveryActionWithNoModel) {
    state.choose_clip(nullptr);
    state.seek(1);
    state.set_loop(false);
    state.set_playing(true);
    state.set_physics(true);
    state.set_morph(MorphIndex{0}, 1);
    state.release_morph(MorphIndex{0});
    state.release_morphs();
    state.update(1);
    EXPECT_EQ(state.instance(), nullptr);
    EXPECT_FALSE(state.is_moving());
    EXPECT_TRUE(state.find_morphs("").empty());
}

TEST_F(Viewer, OpensAModelAtRestWithItsWarnings) {
    ASSERT_TRUE(state.open_model(arm));
    EXPECT_EQ(state.title(), "腕");
    EXPECT_FALSE(state.is_moving());
    EXPECT_TRUE(shows_time(0));
    ASSERT_EQ(state.warnings().size(), 1U);
    EXPECT_EQ(state.warnings()[0].code, Code::missing_texture);

    state.add_drawing_warnings(std::vector<Diagnostic>{{Code::missing_texture}, {Code::malformed}});
    ASSERT_EQ(state.warnings().size(), 2U);
    EXPECT_EQ(state.warnings()[1].code, Code::malformed);
}

TEST_F(Viewer, TellsDroppedModelsFromMotionsInEitherOrder) {
    for (const auto& paths : {std::vector{arm, lift}, std::vector{lift, arm}}) {
        state = cli::view::State{};
        drop(paths);
        ASSERT_FALSE(state.error()) << state.error()->message();
        state.update(0.5);
        EXPECT_TRUE(shows_time(0.5F));
        EXPECT_EQ(state.binding()->unmatched(), std::vector<std::string>{"tail"});
        EXPECT_EQ(state.warnings().back().code, Code::unmatched_channel);
    }
}

TEST_F(Viewer, TakesAFolderOfAModelOrOfMotions) {
    folder.write("hero/model.pmx", Pmx{}.bytes());
    folder.write("hero/terms.txt", "100% ##free\r\n");
    folder.write("dances/one.vmd", full_vmd().bytes());
    folder.write("dances/two.vmd", full_vmd().bytes());
    drop({folder.path("hero"), folder.path("dances")});
    ASSERT_FALSE(state.error()) << state.error()->message();
    EXPECT_EQ(state.model()->metadata().terms, "100% ##free\r\n");
    EXPECT_EQ(state.clips().size(), 2U);

    folder.write("twins/left.pmx", Pmx{}.bytes());
    folder.write("twins/right.pmx", Pmx{.name = u"right"}.bytes());
    folder.write("twins/three.vmd", full_vmd().bytes());
    drop({folder.path("twins")});
    ASSERT_TRUE(state.error());
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "right.pmx", state.error()->cause);
    ASSERT_TRUE(state.open_model(folder.path("twins"), {.name = "right.pmx"}));
    EXPECT_EQ(state.title(), "right");
}

TEST_F(Viewer, ABadDropIsNamedAndChangesNothing) {
    drop({arm, lift});
    state.seek(0.5);
    const ModelPtr model = state.model();
    for (const auto& [path, code] : {std::pair{cut_model, Code::truncated},
                                     {cut_motion, Code::truncated},
                                     {folder.write("notes.txt", "words"), Code::unknown_format},
                                     {folder.path("absent.pmx"), Code::file_not_found}}) {
        drop({path});
        ASSERT_TRUE(state.error()) << path;
        EXPECT_EQ(state.error()->code, code) << state.error()->message();
        EXPECT_EQ(state.error()->file, path);
        EXPECT_EQ(state.model(), model);
        EXPECT_TRUE(shows_time(0.5F));
    }
    drop({cut_motion, lift});
    EXPECT_TRUE(state.error());
    drop({lift});
    EXPECT_FALSE(state.error());
    EXPECT_EQ(state.clips().size(), 1U);
}

TEST_F(Viewer, ANewModelKeepsTheMotionsButNotTheOldOnesClipsOrMorphs) {
    drop({SINEW_SOURCE_DIR "/examples/assets/sample.glb"});
    state.choose_clip(state.clips().at(0));
    state.set_morph(MorphIndex{0}, 1);
    drop({arm});
    EXPECT_EQ(state.clip(), nullptr);
    EXPECT_TRUE(state.clips().empty());
    EXPECT_EQ(smile(), 0);

    drop({lift, arm});
    EXPECT_TRUE(state.is_playing());
    EXPECT_EQ(state.warnings().size(), 2U);  // The missing texture, and the bone that the motion names in vain.
    state.seek(0.5);
    state.choose_clip(nullptr);
    EXPECT_TRUE(shows_time(0));
}

TEST_F(Viewer, PlaysAtItsSpeedAndPauses) {
    drop({arm, lift});
    state.set_speed(2);
    state.update(0.75);
    EXPECT_TRUE(shows_time(0.5F));
    state.set_playing(false);
    state.update(0.1);
    EXPECT_TRUE(shows_time(0.5F));
    state.set_speed(-1);
    EXPECT_EQ(state.speed(), cli::view::State::slowest);
}

TEST_F(Viewer, WithoutALoopItStopsAtTheEndAndPlaysAgainFromTheStart) {
    drop({arm, lift});
    state.update(0.3);
    state.set_loop(false);
    EXPECT_TRUE(shows_time(0.3F));
    state.update(5);
    EXPECT_TRUE(shows_time(1));
    EXPECT_FALSE(state.is_playing());
    state.set_playing(true);
    state.update(0.25);
    EXPECT_TRUE(shows_time(0.25F));
}

TEST_F(Viewer, ScrubbingPastEitherEndStaysThere) {
    drop({arm, lift});
    for (const bool loop : {true, false}) {
        state.set_loop(loop);
        for (const auto& [wanted, shown] : {std::pair{1.0, 1.0F}, {7.3, 1.0F}, {-0.2, 0.0F}, {0.4, 0.4F}}) {
            state.seek(wanted);
            EXPECT_TRUE(shows_time(shown)) << wanted;
        }
    }
}

TEST_F(Viewer, AHeldMorphCoversTheClipUntilItIsReleased) {
    drop({arm, lift});
    state.set_morph(MorphIndex{0}, 0.9F);
    state.choose_clip(state.clip());
    state.update(0.5);
    EXPECT_FLOAT_EQ(smile(), 0.9F);
    EXPECT_TRUE(state.holds_morph(MorphIndex{0}));
    EXPECT_FALSE(state.holds_morph(MorphIndex{1}));
    state.release_morph(MorphIndex{0});
    EXPECT_FLOAT_EQ(smile(), 0.5F);
    state.set_morph(MorphIndex{0}, 0);
    EXPECT_EQ(smile(), 0);
    state.release_morphs();
    EXPECT_FLOAT_EQ(smile(), 0.5F);
}

TEST_F(Viewer, FindsMorphsByEitherName) {
    drop({arm});
    EXPECT_EQ(state.find_morphs("sMI"), std::vector{MorphIndex{0}});
    EXPECT_EQ(state.find_morphs("ばた"), std::vector{MorphIndex{1}});
    EXPECT_EQ(state.find_morphs("en").size(), 2U);
    EXPECT_TRUE(state.find_morphs("frown").empty());
}

TEST_F(Viewer, SwitchingPhysicsKeepsTheTimeAndTheMorphs) {
    drop({arm, lift});
    state.update(0.25);
    state.set_morph(MorphIndex{0}, 0.9F);
    state.set_physics(true);
    EXPECT_TRUE(shows_time(0.25F));
    EXPECT_FLOAT_EQ(smile(), 0.9F);
    const float height = place(2).y;
    state.update(0.1);
    EXPECT_LT(place(2).y, height - 0.01F);
    state.set_physics(false);
    EXPECT_TRUE(shows_time(0.35F));
    EXPECT_EQ(place(2).y, 0);
}

TEST_F(Viewer, PhysicsRunsInTheRestPose) {
    drop({arm});
    state.set_physics(true);
    const float height = place(2).y;
    state.update(0.1);
    EXPECT_LT(place(2).y, height - 0.01F);
}

TEST_F(Viewer, ADroppedCameraRunsBesideTheMotionInEitherOrder) {
    for (const auto& files : {std::vector{arm, lift, dolly}, {dolly, arm, lift}}) {
        state = cli::view::State{};
        drop(files);
        state.update(0.5);
        EXPECT_TRUE(shows_time(0.5F));
        EXPECT_NEAR(camera_distance(), 1.8F, 1e-3F);
        state.set_follows_camera(false);
        EXPECT_TRUE(state.has_camera() && !state.camera());
    }
}

TEST_F(Viewer, ACameraAlonePlaysOnItsOwnTime) {
    drop({arm});
    EXPECT_FALSE(state.open_camera(lift));
    EXPECT_FALSE(state.has_camera());
    ASSERT_TRUE(state.open_camera(dolly));
    state.update(1.5);
    EXPECT_NEAR(camera_distance(), 3.8F, 1e-3F);
}

TEST_F(Viewer, RetargetsAMotionAgainForEachModel) {
    const std::string assets = SINEW_SOURCE_DIR "/examples/assets/";
    state = cli::view::State{false, cli::Retargeting{assets + "sample.pmx"}};
    drop({assets + "walk.vmd"});
    for (const char* name : {"sample.glb", "sample.bbmodel"}) {
        drop({assets + name});
        EXPECT_FALSE(state.error());
        EXPECT_TRUE(state.binding()->unmatched().empty());
        EXPECT_TRUE(state.instance()->pose().is_written(Property::rotation, state.model()->find_bone("lower_leg.L")));
    }
    drop({arm});
    EXPECT_EQ(state.error().value_or(Diagnostic{}).code, Code::invalid_rig);
    EXPECT_EQ(&state.binding()->clip(), state.clip().get());
}

TEST_F(Viewer, PutsPartsOnAndOffWhileTheClipAndHeldMorphsStay) {
    drop({arm, lift});
    state.update(0.5);
    state.set_morph(MorphIndex{1}, 0.75F);
    state.add_part(folder.write("ring.pmx", Pmx{}.bytes()), "hand");
    EXPECT_EQ(state.model()->mesh().indices.size(), 6U);
    EXPECT_TRUE(shows_time(0.5F));
    EXPECT_EQ(state.instance()->morph_weights()[1], 0.75F);

    const ModelPtr dressed = state.model();
    state.add_part(cut_model);
    EXPECT_TRUE(state.error());
    EXPECT_EQ(state.model(), dressed);

    cli::view::Alterations alterations = state.dresser()->alterations();
    alterations.taken_off.insert("ring");
    state.alter(alterations);
    EXPECT_EQ(state.model()->mesh().indices.size(), 3U);
    EXPECT_TRUE(shows_time(0.5F));
}

TEST_F(Viewer, ReloadsPartsAndMotionsThatChangeAndKeepsTheOldOnesWhileTheyAreBroken) {
    drop({arm, lift});
    state.update(0.5);
    state.add_part(folder.write("ring.pmx", Pmx{}.bytes()), "hand");
    for (const char* const name : {"ring.pmx", "lift.vmd"}) {
        folder.write(name, "cut");
        state.reload_changed_files();
        EXPECT_TRUE(state.error()) << name;
        EXPECT_EQ(state.model()->mesh().indices.size(), 6U);
        EXPECT_TRUE(shows_time(0.5F));
    }
    folder.write("ring.pmx", Pmx{.bones = {{u"band"}, {u"stone"}}}.bytes());
    folder.write("lift.vmd", Vmd{.morphs = {{"Smile", 0, 0.0F}, {"Smile", 30, 0.5F}}}.bytes());
    state.reload_changed_files();
    EXPECT_FALSE(state.error());
    EXPECT_TRUE(state.model()->find_bone("stone").valid());
    EXPECT_FLOAT_EQ(smile(), 0.25F);
}

}  // namespace
}  // namespace sinew::test
