// Physics on whole characters. Gene, a published model with 87 bodies, needs the corpus beside the project.

#include "src/floats.hpp"
#include "tests/integration/sample.hpp"
#include "tests/support/frame_times.hpp"

#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/surroundings.hpp>

#include <filesystem>
#include <future>

namespace sinew::test {
namespace {

constexpr std::array frame_rates{30.0, 60.0, 144.0, FrameTimes::uneven};

/// The RMS distance of the hair's tip from its mean place on the head, at the times that all rates share.
float swing_on_the_walk(double rate) {
    Instance instance{sample_model("pmx"), {.physics = bullet_physics()}};
    instance.play(sample_clip("pmx", "walk"), {.loop = true});
    instance.evaluate();
    glm::vec3 sum{0.0F};
    float squares = 0.0F;
    float count = 0.0F;
    for (FrameTimes times{rate}; times.now() < 12.0;) {
        instance.update(times.next());
        if (times.is_shared() && times.now() > 1.9) {
            const glm::vec3 tip = glm::inverse(matrix(instance, "head")) * matrix(instance, "ponytail_5")[3];
            sum += tip;
            squares += glm::dot(tip, tip);
            count += 1.0F;
        }
    }
    return std::sqrt(squares / count - glm::dot(sum, sum) / (count * count));
}

TEST(SampleWalk, HairSwingsAsFarAtAnyFrameRate) {
    std::vector<float> swings;
    for (const double rate : frame_rates) {
        swings.push_back(swing_on_the_walk(rate));
        RecordProperty("rms_mm_at_" + std::to_string(std::lround(rate)), std::to_string(swings.back() * 1000.0F));
        EXPECT_GT(swings.back(), 0.002F) << rate;
    }
    EXPECT_LT(std::ranges::max(swings), 1.15F * std::ranges::min(swings));
}

class GeneDance : public testing::Test {
protected:
    void SetUp() override {
        const std::string folder = SINEW_SOURCE_DIR "/../shared/corpus/mmd/";
        if (!std::filesystem::exists(folder)) {
            GTEST_SKIP() << "the corpus is absent";
        }
        gene = must(load_model(folder + "gene/Gene_light.pmx"));
        dance = must(load_clips(folder + "wavefile/wavefile_v2.vmd")).front();
        hips = gene->find_bone("下半身");
        rest = gene->skeleton().rest_matrices();
    }

    /// How much further from the hips the bone is than at rest.
    [[nodiscard]] float stretch_of(std::span<const glm::mat4> matrices, std::size_t bone) const {
        return glm::distance(matrices[bone][3], matrices[hips][3]) - glm::distance(rest[bone][3], rest[hips][3]);
    }

    [[nodiscard]] bool is_hanging_weight(std::size_t bone) const { return position_of(rest[bone]).y < -5.0F; }

    /// A seek, a stall or a teleport. Returns the seconds that it adds to the frame.
    double upset(Instance& instance, std::size_t kind, Random& random) const {
        if (kind == 0) {
            instance.animator().seek(static_cast<double>(random.number(0.0F, dance->duration())));
        } else if (kind == 1) {
            const glm::dvec3 place{random.vector(-1e7F, 1e7F) * glm::vec3{1, 0, 1}};
            instance.teleport({place, turn(random.number(-3, 3), y_axis), random.number(0.5F, 2.0F)});
        }
        return kind == 2 ? static_cast<double>(random.number(0.3F, 3.0F)) : 0.0;
    }

    /// Over the length of the dance, on the ground. It is not finite if a bone ever wasn't.
    [[nodiscard]] float furthest_stretch_when_upset(double rate) const {
        constexpr int upsets = 100;
        const Surroundings world{.ground = GroundPoint{}};
        const auto duration = static_cast<double>(dance->duration());
        Instance instance{gene, {.physics = bullet_physics()}};
        instance.rig_solver().set_surroundings(&world);
        instance.play(dance, {.loop = true});
        Random random{static_cast<unsigned>(rate)};
        int done = 0;
        float furthest = 0.0F;
        for (FrameTimes times{rate}; times.now() < duration;) {
            double seconds = times.next();
            if (times.now() > duration * (done + 0.5) / upsets) {
                seconds += upset(instance, random.below(3), random);
                ++done;
            }
            instance.update(seconds);
            for (const RigidBody& body : gene->rig().bodies) {
                if (body.is_simulated() && body.bone.valid() && !is_hanging_weight(body.bone) &&
                    !std::isnan(furthest)) {
                    furthest = std::max(stretch_of(instance.model_matrices(), body.bone), furthest);
                }
            }
        }
        EXPECT_EQ(done, upsets);
        EXPECT_EQ(instance.rig_solver().blow_up_count(), 0U) << rate;
        return furthest;
    }

    ModelPtr gene;
    ClipPtr dance;
    BoneIndex hips;
    std::span<const glm::mat4> rest;
};

TEST_F(GeneDance, SurvivesSeeksStallsAndTeleportsAtAnyFrameRate) {
    std::vector<std::future<float>> runs;
    runs.reserve(frame_rates.size());
    for (const double rate : frame_rates) {
        runs.push_back(std::async(std::launch::async, [this, rate] { return furthest_stretch_when_upset(rate); }));
    }
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const float furthest = runs[index].get();
        EXPECT_LT(furthest, 0.5F) << frame_rates[index];
        RecordProperty("furthest_metres_at_" + std::to_string(std::lround(frame_rates[index])),
                       std::to_string(furthest));
    }
}

TEST_F(GeneDance, HairAndCoatSwingButStayWithHer) {
    Instance simulated{gene, {.physics = bullet_physics()}};
    Instance keyed{gene};
    simulated.play(dance);
    keyed.play(dance);

    std::vector<float> swing(rest.size());
    std::vector<float> stretch(rest.size());
    std::vector<SkinnedVertex> vertices(gene->mesh().vertices.size());
    for (int frame = 0; frame <= static_cast<int>(dance->duration() * 60.0F); ++frame) {
        simulated.update(1.0 / 60.0);
        keyed.update(1.0 / 60.0);
        const std::span<const glm::mat4> matrices = simulated.model_matrices();
        for (std::size_t bone = 0; bone < rest.size(); ++bone) {
            ASSERT_TRUE(detail::is_finite(matrices[bone])) << "bone " << bone << " in frame " << frame;
            swing[bone] = std::max(swing[bone], glm::distance(matrices[bone][3], keyed.model_matrices()[bone][3]));
            stretch[bone] = std::max(stretch[bone], stretch_of(matrices, bone));
        }
        if (frame % 120 == 0) {
            simulated.skin(vertices);
            ASSERT_EQ(detail::first_not_finite(vertices), vertices.size()) << "frame " << frame;
        }
    }

    int swinging = 0;
    float furthest = 0.0F;
    for (std::size_t bone = 0; bone < rest.size(); ++bone) {
        if (swing[bone] > 0.01F && !is_hanging_weight(bone)) {
            ++swinging;
            furthest = std::max(furthest, stretch[bone]);
            EXPECT_LT(stretch[bone], 0.5F) << gene->skeleton().bones()[bone].name;
        }
    }
    EXPECT_GE(swinging, 50);  // In saba, 62 bones swing.
    RecordProperty("swinging_bones", swinging);
    RecordProperty("furthest_metres", std::to_string(furthest));
}

}  // namespace
}  // namespace sinew::test
