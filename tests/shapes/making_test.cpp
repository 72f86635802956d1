// Hit shapes from a mesh, from rigid bodies and from cubes.

#include "tests/blockbench/projects.hpp"
#include "tests/shapes/oracle.hpp"

#include <sinew/readers/blockbench/bedrock.hpp>
#include <sinew/readers/blockbench/java.hpp>
#include <sinew/runtime/hit_shapes.hpp>

namespace sinew::test {
namespace {

std::vector<std::string> names_of(const std::vector<HitShape>& shapes) {
    std::vector<std::string> names(shapes.size());
    std::ranges::transform(shapes, names.begin(), &HitShape::name);
    return names;
}

using Names = std::vector<std::string>;

TEST(FittedShapes, RecoverAShapeFromItsSurfaceAsItWasBound) {
    Random random{5};
    for (const Shape kind : {Shape::sphere, Shape::box, Shape::capsule}) {
        const HitShape truth{"", {}, kind, {0.2F, 0.9F, 0.1F}, {random.vector(), random.rotation()}};
        const glm::mat4 bind = to_matrix(random.transform());
        ModelBuilder builder;
        builder.palette.push_back({builder.add_bone({.name = "limb", .rest = random.transform()}), glm::inverse(bind)});
        std::vector<glm::vec3> points;
        for (int sample = 0; sample < 4000; ++sample) {
            points.emplace_back(matrix_of(truth.offset) * glm::vec4{on_surface(kind, truth.size, random), 1});
            add_vertex(builder, bind * glm::vec4{points.back(), 1}, {{PaletteIndex{0}, 1}});
        }
        const ModelPtr model = must(builder.build());
        const HitShape fitted = must(fit_hit_shapes(*model, {.shape = kind})).at(0);
        EXPECT_EQ(fitted.name, "limb");
        for (const glm::vec3& point : points) {
            ASSERT_LT(outside(fitted, point), 1e-5F);
            ASSERT_GT(outside(fitted, point), -0.03F);
        }
        // A sphere is also a capsule of no length.
        EXPECT_EQ(must(fit_hit_shapes(*model)).at(0).shape == Shape::box, kind == Shape::box);
    }
}

TEST(FittedShapes, GoToTheStrongestBoneOrTheChosenOneThatCarriesIt) {
    ModelBuilder builder;
    const BoneIndex root = add_bone(builder, "root");
    const BoneIndex arm = add_bone(builder, "arm", root, {1, 0, 0});
    const BoneIndex hand = add_bone(builder, "hand", arm, {2, 0, 0}, turn(1, z_axis));
    const BoneIndex copy = add_bone(builder, "copy", root, {1, 0, 0});
    builder.rig.inheritances.push_back({.bone = copy, .source = arm, .rotation = 1});
    add_vertex(builder, {2, 0, 0}, {{PaletteIndex{root.value()}, 0.4F}, {PaletteIndex{arm.value()}, 0.6F}});
    add_vertex(builder, {4, 0, 0}, {{PaletteIndex{hand.value()}, 1}});
    add_vertex(builder, {1, 0, 0}, {{PaletteIndex{copy.value()}, 1}});
    add_vertex(builder, {9, 0, 0}, {{PaletteIndex{hand.value()}, 1}});
    builder.mesh.indices = {0, 1, 2, 1, 2, 3};
    builder.mesh.sections = {{"skin", {}, 0, 3}, {"sword", {}, 3, 3}};
    const ModelPtr model = must(builder.build());

    EXPECT_EQ(names_of(must(fit_hit_shapes(*model))), (Names{"arm", "hand", "copy"}));
    const auto shapes = must(fit_hit_shapes(*model, {{arm}, Shape::sphere, {model->find_section("sword")}}));
    ASSERT_EQ(names_of(shapes), Names{"arm"});
    EXPECT_NEAR(shapes[0].size.x, 1.5F, 1e-5F);
    EXPECT_TRUE(near(shapes[0].offset.position, {1.5F, 0, 0}));
    EXPECT_TRUE(fails_with(fit_hit_shapes(*model, {.bones = {BoneIndex{}}}), Code::invalid_index, {"bones"}));
    EXPECT_TRUE(fails_with(fit_hit_shapes(*model, {.left_out = {SectionIndex{2}}}), Code::invalid_index, {"left_out"}));
}

TEST(ShapesFromBodies, FillWhatTheBodiesDoOnAScaledOrMirroredBone) {
    Random random{6};
    for (const float scale : {0.01F, -3.0F}) {
        ModelBuilder builder;
        const BoneIndex bone = builder.add_bone({.rest = {random.vector(), random.rotation(), glm::vec3{scale}}});
        const RigidTransform rest{random.vector(), random.rotation()};
        builder.rig.bodies = {{"hair", bone, BodyMode::drives_bone},
                              {"head", bone, BodyMode::follows_bone, Shape::box, {1, 2, 3}, rest},
                              {.name = "arm", .bone = bone, .mode = BodyMode::drives_bone, .is_ragdoll = true}};
        builder.rig.hit_shapes = must(hit_shapes_from_bodies(*must(builder.build())));
        const ModelPtr model = must(builder.build());
        EXPECT_EQ(names_of(model->rig().hit_shapes), (Names{"head", "arm"}));
        for (int axis = 0; axis < 3; ++axis) {
            const glm::vec3 way = glm::mat3_cast(rest.rotation)[axis];
            const auto hit = cast_ray(*model, model->skeleton().rest_matrices(), {rest.position + 5.0F * way, -way});
            ASSERT_TRUE(hit);
            EXPECT_NEAR(hit->distance, 4 - axis, 1e-4);
        }
    }
}

/// Whether each vertex of the model's one cube is a corner of its one hit shape.
void expect_box_of_the_mesh(const ModelPtr& model) {
    ASSERT_EQ(model->rig().hit_shapes.size(), 1U);
    ASSERT_EQ(model->mesh().vertices.size(), 24U);
    const HitShape& box = model->rig().hit_shapes[0];
    const glm::mat4 bone = box.bone.valid() ? model->skeleton().rest_matrices()[box.bone] : glm::mat4{1};
    for (const glm::vec3& vertex : model->mesh().vertices.positions) {
        const glm::vec3 local = glm::inverse(bone * matrix_of(box.offset)) * glm::vec4{vertex, 1};
        EXPECT_TRUE(near(glm::abs(local), box.size));
    }
}

TEST(ShapesFromCubes, AreTheCubesAsTheyAreDrawn) {
    const ReadOptions all{.hit_shape_names = {"*"}};
    expect_box_of_the_mesh(must(read_project(
        "`elements`: [{`uuid`: `c`, `from`: [5, 2, 3], `to`: [1, 8, 4], `origin`: [2, 1, 0], `rotation`: [20, 30, 40],"
        "`inflate`: 0.5, `stretch`: [1, 2, 1], `rescale`: true}],"
        "`outliner`: [{`name`: `g`, `origin`: [3, 2, 1], `rotation`: [50, 10, -30], `children`: [`c`]}]",
        {}, all)));
    const std::string geometry = with_quotes(
        "{`geometry.a`: {`bones`: [{`name`: `g`, `pivot`: [3, 2, 1], `rotation`: [50, 10, -30], `inflate`: 1,"
        "`bind_pose_rotation`: [10, 70, 5], `cubes`: [{`origin`: [1, 0, 2], `size`: [4, 6, 2], `rotation`: [9, 8, "
        "7]}]}]}}");
    expect_box_of_the_mesh(must(read_bedrock_geometry(bytes_of(geometry), all)));
    const std::string block = with_quotes(
        "{`elements`: [{`from`: [1, 2, 3], `to`: [5, 9, 4], `rotation`: {`origin`: [8, 8, 8], `axis`: `x`, `angle`: "
        "22.5},"
        "`faces`: {`up`: {}, `down`: {}, `east`: {}, `west`: {}, `north`: {}, `south`: {}}}]}");
    expect_box_of_the_mesh(must(read_java_model(bytes_of(block), all)));
}

Result<ModelPtr> read_hidden_cubes(Names names) {
    const std::string cube = "`from`: [0, 0, 0], `to`: [2, 4, 6], `visibility`: false}";
    return read_project(
        "`elements`: [{`uuid`: `1`, `name`: `hit_head`, " + cube + ", {`uuid`: `2`, `name`: `cube`, " + cube +
            ", {`uuid`: `3`, `name`: `aba`, " + cube +
            "], `outliner`: [`1`, `3`, {`name`: `boxes`, `children`: [{`name`: `arm`, `children`: [`2`]}]},"
            "{`name`: `empty`}]",
        {}, {.hit_shape_names = std::move(names)});
}

TEST(ShapesFromCubes, ArePickedByTheirNamesOrGroupsThoughHidden) {
    const auto picked = [](Names names) {
        return names_of(must(read_hidden_cubes(std::move(names)))->rig().hit_shapes);
    };
    EXPECT_EQ(picked({}), Names{});
    EXPECT_EQ(picked({"hit_*", "*head", "h*_*d"}), Names{"hit_head"});
    EXPECT_EQ(picked({"boxes"}), Names{"arm"});
    EXPECT_EQ(picked({"boxes", "cube", "a*b*a"}), (Names{"cube", "aba"}));
    EXPECT_TRUE(read_hidden_cubes({"boxes", "arm", "cube"}).warnings().empty());
    for (const std::string name : {"hit", "ab*ba", "it_*", "*hea", "h*x*d", "empty"}) {
        EXPECT_TRUE(warns_with(read_hidden_cubes({name}), Code::unknown_name, name));
    }
    const ModelPtr model = must(read_hidden_cubes({"hit_head"}));
    EXPECT_EQ(model->mesh().vertices.size(), 0U);
    EXPECT_TRUE(near(model->rig().hit_shapes[0].size, {1, 2, 3}));
    EXPECT_TRUE(near(model->rig().hit_shapes[0].offset.position, {-1, 2, -3}));

    const std::string geometry = with_quotes(
        "{`geometry.a`: {`bones`: [{`name`: `hitbox`, `neverRender`: true, `cubes`: [{`size`: [16, 32, 16]}]}]}}");
    const auto unseen = read_bedrock_geometry(bytes_of(geometry), {.hit_shape_names = {"hitbox", "tail"}});
    EXPECT_TRUE(warns_with(unseen, Code::unknown_name, "tail"));
    EXPECT_EQ(must(unseen)->mesh().vertices.size(), 0U);
    EXPECT_TRUE(near(must(unseen)->rig().hit_shapes.at(0).size, {0.5F, 1, 0.5F}));
}

}  // namespace
}  // namespace sinew::test
