// Bodies and springs in a game's world. Each test runs on a chain of each kind.

#include "src/floats.hpp"
#include "tests/support/frame_times.hpp"
#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/surroundings.hpp>

#include <functional>

namespace sinew::test {
namespace {

constexpr BoneIndex root{0};
constexpr float link_length = 0.2F;
constexpr float radius = 0.05F;
constexpr float damping = 0.9F;
constexpr float drag = 0.1F;
constexpr float spring_pull = 0.2F;
constexpr glm::dvec3 far_away{1e7, 0.0, -1e7};

using Path = std::function<Placement(double)>;
using Tips = std::vector<glm::vec3>;

glm::vec3 tip_of(const Instance& instance) { return instance.model_matrices().back()[3]; }

Path straight(const glm::dvec3& velocity, const glm::dvec3& start = glm::dvec3{0.0}, float scale = 1.0F) {
    return [=](double time) { return Placement{start + velocity * time, no_rotation, scale}; };
}

/// Where the tip is in model space at each sixth of a second.
Tips follow(Instance& instance, const Path& path, double rate = 60.0, int sixths = 9) {
    instance.set_placement(path(0.0));
    instance.evaluate();
    Tips tips;
    FrameTimes times{rate};
    while (std::ssize(tips) < sixths) {
        const double seconds = times.next();
        instance.set_placement(path(times.now()));
        instance.update(seconds);
        if (times.is_shared()) {
            tips.push_back(tip_of(instance));
        }
    }
    return tips;
}

Tips follow(Instance&& instance, const Path& path, double rate = 60.0) { return follow(instance, path, rate); }

float largest_gap(const Tips& first, const Tips& second) {
    float gap = 0.0F;
    for (std::size_t index = 0; index < first.size(); ++index) {
        const float distance = glm::distance(first[index], second[index]);
        gap = std::isnan(gap) || distance < gap ? gap : distance;
    }
    return gap;
}

class Chain : public testing::TestWithParam<std::string> {
protected:
    static bool has_springs() { return GetParam() == "springs"; }

    /// Links in a row from `top`, each with a ball at its end.
    static ModelBuilder chain(int links = 3, const glm::vec3& top = y_axis, const glm::vec3& way = -y_axis) {
        ModelBuilder builder;
        BoneIndex bone = add_bone(builder, "link", add_bone(builder, "root"), top);
        builder.rig.bodies = {{.bone = root, .size = glm::vec3{0.0F}, .rest = {top}}};
        builder.rig.springs.emplace_back();
        builder.rig.physics.iterations = 50;  // With 10, a small ball on a long link sags by 2 mm.
        const glm::vec3 link = way * link_length;
        for (int index = 0; index < links; ++index) {
            const glm::vec3 head = top + link * static_cast<float>(index);
            builder.rig.springs[0].joints.push_back({bone, link, 0.0F, -spring_pull * y_axis, drag, radius});
            builder.rig.bodies.push_back({.bone = bone,
                                          .mode = BodyMode::drives_bone,
                                          .size = glm::vec3{radius},
                                          .rest = {head + link},
                                          .linear_damping = damping,
                                          .angular_damping = damping,
                                          .friction = 0.0F,
                                          .collides_with = 0});
            builder.rig.joints.push_back({.first = BodyIndex{builder.rig.joints.size()},
                                          .second = BodyIndex{builder.rig.joints.size() + 1},
                                          .rest = {head},
                                          .angular = {glm::vec3{1}, glm::vec3{-1}}});
            bone = add_bone(builder, "link", bone, link);
        }
        return builder;
    }

    Instance simulated(const ModelBuilder& builder = chain()) {
        Instance instance{must(builder.build()),
                          {.physics = has_springs() ? nullptr : bullet_physics(), .springs = has_springs()}};
        instance.rig_solver().set_surroundings(&world);
        return instance;
    }

    /// Where the tip comes to rest.
    static glm::vec3 settled(Instance&& instance, const Placement& placement = {}) {
        return follow(
                   instance, [&](double /*time*/) { return placement; }, 30.0, 42)
            .back();
    }

