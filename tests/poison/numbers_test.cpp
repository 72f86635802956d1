// Each way in which a number comes from the host, with each kind of bad number. None of this is timed: the huge
// times and speeds are such that work in proportion to them would never end.

#include "src/floats.hpp"
#include "tests/controller/blocks.hpp"
#include "tests/support/actor.hpp"

#include <sinew/assembly/wardrobe.hpp>
#include <sinew/runtime/crowd.hpp>
#include <sinew/runtime/gaze.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/stage/stage.hpp>
#include <sinew/runtime/transfer.hpp>

#include <cfloat>
#include <functional>

namespace sinew::test {
namespace {

constexpr std::array bad_numbers{double{NAN}, HUGE_VAL, -HUGE_VAL, -1.0, 1e-40, 9e4, 1e10, -1e10, 3e38, DBL_MAX};
constexpr double frame = 1.0 / 30.0;
constexpr double ground_level = 0.05;

float narrow(double number) { return std::abs(number) > FLT_MAX ? INFINITY : static_cast<float>(number); }
glm::vec3 thrice(double number) { return glm::vec3{narrow(number)}; }

/// Every part of the host's that is asked for numbers.
struct Source final : Driver, Sampler, Terrain, InstanceHooks {
    void write(Pose& pose) noexcept override { pose.set_scale(actor::chest, thrice(driven)); }
    void sample(double /*seconds*/, std::span<float> value) const noexcept override {
        std::ranges::fill(value, narrow(sampled));
    }
    std::optional<GroundPoint> find_ground(const glm::dvec3& from, double /*depth*/) const noexcept override {
        EXPECT_TRUE(std::isfinite(from.x + from.y + from.z));
        return GroundPoint{{from.x, height, from.z}, {0.0F, narrow(uprightness), 0.0F}};
    }
    void after_rig(std::span<glm::mat4> model_matrices) noexcept override {
        model_matrices[actor::hand][3].x += narrow(nudge);
    }

    double driven = 1.0;
    double sampled = 0.0;
    double height = ground_level;
    double uprightness = 1.0;
    double nudge = 0.0;
};

/// The actor in a crowd, with all of its features at work and another in its hand.
struct Scene {
    static constexpr int clip_layer = 1;
    static constexpr int timeline_layer = 2;

    Scene() {
        static const ModelPtr model = actor::model();
        crowd.add(Instance{model, {.physics = bullet_physics(), .hooks = source.get()}});
        crowd.add(Instance{model});
        must(crowd[MemberIndex{1}].ride(hero(), AnchorIndex{0}));
        world = {.ground = GroundPoint{}, .colliders = {&collider, 1}, .terrain = source.get()};
        rig().set_surroundings(&world);
        animator().set_root_motion({.bone = actor::hips});
        animator().drive(source, {.layer = 3});
        const std::shared_ptr<const Sampler> sampler = source;
        animator().play(clip_of({Channel{{"head"}, Property::translation, sampler, Basis::rest}}), {.layer = 4});
        start();
        run(2);
    }

    /// Plays all from its beginning.
    void start() {
        static const StateMachinePtr machine = actor::routine(hero().model(), 0.4F, 0.1F);
        timeline->seek(0.0);
        must(animator().run(machine));
        play({});
        must(animator().play("sway", {.layer = timeline_layer, .timeline = timeline}));
        rig().reset_physics();
        crowd[MemberIndex{1}].rig_solver().reset_physics();
    }

    void play(PlayOptions options) {
        options.layer = clip_layer;
        must(animator().play("wave", options));
    }

    void run(int frames) {
        for (; frames > 0; --frames) {
            timeline->advance(frame);
            crowd.update(frame);
            const RootMotion travel = hero().root_motion();
            ASSERT_TRUE(std::isfinite(glm::length(travel.translation) + travel.yaw));
            event_count += animator().events().size();
        }
    }

    Instance& hero() { return crowd[MemberIndex{0}]; }
    Animator& animator() { return hero().animator(); }
    RigSolver& rig() { return hero().rig_solver(); }
    Pose& pose() { return hero().overrides(); }

