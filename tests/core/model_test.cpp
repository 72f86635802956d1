#include "tests/support/models.hpp"

#include <sinew/core/gpu_influences.hpp>

#include <map>
#include <set>

namespace sinew::test {
namespace {

constexpr BoneIndex root{0};
constexpr BoneIndex arm{1};
constexpr BoneIndex hand{2};

/// A valid model with one of most things, for tests to break.
ModelBuilder small_model() {
    ModelBuilder builder;
    add_bone(builder, "root");
    add_bone(builder, "arm", root, y_axis);
    add_bone(builder, "hand", arm, y_axis);
    add_vertex(builder, {0, 0, 0}, {{PaletteIndex{2}, 1}});
    add_vertex(builder, {1, 0, 0}, {{PaletteIndex{1}, 1}});
    add_vertex(builder, {0, 1, 0}, {{PaletteIndex{0}, 1}});
    builder.mesh.indices = {0, 1, 2};
    builder.materials = {{.name = "skin"}};
    builder.morphs = {{.name = "a"}, {.name = "b"}, {.name = "c"}};
    builder.rig.bodies = {{.name = "first"}, {.name = "second"}};
    return builder;
}

void expect_refused(void (*change)(ModelBuilder&), Code code, std::initializer_list<std::string_view> words) {
    ModelBuilder builder = small_model();
    change(builder);
    EXPECT_TRUE(fails_with(builder.build(), code, words)) << "expected: " << *words.begin();
}

TEST(ModelBuilder, FillsInWhatIsOptional) {
    const ModelPtr model = must(small_model().build());
    ASSERT_EQ(model->palette().size(), 3U);
    EXPECT_TRUE(near(position_of(model->palette()[hand].inverse_bind), {0, -2, 0}));
    ASSERT_EQ(model->mesh().sections.size(), 1U);
    EXPECT_EQ(model->mesh().sections[0].index_count, 3U);
    EXPECT_EQ(model->mesh().vertices.normals, std::vector<glm::vec3>(3, z_axis));
    EXPECT_EQ(model->mesh().vertices.uvs.size(), 3U);
    EXPECT_EQ(model->find_bone("hand"), hand);
    EXPECT_FALSE(model->find_morph("none").valid());
    EXPECT_TRUE(must(ModelBuilder{}.build())->palette().empty());
}

TEST(ModelBuilder, RefusesABadSkeleton) {
    expect_refused([](auto& m) { m.bones[2].parent = BoneIndex{300}; }, Code::invalid_index,
                   {"bone 2 \"hand\": parent 300, but the model has 3 bones"});
    expect_refused([](auto& m) { m.bones[1].parent = hand; }, Code::cycle, {R"("arm" -> "hand" -> "arm")"});
    expect_refused([](auto& m) { m.bones[1].rest.translation.x = NAN; }, Code::invalid_number, {"arm"});
    expect_refused([](auto& m) { m.bones[1].rest.rotation = {0, 0, 0, 0}; }, Code::invalid_number, {"no length"});
    expect_refused([](auto& m) { m.bones[0].rest.scale = m.bones[1].rest.scale = glm::vec3{1e30F}; },
                   Code::invalid_number, {"model-space"});
    expect_refused([](auto& m) { m.bones[1].name = "a\xFF"; }, Code::invalid_text, {"byte 1"});
    EXPECT_TRUE(fails_with(small_model().build({.max_bones = 2}), Code::limit_exceeded, {"Limits::max_bones"}));
}

TEST(ModelBuilder, RefusesABadMesh) {
    expect_refused([](auto& m) { m.mesh.indices[1] = 3; }, Code::invalid_index, {"triangle 0", "vertex 3"});
    expect_refused([](auto& m) { m.mesh.indices.push_back(0); }, Code::invalid_size, {"4 indices"});
    expect_refused([](auto& m) { m.mesh.vertices.uvs.resize(2); }, Code::invalid_size, {"uvs"});
    expect_refused([](auto& m) { m.mesh.vertices.positions[2].y = INFINITY; }, Code::invalid_number, {"vertex 2"});
    expect_refused([](auto& m) { add_vertex(m, {}, {{PaletteIndex{9}, 1}}); }, Code::invalid_index, {"vertex 3"});
    expect_refused([](auto& m) { add_vertex(m, {}, {{PaletteIndex{0}, 0}}); }, Code::invalid_weights, {"sum to 0"});
    expect_refused([](auto& m) { add_vertex(m, {}, {{PaletteIndex{0}, -1}}); }, Code::invalid_weights, {"-1"});
    expect_refused([](auto& m) { m.mesh.sections = {{.name = "s", .index_count = 6}}; }, Code::invalid_size,
                   {"6 of 3"});
    expect_refused([](auto& m) { m.palette.resize(3, {root, glm::mat4{2.0F}}); }, Code::invalid_number, {"affine"});
    expect_refused([](auto& m) { m.materials[0].base_map.texture = TextureIndex{0}; }, Code::invalid_index, {"skin"});
    EXPECT_TRUE(fails_with(small_model().build({.max_vertices = 2}), Code::limit_exceeded, {"Limits::max_vertices"}));
}

TEST(ModelBuilder, RefusesBadMorphs) {
    expect_refused([](auto& m) { m.morphs[1].positions = {{7}}; }, Code::invalid_index, {"morph 1 \"b\"", "vertex 7"});
    expect_refused([](auto& m) { m.morphs[1].uvs = {{.uv_set = 1}}; }, Code::invalid_index, {"UV set 1"});
    expect_refused([](auto& m) { m.morphs[1].impulses = {{BodyIndex{2}}}; }, Code::invalid_index, {"body 2"});
    expect_refused(
        [](auto& m) {
            m.morphs[1].group = {{MorphIndex{1}}, {MorphIndex{2}}};
        },
        Code::cycle, {"morph 1 \"b\""});
}

TEST(ModelBuilder, RefusesABadRig) {
    expect_refused(
        [](auto& m) {
            m.rig.inheritances = {{root, hand, 1}, {hand, arm, 1}, {arm, root, 1}};
        },
        Code::cycle, {R"("root" -> "hand" -> "arm" -> "root")"});
    expect_refused([](auto& m) { m.rig.inheritances = {{arm, arm, 1}}; }, Code::cycle, {R"("arm" -> "arm")"});
    expect_refused([](auto& m) { m.rig.inheritances = {{arm, root, 1}, {arm, hand, 1}}; }, Code::invalid_rig, {"arm"});
    expect_refused([](auto& m) { m.rig.inheritances = {{arm, {}, 1}}; }, Code::invalid_index, {"source none"});
    expect_refused([](auto& m) { m.rig.fixed_axes = {{arm, glm::vec3{0}}}; }, Code::invalid_number, {"axis"});
    expect_refused(
        [](auto& m) {
            m.rig.ik_chains = {{"reach", root, arm, {{hand}}}};
        },
        Code::invalid_rig, {"reach", "\"hand\" is no ancestor"});
    expect_refused(
        [](auto& m) {
            m.rig.ik_chains = {{"reach", root, hand, {{arm}}, 257}};
        },
        Code::invalid_number, {"iterations"});
    expect_refused([](auto& m) { m.rig.bodies[1].mass = -1; }, Code::invalid_number, {"second", "mass"});
    expect_refused([](auto& m) { m.rig.joints = {{"j", BodyIndex{1}, BodyIndex{1}}}; }, Code::invalid_rig, {"itself"});
    expect_refused([](auto& m) { m.rig.physics.steps_per_second = 0; }, Code::invalid_number, {"steps_per_second"});
}

TEST(ModelBuilder, CleansInfluences) {
    ModelBuilder builder = small_model();
    add_vertex(builder, {}, {{PaletteIndex{2}, 1}, {PaletteIndex{}, 0}, {PaletteIndex{1}, 1}, {PaletteIndex{2}, 2}});
    const ModelPtr model = must(builder.build());
    const Vertices& vertices = model->mesh().vertices;
    const auto place = std::find(vertices.source_indices.begin(), vertices.source_indices.end(), 3U);
    const std::span<const Influence> influences = vertices.influences[place - vertices.source_indices.begin()];
    ASSERT_EQ(influences.size(), 2U);
    EXPECT_EQ(influences[0].entry, PaletteIndex{2});
    EXPECT_EQ(influences[0].weight, 0.75F);
    EXPECT_EQ(influences[1].weight, 0.25F);
}

TEST(ModelBuilder, RefusesPackedInfluencesWhoseEndsAreWrong) {
    for (const std::vector<std::uint32_t>& ends : {std::vector{2U, 1U, 3U}, {1U, 9U, 3U}, {1U, 2U, 4U}, {1U, 2U, 2U}}) {
        ModelBuilder builder = small_model();
        builder.mesh.vertices.influences =
            InfluenceTable{{ends, builder.mesh.vertices.influences.release().influences}};
        const Result<ModelPtr> model = builder.build();
        ASSERT_FALSE(model);
        EXPECT_EQ(model.error().code, Code::invalid_size);
    }
}

TEST(ModelBuilder, CleansSomeVerticesAndKeepsTheInfluencesOfTheRest) {
    Random random{5};
    ModelBuilder builder{.bones = random.bones(130)};
    std::vector<std::map<std::size_t, float>> expected(600);
    for (std::map<std::size_t, float>& weights : expected) {
        // Entries repeat, or lie 64 apart; some have no weight, and some lists sum to 2.
        const float sum = random.below(4) == 0 ? 2.0F : 1.0F;
        std::vector<Influence> given(std::size_t{1} << random.below(4));
        for (Influence& influence : given) {
            influence = {PaletteIndex{random.below(2) + 64 * random.below(3)}, sum / static_cast<float>(given.size())};
            weights[influence.entry] += influence.weight / sum;
        }
        given.resize(given.size() + random.below(5) / 4);
        builder.mesh.vertices.positions.push_back(random.vector());
        builder.mesh.vertices.influences.push_back(given);
    }
    const ModelPtr model = must(builder.build());
    const Vertices& vertices = model->mesh().vertices;
    for (std::size_t vertex = 0; vertex < expected.size(); ++vertex) {
        std::map<std::size_t, float> weights;
        for (const Influence& influence : vertices.influences[vertex]) {
            ASSERT_TRUE(weights.emplace(influence.entry, influence.weight).second);
        }
        ASSERT_EQ(weights, expected[vertices.source_indices[vertex]]);
    }
}

TEST(ModelBuilder, SortsOffsetsThatComeInAnyOrderAndRepeat) {
    Random random{6};
    ModelBuilder builder{.bones = random.bones(300), .morphs = {{}}};
    for (VertexIndex vertex = 0; vertex < 900; ++vertex) {
        add_vertex(builder, random.vector(), {{PaletteIndex{random.below(300)}, 1}});
        builder.morphs[0].positions.push_back({static_cast<VertexIndex>(random.below(900)), random.vector()});
    }
    const ModelPtr model = must(builder.build());
    auto offset = model->morphs()[0].positions.begin();
    for (VertexIndex vertex = 0; vertex < 900; ++vertex) {
        for (const VertexOffset& given : builder.morphs[0].positions) {
            if (given.vertex == model->mesh().vertices.source_indices[vertex]) {
                ASSERT_EQ(offset->vertex, vertex);
                ASSERT_EQ(offset++->offset, given.offset);
            }
        }
    }
}

TEST(ModelBuilder, SortsVerticesByBonesAndEverythingFollows) {
    Random random{3};
    ModelBuilder builder{.bones = random.bones(5), .morphs = {{}}};
    for (VertexIndex vertex = 0; vertex < 900; ++vertex) {
        add_vertex(builder, random.vector(), {{PaletteIndex{random.below(5)}, 1}, {PaletteIndex{random.below(5)}, 1}});
        builder.mesh.indices.push_back(static_cast<VertexIndex>(random.below(900)));
        builder.morphs[0].positions.push_back({vertex, builder.mesh.vertices.positions.back()});
    }
    // Building again must keep the way back to the first order.
    const ModelPtr model = must(must(builder.build())->edit().build());
    const Vertices& vertices = model->mesh().vertices;
    std::vector<std::set<std::size_t>> runs;
    for (VertexIndex vertex = 0; vertex < 900; ++vertex) {
        ASSERT_EQ(vertices.positions[vertex], builder.mesh.vertices.positions[vertices.source_indices[vertex]]);
        ASSERT_EQ(vertices.source_indices[model->mesh().indices[vertex]], builder.mesh.indices[vertex]);
        ASSERT_EQ(model->morphs()[0].positions[vertex].vertex, vertex);
        ASSERT_EQ(model->morphs()[0].positions[vertex].offset, vertices.positions[vertex]);
        const std::set<std::size_t> bones{vertices.influences[vertex].front().entry,
                                          vertices.influences[vertex].back().entry};
        if (runs.empty() || runs.back() != bones) {
            runs.push_back(bones);
        }
    }
    EXPECT_EQ(runs.size(), 15U);  // Five bones alone, and ten pairs.
}

TEST(Skeleton, KnowsAncestorsWhereverParentsStand) {
    const std::vector<Bone> bones = Random{4}.bones(90);
    const Skeleton skeleton = must(Skeleton::create(bones));
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        std::set<std::size_t> ancestors;
        for (BoneIndex above = bones[bone].parent; above.valid(); above = bones[above].parent) {
            ancestors.insert(above);
        }
        for (std::size_t other = 0; other < bones.size(); ++other) {
            ASSERT_EQ(skeleton.is_ancestor(BoneIndex{other}, BoneIndex{bone}), ancestors.contains(other));
        }
    }
}

TEST(Skeleton, TakesAChainOfSixtyThousandBones) {
    std::vector<Bone> bones(60'000, {.rest = {y_axis}});
    for (std::size_t index = 0; index + 1 < bones.size(); ++index) {
        bones[index].parent = BoneIndex{index + 1};
    }
    EXPECT_EQ(must(Skeleton::create(bones)).rest_matrices().front()[3].y, 60'000.0F);
}

TEST(FourInfluences, KeepsTheLargestAndPadsWithZeros) {
    ModelBuilder builder{.bones = Random{5}.bones(6)};
    add_vertex(builder, {},
               {{PaletteIndex{0}, 1},
                {PaletteIndex{1}, 4},
                {PaletteIndex{2}, 0.5F},
                {PaletteIndex{3}, 8},
                {PaletteIndex{4}, 0.25F},
                {PaletteIndex{5}, 3}});
    add_vertex(builder, {}, {{PaletteIndex{5}, 1}});
    const std::vector<FourInfluences> stream = four_influences(*must(builder.build()));
    EXPECT_EQ(stream[0].entries, (std::array<std::uint32_t, 4>{3, 1, 5, 0}));
    EXPECT_TRUE(near(std::bit_cast<glm::vec4>(stream[0].weights), glm::vec4{8, 4, 3, 1} / 16.0F));
    EXPECT_EQ(stream[1].entries, (std::array<std::uint32_t, 4>{5, 0, 0, 0}));
    EXPECT_EQ(stream[1].weights, (std::array<float, 4>{1, 0, 0, 0}));
}

}  // namespace
}  // namespace sinew::test
