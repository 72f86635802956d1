#include "tests/gltf/writer.hpp"

#include <random>

namespace sinew::test {
namespace {

/// The first `good` in the character's JSON becomes `bad`, and the message must hold `place`.
struct Fault {
    std::string_view good;
    std::string_view bad;
    Code code;
    std::string_view place;
};

Result<ModelPtr> read_with(const Fault& fault, const ReadOptions& options = {}) {
    const Character character;
    std::string text = character.writer.json(character.members);
    text.replace(text.find(fault.good), fault.good.size(), fault.bad);
    return read_gltf(bytes_of(character.writer.make_glb(text)), options);
}

TEST(GltfFault, BrokenStructureIsAnErrorWithItsPlace) {
    using enum Code;
    const Fault faults[] = {
        {R"("2.0")", R"("1.0")", unsupported, "asset.version"},
        {R"("2.0")", R"("2.3","minVersion":"2.1")", unsupported, "asset.minVersion"},
        {R"("asset")", R"("other")", unknown_format, "asset"},
        {R"("scene":0)", R"("extensionsRequired":["ACME_hair"])", unsupported, "ACME_hair"},
        {R"("scene":0)", R"("scene":)", malformed, "line 1, column"},
        {R"("buffers":[{)", R"("buffers":[{"uri":"data:;base64,!",)", malformed, "buffers[0].uri"},
        {R"("buffer":0)", R"("buffer":1)", invalid_index, "bufferViews[0].buffer"},
        {R"("byteOffset":0)", R"("byteOffset":9223372036854775807)", truncated, "bufferViews[0]"},
        {R"("byteLength":3})", R"("byteLength":300})", truncated, "bufferViews[11]"},
        {R"("byteLength":36)", R"("byteLength":35)", truncated, "accessors[0]"},
        {R"("byteLength":36)", R"("byteLength":36,"byteStride":8)", malformed, "byteStride"},
        {R"("bufferView":0)", R"("bufferView":12)", invalid_index, "accessors[0].bufferView"},
        {R"("bufferView":0)", R"("bufferView":0,"byteOffset":4)", truncated, "accessors[0]"},
        {R"("count":3)", R"("count":-3)", malformed, "accessors[0].count"},
        {R"("count":3)", R"("count":2)", invalid_size, "attributes.NORMAL"},
        {"5126", "5124", malformed, "accessors[0].componentType"},
        {"5123", "5122", malformed, "unsigned"},
        {"VEC3", "SCALAR", malformed, "attributes.POSITION"},
        {"VEC3", "VEC5", malformed, "accessors[0].type"},
        {R"("sparse":{"count":1)", R"("sparse":{"count":4)", invalid_size, "sparse.count"},
        {R"("sparse":{"count":1)", R"("sparse":{"count":2)", truncated, "sparse.indices"},
        {R"("bufferView":9,)", R"("bufferView":11,)", invalid_index, "index 80"},
        {R"("POSITION":0)", R"("POSITION":10)", invalid_index, "attributes.POSITION"},
        {R"("POSITION":9)", R"("POSITION":10)", invalid_index, "targets[0].POSITION"},
        {R"("mode":4)", R"("mode":99)", malformed, "primitives[0].mode"},
        {R"("mesh":0)", R"("mesh":1)", invalid_index, "nodes[0].mesh"},
        {R"("skin":0)", R"("skin":-1)", invalid_index, "nodes[0].skin"},
        {R"("joints":[1,2])", R"("joints":[1,3])", invalid_index, "skins[0].joints[1]"},
        {R"("joints":[1,2])", R"("joints":[])", malformed, "skins[0]"},
        {R"("children":[2])", R"("children":2)", malformed, "nodes[1].children"},
        {R"("sampler":1)", R"("sampler":2)", invalid_index, "channels[1].sampler"},
    };
    for (const Fault& fault : faults) {
        EXPECT_TRUE(fails_with(read_with(fault), fault.code, {fault.place})) << fault.bad;
    }
}

TEST(GltfFault, WhatAModelCanDoWithoutIsAWarningOrAStrictError) {
    using enum Code;
    const Fault faults[] = {
        {R"("scene":0)", R"("scene":1)", invalid_index, "scene"},
        {R"("scene":0)", R"("extensionsUsed":["ACME_hair"])", unsupported, "ACME_hair"},
        {R"("scene":0)", R"("cameras":[{}])", unsupported, "cameras"},
        {R"("nodes":[0,1])", R"("nodes":[0,1,7])", invalid_index, "scenes[0].nodes[2]"},
        {R"("children":[2])", R"("children":[2,3])", invalid_index, "nodes[1].children[1]"},
        {R"("children":[2])", R"("children":[2,1])", cycle, "nodes[1]"},
        {R"("name":"head")", R"("children":[1])", cycle, "nodes[1]"},
        {R"("name":"body")", R"("children":[2])", malformed, "nodes[1].children[0]"},
        {"head", "h\xE9", invalid_text, "line 3"},
        {"[0,1,0]", "[0,1]", malformed, "nodes[2].translation"},
        {"[0,1,0]", R"("up")", malformed, "nodes[2].translation"},
        {"[0,1,0]", "[0,1e60,0]", malformed, "nodes[2].translation"},
        {"[0,0,0,1]", "[0,0,0,0]", invalid_number, "nodes[2].rotation"},
        {R"("name":"head")", R"("matrix":[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1])", malformed, "shear"},
        {R"("joints":[1,2])", R"("joints":[1,2,0])", invalid_size, "inverseBindMatrices"},
        {R"("joints":[1,2])", R"("joints":[1])", invalid_index, "2 influences"},
        {R"("bufferView":4,)", "", invalid_weights, "3 vertices have no weight"},
        {R"("bufferView":5,)", "", invalid_number, "bottom row"},
        {R"("WEIGHTS_0":4,)", "", invalid_weights, "partner"},
        {R"("bufferView":2,)", R"("bufferView":7,"byteOffset":12,)", invalid_index, "1 triangles"},
        {R"(5123,"count":3)", R"(5123,"count":2)", invalid_size, "2 corners"},
        {R"("POSITION":0,)", "", malformed, "no POSITION"},
        {R"("POSITION":9)", R"("POSITION":9,"TANGENT":-1)", invalid_index, "TANGENT"},
        {"TEXCOORD_0", "_HEAT", unsupported, "_HEAT"},
        {R"("mode":4)", R"("mode":0)", unsupported, "points"},
        {"[0.5]", "[0.5,1]", invalid_size, "meshes[0].weights"},
        {R"("material":0)", R"("material":1)", invalid_index, "primitives[0].material"},
        {"MASK", "CLIP", malformed, "alphaMode"},
        {R"("index":0)", R"("index":1)", invalid_index, "baseColorTexture.index"},
        {R"("index":0)", R"("index":0,"texCoord":1)", invalid_index, "TEXCOORD_1"},
        {R"("source":0)", R"("source":1)", invalid_index, "textures[0].source"},
        {R"("sampler":0}])", R"("sampler":1}])", invalid_index, "textures[0].sampler"},
        {"33071", "1", malformed, "wrapS"},
        {R"("bufferView":11)", R"("uri":"data:;base64,!")", missing_texture, "images[0].uri"},
        {"LINEAR", "CATMULLROMSPLINE", unsupported, "interpolation"},
        {R"("node":2,)", "", unsupported, "names no node"},
        {R"("node":2)", R"("node":3)", invalid_index, "target.node"},
        {R"("node":0)", R"("node":1)", unmatched_channel, "no morph targets"},
        {R"("path":"rotation")", R"("path":"pointer")", unsupported, "pointer"},
        {R"("output":6)", R"("output":2)", invalid_size, "samplers[1]"},
    };
    EXPECT_TRUE(read_with({}, {.strict = true}));
    for (const Fault& fault : faults) {
        const Result<ModelPtr> result = read_with(fault);
        EXPECT_TRUE(result) << fault.bad << ": " << result.error().message();
        EXPECT_TRUE(warns_with(result, fault.code, fault.place)) << fault.bad;
        EXPECT_FALSE(read_with(fault, {.strict = true})) << fault.bad;
    }
}

std::string repeated(const std::string& item, int count) {
    std::string list = item;
    for (int copy = 1; copy < count; ++copy) {
        list += "," + item;
    }
    return list;
}

// Each of these would take gigabytes, were it decoded before it is refused.
TEST(GltfLimits, SmallFilesThatAskForMuchAreRefused) {
    GltfWriter writer = triangle_writer();
    writer.raw_accessor(R"({"componentType":5126,"count":4000000000,"type":"VEC3"})");
    writer.raw_accessor(R"({"componentType":5126,"count":3000000,"type":"VEC3"})");
    writer.raw_accessor(R"({"componentType":5125,"count":4000000000,"type":"SCALAR"})");
    writer.raw_accessor(R"({"componentType":5126,"count":3000000,"type":"SCALAR"})");
    writer.raw_accessor(R"({"componentType":5126,"count":4000000000,"type":"MAT4"})");
    writer.view(std::vector<char>(1'000'000));
    const std::string long_name(100'000, 'n');
    const std::pair<std::string, std::string_view> cases[] = {
        {one_primitive(R"({"attributes":{"POSITION":2,"NORMAL":2}})"), "max_vertices"},
        {one_primitive(R"({"attributes":{"POSITION":0},"indices":4})"), "max_vertices"},
        {one_primitive(R"({"attributes":{"POSITION":0,"NORMAL":1},"indices":4})"), "max_unpacked_bytes"},
        {one_primitive(R"({"attributes":{"POSITION":3},"targets":[)" + repeated(R"({"POSITION":3})", 100) + "]}"),
         "max_unpacked_bytes"},
        {R"("meshes":[{"primitives":[{"attributes":{"POSITION":3}}]}],"nodes":[)" + repeated(R"({"mesh":0})", 100) +
             "]",
         "max_expansion"},
        {R"("meshes":[{"name":")" + long_name + R"(","primitives":[{"attributes":{"POSITION":0}}]}],"nodes":[)" +
             repeated(R"({"mesh":0})", 30'000) + "]",
         "max_expansion"},
        {R"("meshes":[{}],"nodes":[{"mesh":0,"skin":0}],"skins":[{"joints":[0],"inverseBindMatrices":6}])",
         "max_unpacked_bytes"},
        {R"("nodes":[{}],"animations":[{"samplers":[{"input":5,"output":3}],"channels":[)" +
             repeated(R"({"sampler":0,"target":{"node":0,"path":"scale"}})", 100) + "]}]",
         "max_expansion"},
        {R"("images":[)" + repeated(R"({"bufferView":2})", 3000) + "]", "max_expansion"},
        {R"("buffers":[)" + repeated(R"({"uri":"a.bin","byteLength":1000000000})", 3) + "]", "max_unpacked_bytes"},
        {R"("nodes":[)" + repeated("{}", 65'536) + "]", "max_bones"},
        {R"("extras":)" + std::string(20'000, '[') + std::string(20'000, ']'), "max_depth"},
    };
    for (const auto& [members, limit] : cases) {
        EXPECT_TRUE(fails_with(writer.read(members), Code::limit_exceeded, {limit})) << members.substr(0, 120);
    }
    EXPECT_TRUE(fails_with(writer.read(R"("nodes":[])", {.limits = {.max_file_bytes = 100}}), Code::limit_exceeded,
                           {"max_file_bytes"}));
}

TEST(GltfDamage, EveryTruncationIsRefused) {
    const Character character;
    for (const std::string& file :
         {character.writer.glb(character.members), character.writer.json(character.members)}) {
        for (std::size_t length = 4; length < file.size(); ++length) {
            const Bytes cut{bytes_of(file).begin(), bytes_of(file).begin() + static_cast<std::ptrdiff_t>(length)};
            const Result<ModelPtr> result = read_gltf(cut);
            ASSERT_FALSE(result) << length;
            ASSERT_FALSE(result.error().place.empty()) << length;
        }
    }
    std::string first_version = character.writer.glb(character.members);
    first_version[4] = 1;
    EXPECT_TRUE(fails_with(read_gltf(bytes_of(first_version)), Code::unsupported, {"GLB version 1"}));
}

TEST(GltfDamage, MutationsGiveAModelOrALocatedError) {
    const Character character;
    const std::string good = character.writer.glb(character.members);
    std::mt19937 random{2};
    int loaded = 0;
    for (int round = 0; round < 5000; ++round) {
        std::string file = good;
        for (int change = 0; change < 1 + round % 3; ++change) {
            // Changing digits to digits keeps the JSON valid, and so reaches the later checks.
            const std::size_t digit = file.find_first_of("0123456789", random() % file.size());
            if (round % 2 == 0 && digit != std::string::npos) {
                file[digit] = static_cast<char>('0' + random() % 10);
            } else {
                file[random() % file.size()] = static_cast<char>(random());
            }
        }
        const Result<ModelPtr> result = read_gltf(bytes_of(file));
        loaded += result ? 1 : 0;
        ASSERT_TRUE(result || (!result.error().place.empty() && result.error().code != Code::out_of_memory))
            << round << ": " << result.error().message();
    }
    EXPECT_GT(loaded, 250);
}

}  // namespace
}  // namespace sinew::test
