#include "readers/io/text_decoding.hpp"
#include "tests/io/source_helpers.hpp"
#include "tests/support/temporary_folder.hpp"
#include "tests/support/zip_writer.hpp"

#include <sinew/readers/io/folder_source.hpp>
#include <sinew/readers/io/memory_source.hpp>
#include <sinew/readers/io/zip_source.hpp>

#include <zlib.h>

namespace sinew {
namespace {

using namespace std::string_view_literals;
using namespace test;
using Names = std::vector<std::string>;

Result<ZipSource> open(const std::vector<ZipFile>& files, const Limits& limits = {}) {
    return ZipSource::open(copy_of(write_zip(files)), limits);
}

void expect_the_common_rules(const FileSource& source) {
    for (const std::string_view path : {"Tex/顔 Élan.PNG", "tex\\顔 élan.png", ".\\TEX\\\\顔 Élan.png ",
                                        " tex / 顔 Élan.png", "x/../tex/./顔 Élan.PNG"}) {
        EXPECT_EQ(text_of(source, path), "face");
    }
    EXPECT_EQ(text_of(source, "a"), "small");
    EXPECT_EQ(text_of(source, "a "), "spaced");
    EXPECT_EQ(text_of(source, "ボパヴ"), "kana");
    for (const std::string_view path : {"../a", "tex\\..\\..\\a", ".. /a", "/a", "C:\\a"}) {
        EXPECT_TRUE(fails_with(source.read(path, 100), Code::path_refused, {path}));
        EXPECT_FALSE(source.contains(path)) << path;
    }
    for (const std::string_view path : {""sv, "tex"sv, "b"sv, "a/b"sv, "a\0"sv, "ホハウ"sv}) {
        EXPECT_TRUE(fails_with(source.read(path, 100), Code::file_not_found)) << path;
        EXPECT_FALSE(source.contains(path)) << path;
    }
    EXPECT_TRUE(source.read("a", 5));
    EXPECT_TRUE(fails_with(source.read("a", 4), Code::limit_exceeded, {"max_file_bytes"}));
    EXPECT_EQ(source.list(), (Names{"Tex/顔 Élan.PNG", "a", "a ", "ホ\u3099ハ\u309Aウ\u3099"}));
}

TEST(Sources, AllResolvePathsAlike) {
    const std::vector<ZipFile> files{
        {"a ", "spaced"}, {"a", "small"}, {"Tex/顔 Élan.PNG", "face"}, {"ホ\u3099ハ\u309Aウ\u3099", "kana"}};
    const TemporaryFolder folder;
    MemorySource memory;
    for (const ZipFile& file : files) {
        folder.write(file.name, file.content);
        ASSERT_TRUE(memory.add(file.name, copy_of(file.content)));
    }
    expect_the_common_rules(FolderSource{folder.path()});
    expect_the_common_rules(memory);
    expect_the_common_rules(must(open(files)));
}

TEST(MemorySource, ReplacesFilesAndRefusesBadPaths) {
    MemorySource memory;
    ASSERT_TRUE(memory.add("tex\\a", copy_of("old")));
    ASSERT_TRUE(memory.add("./tex/a", copy_of("new")));
    EXPECT_TRUE(fails_with(memory.add("../a", {}), Code::path_refused));
    EXPECT_TRUE(fails_with(memory.add(" ./", {}), Code::invalid_argument));
    EXPECT_EQ(memory.list(), Names{"tex/a"});
    EXPECT_EQ(text_of(memory, "tex/a"), "new");
}

TEST(ZipSource, ReadsStoredAndDeflatedEntriesOfEitherWidth) {
    const std::string plain(300'000, 'x');
    for (const bool zip64 : {false, true}) {
        const Bytes archive = copy_of(write_zip(
            {{"deflated", plain}, {.name = "stored", .content = "PK\5\6 inside", .method = 0}, {"empty", ""}}, zip64));
        EXPECT_TRUE(is_zip(archive));
        const ZipSource zip = must(ZipSource::open(archive));
        EXPECT_EQ(text_of(zip, "deflated"), plain);
        EXPECT_EQ(text_of(zip, "stored"), "PK\5\6 inside");
        EXPECT_EQ(text_of(zip, "empty"), "");
    }
    EXPECT_TRUE(must(open({})).list().empty());
    EXPECT_FALSE(is_zip(bytes_of("PMX ")));
    EXPECT_TRUE(fails_with(ZipSource::open(copy_of("PMX and more than an end record")), Code::unknown_format));
}

TEST(ZipSource, FindsTheDirectoryBeforeAComment) {
    std::string archive = write_zip({{"a", "text"}});
    archive.replace(archive.size() - 2, 2, little_endian(1000, 2) + std::string(1000, 'c'));
    EXPECT_EQ(text_of(must(ZipSource::open(copy_of(archive))), "a"), "text");
}

TEST(ZipSource, ListsOnlyFiles) {
    const ZipSource zip = must(open({{"m/", ""},
                                     {"m\\a.pmx", "old"},
                                     {"m/a.pmx", "new"},
                                     {"__MACOSX/m/._a.pmx", "shadow"},
                                     {.name = "link", .content = "m/a.pmx", .unix_mode = 0120777}}));
    EXPECT_EQ(zip.list(), Names{"m/a.pmx"});
    EXPECT_EQ(text_of(zip, "m/a.pmx"), "new");
    EXPECT_EQ(zip.possible_encodings(), std::vector{NameEncoding::utf8});
}

TEST(ZipSource, DecodesNamesBeforeSplittingThem) {
    // The first character ends in 0x5C, a backslash.
    const ZipSource zip = must(open({{.name = "\x95\x5C"
                                              "/"
                                              "\x8A\xE7",
                                      .content = "face",
                                      .utf8 = false},
                                     {"目", "eye"}}));
    EXPECT_EQ(zip.possible_encodings(), (std::vector{NameEncoding::cp932, NameEncoding::gbk, NameEncoding::cp437}));
    EXPECT_EQ(zip.list(), (Names{"目", "表/顔"}));
    EXPECT_EQ(text_of(zip.with_encoding(NameEncoding::gbk), "昞/婄"), "face");
    EXPECT_EQ(text_of(zip.with_encoding(NameEncoding::gbk), "目"), "eye");
    EXPECT_EQ(zip.with_encoding(NameEncoding::utf8).encoding(), NameEncoding::cp932);
}

TEST(ZipSource, StartsWithTheLikeliestEncoding) {
    const auto unmarked = [](const std::string& name) { return must(open({{.name = name, .utf8 = false}})); };
    EXPECT_EQ(unmarked("\xC4\xA3\xD0\xCD").list(), Names{"模型"});
    EXPECT_EQ(unmarked("\xC4\xA3\xD0\xCD").with_encoding(NameEncoding::cp932).list(), Names{"ﾄ｣ﾐﾍ"});
    EXPECT_EQ(unmarked("模型").list(), Names{"模型"});
    EXPECT_EQ(unmarked("caf\x82.png").list(), Names{"café.png"});
}

TEST(ZipSource, TakesTheUnicodeNameThatBelongsToTheEntry) {
    const auto with_second_name = [](const std::string& name, const std::string& second) {
        const uLong checksum = crc32(0, reinterpret_cast<const Bytef*>("a"), 1);
        const std::string field = little_endian(1, 1) + little_endian(checksum, 4) + second;
        return open({{.name = name, .extra = little_endian(0x7075, 2) + little_endian(field.size(), 2) + field}});
    };
    EXPECT_EQ(must(with_second_name("a", "얼굴")).list(), Names{"얼굴"});
    EXPECT_EQ(must(with_second_name("renamed", "얼굴")).list(), Names{"renamed"});
    EXPECT_TRUE(fails_with(with_second_name("a", "../b"), Code::path_refused));
}

TEST(ZipSource, RefusesNamesThatCouldLeaveIt) {
    for (const char* name : {"../a", "..\\a", "m/../../a", "m/.. /a", "..", "/a", "\\\\a\\b", "C:/a", " /a", "../"}) {
        EXPECT_TRUE(fails_with(open({{"good", ""}, {name, ""}}), Code::path_refused, {"entry"})) << name;
    }
    EXPECT_EQ(must(open({{"a..b/..c", ""}})).list(), Names{"a..b/..c"});
}

TEST(ZipSource, RefusesBombsAtOpen) {
    const std::string zeros(1'000'000, '\0');
    EXPECT_TRUE(open({{"a", zeros}, {"b", zeros}}, {.max_expansion = 2}));  // A small archive counts as 1 MiB.
    EXPECT_TRUE(fails_with(open({{"a", zeros}, {"b", zeros}}, {.max_expansion = 1}), Code::limit_exceeded,
                           {"\"b\"", "max_expansion"}));
    const std::vector<ZipFile> stored{{.name = "a", .content = "123", .method = 0}, {"b", "45"}};
    EXPECT_TRUE(open(stored, {.max_unpacked_bytes = 5}));
    EXPECT_TRUE(fails_with(open(stored, {.max_unpacked_bytes = 4}), Code::limit_exceeded, {"\"b\""}));
    EXPECT_TRUE(fails_with(open({{"a", zeros}, {.name = "b", .content = zeros, .claimed_offset = 0}}), Code::malformed,
                           {"overlaps"}));
    EXPECT_TRUE(fails_with(open({{.name = "a", .content = "x", .claimed_size = 100'000'000}}), Code::malformed));
}

TEST(ZipSource, RefusesAnEntryThatIsNotWhatItClaims) {
    for (const std::uint32_t size : {0U, 10U, 999U, 1001U}) {
        const ZipSource zip = must(open({{.name = "a", .content = std::string(1000, 'x'), .claimed_size = size}}));
        EXPECT_TRUE(fails_with(zip.read("a", 2000), Code::malformed, {"doesn't unpack"})) << size;
    }
    std::string archive = write_zip({{.name = "a", .content = "sound", .method = 0}});
    archive[archive.find("sound")] = 'r';
    EXPECT_TRUE(fails_with(must(ZipSource::open(copy_of(archive))).read("a", 9), Code::malformed, {"checksum"}));
}

TEST(ZipSource, NamesWhatItCannotUnpack) {
    const ZipSource zip = must(open({{.name = "a", .encrypted = true}, {.name = "b", .method = 14}, {"c", "fine"}}));
    EXPECT_TRUE(fails_with(zip.read("a", 9), Code::unsupported, {"encrypted"}));
    EXPECT_TRUE(fails_with(zip.read("b", 9), Code::unsupported, {"LZMA"}));
    EXPECT_EQ(text_of(zip, "c"), "fine");
}

TEST(ZipSource, NeverGivesWrongBytesWhenDamaged) {
    const std::string content = "some text, some text, some text";
    std::mt19937 random{3};
    for (const bool zip64 : {false, true}) {
        const std::string archive = write_zip({{"a", content},
                                               {.name = "\x95\x5C"
                                                        "/b",
                                                .content = content,
                                                .utf8 = false,
                                                .method = 0}},
                                              zip64);
        for (std::size_t size = 2; size < archive.size(); ++size) {
            EXPECT_TRUE(fails_with(ZipSource::open(copy_of(archive.substr(0, size))), Code::truncated)) << size;
        }
        int files_read = 0;
        for (int round = 0; round < 3000; ++round) {
            const Result<ZipSource> zip = ZipSource::open(copy_of(mutated(archive, random)));
            ASSERT_TRUE(zip || (zip.error().code != Code::out_of_memory && zip.error().code != Code::host_failure));
            for (const std::string& name : zip ? zip->list() : Names{}) {
                const Result<Bytes> bytes = zip->read(name, UINT64_MAX);
                ASSERT_TRUE(!bytes || detail::as_text(*bytes) == content) << round;
                files_read += bytes ? 1 : 0;
            }
        }
        EXPECT_GT(files_read, 100);
    }
}

TEST(UnknownText, IsDecodedByItsLook) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {"", ""},
        {"plain\r\n\0\0\0"sv, "plain\r\n\0\0\0"sv},
        {"規約 é", "規約 é"},
        {"\xEF\xBB\xBF規約", "規約"},
        {"この規約は\xFF大切です", "この規約は\uFFFD大切です"},
        {"\xFF\xFE\x42\x30", "あ"},
        {"\xFE\xFF\x30\x42", "あ"},
        {"a\0 \0\x42\x30"sv, "a あ"},
        {"\0a\0 \x30\x42"sv, "a あ"},
        {"\x82\xB1\x82\xCC\x83\x82\x83\x66\x83\x8B\x82\xCC\x8D\xC4\x94\x7A\x95\x7A\x82\xCD\x8B\xD6\x8E\x7E\x82\xC5\x82"
         "\xB7\x81\x42\xB1\xD8\xB6\xDE\xC4",
         "このモデルの再配布は禁止です。ｱﾘｶﾞﾄ"},
        {"\x97\x98\x97\x70\x8B\x4B\x96\xF1", "利用規約"},
        {"\x97\x98\x97\x70\x8B\x4B\x96\xF1"
         "\x82",
         "利用規約\uFFFD"},
        {"\xC7\xEB\xCE\xF0\xB6\xFE\xB4\xCE\xC5\xE4\xB2\xBC", "请勿二次配布"},
        {"\xB1\xBE\xC4\xA3\xD0\xCD\xBD\xFB\xD6\xB9\xC9\xCC\xD3\xC3", "本模型禁止商用"},
    };
    for (const auto& [bytes, text] : cases) {
        EXPECT_EQ(detail::decode_unknown_text(bytes_of(bytes)), text);
    }
}

}  // namespace
}  // namespace sinew
