#include "tests/cli/program.hpp"
#include "tests/support/zip_writer.hpp"
#include "tools/sinew/system.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>
#include <glm/geometric.hpp>

#include <csignal>
#include <cstdlib>
#include <map>
#include <sstream>

namespace sinew::test {
namespace {

TEST_F(Program, GivesHelpAndItsVersion) {
    for (const auto& [arguments, words] : {std::pair{"--help", "pose"},
                                           {"--version", "sinew "},
                                           {"info -h", "Examples:"},
                                           {"pose x --help", "--clip-index N"}}) {
        EXPECT_EQ(run(arguments), 0);
        EXPECT_SAYS(out, words);
        EXPECT_EQ(err, "");
    }
}

/// The indented lines that follow a heading of a help, without their indent.
std::vector<std::string> lines_under(const std::string& heading, const std::string& help) {
    std::istringstream text{help};
    std::string line;
    while (std::getline(text, line) && line != heading) {
    }
    std::vector<std::string> lines;
    while (std::getline(text, line) && line.starts_with("  ")) {
        lines.push_back(line.substr(2));
    }
    return lines;
}

// None of the files that they name exists, so a line that is accepted goes on to fail as bad input.
TEST_F(Program, AcceptsTheExamplesOfEveryHelp) {
    ASSERT_EQ(run("--help"), 0);
    std::vector<std::string> commands{""};
    for (const std::string& line : lines_under("Commands:", out)) {
        commands.push_back(line.substr(0, line.find(' ')));
    }
    ASSERT_GT(commands.size(), 1U);

    for (const std::string& command : commands) {
        ASSERT_EQ(run(command + " --help"), 0);
        const std::vector<std::string> examples = lines_under("Examples:", out);
        EXPECT_FALSE(examples.empty()) << command;
        for (const std::string& example : examples) {
            ASSERT_TRUE(example.starts_with("sinew " + command)) << example;
            EXPECT_EQ(run(example.substr(example.find(' '))), 1) << example << '\n' << err;
        }
    }
}

TEST_F(Program, ABadCommandLineExitsWithTwoBeforeAnyFileIsRead) {
    for (const auto& [arguments, words] : {
             std::pair{"", "no command"},
             {"dance", "unknown command \"dance\""},
             {"info", "MODEL is missing"},
             {"info a b", "also got \"b\""},
             {"info a --mesh", "unknown option \"--mesh\""},
             {"info a --json=1", "takes no value"},
             {"pose a --json", "--time"},
             {"pose a --time", "needs a value"},
             {"pose a --time 1 --time 2", "twice"},
             {"pose a --time 1,", "not \"\""},
             {"pose a --time 1s", "not \"1s\""},
             {"pose a --time nan", "not \"nan\""},
             {"pose a --time -1", "not \"-1\""},
             {"pose a --time 1e9 --physics", "at most"},
             {"pose a --time 2e10", "at most"},
             {"pose a --time 0 --clip-index -1", "whole number"},
             {"pose a --time 0 --clip b --clip-index 0", "not both"},
         }) {
        EXPECT_EQ(run(arguments), 2) << arguments;
        EXPECT_SAYS(err, words);
        EXPECT_EQ(out, "");
    }
}

TEST_F(Program, InfoCountsAndWarns) {
    folder.write("-full.pmx", full_pmx().bytes());
    folder.write("ramp.bmp", "");
    ASSERT_EQ(run("info --json -- -full.pmx"), 0);
    for (const auto& [key, count] : {std::pair{"vertices", 5},
                                     {"triangles", 3},
                                     {"bones", 7},
                                     {"morphs", 8},
                                     {"materials", 2},
                                     {"clips", 0},
                                     {"ik_chains", 1},
                                     {"rigid_bodies", 3},
                                     {"joints", 1},
                                     {"springs", 0}}) {
        EXPECT_EQ(static_cast<std::int64_t>(json(std::string{"/counts/"} + key)), count) << key;
    }
    EXPECT_EQ(simdjson::minify(json("/missing_textures")), R"(["tex\\顔.png","gloss.spa"])");
    EXPECT_EQ(text("/warnings/1/code"), "missing_texture");
    EXPECT_SAYS(text("/warnings/1/message"), "gloss.spa");
    EXPECT_EQ(text("/terms"), "");
    EXPECT_SAYS(err, "gloss.spa");

    ASSERT_EQ(run("info ./-full.pmx"), 0);
    EXPECT_SAYS(out, "comment          一\n                 二\n");
    EXPECT_SAYS(out, "rigid bodies     3\n");
    EXPECT_EQ(run("info ./-full.pmx --strict --json"), 1);
    EXPECT_EQ(text("/error/code"), "missing_texture");
}

TEST_F(Program, AddsRigFilesInOrder) {
    folder.write("goal.json", R"({"kind": "rig", "version": 1, "bones": [{"name": "goal", "at": [0, 0, 2]}]})");
    folder.write("ik.json", R"({"kind": "rig", "version": 1, "anchors": [{"name": "grip", "bone": "hand"}],
                                "ik_chains": [{"effector": "hand", "goal": "goal", "links": 1}]})");
    ASSERT_EQ(run("pose arm.pmx --rig goal.json --rig ik.json --time 0 --json"), 0);
    EXPECT_TRUE(near(vector("/frames/0/bones/1/position"), {0, 0, 0.8F}, 1e-4F));
    ASSERT_EQ(run("info arm.pmx --rig goal.json --rig ik.json"), 0);
    EXPECT_SAYS(out, "closures         0\nanchors          1\nhit shapes       0\n");

