// A model whose every string is awkward, in a file whose name is too.

#include "tests/cli/program.hpp"
#include "tests/support/models.hpp"

#include <sinew/readers/baked/baked.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <set>

namespace sinew::test {
namespace {

/// A path out of the folder, formats, the end of a string, and controls: C0, DEL, C1 and U+202E.
const std::string awkward = std::string{"../../out%n%s\"\\\0\r\n\x1B[2J\x7F", 23} + "\xC2\x9B\xE2\x80\xAE頭";
const std::string shown = R"(../../out%n%s"\\x00\x0D\x0A\x1B[2J\x7F\xC2\x9B\xE2\x80\xAE頭)";
const std::string stem = "\x1B[2J%n\xFF";

ModelPtr awkward_model() {
    ModelBuilder builder;
    const BoneIndex root = builder.add_bone({.name = awkward, .second_name = awkward});
    const BoneIndex child = add_bone(builder, awkward + "2", root, y_axis);
    for (const glm::vec3& corner : {x_axis, y_axis, z_axis}) {
        add_vertex(builder, corner, {{PaletteIndex{1}, 1.0F}});
    }
    builder.mesh.indices = {0, 1, 2};
    builder.mesh.sections.push_back({awkward, MaterialIndex{0}, 0, 3});
    builder.textures.push_back({awkward, awkward});
    builder.textures.push_back({awkward, "\x1B[2J\xE2\x80\xAE.png"});
    Material& material = builder.materials.emplace_back();
    material.name = material.second_name = awkward;
    material.base_map.texture = TextureIndex{1};
    Morph& morph = builder.morphs.emplace_back();
    morph.name = morph.second_name = awkward;
    morph.positions = {{0, x_axis}};
    builder.numbers = {awkward};
    builder.rig.ik_chains.push_back({.name = awkward, .effector = child});
    builder.rig.anchors.push_back({.name = awkward});
    builder.rig.bodies.push_back({.name = awkward, .second_name = awkward});
    builder.rig.springs.push_back({.name = awkward});
    builder.rig.colliders.push_back({.name = awkward});
    builder.rig.hit_shapes.push_back({.name = awkward});
    Metadata& about = builder.metadata;
    about.name = about.second_name = about.comment = about.second_comment = about.credits = about.terms = awkward;

    ClipBuilder clip{.name = awkward};
    clip.events.push_back({0.1F, awkward, awkward, awkward});
    clip.channels.push_back(linear_channel(awkward + "3", Property::morph, {0}, {1}));
    builder.clips.push_back(must(clip.build()));
    return must(builder.build());
}

class AwkwardNames : public Program {
protected:
    AwkwardNames() {
        std::filesystem::create_directories(folder.path("a/b"));
        must(save_baked(folder.path("a/b/" + stem + ".sinew"), *awkward_model()));
    }

    /// All that the program shows on a terminal, with the terminal's own line ends as "\n".
    std::string on_terminal(const std::string& arguments, int expected_status) {
        const int screen = posix_openpt(O_RDWR | O_NOCTTY);
        if (screen < 0 || grantpt(screen) != 0 || unlockpt(screen) != 0) {
            throw std::runtime_error("there are no pseudo-terminals");
        }
        // The program inherits this end, so the screen's reads end when it does.
        const int held = open(ptsname(screen), O_RDWR | O_NOCTTY);
        // Mesa keeps some memory to the end.
        const std::string command = "unset DISPLAY WAYLAND_DISPLAY; cd '" + folder.path() +
                                    "' && ASAN_OPTIONS=detect_leaks=0 '" SINEW_PROGRAM "' " + arguments + " >" +
                                    ptsname(screen) + " 2>&1";
        std::FILE* const program = popen(command.c_str(), "w");
        close(held);
        std::string text;
        for (char letter = 0; read(screen, &letter, 1) == 1;) {
            text.resize(text.size() - (letter == '\n' && text.ends_with('\r') ? 1 : 0));
            text += letter;
        }
        close(screen);
        const int status = pclose(program);
        EXPECT_TRUE(WIFEXITED(status) && (WEXITSTATUS(status) == expected_status || expected_status < 0)) << text;
        return text;
    }

