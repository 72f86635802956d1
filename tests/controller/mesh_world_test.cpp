#include "tests/controller/blocks.hpp"
#include "tests/support/models.hpp"

#include <limits>

namespace sinew::test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

void expect_hit(const std::optional<WorldHit>& hit, double share, const glm::vec3& normal) {
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit.value_or(WorldHit{}).share, share, 5e-4);
    EXPECT_TRUE(near(glm::vec3{hit.value_or(WorldHit{}).normal}, normal, 0.01F));
}

TEST(MeshWorld, StopsRaysSpheresAndCapsulesWhereGeometrySaysNearAndFar) {
    for (const glm::dvec3& place : {glm::dvec3{0.0}, glm::dvec3{1e7, -1e5, -1e7}}) {
        MeshWorld world;
        add_block(world, glm::vec3{-0.5F}, glm::vec3{0.5F}, {place, no_rotation, 2.0F});
        add_block(world, {-1, -1, 2}, {1, 1, 3}, {place});
        const glm::dvec3 above = place + glm::dvec3{0, 5, 0};
        expect_hit(world.cast({above, {0, -8, 0}}), 0.5, y_axis);
        expect_hit(world.cast({above, {0, -8, 0}, 0.5}), 3.5 / 8, y_axis);
        expect_hit(world.cast({above, {0, -8, 0}, 0.5, 1.0}), 2.5 / 8, y_axis);
        expect_hit(world.cast({above + glm::dvec3{1.3, 0, 0}, {0, -8, 0}, 0.5}), 3.6 / 8, {0.6F, 0.8F, 0});
        expect_hit(world.cast({place + glm::dvec3{0, 0, 8}, {0, 0, -10}, 0.5}), 0.45, z_axis);
        expect_hit(world.cast({place, {4, 0, 0}, 0.5}), 0.125, -x_axis);
        EXPECT_FALSE(world.cast({above, {0, -3, 0}, 0.5}));
    }
}

TEST(MeshWorld, LetsAShapeThatTouchesMoveAwayButNotFurtherIn) {
    MeshWorld world;
    add_block(world, {-5, -1, -5}, {5, 0, 5});
    EXPECT_FALSE(world.cast({{0, 0.45, 0}, {0, 1, 0}, 0.5}));
    expect_hit(world.cast({{0, 0.45, 0}, {0, -1, 0}, 0.5}), 0.0, y_axis);
}

TEST(MeshWorld, TakesAModelAsItIsSkinnedAndTurned) {
    ModelBuilder builder;
    builder.palette = {{add_bone(builder, "raised", {}, {0, 2, 0})}};
    for (const glm::vec3& corner : {glm::vec3{0.0F}, z_axis, x_axis}) {
        add_vertex(builder, corner, {{PaletteIndex{0}, 1.0F}});
    }
    builder.mesh.indices = {0, 1, 2};
    MeshWorld world;
    must(world.add(*must(builder.build()), {.rotation = turn(glm::radians(180.0F), y_axis)}));
    expect_hit(world.cast({{-0.2, 4, -0.2}, {0, -4, 0}}), 0.5, y_axis);
    EXPECT_FALSE(world.cast({{0.2, 4, 0.2}, {0, -4, 0}}));
}

TEST(MeshWorld, GivesFeetTheHigherOfGroundAndLandmark) {
    MeshWorld world{{.ground = [](double x, double) { return 0.75 * x; }}};
    add_block(world, {-1, -9, -1}, {9, 1, 1});
    const GroundPoint on_block = world.find_ground({0, 2, 0}, 5).value_or(GroundPoint{});
    EXPECT_NEAR(on_block.position.y, 1.0, 1e-6);
    const GroundPoint on_hill = world.find_ground({4, 4, 0}, 5).value_or(GroundPoint{});
    EXPECT_DOUBLE_EQ(on_hill.position.y, 3.0);
    EXPECT_TRUE(near(on_hill.normal, {-0.6F, 0.8F, 0}));
    EXPECT_FALSE(world.find_ground({4, 4, 0}, 0.5));
    EXPECT_FALSE(MeshWorld{}.find_ground({0, 0, 0}, 100));
}

TEST(MeshWorld, RefusesBadMeshesAndIgnoresBadSweeps) {
    MeshWorld world;
    const std::vector<glm::vec3> points{x_axis, y_axis, glm::vec3{std::nanf("")}};
    using Indices = std::vector<VertexIndex>;
    EXPECT_TRUE(fails_with(world.add(points, Indices{0, 1}), Code::invalid_size));
    EXPECT_TRUE(fails_with(world.add(points, Indices{0, 1, 3}), Code::invalid_index));
    EXPECT_TRUE(fails_with(world.add(points, Indices{0, 1, 2}), Code::invalid_number, {"vertex 2"}));
    EXPECT_TRUE(fails_with(world.add({}, {}, {.scale = 0.0F}), Code::invalid_number, {"scale"}));
    EXPECT_TRUE(world.add({}, {}));
    add_block(world, glm::vec3{-1.0F}, glm::vec3{1.0F});
    for (const double bad : {infinity, std::nan("")}) {
        EXPECT_FALSE(world.cast({{0, bad, 0}, {0, -9, 0}, 0.5}));
        EXPECT_FALSE(world.cast({{0, 5, 0}, {0, -bad, 0}, 0.5}));
        EXPECT_FALSE(world.cast({{0, 5, 0}, {0, -9, 0}, bad}));
    }
}

}  // namespace
}  // namespace sinew::test
