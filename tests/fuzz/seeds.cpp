#include "tests/fuzz/seeds.hpp"

#include "tests/blockbench/lz_writer.hpp"
#include "tests/fuzz/checks.hpp"
#include "tests/fuzz/stock.hpp"
#include "tests/gltf/meshopt_file.hpp"
#include "tests/io/image_files.hpp"
#include "tests/mmd/pmd_writer.hpp"
#include "tests/support/mmd_writers.hpp"

#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/definitions/rig.hpp>
#include <sinew/readers/definitions/state_machine.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace sinew::fuzz {
namespace {

using namespace test;

std::string seed(const std::string& path) { return project_file("tests/fuzz/seeds/" + path); }
std::string text_of(const Bytes& bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// The members of the JSON object in one of the files that glTF seeds are made of.
std::string members_of(const std::string& name) {
    const std::string text = seed("gltf_parts/" + name + ".json");
    return text.substr(1, text.rfind('}') - 1);
}

/// The data that those files refer to. Accessors 0 to 9 are the test character's.
GltfWriter gltf_data() {
    GltfWriter writer = test::Character{}.writer;
    writer.accessor("VEC3", {0, 1, 0, 0.2F, 0.9F, 0.1F});                                    // 10: two places
    writer.accessor("VEC3", {0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 2, 1, 0.5F, 0, 0, 0});      // 11: cubic scales
    writer.accessor<std::int8_t>("VEC4", {127, 0, 0, 127, 0, 127, 0, -127, 127, 0, 0, 127},  // 12: tangents
                                 R"(,"normalized":true)");
    writer.accessor<std::uint16_t>("VEC4", {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 65535},  // 13: colours or weights
                                   R"(,"normalized":true)");
    writer.accessor<std::uint32_t>("SCALAR", {0, 1, 2, 1});  // 14: a strip
    const int interleaved = writer.view<float>({0, 0, 0, 9, 1, 0, 0, 9, 0, 0, 1, 9}, R"(,"byteStride":16)");
    writer.raw_accessor(detail::concat(R"({"bufferView":)", interleaved,  // 15: positions
                                       R"(,"byteOffset":0,"componentType":5126,"count":3,"type":"VEC3"})"));
    writer.accessor("SCALAR", {0, 0.25F});  // 16: times
    return writer;
}

/// LZ-UTF8 in which each run that has been before is a repeat.
std::string compressed(std::string_view text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view run = text.substr(at, 6);
        const std::size_t before = run.size() == 6 ? text.substr(0, at).rfind(run) : std::string_view::npos;
        if (before == std::string_view::npos) {
            bytes += text[at++];
            continue;
        }
        const std::size_t distance = at - before;
        bytes += distance < 128 ? std::string{'\xC6'} : std::string{'\xE6', static_cast<char>(distance >> 8U)};
        bytes += static_cast<char>(distance);
        at += run.size();
    }
    return packed(bytes);
}

Stock read_stock() {
    const auto model = [](const std::string& file) { return required(read_model(bytes_of(file)), "a seed loads"); };
    Stock made{model(pmx_seeds().front()), model(vrm_seeds().front()), model(seed("blockbench/project.bbmodel"))};
    made.sources = {{"doll", made.doll}, {"figure", made.figure}, {"blocks", made.blocks}};
    made.clips.set("idle", made.blocks->clips().at(0));
    made.clips.set("walk", made.blocks->clips().at(1));
    made.clips.set("run", made.figure->clips().at(0));
    made.clips.set("jump", required(read_clips(bytes_of(vmd_seeds().front())), "a seed loads").front());
    made.machine = required(read_state_machine(bytes_of(seed("definitions/machine.json")), made.clips), "a seed loads");
    return made;
}

}  // namespace

const Stock& stock() {
    static const Stock made = read_stock();
    return made;
}

Instance running_instance() {
    Instance instance{stock().blocks};
    instance.animator().set_clips(stock().clips);
    required(instance.animator().run(stock().machine), "the machine runs");
    instance.play(stock().figure->clips().front(), {.layer = 5});
    return instance;
}