    const std::string model = " 'a/b/" + stem + ".sinew' ";
};

TEST_F(AwkwardNames, AreEscapedOnATerminalByEveryCommandAndMakeNoFile) {
    constexpr int by_build = -1;  // It needs a part that a build may lack.
    const std::string odd = " '" + stem + "\xE2\x80\xAE' ";
    const std::vector<std::pair<std::string, int>> commands{
        {"info" + model, 0},
        {"info --json" + model, 0},
        {"info --strict" + model, 1},
        {"info" + odd, 1},
        {"pose --time 0 --clip-index 0" + model, 0},
        {"pose --time 0 --clip" + odd + model, 1},
        {"render --size 16 --clip-index 0 -o a/b/c.png" + model, by_build},
        {"convert" + model + "a/b/c.sinew", 0},
        {"convert" + model + "a/b/c.gltf", by_build},
        {"assemble" + model + "arm.pmx" + model + "-o a/b/d.sinew", 0},
        {"assemble arm.pmx" + model + "--mount x -o a/b/d.sinew", 2},
        {"view --clip-index 0" + model, 1},
        {odd, 2}};
    for (const auto& [arguments, status] : commands) {
        SCOPED_TRACE(testing::PrintToString(arguments));
        std::string text = on_terminal(arguments, status);
        EXPECT_SAYS(text, R"(\x1B[2J)");
        if (arguments.ends_with(".gltf")) {
            std::erase(text, '\r');  // Those of its line of progress.
        }
        EXPECT_TRUE(simdjson::validate_utf8(text)) << text;
        EXPECT_TRUE(std::ranges::none_of(text, [](unsigned char byte) {
            return (byte < 0x20 && byte != '\n') || byte == 0x7F;
        })) << testing::PrintToString(text);
        EXPECT_EQ(text.find("\xC2\x9B"), std::string::npos);
        EXPECT_EQ(text.find("\xE2\x80\xAE"), std::string::npos);
    }
    EXPECT_SAYS(on_terminal("pose --time 0" + model, 0), shown + "\n");

    const std::set<std::string> expected{
        "arm.pmx",   "lift.vmd",    "a",          "a/b",        "a/b/" + stem + ".sinew",
        "a/b/c.png", "a/b/c.sinew", "a/b/c.gltf", "a/b/d.sinew"};
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder.path()}) {
        EXPECT_TRUE(expected.contains(entry.path().lexically_relative(folder.path()).string())) << entry.path();
    }
}

TEST_F(AwkwardNames, ComeBackWholeFromJsonThatIsAlwaysValid) {
    ASSERT_EQ(run("info --json" + model), 0) << err;
    for (const char* const pointer : {"/name", "/comment", "/credits", "/terms", "/clips/0/name"}) {
        EXPECT_EQ(text(pointer), awkward);
    }
    ASSERT_EQ(run("pose --time 0 --json" + model), 0) << err;
    EXPECT_EQ(text("/frames/0/bones/0/name"), awkward);

    ASSERT_EQ(run("convert --json" + model + "'" + stem + ".sinew'"), 0) << err;
    EXPECT_EQ(text("/output"), "\x1B[2J%n\uFFFD.sinew");
    ASSERT_EQ(run("info --json '" + stem + "'"), 1);
    EXPECT_SAYS(text("/error/message"), R"(\x1B[2J%n\xFF: )");
}

TEST_F(Program, WritesNullForANumberThatHasOverflowed) {
    ModelBuilder builder;
    add_bone(builder, "far", add_bone(builder, "root"), 1e10F * x_axis);
    builder.clips = {clip_of({linear_channel("root", Property::scale, {0}, {1e30F, 1, 1})})};
    must(save_baked(folder.path("far.sinew"), *must(builder.build())));
    ASSERT_EQ(run("pose far.sinew --clip-index 0 --time 0 --json"), 0) << err;
    EXPECT_TRUE(json("/frames/0/bones/1/position/0").is_null()) << out;
}

}  // namespace
}  // namespace sinew::test
