#include "tests/support/models.hpp"

#include <sinew/readers/blockbench/molang.hpp>
#include <sinew/runtime/bake.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/matrices.hpp>
#include <sinew/runtime/physics/bullet.hpp>

namespace sinew::test {
namespace {

using glm::vec3;

constexpr float tolerance = 0.0005F;

/// Bones "0", "1" and so on, each a metre along x from the one before.
ModelBuilder chain(int count) {
    ModelBuilder builder;
    BoneIndex parent;
    for (int bone = 0; bone < count; ++bone) {
        parent = add_bone(builder, std::to_string(bone), parent, bone == 0 ? vec3{0} : x_axis);
    }
    return builder;
}

Channel turning(const std::string& bone, std::vector<float> times, const std::vector<float>& angles,
                Interpolation interpolation = Interpolation::linear) {
    Curve curve{interpolation, std::move(times)};
    for (const float angle : angles) {
        curve.values.insert(curve.values.end(), {0, 0, angle});
    }
    return {{bone}, Property::euler, curve, Basis::rest};
}

Channel stepping(const std::string& name, Property property, std::vector<float> times, std::vector<float> values) {
    return {{name}, property, Curve{Interpolation::step, std::move(times), std::move(values)}};
}

/// A channel whose first component is the formula.
Channel computing(const std::string& name, Property property, const std::string& molang) {
    Keyframe key;
    key.value[0] = {1, must(compile_molang(molang))};
    return {{name}, property, Keyframes{{key}}, Basis::rest};
}

ClipPtr lasting(float seconds, std::vector<Channel> channels) {
    return must(ClipBuilder{.channels = std::move(channels), .duration = seconds}.build());
}

const Curve* curve_of(const Clip& clip, const std::string& name, Property property) {
    for (const Channel& channel : clip.channels()) {
        if (channel.target.name == name && channel.property == property) {
            return &std::get<Curve>(channel.source);
        }
    }
    return nullptr;
}

/// A clip baked without a warning, and played with no rig at all.
class Baked {
public:
    Baked(ModelPtr given, ClipPtr clip, const BakeKeysOptions& options = {})
        : model(std::move(given)), source(std::move(clip)), options_(options) {
        const Result<ClipPtr> result = bake_keys(source, model, options);
        keys = must(result);
        for (const Diagnostic& warning : result.warnings()) {
            ADD_FAILURE() << warning.message();
        }
        for (const Channel& channel : keys->channels()) {
            const std::vector<float>& times = std::get<Curve>(channel.source).times;
            EXPECT_EQ(std::adjacent_find(times.begin(), times.end()), times.end());
            EXPECT_EQ(channel.basis, Basis::absolute);
        }
    }

    [[nodiscard]] Pose pose(double time) const {
        Pose out{*model};
        sample(Binding{*model, keys}, time, out);
        return out;
    }

    [[nodiscard]] std::vector<glm::mat4> matrices(double time) const {
        std::vector<glm::mat4> out(model->skeleton().size());
        compute_model_matrices(pose(time), out);
        return out;
    }

    [[nodiscard]] vec3 tip(double time) const { return position_of(matrices(time).back()); }

    /// How far any bone, or a point 5 cm along one of its axes, strays from where an instance has it.
    [[nodiscard]] float worst_error(double step = 0.00371) const {
        Instance instance{model, {.physics = options_.physics, .springs = options_.springs}};
        instance.play(source);
        instance.evaluate();
        float worst = 0;
        for (int frame = 0; frame * step <= keys->duration(); ++frame, instance.update(step)) {
            const std::vector<glm::mat4> baked = matrices(frame * step);
            for (std::size_t bone = 0; bone < baked.size(); ++bone) {
                const glm::mat4 error = baked[bone] - instance.model_matrices()[bone];
                for (int axis = 0; axis < 3; ++axis) {
                    worst = std::max(worst, glm::length(error[3] + 0.05F * error[axis]));
                }
            }
        }
        return worst;
    }

