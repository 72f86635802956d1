// Retargeting between real files: the sample in its three formats, and the corpus if it is beside the project.

#include "tests/humanoid/bodies.hpp"

#include <sinew/readers/load.hpp>
#include <sinew/readers/mmd/standard_skeleton.hpp>

#include <filesystem>

namespace sinew::test {
namespace {

Humanoid humanoid_at(const std::string& path) { return must(Humanoid::create(must(load_model(path)))); }

void expect_faithful(const ClipPtr& clip, const Humanoid& source, const Humanoid& target) {
    const Errors plain = compare(clip, source, target);
    const Errors corrected = compare(clip, source, target, {.correct_feet = true});
    EXPECT_LT(plain.degrees, 5.0F);
    EXPECT_LT(corrected.stretch, 0.01F);
    EXPECT_LT(corrected.planted_foot, 0.03F);
    EXPECT_GT(corrected.planted_count, 10);
    testing::Test::RecordProperty("stretch", std::to_string(corrected.stretch));
    testing::Test::RecordProperty("degrees", std::to_string(plain.degrees));
    testing::Test::RecordProperty("planted_foot", std::to_string(plain.planted_foot));
    testing::Test::RecordProperty("corrected_degrees", std::to_string(corrected.degrees));
    testing::Test::RecordProperty("corrected_planted_foot", std::to_string(corrected.planted_foot));
}

const std::string assets = SINEW_SOURCE_DIR "/examples/assets/";

TEST(RetargetSample, WalksAlikeFromEachFormatToEachOther) {
    const std::array bodies{humanoid_at(assets + "sample.pmx"), humanoid_at(assets + "sample.glb"),
                            humanoid_at(assets + "sample.bbmodel")};
    for (const Humanoid& source : bodies) {
        const ClipPtr own = source.model().find_clip("walk");
        const ClipPtr walk = own ? own : must(load_clips(assets + "walk.vmd")).front();
        for (const Humanoid& target : bodies) {
            SCOPED_TRACE(source.model().metadata().format + " to " + target.model().metadata().format);
            EXPECT_LT(compare(walk, source, target).degrees, 1.5F);
            Actor original{source, walk};
            Actor copy{target, must(retarget(walk, source, target))};
            for (const BoneRole role : {BoneRole::head, BoneRole::left_hand, BoneRole::right_foot}) {
                EXPECT_TRUE(near(copy.at(0.3).place(role), original.at(0.3).place(role), 2e-3F)) << to_string(role);
            }
        }
    }
}

class RetargetCorpus : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(corpus)) {
            GTEST_SKIP() << "the corpus is absent";
        }
    }

    [[nodiscard]] Humanoid gene() const { return humanoid_at(corpus + "mmd/gene/Gene_light.pmx"); }
    [[nodiscard]] Humanoid knight() const { return humanoid_at(corpus + "gltf/kaykit/Knight.glb"); }

    /// Whole only where the code is optimised.
    [[nodiscard]] ClipPtr dance() const {
        ClipBuilder clip = must(load_clips(corpus + "mmd/wavefile/wavefile_v2.vmd")).front()->edit();
#ifndef NDEBUG
        clip.duration = 10.0F;
#endif
        return must(clip.build());
    }

    const std::string corpus = SINEW_SOURCE_DIR "/../shared/corpus/";
};

TEST_F(RetargetCorpus, TheKnightDancesAsGeneDoes) { expect_faithful(dance(), gene(), knight()); }

TEST_F(RetargetCorpus, TheWitchDancesAsGeneDoes) {
    expect_faithful(dance(), gene(), humanoid_at(corpus + "gltf/modular-women/Witch.gltf"));
}

TEST_F(RetargetCorpus, GodetteDancesAsGeneDoes) {
    expect_faithful(dance(), gene(), humanoid_at(corpus + "gltf/godette/Godette_vrm_v4.vrm"));
}

TEST_F(RetargetCorpus, TheDanceNeedsNoModelOfItsOwn) {
    expect_faithful(dance(), must(Humanoid::create(must(make_standard_mmd_skeleton()))),
                    humanoid_at(assets + "sample.glb"));
}

TEST_F(RetargetCorpus, AVrmaIsItsOwnSource) {
    const Humanoid source = humanoid_at(corpus + "gltf/vrma/idle_loop.vrma");
    EXPECT_LT(compare(source.model().clips().front(), source, knight()).degrees, 5.0F);
}

TEST_F(RetargetCorpus, GeneWalksAsTheKnightDoes) {
    const Humanoid source = knight();
    expect_faithful(source.model().find_clip("Walking_A"), source, gene());
}

TEST_F(RetargetCorpus, TheKnightInDisguiseWalksExactlyAsHimself) {
    const Humanoid source = knight();
    for (const char* name : {"Walking_A", "Walking_B", "Walking_C"}) {
        const float gap = worst_gap_at_keys(source.model().find_clip(name), source, disguised(source, 5));
        EXPECT_LT(gap, 1e-4F) << name;
        RecordProperty(name, std::to_string(gap * 1000.0F) + " mm");
    }
}

}  // namespace
}  // namespace sinew::test