    EXPECT_EQ(run("info arm.pmx --rig ik.json --rig goal.json --json"), 1);
    EXPECT_SAYS(text("/error/message"), R"(ik.json: ik_chains[0].goal: there is no bone "goal")");
    EXPECT_EQ(run("info ik.json"), 1);
    EXPECT_SAYS(err, "--rig");
}

TEST_F(Program, ARigFileNamesGuessedRolesAndComesBeforeRetargeting) {
    const std::string assets = SINEW_SOURCE_DIR "/examples/assets/";
    folder.write("tool.json", R"({"kind": "rig", "version": 1,
                                  "anchors": [{"name": "grip", "bone": {"role": "left_hand"}}]})");
    EXPECT_EQ(run("info '" + assets + "sample.glb' --rig tool.json"), 0) << err;

    // Its chains have no goal bones, and are idle here.
    const std::string pose = "pose '" + assets + "sample.bbmodel' --motion '" + assets +
                             "sample.glb' --clip walk --retarget --time 0.3 --json";
    ASSERT_EQ(run(pose), 0);
    const vec3 toes = vector("/frames/0/bones/32/position");
    ASSERT_EQ(run(pose + " --rig '" + assets + "sample.rig.json'"), 0);
    EXPECT_TRUE(near(vector("/frames/0/bones/32/position"), toes));
}

TEST_F(Program, InfoShowsRoles) {
    folder.write("bust.pmx", Pmx{.bones = {{u"首"}, {u"頭", {0, 1, 0}, 0}}}.bytes());
    ASSERT_EQ(run("info bust.pmx --json"), 0);
    EXPECT_EQ(simdjson::minify(json("/roles")), R"({"bones":{"neck":"首","head":"頭"},"morphs":{}})");
    ASSERT_EQ(run("info bust.pmx"), 0);
    EXPECT_SAYS(out, "roles            2 of bones, 0 of morphs\n");
}

