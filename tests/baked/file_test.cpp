#include "readers/io/files.hpp"
#include "tests/baked/every_field.hpp"
#include "tests/baked/forge.hpp"
#include "tests/support/temporary_folder.hpp"

#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/io/folder_source.hpp>
#include <sinew/runtime/instance.hpp>

#include <zlib.h>

namespace sinew::test {
namespace {

class Baked : public testing::Test {
protected:
    static Result<ModelPtr> read(const ForgedFile& forged, const ReadOptions& options = {}) {
        return read_baked(bytes_of(forged.text()), options);
    }

    ModelPtr model = every_field::model();
    Bytes plain = must(write_baked(*model));
    Bytes deflated = must(write_baked(*model, {.deflate = true}));
    ForgedFile file{plain};
    TemporaryFolder folder;
};

TEST_F(Baked, HasTheLayoutOfTheManual) {
    EXPECT_EQ(file.text(), detail::as_text(plain));
    EXPECT_EQ(file["NUMB"].stored, pack(1U, 4U) + "heat");
    EXPECT_EQ(file["IMAG"].stored, pack(2U, 10U) + "face image" + pack(12U) + "shared image");
    const std::string thigh = pack(5U) + "thigh" + pack(0U, 1.0F, 2.0F, 3.0F, 0.0F, 0.36F, 0.48F, 0.8F) +
                              pack(2.0F, 4.0F, 8.0F, false, std::uint8_t{13}, 3U) + "足";
    EXPECT_NE(file["BONE"].stored.find(thigh), std::string::npos);

    const ForgedFile::Section rule = ForgedFile{deflated}["MATL"];
    std::string inflated(rule.inflated_size, '\0');
    uLongf size = inflated.size();
    ASSERT_EQ(uncompress(reinterpret_cast<Bytef*>(inflated.data()), &size,
                         reinterpret_cast<const Bytef*>(rule.stored.data()), rule.stored.size()),
              Z_OK);
    EXPECT_EQ(inflated, file["MATL"].stored);
}

// The file is never written again. If this fails, so will the files that users have.
TEST_F(Baked, AStoredFileOfVersionOneOpensWhole) {
    const ModelPtr stored = must(load_baked(SINEW_SOURCE_DIR "/tests/baked/version1.sinew", {.strict = true}));
    EXPECT_TRUE(must(write_baked(*stored)) == plain);
}

TEST_F(Baked, ComesBackAsItWas) {
    EXPECT_LT(deflated.size(), plain.size());
    for (const Bytes& bytes : {plain, deflated}) {
        const ModelPtr loaded = must(read_baked(bytes, {.strict = true}));
        EXPECT_TRUE(must(write_baked(*loaded)) == plain);
        EXPECT_EQ(loaded->mesh().vertices.source_indices, (std::vector<VertexIndex>{2, 1, 0}));
        EXPECT_EQ(loaded->metadata().terms_bytes, every_field::bytes("\xFF\xFEterms"));
        EXPECT_EQ(loaded->textures()[1].bytes, loaded->textures()[2].bytes);
        const KeyVector& value = std::get<Keyframes>(loaded->clips()[0]->channels()[0].source).keys[0].value;
        EXPECT_EQ(value[0].formula->evaluate(), 2.0 + 0.1);
        EXPECT_EQ(value[0].formula->steps()[1].callee, value[1].formula->steps()[1].callee);
    }
}

TEST_F(Baked, AFlippedMissingOrAddedByteAnywhereIsAnError) {
    for (const Bytes& whole : {plain, deflated}) {
        for (std::size_t place = 0; place < whole.size(); ++place) {
            Bytes changed = whole;
            changed[place] ^= static_cast<std::byte>(1U << (place % 8));
            ASSERT_FALSE(read_baked(changed)) << "flipped at " << place;
            changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(place));
            ASSERT_FALSE(read_baked(changed)) << "missing at " << place;
            ASSERT_FALSE(read_baked(std::span{whole}.first(place))) << "cut at " << place;
        }
        Bytes longer = whole;
        longer.emplace_back();
        EXPECT_TRUE(fails_with(read_baked(longer), Code::malformed, {"1 bytes follow"}));
    }
    plain.back() ^= std::byte{1};
    EXPECT_TRUE(
        fails_with(read_baked(plain, {.file_name = "a.sinew"}), Code::malformed, {"a.sinew", "IMAG", "checksum"}));
}

TEST_F(Baked, ChangedContentWithRightChecksumsIsAnErrorOrPlays) {
    Random random{9};
    int played = 0;
    constexpr int rounds = 3000;
    for (int round = 0; round < rounds; ++round) {
        ForgedFile changed{round % 8 == 0 ? deflated : plain};
        std::string& bytes = changed.sections[random.below(changed.sections.size())].stored;
        for (std::size_t left = 1 + random.below(2); left > 0; --left) {
            bytes[random.below(bytes.size())] = static_cast<char>(random.below(round % 2 == 0 ? 256 : 4));
        }
        const Result<ModelPtr> loaded = read(changed);
        if (!loaded) {
            ASSERT_NE(loaded.error().code, Code::out_of_memory) << round;
            ASSERT_NE(loaded.error().code, Code::host_failure) << round;
            continue;
        }
        Instance instance{*loaded};
        instance.play((*loaded)->clips().at(0));
        instance.update(0.1);
        std::vector<SkinnedVertex> vertices((*loaded)->mesh().vertices.size());
        instance.skin(vertices);
        ASSERT_TRUE(read_baked(must(write_baked(**loaded)))) << round;
        ++played;
    }
    EXPECT_GT(played, rounds / 10);
    EXPECT_LT(played, rounds * 9 / 10);
}

TEST_F(Baked, ANewerVersionIsRefusedWithBothVersions) {
    file.version = 7;
    EXPECT_TRUE(fails_with(read(file), Code::unsupported, {"version 7", "version 1"}));
    EXPECT_TRUE(fails_with(read_baked(bytes_of("PMX ")), Code::unknown_format, {"PMX"}));
}

TEST_F(Baked, AnUnknownSectionIsSkippedOnlyIfItSaysSo) {
    file.sections.push_back({"NEXT", 1 | 64, "later"});
    EXPECT_TRUE(warns_with(read(file), Code::unsupported, "NEXT"));
    EXPECT_TRUE(must(write_baked(*must(read(file)))) == plain);
    std::string damaged = file.text();
    damaged.back() = '!';
    EXPECT_TRUE(fails_with(read_baked(bytes_of(damaged)), Code::malformed, {"NEXT", "checksum"}));
    file["NEXT"].flags = 0;
    EXPECT_TRUE(fails_with(read(file), Code::unsupported, {"NEXT", "newer"}));
}

TEST_F(Baked, NamesWhatIsWrongWithASection) {
    const auto with = [&](const ForgedFile::Section& section, std::string_view in_place_of = {}) {
        ForgedFile changed = file;
        changed[in_place_of.empty() ? section.tag : in_place_of] = section;
        return read(changed);
    };
    EXPECT_TRUE(fails_with(with({"NUMB", 4, pack(0U)}), Code::unsupported, {"NUMB", "flags"}));
    EXPECT_TRUE(fails_with(with({"NUMB", 0, pack(0U, 0U)}), Code::malformed, {"NUMB", "4 bytes follow"}));
    EXPECT_TRUE(fails_with(with({"NUMB", 0, pack(0U), 5}), Code::malformed, {"can't hold 5"}));
    EXPECT_TRUE(fails_with(with({"BONE"}, "NUMB"), Code::malformed, {"BONE", "twice"}));
    EXPECT_TRUE(fails_with(with({"NEXT", 1}, "NUMB"), Code::malformed, {"NUMB", "lacks"}));
    EXPECT_TRUE(fails_with(with({"MRPH", 0, pack(UINT32_MAX)}), Code::truncated, {"MRPH", "4294967295"}));
    EXPECT_TRUE(fails_with(with({"IMAG", 0, pack(0U)}), Code::invalid_index, {"TEXR", "image 0"}));
    const std::string calls_itself = pack(1U, 1U, Operation::call, 0, 0.0, 0U, 0U);
    EXPECT_TRUE(fails_with(with({"FORM", 0, calls_itself}), Code::invalid_index, {"formula 0"}));

    const ForgedFile::Section stream = ForgedFile{deflated}["MATL"];
    EXPECT_TRUE(fails_with(with({"MATL", 2, stream.stored, 1U << 30U}), Code::malformed, {"can't hold"}));
    for (const std::uint64_t size : {stream.inflated_size - 1, stream.inflated_size + 1}) {
        EXPECT_TRUE(fails_with(with({"MATL", 2, stream.stored, size}), Code::malformed, {"inflate"}));
    }
    EXPECT_TRUE(fails_with(with({"MATL", 2, stream.stored + "x", stream.inflated_size}), Code::malformed, {"inflate"}));
}

TEST_F(Baked, KeepsToTheLimits) {
    const auto within = [&](const Limits& limits) { return read_baked(plain, {.limits = limits}); };
    EXPECT_TRUE(within({.max_file_bytes = plain.size(), .max_vertices = 3, .max_bones = 5}));
    EXPECT_TRUE(fails_with(within({.max_file_bytes = 100}), Code::limit_exceeded, {"max_file_bytes"}));
    EXPECT_TRUE(fails_with(within({.max_unpacked_bytes = 1000}), Code::limit_exceeded, {"max_unpacked_bytes"}));
    EXPECT_TRUE(fails_with(within({.max_vertices = 2}), Code::limit_exceeded, {"MESH", "max_vertices"}));
    EXPECT_TRUE(fails_with(within({.max_bones = 4}), Code::limit_exceeded, {"BONE", "max_bones"}));
    file["IMAG"] = {"IMAG", 2, std::string(1000, 'x'), 1'000'000};
    EXPECT_TRUE(fails_with(read(file, {.limits = {.max_unpacked_bytes = 999'999}}), Code::limit_exceeded, {"IMAG"}));
}

TEST_F(Baked, AHostsSamplerIsAnErrorThatLeavesTheOldFile) {
    struct Still final : Sampler {
        void sample(double /*seconds*/, std::span<float> value) const noexcept override { value[0] = 0.0F; }
    };
    const std::string path = folder.path("model.sinew");
    must(save_baked(path, *model));
    ModelBuilder parts = model->edit();
    parts.clips.push_back(clip_of({{{"smile"}, Property::morph, std::make_shared<const Still>()}}));
    EXPECT_TRUE(fails_with(save_baked(path, *must(parts.build())), Code::unsupported, {"\"smile\"", "Sampler"}));
    EXPECT_TRUE(detail::read_file(path, UINT32_MAX) == plain);
    EXPECT_EQ(FolderSource{folder.path()}.list(), std::vector<std::string>{"model.sinew"});
    EXPECT_TRUE(fails_with(save_baked(folder.path("none/model.sinew"), *model), Code::file_unreadable, {"none"}));
}

TEST_F(Baked, TexturesLeftOutsideMustBeFoundFromTheFile) {
    const std::string path = folder.path("model.sinew");
    const auto save = [&] { return save_baked(path, *model, {.textures_outside = true}); };
    EXPECT_TRUE(warns_with(save(), Code::missing_texture, "is not at that path"));
    folder.write("images/face.png", "some other face");
    EXPECT_TRUE(warns_with(save(), Code::missing_texture, "another image"));
    folder.write("images/face.png", "face image");
    EXPECT_TRUE(save().warnings().empty());

    const ModelPtr loaded = must(load_baked(path));
    EXPECT_EQ(loaded->textures()[0].bytes, nullptr);
    EXPECT_EQ(*loaded->textures()[1].bytes, every_field::bytes("shared image"));
    EXPECT_TRUE(warns_with(write_baked(*loaded), Code::missing_texture, "images/face.png"));
    const FolderSource files{folder.path()};
    EXPECT_TRUE(must(write_baked(*loaded, {.files = &files})) == plain);
}

}  // namespace
}  // namespace sinew::test
