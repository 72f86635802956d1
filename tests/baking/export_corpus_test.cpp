// Published models, baked, written as glTF and read back. These need the corpus beside the project.

#include "tests/support/models.hpp"

#include <sinew/readers/gltf/export.hpp>
#include <sinew/readers/gltf/gltf.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/runtime/bake.hpp>
#include <sinew/runtime/instance.hpp>

#include <filesystem>

namespace sinew::test {
namespace {

float furthest_bone(const Instance& original, const Instance& exported) {
    float furthest = 0;
    for (std::size_t bone = 0; bone < original.model_matrices().size(); ++bone) {
        furthest = std::max(furthest, glm::distance(position_of(original.model_matrices()[bone]),
                                                    position_of(exported.model_matrices()[bone])));
    }
    return furthest;
}

class ExportedCorpus : public testing::Test {
protected:
    static std::string path(const std::string& file) { return SINEW_SOURCE_DIR "/../shared/corpus/" + file; }

    void SetUp() override {
        if (!std::filesystem::exists(path(""))) {
            GTEST_SKIP() << "there is no corpus";
        }
    }

    /// At rest, and at random times of each clip.
    void expect_same_bones(const ModelPtr& model, const std::vector<ClipPtr>& clips, int times) {
        std::vector<ClipPtr> baked;
        baked.reserve(clips.size());
        for (const ClipPtr& clip : clips) {
            baked.push_back(must(bake_keys(clip, model, {.endless_duration = 2})));
        }
        const ModelPtr copy = must(read_gltf(must(write_gltf(*model, {.clips = baked}))));
        ASSERT_GE(copy->skeleton().size(), model->skeleton().size());
        ASSERT_EQ(copy->clips().size(), clips.size());

        Instance original{model, {.springs = false}}, exported{copy, {.springs = false}};
        EXPECT_LE(furthest_bone(original, exported), 0.001F) << "at rest";
        for (std::size_t clip = 0; clip < clips.size(); ++clip) {
            EXPECT_EQ(copy->clips()[clip]->duration(), baked[clip]->duration());
            Instance playing{model, {.springs = false}};
            playing.play(clips[clip], {.playback = Playback::hold});
            exported.play(copy->clips()[clip]);
            float furthest = 0;
            for (int time = 0; time < times; ++time) {
                const double step = random_.number(0.9F, 1) * baked[clip]->duration() / static_cast<float>(times);
                playing.update(step);
                exported.update(step);
                furthest = std::max(furthest, furthest_bone(playing, exported));
            }
            EXPECT_LE(furthest, 0.001F) << clips[clip]->name();
        }
    }

private:
    Random random_{7};
};

TEST_F(ExportedCorpus, EveryModelKeepsItsBonesWithinAMillimetre) {
    int models = 0;
    for (const std::filesystem::path file : std::filesystem::recursive_directory_iterator{path("")}) {
        SCOPED_TRACE(file.string());
        // Another test sees to it that every model loads.
        if (const Result<ModelPtr> model =
                is_regular_file(file) ? load_model(file.string(), {}, {.missing_textures = MissingTextures::warn})
                                      : Result<ModelPtr>{Diagnostic{}}) {
            ++models;
            expect_same_bones(*model, (*model)->clips(), 100);
        }
    }
    EXPECT_GT(models, 0);
}

TEST_F(ExportedCorpus, GeneStartsHerDanceWithinAMillimetre) {
    ClipBuilder dance = must(load_clips(path("mmd/wavefile/wavefile_v2.vmd"))).front()->edit();
    dance.duration = 10;
    expect_same_bones(must(load_model(path("mmd/gene/Gene_light.pmx"))), {must(dance.build())}, 1000);
}

}  // namespace
}  // namespace sinew::test
