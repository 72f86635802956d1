// The sample character through the readers and the runtime. Its generator shares no code with them,
// and solves the legs in closed form, so each file is a second opinion on the others.

#include "tests/integration/sample.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/expect.hpp"

#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <limits>
#include <string>
#include <vector>

namespace sinew::test {
namespace {

constexpr double key_seconds = 1.0 / 30.0;
constexpr float millimetre = 0.001F;

/// As examples/README.md gives them.
struct ClipFacts {
    const char* name;
    int frames;
    float ground_speed;
    int last_planted_frame;  ///< From frame 4 to this one, the left toes are flat on the floor.
};
constexpr std::array clips{ClipFacts{"idle", 120, 0.0F, 42}, ClipFacts{"walk", 30, 0.85F, 10},
                           ClipFacts{"run", 20, 2.25F, 7}, ClipFacts{"jump", 30, 0.0F, 9},
                           ClipFacts{"wave", 48, 0.0F, 48}};

Instance playing(const std::string& format, const std::string& clip, const InstanceOptions& options = {}) {
    Instance instance{sample_model(format), options};
    instance.play(sample_clip(format, clip), {.loop = true});
    instance.evaluate();
    return instance;
}

/// In the file's order.
std::vector<glm::vec3> skinned(const Instance& instance) {
    const Vertices& vertices = instance.model().mesh().vertices;
    std::vector<SkinnedVertex> out(vertices.size());
    instance.skin(out);
    std::vector<glm::vec3> positions(out.size());
    for (std::size_t vertex = 0; vertex < out.size(); ++vertex) {
        positions.at(vertices.source_indices[vertex]) = out[vertex].position;
    }
    return positions;
}

/// The names of all bones that `wanted` accepts, from the list that every format shares.
std::vector<std::string> bone_names(bool (*wanted)(const std::string&)) {
    std::vector<std::string> all{"root",       "hips",       "spine",      "chest",      "neck",      "head",
                                 "ponytail_1", "ponytail_2", "ponytail_3", "ponytail_4", "ponytail_5"};
    for (const std::string stem : {"shoulder", "upper_arm", "lower_arm", "hand", "upper_leg", "lower_leg", "foot",
                                   "toes", "lock_1", "lock_2", "lock_3"}) {
        all.insert(all.end(), {stem + ".L", stem + ".R"});
    }
    std::erase_if(all, [&](const std::string& name) { return !wanted(name); });
    return all;
}

bool is_any(const std::string& /*name*/) { return true; }
bool is_hair(const std::string& name) { return name.starts_with("ponytail") || name.starts_with("lock"); }
bool is_leg(const std::string& name) {
    return name.starts_with("lower_leg") || name.starts_with("foot") || name.starts_with("toes");
}
bool is_body(const std::string& name) { return !is_hair(name); }
bool is_upper_body(const std::string& name) { return is_body(name) && !is_leg(name); }

/// The furthest that the same joint of two instances is apart, over some frames.
float largest_gap(Instance first, Instance second, const std::vector<std::string>& bones, int frames) {
    float gap = 0.0F;
    for (int frame = 0; frame < frames; ++frame) {
        for (const std::string& bone : bones) {
            const float distance = glm::distance(joint(first, bone), joint(second, bone));
            gap = std::isnan(gap) || distance < gap ? gap : distance;
        }
        first.update(key_seconds);
        second.update(key_seconds);
    }
    return gap;
}

class SampleFormat : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Each, SampleFormat, testing::Values("pmx", "glb", "bbmodel"),
                         [](const auto& format) { return format.param; });

TEST_P(SampleFormat, LoadsWithNoWarningAndStandsOnTheFloorFacingForward) {
    const auto model = load_model(asset("sample." + GetParam()), {.strict = true});
    ASSERT_TRUE(model) << model.error().message();
    EXPECT_TRUE(model.warnings().empty());
    EXPECT_FALSE((*model)->textures().empty());

    // The generator's own figures.
    const Instance rest{*model};
    EXPECT_TRUE(near(joint(rest, "head"), {0.0F, 1.08F, -0.005F}, 0.1F * millimetre));
    EXPECT_TRUE(near(joint(rest, "toes.L"), {0.068F, 0.02F, 0.075F}, 0.1F * millimetre));
}

TEST_P(SampleFormat, HasTheSharedBonesAndClips) {
    const ModelPtr model = sample_model(GetParam());
    for (const std::string& name : bone_names(is_any)) {
        EXPECT_TRUE(model->find_bone(name).valid()) << name;
    }
    for (const ClipFacts& facts : clips) {
        const ClipPtr clip = sample_clip(GetParam(), facts.name);
        EXPECT_NEAR(clip->duration(), facts.frames * key_seconds, 1e-4) << facts.name;
        EXPECT_EQ(Binding(*model, clip).unmatched(), std::vector<std::string>{}) << facts.name;
    }
}

TEST_P(SampleFormat, ClipsEndWhereTheyBegan) {
    for (const ClipFacts& facts : clips) {
        Instance at_end = playing(GetParam(), facts.name);
        at_end.update(facts.frames * key_seconds - 1e-5);
        EXPECT_LT(largest_gap(playing(GetParam(), facts.name), std::move(at_end), bone_names(is_any), 1),
                  0.5F * millimetre)
            << facts.name;
    }
}

TEST_P(SampleFormat, APlantedFootStaysOnTheFloorAndMovesWithIt) {
    for (const ClipFacts& facts : clips) {
        Instance instance = playing(GetParam(), facts.name);
        instance.update(4 * key_seconds);
        const glm::vec3 planted = joint(instance, "toes.L");
        EXPECT_NEAR(planted.y, 0.02F, millimetre) << facts.name;
        for (int frame = 1; frame <= facts.last_planted_frame - 4; ++frame) {
            instance.update(key_seconds);
            const glm::vec3 ground{0.0F, 0.0F, frame * key_seconds * -facts.ground_speed};
            EXPECT_TRUE(near(joint(instance, "toes.L"), planted + ground, millimetre)) << facts.name << " " << frame;
        }
    }
}

TEST_P(SampleFormat, AWalkingSoleAlwaysTouchesTheFloor) {
    Instance instance = playing(GetParam(), "walk");
    for (int frame = 0; frame < 30; ++frame) {
        const std::vector<glm::vec3> positions = skinned(instance);
        EXPECT_NEAR(std::ranges::min(positions, {}, [](const glm::vec3& position) { return position.y; }).y, 0.0F,
                    millimetre)
            << frame;
        instance.update(key_seconds);
    }
}

TEST_P(SampleFormat, ASteadyFrameAllocatesNothing) {
    Instance instance = playing(GetParam(), "run");
    std::vector<SkinnedVertex> vertices(instance.model().mesh().vertices.size());
    const AllocationCounter allocations;
    for (int frame = 0; frame < 50; ++frame) {
        instance.update(1.0 / 60.0);
        instance.skin(vertices);
    }
    EXPECT_EQ(allocations.count(), 0U);
}

TEST(Sample, IkInThePmxAgreesWithThePlainKeysOfTheGlb) {
    for (const ClipFacts& facts : clips) {
        const auto gap = [&](bool (*wanted)(const std::string&)) {
            return largest_gap(playing("pmx", facts.name), playing("glb", facts.name), bone_names(wanted),
                               facts.frames);
        };
        EXPECT_LT(gap(is_upper_body), 0.05F * millimetre) << facts.name;
        EXPECT_LT(gap(is_leg), 0.5F * millimetre) << facts.name;
    }
}

TEST(Sample, WithoutIkThePmxLegsDoNotWalk) {
    Instance stiff = playing("pmx", "walk");
    for (std::size_t chain = 0; chain < stiff.model().rig().ik_chains.size(); ++chain) {
        stiff.overrides().set_ik(IkChainIndex{chain}, 0.0F);
    }
    EXPECT_GT(largest_gap(std::move(stiff), playing("glb", "walk"), bone_names(is_leg), 30), 0.2F);
}

TEST(Sample, EulerKeysInTheBbmodelAgreeWithTheGlb) {
    for (const ClipFacts& facts : clips) {
        EXPECT_LT(
            largest_gap(playing("bbmodel", facts.name), playing("glb", facts.name), bone_names(is_body), facts.frames),
            0.5F * millimetre)
            << facts.name;
    }
}

TEST(Sample, AVmdPlaysOnTheOtherSkeletonsByBoneNames) {
    // The bbmodel's arms have rest rotations, and the PMX's have none.
    for (const std::string format : {"glb", "bbmodel"}) {
        Instance other{sample_model(format)};
        const Binding binding = other.play(sample_clip("pmx", "run"), {.loop = true});
        EXPECT_EQ(std::ranges::count(binding.unmatched(), "leg_ik.L"), 1) << format;
        other.evaluate();
        EXPECT_LT(largest_gap(std::move(other), playing("pmx", "run"), bone_names(is_upper_body), 20),
                  0.2F * millimetre)
            << format;
    }
}

TEST(Sample, MolangSwaysTheBlockyPonytail) {
    // The key is "math.sin(query.anim_time * 360 - 0) * 5" about Z, which the half turn negates.
    Instance instance = playing("bbmodel", "walk");
    instance.update(0.25);
    const glm::vec3 angles = instance.pose().euler(instance.model().find_bone("ponytail_1"));
    EXPECT_NEAR(angles.z, glm::radians(-5.0F), 1e-4F);
}

TEST(Sample, HairSwingsButKeepsItsShapeAndStaysOutOfTheHead) {
    Instance instance = playing("pmx", "run", {.physics = bullet_physics()});
    const Instance rest{sample_model("pmx")};
    const auto from_head = [](const Instance& posed, const std::string& name) {
        return glm::vec3{glm::inverse(matrix(posed, "head")) * matrix(posed, name)[3]};
    };
    const glm::vec3 skull{0.0F, 0.135F, 0.005F};
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high = -low;
    for (int frame = 0; frame < 600; ++frame) {
        instance.update(1.0 / 60.0);
        for (const std::string& name : bone_names(is_hair)) {
            // Both fail on a number that is not finite.
            ASSERT_LT(glm::distance(from_head(instance, name), from_head(rest, name)), 0.3F) << name << " " << frame;
            ASSERT_GT(glm::distance(from_head(instance, name), skull), 0.15F) << name << " " << frame;
        }
        if (frame >= 300) {
            low = glm::min(low, from_head(instance, "ponytail_5"));
            high = glm::max(high, from_head(instance, "ponytail_5"));
        }
    }
    EXPECT_GT(glm::distance(low, high), 0.05F);
}

TEST(Sample, EachMorphMovesOnlyTheFaceAndAlikeInPmxAndGlb) {
    const auto morphed = [](const std::string& format, const std::string& morph) {
        Instance instance{sample_model(format)};
        const MorphIndex index = instance.model().find_morph(morph);
        if (!index.valid()) {
            throw std::runtime_error("no morph is named " + morph);
        }
        instance.overrides().set_morph(index, 1.0F);
        instance.evaluate();
        return skinned(instance);
    };
    const std::vector<glm::vec3> rest = skinned(Instance{sample_model("pmx")});
    for (const std::string morph : {"blink", "smile", "aa", "joy"}) {
        const std::vector<glm::vec3> pmx = morphed("pmx", morph);
        const std::vector<glm::vec3> glb = morphed("glb", morph);
        ASSERT_EQ(pmx.size(), glb.size());
        float furthest = 0.0F;
        for (std::size_t vertex = 0; vertex < rest.size(); ++vertex) {
            ASSERT_TRUE(near(pmx[vertex], glb[vertex])) << morph << " " << vertex;
            const bool is_on_face = glm::distance(rest[vertex], {0.0F, 1.17F, 0.14F}) < 0.14F;
            const float moved = glm::distance(pmx[vertex], rest[vertex]);
            ASSERT_TRUE(is_on_face || moved < 1e-6F) << morph << " " << vertex;
            furthest = std::max(furthest, moved);
        }
        EXPECT_GT(furthest, 10.0F * millimetre) << morph;
    }
}

TEST(Sample, SheBlinksWhileIdle) {
    for (const std::string format : {"pmx", "glb"}) {
        Instance instance = playing(format, "idle");
        const MorphIndex blink = instance.model().find_morph("blink");
        ASSERT_TRUE(blink.valid());
        EXPECT_EQ(instance.morph_weights()[blink], 0.0F) << format;
        instance.update(38 * key_seconds);
        EXPECT_NEAR(instance.morph_weights()[blink], 1.0F, 1e-3F) << format;
    }
}

}  // namespace
}  // namespace sinew::test
