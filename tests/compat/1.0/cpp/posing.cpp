// The bare stages from a clip to vertices, rigs, physics, humanoids and hit shapes.

#include "check.hpp"

#include <sinew/readers/load.hpp>
#include <sinew/runtime/bake.hpp>
#include <sinew/runtime/blending.hpp>
#include <sinew/runtime/bounds.hpp>
#include <sinew/runtime/camera.hpp>
#include <sinew/runtime/gaze.hpp>
#include <sinew/runtime/hit_shapes.hpp>
#include <sinew/runtime/humanoid.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/matrices.hpp>
#include <sinew/runtime/mismatch.hpp>
#include <sinew/runtime/morphing.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/physics_engine.hpp>
#include <sinew/runtime/ragdoll.hpp>
#include <sinew/runtime/retarget.hpp>
#include <sinew/runtime/rig_solver.hpp>
#include <sinew/runtime/roles.hpp>
#include <sinew/runtime/sampling.hpp>
#include <sinew/runtime/simd.hpp>
#include <sinew/runtime/skinning.hpp>
#include <sinew/runtime/surroundings.hpp>

#include <algorithm>

namespace compat {
namespace {

constexpr BoneIndex root{0};
constexpr BoneIndex hips{1};
constexpr BoneIndex head{4};
constexpr BoneIndex left_arm{5};
constexpr BoneIndex left_hand{7};
constexpr MorphIndex smile{0};
constexpr MorphIndex blink{1};

ModelPtr figure() { return must(load_model("figure.gltf")); }

/// With figure.rig.json.
ModelPtr rigged() { return must(load_model("figure.sinew")); }

glm::vec3 place_of(const Instance& instance, std::string_view bone) {
    return place(instance.model_matrices()[instance.model().find_bone(bone)]);
}

void poses() {
    const ModelPtr model = rigged();
    const glm::quat turn = glm::angleAxis(1.0F, y_axis);
    Pose pose{*model, std::pmr::new_delete_resource()};
    CHECK(near(pose.local(hips).translation, y_axis) && !pose.is_written(Property::translation, hips));
    pose.set_local(root, {x_axis, turn, {2, 2, 2}});
    pose.set_translation(hips, z_axis);
    pose.set_rotation(hips, turn);
    pose.set_scale(hips, {1, 2, 3});
    pose.set_euler(head, {0, 1, 0});
    CHECK(near(pose.local(root).translation, x_axis) && near(pose.local(hips).scale, {1, 2, 3}));
    CHECK(near(pose.euler(head), y_axis) && same_turn(pose.local(head).rotation, turn) &&
          same_turn(pose.local(hips).rotation, turn));

    pose.set_value(Property::morph, blink, 0.125F);
    pose.set_morph(smile, 0.25F);
    pose.set_ik(IkChainIndex{0}, 0.375F);
    pose.set_closure(model->find_closure("clasp"), 0.5F);
    pose.set_ragdoll(0.625F);
    pose.set_foot_placement(0.75F);
    pose.set_gaze({0.5F, 0.25F});
    pose.set_visible(false);
    pose.set_visible(SectionIndex{1}, false);
    pose.set_visible(head, false);

    Pose copy = pose;
    pose.release(Property::translation, hips);
    CHECK(near(pose.local(hips).translation, y_axis) && copy.is_written(Property::translation, hips));
    pose.reset();
    CHECK(pose.is_visible() && pose.morph(smile) == 0);
    pose = copy;
    Pose moved = std::move(pose);
    copy = std::move(moved);
    CHECK(copy.morph(blink) == 0.125F && copy.morph(smile) == 0.25F && copy.ik(IkChainIndex{0}) == 0.375F);
    CHECK(copy.value(Property::closure, 0) == 0.5F && copy.value(Property::ragdoll) == 0.625F);
    CHECK(copy.value(Property::foot_placement) == 0.75F && copy.gaze() == glm::vec2{0.5F, 0.25F} && !copy.is_visible());
    CHECK(copy.value(Property::section_visibility, 1) == 0 && copy.value(Property::bone_visibility, head) == 0);
}

class Square final : public Sampler {
public:
    void sample(double seconds, std::span<float> value) const noexcept override {
        value[0] = static_cast<float>(seconds * seconds);
    }
};

void sampling() {
    ClipBuilder parts{.name = "warm"};
    parts.channels.push_back({{"heat"}, Property::number, std::make_shared<const Square>()});
    parts.channels.push_back({{"wing"}, Property::morph, Curve{.times = {0}, .values = {1}}});
    Keyframe key;
    key.value[0] = {2,
                    must(FormulaBuilder{{{Operation::life_time}, {Operation::store_variable, 0, 0, "age"}}}.build())};
    parts.channels.push_back({{"smile"}, Property::morph, Keyframes{{key}}});
    const std::vector<ClipPtr> clips{must(parts.build())};

    const ModelPtr model = must(with_numbers(figure(), ClipLibrary{clips}));
    const Binding binding{*model, clips[0]};
    CHECK(&binding.clip() == clips[0].get() && binding.matched_channels() == 2);
    CHECK(binding.unmatched() == std::vector<std::string>{"wing"});
    FormulaState state;
    binding.prepare(state);
    Pose pose{*model};
    sample(binding, 3, pose, {.life_time = 0.25, .state = &state});
    const NumberIndex heat = model->find_number("heat");
    CHECK(pose.number(heat) == 9 && pose.morph(smile) == 0.5F && state.get("age") == 0.25);
    pose.set_number(heat, 4);
    CHECK(pose.number(heat) == 4);

    const Binding foreign{*model, must(load_clips("slide.vmd")).at(0)};
    CHECK(describe_mismatch(foreign, 5).value().code == Code::unmatched_channel && is_for_another_skeleton(foreign));
    CHECK(!describe_mismatch(Binding{*model, model->find_clip("walk")}));

    // It stands 50 units in front of a point 10 units up.
    const CameraPose eye = sample_camera(must(load_clips("camera.vmd")).at(0)->camera().value(), 0);
    CHECK(near(eye.position, {0, 0.8, 4}) && same_turn(eye.rotation, no_rotation) && near(eye.distance, 4));
    CHECK(near(eye.field_of_view, pi / 6) && !eye.orthographic);
}

void blending() {
    const ModelPtr model = figure();
    const Pose rest{*model};
    Pose moved{*model};
    moved.set_translation(root, x_axis);
    moved.set_translation(head, x_axis);
    Pose out{*model};
    blend(rest, moved, 0.25F, out);
    CHECK(near(out.local(root).translation.x, 0.25));
    blend(std::array{WeightedPose{&rest, 1}, WeightedPose{&moved, 3}}, out);
    CHECK(near(out.local(root).translation.x, 0.75));

    const BoundMask mask{*model, {0, 0, {{{"neck"}, 0.5F}, {{"wing"}}}}};
    CHECK(mask.weight(Property::translation, head) == 0.5F && mask.unmatched_rules().size() == 1 &&
          mask.unmatched_rules()[0] == 1);
    apply_layer(moved, {0.5F, LayerMode::add, &mask}, out);
    CHECK(near(out.local(root).translation.x, 0.75) && near(out.local(head).translation.x, 1));
}

void skinning() {
    ModelBuilder parts = rigged()->edit();
    const VertexIndex corner = parts.mesh.indices[parts.mesh.sections[2].first_index];
    parts.mesh.vertices.extra_uvs = {std::vector<glm::vec4>(parts.mesh.vertices.size(), glm::vec4{1})};
    parts.morphs[smile].uvs = {{corner, {2, 0, 0, 0}, 1}};
    parts.morphs[smile].materials = {{MaterialIndex{2}, MaterialOffset::Operation::add, MaterialValues::filled(1)}};
    const ModelPtr model = must(parts.build());
    const VertexIndex chin = model->mesh().indices[model->mesh().sections[2].first_index];
    const std::size_t count = model->mesh().vertices.size();

    Pose pose{*model};
    pose.set_translation(root, x_axis);
    pose.set_morph(smile, 0.5F);
    std::vector<float> weights(model->morphs().size());
    std::vector<glm::mat4> matrices(model->skeleton().size());
    std::vector<glm::mat4> palette(model->palette().size());
    std::vector<MaterialState> materials(model->materials().size());
    compute_morph_weights(*model, pose, weights);
    compute_model_matrices(pose, matrices);
    compute_palette(*model, pose, matrices, palette);
    compute_materials(*model, pose, weights, materials);
    CHECK(weights[smile] == 0.5F && near(place(matrices[head]), {1, 1.6, 0}) && near(place(palette[0]), x_axis));
    CHECK(materials[2].values.base_color.g == 0.5F && materials[1].base_texture == TextureIndex{0});
    CHECK(near(place(anchor_matrix(*model, model->find_anchor("grip"), matrices)), {0.1, 1.4, 0}));
    const DualQuaternion motor = to_dual_quaternion(palette[0]);
    CHECK(same_turn(motor.real, no_rotation) && near(motor.dual.x * motor.real.w, 0.5) && near(motor.scale, 1));

    std::vector<SkinnedVertex> vertices(count);
    std::vector<glm::vec3> positions(count);
    std::vector<glm::vec2> uvs(count);
    std::vector<glm::vec4> extra_uvs(count);
    skin(*model, palette, weights, vertices);
    skin(*model, palette, {}, {.uvs = {uvs.data()}});
    skin_visible(*model, pose, palette, weights, {.positions = {positions.data()}});
    morph_extra_uvs(*model, 1, weights, extra_uvs);
    CHECK(near(vertices[chin].position, {0.9, 1.6, 0.1625}) && near(positions[chin], {0.9, 1.6, 0.1625}));
    CHECK(uvs[chin] == glm::vec2{0, 1} && extra_uvs[chin].x == 2);

    const Bounds bounds = compute_bounds(*model, palette, weights);
    CHECK(bounds.min.x < 0.801F && bounds.min.x > 0 && bounds.max.y > 1.799F && bounds.max.z > 0.162F);
    CHECK(near(place(to_matrix(Placement{{1e9 + 1, 0, 0}}, {1e9, 0, 0})), x_axis) && !simd_target().empty());
}

void solving() {
    const ModelPtr model = rigged();
    const IkChainIndex arm = model->find_ik_chain("arm");
    const ClosureIndex clasp = model->find_closure("clasp");
    RigSolver made{model};
    RigSolver solver = std::move(made);
    Pose pose{*model};
    pose.set_ik(arm, 1);
    std::vector<glm::mat4> matrices(model->skeleton().size());
    const auto hand = [&] {
        solver.solve(pose, {}, 0.02, matrices);
        return place(matrices[left_hand]);
    };
    solver.set_goal(arm, {0.2F, 1.4F, 1.6F});
    CHECK(near(hand(), {0.2, 1.4, 0.6}, 0.01) && near(solver.gap(arm), 1, 0.01) && solver.gap(clasp) == 0);
    solver.set_placement({{1, 0, 0}});
    CHECK(solver.placement().position.x == 1);
    solver.teleport({{110, 0, 0}});
    solver.set_world_goal(arm, {110.5, 1.2, 0.2});
    solver.shift_origin({100, 0, 0});
    CHECK(near(hand(), {0.5, 1.2, 0.2}) && solver.placement().position.x == 10);
    solver.set_detail({.ik = false});
    CHECK(near(hand(), {0.8, 1.4, 0}));
    solver.set_detail({});
    solver.clear_goal(arm);
    CHECK(near(hand(), {0.8, 1.4, 0}, 0.01));

    // The eyes are at (0, 1.7, 0.1).
    const glm::vec2 gaze = gaze_towards(*model, matrices, {1, 1.7F, 1.1F});
    CHECK(near(gaze.x, pi / 4) && near(gaze.y, 0));
    solver = RigSolver{model, {.springs = false}};
    CHECK(solver.placement().position.x == 0);
}

/// A floor 0.2 m up.
class Step final : public Terrain {
public:
    [[nodiscard]] std::optional<GroundPoint> find_ground(const glm::dvec3& from,
                                                         double /*depth*/) const noexcept override {
        return GroundPoint{{from.x, 0.2, from.z}};
    }
};

void surroundings() {
    const Step step;
    const Surroundings world{.gravity = glm::vec3{0, 9.8F, 0}, .terrain = &step};
    Instance character{rigged()};
    character.rig_solver().set_surroundings(&world);
    character.rig_solver().set_inertia(0);
    for (int frame = 0; frame < 100; ++frame) {
        character.set_placement({{frame % 2, 0, 0}});
        character.update(0.02);
    }
    CHECK(near(place_of(character, "foot.L").y, 0.3, 1e-3) && character.rig_solver().blow_up_count() == 0);
    // Its stiffness and its pull, which now points up, are equally strong. It feels none of the shaking.
    const auto tail = [&] { return glm::normalize(place_of(character, "tail_tip") - place_of(character, "tail")); };
    CHECK(near(tail(), glm::normalize(glm::vec3{0, 1, -1}), 0.02));
    character.rig_solver().reset_physics();
    character.update(0);
    Instance fresh{rigged()};
    fresh.rig_solver().set_surroundings(&world);
    fresh.update(0);
    CHECK(near(tail(), glm::normalize(place_of(fresh, "tail_tip") - place_of(fresh, "tail")), 1e-3));
}

/// The host's engine, in which each simulated body stays 1 m above its place at rest.
class Levitation final : public PhysicsEngine {
public:
    [[nodiscard]] std::unique_ptr<PhysicsWorld> create_world(const Rig& rig) const override {
        return std::make_unique<Bodies>(rig);
    }

private:
    class Bodies final : public PhysicsWorld {
    public:
        explicit Bodies(const Rig& rig) : rig_(&rig) {}
        void reset(std::span<const RigidTransform> /*places*/) noexcept override {}
        void set_kinematic(BodyIndex /*body*/, bool /*kinematic*/) noexcept override {}
        void push(BodyIndex /*body*/, const glm::vec3& /*velocity*/, const glm::vec3& /*impulse*/) noexcept override {}
        void set_velocity(BodyIndex /*body*/, const BodyVelocity& /*velocity*/) noexcept override {}
        [[nodiscard]] BodyVelocity velocity(BodyIndex body) const noexcept override {
            return PhysicsWorld::velocity(body);
        }
        void step(const Environment& /*environment*/, std::span<RigidTransform> places) noexcept override {
            for (std::size_t index = 0; index < places.size(); ++index) {
                if (rig_->bodies[index].is_simulated()) {
                    places[index].position = rig_->bodies[index].rest.position + y_axis;
                }
            }
        }

