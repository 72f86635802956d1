#include "tests/support/allocation_counter.hpp"
#include "tests/support/models.hpp"

#include <sinew/runtime/crowd.hpp>
#include <sinew/runtime/transfer.hpp>

#include <thread>

namespace sinew::test {
namespace {

constexpr double tick = 0.125;

/// A chain of bones, whose clip moves the first along x at a metre a second, with a step at 0.3 s.
ModelPtr slider(std::size_t bone_count) {
    ModelBuilder builder;
    for (BoneIndex parent; builder.bones.size() < bone_count;) {
        parent = add_bone(builder, std::to_string(builder.bones.size()), parent);
    }
    builder.rig.anchors.push_back({"seat", BoneIndex{0}});
    builder.clips.push_back(must(ClipBuilder{
        .name = "slide",
        .channels = {linear_channel("0", Property::translation, {0, 100}, {0, 0, 0, 100, 0, 0})},
        .events = {{0.3F, "step"}}}.build()));
    return must(builder.build());
}

Instance sliding(const ModelPtr& model, double start = 0.0, const InstanceOptions& options = {}) {
    Instance instance{model, options};
    instance.play(model->clips()[0], {.start = start});
    return instance;
}

float shown_x(const Crowd& crowd, MemberIndex member) { return crowd.palette(member)[0][3].x; }

void on_two_threads(std::size_t count, const RangeJob& job) {
    const std::jthread other{job, 0, count / 3};
    job(count / 3, count);
}

TEST(Crowd, KeepsThePalettesOfEachModelTogetherAsMembersComeAndGo) {
    const ModelPtr small = slider(2);
    const ModelPtr large = slider(3);
    Crowd crowd;
    const std::vector members{crowd.add(sliding(small, 1)), crowd.add(sliding(large, 2)), crowd.add(sliding(small, 3))};
    EXPECT_TRUE(crowd.palettes().empty());
    crowd.update(tick);
    ASSERT_EQ(crowd.batches().size(), 2U);
    const CrowdBatch& first = crowd.batches()[0];
    EXPECT_EQ(first.model, small.get());
    EXPECT_EQ((std::vector(first.members.begin(), first.members.end())), (std::vector{members[0], members[2]}));
    std::vector<float> places;
    for (const glm::mat4& matrix : crowd.palettes()) {
        places.push_back(std::round(matrix[3].x - 0.125F));
    }
    EXPECT_EQ(places, (std::vector<float>{1, 1, 3, 3, 2, 2, 2}));
    EXPECT_EQ(crowd.batches()[1].palettes.data(), &crowd.palettes()[4]);

    EXPECT_DOUBLE_EQ(crowd.remove(members[0]).animator().clock(), tick);
    EXPECT_FALSE(crowd.contains(members[0]));
    EXPECT_TRUE(crowd.batches().empty());
    Instance dressed{large};
    must(transfer_state(crowd[members[2]], dressed));
    crowd.replace(members[2], std::move(dressed));
    crowd.update(tick);
    EXPECT_EQ(crowd.size(), 2U);
    EXPECT_EQ(crowd.batches().size(), 1U);
    EXPECT_FLOAT_EQ(shown_x(crowd, members[2]), 3.25F);
    EXPECT_EQ(crowd.add(sliding(small)), members[0]);
}

TEST(Crowd, GivesTheSameBitsOnTwoThreadsAsOnOneWithRidersAndIntervals) {
    const ModelPtr model = slider(4);
    std::array<Crowd, 2> crowds;
    for (Crowd& crowd : crowds) {
        for (std::size_t index = 0; index < 90; ++index) {
            const MemberIndex member = crowd.add(sliding(model, 0.37 * static_cast<double>(index)));
            crowd.set_update_interval(member, static_cast<std::uint8_t>(index % 4));
        }
        must(crowd[MemberIndex{1}].ride(crowd[MemberIndex{89}], AnchorIndex{0}));
    }
    for (int frame = 1; frame <= 10; ++frame) {
        crowds[0].update(tick);
        crowds[1].update(tick, on_two_threads);
        ASSERT_TRUE(std::ranges::equal(crowds[0].palettes(), crowds[1].palettes()));
        EXPECT_FLOAT_EQ(shown_x(crowds[1], MemberIndex{1}), static_cast<float>(0.37 + frame * tick));
    }
}

struct PoseCounter : InstanceHooks {
    void after_animation(Pose& /*pose*/) noexcept override { ++count; }
    int count = 0;
};

TEST(Crowd, SlowMembersTakeTurnsGlideEvenlyAndKeepExactTime) {
    const ModelPtr model = slider(1);
    PoseCounter poses;
    Crowd crowd;
    for (int index = 0; index < 12; ++index) {
        crowd.set_update_interval(crowd.add(sliding(model, 0.0, {.hooks = &poses})), 4);
    }
    crowd.update(tick);
    for (int frame = 2; frame < 20; ++frame) {
        poses.count = 0;
        if (frame == 12) {
            crowd.add(sliding(model));  // A new layout must not disturb the glide.
        }
        crowd.update(tick);
        EXPECT_EQ(poses.count, 3);
        for (std::size_t index = 0; index < 12; ++index) {
            const Animator& animator = crowd[MemberIndex{index}].animator();
            EXPECT_DOUBLE_EQ(animator.time(), frame * tick);
            EXPECT_EQ(animator.events().size(), frame == 3 ? 1U : 0U);
            if (frame > 8) {
                EXPECT_NEAR(shown_x(crowd, MemberIndex{index}), (frame - 3) * tick, 1e-5);
            }
        }
    }
}

TEST(Crowd, ASeekOrATeleportShowsAtOnce) {
    Crowd crowd;
    const MemberIndex member = crowd.add(sliding(slider(1)));
    crowd.set_update_interval(member, 100);
    crowd.update(tick);
    crowd[member].animator().seek(50);
    crowd.update(tick);
    EXPECT_FLOAT_EQ(shown_x(crowd, member), 50.125F);
    crowd[member].teleport({});
    crowd.update(tick);
    EXPECT_FLOAT_EQ(shown_x(crowd, member), 50.25F);
}

TEST(Crowd, ASteadyUpdateAllocatesNothing) {
    Crowd crowd;
    const MemberIndex member = crowd.add(sliding(slider(3)));
    const ParallelFor in_turn = [](std::size_t count, const RangeJob& job) { job(0, count); };
    crowd.update(tick);
    const AllocationCounter allocations;
    for (std::uint8_t interval = 1; interval < 5; ++interval) {
        crowd.set_update_interval(member, interval);
        crowd.update(tick, in_turn);
    }
    EXPECT_EQ(allocations.count(), 0U);
}

TEST(Crowd, RidersKeepUpWithACarrierThatIsMovedButSeldomPosed) {
    Crowd crowd;
    const MemberIndex horse = crowd.add(Instance{slider(1)});
    Instance knight{slider(1)};
    Instance sword{slider(1)};
    must(knight.ride(crowd[horse], AnchorIndex{0}));
    must(sword.ride(knight, AnchorIndex{0}));
    crowd.set_update_interval(horse, 4);
    for (int frame = 0; frame < 6; ++frame) {
        crowd[horse].set_placement({{frame, 0, 0}});
        crowd.update(tick);
        EXPECT_EQ(sword.placement().position.x, frame);
    }
}

}  // namespace
}  // namespace sinew::test
