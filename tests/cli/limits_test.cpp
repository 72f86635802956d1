// Input past each default limit, most of it small, given to a program that has 1 GiB of memory.

#include "tests/cli/program.hpp"
#include "tests/gltf/writer.hpp"
#include "tests/io/image_files.hpp"

#include <filesystem>
#include <numeric>

namespace sinew::test {
namespace {

using std::to_string;

// AddressSanitizer reserves terabytes of addresses, so it has to count the memory itself.
#ifdef SINEW_SANITIZED
constexpr std::string_view memory_cap = "export ASAN_OPTIONS=hard_rss_limit_mb=1024; ";
#else
constexpr std::string_view memory_cap = "ulimit -v 1048576; ";
#endif

/// `item(0)`, `item(1)` and so on, with commas between them.
template <class Item>
std::string listed(int count, const Item& item) {
    std::string text;
    for (int index = 0; index < count; ++index) {
        text += (index == 0 ? "" : ",") + std::string{item(index)};
    }
    return text;
}

std::string repeated(int count, const std::string& item) {
    return listed(count, [&](int) { return item; });
}

/// An accessor with no view holds zeros, however many.
std::string zeros(std::string_view type, int count) {
    return R"({"componentType": 5126, "type": ")" + std::string{type} + R"(", "count": )" + to_string(count) + "}";
}

std::string gltf(const std::string& members) { return R"({"asset": {"version": "2.0"}, )" + members + "}"; }

std::string instances(int nodes, const std::string& primitives, const std::string& accessors) {
    return gltf(R"("accessors": [)" + accessors + R"(], "meshes": [{"primitives": [)" + primitives +
                R"(]}], "nodes": [)" + repeated(nodes, R"({"mesh": 0})") + "]");
}

const std::string bare_primitive = R"({"attributes": {"POSITION": 0}})";

std::string sparse_accessor() {
    GltfWriter writer;
    writer.view(std::vector<std::uint32_t>{0});
    writer.view(std::vector<float>{1, 2, 3});
    writer.raw_accessor(R"({"componentType": 5126, "type": "VEC3", "count": 2000000001, "sparse": {"count": 1,
        "indices": {"bufferView": 0, "componentType": 5125}, "values": {"bufferView": 1}}})");
    return writer.glb(one_primitive(bare_primitive));
}