    private:
        const Rig* rig_;
    };
};

void physics() {
    const Levitation levitation;
    Instance character{rigged(), {.physics = &levitation}};
    character.update(0.1);
    character.update(0.1);
    CHECK(near(place_of(character, "charm"), {0.5, 2, 0}));

    const Rig rig{.bodies = {{.mode = BodyMode::drives_bone}}, .physics = {.steps_per_second = 100}};
    const BodyIndex ball{0};
    const std::unique_ptr<PhysicsWorld> world = bullet_physics()->create_world(rig);
    std::array places{RigidTransform{y_axis}};
    world->reset(places);
    world->set_velocity(ball, {x_axis});
    world->push(ball, z_axis, {});
    world->step({.gravity = {0, -100, 0}}, places);
    CHECK(near(world->velocity(ball).linear, {1, -1, 1}, 1e-3) && near(places[0].position, {0.01, 0.99, 0.01}, 0.006));
    world->set_kinematic(ball, true);
    places[0].position = x_axis;
    world->step({.gravity = {0, -100, 0}}, places);
    CHECK(near(places[0].position, x_axis) && GroundPlane{} == GroundPlane{} &&
          GroundPlane{.height = 1} != GroundPlane{});
}

void roles() {
    const ModelPtr model = figure();
    CHECK(must(find_bone_roles(*model))[left_hand] == BoneRole::left_hand);
    const std::vector<RoleCorrection> handless{{"hand.L", BoneRole::none}};
    CHECK(must(find_bone_roles(*model, handless))[left_hand] == BoneRole::none);
    CHECK(guess_morph_role("あ") == MorphRole::aa && find_morph_roles(*model)[blink] == MorphRole::blink);
    CHECK(must(with_roles(*model))->skeleton().find(BoneRole::head) == head);
}

void humanoids() {
    const ModelPtr model = figure();
    const Humanoid body = must(Humanoid::create(model));
    CHECK(&body.model() == model.get() && body.shared_model() == model && body.bone(BoneRole::hips) == hips);
    CHECK(near(body.leg_length(), 0.8) && near(body.hips_place(), {0, 0.9, 0}) &&
          !Humanoid::create(must(load_model("doll.pmx"))));

    const glm::quat raised = glm::angleAxis(pi / 2, z_axis);
    const auto driver = std::make_shared<HumanoidDriver>(body);
    driver->posture()[BoneRole::left_upper_arm] = {raised, 1};
    driver->posture()[MorphRole::blink] = 0.5F;
    Instance character{model};
    character.animator().drive(driver);
    character.update(0);
    CHECK(near(place_of(character, "hand.L"), {0.2, 2, 0}));

    const HumanoidPose posture = body.read(character.model_matrices(), character.morph_weights());
    CHECK(same_turn(posture[BoneRole::left_upper_arm].rotation, raised) && posture[MorphRole::blink] == 0.5F);
    Pose written{*model};
    Pose driven{*model};
    body.write(posture, written);
    driver->write(driven);
    CHECK(same_turn(written.local(left_arm).rotation, raised) && driven.morph(blink) == 0.5F);

    // The cloak's skeleton has other names, and stands 0.1 m higher.
    const Humanoid other = must(Humanoid::create(must(load_model("cloak.glb"))));
    Instance follower{other.shared_model()};
    follower.play(must(retarget(model->find_clip("wave"), body, other, {.correct_feet = true})));
    follower.update(2);
    CHECK(near(place_of(follower, "mixamorig:LeftHand") - place_of(follower, "mixamorig:LeftArm"), {0, 0.6, 0}, 0.01));
}

void ragdolls() {
    const Humanoid body = must(Humanoid::create(figure()));
    float mass = 0;
    for (const RigidBody& part : must(make_ragdoll(body, {.mass = 50})).bodies) {
        mass += part.mass;
    }
    CHECK(near(mass, 50, 0.01));
    Instance character{must(with_ragdoll(body)), {.physics = bullet_physics()}};
    character.overrides().set_ragdoll(1);
    for (int frame = 0; frame < 10; ++frame) {
        character.update(0.05);
    }
    CHECK(near(place_of(character, "hips").y, 0, 0.4));  // About half a second of free fall.
}

void hit_shapes() {
    const ModelPtr model = rigged();
    Instance character{model};
    character.set_placement({{10, 0, 0}});
    character.update(0);
    const HitShapeIndex skull = model->find_hit_shape("skull");
    const RayHit hit = cast_ray(character, {{10, 1.7, 2}, {0, 0, -5}}).value();
    CHECK(hit.shape == skull && near(hit.distance, 1.9) && near(hit.point, {10, 1.7, 0.1}) && near(hit.normal, z_axis));
    CHECK(cast_ray(*model, character.model_matrices(), {{0, 1.7, -2}}).value().shape == skull);
    CHECK(!cast_ray(*model, character.model_matrices(), {{0, 1.7, -2}}, character.placement()));

    std::array<HitShapeIndex, 1> found;
    CHECK(find_overlaps(character, {.position = {10, 1.85, 0}}, found) == 1 && found[0] == skull);
    CHECK(find_overlaps(*model, character.model_matrices(), {Shape::box, {2, 2, 2}}, found) == 3);

    const std::vector<HitShape> fitted = must(fit_hit_shapes(*model, {.bones = {head}, .shape = Shape::sphere}));
    CHECK(fitted.size() == 1 && fitted.at(0).name == "head" && near(fitted[0].size.x, std::sqrt(0.02), 0.01));
    CHECK(must(hit_shapes_from_bodies(*model)).at(0).name == "belt");
}

void baking() {
    const ModelPtr hat = must(load_model("hat.bbmodel"));
    float done = 0;
    const BakeKeysOptions options{.tolerance = 0.001F, .endless_duration = 2, .on_progress = [&](float share) {
                                      done = share;
                                      return true;
                                  }};
    // It rises by the square of the time.
    const ClipPtr keys = must(bake_keys(hat->find_clip("float"), hat, options));
    Instance instance{hat};
    instance.play(keys);
    instance.update(1.5);
    CHECK(done == 1 && near(keys->duration(), 2) && near(place_of(instance, "crown"), {0, 2.25, 0}, 0.001));
    CHECK(std::ranges::all_of(keys->channels(), [](const Channel& channel) { return channel.source.index() == 0; }));
}

}  // namespace
}  // namespace compat

int main() {
    using namespace compat;
    return run({poses, sampling, blending, skinning, solving, surroundings, physics, roles, humanoids, ragdolls,
                hit_shapes, baking});
}
