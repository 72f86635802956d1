#include "src/text.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/temporary_folder.hpp"

#include <sinew/assembly/assembler.hpp>
#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/outfit_sources.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>

#include <set>

namespace sinew::test {
namespace {

std::string asset(const std::string& name) { return SINEW_SOURCE_DIR "/examples/assets/" + name; }

/// The bits of the matrices, morph weights and skinned vertices: at rest, and some way into each clip.
std::string performance_of(const ModelPtr& model) {
    std::string bits;
    Instance instance{model, {.physics = bullet_physics()}};
    std::vector<SkinnedVertex> vertices(model->mesh().vertices.size());
    const auto add = [&](auto items) { bits.append(reinterpret_cast<const char*>(items.data()), items.size_bytes()); };
    const auto add_frame = [&](double seconds) {
        instance.update(seconds);
        instance.skin(vertices);
        add(instance.model_matrices());
        add(instance.morph_weights());
        add(std::span{vertices});
    };
    add_frame(0.0);
    for (const ClipPtr& clip : model->clips()) {
        instance.play(clip, {.start = 0.4 * clip->duration()});
        add_frame(0.02);
    }
    return bits;
}

void expect_same_when_baked(const ModelPtr& source) {
    const Bytes bytes = must(write_baked(*source));
    const ModelPtr loaded = must(read_model(bytes));
    EXPECT_TRUE(performance_of(loaded) == performance_of(source));
    EXPECT_TRUE(must(write_baked(*loaded)) == bytes);
}

ModelPtr with_motion(const Model& model, const std::vector<ClipPtr>& clips) {
    ModelBuilder parts = model.edit();
    parts.clips.insert(parts.clips.end(), clips.begin(), clips.end());
    return must(std::move(parts).build());
}

TEST(BakedSample, PlaysAsEachSourceDoes) {
    expect_same_when_baked(must(load_model(asset("sample.glb"))));
    expect_same_when_baked(must(load_model(asset("sample.bbmodel"))));
    expect_same_when_baked(with_motion(*must(load_model(asset("sample.pmx"))), must(load_clips(asset("run.vmd")))));
    const Outfit outfit = must(load_located_outfit(asset("wizard.outfit.json")));
    expect_same_when_baked(must(assemble(outfit, must(load_sources(outfit))))->model);
}

TEST(BakedSample, IsKnownByItsContentAndInAPack) {
    const TemporaryFolder folder;
    const ModelPtr source = must(load_model(asset("sample.glb")));
    for (const char* name : {"hero.pmx", "hero.sinew"}) {
        must(save_baked(folder.path(name), *source, {.deflate = true}));
        EXPECT_EQ(must(load_clips(folder.path(name))).size(), source->clips().size());
        EXPECT_EQ(must(load_model(folder.path()))->skeleton().size(), source->skeleton().size());
        std::filesystem::remove(folder.path(name));
    }
}

TEST(BakedSample, KeepsItsTermsOnceBesideTheirFile) {
    const TemporaryFolder folder;
    const std::string path = folder.path("hero.sinew");
    folder.write("terms.txt", "Of the file.");
    must(save_baked(path, *must(ModelBuilder{.metadata = {.terms = "Its own."}}.build())));
    for (int round = 0; round < 2; ++round) {
        const ModelPtr model = must(load_model(path, {}, {.fetch_files = true}));
        EXPECT_EQ(model->metadata().terms, "Of the file.\n\nIts own.");
        must(save_baked(path, *model));
    }
}

TEST(BakedCorpus, EveryModelPlaysToTheSameBits) {
    const std::filesystem::path corpus = SINEW_SOURCE_DIR "/../shared/corpus";
    if (!std::filesystem::exists(corpus)) {
        GTEST_SKIP() << "there is no corpus";
    }
    const std::set<std::string> extensions{".pmx",  ".pmd",     ".gltf", ".glb", ".vrm",
                                           ".vrma", ".bbmodel", ".json", ".zip"};
    const std::vector<ClipPtr> dance = must(load_clips((corpus / "mmd/wavefile/wavefile_v2.vmd").string()));
    int models = 0;
    for (const std::filesystem::path path : std::filesystem::recursive_directory_iterator{corpus}) {
        const std::string extension = detail::ascii_lower(path.extension().string());
        if (!extensions.contains(extension) || path.stem().extension() == ".animation") {
            continue;
        }
        SCOPED_TRACE(path);
        const Result<ModelPtr> model =
            load_model(path.string(), {}, {.fetch_files = true, .missing_textures = MissingTextures::warn});
        if (!fails_with(model, Code::unsupported, {"draco"})) {
            expect_same_when_baked(extension.starts_with(".pm") ? with_motion(*must(model), dance) : must(model));
            ++models;
        }
    }
    EXPECT_GT(models, 0);
}

}  // namespace
}  // namespace sinew::test
