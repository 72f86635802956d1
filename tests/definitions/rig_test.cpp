#include "tests/support/models.hpp"
#include "tests/support/temporary_folder.hpp"

#include <sinew/readers/definitions/rig.hpp>

#include <tuple>

namespace sinew::test {
namespace {

using glm::radians;
using glm::vec3;

/// It uses every key.
constexpr std::string_view full = R"({
  "kind": "rig", "version": 1,  // A comment.
  "bones": [{"name": "tip", "parent": "hand", "at": [0.5, 0, 0]},
            {"name": "goal", "at": {"bone": "tip", "offset": [0, 0, 1]}, "rotation": [0, 90, 0]},
            {"name": "pole", "parent": "arm", "at": {"model": [1, 2, 3]}, "rotation": {"local": [0, 0, 0]}},],
  "roles": {"hips": "body", "head": null, "left_hand": "hand"},
  "inheritances": [{"bone": "goal", "source": {"role": "left_hand"}, "rotation": -0.5, "translation": 2,
                    "space": "model", "layer": 3, "after_physics": true}],
  "fixed_axes": [{"bone": "elbow", "axis": {"towards": "hand"}, "mode": "redirect_keys"}],
  "constraints": [{"bone": "pole", "source": "arm", "kind": "roll", "axis": [0, 2, 0], "weight": 0.25, "layer": 1},
                  {"bone": "skull", "source": "tail", "kind": "aim"}],
  "pins": [{"bone": "goal", "source": "hand", "at": "tip", "weight": 0.75, "layer": 4},
           {"bone": "pole", "source": "body"}],
  "gaze": {"head": "skull", "at": [0, 0, 0.1], "left_eye": "goal", "right_eye": "pole", "mode": "bones",
           "inner": {"input": 45, "output": 5}, "outer": {"output": 6}, "up": {"output": 7}, "down": {"output": 8}},
  "ik_chains": [
    {"name": "reach", "solver": "two_bone", "effector": "hand", "goal": "goal", "pole": "pole", "softness": 0.125,
     "starts_from_rest": true, "keeps_effector_rotation": true, "enabled": false, "layer": 2},
    {"name": "point", "solver": "aim", "effector": "hand", "links": 2, "aim_axis": [1, 0, 0]},
    {"name": "bend", "solver": "least_squares", "effector": "tip", "iterations": 7, "tolerance": 0.5,
     "links": [{"role": "left_hand"}, {"bone": "elbow", "limits": {"x": [-10, 20], "y": [0, 90]}, "max_step": 30},
               {"bone": "arm", "limits": {"local": {"z": "free"}}}]}],
  "closures": [{"name": "clasp", "first": "hand", "second": "skull", "at": [0, 1, 0], "links": ["elbow", "skull"],
                "iterations": 9, "tolerance": 0.25, "enabled": false, "layer": 5},
               {"first": "hand", "second": "tail", "second_at": [0, 0, 1], "links": ["tail"]}],
  "foot_placement": {"hips": "body", "legs": ["own", {"chain": "reach", "foot": "tip", "toe_length": 0.125}],
                     "max_step": 0.25, "max_tilt": 20, "smoothing": 0},
  "colliders": [{"name": "rod", "bone": "arm", "shape": "capsule", "to": "elbow", "radius": 0.5, "inside": true},
                {"name": "floor", "bone": "arm", "shape": "plane", "at": {"local": [0, 0, 2]}, "normal": [0, 1, 0]}],
  "springs": [{"name": "wag", "root": "tail", "stiffness": [4, 2], "drag": 0.25, "radius": [0, 1],
               "gravity": [0, -1, 0], "colliders": ["floor", "own"], "center": "body"},
              {"root": "arm", "end": "elbow", "tail": [0, 0, 1]}],
  "bodies": [{"name": "upper", "bone": "arm", "shape": "capsule", "radius": 0.25, "to": "elbow", "mass": 3,
              "linear_damping": 0.5, "angular_damping": 0.75, "restitution": 0.125, "friction": 2,
              "groups": [1, 31], "collides_with": [], "ragdoll": true},
             {"name": "crate", "shape": "box", "size": [2, 4, 6], "at": [1, 0, 0], "rotation": [90, 0, 0],
              "mode": "turns_bone"}],
  "joints": [{"name": "socket", "first": "own", "second": "upper", "rotation": [0, 0, 30], "bodies_collide": false,
              "linear": {"y": [-1, 2]}, "angular": {"x": "free", "z": [-45, 90]},
              "linear_stiffness": 5, "angular_stiffness": [1, 2, 3]}],
  "physics": {"gravity": [0, -1, 0], "steps_per_second": 30, "spring_steps_per_second": 90, "iterations": 4,
              "settle_seconds": 1, "stops_slow_bodies": true},
  "anchors": [{"name": "grip", "bone": "手", "at": [0, 0.5, 0], "rotation": [45, 0, 0], "scale": 3}],
  "hit_shapes": [{"name": "fist", "bone": "hand", "shape": "box", "size": [1, 2, 4], "at": [0, 0, 1]},
                 {"name": "fist", "bone": "hand", "shape": "sphere", "radius": 1}]})";

