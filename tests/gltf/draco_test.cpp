#include "src/text.hpp"
#include "tests/gltf/writer.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include <random>

namespace sinew::test {
namespace {

using detail::concat;

const std::array<glm::vec3, 4> corners{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {1, 2, 0}}};

/// A rectangle facing +Z. Its attributes are positions, normals, and colours whose red is 51 times x.
std::string encode_rectangle(draco::MeshEncoderMethod method) {
    using Attribute = draco::GeometryAttribute;
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    builder.AddAttribute(Attribute::POSITION, 3, draco::DT_FLOAT32);
    builder.AddAttribute(Attribute::NORMAL, 3, draco::DT_FLOAT32);
    builder.AddAttribute(Attribute::COLOR, 3, draco::DT_UINT8);
    const glm::vec3 normal{0, 0, 1};
    const std::array<std::array<std::uint8_t, 3>, 2> colors{{{0, 0, 255}, {51, 0, 255}}};
    draco::FaceIndex face{0};
    for (const auto [a, b, c] : {std::array{0, 1, 2}, std::array{2, 1, 3}}) {
        builder.SetAttributeValuesForFace(0, face, &corners[a], &corners[b], &corners[c]);
        builder.SetAttributeValuesForFace(1, face, &normal, &normal, &normal);
        builder.SetAttributeValuesForFace(2, face++, &colors[a % 2], &colors[b % 2], &colors[c % 2]);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return {buffer.data(), buffer.size()};
}

struct Rectangle {
    std::string stream = encode_rectangle(draco::MESH_EDGEBREAKER_ENCODING);
    int count = 4;
    std::string ids = R"("POSITION":0,"NORMAL":1,"COLOR_0":2)";
    int mode = 4;

    [[nodiscard]] Result<ModelPtr> read() const {
        GltfWriter writer;
        writer.view(std::vector(stream.begin(), stream.end()));
        for (const std::string_view type : {"5126", "5126", R"(5121,"normalized":true)"}) {
            writer.raw_accessor(concat(R"({"type":"VEC3","count":)", count, R"(,"componentType":)", type, "}"));
        }
        writer.raw_accessor(R"({"type":"SCALAR","count":6,"componentType":5123})");
        return writer.read(
            R"("extensionsRequired":["KHR_draco_mesh_compression"],"extensionsUsed":["KHR_draco_mesh_compression"],)" +
            one_primitive(concat(R"({"attributes":{"POSITION":0,"NORMAL":1,"COLOR_0":2},"indices":3,"mode":)", mode,
                                 R"(,"extensions":{"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{)", ids,
                                 "}}}}")));
    }
};

void expect_rectangle(const ModelPtr& model) {
    const Mesh& mesh = model->mesh();
    const std::vector<glm::vec3>& positions = mesh.vertices.positions;
    ASSERT_TRUE(std::ranges::is_permutation(positions, corners));
    ASSERT_EQ(mesh.indices.size(), 6U);
    for (const std::size_t first : {0, 3}) {
        const auto corner = [&](std::size_t index) { return positions[mesh.indices[first + index]]; };
        EXPECT_TRUE(near(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), {0, 0, 2}));
    }
    for (std::size_t vertex = 0; vertex < 4; ++vertex) {
        EXPECT_TRUE(near(mesh.vertices.normals[vertex], {0, 0, 1}));
        EXPECT_TRUE(near(mesh.vertices.colors[vertex], {0.2F * positions[vertex].x, 0, 1, 1}));
    }
}

TEST(Draco, BothMethodsGiveWhatWasPacked) {
    for (const auto method : {draco::MESH_EDGEBREAKER_ENCODING, draco::MESH_SEQUENTIAL_ENCODING}) {
        const Result<ModelPtr> result = Rectangle{.stream = encode_rectangle(method)}.read();
        expect_rectangle(must(result));
        EXPECT_TRUE(result.warnings().empty());
    }
}

TEST(Draco, TheStreamDecidesTheVerticesAndTriangles) {
    const Result<ModelPtr> miscounted = Rectangle{.count = 6}.read();
    expect_rectangle(must(miscounted));
    EXPECT_TRUE(warns_with(miscounted, Code::invalid_size, "counts 6 vertices"));
    expect_rectangle(must(Rectangle{.mode = 5}.read()));
}

TEST(Draco, FaultsAreNamed) {
    EXPECT_TRUE(fails_with(Rectangle{.ids = R"("POSITION":7)"}.read(), Code::invalid_index, {"no attribute 7"}));
    Rectangle later;
    later.stream[5] = 3;
    EXPECT_TRUE(fails_with(later.read(), Code::unsupported, {"KHR_draco_mesh_compression", "3.2"}));

    // An Edgebreaker header, and then 2^28 vertices, as many triangles, and no seams.
    const std::string huge{"DRACO\2\2\1\1\0\0\0\x80\x80\x80\x80\1\x80\x80\x80\x80\1\0", 23};
    EXPECT_TRUE(fails_with(Rectangle{.stream = huge}.read(), Code::limit_exceeded, {"max_unpacked_bytes"}));
}

TEST(Draco, TruncationsAreRefusedAndMutationsGiveAModelOrALocatedError) {
    const Rectangle good;
    for (std::size_t length = 0; length < good.stream.size(); ++length) {
        ASSERT_TRUE(
            fails_with(Rectangle{.stream = good.stream.substr(0, length)}.read(), Code::malformed, {"primitives[0]"}))
            << length;
    }
    std::mt19937 random{5};
    for (int round = 0; round < 500; ++round) {
        Rectangle damaged = good;
        damaged.stream[random() % good.stream.size()] = static_cast<char>(random());
        const Result<ModelPtr> result = damaged.read();
        ASSERT_TRUE(result || !result.error().place.empty()) << round << ": " << result.error().message();
    }
}

}  // namespace
}  // namespace sinew::test