    std::shared_ptr<Source> source = std::make_shared<Source>();
    std::shared_ptr<Timeline> timeline = std::make_shared<Timeline>();
    WorldCollider collider{.shape = Shape::box, .position = {0.3, 0.3, 0.3}};
    Surroundings world;
    Crowd crowd;
    std::size_t event_count = 0;
};

/// What can be seen of a scene.
struct Sight {
    explicit Sight(Scene& scene) : bones(scene.hero().model_matrices().begin(), scene.hero().model_matrices().end()) {
        FrameData data;
        scene.hero().copy_frame(data);
        std::vector<SkinnedVertex> vertices(scene.hero().model().mesh().vertices.size());
        scene.hero().skin(vertices);
        const auto add = [this](const auto& value) {
            const auto floats = detail::to_floats(value);
            numbers.insert(numbers.end(), floats.begin(), floats.end());
        };
        std::ranges::for_each(scene.crowd.palettes(), add);
        std::ranges::for_each(vertices, add);
        add(data.materials[0].values);
        add(scene.crowd[MemberIndex{1}].world_matrix(actor::hips));
        add(glm::vec3{scene.hero().root_motion().translation});
    }

    std::vector<glm::mat4> bones;
    std::vector<float> numbers;
};

testing::AssertionResult agree(const Sight& sight, const Sight& twin, float tolerance) {
    for (std::size_t index = 0; index < twin.numbers.size(); ++index) {
        if (!(std::abs(sight.numbers[index] - twin.numbers[index]) <= tolerance)) {
            return testing::AssertionFailure()
                   << "number " << index << " is " << sight.numbers[index] << ", not " << twin.numbers[index];
        }
    }
    return testing::AssertionSuccess();
}

// Which numbers the manual says that an entry ignores.
bool no_time(double number) { return !(std::abs(number) <= 1e10); }
bool no_step(double number) { return no_time(number) || number < 0.0; }
bool no_place(double number) { return !(std::abs(number) <= 1e15); }
bool no_double(double number) { return !std::isfinite(number); }
bool no_float(double number) { return !std::isfinite(narrow(number)); }
bool none(double /*number*/) { return false; }

struct Entry {
    const char* name;
    bool (*ignores)(double);
    std::optional<double> good;  ///< It does what an ignored number does. Absent: that is to make no call.
    void (*give)(Scene& scene, double number);
};

/// Gives the number for two frames, and then the good one.
void expose(Scene& scene, const Entry& entry, std::optional<double> number) {
    for (const std::optional<double> given : {number, number, entry.good}) {
        if (given) {
            entry.give(scene, *given);
        }
        scene.run(1);
    }
}

/// Clocks go on by exact frames, and the machine goes on from state to state.
void expect_time_to_pass(Scene& scene, int frames) {
    const Animator& animator = scene.animator();
    const double clock = animator.clock();
    const double waved = animator.time(Scene::clip_layer);
    const double swayed = animator.time(Scene::timeline_layer);
    const bool can_go_on = scene.timeline->time() + frames * frame < max_seconds;
    scene.event_count = 0;
    scene.run(frames);
    const double seconds = frames * frame;
    EXPECT_NEAR(animator.clock() - clock, seconds, 1e-4);
    EXPECT_NEAR(std::remainder(animator.time(Scene::clip_layer) - waved - seconds, actor::wave_seconds), 0.0, 1e-4);
    if (can_go_on) {
        EXPECT_NEAR(std::remainder(animator.time(Scene::timeline_layer) - swayed - seconds, 1.0), 0.0, 1e-4);
    }
    EXPECT_GE(scene.event_count, 2U);
    EXPECT_LE(scene.event_count, 12U);
}

/// With `moves_time`, a number that is taken rightly leaves the clips at other times than the twin's.
void check(const Entry& entry, bool moves_time) {
    const int frames = moves_time ? 33 : 12;  // Longer than any state, or than feet take to settle.
    const auto afresh = [](Scene& scene) {
        scene.start();
        scene.run(2);
        return Sight{scene};
    };
    Scene twin;
    expose(twin, entry, entry.good);
    const Sight twin_at_once{twin};
    twin.run(frames);
    const Sight twin_later{twin};
    const Sight twin_afresh = afresh(twin);

    for (const double number : bad_numbers) {
        SCOPED_TRACE(testing::Message() << entry.name << " given " << number);
        Scene scene;
        expose(scene, entry, number);
        if (entry.ignores(number)) {
            EXPECT_TRUE(agree(Sight{scene}, twin_at_once, 0.0F));
            EXPECT_EQ(scene.animator().clock(), 5 * frame);
            continue;
        }
        moves_time ? expect_time_to_pass(scene, frames) : scene.run(frames);
        const Sight later{scene};
        EXPECT_EQ(detail::first_not_finite(later.numbers), later.numbers.size());
        for (std::size_t bone = 0; bone < later.bones.size(); ++bone) {
            // What swings may still be elsewhere, within its reach.
            const float tolerance = moves_time || bone >= actor::tail ? 2.0F : 1e-3F;
            EXPECT_TRUE(near(later.bones[bone], twin_later.bones[bone], tolerance)) << "bone " << bone;
        }
        EXPECT_TRUE(agree(afresh(scene), twin_afresh, 1e-5F));
    }
}

void check_all(std::initializer_list<Entry> entries, bool moves_time = false) {
    for (const Entry& entry : entries) {
        check(entry, moves_time);
    }
}

#define GIVES(...) [](Scene& scene, double number) { __VA_ARGS__; }

void pass_unposed(Scene& scene, double seconds) {
    InstanceState state = must(InstanceState::capture(scene.hero()));
    state.advance(seconds);
    must(state.resume(scene.hero()));
}

TEST(BadNumbers, AsTheLengthOfAFrame) {
    check_all({{"Instance::update", no_step, 0.0, GIVES(scene.hero().update(number))},
               {"Crowd::update", no_step, 0.0, GIVES(scene.crowd.update(number))},
               {"InstanceState::advance", no_step, 0.0, pass_unposed}},
              true);
}

TEST(BadNumbers, AsTimesAndSpeeds) {
    check_all({{"seek",
                no_time,
                {},
                GIVES(for (int layer
                           : {0, 1, 2}) { scene.animator().seek(number, layer); })},
               {"set_speed", no_time, 1.0,
                GIVES(for (int layer
                           : {0, 1, 2}) { scene.animator().set_speed(number, layer); })},
               {"a speed's parameter", no_float, 1.0,
                GIVES(scene.animator().set_parameter(ParameterIndex{0}, narrow(number)))},
               {"Timeline::seek", no_time, {}, GIVES(scene.timeline->seek(number))},
               {"Timeline::advance", no_time, 0.0, GIVES(scene.timeline->advance(number))}},
              true);
}

TEST(BadNumbers, AsOptionsOfPlay) {
    check_all({{"speed", no_time, 1.0, GIVES(scene.play({.speed = number, .fade = {0.05F, Fade::Kind::inertial}}))},
               {"start", no_time, 0.0, GIVES(scene.play({.start = number}))},
               {"weight", no_float, 1.0, GIVES(scene.play({.weight = narrow(number), .mode = LayerMode::add}))},
               {"mask", none, 1.0, GIVES(scene.play({.mask = {narrow(number), narrow(number)}}))},
               {"fade", no_step, 0.0, GIVES(scene.play({.fade = {narrow(number)}}))},
               {"inertial fade", no_step, 0.0, GIVES(scene.play({.fade = {narrow(number), Fade::Kind::inertial}}))},
               {"fade_out", no_step, 0.0,
                GIVES(scene.play({.start = 2.0, .playback = Playback::once, .fade_out = narrow(number)}))}});
}

TEST(BadNumbers, AsWeights) {
    check_all({{"set_weight", no_float, 1.0, GIVES(scene.animator().set_weight(narrow(number)))},
               {"a weight's parameter", no_float, 1.0,
                GIVES(scene.animator().set_parameter(ParameterIndex{1}, narrow(number)))},
               {"a morph", none, 0.0, GIVES(scene.pose().set_morph(MorphIndex{0}, narrow(number)))},
               {"a flip", none, 0.0, GIVES(scene.pose().set_morph(MorphIndex{1}, narrow(number)))},
               {"the ragdoll", none, 0.0, GIVES(scene.pose().set_ragdoll(narrow(number)))},
               {"set_inertia", no_float, 1.0, GIVES(scene.rig().set_inertia(narrow(number)))},
               {"a material", no_float, 1.0,
                GIVES(scene.hero().set_material_override(MaterialIndex{0}, {.tint = glm::vec4{narrow(number)}}))}});
}

void set_switches(Scene& scene, double number) {
    for (const Property property : {Property::ik, Property::foot_placement, Property::material_frame, Property::number,
                                    Property::visibility, Property::section_visibility}) {
        scene.pose().set_value(property, 0, narrow(number));
    }
    for (const Property property : {Property::free_rotation, Property::physics, Property::bone_visibility}) {
        scene.pose().set_value(property, actor::tail + 1, narrow(number));
    }
}

void scale_legs(Scene& scene, double number) {
    scene.pose().set_scale(BoneIndex{0}, thrice(number));
    scene.pose().set_scale(actor::hips, thrice(number));
}

TEST(BadNumbers, InAPose) {
    check_all({{"translation", no_float, 0.0, GIVES(scene.pose().set_translation(BoneIndex{0}, thrice(number)))},
               {"rotation", none, 0.0, GIVES(scene.pose().set_rotation(BoneIndex{0}, {1.0F, thrice(number)}))},
               {"scale", none, 1.0, scale_legs},
               {"euler", none, 0.0, GIVES(scene.pose().set_euler(actor::head, thrice(number)))},
               {"switches", none, 1.0, set_switches},
               {"gaze", no_float, 0.0, GIVES(scene.pose().set_gaze(glm::vec2{narrow(number)}))},
               {"gaze_towards", none, 1.0,
                GIVES(scene.pose().set_gaze(
                    gaze_towards(scene.hero().model(), scene.hero().model_matrices(), thrice(number))))}});
}

TEST(BadNumbers, FromTheHostsOwnCode) {
    check_all({{"a driver", no_float, 1.0, GIVES(scene.source->driven = number)},
               {"a sampler", no_float, 0.0, GIVES(scene.source->sampled = number)},
               {"a hook", none, 0.0, GIVES(scene.source->nudge = number)},
               {"a terrain's height", none, ground_level, GIVES(scene.source->height = number)},
               {"a terrain's normal", none, 1.0, GIVES(scene.source->uprightness = number)}});
}

void set_goals(Scene& scene, double number, bool is_in_world) {
    for (std::size_t chain = 0; chain < actor::chain_count; ++chain) {
        is_in_world ? scene.rig().set_world_goal(IkChainIndex{chain}, glm::dvec3{number})
                    : scene.rig().set_goal(IkChainIndex{chain}, thrice(number));
    }
}

void shift_there_and_back(Scene& scene, double number) {
    scene.hero().shift_origin(glm::dvec3{number});
    scene.hero().shift_origin(glm::dvec3{-number});
}

TEST(BadNumbers, AsGoalsAndPlacements) {
    check_all({{"set_goal", none, 0.5, GIVES(set_goals(scene, number, false))},
               {"set_world_goal", none, 0.5, GIVES(set_goals(scene, number, true))},
               {"a position", no_place, 0.0, GIVES(scene.hero().set_placement({glm::dvec3{number}}))},
               {"a rotation", no_float, 0.0, GIVES(scene.hero().set_placement({.rotation = {1.0F, thrice(number)}}))},
               {"a scale", no_float, 1.0, GIVES(scene.hero().set_placement({.scale = narrow(number)}))},
               {"teleport", no_place, 0.0, GIVES(scene.hero().teleport({glm::dvec3{number}}))},
               {"shift_origin", no_place, 0.0, shift_there_and_back}});
}

TEST(BadNumbers, InTheSurroundings) {
    check_all({{"wind", no_float, 0.0, GIVES(scene.world.wind = thrice(number))},
               {"gravity", no_float, -9.8, GIVES(scene.world.gravity = glm::vec3{0.0F, narrow(number), 0.0F})},
               {"the ground's height", none, 0.0, GIVES(scene.world.ground->position.y = number)},
               {"the ground's normal", none, 1.0, GIVES(scene.world.ground->normal.y = narrow(number))},
               {"a collider's size", none, 0.1, GIVES(scene.collider.size = thrice(number))},
               {"a collider's place", none, 0.3, GIVES(scene.collider.position = glm::dvec3{number})},
               {"a collider's rotation", no_double, 0.0, GIVES(scene.collider.rotation = {1.0F, thrice(number)})}});
}

TEST(BadNumbers, LeaveARagdollToFallAndComeBack) {
    for (const double number : bad_numbers) {
        Scene scene;
        scene.pose().set_ragdoll(1.0F);
        scene.run(1);
        scene.world.wind = scene.world.gravity.emplace(thrice(number));
        scale_legs(scene, number);
        scene.hero().teleport({glm::dvec3{number}, no_rotation, narrow(number)});
        scene.hero().update(number);
        scene.run(2);

        scene.world.wind = {};
        scene.world.gravity.reset();
        scale_legs(scene, 1.0);
        scene.hero().teleport({});
        scene.run(2);
        const Sight fallen{scene};
        EXPECT_EQ(detail::first_not_finite(fallen.numbers), fallen.numbers.size()) << number;

        // From the hips' 1 m less their box's 4 cm, a fall takes 0.44 s, and a little more against damping.
        scene.pose().set_ragdoll(0.0F);
        scene.start();
        scene.rig().set_surroundings(&(scene.world = {.ground = GroundPoint{}}));
        scene.run(1);
        scene.pose().set_ragdoll(1.0F);
        scene.run(24);
        EXPECT_NEAR(scene.hero().model_matrices()[actor::hips][3].y, 0.04F, 0.04F) << number;
    }
}

TEST(BadNumbers, DoNotOutliveAGlideInACrowd) {
    Scene scene;
    Scene twin;
    scene.source->nudge = NAN;
    for (Scene* const each : {&scene, &twin}) {
        each->crowd.set_update_interval(MemberIndex{0}, 3);
        each->run(6);
        each->source->nudge = 0.0;
        each->run(6);
    }
    EXPECT_TRUE(
        near(scene.crowd.palette(MemberIndex{0})[actor::hand], twin.crowd.palette(MemberIndex{0})[actor::hand]));
}

TEST(BadNumbers, AddNothingToAWearersClock) {
    Wardrobe wardrobe;
    Outfit outfit;
    outfit.body.source = "body";
    wardrobe.define("plain", outfit);
    Wearer wearer{wardrobe};
    wearer.wear("plain");
    double clock = 0.0;
    // Before its first instance, with one, after that has gone, and with the next.
    for (const bool is_published : {false, true, false, true}) {
        is_published ? static_cast<void>(must(wardrobe.publish("body", actor::model())))
                     : static_cast<void>(wardrobe.remove("body"));
        for (const double number : bad_numbers) {
            wearer.update(no_step(number) ? number : 0.5);
            clock += no_step(number) ? 0.0 : 0.5;
        }
        EXPECT_EQ(wearer.instance() != nullptr, is_published);
        EXPECT_EQ(wearer.clock(), clock);
    }
}

TEST(HugeFrames, TravelInFullAndKeepTheirEventsWithinBounds) {
    Instance instance{actor::model()};
    instance.animator().set_root_motion({.bone = actor::hips});
    for (const double speed : {1.0, -1.0}) {
        must(instance.animator().play("walk", {.speed = speed}));
        instance.advance(1e8 + 0.1);
        EXPECT_NEAR(instance.root_motion().translation.z, speed * (1e8 + 0.1), 1e-3);
        EXPECT_EQ(instance.animator().events().size(), 10'000U);
    }
    must(instance.animator().play("wave", {.layer = 1}));
    instance.advance(1e8);
    EXPECT_EQ(instance.animator().events().size(), 16'384U);
}

/// Flat ground with a wall, which can be made to give a bad number in any of its answers.
struct FaultyWorld final : World {
    FaultyWorld() { add_block(wall, {-5, 0, 3}, {5, 3, 4}); }

    std::optional<WorldHit> cast(const Sweep& sweep) const noexcept override { return hit ? hit : wall.cast(sweep); }
    double ground_height(double /*x*/, double /*z*/) const noexcept override { return ground; }
    std::optional<double> water_level() const noexcept override { return water; }

    MeshWorld wall;
    std::optional<WorldHit> hit;
    double ground = 0.0;
    std::optional<double> water;
};

struct StageFaults {
    FaultyWorld world;
    StageInput input{.lock = {.click = true}, .body = {.move = {0.0F, 1.0F}}};
    double seconds = frame;
};

TEST(BadNumbers, LeaveAStageFiniteAndAbleToWalk) {
    using Fault = std::function<void(StageFaults&, Stage&, double)>;
    const std::vector<Fault> faults{
        [](auto& given, Stage&, double number) { given.seconds = number; },
        [](auto& given, Stage&, double number) {
            given.input.body.move = glm::vec2{given.input.rise = narrow(number)};
        },
        [](auto& given, Stage&, double number) {
            given.input.look = {thrice(number), thrice(number), narrow(number)};
        },
        [](auto& given, Stage&, double number) {
            given.input.root_motion = RootMotion{glm::dvec3{number}, number};
        },
        [](auto& given, Stage&, double number) { given.world.hit = WorldHit{number}; },
        [](auto& given, Stage&, double number) {
            given.world.hit = WorldHit{0.5, glm::dvec3{number}};
        },
        [](auto& given, Stage&, double number) { given.world.ground = number; },
        [](auto& given, Stage&, double number) { given.world.water = number; },
        [](auto&, Stage& stage, double number) { stage.teleport(glm::dvec3{number}, number); },
    };
    const FaultyWorld sound;
    const Stage fresh = must(Stage::create());
    for (std::size_t fault = 0; fault < faults.size(); ++fault) {
        for (const double number : bad_numbers) {
            SCOPED_TRACE(testing::Message() << "fault " << fault << " with " << number);
            Stage stage = fresh;
            StageFaults given;
            faults[fault](given, stage, number);
            for (const ViewMode mode : {ViewMode::follow, ViewMode::free, ViewMode::follow}) {
                stage.set_mode(mode);
                stage.update(given.world, given.input, given.seconds);
                stage.update(sound, {}, frame);
                ASSERT_TRUE(detail::is_finite(view_matrix(stage.view(), stage.origin())));
                ASSERT_TRUE(std::isfinite(stage.body().position().x + stage.body().position().y + stage.clock()));
            }
            // At 20 m/s² it is up to 1.4 m/s within four steps.
            stage.teleport(glm::dvec3{0.0}, 0.0);
            stage.update(sound, {.body = {.move = {0.0F, 1.0F}}}, 0.15);
            EXPECT_TRUE(near(glm::vec3{stage.body().velocity()}, 1.4F * z_axis, 1e-3F));
            EXPECT_LT(glm::distance(stage.view().eye, stage.origin()), 257.0);
        }
    }
}

TEST(BulletWorlds, CanHaveNoBodies) {
    const Rig rig;
    const std::unique_ptr<PhysicsWorld> world = bullet_physics()->create_world(rig);
    ASSERT_NE(world, nullptr);
    world->step({.ground = GroundPlane{}}, {});
}

}  // namespace
}  // namespace sinew::test