/// The arm lies along the model's x, through (1, 1, 0), (2, 1, 0) and (3, 1, 0). Its bones are twice life size,
/// with their own y along it and their own x downwards.
ModelPtr figure() {
    ModelBuilder builder;
    const BoneIndex body = add_bone(builder, "body", {}, y_axis);
    const BoneIndex arm = add_bone(builder, "arm", body, x_axis, turn(radians(-90.0F), z_axis));
    builder.bones[arm].rest.scale = vec3{2};
    const BoneIndex elbow = add_bone(builder, "elbow", arm, y_axis / 2.0F);
    const BoneIndex hand = add_bone(builder, "hand", elbow, y_axis / 2.0F);
    builder.bones[hand].second_name = "手";
    builder.bones[add_bone(builder, "skull", body, y_axis)].role = BoneRole::head;
    const BoneIndex tail = add_bone(builder, "tail", body, -z_axis);
    const BoneIndex middle = add_bone(builder, "middle", tail, -z_axis);
    add_bone(builder, "left_fork", middle, x_axis);
    add_bone(builder, "right_fork", middle, -x_axis);
    builder.rig.ik_chains.push_back({.name = "own", .effector = hand, .links = {{elbow}, {arm}}});
    builder.rig.bodies.push_back({.name = "own", .bone = body});
    builder.rig.colliders.push_back({.name = "own"});
    builder.rig.physics.units_per_metre = 12.5F;
    return must(builder.build());
}

Result<ModelPtr> read(std::string_view text, const ReadOptions& options = {}) {
    return read_rig(bytes_of(text), *figure(), options);
}

class RigJson : public testing::Test {
protected:
    [[nodiscard]] BoneIndex bone(std::string_view name) const { return model->find_bone(name); }
    [[nodiscard]] glm::mat4 rest(std::string_view name) const { return model->skeleton().rest_matrices()[bone(name)]; }

    ModelPtr model = must(read(full));
    const Rig& rig = model->rig();
};

TEST_F(RigJson, PlacesHelperBonesAlongTheModelsAxesAndMovesRoles) {
    EXPECT_TRUE(near(rest("tip"), to_matrix(Transform{{3.5F, 1, 0}})));
    EXPECT_TRUE(near(rest("goal"), to_matrix(Transform{{3.5F, 1, 1}, turn(radians(90.0F), y_axis)})));
    EXPECT_TRUE(near(rest("pole"), to_matrix(Transform{{1, 2, 3}, turn(radians(-90.0F), z_axis)})));
    EXPECT_EQ(model->skeleton()[bone("tip")].parent, bone("hand"));
    EXPECT_EQ(model->skeleton().find(BoneRole::hips), bone("body"));
    EXPECT_FALSE(model->skeleton().find(BoneRole::head).valid());
}

