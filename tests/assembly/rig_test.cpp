#include "tests/assembly/pieces.hpp"

#include <algorithm>
#include <cmath>

namespace sinew::test {
namespace {

constexpr BoneIndex hips{0};

/// A body with an item in every list, so that all of a part's indices have to move.
ModelBuilder busy_body() {
    ModelBuilder body = torso();
    const BoneIndex arm = add_bone(body, "arm", BoneIndex{1}, x_axis);
    const BoneIndex hand = add_bone(body, "hand", arm, x_axis);
    body.morphs.push_back({.name = "smile"});
    body.rig.ik_chains.push_back({.name = "reach", .effector = hand, .links = {{arm}}});
    body.rig.anchors.push_back({"grip", hand});
    body.clips.push_back(must(ClipBuilder{.name = "sway"}.build()));
    return body;
}

/// Bones of its own under the hips, with a rule of each kind, and a clip that works them.
ModelBuilder harness() {
    ModelBuilder part = spine();
    const BoneIndex upper = add_bone(part, "arm2", hips, {0, 0, 0.2F});
    const BoneIndex lower = add_bone(part, "strap", upper, {0, -0.3F, 0.01F});
    const BoneIndex tip = add_bone(part, "tip", lower, {0, -0.3F, 0});
    const BoneIndex goal = add_bone(part, "goal", hips, {0, -0.4F, 0.3F});
    const BoneIndex wheel = add_bone(part, "wheel", hips, x_axis);
    const BoneIndex copy = add_bone(part, "copy", hips, -x_axis);
    const BoneIndex pinned = add_bone(part, "pinned", hips, z_axis);
    for (const BoneIndex bone : {upper, lower, tip, wheel, copy, pinned}) {
        add_triangle(part, "harness", bone, {0.1F, 0.5F, 0.3F});
    }
    part.rig.ik_chains.push_back({.name = "reach", .goal = goal, .effector = tip, .links = {{lower}, {upper}}});
    part.rig.inheritances.push_back({wheel, BoneIndex{1}, -0.5F});
    part.rig.fixed_axes.push_back({wheel, x_axis});
    part.rig.constraints.push_back({.bone = copy, .source = wheel});
    part.rig.pins.push_back({pinned, tip, y_axis});
    part.rig.anchors.push_back({"grip", tip, {{0, 0.5F, 0}}, Anchor::Space::mesh});
    part.morphs.push_back({.name = "smile", .bones = {{goal, x_axis * 0.1F}}});
    part.clips.push_back(must(ClipBuilder{
        .name = "sway",
        .channels = {constant_rotation("chest", turn(0.8F, glm::normalize(glm::vec3{1, 1, 0}))),
                     constant_rotation("hips", turn(0.3F, z_axis)), linear_channel("smile", Property::morph, {0}, {1}),
                     linear_channel("reach", Property::ik, {0}, {0.7F})},
        .events = {{0, "clink", "",
                    "grip"}}}.build()));
    return part;
}

TEST(Rules, APartMovesInAnOutfitAsItDoesAlone) {
    const ModelPtr source = must(harness().build());
    Instance by_itself{source};
    by_itself.play(source->clips()[0]);
    by_itself.evaluate();
    std::vector<SkinnedVertex> expected(source->mesh().vertices.size());
    by_itself.skin(expected);

    const RigidTransform raised{{0, -2, 0}};
    for (const Part& part : {Part{}, Part{.mount = Mount{.bone = "head", .offset = raised}}}) {
        const AssemblyPtr dressed = must(dress(busy_body(), harness(), part));
        const ClipPtr clip = dressed->model->find_clip("part/sway");
        ASSERT_TRUE(clip);
        EXPECT_EQ(clip->events()[0].anchor, "part/grip");
        Instance instance{dressed->model};
        EXPECT_TRUE(instance.play(clip).unmatched().empty());
        for (VertexIndex vertex = 0; vertex < expected.size(); ++vertex) {
            EXPECT_TRUE(near(part_vertex(*dressed, instance, vertex), expected[vertex].position, 1e-4F));
        }
        EXPECT_TRUE(
            near(instance.world_matrix(dressed->pieces[1].anchors[0]), by_itself.world_matrix(AnchorIndex{0}), 1e-4F));
        EXPECT_EQ(instance.morph_weights()[0], 0.0F);
        EXPECT_EQ(instance.pose().ik(IkChainIndex{0}), 1.0F);
    }
}

TEST(Rules, IkThatTurnsTheBodysBonesIsLeftOutWithAWarning) {
    ModelBuilder by_link = harness();
    by_link.rig.ik_chains[0].links.push_back({hips});
    const Part by_effector{.bones = {.pairs = {{"tip", "hand"}}, .rebind = Rebind::in_place, .takes_body_rules = true}};
    for (const auto& dressed : {dress(busy_body(), by_link), dress(busy_body(), harness(), by_effector)}) {
        EXPECT_TRUE(warns_with(dressed, Code::conflicting_rules, "IK is left out"));
        EXPECT_EQ(must(dressed)->model->rig().ik_chains.size(), 1U);
    }
}

TEST(Rules, AHeadBringsItsGazeToABodyWithNone) {
    ModelBuilder head = torso();
    head.rig.gaze = Gaze{.head = BoneIndex{2}, .left_eye = add_bone(head, "eye", BoneIndex{2})};
    const ModelPtr model = must(dress(busy_body(), head))->model;
    Instance instance{model};
    instance.overrides().set_gaze({glm::radians(90.0F), 0});
    instance.evaluate();
    EXPECT_TRUE(
        near(to_transform(instance.world_matrix(model->find_bone("eye"))).rotation, turn(GazeRange{}.output, y_axis)));
}

/// One bone that sticks out forwards from the hips, 0.5 long.
ModelBuilder flap() {
    ModelBuilder part = spine();
    add_triangle(part, "flap", add_bone(part, "flap", hips, {0, 0, 0.1F}), {0, 1, 0.6F});
    return part;
}

ModelBuilder springy_flap() {
    ModelBuilder part = flap();
    part.rig.springs.push_back({"flap", {{BoneIndex{3}, {0, 0, 0.5F}, 0.0F, {0, -1, 0}}}});
    return part;
}

glm::vec3 settled_tail(const Assembly& assembly) {
    Instance instance{assembly.model};
    for (int frame = 0; frame < 240; ++frame) {
        instance.update(1.0 / 60);
    }
    return part_vertex(assembly, instance);
}

TEST(Springs, CollideWithTheBodysCollidersOrElseItsRigidBodies) {
    const glm::vec3 centre{0, 0.5F, 0};
    ModelBuilder with_collider = torso();
    with_collider.rig.colliders.push_back({.bone = hips, .position = {0, -0.5F, 0}, .radius = 0.3F});
    ModelBuilder with_body = torso();
    with_body.rig.bodies.push_back({.bone = hips, .shape = Shape::box, .size = {1, 0.3F, 0.3F}, .rest = {centre}});
    for (const ModelBuilder& body : {with_collider, with_body}) {
        EXPECT_NEAR(glm::distance(settled_tail(*must(dress(body, springy_flap()))), centre), 0.3F, 0.01F);
        EXPECT_TRUE(near(settled_tail(*must(dress(body, springy_flap(), {.collides_with_body = false}))),
                         {0, 0.5F, 0.1F}, 0.01F));
    }
}

TEST(Springs, FallAlikeAtTheBodysRateOfSteps) {
    ModelBuilder garment = springy_flap();
    garment.rig.springs[0].joints[0].drag = 0.1F;
    garment.rig.springs[0].joints[0].gravity.y = -0.1F;
    const auto height_after_a_moment = [&garment](float body_rate) {
        ModelBuilder body = torso();
        body.rig.springs.push_back({"hair", {{BoneIndex{2}, y_axis}}});
        body.rig.physics.spring_steps_per_second = body_rate;
        const AssemblyPtr dressed = must(dress(body, garment));
        EXPECT_EQ(dressed->model->rig().physics.spring_steps_per_second, body_rate);
        Instance instance{dressed->model};
        for (int frame = 0; frame < 24; ++frame) {
            instance.update(1.0 / 60);
        }
        return part_vertex(*dressed, instance).y;
    };
    const float drop = 1.0F - height_after_a_moment(60.0F);
    EXPECT_GT(drop, 0.1F);
    EXPECT_NEAR(1.0F - height_after_a_moment(240.0F), drop, 0.1F * drop);
}

/// The flap as a rigid body, jointed to one on the hips, which it doesn't hit.
ModelBuilder heavy_flap() {
    ModelBuilder part = flap();
    part.rig.bodies = {{.name = "waist", .bone = hips, .rest = {{0, 1, 0}}, .groups = 1, .collides_with = 1},
                       {.name = "flap",
                        .bone = BoneIndex{3},
                        .mode = BodyMode::drives_bone,
                        .rest = {{0, 1, 0.4F}},
                        .groups = 2,
                        .collides_with = 2}};
    part.rig.joints.push_back({"hinge", BodyIndex{0}, BodyIndex{1}, {{0, 1, 0.1F}}, {{0, 0, 0}, {0.1F, 0, 0}}});
    part.rig.physics.units_per_metre = 12.5F;
    part.morphs.push_back({.name = "gust", .impulses = {{BodyIndex{1}, y_axis}}});
    return part;
}

bool collide(const Model& model, std::string_view first, std::string_view second) {
    const std::vector<RigidBody>& bodies = model.rig().bodies;
    const auto find = [&](std::string_view name) {
        return bodies.at(static_cast<std::size_t>(std::ranges::find(bodies, name, &RigidBody::name) - bodies.begin()));
    };
    return (find(first).groups & find(second).collides_with) != 0 &&
           (find(second).groups & find(first).collides_with) != 0;
}

TEST(Bodies, HitTheBodysObstaclesButNotItsHairOrWhatTheyStartInside) {
    ModelBuilder body = torso();
    body.rig.bodies = {{.name = "thigh", .bone = hips, .rest = {{0, 0.5F, 0}}, .groups = 1, .collides_with = 2},
                       {.name = "hair", .bone = BoneIndex{2}, .mode = BodyMode::drives_bone, .groups = 2},
                       {.name = "belly", .bone = hips, .size = glm::vec3{0.5F}, .rest = {{0, 1, 0}}, .groups = 4}};
    const ModelPtr model = must(dress(body, heavy_flap()))->model;
    EXPECT_TRUE(collide(*model, "flap", "thigh"));
    EXPECT_TRUE(collide(*model, "flap", "flap"));
    EXPECT_TRUE(collide(*model, "hair", "thigh"));
    EXPECT_FALSE(collide(*model, "flap", "hair"));
    EXPECT_FALSE(collide(*model, "flap", "belly"));
    EXPECT_FALSE(collide(*model, "flap", "waist"));
    EXPECT_FALSE(collide(*model, "hair", "waist"));
    EXPECT_EQ(model->rig().physics.units_per_metre, 1.0F);
    EXPECT_EQ(model->rig().joints.at(0).second, BodyIndex{4});
    EXPECT_EQ(model->morphs().at(0).impulses.at(0).body, BodyIndex{4});
    EXPECT_FALSE(collide(*must(dress(body, heavy_flap(), {.collides_with_body = false}))->model, "flap", "thigh"));

    body.rig.bodies[1].groups = UINT32_MAX;
    EXPECT_TRUE(warns_with(dress(body, heavy_flap()), Code::limit_exceeded, "groups"));
}

TEST(Bodies, HitObstaclesMadeFromCollidersAndKeepTheirSettingsOnABodyWithNone) {
    ModelBuilder body = torso();
    body.rig.colliders.push_back(
        {.name = "leg", .bone = hips, .kind = Collider::Kind::capsule, .end = {0, 0, -0.6F}, .radius = 0.1F});
    const ModelPtr model = must(dress(body, heavy_flap()))->model;
    EXPECT_TRUE(collide(*model, "flap", "leg"));
    const RigidBody& leg = model->rig().bodies[0];
    EXPECT_TRUE(near(leg.rest.position + leg.rest.rotation * y_axis * leg.size.y / 2.0F, {0, 1, -0.6F}));
    EXPECT_EQ(model->rig().physics.units_per_metre, 12.5F);
}

TEST(Bodies, RestWhereTheirBonesDoInTheOutfit) {
    const Mount mount{.bone = "head", .offset = {{}, turn(glm::radians(90.0F), y_axis)}, .scale = 2.0F};
    const ModelPtr model = must(dress(torso(), heavy_flap(), {.mount = mount}))->model;
    const RigidBody& cloth = model->rig().bodies.at(1);
    EXPECT_TRUE(near(cloth.rest.position, {0.8F, 4, 0}));
    EXPECT_TRUE(near(cloth.rest.rotation, mount.offset.rotation));
    EXPECT_FLOAT_EQ(cloth.size.x, 0.2F);
    EXPECT_TRUE(near(model->rig().joints.at(0).rest.position, {0.2F, 4, 0}));
    EXPECT_FLOAT_EQ(model->rig().joints[0].linear.max.x, 0.2F);
}

TEST(Rules, AMountedPartsModelSpaceInheritanceIsWarnedOf) {
    ModelBuilder part = harness();
    part.rig.inheritances[0].space = InheritSpace::model;
    EXPECT_TRUE(warns_with(dress(torso(), part, {.mount = Mount{.bone = "head"}}), Code::unsupported, "\"wheel\""));
}

}  // namespace
}  // namespace sinew::test
