#include "src/text.hpp"
#include "tests/gltf/writer.hpp"

#include <meshoptimizer.h>
#include <glm/gtc/type_ptr.hpp>

#include <random>

namespace sinew::test {
namespace {

using detail::concat;
using Stream = std::vector<unsigned char>;

const std::vector<float> positions{0, 0, 0, 1.5F, 0, 0, 0, -2.25F, 0, 4, 4, 8};
const std::vector<float> normals{0, 0, 1, 0, 0.6F, 0, -0.8F, 0, 0, 1, 0, 0, -1, 0, 0, 0};
const std::vector<float> rotations{0, 0, 0, 1, 0, 0.6F, 0, 0.8F};
const std::vector<unsigned> indices{0, 1, 2, 2, 1, 3};

Stream encode_attributes(const void* data, std::size_t count, std::size_t stride) {
    meshopt_encodeVertexVersion(0);
    Stream stream(meshopt_encodeVertexBufferBound(count, stride));
    stream.resize(meshopt_encodeVertexBuffer(stream.data(), stream.size(), data, count, stride));
    return stream;
}

/// Two animated triangles whose views use every filter, and lie in a fallback buffer with no data.
struct Packed {
    explicit Packed(std::string_view index_mode = "TRIANGLES", int index_size = 2) {
        // The top byte is an exponent of -2, and the rest counts those quarters.
        std::vector<std::uint32_t> filtered(positions.size());
        std::ranges::transform(positions, filtered.begin(), [](float number) {
            return 0xFE000000U | (static_cast<std::uint32_t>(static_cast<int>(number * 4)) & 0xFFFFFFU);
        });
        add(encode_attributes(filtered.data(), 4, 12), 4, 12, R"("ATTRIBUTES","filter":"EXPONENTIAL")");
        meshopt_encodeFilterOct(filtered.data(), 4, 8, 16, normals.data());
        add(encode_attributes(filtered.data(), 4, 8), 4, 8, R"("ATTRIBUTES","filter":"OCTAHEDRAL")");
        meshopt_encodeFilterQuat(filtered.data(), 2, 8, 16, rotations.data());
        add(encode_attributes(filtered.data(), 2, 8), 2, 8, R"("ATTRIBUTES","filter":"QUATERNION")");
        const std::array times{0.0F, 2.0F};
        add(encode_attributes(times.data(), 2, 4), 2, 4, R"("ATTRIBUTES","filter":"NONE")");
        Stream stream(100);
        stream.resize(index_mode == "TRIANGLES" ? meshopt_encodeIndexBuffer(stream.data(), 100, indices.data(), 6)
                                                : meshopt_encodeIndexSequence(stream.data(), 100, indices.data(), 6));
        add(stream, 6, index_size, concat('"', index_mode, '"'));

        text = concat(R"({"asset":{"version":"2.0"},"extensionsRequired":["EXT_meshopt_compression"],
            "buffers":[{"byteLength":)",
                      writer.binary().size(), R"(},{"byteLength":48}],"bufferViews":[)", views, R"(],
            "accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
                {"bufferView":1,"componentType":5122,"normalized":true,"count":4,"type":"VEC3"},
                {"bufferView":2,"componentType":5122,"normalized":true,"count":2,"type":"VEC4"},
                {"bufferView":3,"componentType":5126,"count":2,"type":"SCALAR"},
                {"bufferView":4,"count":6,"type":"SCALAR","componentType":)",
                      index_size == 2 ? 5123 : 5125, R"(}],
            "animations":[{"samplers":[{"input":3,"output":2}],
                           "channels":[{"sampler":0,"target":{"node":0,"path":"rotation"}}]}],)",
                      one_primitive(R"({"attributes":{"POSITION":0,"NORMAL":1},"indices":4})"), "}");
    }

    void add(const Stream& stream, int count, int stride, std::string_view mode) {
        views += concat(views.empty() ? "" : ",", R"({"buffer":1,"byteLength":)", count * stride, R"(,"byteStride":)",
                        stride, R"(,"extensions":{"EXT_meshopt_compression":{"buffer":0,"byteOffset":)",
                        writer.binary().size(), R"(,"byteLength":)", stream.size(), R"(,"count":)", count,
                        R"(,"byteStride":)", stride, R"(,"mode":)", mode, "}}}");
        writer.view(stream);
    }

    Packed& change(std::string_view good, std::string_view bad) {
        text.replace(text.find(good), good.size(), bad);
        return *this;
    }

    [[nodiscard]] std::string glb() const { return writer.make_glb(text); }
    [[nodiscard]] Result<ModelPtr> read(const ReadOptions& options = {.strict = true}) const {
        return read_gltf(bytes_of(glb()), options);
    }

    GltfWriter writer;
    std::string views;
    std::string text;
};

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
    EXPECT_TRUE(fails_with(Packed{}.read({.limits = {.max_unpacked_bytes = 10}}), Code::limit_exceeded,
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