TEST_F(RigJson, ReadsRulesOfBones) {
    const Inheritance& heir = rig.inheritances.at(0);
    EXPECT_TRUE(std::tie(heir.bone, heir.source, heir.rotation, heir.translation, heir.space) ==
                std::tuple(bone("goal"), bone("hand"), -0.5F, 2.0F, InheritSpace::model));
    EXPECT_TRUE(heir.turn.layer == 3 && heir.turn.after_physics);
    EXPECT_TRUE(near(rig.fixed_axes.at(0).axis, y_axis));
    EXPECT_EQ(rig.fixed_axes.at(0).mode, FixedAxis::Mode::redirect_keys);
    const Constraint& roll = rig.constraints.at(0);
    EXPECT_TRUE(roll.kind == Constraint::Kind::roll && roll.weight == 0.25F && roll.turn.layer == 1);
    EXPECT_TRUE(near(roll.axis, -x_axis));
    EXPECT_TRUE(near(rig.constraints.at(1).axis, glm::normalize(vec3{0, -1, -1})));
    EXPECT_TRUE(near(rig.pins.at(0).point.value_or(vec3{}), {0, 0.25F, 0}));
    EXPECT_TRUE(rig.pins.at(0).weight == 0.75F && rig.pins.at(0).turn.layer == 4 && !rig.pins.at(1).point);
}

TEST_F(RigJson, ReadsTheGazeInDegreesOrWeights) {
    const Gaze gaze = rig.gaze.value_or(Gaze{});
    EXPECT_TRUE(gaze.head == bone("skull") && gaze.left_eye == bone("goal") && gaze.right_eye == bone("pole"));
    EXPECT_TRUE(near(gaze.origin, {0, 0, 0.1F}));
    EXPECT_FLOAT_EQ(gaze.inner.input, radians(45.0F));
    EXPECT_TRUE(near(glm::vec4{gaze.inner.output, gaze.outer.output, gaze.up.output, gaze.down.output},
                     radians(glm::vec4{5, 6, 7, 8})));
    const ModelPtr face = must(
        read(R"({"kind": "rig", "version": 1, "gaze": {"mode": "morphs", "head": "skull", "up": {"output": 0.5}}})"));
    const Gaze morphs = face->rig().gaze.value_or(Gaze{});
    EXPECT_TRUE(morphs.mode == Gaze::Mode::morphs && morphs.up.output == 0.5F && morphs.down.output == 1.0F);
}

TEST_F(RigJson, ReadsChainsOfEachSolver) {
    const IkChain& reach = rig.ik_chains.at(1);
    EXPECT_TRUE(std::tie(reach.name, reach.solver, reach.goal, reach.pole, reach.softness, reach.turn.layer) ==
                std::tuple("reach", IkSolver::two_bone, bone("goal"), bone("pole"), 0.125F, 2));
    EXPECT_TRUE(reach.starts_from_rest && reach.keeps_effector_rotation && !reach.enabled);
    EXPECT_TRUE(reach.links.at(0).bone == bone("elbow") && reach.links.at(1).bone == bone("arm"));
    const IkChain& point = rig.ik_chains.at(2);
    EXPECT_TRUE(point.links.at(0).bone == bone("hand") && point.links.size() == 2 && !point.goal.valid());
    EXPECT_TRUE(near(point.aim_axis, y_axis));

    const IkChain& bend = rig.ik_chains.at(3);
    EXPECT_TRUE(bend.solver == IkSolver::least_squares && bend.iterations == 7 && bend.tolerance == 0.5F);
    EXPECT_TRUE(bend.links.at(0).bone == bone("hand") && !bend.links.at(0).limits);
    EXPECT_FLOAT_EQ(bend.links.at(1).max_step, radians(30.0F));
    const AngleLimits elbow = bend.links.at(1).limits.value_or(AngleLimits{});
    EXPECT_TRUE(near(elbow.min, radians(vec3{-90, -10, 0})));
    EXPECT_TRUE(near(elbow.max, radians(vec3{0, 20, 0})));
    EXPECT_TRUE(near(bend.links.at(2).limits.value_or(AngleLimits{}).min, radians(vec3{0, 0, -180})));
}

