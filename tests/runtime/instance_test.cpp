#include "tests/support/allocation_counter.hpp"
#include "tests/support/models.hpp"

#include <sinew/core/gpu_influences.hpp>
#include <sinew/runtime/instance.hpp>

#include <thread>

namespace sinew::test {
namespace {

static_assert(std::is_nothrow_move_constructible_v<Instance> && std::is_nothrow_move_assignable_v<Instance>);
static_assert(std::is_nothrow_move_constructible_v<Pose> && std::is_nothrow_move_assignable_v<Pose>);

constexpr BoneIndex root{0};
constexpr BoneIndex arm{1};
constexpr BoneIndex hand{2};
constexpr BoneIndex goal{3};
constexpr BoneIndex heir{4};

/// A model that gives every stage some work.
ModelPtr busy_model() {
    Random random{1};
    ModelBuilder builder;
    add_bone(builder, "root");
    add_bone(builder, "arm", root, y_axis);
    add_bone(builder, "hand", arm, y_axis);
    add_bone(builder, "goal", root, {1, 1, 0});
    add_bone(builder, "heir", root);
    for (int vertex = 0; vertex < 300; ++vertex) {
        const auto influence = [&] { return Influence{PaletteIndex{random.below(5)}, random.number(0.1F, 1)}; };
        add_vertex(builder, random.vector(), {influence(), influence(), influence(), influence()});
        builder.mesh.vertices.blends.push_back(vertex % 3 == 0 ? SkinBlend::dual_quaternion : SkinBlend::linear);
    }
    builder.mesh.indices = {0, 1, 2, 3, 4, 5};
    builder.mesh.sections = {{"first", {}, 0, 3}, {"second", {}, 3, 3}};
    builder.textures = {{}};
    builder.morphs = {{.name = "puff", .positions = {{1, x_axis}}, .bones = {{heir, x_axis}}, .materials = {{}}}};
    builder.rig.ik_chains = {{"reach", goal, hand, {{arm}}}};
    builder.rig.inheritances = {{heir, arm, 0.5F}};
    builder.rig.anchors = {{"grip", root, {{0.001F, 0, 0}}}};
    return must(std::move(builder).build());
}

/// Moves the root along x at 1 m/s for 2 s, and does more besides.
ClipPtr slide(Playback playback = Playback::hold) {
    return clip_of({linear_channel("root", Property::translation, {0, 2}, {0, 0, 0, 2, 0, 0}),
                    linear_channel("goal", Property::translation, {0, 2}, {1, 1, 0, 0, 1, 1}),
                    linear_channel("heir", Property::euler, {0, 2}, {0, 0, 0, 1, 2, 3}),
                    linear_channel("puff", Property::morph, {0, 2}, {0, 1})},
                   playback);
}

float root_x(const Instance& instance) { return instance.model_matrices()[root][3].x; }

float root_x_after(double seconds, Playback playback, const PlayOptions& options = {}) {
    Instance instance{busy_model()};
    instance.play(slide(playback), options);
    instance.update(seconds);
    return root_x(instance);
}

TEST(Instance, HoldsLoopsOrLetsGoAtTheEnd) {
    EXPECT_FLOAT_EQ(root_x_after(4.5, Playback::hold), 2.0F);
    EXPECT_FLOAT_EQ(root_x_after(4.5, Playback::loop), 0.5F);
    EXPECT_FLOAT_EQ(root_x_after(2.0, Playback::once), 2.0F);
    EXPECT_FLOAT_EQ(root_x_after(4.5, Playback::once), 0.0F);
    EXPECT_FLOAT_EQ(root_x_after(4.5, Playback::hold, {.loop = true}), 0.5F);
    EXPECT_FLOAT_EQ(root_x_after(4.5, Playback::loop, {.loop = false}), 2.0F);
    EXPECT_FLOAT_EQ(root_x_after(1.0, Playback::loop, {.speed = -0.75, .start = 0.5}), 1.75F);
    EXPECT_FLOAT_EQ(root_x_after(1.0, Playback::hold, {.weight = 0.25F}), 0.25F);
}

TEST(Instance, AdvancesWithoutPosingAndIgnoresBadTimes) {
    Instance instance{busy_model()};
    instance.play(slide());
    for (const double seconds : {0.5, -1.0, double{NAN}, double{INFINITY}, 0.25}) {
        instance.advance(seconds);
    }
    instance.animator().seek(NAN);
    EXPECT_EQ(instance.animator().time(), 0.75);
    EXPECT_EQ(root_x(instance), 0.0F);
    instance.evaluate();
    EXPECT_FLOAT_EQ(root_x(instance), 0.75F);
}

TEST(Instance, ShowsWhatLiesBeneathWhenADriverLetsGo) {
    Instance instance{busy_model()};
    instance.play(clip_of({linear_channel("root", Property::translation, {0}, {5, 0, 0})}), {.layer = 1});
    instance.play(slide(), {.start = 1.0});
    instance.overrides().set_translation(root, {9, 0, 0});
    const auto shown = [&] {
        instance.evaluate();
        return glm::vec2{root_x(instance), instance.morph_weights()[0]};
    };
    EXPECT_TRUE(near(shown(), {9, 0.5F}));
    instance.overrides().release(Property::translation, root);
    EXPECT_TRUE(near(shown(), {5, 0.5F}));
    instance.animator().set_weight(0.5F, 1);
    EXPECT_TRUE(near(shown(), {3, 0.5F}));
    instance.animator().stop(1);
    EXPECT_TRUE(near(shown(), {1, 0.5F}));
    instance.animator().stop();
    EXPECT_TRUE(near(shown(), {0, 0}));
}

TEST(Instance, CallsHooksBetweenStages) {
    struct Hooks final : InstanceHooks {
        void after_animation(Pose& pose) noexcept override { pose.set_translation(root, x_axis); }
        void after_rig(std::span<glm::mat4> matrices) noexcept override { matrices[root][3].x *= 3.0F; }
    } hooks;
    Instance instance{busy_model(), {.hooks = &hooks}};
    instance.evaluate();
    EXPECT_EQ(instance.palette()[root][3].x, 3.0F);
}

TEST(Instance, ASteadyFrameAllocatesNothing) {
    Instance instance{busy_model()};
    instance.play(slide(), {.loop = true});
    instance.play(slide(), {.layer = 1, .weight = 0.5F, .mode = LayerMode::add, .mask = {.bones = 0.5F}});
    std::vector<SkinnedVertex> vertices(300);
    FrameData frame;
    instance.copy_frame(frame);

    const AllocationCounter allocations;
    for (int index = 0; index < 200; ++index) {
        instance.overrides().set_morph(MorphIndex{0}, 0.5F);
        instance.update(1.0 / 60.0);
        instance.skin(vertices);
        instance.copy_frame(frame);
    }
    EXPECT_EQ(allocations.count(), 0U);
    const Pose copy = instance.pose();
    EXPECT_EQ(allocations.count(), 1U) << "the counter must see the library's allocations";
}

TEST(Instance, TakesAllItsMemoryFromTheHostsResource) {
    const ModelPtr model = busy_model();
    const ClipPtr clip = slide();
    Instance{model}.play(clip);  // What is shared is made once, on the heap.
    std::vector<std::byte> arena(1U << 16U);
    std::pmr::monotonic_buffer_resource memory{arena.data(), arena.size(), std::pmr::null_memory_resource()};
    const AllocationCounter allocations;
    Instance instance{model, {.memory = &memory}};
    instance.play(clip);
    instance.update(0.5);
    EXPECT_EQ(allocations.count(), 0U);
}

TEST(Instance, FourWeightsSkinnedByHandMatchSkinOnLinearVertices) {
    Instance instance{busy_model()};
    instance.play(slide());
    instance.update(1.3);
    std::vector<SkinnedVertex> skinned(300);
    instance.skin(skinned);
    FrameData frame;
    instance.copy_frame(frame);

    const Vertices& vertices = instance.model().mesh().vertices;
    std::vector<glm::vec3> morphed = vertices.positions;
    for (const VertexOffset& offset : instance.model().morphs()[0].positions) {
        morphed[offset.vertex] += frame.morph_weights[0] * offset.offset;
    }
    const std::vector<FourInfluences> stream = four_influences(instance.model());
    int compared = 0;
    for (std::size_t vertex = 0; vertex < stream.size(); ++vertex) {
        glm::mat4 matrix{0.0F};
        for (std::size_t slot = 0; slot < 4; ++slot) {
            matrix += frame.palette[stream[vertex].entries[slot]] * stream[vertex].weights[slot];
        }
        if (vertices.blends[vertex] == SkinBlend::linear) {
            ASSERT_TRUE(near(skinned[vertex].position, glm::vec3{matrix * glm::vec4{morphed[vertex], 1}}));
            ASSERT_TRUE(near(skinned[vertex].normal, glm::normalize(glm::mat3{matrix} * vertices.normals[vertex])));
            ++compared;
        }
    }
    EXPECT_GE(compared, 200);
}

TEST(Instance, CopiesAFrameOut) {
    Instance instance{busy_model()};
    FrameData frame;
    const auto next_frame = [&]() -> const FrameData& {
        instance.update(0.1);
        instance.copy_frame(frame);
        return frame;
    };
    instance.play(slide());
    EXPECT_TRUE(next_frame().discontinuous);
    EXPECT_FALSE(next_frame().discontinuous);
    instance.animator().seek(1.0);
    EXPECT_TRUE(next_frame().discontinuous);
    instance.teleport({});
    EXPECT_TRUE(next_frame().discontinuous);
    EXPECT_EQ(frame.dual_quaternions.size(), frame.palette.size());

    instance.set_material_override(MaterialIndex{0}, {.tint = glm::vec4{0.5F}, .base_texture = TextureIndex{0}});
    instance.overrides().set_visible(SectionIndex{1}, false);
    instance.overrides().set_visible(arm, false);
    EXPECT_EQ(next_frame().section_visible, (std::vector<std::uint8_t>{1, 0}));
    EXPECT_EQ(frame.materials[0].values.base_color, glm::vec4{0.5F});
    EXPECT_EQ(frame.materials[0].base_texture, TextureIndex{0});
    EXPECT_EQ(frame.palette[hand] * glm::vec4(1, 2, 3, 1), instance.model_matrices()[arm][3]);
    EXPECT_EQ(frame.palette[goal][0].x, 1.0F);
    instance.overrides().set_visible(false);
    EXPECT_EQ(next_frame().section_visible, (std::vector<std::uint8_t>{0, 0}));
}

TEST(Instance, KeepsAMillimetreTenThousandKilometresOut) {
    Instance instance{busy_model()};
    instance.set_placement({{1e7 + 0.25, 0, 0}, turn(glm::pi<float>(), y_axis), 2.0F});
    EXPECT_TRUE(near(position_of(instance.world_matrix(AnchorIndex{0}, {1e7, 0, 0})), {0.248F, 0, 0}, 1e-6F));
}

TEST(Instance, GivesTheSameBitsOnAnyThreadAndAfterAMove) {
    const ModelPtr model = busy_model();
    const ClipPtr clip = slide();
    std::vector<std::vector<SkinnedVertex>> results(4, std::vector<SkinnedVertex>(300));
    const auto run = [&](std::size_t index) {
        Instance first{model};
        first.play(clip);
        first.update(0.5);
        Instance moved = std::move(first);
        moved.update(0.5);
        moved.skin(results[index]);
    };
    { const std::array threads{std::jthread{run, 1}, std::jthread{run, 2}, std::jthread{run, 3}}; }
    run(0);
    for (const std::vector<SkinnedVertex>& result : results) {
        EXPECT_TRUE(std::equal(result.begin(), result.end(), results[0].begin(), [](const auto& a, const auto& b) {
            return a.position == b.position && a.normal == b.normal;
        }));
    }
}

}  // namespace
}  // namespace sinew::test
