#include "tests/mmd/reading.hpp"

#include <filesystem>

namespace sinew::test {
namespace {

using namespace std::string_literals;

/// "ボ" and "マ" end in the bytes of "{" and "}" in CP932, and "表" in that of a backslash.
std::string pose_text(const std::string& bone, const std::string& morph, const std::string& end = "\r\n") {
    std::string text;
    for (const std::string& line :
         {"Vocaloid Pose Data file"s, ""s, "my model.osm;\t\t// a comment"s, "1;"s, "Bone0{" + bone,
          "  1.000000, +2 ,3e0;\t// x,y,z"s, "  0.5,0.5,0.5,0.5;"s, "}"s, "Morph0{" + morph, "  -0.25;"s, "}"s}) {
        text += line + end;
    }
    return text;
}

std::string as_utf16(const std::string& text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : std::filesystem::path{text}.u16string()) {
        bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8);
    }
    return bytes;
}

Result<ClipPtr> read_text(const std::string& text) { return read_vpd(bytes_of(text)); }

std::string replaced(std::string_view part, std::string_view replacement) {
    std::string text = pose_text("a", "b");
    return text.replace(text.find(part), part.size(), replacement);
}

void expect_pose(const std::string& file, std::string_view bone, std::string_view morph) {
    SCOPED_TRACE(testing::PrintToString(file));
    const ClipPtr clip =
        must(read_vpd(bytes_of(file), {.file_name = "a/sit.vpd", .strict = true, .metres_per_unit = 2}));
    EXPECT_EQ(clip->name(), "sit");
    EXPECT_EQ(clip->duration(), 0);
    ASSERT_EQ(clip->channels().size(), 3U);
    EXPECT_EQ(curve_of(*clip, bone, Property::translation).values, (Floats{2, 4, -6}));
    EXPECT_EQ(curve_of(*clip, bone, Property::rotation).values, (Floats{-0.5F, -0.5F, 0.5F, 0.5F}));
    EXPECT_EQ(curve_of(*clip, morph, Property::morph).values, Floats{-0.25F});
    EXPECT_EQ(clip->channels()[1].basis, Basis::model_axes);
}

TEST(Vpd, IsTheSamePoseHoweverItWasSaved) {
    for (const char* end : {"\r\n", "\n", "\r", " \n\n"}) {
        expect_pose(pose_text("\x83\x7B\x83\x7D", "\x95\x5C", end), "ボマ", "表");
        for (const char* mark : {"", "\uFEFF"}) {
            const std::string text = mark + pose_text("ボマ", "表", end);
            for (const std::string& file : {text, as_utf16(text, false), as_utf16(text, true)}) {
                expect_pose(file, "ボマ", "表");
            }
        }
    }
    expect_pose("\n" + pose_text("a", "b") + "\x1A\0"s, "a", "b");
}

TEST(Vpd, TellsHalfWidthNamesFromChineseText) {
    expect_pose(pose_text("\xC8\xB8\xC0\xB2", "a"), "ﾈｸﾀｲ", "a");
    expect_pose(pose_text("\xD7\xF3\xCA\xD6", "a"), "左手", "a");
}

TEST(Vpd, ANameRunsToTheEndOfItsLine) { expect_pose(pose_text("a {b}; c", "//d"), "a {b}; c", "//d"); }

TEST(Vpd, RepairsAndSaysSo) {
    for (const char* number : {"-1.#IND00", "nan", "-inf", "1e39", "1e999"}) {
        const Result<ClipPtr> clip = read_text(replaced("1.000000", number));
        EXPECT_EQ(curve_of(*must(clip), "a", Property::translation).values[0], 0);
        EXPECT_TRUE(warns_with(clip, Code::invalid_number, "line 6"));
    }
    EXPECT_TRUE(warns_with(read_text(replaced("0.5,0.5,0.5,0.5", "0,0,0,0")), Code::invalid_number, "quaternion"));
    EXPECT_TRUE(warns_with(read_text(replaced("1;", "3;")), Code::invalid_size, "announces 3 bones"));
    EXPECT_TRUE(warns_with(read_text(pose_text("a", "b") + "Morph1{b\n1;}"), Code::invalid_keys, "line 12"));
    EXPECT_TRUE(warns_with(read_text("\uFEFF" + pose_text("a\xFF", "b")), Code::invalid_text, "line 5"));
}

TEST(Vpd, ErrorsNameTheLineAndTheCause) {
    EXPECT_TRUE(fails_with(read_text(replaced("+2", "two")), Code::malformed, {"line 6", "\"two\"", "a number"}));
    EXPECT_TRUE(fails_with(read_text(replaced(",3e0", "")), Code::malformed, {"line 6", "\",\""}));
    EXPECT_TRUE(fails_with(read_text(replaced("Morph", "Face")), Code::malformed, {"line 9", "\"Face0\""}));
    EXPECT_TRUE(fails_with(read_text(replaced("Pose", "Motion")), Code::unknown_format));
}

TEST(Vpd, ACutFileIsRefusedOrKeepsItsWholeBlocks) {
    const std::string file = pose_text("a", "b");
    for (std::size_t size = 0; size < file.size(); ++size) {
        const std::string start = file.substr(0, size);
        if (const Result<ClipPtr> clip = read_text(start)) {
            const auto blocks = std::count(start.begin(), start.end(), '}');
            EXPECT_EQ(std::ssize((*clip)->channels()), blocks == 0 ? 0 : blocks + 1) << size;
            EXPECT_EQ(std::count(start.begin(), start.end(), '{'), blocks) << size;
            EXPECT_EQ(clip.warnings().size(), blocks == 0 ? 1U : 0U) << size;
        } else {
            EXPECT_TRUE(clip.error().place.starts_with("line ")) << clip.error().message();
        }
    }
}

}  // namespace
}  // namespace sinew::test