TEST_F(Program, OpensAModelOfAZipAndShowsItsTermsUnchanged) {
    const std::string terms = "  条件\r\n\r\n\t1. \x1B";
    const Pmx coat{.textures = {u"tex\\gone.png", u"Here.png"}, .materials = {{.texture = 0}}};
    folder.write(
        "pack.zip",
        write_zip(
            {{"a/arm.pmx", arm().bytes()}, {"a/coat.pmx", coat.bytes()}, {"a/here.png", "x"}, {"terms.txt", terms}}));
    EXPECT_EQ(run("info pack.zip"), 1);
    EXPECT_SAYS(err, "\"a/arm.pmx\", \"a/coat.pmx\"");
    ASSERT_EQ(run("info pack.zip --model coat --json"), 0);
    EXPECT_EQ(text("/terms"), terms);
    EXPECT_EQ(simdjson::minify(json("/missing_textures")), R"(["tex\\gone.png"])");
    ASSERT_EQ(run("info pack.zip --model coat"), 0);
    EXPECT_TRUE(out.ends_with("\nterms\n" + terms)) << out;
    ASSERT_EQ(run("pose pack.zip --model arm --motion . --time 1 --json"), 0);
    EXPECT_TRUE(near(vector("/frames/0/bones/1/position"), {0.0F, 0.8F, 0.0F}));
}

TEST_F(Program, RepairJoinsNormals) {
    const PmxVertex tilted{.normal = {0.6F, 0.0F, -0.8F}};
    const Pmx halves{.vertices = {tilted, {{0, 1, 0}}, {{1, 0, 0}}, {}, {{-1, 0, 0}}, {{0, 1, 0}}},
                     .indices = {0, 1, 2, 3, 4, 5},
                     .materials = {{.index_count = 6}}};
    folder.write("halves.pmx", halves.bytes());
    const auto normals_agree = [&] {
        const auto normal = [&](const char* corner) {
            return vector("/frames/0/mesh/normals",
                          3 * static_cast<int>(number(std::string{"/frames/0/mesh/indices/"} + corner)));
        };
        const auto sum = [&](const char* first, const char* second, const char* third) {
            return normal(first) + normal(second) + normal(third);
        };
        return near(sum("0", "1", "2"), sum("3", "4", "5"));
    };
    ASSERT_EQ(run("pose halves.pmx --time 0 --mesh --json"), 0);
    EXPECT_FALSE(normals_agree());
    ASSERT_EQ(run("pose halves.pmx --repair --time 0 --mesh --json"), 0);
    EXPECT_TRUE(normals_agree());
}

TEST_F(Program, BadInputExitsWithOneAndAnError) {
    folder.write("cut.pmx", arm().bytes().substr(0, 100));
    EXPECT_EQ(run("info cut.pmx"), 1);
    EXPECT_SAYS(err, "sinew: error: cut.pmx: byte ");
    EXPECT_EQ(out, "");
    EXPECT_EQ(run("pose arm.pmx --motion '\xFF\"' --time 0 --json"), 1);
    EXPECT_EQ(text("/error/code"), "file_not_found");
    EXPECT_SAYS(text("/error/message"), "\\xFF\": ");
    EXPECT_EQ(run("info arm.pmx >&-"), 1);
    EXPECT_SAYS(err, "could not be written");
}

TEST_F(Program, ChoosesAGeometryAndATextureFromAnywhere) {
    const std::string cube = R"("cubes": [{"origin": [0, 0, 0], "size": [1, 1, 1], "uv": [0, 0]}])";
    const std::string pigs = R"({"geometry.pig": {"bones": [{"name": "snout", )" + cube +
                             R"(}]}, "geometry.cow": {"bones": [{"name": "horn", )" + cube + "}]}}";
    folder.write("models/farm.json", pigs);
    folder.write("farm.zip", write_zip({{"farm.json", pigs}}));
    for (const std::string model : {"models/farm.json", "farm.zip --model farm"}) {
        ASSERT_EQ(run("pose --time 0 --geometry geometry.cow " + model), 0);
        EXPECT_SAYS(out, "horn");
    }
    const std::string image = SINEW_SOURCE_DIR "/examples/assets/toon_skin.png";
    std::filesystem::copy_file(image, folder.path("here.png"));
    std::filesystem::copy_file(image, folder.path("models/beside.png"));
    for (const std::string& texture : {image, std::string{"here.png"}, std::string{"beside.png"}}) {
        ASSERT_EQ(run("info models/farm.json --json --texture '" + texture + "'"), 0);
        EXPECT_EQ(number("/counts/textures"), 1.0F);
        EXPECT_EQ(err.find(".png"), std::string::npos) << err;
    }
    run("info models/farm.json --texture absent.png");
    EXPECT_SAYS(err, "absent.png");
}

