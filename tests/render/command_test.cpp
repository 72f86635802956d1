#include "tests/mmd/packing.hpp"
#include "tests/render/scenes.hpp"
#include "tests/support/temporary_folder.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <sstream>

namespace sinew::test {
namespace {

/// Runs `sinew render` on the sample character, in a folder of its own.
class Command : public testing::Test {
protected:
    /// Returns the exit status.
    int run(const std::string& arguments, const std::string& environment = "") const {
        // Mesa keeps some memory to the end.
        const std::string command = "cd '" + folder.path() + "' && ASAN_OPTIONS=detect_leaks=0 " + environment +
                                    " '" SINEW_PROGRAM "' render '" SINEW_SOURCE_DIR "/examples/assets/sample.glb' " +
                                    arguments + " >out 2>err";
        const int status = std::system(command.c_str());
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    [[nodiscard]] std::string contents(const char* name) const {
        return (std::ostringstream{} << std::ifstream{folder.path(name), std::ios::binary}.rdbuf()).str();
    }

    [[nodiscard]] Image render(const std::string& arguments) const {
        EXPECT_EQ(run(arguments + " -o picture.png"), 0) << contents("err");
        return must(image_decoder()->decode(bytes_of(contents("picture.png")), {}));
    }

    TemporaryFolder folder;
};

/// The pixels of one square cell of a sheet.
std::vector<std::uint8_t> cell_of(const Image& sheet, std::size_t side, std::size_t column, std::size_t row) {
    std::vector<std::uint8_t> pixels;
    for (std::size_t line = row * side; line < (row + 1) * side; ++line) {
        const std::uint8_t* start = &sheet.rgba.at(4 * (line * sheet.width + column * side));
        pixels.insert(pixels.end(), start, start + 4 * side);
    }
    return pixels;
}

TEST_F(Command, FramesTheWholeModelWithSmoothEdges) {
    const Image image = render("--size 160x100 --background transparent");
    ASSERT_EQ(glm::uvec2(image.width, image.height), glm::uvec2(160, 100));
    glm::ivec2 low{1000};
    glm::ivec2 high{-1};
    int soft_pixels = 0;
    for (int pixel = 0; pixel < 160 * 100; ++pixel) {
        if (const int alpha = image.rgba[4 * pixel + 3]; alpha > 0) {
            low = glm::min(low, {pixel % 160, pixel / 160});
            high = glm::max(high, {pixel % 160, pixel / 160});
            soft_pixels += alpha < 255 ? 1 : 0;
        }
    }
    // It takes nine tenths of the height, in the middle.
    EXPECT_NEAR(low.y, 5, 1);
    EXPECT_NEAR(high.y, 94, 1);
    EXPECT_NEAR(low.x + high.x, 159, 6);
    EXPECT_GT(soft_pixels, 100);
}

TEST_F(Command, AContactSheetHasTheTimesInTheirOrder) {
    const Image sheet = render("--clip walk --time 0.5,0,0.5 --size 48 --columns 2 --background 102030");
    ASSERT_EQ(glm::uvec2(sheet.width, sheet.height), glm::uvec2(96, 96));
    EXPECT_TRUE(cell_of(sheet, 48, 0, 0) == cell_of(sheet, 48, 0, 1));
    EXPECT_FALSE(cell_of(sheet, 48, 0, 0) == cell_of(sheet, 48, 1, 0));
    const std::vector<std::uint8_t> spare = cell_of(sheet, 48, 1, 1);
    for (std::size_t index = 0; index < spare.size(); ++index) {
        ASSERT_EQ(spare[index], (std::array{0x10, 0x20, 0x30, 0xFF}[index % 4]));
    }
}

TEST_F(Command, EachOptionChangesThePicture) {
    const Image plain = render("--size 32");
    for (const char* option : {"--view back", "--skeleton", "--normals", "--focus head"}) {
        EXPECT_FALSE(render(std::string{"--size 32 "} + option).rgba == plain.rgba) << option;
    }
}

TEST_F(Command, FollowsACameraThroughItsCut) {
    // The second shot is of the empty space above the character.
    folder.write("camera.vmd", camera_vmd({{29}, {30, -45, {0, 90, 0}}}));
    const Image sheet = render("--camera camera.vmd --time 0.99,1 --size 32 --background transparent");
    const std::vector<std::uint8_t> nothing(std::size_t{4} * 32 * 32);
    EXPECT_FALSE(cell_of(sheet, 32, 0, 0) == nothing);
    EXPECT_TRUE(cell_of(sheet, 32, 1, 0) == nothing);

    folder.write("none.vmd", camera_vmd({}));
    EXPECT_EQ(run("--camera none.vmd -o picture.png"), 1);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "none.vmd: it has no camera keys", contents("err"));
}

TEST_F(Command, ABadCommandLineExitsWithTwo) {
    EXPECT_EQ(run(""), 2);
    for (const char* option :
         {"--size 0", "--size 8x", "--size 5000", "--view nan", "--view 1,2,3", "--columns 0", "--background 12345",
          "--background mauve", "--camera a.vmd --view top", "--size 4096 --time 0,1,2,3,4"}) {
        EXPECT_EQ(run(std::string{"-o picture.png "} + option), 2) << option;
    }
}

TEST_F(Command, AFailureSaysWhyAndLeavesTheFolderAsItWas) {
    folder.write("picture.png", "old");
    folder.write("taken/file", "");
    for (const auto& [arguments, environment, words] :
         {std::tuple{"-o picture.png --focus tentacle", "", "no bone \"tentacle\""},
          {"-o picture.png", "__EGL_VENDOR_LIBRARY_FILENAMES=none.json", "install Mesa"},
          {"--size 8 -o absent/picture.png", "", "absent/picture.png: it can't be written"},
          {"--size 8 -o taken", "", "taken: it can't be written"}}) {
        EXPECT_EQ(run(arguments, environment), 1);
        EXPECT_PRED_FORMAT2(testing::IsSubstring, words, contents("err"));
    }
    EXPECT_EQ(contents("picture.png"), "old");
    const std::filesystem::directory_iterator entries{folder.path()};
    EXPECT_EQ(std::distance(begin(entries), end(entries)), 4);  // With "out" and "err".
}

}  // namespace
}  // namespace sinew::test

/// Mesa keeps some memory to the end, which LeakSanitizer would report.
extern "C" int __lsan_is_turned_off() { return 1; }  // NOLINT(readability-identifier-naming)
