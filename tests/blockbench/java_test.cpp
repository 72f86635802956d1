#include "src/text.hpp"
#include "tests/blockbench/damage.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/temporary_folder.hpp"
#include "tests/support/zip_writer.hpp"

#include <sinew/readers/blockbench/java.hpp>
#include <sinew/readers/io/memory_source.hpp>
#include <sinew/readers/load.hpp>

namespace sinew::test {
namespace {

using detail::concat;
using Files = std::vector<std::pair<std::string, std::string>>;

/// Only as much of a PNG as states its size.
std::string png(char width, char height) {
    return std::string{"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16} + std::string{0, 0, 0, width, 0, 0, 0, height};
}

/// Reads with one metre a unit.
Result<ModelPtr> read(std::string_view text, const Files& files = {}, Limits limits = {}) {
    MemorySource assets;
    for (const auto& [path, contents] : files) {
        must(assets.add(path, {bytes_of(contents).begin(), bytes_of(contents).end()}));
    }
    return read_java_model(bytes_of(text), {.files = &assets, .limits = limits, .metres_per_unit = 1.0F});
}

ModelPtr clean(std::string_view text, const Files& files = {}) {
    const Result<ModelPtr> result = read(text, files);
    EXPECT_TRUE(result.warnings().empty()) << result.warnings().front().message();
    return must(result);
}

std::string one_element(std::string_view members) {
    return concat(R"({"textures": {"a": "stone"}, "elements": [{"from": [1, 2, 3], "to": [7, 11, 14], )", members,
                  "}]}");
}

/// Whether some vertex is there, with that UV in sixteenths.
bool has_corner(const ModelPtr& model, const glm::vec3& position, const glm::vec2& uv) {
    const Vertices& vertices = model->mesh().vertices;
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (near(vertices.positions[vertex], position, 1e-4F) && near(vertices.uvs[vertex] * 16.0F, uv)) {
            return true;
        }
    }
    return false;
}

/// The name of the material of the first face that looks that way.
std::string texture_facing(const ModelPtr& model, const glm::vec3& normal) {
    const Mesh& mesh = model->mesh();
    for (const Section& section : mesh.sections) {
        for (const VertexIndex vertex : std::span{mesh.indices}.subspan(section.first_index, section.index_count)) {
            if (near(mesh.vertices.normals[vertex], normal)) {
                return model->materials()[section.material].name;
            }
        }
    }
    return "no face";
}

TEST(JavaModel, AFaceWithoutUvsShowsThePartOfTheImageBehindIt) {
    // Each face's normal, and the corner at the image's top left.
    const std::tuple<std::string_view, glm::vec3, glm::vec3, glm::vec2> faces[] = {
        {"north", {0, 0, -1}, {7, 11, 3}, {9, 5}}, {"south", {0, 0, 1}, {1, 11, 14}, {1, 5}},
        {"west", {-1, 0, 0}, {1, 11, 3}, {3, 5}},  {"east", {1, 0, 0}, {7, 11, 14}, {2, 5}},
        {"up", {0, 1, 0}, {1, 11, 3}, {1, 3}},     {"down", {0, -1, 0}, {1, 2, 14}, {1, 2}},
    };
    for (const auto& [name, normal, corner, uv] : faces) {
        const ModelPtr model = clean(one_element(concat(R"("faces": {")", name, R"(": {"texture": "#a"}})")));
        EXPECT_EQ(model->mesh().indices.size(), 6U);
        EXPECT_EQ(texture_facing(model, normal), "stone") << name;
        EXPECT_TRUE(has_corner(model, corner, uv)) << name;
    }
}

TEST(JavaModel, ElementsTurnAboutTheirOrigin) {
    const auto turned = [](std::string_view rotation) {
        return clean(one_element(concat(R"("rotation": {"origin": [1, 2, 0], )", rotation,
                                        R"(}, "faces": {"north": {"texture": "a", "uv": [4, 5, 6, 7]}})")));
    };
    EXPECT_TRUE(has_corner(turned(R"("axis": "z", "angle": 90)"), {-8, 8, 3}, {4, 5}));
    EXPECT_TRUE(has_corner(turned(R"("axis": "z", "angle": 45, "rescale": true)"), {-2, 17, 3}, {4, 5}));
    EXPECT_TRUE(has_corner(turned(R"("x": 90, "z": 90)"), {4, 8, 9}, {4, 5}));
}

TEST(JavaModel, TheNearestShapeAndTheNearestVariableWin) {
    const Files files{
        {"mod/models/block/middle.json", one_element(R"("faces": {"up": {"texture": "#a"}})")
                                             .replace(1, 26, R"("parent": "block/base", "textures": {"b": "lost"})")},
        {"minecraft/models/block/base.json", R"({"parent": "block/cube_all", "textures": {"a": "#b"}})"},
        {"mod/textures/block/won.png", "image"}};
    const ModelPtr model =
        clean(R"({"parent": "mod:block/middle", "textures": {"b": {"sprite": "mod:block/won"}}})", files);
    EXPECT_EQ(model->mesh().indices.size(), 6U);
    ASSERT_EQ(model->textures().size(), 1U);
    EXPECT_EQ(model->textures()[0].path, "mod/textures/block/won.png");
    EXPECT_TRUE(model->textures()[0].bytes);
}

TEST(JavaModel, TheGamesCommonParentsAreKnown) {
    const auto child = [](std::string_view parent) {
        return clean(concat(R"({"parent": "minecraft:block/)", parent, R"(", "textures": {"all": "all", "end": "end",
            "side": "side", "top": "top", "front": "front", "cross": "cross"}})"));
    };
    EXPECT_EQ(child("cube_all")->mesh().indices.size(), 36U);
    EXPECT_TRUE(has_corner(child("cube_all"), {16, 16, 0}, {0, 0}));
    EXPECT_EQ(texture_facing(child("cube_column"), {0, -1, 0}), "end");
    EXPECT_EQ(texture_facing(child("cube_column"), {1, 0, 0}), "side");
    EXPECT_EQ(texture_facing(child("orientable"), {0, 0, -1}), "front");
    EXPECT_EQ(child("cross")->mesh().indices.size(), 24U);
    EXPECT_TRUE(has_corner(child("cross"), {0.8F, 16, 15.2F}, {0, 0}));
}

TEST(JavaModel, ASpriteHasWallsAroundEachRowAndColumn) {
    const ModelPtr model = clean(R"({"parent": "item/generated", "textures": {"layer0": "gem", "layer1": "glint"}})",
                                 {{"minecraft/textures/gem.png", png(4, 2)}});
    const std::vector<Section>& sections = model->mesh().sections;
    ASSERT_EQ(sections.size(), 2U);
    EXPECT_EQ(sections[0].index_count, 6U * 2 * (1 + 4 + 2));
    EXPECT_EQ(sections[1].index_count, 36U);
    EXPECT_TRUE(has_corner(model, {0, 16, 8.5F}, {0, 0}));
    EXPECT_TRUE(has_corner(model, {0, 16, 7.5F}, {0, 0}));
    EXPECT_TRUE(has_corner(model, {4, 16, 8.5F}, {6, 0}));
    EXPECT_TRUE(has_corner(model, {16, 8, 7.5F}, {16, 12}));
}

const std::string stone_block = R"({"parent": "block/cube_all", "textures": {"all": "stone"}})";

Files flipbook(std::string_view animation) {
    return {{"minecraft/textures/stone.png", png(16, 64)},
            {"minecraft/textures/stone.png.mcmeta", concat(R"({"animation": {)", animation, "}}")}};
}

TEST(JavaModel, AFlipbookIsFramesAndAClip) {
    const ModelPtr model =
        clean(stone_block, flipbook(R"("frametime": 10, "frames": [3, {"index": 1, "time": 5}, 0])"));
    EXPECT_TRUE(has_corner(model, {0, 0, 0}, {16, 4}));
    const std::vector<MaterialFrame>& frames = model->materials().at(0).frames;
    ASSERT_EQ(frames.size(), 3U);
    EXPECT_TRUE(near(frames[0].uv_offset, {0, 0.75F}));
    EXPECT_TRUE(near(frames[1].uv_offset, {0, 0.25F}));
    const Clip& clip = *model->clips().at(0);
    EXPECT_EQ(clip.duration(), 1.25F);
    EXPECT_EQ(std::get<Curve>(clip.channels().at(0).source).times, (std::vector{0.0F, 0.5F, 0.75F}));

    EXPECT_EQ(clean(stone_block, flipbook(""))->materials().at(0).frames.size(), 4U);
    const ModelPtr grid = clean(stone_block, flipbook(R"("width": 8, "height": 32)"));
    EXPECT_TRUE(near(grid->materials().at(0).frames.at(3).uv_offset, {0.5F, 0.5F}));
}

TEST(JavaModel, WhatCanBeDoneWithoutIsAWarning) {
    using enum Code;
    const std::tuple<std::string, Files, Code, std::string_view> faults[] = {
        {R"({"parent": "a"})", {{"minecraft/models/a.json", R"({"parent": "minecraft:a"})"}}, cycle, "ancestor"},
        {R"({"parent": "mod:a"})", {}, file_not_found, "mod/models/a.json"},
        {R"({"parent": "block/anvil"})", {}, file_not_found, "comes with the game"},
        {R"({"parent": "block/block"})", {}, invalid_size, "no faces"},
        {R"({"parent": "block/cube_all"})", {}, missing_texture, "#all"},
        {R"({"parent": "block/cube_all", "textures": {"all": "#b", "b": "#all"}})", {}, cycle, "#all"},
        {R"({"parent": "block/block", "loader": "forge:obj"})", {}, unsupported, "forge:obj"},
        {R"({"parent": "block/block", "overrides": [{}]})", {}, unsupported, "overrides"},
        {one_element(R"("rotation": {"axis": "w", "angle": 1})"), {}, malformed, "rotation.axis"},
        {one_element(R"("faces": {"left": {}})"), {}, malformed, "faces.left"},
        {one_element(R"("faces": {"up": {"rotation": 45}})"), {}, invalid_number, "up.rotation"},
        {stone_block, flipbook(R"("frames": [0, 4])"), invalid_index, "stone.png.mcmeta: animation.frames[1]"},
        {stone_block, flipbook(R"("frametime": 0)"), invalid_number, "frametime"},
        {stone_block, flipbook(R"("height": 0)"), invalid_size, "one frame"},
        {stone_block, flipbook(R"("interpolate": true)"), unsupported, "fading"},
    };
    for (const auto& [text, files, code, word] : faults) {
        const Result<ModelPtr> result = read(text, files);
        EXPECT_TRUE(result) << text;
        EXPECT_TRUE(warns_with(result, code, word)) << text;
    }
}

TEST(JavaModel, AnErrorNamesTheFileThatItIsIn) {
    const Files files{{"minecraft/models/a.json", R"({"elements": [{"from": [0]}]})"},
                      {"minecraft/models/b.json", R"({"parent": "c"})"},
                      {"minecraft/models/c.json", R"({"parent": "d"})"}};
    EXPECT_TRUE(fails_with(read(R"({"parent": "a"})", files), Code::malformed, {"models/a.json", "elements[0].from"}));
    EXPECT_TRUE(fails_with(read(R"({"parent": "b"})", files, {.max_depth = 2}), Code::limit_exceeded, {"parents"}));
    EXPECT_TRUE(fails_with(read(stone_block, {}, {.max_vertices = 23}), Code::limit_exceeded, {"max_vertices"}));
}

TEST(JavaModel, IsToldFromThePacksOtherFilesHoweverItIsSaved) {
    const std::string relaxed = "// A note\r\n{\"parent\": \"block/cube_all\", \"textures\": {\"all\": \"a\",},}";
    std::string wide = "\xFF\xFE";
    for (const char letter : relaxed) {
        wide += {letter, '\0'};
    }
    for (const std::string& text : {relaxed, "\xEF\xBB\xBF" + relaxed, wide}) {
        EXPECT_EQ(must(read_model(bytes_of(text)))->mesh().indices.size(), 36U);
    }
    EXPECT_TRUE(is_java_model(bytes_of(R"({"gui_light": "front", "display": {}})")));
    for (const std::string_view other :
         {R"({"variants": {"": {"model": "a"}}})", R"({"parent": "story/root", "criteria": {}})",
          R"({"textures": ["smoke"]})", R"({"elements": [], "meta": {"box_uv": true}})", R"({"animation": {}})"}) {
        EXPECT_FALSE(is_java_model(bytes_of(other))) << other;
    }
}

TEST(JavaModel, FindsItsFilesInTheAssetsFolderAndNowhereElse) {
    const std::string model_path = "pack/assets/mod/models/block/models/deep.json";
    const Files files{{model_path, R"({"parent": "other:base", "textures":
                           {"top": "mod:top", "front": "stone", "side": "mod:../../../secret"}})"},
                      {"pack/assets/other/models/base.json", R"({"parent": "block/orientable"})"},
                      {"pack/assets/mod/textures/top.png", "image"},
                      {"pack/secret.png", "secret"}};
    const TemporaryFolder folder;
    std::vector<ZipFile> entries;
    for (const auto& [path, contents] : files) {
        folder.write(path, contents);
        entries.push_back({path, contents});
    }
    for (const std::string& address : {folder.path(model_path), folder.path(), folder.path("pack"),
                                       folder.path("pack/assets"), folder.write("pack.zip", write_zip(entries))}) {
        const Result<ModelPtr> result = load_model(address, {}, {.entry = address.ends_with(".json") ? "" : "deep"});
        const ModelPtr model = must(result);
        ASSERT_EQ(model->textures().size(), 2U) << address;
        EXPECT_TRUE(warns_with(result, Code::path_refused, "secret")) << address;
        for (const Texture& texture : model->textures()) {
            EXPECT_EQ(texture.bytes != nullptr, texture.name == "mod:top") << address << ' ' << texture.name;
        }
        EXPECT_TRUE(warns_with(result, Code::missing_texture, "minecraft/textures/stone.png")) << address;
    }
}

TEST(JavaModel, TruncationsAreRefusedAndMutationsGiveAModelOrAnError) {
    const std::string good = one_element(R"("rotation": {"origin": [8, 8, 8], "axis": "y", "angle": 22.5,
        "rescale": true}, "faces": {"up": {"texture": "#a", "uv": [0, 0, 16, 16], "rotation": 270}})");
    expect_survives_damage(good, [](std::string_view text) { return read(text); });

    Files files = flipbook(R"("frametime": 2, "width": 16, "height": 16, "frames": [1, {"index": 0, "time": 3}])");
    expect_survives_damage(std::string{files[1].second}, [&](std::string_view text) {
        files[1].second = text;
        return read(stone_block, files);
    });
}

}  // namespace
}  // namespace sinew::test
