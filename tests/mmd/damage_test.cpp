#include "tests/mmd/pmd_writer.hpp"
#include "tests/mmd/reading.hpp"

#include <random>

namespace sinew::test {
namespace {

/// A copy in a block of its own size, so that a sanitizer sees any read past the end.
Bytes exactly(std::string_view file) { return {bytes_of(file).begin(), bytes_of(file).end()}; }

std::string with_bytes(std::string file, std::size_t offset, std::string_view bytes) {
    return file.replace(offset, bytes.size(), bytes);
}

/// Overwrites a few places with random bytes, or with extreme integers and floats.
std::string mutate(std::string file, std::mt19937& random) {
    const std::uint32_t extremes[] = {0, 0xFFFFFFFF, 0x7FFFFFFF, 0x80000000, 0x7F800000, 0x7F7FFFFF, 1};
    for (auto left = 1 + random() % 3; left > 0; --left) {
        const std::size_t offset = random() % (file.size() - 3);
        if (random() % 2 == 0) {
            file[offset] = static_cast<char>(random() % 2 == 0 ? random() % 12 : random());
        } else {
            file.replace(offset, 4, reinterpret_cast<const char*>(&extremes[random() % std::size(extremes)]), 4);
        }
    }
    return file;
}

/// Each mutant must give a located error, or a value that its builder accepts a second time.
template <class Read>
void expect_error_or_valid(const std::string& file, const Read& read_file, int least_loaded = 1000) {
    std::mt19937 random{2};
    int loaded = 0;
    constexpr int mutants = 3000;
    for (int mutant = 0; mutant < mutants; ++mutant) {
        const auto result = read_file(exactly(mutate(file, random)), ReadOptions{});
        if (result) {
            ASSERT_TRUE((*result)->edit().build()) << mutant;
            ++loaded;
            continue;
        }
        // Anything but a number that overflows is the reader's to refuse or repair, not the builder's.
        const Diagnostic& error = result.error();
        const bool is_overflow = error.code == Code::invalid_number || error.code == Code::invalid_weights;
        ASSERT_TRUE(error.place.starts_with("byte ") || error.place.starts_with("line ") || is_overflow)
            << error.message();
    }
    EXPECT_GT(loaded, least_loaded);
    EXPECT_LT(loaded, mutants);
}

TEST(Damage, MutatedModels) {
    Pmx pmx = full_pmx();
    expect_error_or_valid(pmx.bytes(), read_pmx);
    pmx.utf8 = true;
    pmx.widths.fill(1);
    expect_error_or_valid(pmx.bytes(), read_pmx);
}

TEST(Damage, MutatedPmdModels) { expect_error_or_valid(pmd::File{.has_english = false}.bytes(), read_pmd); }

TEST(Damage, MutatedMotions) {
    expect_error_or_valid(full_vmd().bytes(), read_vmd);
    expect_error_or_valid(camera_vmd({{0}, {1}, {9}}), read_vmd);
    expect_error_or_valid("Vocaloid Pose Data file\nmodel.osm;\n1;\nBone0{centre\n1,2,3; // translation\n0,0,0,1;\n}",
                          read_vpd, 100);
}

TEST(Damage, APmdModelMayEndOnlyBeforeALateSection) {
    const std::string file = pmd::File{}.bytes();
    pmd::File shorter{.extensions = 0};
    std::size_t next_end = shorter.bytes().size();
    for (std::size_t size = 0; size < file.size(); ++size) {
        const Result<ModelPtr> model = read_pmd(exactly(file.substr(0, size)), {.strict = true});
        if (size == next_end) {
            ASSERT_EQ(must(model)->rig().bodies.size(), shorter.extensions++ == 3 ? 2U : 0U);
            next_end = shorter.bytes().size();
        } else {
            ASSERT_TRUE(fails_with(model, size < 3 ? Code::unknown_format : Code::truncated, {"byte "})) << size;
        }
    }
    EXPECT_EQ(shorter.extensions, 4U);
}

TEST(Damage, AModelCutAnywhereIsRefused) {
    Pmx pmx = full_pmx();
    pmx.version = 2.0F;
    const std::string file = pmx.bytes();
    for (std::size_t size = 0; size < file.size(); ++size) {
        ASSERT_TRUE(fails_with(read_pmx(exactly(file.substr(0, size)), {.file_name = "cut.pmx"}),
                               size < 4 ? Code::unknown_format : Code::truncated, {"cut.pmx: byte "}))
            << size;
    }
}

TEST(Damage, AMotionCutWithinASectionIsRefused) {
    Vmd vmd = full_vmd();
    vmd.scene_keys = 1;
    const std::string file = vmd.bytes();
    vmd.sections = 1;
    for (std::size_t size = 0; size < file.size(); ++size) {
        const Result<ClipPtr> clip = read_vmd(exactly(file.substr(0, size)));
        if (size == vmd.bytes().size()) {
            ASSERT_TRUE(clip) << size;
            ++vmd.sections;
        } else {
            ASSERT_TRUE(fails_with(clip, size < 21 ? Code::unknown_format : Code::truncated, {"byte "})) << size;
        }
    }
}

TEST(Damage, ErrorsNameTheByteAndTheCause) {
    const std::string file = Pmx{}.bytes();
    const auto read_with = [&](std::size_t offset, std::string_view bytes) {
        return read_pmx(bytes_of(with_bytes(file, offset, bytes)));
    };
    EXPECT_TRUE(fails_with(read(Pmx{.version = 3.0F}), Code::unsupported, {"byte 4", "version 3"}));
    EXPECT_TRUE(fails_with(read_with(8, "\x07"), Code::malformed, {"byte 8", "7 settings"}));
    EXPECT_TRUE(fails_with(read_with(9, "\x02"), Code::malformed, {"byte 9", "encoding 2"}));
    EXPECT_TRUE(fails_with(read_with(10, "\x05"), Code::malformed, {"byte 10", "5 extra UV"}));
    EXPECT_TRUE(fails_with(read_with(14, "\x03"), Code::malformed, {"byte 14", "bone indices are 3"}));
    EXPECT_TRUE(fails_with(read_with(51, "\xFF\xFF\xFF\x7F"), Code::truncated, {"byte 51", "2147483647 vertices"}));
    EXPECT_TRUE(fails_with(read_with(87, "\x05"), Code::malformed, {"byte 87, vertex 0", "skinning kind 5"}));
    EXPECT_TRUE(fails_with(read(Pmx{.morphs = {{u"a", 11}}}), Code::malformed, {"morph 0", "kind 11"}));
    EXPECT_TRUE(fails_with(read_vmd(bytes_of(with_bytes(Vmd{}.bytes(), 24, "3"))), Code::unsupported, {"0003"}));
}

TEST(Damage, ALongerHeaderIsNone) {
    EXPECT_TRUE(read_pmx(bytes_of(with_bytes(Pmx{}.bytes(), 8, "\x09").insert(17, "x")), {.strict = true}));
}

TEST(Damage, LimitsAreNamed) {
    const auto read_within = [](const Limits& limits) { return read(full_pmx(), {.limits = limits}); };
    EXPECT_TRUE(read_within({.max_vertices = 5, .max_bones = 7}));
    EXPECT_TRUE(fails_with(read_within({.max_vertices = 4}), Code::limit_exceeded, {"byte ", "max_vertices"}));
    EXPECT_TRUE(fails_with(read_within({.max_bones = 6}), Code::limit_exceeded, {"byte ", "max_bones"}));
    EXPECT_TRUE(fails_with(read_within({.max_file_bytes = 99}), Code::limit_exceeded, {"max_file_bytes"}));
    EXPECT_TRUE(fails_with(read_within({.max_unpacked_bytes = 999}), Code::limit_exceeded, {"max_unpacked_bytes"}));
    EXPECT_TRUE(fails_with(read(full_vmd(), {.limits = {.max_unpacked_bytes = 99}}), Code::limit_exceeded));
}

}  // namespace
}  // namespace sinew::test