TEST_F(Program, PosePrintsTimesInTheOrderGiven) {
    ASSERT_EQ(run("pose arm.pmx --motion=lift.vmd --time 5,0,0.5 --json"), 0);
    const float diagonal = 0.8F * std::sqrt(0.5F);
    EXPECT_EQ(number("/frames/0/time"), 5.0F);
    EXPECT_TRUE(near(vector("/frames/0/bones/1/position"), vec3(0, 0.8F, 0), 1e-4F));
    EXPECT_TRUE(near(vector("/frames/1/bones/1/position"), vec3(0.8F, 0, 0), 1e-4F));
    EXPECT_TRUE(near(vector("/frames/2/bones/1/position"), vec3(diagonal, diagonal, 0), 1e-4F));
    // The hand has no key, so this is its rotation in model space.
    const glm::quat rotation{number("/frames/0/bones/1/rotation/3"), vector("/frames/0/bones/1/rotation")};
    EXPECT_TRUE(near(rotation, glm::quat(std::sqrt(0.5F), 0, 0, std::sqrt(0.5F)), 1e-4F));
    EXPECT_THROW(json("/frames/0/mesh"), simdjson::simdjson_error);
    EXPECT_SAYS(
        err,
        "lift.vmd: clip \"lift\": half of its bones match (1 of 2); the model has no \"tail\" [unmatched_channel]");
}

TEST_F(Program, PoseWithoutAClipIsTheRest) {
    ASSERT_EQ(run("pose arm.pmx --time 1 --mesh"), 0);
    EXPECT_SAYS(out, "   0.8000   0.0000   0.0000     0.0000   0.0000   0.0000   1.0000  hand\n");
    EXPECT_SAYS(out, "triangles");
    EXPECT_EQ(err, "");
}

TEST_F(Program, PoseSkinsTheMesh) {
    ASSERT_EQ(run("pose arm.pmx --motion lift.vmd --clip lift --time 1 --mesh --json"), 0);
    const auto corner = static_cast<int>(number("/frames/0/mesh/indices/0"));  // The file's last, at x = 1.
    EXPECT_TRUE(near(vector("/frames/0/mesh/positions", 3 * corner), vec3(0, 0.08F, 0)));
    EXPECT_TRUE(near(vector("/frames/0/mesh/normals", 3 * corner), vec3(0, 0, 1)));
    EXPECT_EQ(simdjson::dom::array{json("/frames/0/mesh/uvs")}.size(), 6U);
}

TEST_F(Program, AnUnknownClipListsTheClips) {
    for (const std::string choice : {"--clip run", "--clip-index 1"}) {
        EXPECT_EQ(run("pose arm.pmx --motion lift.vmd --time 0 " + choice), 1);
        EXPECT_SAYS(err, "the file has 0 \"lift\"");
        EXPECT_EQ(run("pose arm.pmx --time 0 " + choice), 1);
        EXPECT_SAYS(err, "the file has no clips");
    }
}

TEST_F(Program, PhysicsRunsOnlyWhenAskedFor) {
    Pmx pmx = arm();
    pmx.bodies = {{.bone = 1, .mode = 1, .position = {10, 0, 0}, .numbers = {1, 0, 0, 0, 0}}};
    folder.write("loose.pmx", pmx.bytes());
    ASSERT_EQ(run("pose loose.pmx --time 1 --json"), 0);
    EXPECT_EQ(number("/frames/0/bones/1/position/1"), 0.0F);
    ASSERT_EQ(run("pose loose.pmx --time 1,0.5,0 --physics --json"), 0);
    // Whatever speed it starts with, a falling body's second difference is g t².
    const auto height = [&](const std::string& frame) { return number("/frames/" + frame + "/bones/1/position/1"); };
    EXPECT_NEAR(height("0") - 2 * height("1") + height("2"), -7.84F * 0.25F, 0.01F);
}