TEST(RigJsonLimits, AHingeTurnsTheSameWayInModelSpaceWhateverTheBonesAxes) {
    constexpr std::string_view hinge = R"({"kind": "rig", "version": 1,
        "ik_chains": [{"effector": "end", "links": [{"bone": "link", "limits": {"x": [90, 90]}}]}]})";
    Random random{1};
    for (int trial = 0; trial < 40; ++trial) {
        ModelBuilder builder;
        const vec3 quarters = glm::round(random.vector(-2, 2));
        const BoneIndex root = add_bone(builder, "root");
        builder.bones[root].rest.scale.z = trial % 3 == 0 ? -1.0F : 1.0F;
        const BoneIndex link = add_bone(builder, "link", root, {}, euler_to_rotation(radians(90.0F * quarters)));
        builder.bones[link].rest.scale.y = trial % 2 == 0 ? 1.0F : -1.0F;
        add_bone(builder, "end", link, x_axis);
        const ModelPtr model = must(read_rig(bytes_of(hinge), *must(builder.build())));
        Transform bent = model->skeleton()[link].rest;
        bent.rotation *= euler_to_rotation(model->rig().ik_chains[0].links[0].limits.value_or(AngleLimits{}).min);
        EXPECT_TRUE(near(model->skeleton().rest_matrices()[root] * to_matrix(bent),
                         glm::mat4_cast(turn(radians(90.0F), x_axis)) * model->skeleton().rest_matrices()[link]));
    }
}

TEST_F(RigJson, ReadsClosuresAndFootPlacement) {
    const Closure& clasp = rig.closures.at(0);
    EXPECT_TRUE(near(clasp.first.point, {-0.5F, 0, 0}));
    EXPECT_TRUE(near(clasp.second.point, {3, 0, 0}));
    EXPECT_TRUE(std::tie(clasp.name, clasp.iterations, clasp.tolerance, clasp.enabled, clasp.turn.layer) ==
                std::tuple("clasp", 9U, 0.25F, false, 5));
    EXPECT_EQ(clasp.links.at(1).bone, bone("skull"));
    EXPECT_TRUE(near(rig.closures.at(1).second.point, z_axis));

    const FootPlacement feet = rig.foot_placement.value_or(FootPlacement{});
    EXPECT_TRUE(feet.hips == bone("body") && feet.max_step == 0.25F && feet.smoothing == 0.0F);
    EXPECT_FLOAT_EQ(feet.max_tilt, radians(20.0F));
    EXPECT_TRUE(feet.legs.at(0).chain == IkChainIndex{0} && feet.legs.at(1).chain == IkChainIndex{1});
    EXPECT_TRUE(feet.legs.at(1).foot == bone("tip") && feet.legs.at(1).toe_length == 0.125F);
}

