// Each engine's axes are written out here from its own manual, and never taken from `HostSpace`.

#include "tests/support/allocation_counter.hpp"
#include "tests/support/models.hpp"

#include <sinew/runtime/crowd.hpp>
#include <sinew/runtime/hit_shapes.hpp>
#include <sinew/runtime/transfer.hpp>

#include <numbers>

namespace sinew::test {
namespace {

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

struct Engine {
    std::string name;
    HostSpace space;
    glm::vec3 right;  ///< These three are of a character that is not turned.
    glm::vec3 up;
    glm::vec3 forward;
    float metre;
    bool front_is_clockwise;
    float cross_sign;  ///< Whether the cross product of a face's first two edges lies along its normal, or against it.
    float left_yaw;    ///< The sign of the angle about up that turns it to its left.

    /// So many metres to the character's left, above its feet and before it.
    [[nodiscard]] glm::vec3 at(float left, float high, float ahead) const {
        return (-right * left + up * high + forward * ahead) * metre;
    }
    [[nodiscard]] glm::vec3 at(const glm::vec3& own) const { return at(own.x, own.y, own.z); }
    [[nodiscard]] glm::quat turn_left(float angle) const { return turn(angle * left_yaw, up); }
};

std::ostream& operator<<(std::ostream& out, const Engine& engine) { return out << engine.name; }

const std::vector<Engine> engines{
    {"Unity", HostSpace::unity(), x_axis, y_axis, z_axis, 1, true, 1, -1},
    {"Unreal", HostSpace::unreal(), y_axis, z_axis, x_axis, 100, false, -1, -1},
    // Vector3.MODEL_RIGHT is -X, and MODEL_FRONT +Z.
    {"Godot", HostSpace::godot(), -x_axis, y_axis, z_axis, 1, true, -1, 1},
    {"ThreeJs", HostSpace::three_js(), -x_axis, y_axis, z_axis, 1, false, 1, 1},
    // Blender's characters face -Y, with their left hand at +X. Here its unit is a millimetre.
    {"Blender", must(HostSpace::create({.up = Axis::plus_z, .forward = Axis::minus_y, .units_per_metre = 1000})),
     -x_axis, z_axis, -y_axis, 1000, false, 1, 1},
};

constexpr BoneIndex root{0};
constexpr BoneIndex shoulder{1};
constexpr BoneIndex left_hand{2};
constexpr AnchorIndex grip{0};

/// An arm held out to the left, and a badge on the chest that faces forward.
ModelBuilder figure() {
    ModelBuilder builder;
    add_bone(builder, "root");
    add_bone(builder, "shoulder", root, {0.2F, 1.4F, 0});
    add_bone(builder, "left_hand", shoulder, {0.5F, 0, 0});
    for (const glm::vec3& corner : {glm::vec3{0, 1, 0.1F}, {0.1F, 1, 0.1F}, {0, 1.1F, 0.1F}}) {
        add_vertex(builder, corner, {{PaletteIndex{0}, 1}});
        builder.mesh.vertices.tangents.emplace_back(x_axis, 1);
    }
    builder.mesh.indices = {0, 1, 2};
    builder.rig.anchors = {{.name = "grip", .bone = left_hand, .offset = {{0, 0, 0.1F}, turn(quarter_turn, y_axis)}}};
    return builder;
}

class InEngine : public testing::TestWithParam<Engine> {
protected:
    [[nodiscard]] Instance instance_of(const ModelBuilder& builder) const {
        return Instance{must(builder.build()), {.space = engine.space}};
    }
    [[nodiscard]] testing::AssertionResult is_at(const glm::vec3& place, const glm::vec3& own,
                                                 float metres = 1e-5F) const {
        return near(place, engine.at(own), metres * engine.metre);
    }

