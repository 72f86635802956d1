// The runtime with each of its allocations failing in turn.

#include "src/floats.hpp"
#include "tests/support/actor.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/failing_allocation.hpp"

#include <sinew/runtime/bounds.hpp>
#include <sinew/runtime/crowd.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/surroundings.hpp>
#include <sinew/runtime/transfer.hpp>

namespace sinew::test {
namespace {

/// The actor at play in a host's space, with all that the calls below need made beforehand.
struct Subject {
    Subject() {
        hero.rig_solver().set_surroundings(&world);
        hero.animator().set_root_motion({.bone = actor::hips});
        must(hero.animator().run(machine));
        hero.animator().variables().set("mood", 1.0);
        saved = hero.animator().save();
        hero.animator().variables().set("mood", 2.0);
        must(hero.animator().play("wave", {.layer = 1}));
        hero.update(0.1);
    }

    /// What a failure must leave as it was.
    [[nodiscard]] auto playing() {
        Animator& animator = hero.animator();
        return std::tuple{animator.clock(), std::string{animator.state()}, animator.time(), animator.time(1),
                          animator.variables().get("mood")};
    }

    ModelPtr model = actor::model();
    StateMachinePtr machine = actor::routine(*model, 1.0F, 0.1F);
    InstanceOptions options{.physics = bullet_physics(), .space = HostSpace::unreal()};
    std::array<WorldCollider, 5> colliders{};
    Surroundings world{.ground = GroundPoint{.normal = z_axis}, .colliders = std::span{colliders}.first(1)};
    Instance hero{model, options};
    Instance heir{model, options};
    std::vector<std::byte> saved;
    BlendSpace space{"blend", "", {{"walk", {0, 0}}, {"wave", {1, 0}}}};
    PlayOptions faded{.mask = Mask::below({"arm"}), .fade = {0.2F}};
};

void expect_usable(Instance& instance) {
    const double clock = instance.animator().clock();
    instance.update(0.05);
    EXPECT_DOUBLE_EQ(instance.animator().clock(), clock + 0.05);
    EXPECT_TRUE(
        std::ranges::all_of(instance.palette(), [](const glm::mat4& entry) { return detail::is_finite(entry); }));
}

/// Makes the call on a new `Object` with its first allocation failing, then its second, and so on. `verify` is given
/// the object, as it was before too, and what the call returned.
template <class Object, class Call, class Verify>
void starve(const Call& call, const Verify& verify) {
    std::size_t count = 0;
    {
        Object object;
        const AllocationCounter counter;
        static_cast<void>(call(object));
        count = counter.count();
    }
    ASSERT_GT(count, 0U);
    for (std::size_t successes = 0; successes < count; ++successes) {
        SCOPED_TRACE(testing::Message() << "after " << successes << " allocations");
        Object object;
        const auto result = [&] {
            const FailingAllocation failure{successes, successes % 2 == 0};
            return call(object);
        }();
        verify(object, result);
    }
}

template <class Call>
void expect_error_or_success(const Call& call) {
    const auto before = Subject{}.playing();
    starve<Subject>(call, [&](Subject& subject, const auto& result) {
        if (!result) {
            EXPECT_EQ(result.error().code, Code::out_of_memory);
            EXPECT_EQ(subject.playing(), before);
        }
        expect_usable(subject.hero);
        expect_usable(subject.heir);
        EXPECT_TRUE(call(subject));
    });
}

TEST(NoMemory, IsAnErrorOfCallsThatStartMotionsAndChangesNothing) {
    expect_error_or_success([](Subject& subject) { return subject.hero.animator().play("sway", subject.faded); });
    expect_error_or_success(
        [](Subject& subject) { return subject.hero.animator().play(subject.space, subject.faded); });
    expect_error_or_success([](Subject& subject) { return subject.hero.animator().run(subject.machine, 1, {0.2F}); });
    expect_error_or_success([](Subject& subject) { return subject.hero.animator().restore(subject.saved); });
}

TEST(NoMemory, IsAnErrorOfATransfer) {
    expect_error_or_success([](Subject& subject) { return transfer_state(subject.hero, subject.heir); });
}

TEST(NoMemory, LeavesOutWhatAFrameHasNoRoomFor) {
    const auto crowded_frames = [](Subject& subject) {
        subject.world.colliders = subject.colliders;
        subject.hero.overrides().set_ragdoll(1.0F);
        subject.hero.update(40.0);
        subject.hero.update(0.02);
        return Done{};
    };
    starve<Subject>(crowded_frames, [](Subject& subject, Done) {
        EXPECT_DOUBLE_EQ(subject.hero.animator().clock(), 40.12);
        expect_usable(subject.hero);
    });
}

/// A model of which the runtime has worked nothing out yet.
struct Cold {
    ModelPtr model = actor::model();
    std::vector<glm::mat4> matrices{model->skeleton().size(), glm::mat4{1.0F}};
    std::vector<SkinnedVertex> vertices{model->mesh().vertices.size()};
    Crowd crowd;
    FrameData frame;
};

TEST(NoMemory, IsBadAllocFromCallsThatReturnPlainValues) {
    const auto use = [](Cold& cold) {
        try {
            skin(*cold.model, cold.matrices, {}, cold.vertices);
            static_cast<void>(compute_bounds(*cold.model, cold.matrices));
            static_cast<void>(anchor_matrix(*cold.model, AnchorIndex{0}, cold.matrices));
            Instance instance{cold.model, {.physics = bullet_physics()}};
            instance.skin_visible({.positions = {cold.vertices.data()}});
            instance.play(cold.model->clips().front());
            instance.animator().set_root_motion({.bone = actor::hips});
            instance.set_material_override(MaterialIndex{0}, {});
            instance.copy_frame(cold.frame);
            static_cast<void>(instance.animator().save());
            cold.crowd.add(std::move(instance));
            cold.crowd.update(0.02);
            return true;
        } catch (const std::bad_alloc&) {
            return false;
        }
    };
    starve<Cold>(use, [&](Cold& cold, bool /*has_ended*/) {
        ASSERT_TRUE(use(cold));
        EXPECT_EQ(cold.crowd.palettes().size(), cold.crowd.size() * cold.model->palette().size());
    });
}

}  // namespace
}  // namespace sinew::test