TEST_F(RigJson, WorksOutTheTailsOfSprings) {
    const Spring& wag = rig.springs.at(0);
    ASSERT_EQ(wag.joints.size(), 4U);
    const std::array tails{-z_axis, x_axis, x_axis, -x_axis};
    const std::array stiffnesses{4.0F, 3.0F, 2.0F, 2.0F};
    for (std::size_t index = 0; index < tails.size(); ++index) {
        const SpringJoint& joint = wag.joints[index];
        EXPECT_TRUE(near(joint.tail, tails.at(index)));
        EXPECT_TRUE(joint.stiffness == stiffnesses.at(index) && joint.drag == 0.25F && joint.gravity == -y_axis);
    }
    EXPECT_TRUE(wag.joints[1].radius == 0.5F && wag.center == bone("body"));
    EXPECT_TRUE(wag.colliders == std::vector({ColliderIndex{2}, ColliderIndex{0}}));
    ASSERT_EQ(rig.springs.at(1).joints.size(), 2U);
    EXPECT_TRUE(near(rig.springs.at(1).joints[0].tail, y_axis / 2.0F));
    EXPECT_TRUE(near(rig.springs.at(1).joints[1].tail, z_axis / 2.0F));

    const Collider& rod = rig.colliders.at(1);
    EXPECT_TRUE(rod.kind == Collider::Kind::capsule && rod.radius == 0.5F && rod.inside);
    EXPECT_TRUE(near(rod.end, y_axis / 2.0F));
    EXPECT_TRUE(near(rig.colliders.at(2).position, 2.0F * z_axis));
    EXPECT_TRUE(near(rig.colliders.at(2).normal, -x_axis));
}

TEST_F(RigJson, ReadsBodiesJointsAndSettings) {
    const RigidBody& upper = rig.bodies.at(1);
    EXPECT_TRUE(near(upper.size, {0.25F, 1, 0}));
    EXPECT_TRUE(near(upper.rest.position, {1.5F, 1, 0}));
    EXPECT_TRUE(near(glm::abs(upper.rest.rotation * y_axis), x_axis));
    EXPECT_TRUE(std::tie(upper.mass, upper.linear_damping, upper.angular_damping, upper.restitution, upper.friction) ==
                std::tuple(3.0F, 0.5F, 0.75F, 0.125F, 2.0F));
    EXPECT_TRUE(std::tie(upper.mode, upper.groups, upper.collides_with, upper.is_ragdoll) ==
                std::tuple(BodyMode::drives_bone, 0x80000002U, 0U, true));
    const RigidBody& crate = rig.bodies.at(2);
    EXPECT_TRUE(crate.size == vec3(1, 2, 3) && crate.rest.position == x_axis && crate.mode == BodyMode::turns_bone);
    EXPECT_TRUE(near(crate.rest.rotation, turn(radians(90.0F), x_axis)));

    const Joint& socket = rig.joints.at(0);
    EXPECT_TRUE(socket.first == BodyIndex{0} && socket.second == BodyIndex{1} && !socket.bodies_collide);
    EXPECT_TRUE(near(socket.rest.position, {1, 1, 0}));
    EXPECT_TRUE(near(socket.rest.rotation, turn(radians(30.0F), z_axis)));
    EXPECT_TRUE(socket.linear.min == -y_axis && socket.linear.max == 2.0F * y_axis);
    EXPECT_TRUE(socket.linear.stiffness == vec3(5) && socket.angular.stiffness == vec3(1, 2, 3));
    EXPECT_GT(socket.angular.min.x, socket.angular.max.x);
    EXPECT_FLOAT_EQ(socket.angular.min.z, radians(-45.0F));

    const PhysicsSettings& physics = rig.physics;
    EXPECT_TRUE(std::tie(physics.units_per_metre, physics.steps_per_second, physics.spring_steps_per_second,
                         physics.iterations, physics.settle_seconds) == std::tuple(12.5F, 30.0F, 90.0F, 4U, 1.0F));
    EXPECT_TRUE(physics.gravity == -y_axis && physics.stops_slow_bodies);
}

TEST_F(RigJson, AnchorsAndHitShapesAreInMetresOnAScaledBone) {
    EXPECT_TRUE(near(rest("hand") * to_matrix(rig.anchors.at(0).offset),
                     to_matrix(Transform{{3, 1.5F, 0}, turn(radians(45.0F), x_axis), vec3{3}})));
    const HitShape& fist = rig.hit_shapes.at(0);
    EXPECT_TRUE(near(rest("hand") * to_matrix(Transform{fist.offset.position, fist.offset.rotation, fist.size}),
                     to_matrix(Transform{{3, 1, 1}, no_rotation, {0.5F, 1, 2}})));
    EXPECT_NEAR(rig.hit_shapes.at(1).size.x, 0.5F, 1e-6F);
}

