#include "tests/gltf/meshopt_file.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <random>

namespace sinew::test {
namespace {

using namespace meshopt;

TEST(Meshopt, EveryModeAndFilterGivesWhatWasPacked) {
    for (const Packed& file : {Packed{}, Packed{"TRIANGLES", 4}, Packed{"INDICES", 2}, Packed{"INDICES", 4}}) {
        const ModelPtr model = must(file.read());
        EXPECT_EQ(source_triangles(*model), indices);
        const Vertices& vertices = model->mesh().vertices;
        for (std::size_t source = 0; source < 4; ++source) {
            const VertexIndex vertex = vertex_of(*model, source);
            EXPECT_TRUE(near(vertices.positions[vertex], glm::make_vec3(&positions[3 * source])));
            EXPECT_TRUE(near(vertices.normals[vertex], glm::make_vec3(&normals[4 * source]), 1e-4F));
        }
        const auto& curve = std::get<Curve>(model->clips().at(0)->channels().at(0).source);
        EXPECT_EQ(model->clips()[0]->duration(), 2.0F);
        EXPECT_TRUE(near(glm::make_vec4(&curve.values.at(4)), {0, 0.6F, 0, 0.8F}, 1e-4F));
    }
}

TEST(Meshopt, TheNewerExtensionIsReadAsFarAsItsStreamsAllow) {
    Packed file;
    while (file.text.find("EXT_") != std::string::npos) {
        file.change("EXT_", "KHR_");
    }
    EXPECT_TRUE(file.read());

    std::string newer = file.glb();
    const std::size_t first_stream = newer.size() - file.writer.binary().size();
    newer[first_stream] = '\xA1';
    EXPECT_TRUE(fails_with(read_gltf(bytes_of(newer)), Code::unsupported, {"KHR_meshopt_compression", "gltfpack"}));

    file.change("EXPONENTIAL", "COLOR");
    EXPECT_TRUE(fails_with(file.read(), Code::unsupported, {"bufferViews[0]", "gltfpack"}));
    const std::string twelve_zeros(64, 'A');
    file.change(R"({"byteLength":48})", concat(R"({"byteLength":48,"uri":"data:;base64,)", twelve_zeros, R"("})"));
    EXPECT_EQ(must(file.read())->mesh().vertices.positions, std::vector(4, glm::vec3{0.0F}));
}

TEST(Meshopt, WhatTheLibraryWouldAssertOnIsAnError) {
    using enum Code;
    const std::tuple<std::string_view, std::string_view, Code, std::string_view> faults[] = {
        {R"(12,"mode")", R"(0,"mode")", malformed, "byteStride of 0"},
        {R"(12,"mode")", R"(6,"mode")", malformed, "byteStride of 6"},
        {R"(12,"mode")", R"(260,"mode")", malformed, "byteStride of 260"},
        {R"(2,"mode":"TRI)", R"(3,"mode":"TRI)", malformed, "byteStride of 3"},
        {R"(2,"mode":"TRIANGLES")", R"(8,"mode":"INDICES")", malformed, "byteStride of 8"},
        {R"("TRIANGLES")", R"("TRIANGLES","filter":"EXPONENTIAL")", malformed, "byteStride of 2"},
        {"EXPONENTIAL", "OCTAHEDRAL", malformed, "byteStride of 12"},
        {"NONE", "QUATERNION", malformed, "byteStride of 4"},
        {"NONE", "SEPIA", malformed, "SEPIA"},
        {"ATTRIBUTES", "FANS", malformed, "FANS"},
        {R"("count":6)", R"("count":5)", invalid_size, "5 indices"},
        {R"("count":4)", R"("count":400)", malformed, "does not decode"},
        {R"("count":4)", R"("count":4000000000)", truncated, "can't hold"},
        {R"("byteOffset":0)", R"("byteOffset":9000)", truncated, "EXT_meshopt_compression"},
        {R"("buffer":0)", R"("buffer":1)", malformed, "no uri"},
    };
    for (const auto& [good, bad, code, word] : faults) {
        EXPECT_TRUE(fails_with(Packed{}.change(good, bad).read(), code, {word})) << bad;
    }
    Packed many;  // Its text is within the limit, and its first stream alone is past it.
    many.change(R"("count":4)", R"("count":3000)");
    EXPECT_TRUE(fails_with(many.read({.limits = {.max_unpacked_bytes = 30'000}}), Code::limit_exceeded,
                           {"EXT_meshopt_compression", "max_unpacked_bytes"}));
}

TEST(Meshopt, MutationsGiveAModelOrALocatedError) {
    const Packed packed;
    const std::string good = packed.glb();
    std::mt19937 random{4};
    for (int round = 0; round < 1000; ++round) {
        std::string file = good;
        file[file.size() - 1 - random() % packed.writer.binary().size()] = static_cast<char>(random());
        const Result<ModelPtr> result = read_gltf(bytes_of(file));
        ASSERT_TRUE(result || !result.error().place.empty()) << round << ": " << result.error().message();
    }
}

TEST(GltfImages, ThoseOfRequiredExtensionsKeepTheirBytes) {
    for (const std::string_view name : {"KHR_texture_basisu", "EXT_texture_webp"}) {
        GltfWriter writer;
        writer.view<char>({'o', 'd', 'd'});
        const ModelPtr model = writer.clean(
            concat(R"("extensionsRequired":[")", name, R"("],"images":[{"bufferView":0}],"textures":[{"extensions":{")",
                   name, R"(":{"source":0}}}],"materials":[{"emissiveTexture":{"index":0}}])"));
        const Texture& texture = model->textures().at(model->materials().at(0).emissive_map.texture);
        EXPECT_TRUE(std::ranges::equal(*texture.bytes, bytes_of("odd")));
    }
}

}  // namespace
}  // namespace sinew::test
