#pragma once

#include "src/text.hpp"
#include "tests/gltf/writer.hpp"

#include <meshoptimizer.h>

#include <array>

namespace sinew::test::meshopt {

using detail::concat;
using Stream = std::vector<unsigned char>;

inline const std::vector<float> positions{0, 0, 0, 1.5F, 0, 0, 0, -2.25F, 0, 4, 4, 8};
inline const std::vector<float> normals{0, 0, 1, 0, 0.6F, 0, -0.8F, 0, 0, 1, 0, 0, -1, 0, 0, 0};
inline const std::vector<float> rotations{0, 0, 0, 1, 0, 0.6F, 0, 0.8F};
inline const std::vector<unsigned> indices{0, 1, 2, 2, 1, 3};

inline Stream encode_attributes(const void* data, std::size_t count, std::size_t stride) {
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

}  // namespace sinew::test::meshopt
