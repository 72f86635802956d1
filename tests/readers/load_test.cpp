#include "tests/support/expect.hpp"
#include "tests/support/mmd_writers.hpp"
#include "tests/support/temporary_folder.hpp"

#include <sinew/sinew.hpp>

namespace sinew::test {
namespace {

TEST(Load, ChoosesByContentNotByExtension) {
    const TemporaryFolder folder;
    EXPECT_EQ(must(load_model(folder.write("モデル 1.VMD", Pmx{}.bytes())))->metadata().format, "PMX 2.0");
    const std::vector<ClipPtr> clips = must(load_clips(folder.write("dance.glb", full_vmd().bytes())));
    ASSERT_EQ(clips.size(), 1U);
    EXPECT_EQ(clips[0]->name(), "dance");
}

TEST(Load, KnowsEachFamilyAndTakesClipsFromAModelFile) {
    const TemporaryFolder folder;
    for (const auto& [file, format] : {std::pair{"sample.glb", "GLB"}, {"sample.bbmodel", "Blockbench"}}) {
        const std::string path = folder.path(std::string{file} + ".pmx");
        std::filesystem::copy_file(std::string{SINEW_SOURCE_DIR "/examples/assets/"} + file, path);
        EXPECT_PRED_FORMAT2(testing::IsSubstring, format, must(load_model(path))->metadata().format);
        EXPECT_EQ(must(load_clips(path)).at(1)->name(), "walk");
    }
}

TEST(Load, ReadsFromMemoryWithTheOptionsGiven) {
    const ModelPtr model = must(read_model(bytes_of(full_pmx().bytes()), {.strict = true, .metres_per_unit = 1.0F}));
    EXPECT_EQ(model->skeleton().bones()[0].rest.translation.y, 1.0F);
    EXPECT_EQ(must(read_clips(bytes_of(full_vmd().bytes()), {.file_name = "wave.vmd"})).at(0)->name(), "wave");
}

TEST(Load, SaysWhatTheFileIsInstead) {
    const TemporaryFolder folder;
    const std::string model = folder.write("a.pmx", Pmx{}.bytes());
    const std::string motion = folder.write("a.vmd", Vmd{}.bytes());
    EXPECT_TRUE(fails_with(load_model(motion), Code::unknown_format, {motion, "VMD motion, not a model"}));
    EXPECT_TRUE(fails_with(load_clips(model), Code::unknown_format, {model, "PMX model with no clips"}));
    EXPECT_TRUE(fails_with(load_model(folder.write("b", "")), Code::unknown_format, {"empty"}));
    EXPECT_TRUE(fails_with(load_clips(folder.write("c", "hello\n")), Code::unknown_format, {"hello\\x0A", "PMX, "}));
    EXPECT_TRUE(fails_with(load_model(folder.path("absent")), Code::file_not_found, {folder.path("absent")}));
    EXPECT_TRUE(fails_with(load_model(model, {.limits = {.max_file_bytes = 9}}), Code::limit_exceeded, {model}));
}

TEST(Load, WarnsOnceOfEachMissingTexture) {
    const TemporaryFolder folder;
    folder.write("pack/Tex/Face.png", "");
    folder.write("outside.png", "");
    const Pmx pmx{.textures = {u"tex\\face.PNG", u"gone.png", u"", u"gone.png", u"..\\outside.png"}};
    const std::string path = folder.write("pack/a.pmx", pmx.bytes());

    const Result<ModelPtr> model = load_model(path);
    EXPECT_EQ(must(find_missing_textures(*must(model), FolderSource{folder.path("pack")})),
              (std::vector<std::string>{"gone.png", "..\\outside.png"}));
    EXPECT_EQ(model.warnings().size(), 2U);
    EXPECT_TRUE(warns_with(model, Code::missing_texture, path + ": texture \"gone.png\""));
    EXPECT_TRUE(fails_with(load_model(path, {.strict = true}), Code::missing_texture, {path, "gone.png"}));
}

TEST(Load, AnEmbeddedTextureIsNotMissing) {
    ModelBuilder builder{.textures = {{.path = "a.png", .bytes = std::make_shared<const Bytes>(1)}}};
    const TemporaryFolder folder;
    EXPECT_TRUE(must(find_missing_textures(*must(std::move(builder).build()), FolderSource{folder.path()})).empty());
}

TEST(Load, AsksTheHostsFileSourceAndSurvivesItsExceptions) {
    struct Throwing : FileSource {
        Result<Bytes> read(std::string_view, std::uint64_t) const override { return Bytes{}; }
        bool contains(std::string_view path) const override { throw std::runtime_error(std::string{path}); }
    } files;
    const TemporaryFolder folder;
    const std::string path = folder.write("a.pmx", Pmx{.textures = {u"skin.png"}}.bytes());
    EXPECT_TRUE(fails_with(load_model(path, {.files = &files}), Code::host_failure, {path, "skin.png"}));
}

}  // namespace
}  // namespace sinew::test
