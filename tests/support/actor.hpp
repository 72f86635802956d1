#pragma once

#include "tests/support/models.hpp"

#include <sinew/core/state_machine.hpp>

// A small character with one of everything that keeps state or takes numbers from the host.

namespace sinew::test::actor {

inline constexpr BoneIndex hips{1};
inline constexpr BoneIndex chest{2};
inline constexpr BoneIndex head{3};
inline constexpr BoneIndex foot{7};
inline constexpr BoneIndex arm{8};
inline constexpr BoneIndex hand{10};
/// It and the bones after it are simulated: a tail on a spring, and a braid of two bodies.
inline constexpr BoneIndex tail{11};
inline constexpr std::size_t chain_count = 4;  ///< One for each solver.

inline constexpr double walk_seconds = 0.75;  ///< In which it goes as many metres.
inline constexpr double step_moment = 0.25;   ///< Of the walk's one event.
inline constexpr double wave_seconds = 2.0;

inline ClipPtr clip(std::string name, Channel channel, std::vector<Event> events = {}) {
    ClipBuilder builder{.name = std::move(name), .events = std::move(events), .playback = Playback::loop};
    builder.channels.push_back(std::move(channel));
    return must(builder.build());
}

inline void add_bodies(Rig& rig) {
    const auto add_body = [&](BoneIndex bone, const glm::vec3& place, BodyMode mode, Shape shape, bool is_ragdoll) {
        RigidBody& body = rig.bodies.emplace_back();
        body = {.name = std::to_string(bone), .bone = bone, .mode = mode, .shape = shape, .size = glm::vec3{0.04F}};
        body.rest.position = place;
        body.linear_damping = body.angular_damping = 0.9F;
        body.is_ragdoll = is_ragdoll;
    };
    const auto join = [&](std::size_t first, const glm::vec3& place) {
        Joint& joint = rig.joints.emplace_back();
        joint.first = BodyIndex{first};
        joint.second = BodyIndex{first + 1};
        joint.rest.position = place;
        joint.angular = {glm::vec3{-1.0F}, glm::vec3{1.0F}};
    };
    add_body(head, {0, 1.6F, 0}, BodyMode::follows_bone, Shape::sphere, false);
    add_body(BoneIndex{12}, {0, 1.5F, -0.2F}, BodyMode::drives_bone, Shape::capsule, false);
    add_body(BoneIndex{13}, {0, 1.3F, -0.2F}, BodyMode::turns_bone, Shape::box, false);
    add_body(hips, {0, 1.0F, 0}, BodyMode::drives_bone, Shape::box, true);
    add_body(chest, {0, 1.3F, 0}, BodyMode::drives_bone, Shape::capsule, true);
    join(0, {0, 1.6F, -0.2F});
    join(1, {0, 1.4F, -0.2F});
    join(3, {0, 1.15F, 0});
    rig.physics.steps_per_second = 60.0F;
}

inline ModelPtr model() {
    ModelBuilder builder;
    add_bone(builder, "hips", add_bone(builder, "base"), y_axis);
    add_bone(builder, "head", add_bone(builder, "chest", hips, {0, 0.3F, 0}), {0, 0.3F, 0});
    const BoneIndex eye = add_bone(builder, "eye", head, {0, 0, 0.1F});
    const BoneIndex thigh = add_bone(builder, "thigh", hips, {0.1F, 0, 0});
    const BoneIndex shin = add_bone(builder, "shin", thigh, {0, -0.45F, 0.1F});
    add_bone(builder, "foot", shin, {0, -0.45F, -0.1F});
    const BoneIndex forearm =
        add_bone(builder, "forearm", add_bone(builder, "arm", chest, 0.2F * x_axis), 0.3F * x_axis);
    add_bone(builder, "hand", forearm, {0.3F, 0, 0.05F});
    add_bone(builder, "tail", hips, {0, 0, -0.1F});
    add_bone(builder, "tip", add_bone(builder, "braid", head, {0, 0, -0.2F}), {0, -0.2F, 0});

    for (VertexIndex vertex = 0; vertex < 15; ++vertex) {
        const glm::vec3 position{0.01F * static_cast<float>(vertex), 1.0F, 0.1F * static_cast<float>(vertex % 2)};
        add_vertex(builder, position, {{PaletteIndex{vertex % builder.bones.size()}, 1.0F}});
        builder.mesh.indices.push_back(vertex);
    }
    builder.materials.resize(1);
    builder.materials[0].frames.resize(2);
    builder.mesh.sections = {{"skin", MaterialIndex{0}, 0, 15}};
    builder.morphs.resize(2);
    builder.morphs[0].positions = {{3, x_axis}};
    builder.morphs[0].bones = {{chest, 0.1F * z_axis, turn(0.3F, x_axis)}};
    builder.morphs[0].impulses = {{BodyIndex{1}, x_axis, 0.01F * y_axis}};
    builder.morphs[1].flip = {{MorphIndex{0}, 0.5F}};
    builder.numbers = {"contact"};

    Rig& rig = builder.rig;
    const auto add_chain = [&](IkSolver solver, BoneIndex effector, std::vector<IkLink> links) {
        IkChain& chain = rig.ik_chains.emplace_back();
        chain = {.name = std::to_string(rig.ik_chains.size()), .effector = effector, .iterations = 4, .solver = solver};
        chain.links = std::move(links);
    };
    add_chain(IkSolver::two_bone, foot, {{shin}, {thigh}});
    add_chain(IkSolver::ccd, hand, {{forearm, AngleLimits{glm::vec3{-1.0F}, glm::vec3{1.0F}}}, {arm}});
    add_chain(IkSolver::least_squares, hand, {{forearm}, {arm}});
    add_chain(IkSolver::aim, eye, {{head}});
    rig.foot_placement = {.hips = hips, .legs = {{.chain = IkChainIndex{0}, .toe_length = 0.1F}}, .smoothing = 0.01F};
    rig.gaze = {.head = head, .left_eye = eye};
    rig.anchors = {{.name = "grip", .bone = hand}};
    rig.springs = {{.name = "tail", .joints = {{.bone = tail, .tail = {0, -0.1F, -0.3F}, .gravity = -y_axis}}}};
    add_bodies(rig);

    const auto walk = static_cast<float>(walk_seconds);
    const auto wave = static_cast<float>(wave_seconds);
    builder.clips.push_back(clip("walk",
                                 linear_channel("hips", Property::translation, {0, walk}, {0, 1, 0, 0, 1, walk}),
                                 {{static_cast<float>(step_moment), "step"}}));
    builder.clips.push_back(clip("sway", linear_channel("chest", Property::euler, {0, 1}, {0, 0, 0, 0, 0, 0.2F})));
    builder.clips.push_back(
        clip("wave", linear_channel("arm", Property::euler, {0, wave}, {0, 0, 0, 0, 0, 1}), {{1.0F, "wave"}}));
    return must(std::move(builder).build());
}

/// Walks for `strides` lengths of that clip, sways for a second, and so on for ever. "pace" is the walk's speed, and
/// "presence" the layer's weight.
inline StateMachinePtr routine(const Model& model, float strides, float fade) {
    StateMachineBuilder builder;
    builder.parameters = {{.name = "pace", .initial = 1.0F}, {.name = "presence", .initial = 1.0F}};
    MachineLayer& layer = builder.layers.emplace_back();
    layer.weight_parameter = "presence";
    layer.machine.states.resize(2);
    layer.machine.states[0].name = layer.machine.states[0].clip = "walk";
    layer.machine.states[1].name = layer.machine.states[1].clip = "sway";
    layer.machine.states[0].speed_parameter = "pace";
    layer.machine.transitions.push_back({.from = "walk", .to = "sway", .exit_time = strides, .fade = {fade}});
    layer.machine.transitions.push_back({.from = "sway", .to = "walk", .exit_time = 1.0F, .fade = {fade}});
    return must(builder.build(ClipLibrary{model.clips()}));
}

}  // namespace sinew::test::actor