std::string project_file(std::string_view path) {
    const std::ifstream file{std::filesystem::path{SINEW_SOURCE_DIR} / path, std::ios::binary};
    require(file.good(), "the file is there", path);
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

Files project_files(std::string_view folder) {
    std::error_code absent;
    std::set<std::string> paths;
    for (const auto& entry :
         std::filesystem::directory_iterator{std::filesystem::path{SINEW_SOURCE_DIR} / folder, absent}) {
        paths.insert(entry.path().string());
    }
    Files files;
    for (const std::string& path : paths) {
        files.push_back(project_file(path));
    }
    return files;
}

Files pmx_seeds() {
    Pmx narrow = full_pmx();
    narrow.utf8 = true;
    narrow.widths.fill(1);
    narrow.soft_bodies = 1;

    Pmx person{.widths = {4, 4, 4, 4, 4, 4}};
    person.bones = {
        {u"センター", {0, 8, 0}}, {u"下半身", {0, 11, 0}, 0}, {u"上半身", {0, 12, 0}, 0}, {u"頭", {0, 17, 0}, 2}};
    for (const float side : {1.0F, -1.0F}) {
        const std::u16string name = side > 0 ? u"左" : u"右";
        const int first = static_cast<int>(person.bones.size());
        person.bones.push_back({name + u"足", {side, 10, 0}, 1});
        person.bones.push_back({name + u"ひざ", {side, 6, -0.2F}, first});
        person.bones.push_back({name + u"足首", {side, 1, 0}, first + 1});
        person.bones.push_back(
            {.name = name + u"足ＩＫ", .position = {side, 1, 0}, .flags = 0x20, .effector = first + 2, .loops = 4});
        person.bones.back().links = {{first + 1, {-3, 0, 0, -0.01F, 0, 0}}, {first}};
        person.bones.push_back({name + u"腕", {2 * side, 15, 0}, 2});
        person.bones.push_back({name + u"ひじ", {4 * side, 13, 0}, first + 4});
        person.bones.push_back({name + u"手首", {6 * side, 11, 0}, first + 5});
    }
    return {full_pmx().bytes(), narrow.bytes(), person.bytes()};
}

Files pmd_seeds() { return {pmd::File{}.bytes(), pmd::File{.extensions = 0}.bytes()}; }

Files vmd_seeds() {
    Vmd old = full_vmd();
    old.old_header = true;
    old.scene_keys = 1;
    return {full_vmd().bytes(), old.bytes(), camera_vmd({{0}, {1}, {9, -20.0F, {1, 2, 3}, {1, 2, 3}, 45, true}})};
}

Files vpd_seeds() {
    const std::string text = seed("vpd/pose.vpd");
    std::string wide = "\xFF\xFE";
    for (const char letter : text) {
        wide += {letter, '\0'};
    }
    std::string japanese = text;
    japanese.replace(japanese.find("hip"), 3, "\x91\xAB\x82\x68\x82\x6A");
    return {text, wide, japanese};
}

Files gltf_seeds() {
    const test::Character character;
    const GltfWriter data = gltf_data();
    return {data.glb(members_of("features")),
            character.writer.json(character.members, "data.bin") + "\n=== data.bin\n" + character.writer.binary(),
            triangle_writer().json(one_primitive(R"({"attributes":{"POSITION":0}})"),
                                   "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"),
            meshopt::Packed{}.glb(), meshopt::Packed{"INDICES", 4}.glb()};
}

Files vrm_seeds() {
    Files files;
    for (const char* kind : {"vrm1", "vrm0", "vrma"}) {
        files.push_back(gltf_data().glb(members_of("figure") + "," + members_of(kind)));
    }
    return files;
}

Files blockbench_seeds() { return project_files("tests/fuzz/seeds/blockbench"); }
Files molang_seeds() { return project_files("tests/fuzz/seeds/molang"); }

Files lz_seeds() {
    return {
        compressed(R"({"meta":{"format_version":"5.0"},"name":"é猫 é猫 é猫","elements":[{"uuid":"c","from":[0,0,0],)"
                   R"("to":[1,1,1]}],"outliner":[{"uuid":"g","name":"root","children":["c"]}]})"),
        compressed(seed("blockbench/early.bbmodel"))};
}

Files zip_seeds() {
    Pmx pmx;
    pmx.textures = {u"tex\\顔.png"};
    pmx.materials.front().texture = 0;
    const std::string block = R"({"parent":"block/cross","textures":{"cross":"mod:fire"}})";
    const std::string pig = R"({"geometry.pig":{"bones":[{"name":"a","cubes":[{"size":[1,1,1]}]}]}})";
    const GltfWriter triangle = triangle_writer();
    return {
        write_zip({{"a/model.pmx", pmx.bytes(), true, 0},
                   {"a/tex/\x8A\xE7.png", flipbook_png(), false, 0},
                   {"a/readme.txt", "\x97\x98\x97\x70\x8B\x4B\x96\xF1"},
                   {"a/pose.vpd", seed("vpd/pose.vpd")},
                   {"__MACOSX/a/._model.pmx", "x"},
                   {"link", "a", true, 0, false, "", 0120777}}),
        write_zip({{"assets/mod/models/block/fire.json", block, true, 0},
                   {"assets/mod/textures/fire.png", flipbook_png()},
                   {"assets/mod/textures/fire.png.mcmeta", R"({"animation":{}})", true, 0}},
                  true),
        write_zip({{"models/entity/pig.geo.json", pig, true, 0},
                   {"textures/entity/pig.png", flipbook_png(), true, 8, false, "up" + little_endian(6, 2) + "\1name!"},
                   {"m.gltf", triangle.json(one_primitive(R"({"attributes":{"POSITION":0}})"), "b%20.bin")},
                   {"b .bin", triangle.binary(), true, 0}})};
}

std::string flipbook_png() { return png(2, 8, std::string(std::size_t{8} * 9, '\1')); }

Files image_seeds() {
    const std::string data = colours(0xF800, 0x001F) + colours(0x001F, 0xF800) + std::string(48, '\x5A');
    return {dds(5, 6, coded("DXT1"), data.substr(0, 32)),
            dds(5, 6, coded("DXT2"), data),
            dds(5, 6, coded("DXT5"), data),
            dds(5, 6, dx10(74), data),
            dds(4, 4, dx10(87), data),
            dds(5, 6, masked(0x41, 16, {1, 6, 0x38, 0xC0}), data.substr(0, 60)),
            dds(8, 8, masked(0x20000, 8, {0xFF, 0, 0, 0}), data),
            flipbook_png(),
            jpeg(1),
            gif(2),
            bmp(1, 1, 8, {1, 0, 0, 0}, {0, 0, 0, 0, 10, 20, 30, 0}),
            tga(10, 1, 2, 0x28, {0x80, 50, 100, 200, 128, 0, 3, 2, 1, 0})};
}

Files baked_seeds() {
    const auto baked = [](const Model& model, bool deflate) {
        return text_of(required(write_baked(model, {.deflate = deflate}), "a model can be saved"));
    };
    const ModelPtr every_field = required(read_baked(bytes_of(project_file("tests/baked/version1.sinew"))), "it loads");
    const ModelPtr rigged = required(read_rig(bytes_of(seed("definitions/rig.json")), *stock().figure), "it loads");
    return {baked(*every_field, false), baked(*stock().doll, true), baked(*rigged, false),
            baked(*stock().blocks, false)};
}

Files saved_state_seeds() {
    Instance instance = running_instance();
    Animator& animator = instance.animator();
    Files files{text_of(animator.save())};
    const BlendSpace space{"speed", "turn", {{"walk", {0, 0}}, {"run", {1, 0}}, {"idle", {0, 1}}}};
    required(animator.play(space, {.layer = 3, .mode = LayerMode::add, .mask = Mask::below({"body"})}), "it plays");
    required(animator.play("idle", {.layer = 4, .playback = Playback::once, .fade_out = 0.5F}), "it plays");
    instance.update(0.3);
    animator.set_parameter(animator.find_parameter("jump"));
    required(animator.play("walk", {.layer = 4, .fade = {0.5F, Fade::Kind::inertial}}), "it plays");
    animator.stop(5, {1.0F});
    instance.update(0.1);
    files.push_back(text_of(animator.save()));
    return files;
}

Files definition_seeds() {
    Files files = project_files("tests/fuzz/seeds/definitions");
    files.push_back(project_file("examples/assets/party.outfit.json"));
    return files;
}

}  // namespace sinew::fuzz
