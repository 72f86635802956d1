#include "tests/readers/packs.hpp"
#include "tests/support/temporary_folder.hpp"
#include "tests/support/zip_writer.hpp"

#include <sinew/readers/load.hpp>

namespace sinew::test {
namespace {

using namespace std::string_literals;

struct Stranger {
    std::string bytes;
    std::string_view kind;
    std::string_view advice;
    std::string name = "hero.pmx";
};

TEST(Neighbours, AreRefusedWithWhatTheyAreAndWhatToDo) {
    const std::vector<Stranger> strangers{
        {"Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0"s, "FBX", "glTF 2.0"},
        {"\xEF\xBB\xBF; FBX 7.4.0 project file\r\n", "FBX", "glTF 2.0"},
        {"; by hand\nFBXHeaderExtension:  {\n", "FBX", "glTF 2.0"},
        {"Polygon Movie maker 0002\0\0"s, "PMM", "VMD"},
        {"Motion Vector Data file\0"s, "MVD", "VMD"},
        {"xof 0302txt 0064\n", "DirectX .x", "PMX Editor"},
        {"xof 0303bzip0032\0\0"s, "DirectX .x", "PMX Editor"},
        {"Metasequoia Document\r\n", "Metasequoia", "PMX Editor"},
        {R"({"accessors": {"a": {}}, "scenes": {}})", "glTF 1.0", "glTF 2.0"},
        {"Rar!\x1A\x07\0\xCF"s, "RAR", "unpack"},
        {"Rar!\x1A\x07\x01\0"s, "RAR", "unpack"},
        {"7z\xBC\xAF\x27\x1C\0\4"s, "7z", "unpack"},
        {"\x20\x11-lh5-\0"s, "LZH", "unpack"},
        {std::string(257, 'a') + "ustar", "tar", "unpack"},
        {"\x1F\x8B\x08\0"s, "gzip", "unpack"},
        {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "Git LFS", "git lfs pull", "a.blend"},
        {"\n\n<!DOCTYPE html>\n<html lang=\"en\">", "HTML", "download", "a.obj"},
        {"<HTML><HEAD><TITLE>404</TITLE>", "HTML", "download"},
        {"<?xml version=\"1.0\"?>\n<!-- a -->\n<html>", "HTML", "download"},
        {"\xFF\xFE<\0h\0t\0m\0l\0>\0"s, "HTML", "download"},
        {"404: Not Found", "server's error", "address"},
        {"<?xml version=\"1.0\"?><Error><Code>AccessDenied</Code>", "server's error", "address"},
        {std::string(5000, '\0'), "zeros", "again"},
        {"\0\5\x16\7\0\2\0\0Mac OS X"s, "macOS", "._"},
        {"# Blender\no Cube\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "OBJ", "glTF 2.0"},
        {"v 0 0 0\n", "OBJ", "glTF 2.0", "cut.OBJ"},
        {"solid cube\n", "STL", "glTF 2.0"},
        {"ply\nformat ascii 1.0\n", "PLY", "glTF 2.0"},
        {"#usda 1.0\n", "USD", "glTF 2.0"},
        {"BLENDER-v300", "Blender project", "export"},
        {"\x28\xB5\x2F\xFD", "Blender project", "export", "hero.blend"},
        {"<?xml version=\"1.0\"?>\n<COLLADA version=\"1.4.1\">", "Collada", "glTF 2.0"},
        {"HIERARCHY\nROOT Hips\n", "BVH", "VRMA"},
        {write_zip({{"v1model/data.bin", "x"}}), "VRoid Studio", "VRM", "hero.vroid"},
        {"\x1F\x8B\x08\0"s, "Unity package", "VRM", "hero.unitypackage"},
        {"UnityFS\0"s, "Unity asset bundle", "VRM"},
        {"MOC3\1", "Live2D", "3D"},
        {"\x89PNG\r\n\x1A\n", "an image", "model that names it"},
        {"\xFF\xD8\xFF\xE0", "an image", "model that names it"},
        {R"({"format_version": "1.10.0", "animation_controllers": {}})", "animation controller", ".animation.json"},
        {R"({"render_controllers": {}})", "render controller", "models/"},
        {R"(/* pig */ {"minecraft:client_entity": {"description": {"animations": {}}}})", "entity file", "models/"},
        {R"({"variants": {"": {"model": "block/stone"}}})", "blockstate", "models/"},
        {R"({"version": 1, "kind": "rig", "bones": [{"name": "a", "parent": "b"}]})", "rig file", "--rig"},
        {"// Moves.\n{\"kind\": \"state_machine\", \"layers\": [{\"name\": \"rig\"}]}", "state machine",
         "load_state_machine"},
        {R"({"multipart": []})", "blockstate", "models/"},
        {R"({"textureSize": [64, 32], "models": []})", "OptiFine", "Blockbench"},
        {R"({"name": "my-package"})", "JSON whose first key is \"name\"", "PMX"},
    };
    const TemporaryFolder folder;
    for (const auto& [bytes, kind, advice, name] : strangers) {
        const std::string path = folder.write(name, bytes);
        EXPECT_TRUE(fails_with(load_model(path), Code::unknown_format, {path, kind, advice})) << kind;
        EXPECT_TRUE(fails_with(load_clips(path), Code::unknown_format, {path, kind, advice})) << kind;
    }
}

TEST(Neighbours, TheFirstGltfIsToldToBeExportedAgain) {
    for (const std::string& bytes : {R"({"accessors": {}, "asset": {"version": "1.0"}})"s,
                                     R"({"asset": {"version": 1}, "extensionsUsed": ["KHR_materials_common"]})"s,
                                     "glTF\1\0\0\0\x16\0\0\0\2\0\0\0\0\0\0\0{}"s}) {
        EXPECT_TRUE(fails_with(read_model(bytes_of(bytes)), Code::unsupported, {"glTF", "1", "again as glTF 2.0"}));
    }
}

TEST(Neighbours, APackOfThemSaysWhatTheyAre) {
    const TemporaryFolder folder;
    const std::string inner = write_zip({{"a.pmx", Pmx{}.bytes()}});
    for (const auto& [file, words] : {std::pair{ZipFile{"m/a.fbx", "Kaydara FBX Binary"}, "\"m/a.fbx\" is an FBX file"},
                                      {ZipFile{"m/a.zip", inner}, "\"m/a.zip\" is a zip archive"},
                                      {ZipFile{"m/a.pmx", "version https://git-lfs"}, "a.pmx: this is a Git LFS"}}) {
        const std::string path = folder.write("pack.zip", write_zip({{"a.png", "\x89PNG"}, file}));
        EXPECT_TRUE(fails_with(load_model(path), Code::unknown_format, {words}));
    }
}

TEST(Neighbours, JsonThatBreaksBeforeItsKindShowsSaysWhere) {
    EXPECT_TRUE(fails_with(read_model(bytes_of("{\"nodes\": [1,\n 2")), Code::truncated, {"line 2"}));
}

}  // namespace
}  // namespace sinew::test
