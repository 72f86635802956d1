#include "src/text.hpp"
#include "tests/blockbench/projects.hpp"

#include <glm/gtc/quaternion.hpp>

#include <array>

namespace sinew::test {
namespace {

/// The header of a PNG of 8 by 32 pixels.
constexpr const char* tall_png = "`data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAgAAAAg`";

/// A cube of 4 by 6 by 2 units, unless `members` say otherwise.
std::string cube(const std::string& members) { return "`elements`: [{`to`: [4, 6, 2], " + members + "}]"; }

/// Calls `visit` with the corners of each triangle.
void for_each_triangle(const ModelPtr& model, const auto& visit) {
    const Mesh& mesh = model->mesh();
    for (std::size_t index = 0; index < mesh.indices.size(); index += 3) {
        const auto corner = [&](std::size_t offset) { return mesh.vertices.positions[mesh.indices[index + offset]]; };
        visit(corner(0), corner(1), corner(2));
    }
}

float volume(const ModelPtr& model) {
    float sum = 0;
    for_each_triangle(model, [&sum](auto a, auto b, auto c) { sum += glm::dot(a, glm::cross(b, c)) / 6; });
    return sum;
}

TEST(Cube, IsASixteenthOfAMetreAUnitAndTurnedToFacePlusZ) {
    const ModelPtr model = must(read_bbmodel(bytes_of(project_text(cube("`name`: `box`")))));
    EXPECT_TRUE(has_vertex(model, glm::vec3{4, 6, 2} / 16.0F));
    EXPECT_NEAR(volume(model), 48.0F / 4096, 1e-7);
    EXPECT_EQ(model->mesh().indices.size(), 36U);
    EXPECT_TRUE(model->find_section("box").valid());
    ASSERT_EQ(model->palette().size(), 1U);
    EXPECT_FALSE(model->palette()[0].bone.valid());
}

TEST(Cube, InflatesStretchesAndMayBeInsideOutOrFlat) {
    EXPECT_NEAR(volume(must(read_project(cube("`inflate`: 1, `stretch`: [0.5, 1, 1]")))), 3 * 8 * 4, 1e-4);
    EXPECT_NEAR(volume(must(read_project(cube("`from`: [5, 0, 0]")))), -12, 1e-4);
    EXPECT_EQ(must(read_project(cube("`from`: [0, 0, 2]")))->mesh().indices.size(), 12U);
}

TEST(Cube, TurnsAboutItsOriginWithXFirst) {
    // From the origin the corner is (3, 6, 2); about X it becomes (3, -2, 6), and about Y (6, -2, -3).
    EXPECT_TRUE(has_vertex(must(read_project(cube("`origin`: [1, 0, 0], `rotation`: [90, 90, 0]"))), {7, -2, -3}));
    EXPECT_TRUE(has_vertex(must(read_project(cube("`rotation`: [0, 45, 0], `rescale`: true"))), {6, 6, -2}));
}

TEST(Cube, FaceUvStartsAtTheTopLeftAndTurnsClockwise) {
    const std::array<glm::vec2, 4> top_left{{{1, 2}, {1, 7}, {5, 7}, {5, 2}}};
    for (std::size_t turns = 0; turns < 4; ++turns) {
        const std::string face = "{`uv`: [1, 2, 5, 7], `rotation`: " + std::to_string(90 * turns) + "}";
        const ModelPtr model =
            must(read_project(cube(detail::concat("`faces`: {`north`: ", face, ", `up`: ", face, "}"))));
        EXPECT_TRUE(has_vertex(model, {4, 6, 0}, -south, top_left[turns]));
        EXPECT_TRUE(has_vertex(model, {0, 6, 0}, up, top_left[turns]));
    }
}

TEST(Cube, BoxUvUnfoldsTheWholeUnitsOfTheBox) {
    const std::string box = cube("`from`: [-0.5, 0, 0], `uv_offset`: [10, 1]");
    const ModelPtr model = must(read_project(box, {.box_uv = true}));
    EXPECT_TRUE(has_vertex(model, {4, 6, 2}, east, {{10, 3}}));
    EXPECT_TRUE(has_vertex(model, {4, 6, 0}, -south, {{12, 3}}));
    EXPECT_TRUE(has_vertex(model, {-0.5, 6, 0}, -east, {{16, 3}}));
    EXPECT_TRUE(has_vertex(model, {4, 0, 2}, south, {{22, 9}}));
    EXPECT_TRUE(has_vertex(model, {-0.5, 6, 0}, up, {{16, 3}}));
    EXPECT_TRUE(has_vertex(model, {-0.5, 0, 2}, -up, {{20, 1}}));
    EXPECT_TRUE(has_vertex(must(read_project(box, {"5.0", "modded_entity", true})), {4, 0, 2}, south, {{23, 9}}));

    // In floats, 20.3 - 16.3 falls short of 4 by more than the allowance.
    const ModelPtr fine = must(read_project(cube("`box_uv`: true, `from`: [12.3, 0, 0], `to`: [16.3, 6, 2]")));
    EXPECT_TRUE(has_vertex(fine, {16.3, 0, 2}, south, {{12, 8}}));
}

TEST(Cube, MirrorsByItsFlagOrBefore4Point5ByShade) {
    const auto corner_has = [](const char* flag, const char* version, glm::vec2 uv) {
        return has_vertex(must(read_project(cube(flag), {version, "free", true})), {4, 6, 2}, east, uv);
    };
    EXPECT_TRUE(corner_has("`mirror_uv`: true", "5.0", {8, 2}));
    EXPECT_TRUE(corner_has("`shade`: false", "4.4", {8, 2}));
    EXPECT_TRUE(corner_has("`shade`: false", "4.10", {0, 2}));
}

TEST(Cube, DrawsEveryFaceButThoseWithANullTexture) {
    const Result<ModelPtr> model = read_project(
        cube("`name`: `box`, `faces`: {`up`: {`texture`: null}, `down`: {`texture`: false}, `east`: {`texture`: 1},"
             "`west`: {`texture`: `b`}, `north`: {`texture`: 7}}") +
        ", `textures`: [{`name`: `first`, `id`: `1`}, {`name`: `second`, `id`: `0`, `uuid`: `b`}]");
    EXPECT_TRUE(warns_with(model, Code::invalid_index, "elements[0].faces.north.texture"));
    const std::vector<Section>& sections = (*model)->mesh().sections;
    ASSERT_EQ(sections.size(), 2U);
    EXPECT_EQ(sections[0].index_count, 18U);
    EXPECT_FALSE((*model)->materials()[sections[0].material].base_map.texture.valid());
    EXPECT_EQ(sections[1].index_count, 12U);
    EXPECT_EQ((*model)->materials()[sections[1].material].name, "second");
}

TEST(Texture, UvSizeDependsOnTheFormatAndAFlipbookShowsItsFirstFrame) {
    const std::string members = cube("`faces`: {`north`: {`uv`: [4, 4, 0, 0], `texture`: 1}}") +
                                ", `textures`: [{}, {`uv_width`: 8, `uv_height`: 8, `source`: " + tall_png + "}]";
    const auto corner_has = [&](const char* format, glm::vec2 uv) {
        return has_vertex(must(read_project(members, {.format = format})), {4, 6, 0}, -south, uv);
    };
    EXPECT_TRUE(corner_has("free", {16, 2}));
    EXPECT_TRUE(corner_has("some_plugin", {16, 2}));
    EXPECT_TRUE(corner_has("java_block", {4, 0.5}));
    EXPECT_TRUE(corner_has("bedrock", {4, 4}));
    EXPECT_TRUE(corner_has("skin", {4, 4}));
    EXPECT_EQ(must(read_project(members))->materials()[1].frames.size(), 4U);
}

TEST(Texture, KeepsItsBytesAndIsCutOutAndSampledNearest) {
    const std::string members = std::string{"`textures`: [{`source`: "} + tall_png + "}, {`render_sides`: `front`}]";
    const ModelPtr model = must(read_project(members));
    EXPECT_EQ(model->textures()[0].bytes->size(), 24U);
    const Material& material = model->materials()[0];
    EXPECT_EQ(material.base_map.filter, Filter::nearest);
    EXPECT_EQ(material.alpha_mode, AlphaMode::mask);
    EXPECT_TRUE(material.double_sided);
    EXPECT_FALSE(model->materials()[1].double_sided);
    EXPECT_FALSE(must(read_project(members, {.format = "java_block"}))->materials()[0].double_sided);
}

TEST(Texture, IsLookedForByItsRelativePathOnly) {
    struct NoFiles : FileSource {
        Result<Bytes> read(std::string_view path, std::uint64_t /*max_bytes*/) const override {
            asked.emplace_back(path);
            return Diagnostic{Code::file_not_found};
        }
        bool contains(std::string_view /*path*/) const override { return false; }
        mutable std::vector<std::string> asked;
    } files;
    const std::string members = "`textures`: [{`path`: `C:/art/skin.png`, `relative_path`: `../skin.png`}]";
    EXPECT_TRUE(warns_with(read_project(members, {"4.9"}, {.files = &files}), Code::missing_texture, "skin.png"));
    EXPECT_EQ(must(read_project(members, {"4.10"}, {.files = &files}))->textures()[0].path, "../skin.png");
    EXPECT_EQ(files.asked, (std::vector<std::string>{"skin.png", "../skin.png"}));
}

TEST(MeshElement, TurnsWithZFirstAndSkipsLooseEdges) {
    const Result<ModelPtr> model = read_project(
        "`elements`: [{`type`: `mesh`, `origin`: [1, 0, 0], `rotation`: [90, 90, 0],"
        "`vertices`: {`a`: [0, 0, 0], `b`: [2, 0, 0], `c`: [0, 3, 0]}, `faces`: {`edge`: {`vertices`: [`a`, `b`]},"
        "`lost`: {`vertices`: [`a`, `b`, `z`]}, `f`: {`vertices`: [`a`, `b`, `c`], `uv`: {`b`: [8, 4]}, `texture`: "
        "null}}}]");
    EXPECT_TRUE(warns_with(model, Code::invalid_index, "faces.lost.vertices[2]"));
    EXPECT_EQ((*model)->mesh().indices.size(), 3U);
    EXPECT_TRUE(has_vertex(*model, {1, 2, 0}, east, {{8, 4}}));
}

TEST(MeshElement, AQuadCoversItsAreaInAnyStoredOrder) {
    std::string order = "abcd";
    do {
        const std::string ids{'`', order[0], '`', ',', '`', order[1], '`', ',',
                              '`', order[2], '`', ',', '`', order[3], '`'};
        const ModelPtr model =
            must(read_project("`elements`: [{`type`: `mesh`, `vertices`: {`a`: [0, 0, 0], `b`: [4, 0, 0], `c`: [3, 2, "
                              "0], `d`: [0, 2, 0]},"
                              "`faces`: {`f`: {`vertices`: [" +
                              ids + "]}}}]"));
        float area = 0;
        for_each_triangle(model, [&area](auto a, auto b, auto c) { area += glm::cross(b - a, c - a).z / 2; });
        EXPECT_EQ(std::abs(area), 7) << order;
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST(MeshElement, SmoothShadingSharesNormals) {
    const ModelPtr model = must(read_project(
        "`elements`: [{`type`: `mesh`, `shading`: `smooth`, `vertices`: {`o`: [0, 0, 0], `x`: [1, 0, 0], `y`: [0, 1, "
        "0],"
        "`z`: [0, 0, 1]}, `faces`: {`f`: {`vertices`: [`o`, `x`, `y`]}, `g`: {`vertices`: [`o`, `y`, `z`]}}}]"));
    EXPECT_TRUE(has_vertex(model, {0, 1, 0}, glm::normalize(east + south)));
}

TEST(Outliner, GroupsAreBonesInEveryVersion) {
    const std::string elements = "`elements`: [{`uuid`: `c`, `to`: [4, 6, 2]}], ";
    const std::string arm = "`uuid`: `a`, `name`: `arm`, `origin`: [1, 0, 0], `rotation`: [0, 0, 90]";
    const std::string hand = "`uuid`: `h`, `name`: `hand`, `origin`: [3, 0, 0]";
    const std::string inline_groups =
        elements + "`outliner`: [{" + arm + ", `children`: [{" + hand + ", `children`: [`c`]}]}]";
    const std::string listed_groups = elements + "`groups`: [{" + hand + "}, {" + arm + "}], `outliner`: " +
                                      "[{`uuid`: `a`, `children`: [{`uuid`: `h`, `children`: [`c`]}]}]";
    const auto hand_place = [](const ModelPtr& model) {
        return in_editor(model->skeleton().rest_matrices()[model->find_bone("hand")][3]);
    };
    for (const ModelPtr& model : {must(read_project(inline_groups, {"3.2"})), must(read_project(listed_groups))}) {
        EXPECT_TRUE(near(hand_place(model), {1, 2, 0}));
        EXPECT_TRUE(near(*model->skeleton().bones()[0].rest_euler, {0, 0, -90 * degree}));
        EXPECT_TRUE(has_vertex(model, {-5, 3, 2}, -east));
        EXPECT_EQ(model->palette()[model->mesh().vertices.influences[0][0].entry].bone, model->find_bone("hand"));
    }
    EXPECT_TRUE(near(hand_place(must(read_project(inline_groups, {"3.1"}))), {1, -2, 0}));
    EXPECT_TRUE(near(hand_place(must(read_project(listed_groups, {"5.0", "java_block"}))), {3, 0, 0}));
}

TEST(Outliner, LeavesOutWhatIsHiddenOrNotExported) {
    const ModelPtr model = must(read_project(
        "`cubes`: [{`uuid`: `1`, `name`: `in hidden group`, `to`: [1, 1, 1]}, {`uuid`: `2`, `to`: [1, 1, 1]},"
        "{`to`: [1, 1, 1], `visibility`: false}, {`to`: [1, 1, 1], `export`: false}], `outliner`: ["
        "{`visibility`: false, `children`: [`1`]}, {`export`: false, `children`: [{`children`: [`2`]}]}]",
        {"4.0"}));
    EXPECT_EQ(model->skeleton().size(), 1U);
    ASSERT_EQ(model->mesh().sections.size(), 1U);
    EXPECT_EQ(model->mesh().sections[0].name, "in hidden group");
}

TEST(Outliner, LocatorsAreAnchors) {
    const ModelPtr model = must(read_project(
        "`elements`: [{`uuid`: `l`, `type`: `locator`, `name`: `grip`, `position`: [3, 2, 1], `rotation`: [90, 0, 0]}],"
        "`outliner`: [{`origin`: [1, 1, 0], `children`: [`l`]}]",
        {"4.5"}));
    const Anchor& anchor = model->rig().anchors.at(model->find_anchor("grip"));
    EXPECT_EQ(anchor.bone, BoneIndex{0});
    EXPECT_TRUE(near(in_editor(anchor.offset.translation), {2, 1, 1}));
    EXPECT_TRUE(near(in_editor(anchor.offset.rotation * up), south));
}

}  // namespace
}  // namespace sinew::test