    const Engine& engine = GetParam();
};

TEST_P(InEngine, TheLeftHandIsOnTheLeftAndTheChestFacesForward) {
    const Instance instance = instance_of(figure());
    EXPECT_TRUE(is_at(position_of(instance.world_matrix(left_hand)), {0.7F, 1.4F, 0}));

    std::array<SkinnedVertex, 3> badge;
    instance.skin(badge);
    const VertexIndex outer = instance.model().mesh().indices[1];
    EXPECT_TRUE(is_at(badge[outer].position, {0.1F, 1, 0.1F}));
    EXPECT_TRUE(near(badge[outer].normal, engine.forward));
    EXPECT_TRUE(is_at(instance.palette()[0] * glm::vec4{0.1F, 1, 0.1F, 1}, {0.1F, 1, 0.1F}));
}

TEST_P(InEngine, AFrontFaceGoesRoundTheScreenAsTheEngineExpects) {
    const Instance instance = instance_of(figure());
    std::array<SkinnedVertex, 3> badge;
    instance.skin(badge);
    const std::vector<VertexIndex> indices = instance.space().indices(instance.model().mesh());

    // Someone who faces the character has its left on their right.
    const auto on_screen = [&](std::size_t corner) {
        const glm::vec3 offset = badge[indices[corner]].position - badge[indices[0]].position;
        return glm::vec2{glm::dot(offset, -engine.right), glm::dot(offset, engine.up)};
    };
    const float counter_clockwise_area = on_screen(1).x * on_screen(2).y - on_screen(1).y * on_screen(2).x;
    EXPECT_NEAR(counter_clockwise_area / engine.metre / engine.metre, engine.front_is_clockwise ? -0.01F : 0.01F, 1e-6);

    const glm::vec3 first = badge[indices[0]].position;
    const glm::vec3 across = glm::cross(badge[indices[1]].position - first, badge[indices[2]].position - first);
    EXPECT_TRUE(near(glm::normalize(across) * engine.cross_sign, engine.forward));
}

TEST_P(InEngine, TheBitangentStillPointsUp) {
    std::array<glm::vec3, 3> normals;
    std::array<glm::vec4, 3> tangents;
    instance_of(figure()).skin({.normals = {normals.data()}, .tangents = {tangents.data()}});
    EXPECT_TRUE(near(glm::vec3{tangents[0]}, -engine.right));
    EXPECT_TRUE(near(glm::cross(normals[0], glm::vec3{tangents[0]}) * tangents[0].w, engine.up));
}

TEST_P(InEngine, EveryKindOfBlendGivesTheSameBody) {
    ModelBuilder builder = figure();
    builder.mesh = {};
    Random random{1};
    for (const SkinBlend blend : {SkinBlend::linear, SkinBlend::spherical, SkinBlend::dual_quaternion}) {
        add_vertex(builder, random.vector(), {{PaletteIndex{1}, 0.3F}, {PaletteIndex{2}, 0.7F}});
        builder.mesh.vertices.blends.push_back(blend);
        builder.mesh.vertices.spherical.push_back({random.vector(), random.vector(), random.vector()});
    }
    builder.mesh.indices = {0, 1, 2};
    Instance own{must(builder.build())};
    Instance hosted = instance_of(builder);

    for (int trial = 0; trial < 20; ++trial) {
        const std::array rotations{random.rotation(), random.rotation()};
        const auto skinned = [&](Instance& instance) {
            instance.overrides().set_rotation(shoulder, rotations[0]);
            instance.overrides().set_rotation(left_hand, rotations[1]);
            instance.evaluate();
            std::array<SkinnedVertex, 3> vertices;
            instance.skin(vertices);
            return vertices;
        };
        const auto expected = skinned(own);
        const auto actual = skinned(hosted);
        for (std::size_t vertex = 0; vertex < 3; ++vertex) {
            EXPECT_TRUE(is_at(actual[vertex].position, expected[vertex].position, 1e-4F));
            EXPECT_TRUE(is_at(actual[vertex].normal * engine.metre, expected[vertex].normal, 1e-4F));
        }
    }
}

TEST_P(InEngine, AnAnchorTurnsTheEnginesOwnPropsWithoutMirroringThem) {
    Instance instance = instance_of(figure());
    instance.set_placement({engine.at(0, 0, 10), engine.turn_left(quarter_turn)});
    instance.evaluate();

    // The body and the grip each turn a quarter to the left, so a prop points back.
    const glm::mat4 frame = instance.world_matrix(grip, engine.at(0, 0, 4));
    EXPECT_TRUE(is_at(position_of(frame), {0.1F, 1.4F, 6 - 0.7F}));
    EXPECT_TRUE(near(glm::mat3{frame} * engine.forward, -engine.forward));
    EXPECT_TRUE(near(glm::mat3{frame} * engine.right, -engine.right));
    EXPECT_TRUE(near(glm::mat3{frame} * engine.up, engine.up));

    for (const Engine& other : engines) {
        Instance rider{must(figure().build()), {.space = other.space}};
        must(rider.ride(instance, grip));
        EXPECT_TRUE(near(position_of(rider.world_matrix(left_hand)) / other.metre,
                         other.at(0.1F - 0.7F, 2.8F, 10 - 0.7F) / other.metre));
    }
}

TEST_P(InEngine, RootMotionWalksForwardAndTurnsLeft) {
    const glm::quat end = turn(quarter_turn, y_axis);
    Instance instance = instance_of(figure());
    instance.play(clip_of({linear_channel("root", Property::translation, {0, 1}, {0, 0, 0, 0, 0, 2}),
                           linear_channel("root", Property::rotation, {0, 1}, {0, 0, 0, 1, 0, end.y, 0, end.w})}));
    instance.animator().set_root_motion({.bone = root});
    instance.update(1.0);
    EXPECT_TRUE(is_at(instance.root_motion().translation, {0, 0, 2}));
    EXPECT_NEAR(instance.root_motion().yaw, engine.left_yaw * quarter_turn, 1e-5);

    const Placement once = moved_by({}, instance.root_motion(), instance.space());
    EXPECT_TRUE(near(once.rotation * engine.forward, -engine.right));
    EXPECT_TRUE(is_at(moved_by(once, instance.root_motion(), instance.space()).position, {2, 0, 2}));
}

TEST_P(InEngine, AWorldGoalIsReachedThroughAShiftOfOriginAndASwap) {
    ModelBuilder builder = figure();
    builder.rig.ik_chains = {{.name = "arm", .effector = left_hand, .links = {{shoulder}}}};
    Instance instance = instance_of(builder);
    instance.set_placement({engine.at(5, 0, 0)});
    instance.rig_solver().set_world_goal(IkChainIndex{0}, engine.at(5.2F, 1.4F, 0.5F));
    instance.shift_origin(engine.at(3, 0, 1));

    Instance heir = instance_of(builder);
    must(transfer_state(instance, heir));
    EXPECT_TRUE(is_at(heir.placement().position, {2, 0, -1}));
    EXPECT_TRUE(is_at(position_of(heir.world_matrix(left_hand)), {2.2F, 1.4F, -0.5F}, 1e-4F));
}

TEST_P(InEngine, RaysAndVolumesMeetHitShapes) {
    ModelBuilder builder = figure();
    builder.rig.hit_shapes = {{.name = "fist", .bone = left_hand}};
    const Instance instance = instance_of(builder);

    Ray ray{engine.at(0.7F, 1.4F, 3), -engine.forward, 2.95 * engine.metre};
    const RayHit hit = cast_ray(instance, ray).value();
    EXPECT_NEAR(hit.distance / engine.metre, 2.9, 1e-5);
    EXPECT_TRUE(is_at(hit.point, {0.7F, 1.4F, 0.1F}));
    EXPECT_TRUE(near(hit.normal, engine.forward, 1e-4F));
    ray.max_distance = 2.85 * engine.metre;
    EXPECT_FALSE(cast_ray(instance, ray));

    // Each stands a metre under the fist, and reaches it only if it is long upwards.
    const auto count = [&](Shape shape, const glm::vec3& size) {
        return find_overlaps(instance, {shape, size, engine.at(0.7F, 0.4F, 0)}, {});
    };
    EXPECT_EQ(count(Shape::box, glm::abs(engine.at(0.1F, 1, 0.1F))), 1U);
    EXPECT_EQ(count(Shape::box, glm::abs(engine.at(1, 0.1F, 1))), 0U);
    EXPECT_EQ(count(Shape::capsule, glm::vec3{0.1F, 1.8F, 0} * engine.metre), 1U);
    EXPECT_EQ(count(Shape::capsule, glm::vec3{0.1F, 1.4F, 0} * engine.metre), 0U);
}

TEST_P(InEngine, HairFeelsTheSameWorldAndAFrameAllocatesNothing) {
    ModelBuilder builder = figure();
    builder.rig.springs = {{.joints = {{shoulder, {0.5F, 0, 0}, 0.1F, {0, -1, 0}, 0.3F, 0.02F}}}};
    const auto hand_in = [&](const Engine& host, bool has_world) {
        Instance instance{must(builder.build()), {.space = host.space}};
        const std::array colliders{WorldCollider{Shape::sphere, glm::vec3{0.2F * host.metre}, host.at(0.5F, 1, 0.1F)}};
        const Surroundings world{host.at(0, -5, 1), host.at(1, 0, 2), GroundPoint{host.at(0, 1.1F, 0), host.up},
                                 colliders};
        instance.rig_solver().set_surroundings(has_world ? &world : nullptr);
        instance.update(0.1);
        instance.update(0.1);
        const AllocationCounter allocations;
        for (int frame = 0; frame < 30; ++frame) {
            instance.set_placement({host.at(0, 0, 0.002F * static_cast<float>(frame))});
            instance.update(1.0 / 60.0);
        }
        EXPECT_EQ(allocations.count(), 0U);
        return position_of(instance.model_matrices()[left_hand]);
    };
    const Engine& own = engines[3];
    EXPECT_TRUE(near(hand_in(engine, true), hand_in(own, true), 1e-4F));
    EXPECT_FALSE(near(hand_in(engine, true), hand_in(own, false), 0.05F));
}

TEST_P(InEngine, AFootStandsOnTheHostsStep) {
    struct Step final : Terrain {
        explicit Step(const Engine& given) : host(given) {}
        [[nodiscard]] std::optional<GroundPoint> find_ground(const glm::dvec3& from,
                                                             double depth) const noexcept override {
            const double drop = glm::dot(from, glm::dvec3{host.up}) - 0.2 * host.metre;
            return drop <= depth ? std::optional{GroundPoint{from - glm::dvec3{host.up} * drop, host.up}}
                                 : std::nullopt;
        }
        const Engine& host;
    } const step{engine};

    ModelBuilder builder;
    const BoneIndex thigh = add_bone(builder, "thigh", add_bone(builder, "hips", {}, y_axis));
    const BoneIndex shin = add_bone(builder, "shin", thigh, {0, -0.45F, 0.1F});
    const BoneIndex foot = add_bone(builder, "foot", shin, {0, -0.45F, -0.1F});
    builder.rig.ik_chains = {{.effector = foot, .links = {{shin}, {thigh}}, .solver = IkSolver::two_bone}};
    builder.rig.foot_placement = FootPlacement{.hips = root, .legs = {{IkChainIndex{0}}}};
    Instance instance = instance_of(builder);
    const Surroundings world{.terrain = &step};
    instance.rig_solver().set_surroundings(&world);
    instance.evaluate();
    EXPECT_TRUE(is_at(position_of(instance.world_matrix(foot)), {0, 0.3F, 0}, 1e-4F));
}

TEST_P(InEngine, CrowdsAndCopiedFramesAreInItToo) {
    Crowd crowd;
    const MemberIndex member = crowd.add(instance_of(figure()));
    crowd[member].set_placement({engine.at(1, 2, 3)});
    crowd.update(0.1);
    FrameData frame;
    crowd[member].copy_frame(frame);
    EXPECT_TRUE(is_at(crowd.palette(member)[0] * glm::vec4{1, 2, 3, 1}, {1, 2, 3}));
    EXPECT_TRUE(is_at(frame.palette[0] * glm::vec4{1, 2, 3, 1}, {1, 2, 3}));
    EXPECT_TRUE(is_at(frame.placement.position, {1, 2, 3}));
}

TEST_P(InEngine, EachConversionHasItsInverse) {
    Random random{2};
    const HostSpace& space = engine.space;
    const glm::vec3 vector = random.vector();
    const glm::quat rotation = random.rotation();
    const glm::mat4 frame = to_matrix(random.transform());
    EXPECT_TRUE(near(glm::vec3{space.place_from_host(engine.at(vector))}, vector));
    EXPECT_TRUE(near(space.direction_from_host(engine.at(vector) / engine.metre), vector));
    EXPECT_TRUE(is_at(space.rotation_to_host(rotation) * engine.at(vector), rotation * vector));
    EXPECT_TRUE(near(space.rotation_from_host(space.rotation_to_host(rotation)), rotation));
    EXPECT_TRUE(is_at(space.frame_to_host(frame) * glm::vec4{engine.at(vector), 1}, frame * glm::vec4{vector, 1}));
    EXPECT_TRUE(near(space.frame_from_host(space.frame_to_host(frame)), frame));
}

INSTANTIATE_TEST_SUITE_P(Conventions, InEngine, testing::ValuesIn(engines), testing::PrintToStringParamName());

TEST(Conventions, ThatDescribeNoSpaceAreRefused) {
    EXPECT_TRUE(fails_with(HostSpace::create({.forward = Axis::minus_y}), Code::invalid_argument, {"one line"}));
    EXPECT_TRUE(fails_with(HostSpace::create({.up = static_cast<Axis>(6)}), Code::invalid_argument));
    for (const double units : {0.0, -1.0, 1e7, std::nan("")}) {
        EXPECT_TRUE(
            fails_with(HostSpace::create({.units_per_metre = units}), Code::invalid_number, {"units_per_metre"}));
    }
}

}  // namespace
}  // namespace sinew::test