    ModelPtr model;
    ClipPtr source;
    ClipPtr keys;

private:
    BakeKeysOptions options_;
};

TEST(BakeKeys, FollowsSpinsOfWholeTurnsBetweenFrames) {
    for (const float turns : {0.4F, 15.0F, 30.0F, 60.0F, 90.0F}) {
        const float speed = turns * glm::two_pi<float>();
        const Baked baked{must(chain(2).build()), clip_of({turning("0", {0, 0.2F}, {0, 0.2F * speed})})};
        for (int step = 0; step < 200; ++step) {
            const float time = 0.000997F * static_cast<float>(step);
            ASSERT_TRUE(near(baked.tip(time), {std::cos(speed * time), std::sin(speed * time), 0}, tolerance)) << turns;
        }
        // Each key may be two radians from the next.
        EXPECT_LE(curve_of(*baked.keys, "0", Property::rotation)->times.size(), 2 + 0.2F * speed) << turns;
    }
}

TEST(BakeKeys, HoldsItsToleranceBetweenKeysAtTheEndOfALongChain) {
    std::vector<Channel> channels;
    for (int bone = 0; bone < 12; ++bone) {
        // All bend alike, so their errors add up.
        Channel& channel =
            channels.emplace_back(turning(std::to_string(bone), {0, 1}, {0, 0.1F}, Interpolation::eased));
        std::get<Curve>(channel.source).eases.assign(6, {0.8F, 0, 0.2F, 1});
    }
    std::size_t fewer_keys = 0;
    for (const float metres : {0.05F, 0.005F, tolerance}) {
        const Baked baked{must(chain(13).build()), clip_of(channels), {.tolerance = metres}};
        const float error = baked.worst_error();
        EXPECT_LE(error, metres);
        EXPECT_GT(error, metres / 20) << "it keeps far more keys than it needs";
        const std::size_t count = curve_of(*baked.keys, "0", Property::rotation)->times.size();
        EXPECT_GT(count, std::exchange(fewer_keys, count));
    }
}

TEST(BakeKeys, MeasuresItsErrorAtDistantVerticesAndThroughScales) {
    ModelBuilder builder = chain(2);
    builder.bones[0].rest.scale = vec3{50};
    add_vertex(builder, {80, 0, 0}, {{PaletteIndex{1U}, 1}});
    Channel swing = turning("1", {0, 1}, {0, 0.2F}, Interpolation::eased);
    std::get<Curve>(swing.source).eases.assign(6, {1.0F / 3, 0, 2.0F / 3, 1});  // The smoothstep.
    const Baked baked{must(builder.build()), clip_of({swing})};
    for (int step = 0; step < 300; ++step) {
        const float time = static_cast<float>(step) / 299;
        const float angle = 0.2F * time * time * (3 - 2 * time);
        const vec3 vertex = baked.matrices(time)[1] * glm::vec4{0.6F, 0, 0, 1};
        ASSERT_TRUE(near(vertex, {50 + 30 * std::cos(angle), 30 * std::sin(angle), 0}, tolerance)) << time;
    }
}

TEST(BakeKeys, AJumpStaysAJumpWhetherOrNotAKeyMarksIt) {
    for (const Channel& jump : {
             turning("0", {0, 0.41F}, {0, glm::pi<float>()}, Interpolation::step),
             linear_channel("1", Property::translation, {0, 0.41F, 0.41F}, {1, 0, 0, 1, 0, 0, -1, 0, 0}),
             computing("1", Property::translation, "query.anim_time < 0.41 ? 0 : -2"),
         }) {
        const Baked baked{must(chain(2).build()), lasting(1, {jump})};
        EXPECT_TRUE(near(baked.tip(0.41 - 2e-6), x_axis));
        EXPECT_TRUE(near(baked.tip(0.41 + 2e-6), -x_axis));
        EXPECT_LE(std::get<Curve>(baked.keys->channels().at(0).source).times.size(), 4U);
    }
}

TEST(BakeKeys, FollowsTheMomentForWhichAKeyframeSnaps) {
    const Keyframes keyframes{.keys = {{0}, {0.5F, {KeyValue{5}}}, {1, {KeyValue{10}}}}, .snap = 0.001F};
    const Baked baked{must(chain(1).build()), clip_of({{{"0"}, Property::translation, keyframes}})};
    for (const auto& [time, x] : {std::pair{0.4989, 4.989F}, {0.4991, 5}, {0.5009, 5}, {0.5011, 5.011F}}) {
        EXPECT_NEAR(baked.tip(time).x, x, tolerance) << time;
    }
}

TEST(BakeKeys, FoldsInInheritanceConstraintsGazeBoneMorphsAndSwitchedIk) {
    ModelBuilder builder = chain(3);
    const BoneIndex root{0U}, knee{1U}, foot{2U};
    builder.bones[1].rest.rotation = turn(0.5F, z_axis);
    const BoneIndex goal = add_bone(builder, "goal", {}, {1, 1, 0});
    const BoneIndex heir = add_bone(builder, "heir", root, y_axis);
    const BoneIndex watcher = add_bone(builder, "watcher", {}, z_axis);
    const BoneIndex eye = add_bone(builder, "eye", foot, y_axis);
    builder.rig.ik_chains = {
        {.name = "leg", .goal = goal, .effector = foot, .links = {{knee}, {root}}, .solver = IkSolver::two_bone}};
    builder.rig.inheritances = {{.bone = heir, .source = goal, .translation = -0.5F}};
    builder.rig.constraints = {{.bone = watcher, .source = goal, .kind = Constraint::Kind::aim}};
    builder.rig.gaze = Gaze{.head = foot, .left_eye = eye};
    builder.morphs = {{.name = "twist", .bones = {{heir, z_axis, turn(1, x_axis)}}}};
    const Baked baked{must(builder.build()), clip_of({linear_channel("goal", Property::translation, {0, 1},
                                                                     {0, 0, 0, -0.5F, -1.5F, 0.4F}, Basis::model_axes),
                                                      stepping("leg", Property::ik, {0, 0.4F, 0.6F}, {1, 0, 1}),
                                                      linear_channel("twist", Property::morph, {0, 1}, {0, 1}),
                                                      linear_channel("", Property::gaze, {0, 1}, {-2, 0, 2, 1})})};
    EXPECT_LE(baked.worst_error(), tolerance);
    EXPECT_TRUE(near(position_of(baked.matrices(0.8)[foot]), {0.6F, -0.2F, 0.32F}, tolerance));
    EXPECT_EQ(curve_of(*baked.keys, "twist", Property::morph), nullptr);
    EXPECT_EQ(curve_of(*baked.keys, "leg", Property::ik), nullptr);
}

TEST(BakeKeys, KeepsShearMirrorsAndWhatMovesBeneathAScaleOfZero) {
    const Baked baked{must(chain(4).build()),
                      clip_of({linear_channel("0", Property::scale, {0, 0.3F, 0.5F, 1},
                                              {1, 3, 1, 0, 0, 0, 0, 0, 0, -2, 1, 1}, Basis::rest),
                               turning("1", {0, 1}, {0.5F, 4}), turning("2", {0, 0.4F, 1}, {0, 1, -1}),
                               linear_channel("2", Property::free_rotation, {0.6F, 1}, {0, 0.3F})})};
    EXPECT_LE(baked.worst_error(), tolerance);
}

TEST(BakeKeys, HidesABoneByItsScale) {
    const Baked baked{must(chain(3).build()),
                      clip_of({stepping("1", Property::bone_visibility, {0, 0.5F, 1}, {1, 0, 1})})};
    EXPECT_EQ(baked.tip(0.4999), 2.0F * x_axis);
    EXPECT_EQ(baked.tip(0.5), x_axis);
    EXPECT_EQ(baked.tip(0.9999), x_axis);
    EXPECT_EQ(baked.tip(1), 2.0F * x_axis);
}

TEST(BakeKeys, GivesMorphsTheirFinalWeights) {
    ModelBuilder builder = chain(1);
    add_vertex(builder, x_axis, {{PaletteIndex{0U}, 1}});
    builder.morphs = {{.name = "member", .positions = {{0, x_axis}}},
                      {.name = "group", .group = {{MorphIndex{0U}, 0.5F}}},
                      {.name = "binary", .positions = {{0, y_axis}}, .response = MorphResponse::binary},
                      {.name = "silenced", .positions = {{0, z_axis}}},
                      {.name = "usually on", .group = {{MorphIndex{3U}}}, .default_weight = 1}};
    const Baked baked{must(builder.build()), clip_of({linear_channel("member", Property::morph, {0, 1}, {0, 1}),
                                                      linear_channel("group", Property::morph, {0.5F, 1}, {0, 1}),
                                                      linear_channel("binary", Property::morph, {0, 1}, {0, 0.7F}),
                                                      linear_channel("usually on", Property::morph, {0}, {0})})};
    EXPECT_NEAR(baked.pose(0.25).morph(MorphIndex{0U}), 0.25F, tolerance);
    EXPECT_NEAR(baked.pose(0.75).morph(MorphIndex{0U}), 1.0F, tolerance);
    EXPECT_EQ(baked.pose(0.7142).morph(MorphIndex{2U}), 0.0F);
    EXPECT_EQ(baked.pose(0.7143).morph(MorphIndex{2U}), 1.0F);
    EXPECT_EQ(curve_of(*baked.keys, "group", Property::morph), nullptr);
    EXPECT_NE(curve_of(*baked.keys, "silenced", Property::morph), nullptr);
}

TEST(BakeKeys, MovesAGroupsMembersOnceWhateverElseTheGroupDoes) {
    for (const Morph& other_work : {Morph{.uvs = {{0, glm::vec4{1}}}}, Morph{.materials = {MaterialOffset{}}}}) {
        ModelBuilder builder = chain(1);
        add_vertex(builder, x_axis, {{PaletteIndex{0U}, 1}});
        builder.morphs = {{.name = "member", .positions = {{0, x_axis}}}, other_work};
        builder.morphs[1].name = "joy";
        builder.morphs[1].group = {{MorphIndex{0U}}};
        const Baked baked{must(builder.build()), clip_of({linear_channel("joy", Property::morph, {0, 1}, {0, 1})})};
        EXPECT_NEAR(baked.pose(0.5).morph(MorphIndex{0U}), 0.5F, tolerance);
        EXPECT_EQ(curve_of(*baked.keys, "joy", Property::morph), nullptr);
    }
}

TEST(BakeKeys, KeepsPlainCurvesExactlyUnlessTheRigTouchesThem) {
    ModelBuilder builder = chain(3);
    builder.numbers = {"speed"};
    builder.rig.inheritances = {{.bone = BoneIndex{2U}, .source = BoneIndex{1U}, .translation = 1}};
    // It is at rest at each key, and so moves its heir only between them.
    const Curve bump{Interpolation::cubic, {0, 0.02F}, {0, 0, 0, 1, 0, 0, 0, 9, 0, 0, -9, 0, 1, 0, 0, 0, 0, 0}};
    ClipBuilder clip{.name = "mixed", .events = {{0.5F, "step"}}, .playback = Playback::loop};
    clip.channels = {{{"1"}, Property::translation, bump},
                     stepping("0", Property::scale, {0, 0.3F}, {1, 1, 1, 2, 2, 2}),
                     linear_channel("0", Property::translation, {0, 0.5F, 1}, {0, 0, 0, 1, 0, 0, 2, 0, 0}),
                     linear_channel("speed", Property::number, {0, 1}, {3, 4}),
                     linear_channel("2", Property::translation, {0, 1}, {1, 0, 0, 1, 0, 1})};
    const Baked baked{must(builder.build()), must(clip.build())};
    for (const Channel& channel : std::span{clip.channels}.first(4)) {
        const Curve* const kept = curve_of(*baked.keys, channel.target.name, channel.property);
        const auto& given = std::get<Curve>(channel.source);
        ASSERT_NE(kept, nullptr);
        EXPECT_EQ(std::tie(kept->interpolation, kept->times, kept->values),
                  std::tie(given.interpolation, given.times, given.values));
    }
    EXPECT_EQ(baked.keys->channels().size(), 5U);
    EXPECT_LE(baked.worst_error(), tolerance);
    EXPECT_EQ(baked.keys->name(), "mixed");
    EXPECT_EQ(baked.keys->events().size(), 1U);
    EXPECT_EQ(baked.keys->playback(), Playback::loop);
}

TEST(BakeKeys, SimulatesBodiesAndSpringsOnlyIfAsked) {
    ModelBuilder builder = chain(2);
    const BoneIndex stone = add_bone(builder, "stone");
    builder.rig.springs = {{.joints = {{.bone = BoneIndex{1U}, .tail = x_axis, .gravity = -y_axis}}}};
    builder.rig.bodies = {{.bone = stone, .mode = BodyMode::drives_bone}};
    const ModelPtr model = must(builder.build());
    // The root's jump lies between two frames of the simulation.
    const ClipPtr clip = lasting(0.5F, {turning("0", {0, 0.205F}, {0, 1}, Interpolation::step)});

    EXPECT_EQ(Baked(model, clip).keys->channels().size(), 1U);
    const Baked baked{model, clip, {.physics = bullet_physics(), .springs = true}};
    EXPECT_LE(baked.worst_error(1.0 / 60), tolerance);
    EXPECT_NEAR(baked.tip(0.5).y, -9.8F / 8, 0.03F);
    EXPECT_NE(curve_of(*baked.keys, "1", Property::rotation), nullptr);
    EXPECT_TRUE(near(position_of(baked.matrices(0.2049)[1]), x_axis));
}

TEST(BakeKeys, PlaysFormulasThatRememberFrameByFrame) {
    const Baked baked{
        must(chain(3).build()),
        lasting(0.5F, {computing("0", Property::translation, "v.n = v.n + 0.01; return v.n * v.n;"),
                       computing("1", Property::translation, "math.random(0, 1)"),
                       computing("2", Property::translation, "v.t = q.anim_time; return math.sin(v.t * 2000);")})};
    EXPECT_LE(baked.worst_error(1.0 / 60), tolerance);
    EXPECT_NEAR(baked.pose(0.5).local(BoneIndex{0U}).translation.x, 0.31F * 0.31F, tolerance);
    // One that merely uses a variable is followed between the frames too.
    EXPECT_NEAR(baked.pose(0.041).local(BoneIndex{2U}).translation.x, 1 + std::sin(glm::radians(82.0F)), tolerance);
}

TEST(BakeKeys, CutsAClipThatNeverEndsUnlessItStandsStill) {
    const ModelPtr model = must(chain(1).build());
    const Result<ClipPtr> cut =
        bake_keys(clip_of({computing("0", Property::translation, "q.life_time")}), model, {.endless_duration = 2});
    EXPECT_TRUE(warns_with(cut, Code::unsupported, "first 2 s"));
    EXPECT_EQ(must(cut)->duration(), 2);
    EXPECT_EQ(curve_of(**cut, "0", Property::translation)->values, (std::vector<float>{0, 0, 0, 2, 0, 0}));

    const Baked still{model, clip_of({computing("0", Property::translation, "q.is_angry + 3")})};
    EXPECT_EQ(still.keys->duration(), 0);
    EXPECT_EQ(still.tip(5), 3.0F * x_axis);
}

TEST(BakeKeys, WarnsOfALoopWhoseLapsDiffer) {
    const auto bake_loop = [](const std::string& formula) {
        ClipBuilder loop = lasting(1, {computing("0", Property::translation, formula)})->edit();
        loop.playback = Playback::loop;
        return bake_keys(must(loop.build()), must(chain(1).build()));
    };
    EXPECT_TRUE(warns_with(bake_loop("q.life_time"), Code::unsupported, "each lap"));
    EXPECT_TRUE(bake_loop("math.sin(q.life_time * 360)").warnings().empty());
    EXPECT_TRUE(bake_loop("q.anim_time").warnings().empty());
}

TEST(BakeKeys, WarnsOfWhatItCannotFollowOrFind) {
    const Result<ClipPtr> baked = bake_keys(
        lasting(0.03F,
                {computing("0", Property::translation, "math.sin(q.anim_time * 1e8)"), turning("tail", {0}, {1})}),
        must(chain(1).build()));
    EXPECT_TRUE(warns_with(baked, Code::limit_exceeded, "may be off by"));
    EXPECT_TRUE(warns_with(baked, Code::unmatched_channel, "tail"));
}

TEST(BakeKeys, ReportsRisingProgressAndCanBeCancelledAtAnyPoint) {
    const ModelPtr model = must(chain(2).build());
    const ClipPtr clip = lasting(0.1F, {computing("0", Property::translation, "math.random(0, 1)"),
                                        linear_channel("1", Property::scale, {0}, {2, 2, 2})});
    std::vector<float> shares;
    std::size_t most_calls = SIZE_MAX;
    const BakeKeysOptions options{.on_progress = [&](float share) {
        shares.push_back(share);
        return shares.size() < most_calls;
    }};
    must(bake_keys(clip, model, options));
    EXPECT_TRUE(std::is_sorted(shares.begin(), shares.end()));
    EXPECT_LT(shares.front(), 0.1F);
    EXPECT_EQ(shares.back(), 1.0F);
    for (most_calls = shares.size(); most_calls > 0; --most_calls) {
        shares.clear();
        EXPECT_TRUE(fails_with(bake_keys(clip, model, options), Code::cancelled));
        EXPECT_EQ(shares.size(), most_calls);
    }
}

TEST(BakeKeys, RefusesWhatIsAbsurd) {
    const ModelPtr model = must(chain(2).build());
    const ClipPtr clip = clip_of({turning("0", {0, 1}, {0, 1})});
    EXPECT_TRUE(fails_with(bake_keys(lasting(1e30F, {}), model), Code::limit_exceeded, {"3600"}));
    EXPECT_TRUE(fails_with(bake_keys(clip, model, {.limits = {.max_unpacked_bytes = 300}}), Code::limit_exceeded,
                           {"max_unpacked_bytes"}));
    for (const float number : {-1.0F, NAN}) {
        EXPECT_TRUE(fails_with(bake_keys(clip, model, {.tolerance = number}), Code::invalid_argument));
        EXPECT_TRUE(fails_with(bake_keys(clip, model, {.endless_duration = number}), Code::invalid_argument));
    }
    EXPECT_TRUE(must(bake_keys(clip, must(ModelBuilder{}.build())))->channels().empty());
}

}  // namespace
}  // namespace sinew::test
