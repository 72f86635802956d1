#include "tests/io/image_files.hpp"
#include "tests/io/source_helpers.hpp"
#include "tests/support/temporary_folder.hpp"

#include <sinew/readers/io/folder_source.hpp>
#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/png.hpp>

namespace sinew {
namespace {

using namespace std::string_literals;
using namespace test;

Result<Image> decode(const std::string& file, const Limits& limits = {}) {
    return image_decoder()->decode(bytes_of(file), limits);
}

Values pixels(const std::string& file) { return must(decode(file)).rgba; }

Values alphas(const std::string& file) {
    const Values rgba = pixels(file);
    Values alpha;
    for (std::size_t at = 3; at < rgba.size(); at += 4) {
        alpha.push_back(rgba[at]);
    }
    return alpha;
}

TEST(Image, ComesTopRowFirstWithStraightAlpha) {
    const Values expected{200, 100, 50, 128, 1, 2, 3, 0};
    for (const std::string& file : {
             png(1, 2, raw({0, 200, 100, 50, 128, 0, 1, 2, 3, 0})),
             bmp(1, 2, 32, {3, 2, 1, 0, 50, 100, 200, 128}),
             bmp(1, -2, 32, {50, 100, 200, 128, 3, 2, 1, 0}),
             tga(2, 1, 2, 0x08, {3, 2, 1, 0, 50, 100, 200, 128}),
             tga(10, 1, 2, 0x28, {0x80, 50, 100, 200, 128, 0, 3, 2, 1, 0}),
             dds(1, 2, masked(0x41, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}), raw({50, 100, 200, 128, 3, 2, 1, 0})),
             dds(1, 2, dx10(29), raw(expected)),
             dds(1, 2, dx10(87), raw({50, 100, 200, 128, 3, 2, 1, 0})),
         }) {
        const Image image = must(decode(file));
        EXPECT_EQ(image.width, 1U);
        EXPECT_EQ(image.height, 2U);
        EXPECT_EQ(image.rgba, expected) << file.substr(0, 4);
        for (std::size_t size = 0; size + 4 < file.size() || (size < file.size() && file[1] != 'P'); ++size) {
            EXPECT_FALSE(decode(file.substr(0, size))) << file.substr(0, 4) << " cut at " << size;
        }
    }
}

TEST(Image, BmpWithoutAlphaIsOpaque) {
    const Values expected{30, 20, 10, 255};
    EXPECT_EQ(pixels(bmp(1, 1, 24, {10, 20, 30, 0})), expected);
    EXPECT_EQ(pixels(bmp(1, 1, 32, {10, 20, 30, 0})), expected);
    EXPECT_EQ(pixels(bmp(1, 1, 8, {1, 0, 0, 0}, {0, 0, 0, 0, 10, 20, 30, 0})), expected);
}

TEST(Image, BmpMayHaveAGapBeforeItsPixels) {
    EXPECT_EQ(pixels(bmp(1, 1, 24, {10, 20, 30, 0}, {9, 9, 9, 9, 9, 9, 9, 9})), (Values{30, 20, 10, 255}));
}

TEST(Image, JpegWithTooManyHuffmanCodesIsRefusedWhereverTheTableIs) {
    const std::string table = raw({0xFF, 0xC4, 0, 19, 0}) + std::string(16, '\xFF');
    const std::string sound = jpeg(1);
    for (const std::size_t at : {std::size_t{2}, sound.find("\xFF\xDA"), sound.size() - 2}) {
        const std::string file = std::string{sound}.insert(at, table);
        EXPECT_TRUE(fails_with(image_decoder()->decode(bytes_of(file), {}), Code::malformed, {"4080 codes"})) << at;
    }
}

TEST(Image, JpegHasTheColourThatJfifGives) {
    const Values rgba = pixels(jpeg(1));
    ASSERT_EQ(rgba.size(), 4U);
    EXPECT_NEAR(rgba[0], 160 + 1.402 * 40, 1);
    EXPECT_NEAR(rgba[1], 160 + 0.34414 * 32 - 0.71414 * 40, 1);
    EXPECT_NEAR(rgba[2], 160 - 1.772 * 32, 1);
    EXPECT_EQ(rgba[3], 255);
}

TEST(Image, GifHasItsPaletteAndClearColour) {
    EXPECT_EQ(pixels(gif(2)), (Values{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0}));
}

TEST(Dds, ScalesEachMaskToEightBits) {
    EXPECT_EQ(pixels(dds(1, 1, masked(0x40, 16, {0xF800, 0x7E0, 0x1F, 0}), two(0xFFE0))), (Values{255, 255, 0, 255}));
    EXPECT_EQ(pixels(dds(1, 1, masked(0x41, 16, {0xF00, 0xF0, 0xF, 0xF000}), two(0x8123))), (Values{17, 34, 51, 136}));
    EXPECT_EQ(pixels(dds(1, 1, masked(0x40, 24, {0xFF0000, 0xFF00, 0xFF, 0}), raw({1, 2, 3}))), (Values{3, 2, 1, 255}));
    EXPECT_EQ(pixels(dds(1, 1, masked(0x20001, 16, {0xFF, 0, 0, 0xFF00}), raw({7, 9}))), (Values{7, 7, 7, 9}));
}

TEST(Dds, Bc1BlendsOrCutsOutByTheOrderOfItsColours) {
    for (const std::string& format : {coded("DXT1"), dx10(71)}) {
        EXPECT_EQ(pixels(dds(4, 1, format, colours(0xF800, 0x001F))),
                  (Values{255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255}));
        EXPECT_EQ(pixels(dds(4, 1, format, colours(0x0000, 0x1000))),
                  (Values{0, 0, 0, 255, 16, 0, 0, 255, 8, 0, 0, 255, 0, 0, 0, 0}));
    }
}

TEST(Dds, Bc2HasFourBitsOfAlphaAndAlwaysBlends) {
    const std::string block = two(0xF530) + std::string(6, '\0') + colours(0x001F, 0xF800);
    for (const std::string& format : {coded("DXT3"), dx10(75)}) {
        EXPECT_EQ(pixels(dds(4, 1, format, block)),
                  (Values{0, 0, 255, 0, 255, 0, 0, 51, 85, 0, 170, 85, 170, 0, 85, 255}));
    }
    const std::string premultiplied = two(0x0003) + std::string(6, '\0') + colours(0x1000, 0);
    EXPECT_EQ(pixels(dds(1, 1, coded("DXT2"), premultiplied)), (Values{80, 0, 0, 51}));
}

TEST(Dds, Bc3HasSixOrFourBlendedAlphas) {
    const std::string rest = little_endian(076543210, 6) + colours(0, 0);
    for (const std::string& format : {coded("DXT5"), dx10(76)}) {
        EXPECT_EQ(alphas(dds(4, 2, format, raw({80, 10}) + rest)), (Values{80, 10, 70, 60, 50, 40, 30, 20}));
        EXPECT_EQ(alphas(dds(4, 2, format, raw({10, 60}) + rest)), (Values{10, 60, 20, 30, 40, 50, 0, 255}));
    }
}

TEST(Dds, BlocksRunInRowsAndAreCutAtTheEdge) {
    const auto flat = [](std::uint8_t alpha) { return raw({alpha}) + std::string(15, '\0'); };
    EXPECT_EQ(alphas(dds(5, 5, coded("DXT5"), flat(1) + flat(2) + flat(3) + flat(4))),
              (Values{1, 1, 1, 1, 2, 1, 1, 1, 1, 2, 1, 1, 1, 1, 2, 1, 1, 1, 1, 2, 3, 3, 3, 3, 4}));
}

TEST(Dds, NeverOutgrowsItsBytesWhenDamaged) {
    std::mt19937 random{3};
    for (const std::string& format : {coded("DXT1"), coded("DXT4"), dx10(74), masked(0x41, 16, {1, 6, 0x38, 0xC0})}) {
        const std::string file = dds(5, 6, format, std::string(64, '\x5A'));
        int refused = 0;
        for (int round = 0; round < 2000; ++round) {
            const Result<Image> image = decode(mutated(file, random));
            refused += image ? 0 : 1;
            ASSERT_TRUE(!image || image->rgba.size() == std::size_t{4} * image->width * image->height);
            ASSERT_TRUE(image ? image->rgba.size() <= 8 * file.size() : image.error().code != Code::out_of_memory);
        }
        EXPECT_GT(refused, 100);
    }
}

TEST(Image, SizeIsCheckedBeforeDecoding) {
    for (const std::string& file : {png(9000, 9000, "x"), jpeg(9000), gif(9000), bmp(9000, -9000, 24, {}),
                                    tga(2, 9000, 9000, 0, {}), dds(9000, 9000, coded("DXT1"), "")}) {
        EXPECT_TRUE(fails_with(decode(file), Code::truncated, {"9000 by 9000"}));
        EXPECT_TRUE(fails_with(decode(file, {.max_image_side = 8999}), Code::limit_exceeded, {"max_image_side"}));
    }
    EXPECT_TRUE(fails_with(decode(tga(10, 9000, 9000, 0, {0xFF, 1, 2, 3, 4})), Code::truncated));
    EXPECT_TRUE(decode(gif(2), {.max_unpacked_bytes = 16, .max_image_side = 2}));
    EXPECT_TRUE(fails_with(decode(gif(2), {.max_unpacked_bytes = 15}), Code::limit_exceeded, {"max_unpacked_bytes"}));
    EXPECT_TRUE(fails_with(decode(bmp(0, 1, 24, {})), Code::malformed, {"empty"}));
}

TEST(Image, PngDataIsNotInflatedFarPastItsSize) {
    EXPECT_TRUE(fails_with(decode(png(1, 1, std::string(4'000'000, '\0'))), Code::malformed));
    EXPECT_TRUE(decode(png(1000, 1000, std::string(4'001'000, '\0'))));
}

TEST(Image, NamesWhatItDoesNotDecode) {
    const std::vector<std::pair<std::string, std::string>> files{
        {"\xABKTX 20\xBB\r\n\x1A\n", "KTX2"},    {"RIFF\0\0\0\0WEBPVP8 "s, "WebP"},
        {"\0\0\0\x1C"s + "ftypavif", "AVIF"},    {"8BPS\0\1"s, "Photoshop"},
        {dds(4, 4, dx10(98), ""), "BC7"},        {dds(4, 4, coded("ATI2"), ""), "ATI2"},
        {bmp(1, 1, 8, {}, {}, 1), "compressed"}, {jpeg(1, 0xC9), "arithmetic"},
    };
    for (const auto& [file, name] : files) {
        EXPECT_TRUE(fails_with(decode(file), Code::unsupported, {name}));
    }
    EXPECT_TRUE(fails_with(decode("<html>Not found, so sorry</html>"), Code::unknown_format));
}

TEST(Png, KeepsEveryPixel) {
    std::mt19937 random{3};
    Image image{.width = 7, .height = 5, .rgba = Values(140)};
    std::generate(image.rgba.begin(), image.rgba.end(), [&] { return static_cast<std::uint8_t>(random()); });
    const std::string file{detail::as_text(must(write_png(image)))};
    EXPECT_EQ(file.substr(0, 33), png(7, 5, "").substr(0, 33));
    EXPECT_EQ(pixels(file), image.rgba);
    image.rgba.pop_back();
    EXPECT_TRUE(fails_with(write_png(image), Code::invalid_size));
    EXPECT_TRUE(fails_with(write_png({}), Code::invalid_argument));
}

TEST(SavePng, WritesTheFileOrLeavesTheOldOne) {
    const TemporaryFolder folder;
    const Image image{.width = 2, .height = 1, .rgba = {1, 2, 3, 4, 5, 6, 7, 8}};
    must(save_png(folder.path("image.png"), image));
    EXPECT_TRUE(fails_with(save_png(folder.path("image.png"), {}), Code::invalid_argument));
    EXPECT_EQ(pixels(text_of(FolderSource{folder.path()}, "image.png")), image.rgba);
    EXPECT_TRUE(fails_with(save_png(folder.path("absent/image.png"), image), Code::file_unreadable));
}

}  // namespace
}  // namespace sinew
