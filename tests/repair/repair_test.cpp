#include "tests/repair/halves.hpp"

#include <sinew/core/repair.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>

#include <filesystem>

namespace sinew::test {
namespace {

ModelPtr repaired(const ModelBuilder& builder, const RepairOptions& options = {}) {
    return must(repair_mesh(*must(builder.build()), options));
}

/// The furthest that a normal on the sphere's seam, skinned at rest, is from pointing straight out.
float seam_error(const ModelPtr& model) {
    std::vector<SkinnedVertex> vertices(model->mesh().vertices.size());
    Instance{model}.skin(vertices);
    float worst = -1.0F;
    for (const SkinnedVertex& vertex : vertices) {
        if (std::abs(vertex.position.x) < 0.01F) {
            worst = std::max(worst, glm::distance(vertex.normal, glm::normalize(vertex.position * glm::vec3{0, 1, 1})));
        }
    }
    return worst;
}

const float untouched = 2.0F * std::sin(glm::radians(15.0F));  // The chord of 30 degrees.

template <class Change>
void change_second_half(ModelBuilder& builder, const Change& change) {
    const auto count = static_cast<VertexIndex>(builder.mesh.vertices.size());
    for (VertexIndex vertex = count / 2; vertex < count; ++vertex) {
        change(vertex);
    }
}

TEST(Repair, GivesTwoHalvesOneNormalAtTheirSeam) {
    EXPECT_NEAR(seam_error(must(sphere_of_halves().build())), untouched, 1e-5F);
    EXPECT_NEAR(seam_error(repaired(sphere_of_halves())), 0.0F, 1e-5F);
    EXPECT_NEAR(seam_error(repaired(sphere_of_halves(), {.weld_angle = glm::radians(59.0F)})), untouched, 1e-5F);
    EXPECT_NEAR(seam_error(repaired(sphere_of_halves(), {.weld_normals = false})), untouched, 1e-5F);
    EXPECT_TRUE(fails_with(repair_mesh(*must(ModelBuilder{}.build()), {.weld_distance = NAN}), Code::invalid_number));
}

TEST(Repair, WeldsWithinTheToleranceOnly) {
    ModelBuilder builder = sphere_of_halves();
    change_second_half(builder, [&](VertexIndex vertex) { builder.mesh.vertices.positions[vertex].x -= 0.001F; });
    EXPECT_NEAR(seam_error(repaired(builder)), untouched, 1e-5F);
    EXPECT_NEAR(seam_error(repaired(builder, {.weld_distance = 0.0011F})), 0.0F, 1e-5F);
}

TEST(Repair, WeldsSeparateMeshesInTheirOwnSpacesUnlessOneIsAnimated) {
    ModelBuilder builder = sphere_of_halves(1);
    const Transform node{{1, 2, 3}, Random{1}.rotation(), {2, 1, 0.5F}};
    builder.add_bone({.name = "node", .parent = BoneIndex{0}, .rest = node});
    builder.palette = {{BoneIndex{0}}, {BoneIndex{1}}};
    Vertices& vertices = builder.mesh.vertices;
    change_second_half(builder, [&](VertexIndex vertex) {
        vertices.positions[vertex] = glm::inverse(to_matrix(node)) * glm::vec4{vertices.positions[vertex], 1};
        vertices.normals[vertex] = vertices.normals[vertex] * glm::mat3{to_matrix(node)};
    });
    EXPECT_NEAR(seam_error(repaired(builder)), 0.0F, 1e-4F);
    builder.clips = {clip_of({constant_rotation("node", no_rotation)})};
    EXPECT_NEAR(seam_error(repaired(builder)), untouched, 1e-4F);
}

TEST(Repair, LeavesLipsThatABoneOrAMorphCanPart) {
    ModelBuilder by_bone = sphere_of_halves(1);
    add_bone(by_bone, "jaw", BoneIndex{0}, y_axis);
    EXPECT_NEAR(seam_error(repaired(by_bone)), untouched, 1e-5F);
    EXPECT_NEAR(seam_error(repaired(by_bone, {.weld_moving_apart = true})), 0.0F, 1e-5F);

    ModelBuilder by_morph = sphere_of_halves();
    by_morph.morphs = {{.name = "open"}, {.name = "open"}};
    change_second_half(by_morph, [&](VertexIndex vertex) { by_morph.morphs[0].positions.push_back({vertex, y_axis}); });
    EXPECT_NEAR(seam_error(repaired(by_morph)), untouched, 1e-5F);
    for (VertexIndex vertex = 0; vertex < by_morph.mesh.vertices.size() / 2; ++vertex) {
        by_morph.morphs[1].positions.push_back({vertex, y_axis});
    }
    EXPECT_NEAR(seam_error(repaired(by_morph)), 0.0F, 1e-5F) << "now both halves move alike";
}

TEST(Repair, KeepsTheEdgesOfACubeAndTheSidesOfASheet) {
    for (const float half_depth : {1.0F, 0.0F}) {
        ModelBuilder builder;
        add_bone(builder, "root");
        for (const glm::vec3& normal : {z_axis, -z_axis, x_axis, -x_axis, y_axis, -y_axis}) {
            const glm::vec3 across{normal.y, normal.z, normal.x};
            const glm::vec3 up = glm::cross(normal, across);
            const auto first = static_cast<VertexIndex>(builder.mesh.vertices.size());
            for (const glm::vec3& corner : {-across - up, across - up, across + up, up - across}) {
                add_vertex(builder, (normal + corner) * glm::vec3{1, 1, half_depth}, {{PaletteIndex{0}, 1}});
                builder.mesh.vertices.normals.push_back(normal);
            }
            builder.mesh.indices.insert(builder.mesh.indices.end(),
                                        {first, first + 1, first + 2, first, first + 2, first + 3});
        }
        const ModelPtr model = repaired(builder);
        const Vertices& vertices = model->mesh().vertices;
        ASSERT_EQ(vertices.normals, builder.mesh.vertices.normals);
        for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
            // There are no UVs, so any unit tangent in the surface is right.
            EXPECT_NEAR(glm::length(glm::cross(glm::vec3{vertices.tangents[vertex]}, vertices.normals[vertex])), 1.0F,
                        1e-6F);
        }
    }
}

TEST(Repair, SplitsAVertexWhereTheHandChangesAndTheCopyKeepsEverything) {
    // Two triangles that face +Z and share the edge x = 0, with u rising away from it on both sides.
    ModelBuilder builder{.bones = Random{2}.bones(2),
                         .morphs = {{.positions = {{1, z_axis}}, .uvs = {{1, glm::vec4{2}}}}}};
    for (const glm::vec3& position : {glm::vec3{0}, y_axis, x_axis, -x_axis}) {
        add_vertex(builder, position, {{PaletteIndex{0}, 0.25F}, {PaletteIndex{1}, 0.75F}});
        builder.mesh.vertices.uvs.emplace_back(std::abs(position.x), 1.0F - position.y);
    }
    builder.mesh.indices = {0, 2, 1, 0, 1, 3};
    const ModelPtr model = repaired(builder);
    const Vertices& vertices = model->mesh().vertices;
    ASSERT_EQ(vertices.size(), 6U);
    for (std::size_t corner = 0; corner < 6; ++corner) {
        const VertexIndex vertex = model->mesh().indices[corner];
        EXPECT_TRUE(near(vertices.tangents[vertex], corner < 3 ? glm::vec4{1, 0, 0, 1} : glm::vec4{-1, 0, 0, -1}));
        EXPECT_EQ(vertices.source_indices[vertex], builder.mesh.indices[corner]);
        EXPECT_EQ(vertices.normals[vertex], z_axis);
        EXPECT_EQ(vertices.influences[vertex][1].weight, 0.75F);
    }
    const Morph& morph = model->morphs()[0];
    ASSERT_EQ(morph.positions.size(), 2U);
    EXPECT_EQ(morph.uvs.size(), 2U);
    EXPECT_NE(morph.positions[0].vertex, morph.positions[1].vertex);
    EXPECT_EQ(vertices.positions[morph.positions[1].vertex], y_axis);
}

TEST(Repair, RegeneratesTheAuthoredTangentsOfAPublishedModel) {
    const std::string path = SINEW_SOURCE_DIR "/../shared/corpus/gltf/tangent-mirror/NormalTangentMirrorTest.glb";
    if (!std::filesystem::exists(path)) {
        GTEST_SKIP() << "the corpus is absent";
    }
    const ModelPtr authored = must(load_model(path));
    ModelBuilder builder = authored->edit();
    builder.mesh.vertices.tangents.clear();
    const ModelPtr model = repaired(builder);
    const std::size_t corners = model->mesh().indices.size();
    std::size_t close = 0;
    for (std::size_t corner = 0; corner < corners; ++corner) {
        const glm::vec4& expected = authored->mesh().vertices.tangents[authored->mesh().indices[corner]];
        const glm::vec4& actual = model->mesh().vertices.tangents[model->mesh().indices[corner]];
        ASSERT_EQ(actual.w, expected.w) << "corner " << corner;
        close +=
            glm::dot(glm::vec3{actual}, glm::normalize(glm::vec3{expected})) > std::cos(glm::radians(2.0F)) ? 1 : 0;
    }
    EXPECT_GE(close * 100, corners * 99);
    RecordProperty("close_corners", std::to_string(close) + " of " + std::to_string(corners));
}

}  // namespace
}  // namespace sinew::test