TEST_F(Program, RetargetsFromTheMotionsSkeletonTheStandardOneOrTheOneNamed) {
    const auto asset = [](const char* name) {
        return std::string{" '" SINEW_SOURCE_DIR "/examples/assets/"} + name + "'";
    };
    const auto left_shin = [&](const std::string& options) {
        EXPECT_EQ(run("pose --json --time 0.2" + asset("sample.glb") + options), 0) << err;
        std::map<std::string_view, vec3> places;
        for (int bone = 0; !places.contains("lower_leg.L") || !places.contains("foot.L"); ++bone) {
            const std::string pointer = "/frames/0/bones/" + std::to_string(bone);
            places[std::string_view{json(pointer + "/name")}] = vector(pointer + "/position");
        }
        return glm::normalize(places["foot.L"] - places["lower_leg.L"]);
    };
    const vec3 own = left_shin(" --clip walk");
    // A crouch: only the standard skeleton's IK bends the knees.
    folder.write("crouch.vmd", Vmd{.bones = {{"\x83\x5A\x83\x93\x83\x5E\x81\x5B", 0, {0, -3, 0}}}}.bytes());
    const std::string vmd = " --motion crouch.vmd";
    EXPECT_TRUE(near(left_shin(vmd), vec3(0, -1, 0), 0.05F));
    EXPECT_SAYS(err, "try --retarget");
    EXPECT_TRUE(near(left_shin(vmd + " --retarget"), vec3(0, -0.68F, -0.73F), 0.05F));  // Legs of 9.5 span 6.5.
    const std::string walk = " --motion" + asset("walk.vmd");
    EXPECT_TRUE(near(left_shin(walk + " --correct-feet --source" + asset("sample.pmx")), own, 0.03F));
    EXPECT_TRUE(near(left_shin(" --retarget --clip walk --motion" + asset("sample.bbmodel")), own, 0.03F));

    EXPECT_EQ(run("pose arm.pmx --time 0 --retarget" + vmd), 1);
    EXPECT_SAYS(err, "arm.pmx: skeleton: it is no humanoid");
    EXPECT_EQ(run("pose --time 0 --retarget --motion lift.vmd" + asset("sample.glb")), 1);
    EXPECT_SAYS(err, "--source");
    EXPECT_EQ(run("pose arm.pmx --time 0 --retarget"), 2);
}

TEST_F(Program, TakesAnOutfitFileWhosePiecesEachFindTheirOwnFiles) {
    Pmx textured = arm();
    textured.textures = {u"skin.png"};
    textured.materials = {{.texture = 0}};
    for (const char* const path : {"set/body/arm.pmx", "set/glove/arm.pmx"}) {
        folder.write(path, textured.bytes());
    }
    folder.write("set/body/skin.png", "");
    folder.write("set/glove/terms.txt", "No resale");
    folder.write("set/dressed.json", R"({"kind": "outfit", "version": 1, "body": {"source": "body/arm.pmx"},
        "parts": [{"source": "glove/arm.pmx", "name": "glove", "mount": {"bone": "hand"}}]})");
    ASSERT_EQ(run("info set/dressed.json --json"), 0) << err;
    EXPECT_EQ(number("/counts/triangles"), 2);
    EXPECT_EQ(json("/missing_textures").get_array().size(), 1U);
    EXPECT_SAYS(out, "No resale");

    ASSERT_EQ(run("pose set/dressed.json --motion lift.vmd --time 1 --json"), 0) << err;
    EXPECT_EQ(text("/frames/0/bones/4/name"), "glove/hand");
    EXPECT_TRUE(near(vector("/frames/0/bones/4/position"), {0, 1.6F, 0}, 1e-3F));
}

