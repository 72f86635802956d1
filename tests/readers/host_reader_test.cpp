#include "tests/readers/packs.hpp"
#include "tests/support/temporary_folder.hpp"
#include "tests/support/zip_writer.hpp"

#include <sinew/core/format_reader.hpp>
#include <sinew/readers/character.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/pack.hpp>

namespace sinew::test {
namespace {

/// Its files start with `signature`, and the words after that say what it should return.
class WordReader final : public FormatReader {
public:
    explicit WordReader(std::string signature) : signature_(std::move(signature)) {}

    [[nodiscard]] std::string_view name() const noexcept override { return "Words"; }

    [[nodiscard]] bool matches(std::span<const std::byte> bytes) const override {
        const std::string text = text_of({bytes.begin(), bytes.end()});
        if (text == "puzzle") {
            throw std::runtime_error("can't tell");
        }
        return text.starts_with(signature_);
    }

    [[nodiscard]] Result<FileContents> read(std::span<const std::byte> bytes,
                                            const ReadOptions& options) const override {
        const auto says = [text = text_of({bytes.begin(), bytes.end()})](std::string_view word) {
            return text.find(word) != std::string::npos;
        };
        if (says("throw")) {
            throw std::runtime_error("gave up");
        }
        if (says("error")) {
            return Diagnostic{.code = Code::malformed, .place = "word 2", .cause = "as told"};
        }
        Result<FileContents> contents{FileContents{}};
        if (says("model")) {
            ModelBuilder model{.bones = {{.name = "root"}}};
            model.metadata.name = options.model_name + options.texture_path;
            model.metadata.comment = says("side") ? text_of(must(options.files->read("side.dat", 99))) : "";
            model.clips.resize(says("own") ? 1 : 0, must(ClipBuilder{.name = "own"}.build()));
            contents->model = must(std::move(model).build());
        }
        if (says("clip")) {
            contents->clips.push_back(says("null") ? nullptr : must(ClipBuilder{.name = "loose"}.build()));
        }
        if (says("warn")) {
            contents.warnings().push_back({.code = Code::unsupported, .cause = "left out"});
        }
        return contents;
    }

private:
    std::string signature_;
};

class HostReader : public testing::Test {
protected:
    Result<ModelPtr> model(std::string_view text) { return read_model(bytes_of(text), options); }
    Result<std::vector<ClipPtr>> clips(std::string_view text) { return read_clips(bytes_of(text), options); }

    WordReader reader{"words"};
    std::vector<const FormatReader*> readers{&reader};
    ReadOptions options{.file_name = "a.words", .readers = readers};
    TemporaryFolder folder;
};

TEST_F(HostReader, GivesAModelClipsOrBoth) {
    EXPECT_EQ(must(model("words model"))->skeleton().size(), 1U);
    EXPECT_EQ(must(clips("words clip")).at(0)->name(), "loose");
    for (const std::vector<ClipPtr>& both :
         {must(model("words model own clip"))->clips(), must(clips("words model own clip"))}) {
        ASSERT_EQ(both.size(), 2U);
        EXPECT_EQ(both[0]->name() + both[1]->name(), "ownloose");
    }
    EXPECT_TRUE(fails_with(model("words clip"), Code::unknown_format, {"Words motion, not a model"}));
    EXPECT_TRUE(fails_with(clips("words model"), Code::unknown_format, {"Words model with no clips"}));
    EXPECT_TRUE(fails_with(model("words"), Code::unknown_format, {"neither"}));
    EXPECT_TRUE(fails_with(model("other"), Code::unknown_format, {"PMX", "Words"}));
}

TEST_F(HostReader, ItsFaultsAndWarningsNameTheFile) {
    EXPECT_TRUE(fails_with(model("words error"), Code::malformed, {"a.words: word 2: as told"}));
    EXPECT_TRUE(fails_with(clips("words throw"), Code::host_failure, {"a.words", "gave up"}));
    EXPECT_TRUE(fails_with(model("puzzle"), Code::host_failure, {"a.words", "can't tell"}));
    EXPECT_TRUE(fails_with(clips("words null clip"), Code::host_failure, {"a.words", "null"}));
    EXPECT_TRUE(warns_with(model("words model warn"), Code::unsupported, "a.words: left out"));
    options.strict = true;
    EXPECT_TRUE(fails_with(clips("words clip warn"), Code::unsupported, {"a.words: left out"}));
    options.limits.max_file_bytes = 5;
    EXPECT_TRUE(fails_with(model("words model"), Code::limit_exceeded));
    readers[0] = nullptr;
    EXPECT_TRUE(fails_with(model("words"), Code::invalid_argument));
}

TEST_F(HostReader, ComesBeforeSinewsOwnFormatsAndZips) {
    for (const std::string& bytes : {Pmx{}.bytes() + "model", write_zip({{"model", ""}})}) {
        reader = WordReader{bytes.substr(0, 4)};
        EXPECT_TRUE(must(load_model(folder.write("a", bytes), options))->find_bone("root").valid());
        EXPECT_EQ(must(model(bytes))->metadata().format, "");
    }
    EXPECT_EQ(must(model(Pmx{}.bytes()))->metadata().format, "PMX 2.0");
}

TEST_F(HostReader, GetsTheOptionsAndTheFilesBesideItsOwnInAnyPack) {
    options = {.model_name = "second ", .texture_path = "skin.png", .readers = readers};
    const std::vector<ZipFile> files{
        {"m/hero.txt", "words model side"}, {"m/side.dat", "beside"}, {"wave.w", "words clip"}, {"notes.txt", "hello"}};
    for (const ZipFile& file : files) {
        folder.write("pack/" + file.name, file.content);
    }
    const std::string zip = folder.write("pack.zip", write_zip(files));
    for (const std::string& address : {folder.path("pack/m/hero.txt"), folder.path("pack"), zip}) {
        const ModelPtr hero = must(load_model(address, options));
        EXPECT_EQ(hero->metadata().name, "second skin.png");
        EXPECT_EQ(hero->metadata().comment, "beside");
    }
    EXPECT_EQ(must(load_clips(zip, options)).at(0)->name(), "loose");
    const Pack pack = must(Pack::open(zip, options));
    EXPECT_EQ(pack.models(), Strings{"m/hero.txt"});
    EXPECT_EQ(pack.motions(), Strings{"wave.w"});
    EXPECT_EQ(pack.readmes(), Strings{"notes.txt"});
}

TEST_F(HostReader, ACharacterKeepsTheListOfReaders) {
    std::function<void()> job;
    const Executor later = [&](std::function<void()> given) { job = std::move(given); };
    const Character character = must(Character::request(folder.write("a", "words model"), later, {.read = options}));
    readers[0] = nullptr;
    job();
    EXPECT_EQ(character.state(), Character::State::ready);
}

}  // namespace
}  // namespace sinew::test
