// Expected values are those of a twin that never changed its model.

#include "tests/animation/puppet.hpp"
#include "tests/support/allocation_counter.hpp"

#include <sinew/runtime/surroundings.hpp>
#include <sinew/runtime/transfer.hpp>

namespace sinew::test {
namespace {

constexpr double frame = 1.0 / 30.0;

ClipPtr named(const char* name, const ClipPtr& clip) {
    ClipBuilder builder = clip->edit();
    builder.name = name;
    return must(builder.build());
}

/// Its clips are made anew each time, as by a reload.
ModelBuilder walker() {
    ModelBuilder builder = puppet_parts();
    builder.clips = {named("walk", stride(1, 0.3F, 1, {{0.25F, "left"}, {0.75F, "right"}})),
                     named("run", stride(3, 0, 0.5F, {{0.1F, "stamp"}})), ramp("hand", 0, 1, 2), ramp("arm", 0, 1, 3)};
    return builder;
}

ModelPtr hatted() {
    ModelBuilder builder = walker();
    add_bone(builder, "hat", body);
    builder.clips.push_back(named("tip", ramp("hat", 0, 1, 1)));
    return must(builder.build());
}

StateMachinePtr gaits(const Model& model, Fade::Kind kind, const char* second = "run") {
    StateMachineBuilder builder{.parameters = {{.name = "hurry"}}};
    StateGraph& graph = builder.layers.emplace_back().machine;
    graph.states = {{.name = "slow", .clip = "walk"}, {.name = "fast", .clip = second, .speed = 1.5F}};
    graph.states[1].channels = {morph_channel("smile", 1)};
    graph.transitions = {{.from = "slow", .to = "fast", .conditions = {{"hurry"}}, .fade = {0.4F, kind}},
                         {.from = "fast", .to = "slow", .exit_time = 1.1F, .fade = {0.3F, kind}}};
    graph.transitions[0].exit_time = 0.3F;
    return must(builder.build(ClipLibrary{model.clips()}));
}

struct Chatter : Driver {
    void advance(double seconds) noexcept override { time += seconds; }
    void write(Pose& pose) noexcept override { pose.set_morph(mouth, static_cast<float>(time / 100)); }
    double time = 0;
};

/// Something of every kind plays.
Instance busy(Fade::Kind kind, const std::shared_ptr<Timeline>& timeline) {
    Instance instance{must(walker().build())};
    const Model& model = instance.model();
    Animator& animator = instance.animator();
    animator.set_clips(library_of({{"stroll", model.clips()[0]}, {"wave", ramp("hand", 1, 0, 1)}}));
    animator.set_root_motion({.bone = body});
    must(animator.run(gaits(model, kind)));
    animator.set_parameter(animator.find_parameter("hurry"));
    animator.play(model.clips()[3], {.loop = true, .layer = 1, .weight = 0.5F, .fade = {2}});
    animator.play(ramp("hand", 2, 3, 9), {.layer = 2, .weight = 0.3F, .timeline = timeline});
    must(animator.play(BlendSpace{.x = "mood", .points = {{"stroll", {0, 0}}, {"wave", {1, 0}}}},
                       {.layer = 3, .weight = 0.4F, .mask = Mask::below({"hand"})}));
    animator.set_parameter(animator.find_parameter("mood"), 0.6F);
    animator.drive(std::make_shared<Chatter>(), {.layer = 4});
    animator.variables().set("v.count", 7);
    instance.set_placement({.position = {1, 2, 3}});
    return instance;
}

void expect_same(Instance& actual, Instance& twin, float tolerance) {
    for (std::size_t bone = 0; bone < twin.model_matrices().size(); ++bone) {
        EXPECT_TRUE(near(actual.world_matrix(BoneIndex{bone}), twin.world_matrix(BoneIndex{bone}), tolerance));
    }
    EXPECT_NEAR(actual.morph_weights()[smile], twin.morph_weights()[smile], tolerance);
    EXPECT_NEAR(actual.morph_weights()[mouth], twin.morph_weights()[mouth], tolerance);
    EXPECT_EQ(actual.animator().state(), twin.animator().state());
    EXPECT_NEAR(actual.animator().clock(), twin.animator().clock(), 1e-9);
}

void swap_to(const ModelPtr& model, Instance& instance) {
    Instance next{model};
    const Status status = transfer_state(instance, next);
    EXPECT_TRUE(status && status.warnings().empty());
    instance = std::move(next);
}

TEST(Transfer, ASwapInAnyFrameChangesNoPoseEventOrTravel) {
    const std::array models{hatted(), must(walker().build())};
    for (const Fade::Kind kind : {Fade::Kind::cross, Fade::Kind::inertial}) {
        const auto timeline = std::make_shared<Timeline>();
        Instance twin = busy(kind, timeline);
        Instance swapped = busy(kind, timeline);
        std::string events;
        for (std::size_t index = 0; index < 50; ++index) {
            timeline->advance(frame);
            twin.update(frame);
            index % 2 == 0 ? swapped.update(frame) : swapped.advance(frame);
            swap_to(models.at(index % 2), swapped);
            expect_same(swapped, twin, 1e-6F);
            EXPECT_EQ(events_of(swapped.animator()), events_of(twin.animator()));
            EXPECT_EQ(swapped.animator().root_motion().translation, twin.animator().root_motion().translation);
            events += events_of(swapped.animator());
        }
        EXPECT_NE(events.find("-fast +slow"), std::string::npos);
        EXPECT_EQ(swapped.animator().variables().get("v.count"), 7);
    }
}

TEST(Transfer, AStateHoldsNoModelAndCatchesUpWithTheTimeThatPassed) {
    const auto timeline = std::make_shared<Timeline>();
    Instance twin = busy(Fade::Kind::cross, timeline);
    std::optional<Instance> gone = busy(Fade::Kind::cross, timeline);
    twin.update(0.45);
    gone->update(0.45);
    const std::vector<std::weak_ptr<const Clip>> clips{gone->model().clips().begin(), gone->model().clips().end()};
    InstanceState state = must(InstanceState::capture(*gone));
    gone.reset();
    EXPECT_TRUE(std::ranges::all_of(clips, [](const auto& clip) { return clip.expired(); }));

    for (int index = 0; index < 100; ++index) {
        timeline->advance(frame);
        twin.update(frame);
        state.advance(frame);
        state.advance(-1);
    }
    EXPECT_NEAR(state.clock(), twin.animator().clock(), 1e-9);
    Instance back{hatted()};
    must(state.resume(back));
    expect_same(back, twin, 1e-5F);
    EXPECT_EQ(events_of(back.animator()), "");
    EXPECT_EQ(back.animator().root_motion().translation, glm::dvec3{0});

    FrameData data;
    for (const bool is_marked : {true, true, false}) {
        back.copy_frame(data);
        EXPECT_EQ(data.discontinuous, is_marked);
        const AllocationCounter allocations;
        back.update(0.3);
        EXPECT_EQ(allocations.count(), 0U);
    }
}

TEST(Transfer, WhatTheModelLacksIsLeftOutWithAWarning) {
    Instance dressed{hatted()};
    must(dressed.animator().run(gaits(dressed.model(), Fade::Kind::cross, "tip")));
    must(dressed.animator().play("tip", {.layer = 1}));
    dressed.overrides().set_scale(dressed.model().find_bone("hat"), glm::vec3{2});
    dressed.update(0.5);
    Instance bare{must(walker().build())};
    const Status status = transfer_state(dressed, bare);
    EXPECT_TRUE(warns_with(status, Code::unknown_name, "layer 1: the model has no clip \"tip\""));
    EXPECT_TRUE(warns_with(status, Code::unknown_name, "\"hat\""));
    EXPECT_FALSE(bare.animator().is_playing(1));
    EXPECT_EQ(bare.animator().time(), 0.5);

    // The machine has its clip again when the hat is back.
    swap_to(hatted(), bare);
    bare.animator().set_parameter(bare.animator().find_parameter("hurry"));
    bare.update(1.3);
    EXPECT_NEAR(z_of(bare, bare.model().find_bone("hat")), 0.75F, 1e-5F);
}

TEST(Transfer, OverridesAndGoalsFollowTheirNames) {
    ModelBuilder first = puppet_parts();
    first.materials = {{.name = "skin"}, {.name = "cloth"}};
    first.morphs = {{.name = "twice"}, {.name = "twice"}};
    first.rig.ik_chains[0].links = {{.bone = arm}};
    ModelBuilder second = first;
    std::swap(second.materials[0], second.materials[1]);
    second.morphs.insert(second.morphs.begin(), 2, Morph{.name = "new"});
    const ModelPtr model = must(first.build());
    const std::weak_ptr<const Model> old_model = model;

    Instance from{model};
    from.overrides().set_morph(MorphIndex{1}, 0.5F);
    from.overrides().set_euler(body, {0, 0.4F, 0});
    from.overrides().set_rotation(hand, turn(1, z_axis));
    from.overrides().set_gaze({0.1F, 0.2F});
    from.set_material_override(MaterialIndex{1}, {.tint = glm::vec4{0.5F}});
    from.rig_solver().set_world_goal(IkChainIndex{0}, {1, 2, 0});
    from.evaluate();
    Instance to{must(second.build())};
    const long owners = old_model.use_count();
    const InstanceState state = must(InstanceState::capture(from));
    EXPECT_EQ(old_model.use_count(), owners);
    must(state.resume(to));
    EXPECT_TRUE(near(to.model_matrices()[hand], from.model_matrices()[hand]));
    EXPECT_GT(position_of(to.model_matrices()[hand]).y, 1.5F);
    EXPECT_EQ(to.pose().gaze(), from.pose().gaze());
    FrameData data;
    to.copy_frame(data);
    EXPECT_EQ(data.morph_weights, (std::vector<float>{0, 0, 0, 0.5F}));
    EXPECT_EQ(data.materials[0].values.base_color, glm::vec4{0.5F});
    EXPECT_EQ(data.materials[1].values.base_color, glm::vec4{1});
}

TEST(Transfer, AReloadedClipOfAnotherLengthGoesOnFromTheSameSecond) {
    Instance instance{must(walker().build())};
    instance.play(instance.model().clips()[3]);
    instance.update(1.5);
    ModelBuilder edited = walker();
    edited.clips[3] = ramp("arm", 0, 1, 6);
    swap_to(must(edited.build()), instance);
    EXPECT_EQ(instance.animator().time(), 1.5);
    EXPECT_NEAR(z_of(instance, arm), 0.25F, 1e-6F);
}

TEST(Transfer, FeetGoOnSettlingOntoAStep) {
    struct Floor : Terrain {
        [[nodiscard]] std::optional<GroundPoint> find_ground(const glm::dvec3& from,
                                                             double /*depth*/) const noexcept override {
            return GroundPoint{{from.x, height, from.z}};
        }
        double height = 0;
    };
    Floor floor;
    const Surroundings world{.terrain = &floor};
    ModelBuilder parts = puppet_parts();
    parts.rig.ik_chains[0].links = {{.bone = arm}};
    parts.rig.foot_placement = {.hips = body, .legs = {{.chain = IkChainIndex{0}}}, .smoothing = 0.2F};
    Instance twin{must(parts.build())};
    twin.rig_solver().set_surroundings(&world);
    twin.update(frame);
    floor.height = -0.3;
    twin.update(0.2);
    Instance swapped{must(parts.build())};
    must(transfer_state(twin, swapped));
    EXPECT_NEAR(position_of(swapped.model_matrices()[body]).y, 1 - 0.3 * (1 - std::exp(-1.0)), 1e-5);
    twin.update(frame);
    swapped.update(frame);
    expect_same(swapped, twin, 1e-6F);
}

TEST(Transfer, RunningOutOfMemoryAtAnyPointChangesNothing) {
    struct Ration : std::pmr::memory_resource {
        void* do_allocate(std::size_t bytes, std::size_t alignment) override {
            return (left-- > 0 ? std::pmr::new_delete_resource() : std::pmr::null_memory_resource())
                ->allocate(bytes, alignment);
        }
        void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
            std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
        }
        [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
        int left = 1000;
    };
    Instance from = busy(Fade::Kind::cross, std::make_shared<Timeline>());
    from.update(0.45);
    Ration memory;
    Instance to{hatted(), {.memory = &memory}};
    must(to.animator().play("tip"));
    const std::vector<std::byte> before = to.animator().save();
    int allowed = 0;
    for (memory.left = 0; !transfer_state(from, to); memory.left = ++allowed) {
        ASSERT_EQ(to.animator().save(), before);
        ASSERT_EQ(to.placement().position, glm::dvec3{0});
    }
    EXPECT_GT(allowed, 10);
    expect_same(to, from, 1e-6F);
}

TEST(Transfer, RidersAndTheCarrierAreTakenOver) {
    ModelBuilder parts = puppet_parts();
    parts.rig.anchors = {{.name = "back", .bone = body}, {.name = "grip", .bone = hand}};
    Instance horse{must(parts.build())};
    Instance from{must(parts.build())};
    parts.rig.anchors.erase(parts.rig.anchors.begin());
    Instance to{must(parts.build())};
    Instance sword{puppet()};
    Instance bag{puppet()};
    must(from.ride(horse, AnchorIndex{0}));
    must(bag.ride(from, AnchorIndex{0}));
    must(sword.ride(from, AnchorIndex{1}));
    EXPECT_TRUE(fails_with(transfer_state(from, sword), Code::cycle));
    EXPECT_TRUE(warns_with(transfer_state(from, to), Code::unknown_name, "\"back\""));
    horse.set_placement({.position = {0, 0, 5}});
    horse.update(frame);
    EXPECT_EQ(sword.placement().position, (glm::dvec3{2, 2, 5}));
    EXPECT_EQ(from.placement().position.z, 0);
}

}  // namespace
}  // namespace sinew::test