std::string targets_that_share_an_accessor() {
    const std::string targets = repeated(2'000, R"({"POSITION": 0})");
    return instances(1, R"({"attributes": {"POSITION": 0}, "targets": [)" + targets + "]}", zeros("VEC3", 90'000));
}

std::string channels_that_share_keys() {
    GltfWriter writer;
    std::vector<float> times(50'000);
    std::iota(times.begin(), times.end(), 0.0F);
    writer.accessor("SCALAR", times);
    writer.raw_accessor(zeros("VEC3", 50'000));
    const std::string clip = R"({"samplers": [{"input": 0, "output": 1}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]})";
    return writer.glb(R"("nodes": [{}], "animations": [)" + repeated(2'000, clip) + "]");
}

std::string chain_of_nodes() {
    const auto parent = [](int node) { return R"({"children": [)" + to_string(node + 1) + "]}"; };
    return gltf(R"("nodes": [)" + listed(70'000, parent) + ", {}]");
}

Pmx chain_of_bones(int count) {
    Pmx model{.widths = {2, 2, 2, 4, 2, 2}, .bones = {}};
    for (int bone = 0; bone < count; ++bone) {
        model.bones.push_back({u"", {0.0F, static_cast<float>(bone), 0.0F}, bone - 1});
    }
    return model;
}

std::string ik_loops() {
    Pmx model = chain_of_bones(600);
    PmxBone goal{.flags = 0x20, .effector = 599, .loops = INT32_MAX};
    for (int link = 598; link >= 0; --link) {
        goal.links.push_back({link});
    }
    model.bones.insert(model.bones.end(), 300, goal);
    return model.bytes();
}

std::string zip_bomb() {
    return write_zip({{"model.pmx", Pmx{}.bytes()}, {"skin.png", std::string(std::size_t{257} << 20U, '\0')}});
}

/// Each step stays within the ratio, and only the two together pass it.
std::string bomb_within_a_zip() {
    const std::string padding(std::size_t{8} << 20U, ' ');
    return write_zip({{"model.gltf", instances(30, bare_primitive, zeros("VEC3", 450'000)) + padding}});
}

std::string deep_json() { return gltf(R"("extras": )" + std::string(100'000, '[') + std::string(100'000, ']')); }

struct Excess {
    std::string name;
    std::string limit;
    std::string (*file)();
};

// NOLINTNEXTLINE(readability-identifier-naming): the name is GoogleTest's.
void PrintTo(const Excess& excess, std::ostream* out) { *out << excess.name; }

const std::array excesses{
    Excess{"SparseAccessor", "max_vertices", sparse_accessor},
    Excess{"AccessorOfZeros", "max_expansion", [] { return instances(1, bare_primitive, zeros("VEC3", 15'000'000)); }},
    Excess{"InstancedMesh", "max_expansion", [] { return instances(5'000, bare_primitive, zeros("VEC3", 3'000)); }},
    Excess{"InstancedPrimitives", "max_expansion",
           [] { return instances(5'000, repeated(5'000, bare_primitive), zeros("VEC3", 3)); }},
    Excess{"TargetsThatShareAnAccessor", "max_unpacked_bytes", targets_that_share_an_accessor},
    Excess{"ChannelsThatShareKeys", "max_expansion", channels_that_share_keys},
    Excess{"ChainOfNodes", "max_bones", chain_of_nodes},
    Excess{"ChainOfBones", "max_bones", [] { return chain_of_bones(70'000).bytes(); }},
    Excess{"IkLoops", "max_rig_work", ik_loops},
    Excess{"ZipBomb", "max_expansion", zip_bomb},
    Excess{"BombWithinAZip", "max_expansion", bomb_within_a_zip},
    Excess{"DeepJson", "max_depth", deep_json},
};

class Capped : public Program {
protected:
    Capped() { preparation = memory_cap; }

    void expect_refusal(const std::string& arguments, const std::string& limit) {
        EXPECT_EQ(run(arguments), 1) << err;
        EXPECT_SAYS(err, "raise Limits::" + limit);
        EXPECT_SAYS(err, "--limit " + limit + "=N");
    }
};

class PastALimit : public Capped, public testing::WithParamInterface<Excess> {};

TEST_P(PastALimit, IsRefusedWithTheWayToRaiseIt) {
    folder.write("input", GetParam().file());
    expect_refusal("pose input --time 0 --mesh", GetParam().limit);
}

INSTANTIATE_TEST_SUITE_P(, PastALimit, testing::ValuesIn(excesses), testing::PrintToStringParamName());

TEST_F(Capped, RefusesAHugeFileWithoutReadingIt) {
    std::filesystem::resize_file(folder.path("arm.pmx"), (1U << 30U) + 1);
    expect_refusal("info arm.pmx", "max_file_bytes");
}

TEST_F(Capped, DoesNotMultiplyOutGroupMorphsThatNest) {
    Pmx model = arm();
    model.morphs = {{u"leaf", 1, {{0, {0, 12.5F, 0}}}}};
    for (int level = 0; level < 60; ++level) {  // 2^60 ways lead to the leaf. MMD follows none of them.
        model.morphs.push_back({level == 59 ? u"top" : u"", 0, {{level, {0.5F}}, {level, {0.5F}}}});
    }
    folder.write("nest.pmx", model.bytes());
    folder.write("top.vmd", Vmd{.morphs = {{"top", 0, 1.0F}}}.bytes());
    ASSERT_EQ(run("pose nest.pmx --motion top.vmd --time 0 --mesh --json"), 0) << err;
    EXPECT_TRUE(near(vector("/frames/0/mesh/positions"), vec3{0.0F}));
    EXPECT_SAYS(err, "group");
}

#if SINEW_HAS_GLTF_EXPORT
TEST_F(Capped, DecodesNoImageBomb) {
    Pmx model = arm();
    model.textures = {u"skin.gif"};  // An export has to decode it, as glTF has no such images.
    model.materials.front().texture = 0;
    folder.write("skinned.pmx", model.bytes());
    for (const auto& [side, limit] : {std::pair{20'000, "max_image_side"}, std::pair{16'000, "max_expansion"}}) {
        folder.write("skin.gif", gif(side) + std::string(200'000, '\0'));
        run("convert skinned.pmx skinned.glb");
        EXPECT_SAYS(err, std::string{"raise Limits::"} + limit);
    }
}
#endif

TEST_F(Program, TakesLimitsFromTheCommandLine) {
    folder.write("long.pmx", chain_of_bones(70'000).bytes());
    ASSERT_EQ(run("convert long.pmx long.sinew --limit max_bones=70000 --repair"), 0) << err;
    ASSERT_EQ(run("info long.sinew --limit max_depth=9 --limit=max_bones=70000 --json"), 0) << err;
    EXPECT_EQ(number("/counts/bones"), 70'000.0F);
    EXPECT_EQ(run("info long.sinew --limit max_bones=69999"), 1);
    for (const char* mistake : {"max_bones", "max_bones=", "max_bones=-1", "max_bones=4294967296", "bones=3"}) {
        EXPECT_EQ(run(std::string{"info arm.pmx --limit "} + mistake), 2) << mistake;
    }
}

TEST_F(Program, KeepsAnOutfitFileToItsFolderUnlessItIsTrusted) {
    folder.write("set/own.pmx", arm().bytes());
    std::filesystem::create_symlink("../arm.pmx", folder.path("set/link.pmx"));
    const auto info = [&](const std::string& source, const std::string& options) {
        folder.write("set/outfit.json", R"({"kind": "outfit", "version": 1, "body": {"source": ")" + source + "\"}}");
        return run("info set/outfit.json" + options);
    };
    EXPECT_EQ(info("./sub/../own.pmx", ""), 0) << err;
    for (const std::string& outside : {std::string{"../arm.pmx"}, std::string{"link.pmx"}, folder.path("arm.pmx")}) {
        EXPECT_EQ(info(outside, ""), 1) << outside;
        EXPECT_SAYS(err, "--outside-sources");
        EXPECT_EQ(info(outside, " --outside-sources"), 0) << err;
    }
    EXPECT_EQ(info("http://", ""), 1);
    EXPECT_SAYS(err, "--outside-sources");
}

}  // namespace
}  // namespace sinew::test
