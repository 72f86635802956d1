// Expected values are those of a twin that never changed its model.

#include "tests/support/models.hpp"

#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/transfer.hpp>

namespace sinew::test {
namespace {

enum class Hair : std::uint8_t { springs, bodies, ragdoll };

constexpr BoneIndex head{0};
constexpr double frame = 1.0 / 47.0;  // No whole number of steps.

/// Two links of 0.3 m that hang from the head, and end in the bone `name`.
void add_strand(ModelBuilder& builder, Hair hair, const std::string& name, glm::vec3 place) {
    constexpr glm::vec3 link{0, -0.3F, 0};
    BoneIndex bone = add_bone(builder, name + " 0", head, place);
    Rig& rig = builder.rig;
    BodyIndex holder{0};
    for (const char* const next : {" 1", ""}) {
        if (hair == Hair::springs) {
            rig.springs.push_back({.joints = {{.bone = bone, .tail = link, .stiffness = 0.3F, .drag = 0.05F}}});
        } else {
            rig.joints.push_back({.first = holder,
                                  .second = BodyIndex{rig.bodies.size()},
                                  .rest = {place},
                                  .angular = {glm::vec3{1}, glm::vec3{-1}}});
            holder = rig.joints.back().second;
            rig.bodies.push_back({.bone = bone,
                                  .mode = BodyMode::drives_bone,
                                  .rest = {place + link / 2.0F},
                                  .collides_with = 0,
                                  .is_ragdoll = hair == Hair::ragdoll});
        }
        bone = add_bone(builder, name + next, bone, link);
        place += link;
    }
}

/// The ribbon comes first, so all of the hair's indices move.
Instance character(Hair hair, bool has_ribbon, float settle_seconds = 0) {
    ModelBuilder builder;
    builder.rig.physics.settle_seconds = settle_seconds;
    add_bone(builder, "head");
    builder.rig.bodies = {{.bone = head, .collides_with = 0}};
    if (has_ribbon) {
        add_strand(builder, hair == Hair::ragdoll ? Hair::bodies : hair, "ribbon", x_axis);
    }
    add_strand(builder, hair, "hair", -x_axis);
    Instance instance{must(builder.build()), {.physics = bullet_physics()}};
    instance.overrides().set_ragdoll(1);
    instance.play(
        clip_of({linear_channel("head", Property::translation, {0, 0.4F, 0.8F}, {0, 0, 0, 0, 0, 0.4F, 0, 0, 0})},
                Playback::loop));
    return instance;
}

void walk(Instance& instance) {
    instance.set_placement({.position = {0.5 * (instance.animator().clock() + frame), 0, 0}});
    instance.update(frame);
}

glm::vec3 place_of(const Instance& instance, const char* bone) {
    return instance.model_matrices()[instance.model().find_bone(bone)][3];
}

/// In the head's frame, from where it would hang if it were stiff.
glm::vec3 swing_of(const Instance& instance, const char* bone) {
    const glm::vec3 rest = instance.model().skeleton().rest_matrices()[instance.model().find_bone(bone)][3];
    const glm::mat4& holder = instance.model_matrices()[head];
    return (place_of(instance, bone) - position_of(holder)) * glm::mat3{holder} - rest;
}

class TransferOfMotion : public testing::TestWithParam<Hair> {
protected:
    void SetUp() override {
        for (int index = 0; index < 23; ++index) {
            walk(twin);
        }
    }

    Instance twin = character(GetParam(), false);
};

TEST_P(TransferOfMotion, TheHairGoesOnAsItWouldHaveWhileARibbonComesAndGoes) {
    Instance fresh = character(GetParam(), true);
    fresh.animator().seek(twin.animator().time());
    fresh.evaluate();
    EXPECT_GT(glm::distance(place_of(fresh, "hair"), place_of(twin, "hair")), 0.05F);

    Instance swapped = character(GetParam(), true);
    must(transfer_state(twin, swapped));
    EXPECT_TRUE(near(place_of(swapped, "hair"), place_of(twin, "hair")));
    EXPECT_TRUE(near(swing_of(swapped, "ribbon"), glm::vec3{0}, 0.01F));
    for (int index = 1; index <= 24; ++index) {
        walk(twin);
        walk(swapped);
        if (index % 7 == 0) {
            Instance next = character(GetParam(), index % 2 == 0, 0.2F);
            must(transfer_state(swapped, next));
            swapped = std::move(next);
        }
        EXPECT_TRUE(near(place_of(swapped, "hair"), place_of(twin, "hair"), 1e-4F)) << index;
    }
}

TEST_P(TransferOfMotion, AfterAGapTheHairHangsFromTheNewPoseAsItDidFromTheOld) {
    InstanceState state = must(InstanceState::capture(twin));
    state.advance(8.25);
    Instance back = character(GetParam(), true);
    must(state.resume(back));
    EXPECT_GT(glm::distance(back.pose().local(head).translation, twin.pose().local(head).translation), 0.1F);
    const auto measure = GetParam() == Hair::ragdoll ? place_of : swing_of;  // A ragdoll stays in the world.
    EXPECT_TRUE(near(measure(back, "hair"), measure(twin, "hair"), 0.01F));
}

TEST_P(TransferOfMotion, ASeekBeforeTheSwapStillResetsIt) {
    twin.animator().seek(0.1);
    Instance swapped = character(GetParam(), true);
    must(transfer_state(twin, swapped));
    EXPECT_TRUE(near(swing_of(swapped, "hair"), glm::vec3{0}, 0.01F));
}

INSTANTIATE_TEST_SUITE_P(Kinds, TransferOfMotion, testing::Values(Hair::springs, Hair::bodies, Hair::ragdoll));

}  // namespace
}  // namespace sinew::test
