#include "tests/stage/block.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/stage/stage.hpp>

#include <bit>

namespace sinew::test {
namespace {

constexpr double step = 0.02;
constexpr StageInput walk{.body = {.move = {0.0F, 1.0F}}};
constexpr StageInput run{.body = {.move = {0.0F, 1.0F}, .run = true}};
/// Locks the pointer, and turns a quarter to the right.
constexpr StageInput turn_right{.lock = {.click = true}, .look = {.pointer = {90.0 * degree / 0.0025, 0.0}}};

/// A stage whose body has come to stand on level ground.
struct Scene {
    explicit Scene(const StageSettings& settings = {}, const glm::dvec3& start = glm::dvec3{0.0})
        : stage(must(Stage::create(settings))) {
        stage.teleport(start, 0.0);
        play({}, 10);
    }

    StageFrame play(const StageInput& input, int frames = 1, double seconds = step) {
        StageFrame last;
        for (int frame = 0; frame < frames; ++frame) {
            last = stage.update(world, input, seconds);
        }
        return last;
    }

    [[nodiscard]] glm::dvec3 arm() const { return stage.view().eye - stage.camera().pivot(); }

    MeshWorld world = level_ground();
    Stage stage;
};

TEST(Stage, MovesThePivotEquallyInEachFrameOf144Hz) {
    for (const StageInput& input : {run, StageInput{.root_motion = RootMotion{{0.0, 0.0, 4.0 / 144.0}}}}) {
        Scene scene;
        scene.play(input, 144, 1.0 / 144.0);
        for (int frame = 0; frame < 300; ++frame) {
            const glm::dvec3 before = scene.stage.camera().pivot();
            scene.play(input, 1, 1.0 / 144.0);
            ASSERT_NEAR(glm::distance(scene.stage.camera().pivot(), before) * 144.0, 4.0, 0.04) << frame;
        }
    }
}

TEST(Stage, EndsAScriptAtTheSamePlaceTenThousandKilometresAway) {
    const auto play_from = [](const glm::dvec3& start) {
        Scene scene{{}, start};
        Random random{3};
        for (int beat = 0; beat < 40; ++beat) {
            const StageInput input{.look = {.stick = random.vector(-0.3F, 0.3F)},
                                   .body = {glm::vec2{random.vector()} + walk.body.move, beat % 2 == 0, beat % 5 == 0}};
            scene.play(input, 25, random.number(0.005F, 0.04F));
        }
        return std::pair{scene.stage.body().position() - start, scene.stage.view().eye - start};
    };
    const auto [body, eye] = play_from(glm::dvec3{0.0});
    EXPECT_GT(glm::length(body), 10.0);
    for (const glm::dvec3& start : {glm::dvec3{1e7, 0.0, 0.0}, glm::dvec3{-6e6, 0.0, 8e6}}) {
        const auto [far_body, far_eye] = play_from(start);
        EXPECT_TRUE(is_at(far_body, body, 1e-3));
        EXPECT_TRUE(is_at(far_eye, eye, 1e-3));
    }
}

TEST(Stage, ShiftsTheOriginAfterTheCameraAndNothingOnScreenJumps) {
    const glm::dvec3 start{1e7, 0.0, -1e7};
    Scene scene{{.origin = {.shift_distance = 3.0F}}, start};
    scene.play(run, 50);
    // One post is drawn from its place in the world, and its twin from a float that the host shifts.
    const Placement post{.position = start + glm::dvec3{2.0, 1.0, 40.0}};
    glm::vec3 twin = post.position - scene.stage.origin();
    const auto on_screen = [&](const glm::vec3& place) {
        return glm::vec3{view_matrix(scene.stage.view(), scene.stage.origin()) * glm::vec4{place, 1.0F}};
    };
    glm::vec3 seen = on_screen(twin);
    int shifts = 0;
    for (int frame = 0; frame < 200; ++frame) {
        if (const std::optional<glm::dvec3> shift = scene.play(run).shift) {
            twin -= *shift;
            ++shifts;
        }
        ASSERT_LE(glm::distance(scene.stage.view().eye, scene.stage.origin()), 3.0);
        const glm::vec3 expected = seen + glm::vec3{0.0, 0.0, 4.0 * step};
        seen = on_screen(to_matrix(post, scene.stage.origin())[3]);
        ASSERT_TRUE(near(seen, expected, 1e-4F));
        ASSERT_TRUE(near(on_screen(twin), expected, 1e-4F));
    }
    EXPECT_GE(shifts, 4);

    scene.stage.teleport({500.0, 0.0, 0.0}, 0.0);
    EXPECT_TRUE(scene.play({}).shift);
    EXPECT_EQ(scene.stage.origin(), glm::dvec3(500.0, 1.0, -5.0));
}

TEST(Stage, MovesRelativeToTheYawOfTheSameFrame) {
    Scene scene;
    StageInput input = turn_right;
    input.body = walk.body;
    scene.play(input);
    EXPECT_LT(scene.stage.body().position().x, -1e-3);
    EXPECT_NEAR(scene.stage.body().position().z, 0.0, 1e-6);
}

TEST(Stage, TurnsOnceAFrameAndByThePointerOnlyWhileLocked) {
    Scene scene;
    const LookInput look{.pointer = {-40.0F, 0.0F}};
    scene.play({.look = look});
    EXPECT_EQ(scene.stage.view().yaw, 0.0);
    EXPECT_EQ(scene.play({.lock = {.click = true}, .look = look}, 1, 0.001).steps, 0);
    EXPECT_EQ(scene.play({.look = look}, 1, 0.1).steps, 5);
    EXPECT_NEAR(scene.stage.view().yaw, 0.2, 1e-6);
    EXPECT_TRUE(scene.play({.lock = {.escape = true}, .look = look}).menu);
    EXPECT_FALSE(scene.play({.look = {.pointer = look.pointer, .stick = {-1.0F, 0.0F}}}).menu);
    EXPECT_NEAR(scene.stage.view().yaw, 0.2 + 3.0 * step, 1e-6);
}

TEST(Stage, KeepsAJumpForTheNextStepAndUsesItOnce) {
    Scene scene;
    EXPECT_EQ(scene.play({.body = {.jump = true}}, 1, 0.001).steps, 0);
    scene.play({}, 5);
    EXPECT_GT(scene.stage.body().position().y, 0.3);
    scene.play({}, 35);
    EXPECT_TRUE(scene.stage.body().is_grounded());
}

TEST(Stage, LosesNoRootMotionWhateverTheFrames) {
    Scene scene;
    Random random{5};
    glm::dvec3 place = scene.stage.body().position();
    double yaw = 0.0;
    for (int frame = 0; frame < 200; ++frame) {
        const RootMotion motion{{random.number(-0.02F, 0.02F), 0.0, random.number(0.0F, 0.05F)},
                                random.number(-0.1F, 0.11F)};
        const double seconds = frame % 50 == 0 ? 1.0 : frame % 7 == 0 ? 0.0 : random.number(0.001F, 0.05F);
        scene.play({.body = run.body, .root_motion = motion}, 1, seconds);
        place += glm::dmat3{glm::rotate(glm::dmat4{1.0}, yaw, {0.0, 1.0, 0.0})} * motion.translation;
        yaw += motion.yaw;
    }
    scene.play({});
    EXPECT_TRUE(is_at(scene.stage.body().position(), place, 1e-4));
    EXPECT_NEAR(scene.stage.body().yaw(), std::remainder(yaw, 2.0 * half_turn), 1e-9);
}

TEST(Stage, ResetsTheCameraOnTheButtonAndOnATeleport) {
    Scene scene;
    const StageInput fiddle{.look = {.stick = {0.5F, -0.5F}, .wheel = 0.2F}};
    scene.play({.body = {.move = {1.0F, 0.0F}}}, 50);
    scene.play(fiddle, 20);
    scene.play({.look = fiddle.look, .reset_camera = true});
    EXPECT_TRUE(is_at(scene.arm(), {5.0, 0.0, 0.0}, 1e-4));

    scene.play(fiddle, 20);
    scene.play({.body = {.jump = true}, .root_motion = RootMotion{{1.0, 0.0, 0.0}}}, 1, 0.0);
    scene.stage.teleport({20.0, 0.0, 30.0}, half_turn);
    for (const double seconds : {0.0, 0.1}) {
        scene.play({}, 1, seconds);
        EXPECT_TRUE(is_at(scene.stage.view().eye, {20.0, 1.28, 35.0}, 0.01));
    }
}

TEST(Stage, HoldsTheBodyInPhotoModeWhileTheClockRunsOn) {
    Scene scene;
    scene.play({.body = {.move = {0.0F, 1.0F}, .jump = true}}, 20, 0.007);
    const glm::dvec3 pivot = scene.stage.camera().pivot();
    const double time = scene.stage.clock();
    scene.stage.set_mode(ViewMode::photo);
    const StageFrame frame =
        scene.play({.look = {.stick = {0.3F, -0.9F}, .wheel = -1.0F}, .body = run.body}, 99, 0.011);
    EXPECT_EQ(frame.steps, 0);
    EXPECT_EQ(frame.seconds, 0.011);
    EXPECT_NEAR(scene.stage.clock() - time, 99 * 0.011, 1e-9);
    EXPECT_EQ(scene.stage.camera().pivot(), pivot);
    EXPECT_NEAR(scene.stage.view().pitch, -89.0 * degree, 1e-7);
    EXPECT_NEAR(glm::length(scene.arm()), 12.0, 1e-9);

    const CameraView orbit = scene.stage.view();
    scene.stage.set_mode(ViewMode::follow);
    scene.play({}, 1, 0.0);
    EXPECT_EQ(view_matrix(scene.stage.view(), pivot), view_matrix(orbit, pivot));
    scene.play({});
    EXPECT_GT(scene.stage.camera().pivot().y, pivot.y);
}

TEST(Stage, LendsTheViewToAFreeCamera) {
    Scene scene{{.origin = {.shift_distance = 10.0F}}};
    const CameraView orbit = scene.stage.view();
    const glm::dvec3 body = scene.stage.body().position();
    scene.stage.set_mode(ViewMode::free);
    scene.play(turn_right);
    scene.play(walk, 100);
    scene.play({.rise = 0.5F}, 50);
    EXPECT_TRUE(is_at(scene.stage.view().eye, orbit.eye + glm::dvec3{-12.0, 3.0, 0.0}, 1e-4));
    EXPECT_LT(scene.stage.origin().x, -5.0);
    EXPECT_EQ(scene.stage.body().position(), body);
    must(scene.stage.set_camera_settings({.field_of_view = 1.0F}));
    EXPECT_EQ(scene.stage.view().field_of_view, 1.0F);

    scene.stage.set_mode(ViewMode::follow);
    EXPECT_EQ(view_matrix(scene.stage.view(), body), view_matrix(orbit, body));
    scene.stage.set_mode(ViewMode::free);
    scene.play(walk, 10);
    scene.play({.reset_camera = true});
    EXPECT_TRUE(is_at(scene.stage.view().eye, orbit.eye));
}

TEST(Stage, PlacesACharacterThatFacesAsTheBodyDoes) {
    Scene scene;
    Instance character{scene.stage.capsule()};
    character.set_placement({.scale = 2.0F});
    FrameData data;
    const auto is_jump = [&] {
        scene.stage.place(character);
        character.update(step);
        character.copy_frame(data);
        return data.discontinuous;
    };
    is_jump();
    scene.play({.body = {.move = {1.0F, 0.0F}}}, 100, 0.007);
    EXPECT_FALSE(is_jump());
    EXPECT_TRUE(near(data.placement.rotation * glm::vec3{0.0F, 0.0F, 1.0F}, {-1.0F, 0.0F, 0.0F}));
    EXPECT_TRUE(is_at(data.placement.position + glm::dvec3{0.0, 1.28, 0.0}, scene.stage.camera().pivot()));
    EXPECT_EQ(data.placement.scale, 2.0F);

    scene.stage.teleport({9.0, 0.0, 9.0}, 1.0);
    scene.play({}, 2);
    EXPECT_TRUE(is_jump());
    EXPECT_FALSE(is_jump());
}

TEST(Stage, OffersACapsuleOfTheBodysSize) {
    const Scene scene{{.body = {.radius = 0.4F, .height = 2.0F}}};
    glm::vec3 most{0.0F};
    for (const glm::vec3& position : scene.stage.capsule()->mesh().vertices.positions) {
        most = glm::max(most, position);
    }
    EXPECT_NEAR(most.x, 0.4, 1e-3);
    EXPECT_NEAR(most.y, 2.0, 1e-3);
}

TEST(Stage, AllocatesNothingInAFrame) {
    Scene scene;
    scene.world = walled_at(-2.0);
    Instance character{scene.stage.capsule()};
    const AllocationCounter allocations;
    for (const ViewMode mode : {ViewMode::follow, ViewMode::photo, ViewMode::free}) {
        scene.stage.set_mode(mode);
        scene.stage.teleport({1e3, 0.0, 0.0}, 0.0);
        scene.play({.root_motion = RootMotion{}});
        scene.stage.teleport(glm::dvec3{0.0}, 0.0);
        scene.play({.body = {.move = {0.3F, -1.0F}, .run = true, .jump = true}}, 50);
        scene.stage.place(character);
    }
    EXPECT_EQ(allocations.count(), 0U);
}

TEST(Stage, IsPoisonedByNoNumber) {
    for (const ViewMode mode : {ViewMode::follow, ViewMode::photo, ViewMode::free}) {
        for (const double wild : wild_numbers) {
            Scene scene;
            scene.stage.set_mode(mode);
            const auto number = static_cast<float>(wild);
            const glm::vec2 pair{number};
            StageInput input{.lock = {.click = true}, .look = {pair, pair, number}, .body = {pair}, .rise = number};
            scene.play(input, 2, wild);
            scene.play(input, 2);
            input.root_motion = RootMotion{glm::dvec3{wild * 5e269}, wild};
            scene.play(input, 5, 0.009);
            scene.stage.teleport(glm::dvec3{wild}, wild);
            scene.play(input, 2);
            const glm::mat4 view = view_matrix(scene.stage.view(), scene.stage.origin());
            EXPECT_TRUE(near(view, view)) << wild;
            EXPECT_LT(scene.stage.clock(), 1.0);

            scene.stage.teleport(glm::dvec3{0.0}, 0.0);
            scene.play({}, 2);
            EXPECT_TRUE(is_at(scene.stage.view().eye, {0.0, 1.28, -5.0}, 0.01)) << wild;
            EXPECT_LE(glm::length(scene.stage.origin()), 256.0);
        }
    }
}

TEST(Stage, NamesTheSettingThatIsOutOfRange) {
    const auto is_refused = [](const StageSettings& settings, std::string_view field) {
        return fails_with(Stage::create(settings), Code::invalid_number, {field});
    };
    EXPECT_TRUE(is_refused({.loop = {.step = 0.0}}, "step"));
    EXPECT_TRUE(is_refused({.loop = {.max_steps = 0}}, "max_steps"));
    EXPECT_TRUE(is_refused({.body = {.radius = -1.0F}}, "radius"));
    EXPECT_TRUE(is_refused({.origin = {.shift_distance = 0.0F}}, "shift_distance"));
    EXPECT_TRUE(is_refused({.camera = {.max_pitch = 1.56F}}, "max_pitch"));
    EXPECT_TRUE(is_refused({.camera = {.default_distance = 4.4F}}, "default_distance"));
    EXPECT_TRUE(is_refused({.camera = {.default_distance = 6.1F}}, "default_distance"));
    EXPECT_TRUE(Stage::create({.camera = {.default_distance = 4.5F}}));
    EXPECT_TRUE(is_refused({.camera = {.min_distance = 5.5F}}, "min_distance"));
    EXPECT_TRUE(is_refused({.camera = {.stick_sensitivity = {.value = 10.0F}}}, "stick_sensitivity"));
    EXPECT_TRUE(is_refused({.camera = {.pointer_sensitivity = {0.0F, 0.0F, 0.0F}}}, "pointer_sensitivity"));

    // The camera's settings are all floats.
    using Fields = std::array<float, sizeof(CameraSettings) / sizeof(float)>;
    for (std::size_t field = 0; field < Fields{}.size(); ++field) {
        for (const double bad : {-1.0, infinity, std::nan("")}) {
            auto fields = std::bit_cast<Fields>(CameraSettings{});
            fields[field] = static_cast<float>(bad);
            EXPECT_FALSE(Stage::create({.camera = std::bit_cast<CameraSettings>(fields)})) << field;
        }
    }
}

}  // namespace
}  // namespace sinew::test
