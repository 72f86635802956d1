// What release 1.0 stored opens whole: .sinew files and the JSON definitions. animating.cpp has the saved state.

#include "check.hpp"

#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/definitions/outfit.hpp>
#include <sinew/readers/definitions/rig.hpp>
#include <sinew/readers/definitions/state_machine.hpp>
#include <sinew/readers/load.hpp>

#include <algorithm>

namespace compat {
namespace {

using glm::vec2;
using glm::vec3;
using glm::vec4;
using Names = std::vector<std::string>;
using Numbers = std::vector<float>;

constexpr float degree = pi / 180;

bool is_turn(Turn turn, int layer, bool after_physics) {
    return turn.layer == layer && turn.after_physics == after_physics;
}

/// In every_field.sinew, fields have different values, so that one which takes another's place shows.
namespace every_field {

constexpr BoneIndex root{0};
constexpr BoneIndex thigh{1};
constexpr BoneIndex shin{2};
constexpr BoneIndex foot{3};
constexpr BoneIndex tail{4};
constexpr glm::quat tilt{0.8F, 0.0F, 0.36F, 0.48F};
constexpr vec3 low{1, 2, 3};
constexpr vec3 middle{4, 5, 6};
constexpr vec3 high{7, 8, 9};

ModelPtr open() { return must(load_baked("every_field.sinew")); }

bool is_at(const RigidTransform& transform, vec3 position) {
    return transform.position == position && same_turn(transform.rotation, tilt);
}

void bones_and_texts() {
    const ModelPtr model = open();
    const Bone& bone = model->skeleton()[thigh];
    CHECK(model->skeleton().size() == 5 && bone.name == "thigh" && bone.second_name == "足" && bone.parent == root);
    CHECK(is_at({bone.rest.translation, bone.rest.rotation}, low) && bone.rest.scale == vec3{2, 4, 8});
    CHECK(bone.role == BoneRole::left_upper_leg && model->skeleton()[shin].rest_euler == vec3{0.5F, 0, 0});
    CHECK(model->palette().size() == 5 && model->palette()[0].bone == tail && !model->palette()[4].bone.valid());
    CHECK(model->palette()[0].inverse_bind == glm::mat4{1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 10, 0, 11, 12, 13, 1});
    CHECK(model->numbers() == Names{"heat"});

    const Metadata& data = model->metadata();
    CHECK(data.name == "name" && data.second_name == "second" && data.comment == "comment");
    CHECK(data.second_comment == "remark" && data.format == "format" && data.credits == "credits");
    CHECK(data.terms == "terms" && data.terms_bytes == text_bytes("\xFF\xFEterms"));
    const DisplayGroup& group = data.display_groups.at(0);
    CHECK(group.name == "face" && group.second_name == "顔" && group.bones.at(0) == foot &&
          group.morphs.at(0) == MorphIndex{1});
    CHECK(data.records.at(0).key == "key" && data.records.at(0).value == "value");
}

void mesh_and_morphs() {
    const ModelPtr model = open();
    const Mesh& mesh = model->mesh();
    const Vertices& vertices = mesh.vertices;
    // A release may order the vertices as it likes, so they are found through the triangle.
    const VertexIndex first = mesh.indices.at(0);
    const VertexIndex second = mesh.indices.at(1);
    const VertexIndex third = mesh.indices.at(2);
    CHECK(vertices.positions.at(first) == low && vertices.positions.at(third) == vec3{7, 8, 10});
    CHECK(near(vertices.normals.at(second), y_axis) && vertices.tangents.at(first) == vec4{0, 1, 0, -1});
    CHECK(vertices.uvs.at(first) == vec2{0.1F, 0.2F} && vertices.extra_uvs.at(0).at(second) == vec4{5, 6, 7, 8});
    CHECK(vertices.colors.at(first) == vec4{0.3F, 0.4F, 0.5F, 0.6F} && vertices.outline_scales.at(third) == 3);
    CHECK(vertices.influences[first].size() == 2 && vertices.influences[third][0].entry == PaletteIndex{4});
    for (const Influence& influence : vertices.influences[first]) {
        CHECK(near(influence.weight, influence.entry == PaletteIndex{1} ? 0.25 : 0.75));
    }
    CHECK(vertices.blends.at(first) == SkinBlend::dual_quaternion &&
          vertices.blends.at(second) == SkinBlend::spherical);
    const SphericalCenters& centers = vertices.spherical.at(second);
    CHECK(centers.center == low && centers.first == middle && centers.second == high);
    CHECK(vertices.source_indices.at(first) == 0 && vertices.source_indices.at(third) == 2);
    const Section& section = mesh.sections.at(0);
    CHECK(section.name == "skin" && section.material == MaterialIndex{0} && section.first_index == 0);
    CHECK(section.index_count == 3 && section.seen_by == SeenBy::others);

    const Morph& morph = model->morphs().at(0);
    CHECK(morph.name == "smile" && morph.second_name == "笑い" && morph.default_weight == 0.75F);
    CHECK(morph.role == MorphRole::tongue_out && morph.response == MorphResponse::binary);
    CHECK(morph.positions.at(0).vertex == first && morph.positions[0].offset == low);
    CHECK(morph.normals.at(0).vertex == second && morph.normals[0].offset == middle);
    CHECK(morph.tangents.at(0).vertex == third && morph.tangents[0].offset == high);
    CHECK(morph.uvs.at(0).vertex == third && morph.uvs[0].offset == vec4{1, 2, 3, 4} && morph.uvs[0].uv_set == 1);
    CHECK(morph.bones.at(0).bone == shin && is_at({morph.bones[0].translation, morph.bones[0].rotation}, {3, 2, 1}));
    CHECK(morph.materials.at(0).material == MaterialIndex{0} && morph.materials[0].values.uv_scale == vec2{2});
    CHECK(morph.materials[0].operation == MaterialOffset::Operation::multiply);
    CHECK(morph.group.at(0).morph == MorphIndex{1} && morph.group[0].weight == 0.5F &&
          morph.flip.at(0).weight == 0.25F);
    const Impulse& impulse = morph.impulses.at(0);
    CHECK(impulse.body == BodyIndex{1} && impulse.velocity == low && impulse.angular_impulse == middle &&
          impulse.local);
    CHECK(morph.overrides.at(0).morph == MorphIndex{1} && morph.overrides[0].mode == MorphOverride::Mode::block);
}

bool is_map(const TextureMap& map, float rotation) {
    return map.texture == TextureIndex{1} && map.uv_set == 1 && map.wrap_u == Wrap::mirror &&
           map.wrap_v == Wrap::repeat && map.filter == Filter::nearest && map.transform.offset == vec2{1, 2} &&
           map.transform.scale == vec2{3, 4} && map.transform.rotation == rotation;
}

void materials() {
    const ModelPtr model = open();
    const Material& material = model->materials().at(0);
    CHECK(material.name == "cloth" && material.second_name == "布" && material.shading == Shading::unlit);
    CHECK(material.color_space == ColorSpace::srgb && material.alpha_mode == AlphaMode::ordered_blend);
    CHECK(material.alpha_cutoff == 0.6F && material.double_sided && !material.casts_shadow && material.receives_shadow);
    CHECK(is_map(material.base_map, 1) && is_map(material.normal_map, 2) && is_map(material.emissive_map, 3));
    CHECK(material.normal_scale == 0.7F && material.frames.at(0).texture == TextureIndex{2});
    CHECK(material.frames[0].uv_offset == vec2{0.5F, 0.25F});

    const MaterialValues& values = material.values;
    CHECK(values.base_color == vec4{1, 2, 3, 4} && values.emissive == vec3{5, 6, 7} &&
          values.specular == vec3{8, 9, 10});
    CHECK(values.specular_power == 11 && values.ambient == vec3{12, 13, 14} && values.shade_color == vec3{15, 16, 17});
    CHECK(values.rim_color == vec3{18, 19, 20} && values.outline_color == vec4{4, 3, 2, 1} &&
          values.outline_width == 21);
    CHECK(values.base_map_tint == vec4{5, 4, 3, 2} && values.sphere_map_tint == vec4{6, 5, 4, 3});
    CHECK(values.ramp_tint == vec4{7, 6, 5, 4} && values.uv_offset == vec2{22, 23} && values.uv_scale == vec2{24, 25});

    const PbrValues& pbr = material.pbr;
    CHECK(pbr.metallic == 0.1F && pbr.roughness == 0.2F && pbr.occlusion_strength == 0.3F);
    CHECK(is_map(pbr.metallic_roughness_map, 4) && is_map(pbr.occlusion_map, 5));
    const ToonValues& toon = material.toon;
    CHECK(is_map(toon.ramp, 6) && is_map(toon.sphere_map, 7) && is_map(toon.shade_map, 8) && is_map(toon.rim_map, 9));
    CHECK(is_map(toon.outline_width_map, 10) && toon.stock_ramp == 7 && toon.sphere_mode == SphereMode::layer);
    CHECK(toon.outline && toon.shade_shift == 0.4F && toon.shade_hardness == 0.5F && !toon.shade_replaces_base);
    CHECK(toon.rim_power == 2 && toon.rim_lift == 3 && toon.outline_on_screen);

    const std::vector<Texture>& textures = model->textures();
    CHECK(textures.at(0).name == "face" && textures[0].path == "images/face.png");
    CHECK(*textures[0].bytes == text_bytes("face image") && *textures.at(2).bytes == text_bytes("shared image"));
}

bool are_leg_links(const std::vector<IkLink>& links) {
    return links.size() == 2 && links[0].bone == shin && links[0].limits && links[0].limits->min == -low &&
           links[0].limits->max == low && links[0].max_step == 0.5F && links[1].bone == thigh && !links[1].limits;
}

void rules() {
    const ModelPtr model = open();
    const Rig& rig = model->rig();
    const Inheritance& heir = rig.inheritances.at(0);
    CHECK(heir.bone == tail && heir.source == thigh && heir.rotation == 0.5F && heir.translation == 0.25F);
    CHECK(heir.space == InheritSpace::model && is_turn(heir.turn, -2, true));
    const FixedAxis& fixed = rig.fixed_axes.at(0);
    CHECK(fixed.bone == shin && near(fixed.axis, y_axis) && fixed.mode == FixedAxis::Mode::redirect_keys);
    const Constraint& roll = rig.constraints.at(0);
    CHECK(roll.bone == foot && roll.source == tail && roll.kind == Constraint::Kind::roll && near(roll.axis, z_axis));
    CHECK(roll.weight == 0.5F && is_turn(roll.turn, 3, true));
    const Pin& pin = rig.pins.at(0);
    CHECK(pin.bone == foot && pin.source == tail && pin.point == low && pin.weight == 0.5F &&
          is_turn(pin.turn, 5, true));

    const IkChain& chain = rig.ik_chains.at(0);
    CHECK(chain.name == "leg" && chain.goal == tail && chain.effector == foot && are_leg_links(chain.links));
    CHECK(chain.iterations == 7 && chain.tolerance == 0.01F && chain.enabled && is_turn(chain.turn, 1, false));
    CHECK(chain.solver == IkSolver::two_bone && chain.pole == root && !chain.starts_from_rest);
    CHECK(chain.keeps_effector_rotation && chain.softness == 0.1F && near(chain.aim_axis, y_axis));
    const Closure& loop = rig.closures.at(0);
    CHECK(loop.name == "loop" && loop.first.bone == foot && loop.first.point == low && loop.second.bone == tail);
    CHECK(loop.second.point == middle && are_leg_links(loop.links) && loop.iterations == 9 && loop.tolerance == 0.02F);
    CHECK(!loop.enabled && is_turn(loop.turn, 4, true));
    const FootPlacement& feet = rig.foot_placement.value();
    CHECK(feet.hips == root && feet.max_step == 0.2F && feet.max_tilt == 0.3F && feet.smoothing == 0.4F);
    CHECK(feet.legs.at(0).chain == IkChainIndex{0} && feet.legs[0].foot == foot && feet.legs[0].toe_length == 0.1F);

    const Gaze& gaze = rig.gaze.value();
    CHECK(gaze.mode == Gaze::Mode::morphs && gaze.head == thigh && gaze.origin == low);
    CHECK(gaze.left_eye == shin && gaze.right_eye == foot && gaze.inner.input == 1 && gaze.inner.output == 2);
    CHECK(gaze.outer.input == 3 && gaze.up.input == 5 && gaze.down.output == 8);
    const Anchor& grip = rig.anchors.at(0);
    CHECK(grip.name == "grip" && grip.bone == foot && is_at({grip.offset.translation, grip.offset.rotation}, low));
    CHECK(grip.offset.scale == middle && grip.space == Anchor::Space::mesh);
    const HitShape& box = rig.hit_shapes.at(0);
    CHECK(box.name == "head" && box.bone == shin && box.shape == Shape::box && box.size == low &&
          is_at(box.offset, middle));
}

void physics() {
    const ModelPtr model = open();
    const Rig& rig = model->rig();
    const RigidBody& body = rig.bodies.at(0);
    CHECK(body.name == "hip" && body.second_name == "腰" && body.bone == thigh && body.mode == BodyMode::drives_bone);
    CHECK(body.shape == Shape::capsule && body.size == low && is_at(body.rest, middle) && body.mass == 7);
    CHECK(body.linear_damping == 0.1F && body.angular_damping == 0.2F && body.restitution == 0.3F);
    CHECK(body.friction == 0.4F && body.groups == 8 && body.collides_with == 9 && body.is_ragdoll);
    const Joint& joint = rig.joints.at(0);
    CHECK(joint.name == "knee" && joint.second_name == "膝" && joint.first == BodyIndex{0} &&
          joint.second == BodyIndex{1});
    CHECK(joint.linear.min == x_axis && joint.linear.max == y_axis && joint.linear.stiffness == z_axis);
    CHECK(joint.angular.min == z_axis && joint.angular.stiffness == y_axis && is_at(joint.rest, low) &&
          !joint.bodies_collide);
    const PhysicsSettings& settings = rig.physics;
    CHECK(settings.units_per_metre == 12.5F && settings.gravity == low && settings.steps_per_second == 90);
    CHECK(settings.iterations == 11 && settings.settle_seconds == 0.5F && settings.stops_slow_bodies);
    CHECK(settings.spring_steps_per_second == 45);

    const Spring& hair = rig.springs.at(0);
    CHECK(hair.name == "hair" && hair.colliders.at(0) == ColliderIndex{0} && hair.center == root);
    const SpringJoint& lock = hair.joints.at(0);
    CHECK(lock.bone == tail && lock.tail == low && lock.stiffness == 4 && lock.gravity == vec3{5, 6, 7});
    CHECK(lock.drag == 0.8F && lock.radius == 0.9F);
    const Collider& ball = rig.colliders.at(0);
    CHECK(ball.name == "ball" && ball.bone == thigh && ball.kind == Collider::Kind::plane && ball.position == low);
    CHECK(ball.end == middle && near(ball.normal, x_axis) && ball.radius == 7 && ball.inside);
}

void clips() {
    const ClipPtr clip = open()->clips().at(0);
    CHECK(clip->name() == "walk" && clip->duration() == 2.5F && clip->playback() == Playback::ping_pong);
    const Event& step = clip->events().at(0);
    CHECK(clip->is_additive() && step.time == 0.25F && step.name == "step" && step.value == "left" &&
          step.anchor == "grip");
    const CameraTrack& camera = clip->camera().value();
    CHECK(camera.target.values == Numbers{1, 2, 3} && camera.angles.values == Numbers{4, 5, 6});
    CHECK(camera.distance.values.at(0) == 7 && camera.field_of_view.values.at(0) == 8 &&
          camera.orthographic.values.at(0) == 1);

    const Channel& bend = clip->channels().at(0);
    CHECK(bend.target.name == "shin" && bend.target.index == 2U && bend.target.bone_role == BoneRole::left_foot);
    CHECK(bend.target.match == NameMatch::prefix && bend.property == Property::euler &&
          bend.basis == Basis::proportional);
    const auto& keys = std::get<Keyframes>(bend.source);
    const Keyframe& key = keys.keys.at(0);
    CHECK(keys.cyclic && keys.snap == 0.01F && key.time == 0.5F && key.segment == Segment::bezier);
    CHECK(key.value[2].factor == 3 && key.after.value()[1].factor == 5 && key.left.time == x_axis);
    CHECK(key.left.value == y_axis && key.right.time == z_axis && key.easing.shape == Easing::Shape::back);
    CHECK(key.easing.direction == Easing::Direction::in_out && key.easing.amount == 1.5F);
    FormulaState state;
    state.set("speed", 5);
    CHECK(near(key.value[0].formula->evaluate(), 2.1) && near(key.value[1].formula->evaluate({.state = &state}), 5.1));

    const Channel& smile = clip->channels().at(1);
    const auto& curve = std::get<Curve>(smile.source);
    CHECK(smile.target.morph_role == MorphRole::happy && curve.interpolation == Interpolation::eased);
    CHECK(curve.times == Numbers{1} && curve.values == Numbers{2} && curve.eases.at(0).x1 == 0.1F);
    CHECK(curve.eases[0].y1 == 0.2F && curve.eases[0].x2 == 0.3F && curve.eases[0].y2 == 0.4F);
}

}  // namespace every_field

void check_bone_rules(const Model& model) {
    const auto bone = [&](const char* name) { return model.find_bone(name); };
    const auto rest = [&](const char* name) { return model.skeleton().rest_matrices()[bone(name)]; };
    CHECK(near(place(rest("hand_goal")), {0.8, 1.4, 0}) && near(place(rest("elbow_pole")), {0.5, 1.4, -1}));
    CHECK(near(place(rest("knee_pole")), {0, 0.5, 2}) && near(place(rest("gem")), {0, 1.9, 0}));
    CHECK(near(place(rest("twist")), {0.6, 1.4, 0}) && near(rest("elbow_pole")[2], x_axis) &&
          near(rest("gem")[1], z_axis));
    CHECK(model.skeleton().find(BoneRole::left_hand) == bone("hand.L"));

    const Rig& rig = model.rig();
    const Inheritance& heir = rig.inheritances.at(0);
    CHECK(heir.bone == bone("twist") && heir.source == bone("hand.L") && heir.rotation == 0.5F &&
          heir.translation == 0.25F);
    CHECK(heir.space == InheritSpace::model && is_turn(heir.turn, 1, true) &&
          rig.inheritances.at(1).space == InheritSpace::local);
    CHECK(near(rig.fixed_axes.at(0).axis, x_axis) && rig.fixed_axes[0].mode == FixedAxis::Mode::project);
    CHECK(near(rig.fixed_axes.at(1).axis, y_axis) && rig.fixed_axes[1].mode == FixedAxis::Mode::redirect_keys);
    const std::vector<Constraint>& rules = rig.constraints;
    CHECK(rules.at(0).kind == Constraint::Kind::copy && rules[0].weight == 0.5F && is_turn(rules[0].turn, 2, true));
    CHECK(rules.at(1).kind == Constraint::Kind::roll && near(rules[1].axis, z_axis) && rules[1].bone == bone("badge"));
    CHECK(rules.at(2).kind == Constraint::Kind::aim && near(rules[2].axis, y_axis) && rules[2].source == bone("head"));
    const Pin& pin = rig.pins.at(0);
    CHECK(pin.bone == bone("ring") && near(pin.point.value(), {0.1, 0, 0}) && pin.weight == 0.5F &&
          is_turn(pin.turn, 3, true));

    const Gaze& gaze = rig.gaze.value();
    CHECK(gaze.mode == Gaze::Mode::bones && gaze.head == bone("head") && near(gaze.origin, {0, 0.1, 0.1}));
    CHECK(gaze.left_eye == bone("eye.L") && gaze.right_eye == bone("eye.R") && near(gaze.inner.output, 10 * degree));
    CHECK(near(gaze.outer.input, 80 * degree) && near(gaze.up.output, 30 * degree) &&
          near(gaze.down.input, 60 * degree));

    const Anchor& grip = rig.anchors.at(0);
    CHECK(grip.name == "grip" && grip.bone == bone("hand.R") && near(grip.offset.translation, {-0.1, 0, 0}));
    CHECK(near(grip.offset.rotation * z_axis, x_axis) && near(grip.offset.scale, {2, 2, 2}));
    const std::vector<HitShape>& shapes = rig.hit_shapes;
    CHECK(shapes.at(0).name == "skull" && near(shapes[0].size.x, 0.1) && near(shapes[0].offset.position, {0, 0.1, 0}));
    CHECK(shapes.at(1).shape == Shape::capsule && near(shapes[1].size.y, 0.4) &&
          near(shapes[1].offset.position, {0, -0.2, 0}));
    CHECK(near(shapes.at(2).size, {0.1, 0.15, 0.2}) && near(shapes[2].offset.rotation * z_axis, x_axis));
}

void check_ik(const Model& model) {
    const auto bone = [&](const char* name) { return model.find_bone(name); };
    const Rig& rig = model.rig();
    const IkChain& arm = rig.ik_chains.at(0);
    CHECK(arm.name == "arm" && arm.solver == IkSolver::two_bone && arm.effector == bone("hand.L") && !arm.enabled);
    CHECK(arm.goal == bone("hand_goal") && arm.pole == bone("elbow_pole") && arm.softness == 0.01F);
    CHECK(rig.ik_chains.at(1).links.at(1).bone == bone("upper_leg.L"));
    const IkChain& look = rig.ik_chains.at(3);
    CHECK(look.solver == IkSolver::aim && near(look.aim_axis, x_axis) && look.links.at(0).bone == bone("head"));
    const IkChain& reach = rig.ik_chains.at(4);
    CHECK(reach.solver == IkSolver::ccd && reach.iterations == 20 && reach.tolerance == 0.001F &&
          reach.starts_from_rest);
    CHECK(reach.keeps_effector_rotation && is_turn(reach.turn, 4, true) &&
          near(reach.links.at(0).max_step, 30 * degree));
    CHECK(near(reach.links[0].limits.value().min, vec3{-180, 0, -10} * degree));
    CHECK(near(reach.links[0].limits.value().max, vec3{180, 150, 10} * degree));
    const IkChain& lean = rig.ik_chains.at(5);
    CHECK(lean.solver == IkSolver::least_squares && near(lean.links.at(0).limits.value().max, x_axis * 30.0F * degree));

    const Closure& clasp = rig.closures.at(0);
    CHECK(clasp.name == "clasp" && clasp.first.bone == bone("hand.L") && near(clasp.first.point, {0, 0, 0.1}));
    CHECK(clasp.second.bone == bone("hand.R") && near(clasp.second.point, {0, 0, 0.2}) && clasp.links.size() == 4);
    CHECK(clasp.iterations == 100 && clasp.tolerance == 0.0001F && !clasp.enabled && is_turn(clasp.turn, 5, true));
    const FootPlacement& feet = rig.foot_placement.value();
    CHECK(feet.hips == bone("hips") && feet.max_step == 0.4F && near(feet.max_tilt, 30 * degree) &&
          feet.smoothing == 0);
    CHECK(feet.legs.at(0).chain == IkChainIndex{1} && feet.legs.at(1).foot == bone("foot.R") &&
          feet.legs[1].toe_length == 0.1F);
}

void check_physics(const Model& model) {
    const Rig& rig = model.rig();
    const std::vector<Collider>& colliders = rig.colliders;
    CHECK(colliders.at(0).name == "dome" && colliders[0].inside && colliders[0].radius == 5 &&
          near(colliders[0].position, y_axis));
    CHECK(colliders.at(1).kind == Collider::Kind::capsule && near(colliders[1].end, {0, 0.3, 0}));
    CHECK(colliders.at(2).kind == Collider::Kind::plane && near(colliders[2].normal, y_axis) &&
          !colliders[2].bone.valid());
    const Spring& tail = rig.springs.at(0);
    CHECK(tail.name == "tail" && tail.center == model.find_bone("root") && tail.colliders.at(1) == ColliderIndex{2});
    const SpringJoint& tip = tail.joints.at(1);
    CHECK(near(tail.joints[0].tail, {0, 0, -0.3}) && tail.joints[0].stiffness == 1 && near(tip.tail, {0, 0, -0.2}));
    CHECK(tip.stiffness == 0.5F && tip.drag == 0.4F && tip.radius == 0.01F && tip.gravity == -y_axis);

    const RigidBody& belt = rig.bodies.at(0);
    CHECK(belt.name == "belt" && belt.mode == BodyMode::follows_bone && belt.shape == Shape::box);
    CHECK(near(belt.size, {0.2, 0.1, 0.05}) && near(belt.rest.rotation * z_axis, x_axis));
    const RigidBody& bead = rig.bodies.at(1);
    CHECK(bead.mode == BodyMode::drives_bone && near(bead.rest.position, {0.5, 1, 0.3}) && bead.size.x == 0.05F);
    CHECK(bead.mass == 2 && bead.friction == 0.3F && bead.restitution == 0.1F && bead.linear_damping == 0.99F);
    CHECK(bead.angular_damping == 0.98F && bead.groups == 6 && bead.collides_with == 8);
    CHECK(rig.bodies.at(2).mode == BodyMode::turns_bone && rig.bodies[2].is_ragdoll && near(rig.bodies[2].size.y, 0.4));
    CHECK(rig.joints.at(0).angular.min.z > rig.joints[0].angular.max.z);
    const Joint& buckle = rig.joints.at(1);
    CHECK(buckle.name == "buckle" && buckle.first == BodyIndex{0} && buckle.second == BodyIndex{2} &&
          !buckle.bodies_collide);
    CHECK(near(buckle.rest.position, {-0.5, 1.1, 0}) && near(buckle.rest.rotation * x_axis, y_axis));
    CHECK(near(buckle.linear.max, {0, 0.2, 0}) && near(buckle.angular.min, {-pi / 4, 0, 0}));
    CHECK(buckle.linear.stiffness == vec3{10} && buckle.angular.stiffness == vec3{1, 2, 3});
    const PhysicsSettings& settings = rig.physics;
    CHECK(settings.gravity.y == -10 && settings.steps_per_second == 100 && settings.spring_steps_per_second == 50);
    CHECK(settings.iterations == 12 && settings.units_per_metre == 2 && settings.settle_seconds == 0.1F);
    CHECK(settings.stops_slow_bodies);
}

void rig_files() {
    const ModelPtr figure = must(load_model("figure.gltf"));
    // figure.sinew is the same figure and rig, deflated.
    const ModelPtr stored = must(load_baked("figure.sinew", {.strict = true}));
    CHECK(*stored->textures().at(0).bytes == file_bytes("skin.png") && stored->clips().size() == 4);
    for (const ModelPtr& model : {must(load_rig("figure.rig.json", *figure, {.strict = true})), stored}) {
        check_bone_rules(*model);
        check_ik(*model);
        check_physics(*model);
    }
    const Gaze gaze = must(read_rig(file_bytes("gaze.rig.json"), *figure))->rig().gaze.value();
    CHECK(gaze.mode == Gaze::Mode::morphs && near(gaze.up.input, 45 * degree) && gaze.up.output == 0.5F);
}

bool sets(const State& state, Property property, std::string_view name, float value) {
    return std::ranges::any_of(state.channels, [&](const Channel& channel) {
        const bool is_named = channel.target.name == name || to_string(channel.target.morph_role) == name;
        return channel.property == property && is_named && std::get<Curve>(channel.source).values == Numbers{value};
    });
}

bool asks(const Condition& condition, std::string_view parameter, Condition::Test test, float value) {
    return condition.parameter == parameter && condition.test == test && condition.value == value;
}

void state_machine_file() {
    using Test = Condition::Test;
    const ClipLibrary clips{must(load_clips("figure.gltf"))};
    const StateMachinePtr machine = must(load_state_machine("figure.machine.json", clips, {.strict = true}));
    const std::vector<Parameter>& parameters = machine->parameters();
    CHECK(parameters.at(1).kind == Parameter::Kind::number && parameters.at(2).name == "effort" &&
          parameters[2].initial == 1);
    CHECK(parameters.at(3).kind == Parameter::Kind::flag && parameters[3].initial == 1);
    CHECK(parameters.at(4).kind == Parameter::Kind::trigger);

    const StateGraph& body = machine->layers().at(0).machine;
    const BlendSpace& move = body.states.at(0).blend;
    CHECK(body.initial == "idle" && move.x == "speed" && move.points.at(1).clip == "run" &&
          move.points[1].position.x == 3);
    const State& idle = body.states.at(1);
    CHECK(idle.clip == "idle" && idle.playback == Playback::loop && sets(idle, Property::morph, "smile", 0.25F));
    CHECK(sets(idle, Property::morph, "blink", 0.5F) && sets(idle, Property::ik, "arm", 0));
    CHECK(sets(idle, Property::closure, "clasp", 0) && sets(idle, Property::number, "heat", 2));
    CHECK(sets(idle, Property::ragdoll, "", 0) && sets(idle, Property::foot_placement, "", 1));
    CHECK(body.states.at(2).blend.y == "turn" && body.states[2].blend.points.at(2).position == vec2{0, 1});
    const StateGraph& air = body.states.at(3).machine;
    CHECK(air.initial == "rise" && air.states.at(0).playback == Playback::ping_pong);
    CHECK(air.states.at(1).playback == Playback::once && air.transitions.at(0).exit_time == 0.5F);

    const std::vector<Transition>& ways = body.transitions;
    CHECK(ways.at(0).from == "idle" && ways[0].to == "move" &&
          asks(ways[0].conditions.at(0), "speed", Test::greater, 0.1F));
    CHECK(ways[0].fade.seconds == 0.2F && asks(ways.at(1).conditions.at(0), "speed", Test::less_equal, 0.1F));
    CHECK(ways[1].fade.seconds == 0.3F && ways[1].fade.kind == Fade::Kind::inertial && ways.at(2).keeps_phase);
    CHECK(asks(ways[2].conditions.at(0), "turn", Test::not_equal, 0) &&
          asks(ways[2].conditions.at(1), "speed", Test::less, 2));
    CHECK(asks(ways[2].conditions.at(2), "effort", Test::greater_equal, 1) &&
          ways.at(3).fade.kind == Fade::Kind::cross);
    CHECK(asks(ways[3].conditions.at(0), "turn", Test::equal, 0) && ways.at(4).from.empty() && ways[4].priority == 2);
    CHECK(asks(ways[4].conditions.at(0), "grounded", Test::equal, 0) && ways.at(5).from == "air/fall" &&
          !ways[5].exit_time);

    const MachineLayer& arm = machine->layers().at(1);
    CHECK(arm.name == "arm" && arm.weight == 0.5F && arm.weight_parameter == "effort" &&
          arm.mode == LayerMode::override);
    const std::vector<MaskRule>& rules = arm.mask.rules;
    CHECK(arm.mask.bones == 0 && arm.mask.others == 0 && rules.at(0).target.bone_role == BoneRole::left_upper_arm);
    CHECK(rules[0].target.name == "upper_arm.L" && rules.at(1).weight == 0 && rules.at(2).property == Property::morph);
    CHECK(rules.at(3).property == Property::ik && rules.at(4).property == Property::closure);
    CHECK(rules.at(5).property == Property::number && arm.machine.transitions.at(0).restarts);
    const State& wave = arm.machine.states.at(1);
    CHECK(wave.playback == Playback::hold && wave.speed == 2 && wave.speed_parameter == "effort");
    const MachineLayer& face = machine->layers().at(2);
    CHECK(face.mode == LayerMode::maximum && face.mask.bones == 0 && face.mask.others == 0.5F);
    CHECK(face.mask.rules.at(0).target.morph_role == MorphRole::blink && face.mask.rules[0].weight == 0.75F);
    CHECK(machine->layers().at(3).mode == LayerMode::add);
}

void check_outfit(const Outfit& outfit) {
    CHECK(outfit.body.source == "figure.sinew" && outfit.body.sections == Names{"legs", "torso", "face"});
    const Region& all = outfit.body.regions.at(0);
    CHECK(all.name == "all" && all.sections == Names{"legs"} && all.materials == Names{"shirt"} &&
          all.bones == Names{"neck"});
    CHECK(all.with_descendants && all.min_weight == 0.75F && outfit.body.regions.at(1).triangles.at(0) == 0);

    const std::vector<Part>& parts = outfit.parts;
    const Part& coat = parts.at(0);
    CHECK(coat.source == "coat.glb" && coat.name == "coat" && coat.slot == "top" &&
          coat.sections == Names{"front", "belt"});
    CHECK(coat.regions.at(0).name == "waist" && coat.hides == Names{"torso"} && !coat.joins_morphs &&
          !coat.collides_with_body);
    CHECK(coat.body_morphs.at(0).morph == "smile" && coat.body_morphs[0].weight == 0.5F);
    const NameRules& names = coat.bones.names;
    CHECK(names.prefixes == Names{"rig:"} && names.suffixes == Names{".001"} && names.separators == "_-" &&
          names.any_case);
    CHECK(coat.bones.by == BoneMapping::By::name && coat.bones.rebind == Rebind::never);
    CHECK(parts.at(1).bones.by == BoneMapping::By::role && parts[1].bones.rebind == Rebind::to_frames);
    const BoneMapping& cape = parts.at(2).bones;
    CHECK(cape.by == BoneMapping::By::pairs && cape.rebind == Rebind::to_joints && cape.pairs.at(1).body.empty());
    CHECK(cape.pairs[0].part == "mixamorig:Spine" && cape.pairs[0].body == "spine");
    CHECK(parts.at(3).bones.rebind == Rebind::in_place && parts[3].bones.takes_body_rules);
    const Mount& hat = parts.at(4).mount.value();
    CHECK(hat.role == BoneRole::head && hat.scale == 2 && near(hat.offset.position, {0, 0.2, 0}));
    CHECK(near(hat.offset.rotation * z_axis, x_axis) && parts.at(5).mount.value().bone == "hand.L");
    CHECK(same_turn(parts[5].mount->offset.rotation, {0.8F, 0, 0.6F, 0}) && parts.at(6).mount.value().anchor == "grip");

    const AssemblySettings& settings = outfit.settings;
    CHECK(outfit.hidden == Names{"corner", "coat/waist"} && settings.bind_tolerance == 0.001F &&
          !settings.merge_sections);
    CHECK(settings.weld_normals && settings.weld_distance == 0.002F && near(settings.weld_angle, 60 * degree));
}

void outfit_file() {
    CHECK(is_outfit(file_bytes("figure.outfit.json")) && !is_outfit(file_bytes("figure.rig.json")));
    const Outfit outfit = must(load_outfit("figure.outfit.json", {.strict = true}));
    check_outfit(outfit);
    check_outfit(must(read_outfit(text_bytes(must(write_outfit(outfit))))));
}

template <class T>
bool refuses_version(const Result<T>& result) {
    return fails(result, Code::unsupported) && result.error().message().find("30000") != std::string::npos;
}

void newer_versions() {
    Bytes baked = file_bytes("every_field.sinew");
    baked.at(8) = std::byte{30'000 % 256};
    baked.at(9) = std::byte{30'000 / 256};
    CHECK(refuses_version(read_baked(baked)));
    CHECK(refuses_version(read_rig(text_bytes(R"({"kind": "rig", "version": 30000})"), *every_field::open())));
    CHECK(refuses_version(read_state_machine(text_bytes(R"({"kind": "state_machine", "version": 30000})"), {})));
    CHECK(refuses_version(read_outfit(text_bytes(R"({"kind": "outfit", "version": 30000})"))));
}

}  // namespace
}  // namespace compat

int main() {
    using namespace compat;
    return run({every_field::bones_and_texts, every_field::mesh_and_morphs, every_field::materials, every_field::rules,
                every_field::physics, every_field::clips, rig_files, state_machine_file, outfit_file, newer_versions});
}