TEST_F(Program, ConvertBakesAModelThatPosesAsItsSource) {
    ASSERT_EQ(run("pose arm.pmx --motion lift.vmd --time 0.5 --json"), 0);
    const std::string expected = out;
    folder.write("rest.vmd", Vmd{.bones = {{"root", 0}}}.bytes());
    for (const std::string command : {"convert arm.pmx", "convert --deflate arm.pmx", "assemble arm.pmx -o"}) {
        ASSERT_EQ(run(command + " arm.SINEW --motion rest.vmd --motion lift.vmd --json"), 0) << err;
        EXPECT_EQ(text("/output"), "arm.SINEW");
        EXPECT_SAYS(err, "tail");
        ASSERT_EQ(run("pose arm.SINEW --clip lift --time 0.5 --json"), 0) << err;
        EXPECT_EQ(out, expected);
    }
}

TEST_F(Program, ConvertTakesTexturesAlongUnlessTold) {
    const std::string convert = "convert '" SINEW_SOURCE_DIR "/examples/assets/sample.pmx' sample.sinew";
    ASSERT_EQ(run(convert), 0);
    EXPECT_EQ(err, "");
    EXPECT_EQ(run("info sample.sinew --strict"), 0) << err;
    ASSERT_EQ(run(convert + " --textures-outside"), 0);
    EXPECT_SAYS(err, "sample.png");
    EXPECT_EQ(run("info sample.sinew --strict"), 1);
}

TEST_F(Program, ConvertSaysWhatIsWrongAndWritesNothing) {
    for (const auto& [arguments, status, words] : {
             std::tuple{"convert out.sinew", 2, "IN and OUT"},
             {"convert arm.pmx out.png", 2, "one of: .glb, .gltf, .sinew."},
             {"convert none.pmx out.glb --tolerance 0", 2, "metres from 0.00001"},
             {"convert none.pmx out.glb --endless 1,2", 2, "seconds from 0"},
             {"convert arm.pmx out.glb --deflate", 2, "--deflate is for .sinew"},
             {"convert arm.pmx out.sinew --physics", 2, "--physics is for .glb"},
             {"convert arm.pmx out.sinew --retarget", 2, "--motion"},
             {"convert arm.pmx out.sinew --motion none.vmd", 1, "none.vmd"},
             {"convert lift.vmd out.sinew", 1, "not a model"},
             {"convert arm.pmx none/out.sinew", 1, "can't be written"},
             {"assemble arm.pmx --time 1 -o out.sinew", 2, "--time is for .png"},
             {"assemble arm.pmx --deflate -o out.png", 2, "--deflate is for .sinew"},
         }) {
        EXPECT_EQ(run(arguments), status) << arguments;
        EXPECT_SAYS(err, words);
        EXPECT_FALSE(std::filesystem::exists(folder.path("out.sinew")));
    }
}

#if SINEW_HAS_GLTF_EXPORT
TEST_F(Program, ConvertAndAssembleWriteGltfThatPlaysTheMotion) {
    for (const auto& [command, file, start] :
         {std::tuple{"convert arm.pmx ", "arm.GLB", 'g'},
          {"convert --repair --physics --tolerance 1e-4 arm.pmx ", "arm.GLTF", '{'},
          {"assemble arm.pmx -o ", "dressed.glb", 'g'}}) {
        ASSERT_EQ(run(std::string{command} + file + " --motion lift.vmd --json"), 0) << err;
        EXPECT_EQ(text("/output"), file);
        EXPECT_SAYS(err, "tail");
        EXPECT_EQ(err.find("tail"), err.rfind("tail")) << err;
        EXPECT_EQ(err.find('\r'), std::string::npos) << "it shows progress to a file";
        EXPECT_EQ(std::ifstream{folder.path(file)}.get(), start);

        ASSERT_EQ(run(std::string{"pose "} + file + " --clip lift --time 0.37 --json"), 0) << err;
        const float angle = 0.37F * std::acos(0.0F);
        EXPECT_TRUE(
            near(vector("/frames/0/bones/1/position"), 0.8F * vec3{std::cos(angle), std::sin(angle), 0}, 5e-4F));
    }
}