    Surroundings world;
};
INSTANTIATE_TEST_SUITE_P(Of, Chain, testing::Values("springs", "bodies"), [](const auto& kind) { return kind.param; });

TEST_P(Chain, SwingsAlikeAtAnyFrameRateWhetherItsBoneOrItsPlacementMoves) {
    const auto swing = [this](bool by_bone, double rate) {
        Instance instance = simulated();
        if (by_bone) {
            instance.play(clip_of({linear_channel("root", Property::translation, {0, 4}, {0, 0, 0, 4, 0, 2})}));
        }
        const glm::vec3 velocity{1.0F, 0.0F, 0.5F};
        Tips tips = follow(instance, straight(by_bone ? glm::vec3{0.0F} : velocity), rate, 18);
        for (std::size_t index = 0; by_bone && index < tips.size(); ++index) {
            tips[index] -= velocity * (static_cast<float>(index + 1) / 6.0F);
        }
        return tips;
    };
    const Tips expected = swing(true, 60.0);
    EXPECT_LT(expected[1].x, -0.1F) << "it must be swinging";
    float gap = 0.0F;
    for (const double rate : {30.0, 60.0, 144.0, 1200.0, FrameTimes::uneven}) {
        for (const bool by_bone : {true, false}) {
            const float this_gap = largest_gap(swing(by_bone, rate), expected);
            EXPECT_LT(this_gap, 1e-3F) << rate << " " << by_bone;
            gap = std::max(gap, this_gap);
        }
    }
    RecordProperty("largest_gap_mm", std::to_string(gap * 1000.0F));
}

TEST_P(Chain, TrailsWithoutJitterAtASteadySpeedThroughUnevenFramesStallsAndJumps) {
    Instance instance = simulated(chain(1));
    glm::dvec3 position = far_away;
    Random random{1};
    glm::vec3 steady{0.0F};
    for (int frame = 0; frame < 600; ++frame) {
        const double seconds =
            frame % 50 == 49 ? 1.5 : std::pow(10.0, static_cast<double>(random.number(-4.0F, -1.0F)));
        position.x += 3.0 * seconds + (frame == 549 ? 500.0 : 0.0);
        instance.set_placement({position});
        instance.update(seconds);
        steady = frame <= 450 ? tip_of(instance) : steady;
        ASSERT_TRUE(near(tip_of(instance), steady, 1e-4F)) << frame;
    }
    EXPECT_LT(steady.x, -0.05F);
    // It stays on its root too, rather than a step ahead or behind.
    EXPECT_TRUE(near(position_of(instance.model_matrices()[1]), y_axis, 2e-3F));
}

TEST_P(Chain, FeelsItsShareOfTheMotion) {
    const auto with_inertia = [this](float share, double speed) {
        Instance instance = simulated();
        instance.rig_solver().set_inertia(share);
        return follow(instance, straight({speed, 0, 0}));
    };
    EXPECT_LT(largest_gap(with_inertia(0.25F, 4.0), with_inertia(1.0F, 1.0)), 1e-4F);
    EXPECT_LT(largest_gap(with_inertia(0.0F, 4.0), with_inertia(1.0F, 0.0)), 1e-4F);
}

TEST_P(Chain, SwingsOutWhenThePlacementTurnsAsWhenItsBoneDoes) {
    const ModelBuilder builder = chain(2, {0.5F, 1, 0});
    const auto heading = [](double time) { return turn(2.0F * static_cast<float>(time), y_axis); };
    const glm::vec3 tip = follow(simulated(builder), [&](double time) { return Placement{{}, heading(time)}; }).back();
    Instance by_bone = simulated(builder);
    by_bone.evaluate();
    for (int frame = 1; frame <= 180; ++frame) {
        by_bone.overrides().set_rotation(root, heading(frame / 120.0));
        by_bone.update(1.0 / 120.0);
    }
    EXPECT_GT(glm::distance(tip, glm::vec3{0.5F, 0.6F, 0}), 0.05F);
    EXPECT_TRUE(near(heading(1.5) * tip, tip_of(by_bone), 1e-3F));
}

TEST_P(Chain, IsTheSameFarAwayAtAnyScaleAndThroughOriginShifts) {
    const Tips expected = follow(simulated(), straight({1, 0, 0}));
    EXPECT_LT(largest_gap(follow(simulated(), straight({1, 0, 0}, far_away)), expected), 1e-5F);
    EXPECT_LT(largest_gap(follow(simulated(), straight({8, 0, 0}, far_away, 8.0F)), expected), 1e-5F);
    Instance instance = simulated();
    const auto shifting = [&](double time) {
        instance.shift_origin({0.25, 0, 0});
        return Placement{{time - 0.25 * std::round(time * 60.0 + 1.0), 0, 0}};
    };
    EXPECT_LT(largest_gap(follow(instance, shifting), expected), 1e-5F);
    const auto growing = [](double time) { return Placement{far_away, no_rotation, 1.0F + static_cast<float>(time)}; };
    EXPECT_LT(largest_gap(follow(simulated(), growing), follow(simulated(), straight({}))), 1e-5F);
}

TEST_P(Chain, IsNotJerkedByAResetAtARun) {
    ModelBuilder builder = chain(1);
    builder.rig.bodies[1].linear_damping = builder.rig.springs[0].joints[0].drag = 0.0F;
    Instance instance = simulated(builder);
    follow(instance, straight({1, 0, 0}));
    instance.teleport({far_away});
    instance.rig_solver().reset_physics();
    const Tips hanging(9, y_axis * (1.0F - link_length));
    EXPECT_LT(largest_gap(follow(instance, straight({0, 0, 2}, far_away)), hanging), 1e-3F);
}

TEST_P(Chain, SwingsOnUndisturbedThroughTeleportsNearAndFar) {
    Instance walking = simulated();
    Instance jumping = simulated();
    Placement base;
    for (int frame = 0; frame < 90; ++frame) {
        const glm::vec3 way{static_cast<float>(frame) / 60.0F, 0, 0};
        walking.set_placement({way});
        if (frame == 20 || frame == 50) {
            base = frame == 20 ? Placement{{0, 0, 0.2}} : Placement{far_away, turn(2, y_axis)};
            jumping.teleport({base.position + glm::dvec3{base.rotation * way}, base.rotation});
        } else {
            jumping.set_placement({base.position + glm::dvec3{base.rotation * way}, base.rotation});
        }
        walking.update(1.0 / 60.0);
        jumping.update(1.0 / 60.0);
        ASSERT_TRUE(near(tip_of(jumping), tip_of(walking), 1e-4F)) << frame;
    }
    EXPECT_GT(std::abs(tip_of(walking).x), 0.005F);
}

TEST_P(Chain, HangsAlongTheWorldsGravity) {
    const Placement tilted{far_away, turn(0.5F, z_axis)};
    const auto hangs = [&](const glm::vec3& down) {
        return near(settled(simulated(chain(1)), tilted), y_axis + glm::conjugate(tilted.rotation) * down * link_length,
                    1e-3F);
    };
    EXPECT_TRUE(hangs(-y_axis));
    world.gravity = {0, -12, 9};
    EXPECT_TRUE(hangs({0, -0.8F, 0.6F}));
}

TEST_P(Chain, LeansUntilItsWeightBalancesTheWind) {
    world.wind = {2, 0, 0};
    const glm::vec3 pull =
        has_springs() ? glm::vec3{2 * drag, -spring_pull, 0} : glm::vec3{-2 * std::log(1 - damping), -9.8F, 0};
    EXPECT_TRUE(near(settled(simulated(chain(1))), y_axis + glm::normalize(pull) * link_length, 2e-3F));
}

TEST_P(Chain, LiesOnTheGroundAndOnEachKindOfCollider) {
    // Let go from level, the ball stops 0.12 below its root and 0.16 to the side.
    const auto rests = [this] {
        return near(settled(simulated(chain(1, y_axis, x_axis)), {far_away, no_rotation, 2.0F}), {0.16F, 0.88F, 0},
                    2e-3F);
    };
    const glm::dvec3 contact = far_away + 2.0 * glm::dvec3{0.16, 0.83, 0};
    world.ground = {{0, contact.y, 0}};
    EXPECT_TRUE(rests());
    world.ground.reset();
    EXPECT_FALSE(rests());
    for (const Shape shape : {Shape::sphere, Shape::box, Shape::capsule}) {
        const WorldCollider collider{
            shape, {1, 3, 2}, contact - glm::dvec3{0, 1, 0}, turn(glm::half_pi<float>(), z_axis)};
        world.colliders = {&collider, 1};
        EXPECT_TRUE(rests()) << static_cast<int>(shape);
    }
}

TEST_P(Chain, IsPushedAlikeAtAnyFrameRateByAMovingCollider) {
    WorldCollider collider{.size = glm::vec3{0.1F}};
    world.colliders = {&collider, 1};
    const auto pushing = [&](double time) {
        collider.position = {0.2 * time - 0.2, 0.8, 0};
        return Placement{};
    };
    const Tips expected = follow(simulated(chain(1)), pushing);
    EXPECT_GT(expected.back().x, 0.1F);
    EXPECT_LT(largest_gap(follow(simulated(chain(1)), pushing, FrameTimes::uneven), expected), 1e-3F);
}

TEST_P(Chain, ThatRestsBelowTheGroundIgnoresIt) {
    world.ground.emplace();
    EXPECT_TRUE(near(settled(simulated(chain(1, -y_axis, x_axis))), {0, -1.2F, 0}, 1e-3F));
    world.ground->position.y = -1.17;
    EXPECT_TRUE(near(settled(simulated(chain(1, -y_axis, x_axis))), {0.16F, -1.12F, 0}, 2e-3F));
}

TEST_P(Chain, StaysFiniteAndRecoversWhateverTheHostPasses) {
    Instance instance = simulated();
    Random random{2};
    const auto wild = [&random] {
        const std::array odd{NAN, INFINITY, -INFINITY, 0.0F, 3e38F, -1e20F, 1e6F, 1e-40F};
        return random.below(8) == 0 ? odd[random.below(odd.size())] : random.number(-2.0F, 2.0F);
    };
    const auto vector = [&] { return glm::vec3{wild(), wild(), wild()}; };
    std::vector<WorldCollider> colliders;
    for (int frame = 0; frame < 600; ++frame) {
        colliders.assign(random.below(3),
                         {static_cast<Shape>(random.below(3)), vector(), vector(), {wild(), vector()}});
        world = {vector(), vector(), GroundPoint{vector(), vector()}, colliders};
        instance.set_placement({vector(), {wild(), vector()}, wild()});
        instance.shift_origin(vector());
        instance.rig_solver().set_inertia(wild());
        instance.update(static_cast<double>(wild()) / 20.0);
        for (const glm::mat4& matrix : instance.model_matrices()) {
            ASSERT_TRUE(detail::is_finite(matrix)) << frame;
        }
    }
    EXPECT_GT(instance.rig_solver().blow_up_count(), 0U);
    world = {};
    EXPECT_TRUE(near(settled(std::move(instance)), {0, 0.4F, 0}, 0.01F));
}

}  // namespace
}  // namespace sinew::test
