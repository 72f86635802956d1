// Animators, instances and crowds, and the saved state. figure.gltf's root goes 1 m ahead in "walk" and 3 m in "run",
// each in a second. In the two seconds of "wave" its left arm rises by a quarter turn, and "smile" to 1.

#include "check.hpp"

#include <sinew/sinew.hpp>

namespace compat {
namespace {

constexpr BoneIndex root{0};
constexpr BoneIndex left_hand{7};
constexpr MorphIndex smile{0};

ModelPtr figure() { return must(load_model("figure.gltf")); }

StateMachinePtr machine_for(const ModelPtr& model) {
    return must(load_state_machine("figure.machine.json", ClipLibrary{model->clips()}));
}

Pose pose_of(Animator& animator, const ModelPtr& model) {
    Pose pose{*model};
    animator.write(pose);
    return pose;
}

void playing() {
    const ModelPtr model = figure();
    Animator first{model};
    Animator animator = std::move(first);
    CHECK(animator.play(model->find_clip("walk"), {.loop = true}).matched_channels() == 1);
    animator.advance(1.25);
    CHECK(near(animator.time(), 0.25) && animator.clock() == 1.25 && animator.is_playing() && animator.state().empty());
    CHECK(near(pose_of(animator, model).local(root).translation, {0, 0, 0.25}));

    CHECK(must(animator.play("wave", {.start = 1.0, .layer = 1})).clip().name() == "wave");
    CHECK(fails(animator.play("fly"), Code::unknown_name));
    animator.set_weight(0.5F, 1);
    animator.set_speed(2.0, 1);
    animator.advance(0.25);
    CHECK(near(animator.time(1), 1.5) && near(pose_of(animator, model).morph(smile), 0.375));
    const std::uint64_t jumps = animator.jump_count();
    animator.seek(0.5, 1);
    CHECK(near(animator.time(1), 0.5) && animator.jump_count() > jumps);
    animator.stop(1, {1.0F});
    animator.stop();
    CHECK(!animator.is_playing() && !animator.is_playing(1));

    first = Animator{model};
    must(first.play(BlendSpace{.x = "speed", .points = {{"walk", {1, 0}}, {"run", {3, 0}}}}));
    first.set_parameter(first.find_parameter("speed"), 2.0F);
    first.set_root_motion({.bone = root});
    first.advance(0.25);
    CHECK(first.parameter(first.find_parameter("speed")) == 2 && near(first.root_motion().translation, {0, 0, 0.5}));
}

void events_and_timelines() {
    const ModelPtr model = figure();
    ClipBuilder walk = model->find_clip("walk")->edit();
    walk.events.push_back({0.5F, "step", "left"});
    ClipLibrary clips;
    clips.set("stroll", must(walk.build()));

    const auto song = std::make_shared<Timeline>();
    Animator animator{model};
    animator.set_clips(clips);
    must(animator.play("stroll", {.layer = 3, .timeline = song}));
    song->advance(0.75);
    animator.advance(0.75);
    CHECK(song->time() == 0.75 && near(animator.time(3), 0.75) && animator.events().size() == 1);
    for (const FiredEvent& fired : animator.events()) {
        CHECK(fired.kind == FiredEvent::Kind::clip && fired.event->value == "left" && fired.layer == 3);
        CHECK(near(fired.time, 0.5) && fired.weight == 1);
    }
    song->seek(0.25);
    animator.advance(0);
    CHECK(song->seek_count() == 1 && song->last_seek() == 0.25 && near(animator.time(3), 0.25) &&
          animator.events().empty());
}

class Grin final : public Driver {
public:
    void advance(double seconds) noexcept override { weight_ += static_cast<float>(seconds); }
    void write(Pose& pose) noexcept override { pose.set_morph(smile, weight_); }

private:
    float weight_ = 0;
};

class Depth final : public FormulaHost {
public:
    std::optional<double> answer(const FormulaQuery& query) noexcept override {
        return query.name == "query.depth" ? std::optional{3.0} : std::nullopt;
    }
};

void host_sources() {
    const ModelPtr model = figure();
    Animator animator{model};
    animator.drive(std::make_shared<Grin>(), {.weight = 0.5F});
    animator.advance(0.5);
    CHECK(near(pose_of(animator, model).morph(smile), 0.25));

    const ModelPtr pig = must(load_model("pig.geo.json"));
    Depth depth;
    Animator swimmer{pig, {std::pmr::new_delete_resource(), &depth}};
    swimmer.play(must(load_clips("pig.animation.json")).at(1));
    CHECK(near(pose_of(swimmer, pig).local(root).translation, {0, 3.5, 0}));
}

void state_machines() {
    const ModelPtr model = figure();
    Animator animator{model};
    must(animator.run(machine_for(model), 10, {}));
    animator.advance(0.125);
    CHECK(animator.state(10) == "idle" && near(pose_of(animator, model).morph(smile), 0.25));
    animator.set_parameter(animator.find_parameter("grounded"), 0);
    animator.set_parameter(animator.find_parameter("greet"));
    animator.advance(0.125);
    CHECK(animator.state(10) == "air/rise" && animator.state(11) == "wave");
    CHECK(!animator.events().empty() && animator.events()[0].kind == FiredEvent::Kind::left_state);
    animator.advance(0.5);
    CHECK(animator.state(10) == "air/fall");
}

/// What figure.state was saved after: a machine in a cross-fade, a masked clip, a blend space, an inertial fade, a
/// variable and a seed.
void play_up_to_the_save(Animator& animator) {
    animator.set_parameter(animator.find_parameter("speed"), 2);
    must(animator.play("run", {.layer = 7, .weight = 0.25F, .mode = LayerMode::add}));
    animator.advance(0.5);
    animator.set_parameter(animator.find_parameter("greet"));
    must(animator.play("wave", {.speed = 0.5,
                                .start = 1.0,
                                .layer = 5,
                                .weight = 0.5F,
                                .mask = Mask::below({"upper_arm.L"}),
                                .playback = Playback::ping_pong}));
    must(animator.play(BlendSpace{"pace", "", {{"walk", {0, 0}}, {"run", {1, 0}}}}, {.layer = 6, .weight = 0.5F}));
    animator.set_parameter(animator.find_parameter("pace"), 0.25F);
    must(animator.play("idle",
                       {.layer = 7, .fade = {2, Fade::Kind::inertial}, .playback = Playback::once, .fade_out = 1}));
    animator.variables().set("variable.mood", 7);
    animator.variables().seed(42);
    animator.advance(0.25);
}

void saved_states() {
    const ModelPtr model = figure();
    const auto running = [&] {
        Animator animator{model};
        must(animator.run(machine_for(model)));
        return animator;
    };
    Animator played = running();
    play_up_to_the_save(played);
    const Bytes today = played.save();
    Bytes stored = file_bytes("figure.state");

    for (const Bytes& bytes : {stored, today}) {
        Animator restored = running();
        must(restored.restore(bytes));
        CHECK(restored.clock() == 0.75 && restored.state(0) == "move" && restored.state(1) == "wave");
        CHECK(near(restored.time(0), 0.75) && near(restored.time(5), 1.125) && near(restored.time(7), 0.25));
        CHECK(restored.parameter(restored.find_parameter("speed")) == 2);
        CHECK(restored.parameter(restored.find_parameter("pace")) == 0.25F);
        CHECK(restored.variables().get("variable.mood") == 7.0 && restored.variables().next_seed() == 42);

        Animator twin = running();
        play_up_to_the_save(twin);
        for (int frame = 0; frame < 10; ++frame) {
            const Pose pose = pose_of(restored, model);
            const Pose wanted = pose_of(twin, model);
            const BoneIndex arm = model->find_bone("upper_arm.L");
            CHECK(near(pose.local(root).translation, wanted.local(root).translation, 1e-3));
            CHECK(same_turn(pose.local(arm).rotation, wanted.local(arm).rotation) &&
                  near(pose.morph(smile), wanted.morph(smile)));
            restored.advance(0.3);
            twin.advance(0.3);
        }
    }
    stored.at(11) = std::byte{1};  // Of the version.
    CHECK(fails(played.restore(stored), Code::unsupported));
}

class Hooks final : public InstanceHooks {
public:
    void after_animation(Pose& pose) noexcept override { pose.set_morph(smile, 2 * pose.morph(smile)); }
    void after_rig(std::span<glm::mat4> model_matrices) noexcept override { model_matrices[root][3].y = 9; }
};

void instances() {
    const ModelPtr model = figure();
    Hooks hooks;
    Instance character{model, {.hooks = &hooks}};
    const Instance& seen = character;
    CHECK(&seen.model() == model.get() && seen.shared_model() == model && !seen.space().converts());
    must(character.play("wave"));
    character.advance(1);
    character.evaluate();
    const double reach = 0.6 * std::sqrt(0.5);
    CHECK(near(place(seen.model_matrices()[left_hand]), {0.2 + reach, 1.4 + reach, 0}) && seen.animator().time() == 1);
    CHECK(near(seen.pose().morph(smile), 1) && near(seen.morph_weights()[smile], 1) &&
          seen.model_matrices()[root][3].y == 9);

    // Smiling moves the face 0.125 m ahead.
    const Mesh& mesh = model->mesh();
    const VertexIndex chin = mesh.indices[mesh.sections[model->find_section("face")].first_index];
    std::vector<SkinnedVertex> vertices(mesh.vertices.size());
    std::vector<glm::vec3> positions(vertices.size());
    std::vector<glm::vec3> visible(vertices.size());
    seen.skin(vertices);
    seen.skin({.positions = {positions.data()}});
    seen.skin_visible({.positions = {visible.data(), sizeof(glm::vec3)}});
    CHECK(near(vertices[chin].position, {-0.1, 1.6, 0.225}) && near(vertices[chin].normal, z_axis));
    CHECK(near(positions[chin], vertices[chin].position) && near(visible[chin], vertices[chin].position));

    character.overrides().set_visible(model->find_section("legs"), false);
    character.set_material_override(model->find_material("paint"), {.tint = {0.5F, 1, 1, 1}});
    character.set_detail({.morphs = false});
    character.teleport({{5, 0, 0}});
    character.update(0);
    FrameData frame;
    seen.copy_frame(frame);
    CHECK(!seen.detail().morphs && frame.morph_weights[smile] == 0 && frame.palette.size() == seen.palette().size());
    CHECK(frame.section_visible == std::vector<std::uint8_t>{0, 1, 1} && frame.discontinuous &&
          frame.placement.position.x == 5);
    CHECK(frame.materials[model->find_material("paint")].values.base_color.r == 0.5F);
}

void in_the_world() {
    const ModelPtr model = must(load_model("figure.sinew"));
    Instance walker{model, {.space = HostSpace::unreal()}};
    walker.play(model->find_clip("walk"));
    walker.animator().set_root_motion({.bone = root});
    walker.set_placement({{1000, 0, 0}});
    walker.advance(0.5);
    walker.set_placement(moved_by(walker.placement(), walker.root_motion(), walker.space()));
    walker.shift_origin({1000, 0, 0});
    walker.evaluate();
    CHECK(near(walker.placement().position, {50, 0, 0}, 0.01));
    CHECK(near(place(walker.world_matrix(left_hand, {50, 0, 0})), {0, -80, 140}, 0.01));

    Instance carrier{model};
    Instance rider{figure()};
    const AnchorIndex grip = model->find_anchor("grip");
    must(rider.ride(carrier, grip));
    carrier.set_placement({{0, 0, 10}});
    carrier.update(0.125);
    CHECK(near(place(carrier.world_matrix(grip)), {-0.9, 1.4, 10}) &&
          near(rider.placement().position, {-0.9, 1.4, 10}));
    CHECK(near(rider.placement().scale, 2) && rider.animator().clock() == 0.125);
    rider.dismount();
    carrier.update(0.125);
    CHECK(rider.animator().clock() == 0.125);

    const IkChainIndex arm = model->find_ik_chain("arm");
    carrier.overrides().set_ik(arm, 1);
    carrier.rig_solver().set_goal(arm, {0.4F, 1.4F, 0.3F});
    carrier.update(0);
    CHECK(near(place(carrier.model_matrices()[left_hand]), {0.4, 1.4, 0.3}) &&
          std::as_const(carrier).rig_solver().gap(arm) < 1e-4);
}

void changing_models() {
    Instance first{figure()};
    must(first.play("walk"));
    first.update(0.25);
    InstanceState captured = must(InstanceState::capture(first));
    InstanceState state = std::move(captured);
    state.advance(0.25);

    Instance second{must(load_model("figure.sinew"))};
    must(state.resume(second));
    CHECK(state.clock() == 0.5 && near(place(second.model_matrices()[root]), {0, 0, 0.5}));
    first = Instance{figure()};
    must(transfer_state(second, first));
    CHECK(near(first.animator().time(), 0.5));
    state = must(InstanceState::capture(Instance{figure()}));
    CHECK(state.clock() == 0);
}

void crowds() {
    const ModelPtr model = figure();
    const auto moving = [&](const char* clip) {
        Instance instance{model};
        must(instance.play(clip));
        return instance;
    };
    Crowd made{std::pmr::new_delete_resource()};
    Crowd crowd = std::move(made);
    const MemberIndex walker = crowd.add(moving("idle"));
    const MemberIndex runner = crowd.add(moving("run"));
    const MemberIndex doll = crowd.add(Instance{must(load_model("doll.pmx"))});
    crowd.replace(walker, moving("walk"));
    crowd.set_update_interval(doll, 4);
    crowd.update(0.25);
    crowd.update(0.25, [](std::size_t count, const RangeJob& job) {
        for (std::size_t end = count; end > 0; --end) {
            job(end - 1, end);
        }
    });
    CHECK(crowd.size() == 3 && crowd[doll].animator().clock() == 0.5 &&
          &std::as_const(crowd)[walker].model() == model.get());
    CHECK(near(place(crowd.palette(walker)[0]), {0, 0, 0.5}) && near(place(crowd.palette(runner)[0]), {0, 0, 1.5}));
    const CrowdBatch& batch = crowd.batches()[0];
    CHECK(crowd.batches().size() == 2 && batch.model == model.get() && batch.members.size() == 2);
    CHECK(batch.palettes.size() == 2 * model->palette().size() && crowd.palettes().size() == batch.palettes.size() + 2);
    CHECK(near(crowd.remove(runner).animator().time(), 0.5) && !crowd.contains(runner) && crowd.contains(walker));
    crowd = Crowd{};
    CHECK(crowd.size() == 0);
}

}  // namespace
}  // namespace compat

int main() {
    using namespace compat;
    return run({playing, events_and_timelines, host_sources, state_machines, saved_states, instances, in_the_world,
                changing_models, crowds});
}