TEST_F(Program, ConvertLeavesOutAClipThatIsTooLongToBake) {
    folder.write("day.vmd", Vmd{.bones = {{"root", 0}, {"root", 30 * 86'400}}}.bytes());
    ASSERT_EQ(run("convert arm.pmx arm.glb --motion day.vmd --motion lift.vmd"), 0) << err;
    EXPECT_SAYS(err, "86400 s");
    EXPECT_SAYS(err, "left out");
    ASSERT_EQ(run("info arm.glb --json"), 0) << err;
    EXPECT_EQ(text("/clips/0/name"), "lift");
}

TEST_F(Program, ConvertShowsProgressOnATerminalAndWipesIt) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) {
        GTEST_SKIP() << "there are no pseudo-terminals";
    }
    EXPECT_EQ(run(std::string{"convert arm.pmx arm.glb --motion lift.vmd 2>"} + ptsname(terminal)), 0);
    std::string shown;
    for (char letter = 0; read(terminal, &letter, 1) == 1;) {
        shown += letter;
    }
    close(terminal);
    EXPECT_SAYS(shown, "\rbaking clip 1 of 1: 100%\r\r                        \r");
}

TEST_F(Program, AFailedWriteLeavesTheOldFileAndNoOther) {
    preparation = "unset LLVM_PROFILE_FILE; ";  // Counts of lines would pass the limit too.
    for (const std::string name : {"old.glb", "old.gltf", "old.sinew"}) {
        const std::string old = folder.write("kept/" + name, "old");
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        const rlimit cramped{8192, limit.rlim_max};
        setrlimit(RLIMIT_FSIZE, &cramped);
        const int status = run("convert '" SINEW_SOURCE_DIR "/examples/assets/sample.glb' kept/" + name);
        setrlimit(RLIMIT_FSIZE, &limit);

        EXPECT_EQ(status, 1);
        EXPECT_SAYS(err, name + ": it can't be written");
        EXPECT_EQ(std::filesystem::file_size(old), 3U);
        std::filesystem::remove(old);
        EXPECT_TRUE(std::filesystem::is_empty(folder.path("kept")));
    }
}
#endif

TEST(HeldSignalsDeathTest, ASignalEndsTheProgramOnlyAfterTheWork) {
    const auto work = [](int number, int times) {
        std::signal(number, SIG_DFL);  // Whoever runs the tests may ignore it.
        const cli::HeldSignals held;
        for (int time = 0; time < times; ++time) {
            std::raise(number);
            std::fputs("working.", stderr);
        }
    };
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        for (const int times : {1, 2}) {
            EXPECT_EXIT(work(number, times), testing::KilledBySignal(number), "^working\\.$");
        }
    }
}

TEST_F(Program, AssembleSaysWhatIsWrongAndWritesNothing) {
    Pmx longer = arm();
    longer.bones[0].position = {0, 5, 0};
    folder.write("long.pmx", longer.bytes());
    for (const auto& [arguments, status, words] : {
             std::tuple{"assemble -o out.png", 2, "BODY"},
             {"assemble arm.pmx -o out.txt", 2, "extension"},
             {"assemble arm.pmx long.pmx --rebind loosely -o out.png", 2, "to_frames"},
             {"assemble arm.pmx long.pmx --mount short=hand -o out.png", 2, "\"long\""},
             {"assemble arm.pmx long.pmx --offset long=0,1,0 -o out.png", 2, "mounted"},
             {"assemble arm.pmx long.pmx -o out.png", 1, "bone \"root\": its inverse bind"},
             {"assemble arm.pmx long.pmx --mount long=foot -o out.png", 1, "no bone \"foot\""},
             {"assemble arm.pmx --hide sleeve -o out.png", 1, "no region \"sleeve\""},
             {"assemble arm.pmx --keep sleeve -o out.png", 1, "no section \"sleeve\""},
         }) {
        EXPECT_EQ(run(arguments), status) << arguments;
        EXPECT_SAYS(err, words);
        EXPECT_FALSE(std::filesystem::exists(folder.path("out.png")));
    }
}

}  // namespace
}  // namespace sinew::test