TEST(RigJsonErrors, GiveThePathAndTheCause) {
    using enum Code;
    struct Case {
        std::string_view before, after;
        Code code;
        std::string_view place, cause;
    };
    for (const Case& test : std::initializer_list<Case>{
             {R"("rig")", R"("state_machine")", unknown_format, "kind", R"(is "rig")"},
             {R"("version": 1)", R"("version": 2)", unsupported, "version", "up to version 1"},
             {R"("springs")", R"("sprigns")", unknown_name, "sprigns", R"(nearest is "springs")"},
             {R"("parent": "hand")", R"("parent": "hnad")", unknown_name, "bones[0].parent", R"(nearest is "hand")"},
             {R"("name": "tip")", R"("name": "arm")", invalid_rig, "bones[0].name", "taken"},
             {R"("offset")", R"("model")", malformed, "bones[1].at", "alone"},
             {R"("hips": "body")", R"("hip": "body")", unknown_name, "roles.hip", R"(nearest is "hips")"},
             {R"("hips": "body")", R"("hips": "hand")", invalid_rig, "roles.left_hand", R"(already the "hips")"},
             {R"("left_hand"})", R"("head"})", unknown_name, "inheritances[0].source", R"(role "head")"},
             {R"("left_hand"})", R"("head", "name": "ar"})", unknown_name, "inheritances[0].source.name", R"("arm")"},
             {R"("rotation": -0.5, "translation": 2,)", "", malformed, "inheritances[0]", "a share"},
             {R"({"towards": "hand"})", "{}", malformed, "fixed_axes[0].axis", "one of"},
             {R"("roll")", R"("copy")", malformed, "constraints[0].axis", "takes no"},
             {R"("two_bone")", R"("twobone")", unknown_name, "ik_chains[0].solver", R"("two_bone")"},
             {R"("name": "reach")", R"("name": "own")", invalid_rig, "ik_chains[0].name", "taken"},
             {R"("links": 2)", R"("links": 9)", invalid_rig, "ik_chains[1].links", "only 4 of 9"},
             {R"("links": 2)", R"("pole": "goal")", malformed, "ik_chains[1].pole", "takes no"},
             {R"("two_bone")", R"("ccd")", malformed, "ik_chains[0].links", "list of links"},
             {R"({"bone": "elbow", "l)", R"({"bnoe": "elbow", "l)", unknown_name, "ik_chains[2].links[1].bnoe", "bone"},
             {"[-10, 20]", "[20, -10]", invalid_number, "ik_chains[2].links[1].limits.x", "lower end"},
             {R"("z": "free")", R"("z": "any")", unknown_name, "ik_chains[2].links[2].limits.local.z", "free"},
             {R"("chain": "reach")", R"("chain": "rech")", unknown_name, "foot_placement.legs[1].chain", "reach"},
             {R"("to": "elbow", "r)", R"("r)", malformed, "colliders[0].to", "a place"},
             {R"(["floor")", R"(["flor")", unknown_name, "springs[0].colliders[0]", R"("floor")"},
             {R"("end": "elbow")", R"("end": "skull")", invalid_rig, "springs[1].end", "not below"},
             {R"("elbow", "tail": [0, 0, 1])", R"("arm")", malformed, "springs[1].tail", "only one bone"},
             {"[1, 31]", "[1, 32]", invalid_number, "bodies[0].groups[1]", "0 to 31"},
             {R"("size": [2, 4, 6])", R"("radius": 1)", malformed, "bodies[1].radius", "a box takes no"},
             {R"("second": "upper")", R"("second": "crate")", malformed, "joints[0].at", "no bone"},
             // The builder's own.
             {R"({"role": "left_hand"})", R"("goal")", cycle, R"(inheritances[0] ("goal"))", "loop"},
             {R"({"towards": "hand"})", "[0, 0, 0]", invalid_number, "fixed_axes[0]", "no length"},
             {R"("weight": 0.25)", R"("weight": 2)", invalid_number, "constraints[0]", "weight"},
             {R"("weight": 0.75)", R"("weight": 2)", invalid_number, "pins[0]", "weight"},
             {R"("input": 45)", R"("input": -1)", invalid_number, "gaze", "negative"},
             {R"({"bone": "arm", "l)", R"({"bone": "tail", "l)", invalid_rig, R"(ik_chains[2] ("bend"))", "tail"},
             {R"(["tail"])", R"(["skull"])", invalid_rig, "closures[1]", "skull"},
             {R"("smoothing": 0)", R"("smoothing": -1)", invalid_number, "foot_placement", "smoothing"},
             {R"("radius": 0.5)", R"("radius": -1)", invalid_number, R"(colliders[0] ("rod"))", "radius"},
             {R"("drag": 0.25)", R"("drag": 2)", invalid_number, R"(springs[0] ("wag"))", "drag"},
             {R"("mass": 3)", R"("mass": -3)", invalid_number, R"(bodies[0] ("upper"))", "mass"},
             {R"("first": "own")", R"("first": "upper")", invalid_rig, R"(joints[0] ("socket"))", "itself"},
             {R"("iterations": 4)", R"("iterations": 0)", invalid_number, "physics", "iterations"},
             {R"("radius": 1})", R"("radius": -1})", invalid_number, R"(hit_shapes[1] ("fist"))", "size"},
         }) {
        const Result<ModelPtr> result =
            read(std::string{full}.replace(full.find(test.before), test.before.size(), test.after));
        EXPECT_TRUE(fails_with(result, test.code, {test.cause})) << test.after;
        EXPECT_EQ(result ? "" : result.error().place, test.place);
    }
    EXPECT_TRUE(fails_with(read(full, {.limits = {.max_bones = 10}}), limit_exceeded, {"bones[1]", "max_bones"}));
}

TEST(RigJsonErrors, NameTheFile) {
    const TemporaryFolder folder;
    folder.write("good.json", full);
    folder.write("bad.json", R"({"kind": "rig", "version": 1, "physics": {"iterations": 0}})");
    EXPECT_EQ(must(load_rig(folder.path("good.json"), *figure()))->rig().anchors.size(), 1U);
    EXPECT_TRUE(
        fails_with(load_rig(folder.path("bad.json"), *figure()), Code::invalid_number, {"bad.json: physics: "}));
    EXPECT_TRUE(fails_with(load_rig(folder.path("none.json"), *figure()), Code::file_not_found, {"none.json"}));
}

TEST(RigJsonErrors, AnyValueInAnyPlaceGivesAModelOrAPath) {
    const ModelPtr model = figure();
    constexpr std::array<std::string_view, 8> values{"null", "-1", "1e30", "[]", "{}", R"("arm")", "true", "[0, 0, 0]"};
    Random random{2};
    for (std::size_t colon = full.find(": "); colon != std::string_view::npos; colon = full.find(": ", colon + 1)) {
        const std::size_t start = colon + 2;
        const bool is_list = full[start] == '[';
        const std::size_t end = full.find_first_of(is_list ? "]" : ",}", start) + (is_list ? 1 : 0);
        const std::string text = std::string{full}.replace(start, end - start, values.at(random.below(values.size())));
        const Result<ModelPtr> result = read_rig(bytes_of(text), *model);
        EXPECT_TRUE(result || !result.error().place.empty()) << result.error().message();
    }
}

}  // namespace
}  // namespace sinew::test
