// A day of play, in frames of a length that no binary fraction holds.

#include "bench/heap_meter.hpp"
#include "tests/support/actor.hpp"
#include "tests/wardrobe/pieces.hpp"

#include <sinew/runtime/physics/bullet.hpp>

namespace sinew::test {
namespace {

constexpr double frame = 0.3;
constexpr int frames_an_hour = 12'000;

// The routine: eight strides in 6 s, and a second of swaying.
constexpr int strides = 8;
constexpr double walking = strides * actor::walk_seconds;
constexpr double cycle = walking + 1.0;
constexpr double fade = 0.125;

/// Three times an hour the body is gone for this long, and whole cycles pass with nobody to see them.
constexpr int frames_away = 70;
constexpr int cycles_away = 3;

class Day : public testing::Test {
protected:
    void begin() {
        must(wardrobe.publish("body", actor::model()));
        wardrobe.define("plain", outfit_of("body"));
        wearer.wear("plain");
        wearer.sync();
        Animator& animator = wearer.instance()->animator();
        animator.set_root_motion({.bone = actor::hips, .yaw = false});
        must(animator.run(actor::routine(wearer.instance()->model(), strides, fade)));
        must(animator.play("wave", {.layer = 1}));
    }

    /// Every hour has the same changes.
    void change_clothes(int tick) {
        if (tick % 1000 == 100) {
            must(wardrobe.publish("hat", piece(tick)));
            Part hat{.source = "hat"};
            hat.mount.emplace().bone = tick % 2000 == 100 ? "head" : "hand";
            wearer.equip("hat", {hat});
        } else if (tick % 1000 == 600) {
            wearer.equip("hat", {});
        } else if (tick % 4000 == 300) {
            wardrobe.remove("body");
            unseen_cycles += cycles_away;
        } else if (tick % 4000 == 300 + frames_away || tick % 4000 == 2800) {
            must(wardrobe.publish("body", actor::model()));
        }
    }

    void play_frame(int tick) {
        change_clothes(tick);
        wearer.sync();
        Instance* const instance = wearer.instance();
        if (instance == nullptr) {
            wearer.update(frame);
            return;
        }
        instance->advance(frame);
        instance->set_placement(moved_by(instance->placement(), instance->root_motion()));
        for (const FiredEvent& fired : instance->animator().events()) {
            step_count += fired.layer == 0 && fired.kind == FiredEvent::Kind::clip ? 1 : 0;
        }
        if (tick % 250 == 0) {
            instance->evaluate();
        }
    }

    void expect_closed_forms(double seconds) {
        // Each of 288,001 sums rounds by half a unit in the last place, 7.3e-12 s, at most.
        constexpr double rounding = 2.2e-6;
        const Instance& instance = *wearer.instance();
        const Animator& animator = instance.animator();
        const double into_cycle = std::fmod(seconds, cycle);
        const double seen_cycles = std::floor(seconds / cycle) - unseen_cycles;
        const bool walks = into_cycle < walking;

        EXPECT_NEAR(wearer.clock(), seconds, rounding);
        EXPECT_NEAR(animator.time(1), std::fmod(seconds, actor::wave_seconds), rounding);
        EXPECT_EQ(animator.state(), walks ? "walk" : "sway");
        EXPECT_NEAR(animator.time(), walks ? std::fmod(into_cycle, actor::walk_seconds) : into_cycle - walking,
                    rounding);
        const double steps_begun =
            std::ceil((std::min(into_cycle, walking) - actor::step_moment) / actor::walk_seconds);
        EXPECT_EQ(step_count, strides * seen_cycles + steps_begun);
        // A fade out of the walk adds half its length of travel, and the next fade in takes that off again.
        EXPECT_NEAR(instance.placement().position.z,
                    walking * seen_cycles + (walks ? into_cycle : walking + fade / 2.0), 1e-3);
        EXPECT_EQ(instance.rig_solver().blow_up_count(), 0U);
        EXPECT_NEAR(glm::distance(position_of(instance.model_matrices()[actor::tail]), y_axis), 0.1F, 1e-3F);
    }

    bench::HeapMeter heap;
    Wardrobe wardrobe;
    int mount_count = 0;
    Wearer wearer{wardrobe,
                  {.instance = {.physics = bullet_physics()}, .on_mount = [this](auto&&...) { ++mount_count; }}};
    int step_count = 0;
    int unseen_cycles = 0;
};

TEST_F(Day, OfSwapsAndReloadsHoldsLevelMemoryAndExactClocks) {
    begin();
    play_frame(0);
    std::array<std::size_t, 24> held{};
    for (int hour = 0; hour < 24; ++hour) {
        for (int tick = 1; tick <= frames_an_hour; ++tick) {
            play_frame(tick);
        }
        held[hour] = heap.held();
        expect_closed_forms(3600.0 * (hour + 1) + frame);
        ASSERT_FALSE(HasFailure()) << "after hour " << hour + 1;
    }
    EXPECT_EQ(mount_count, 1 + 24 * (24 + 6));
    EXPECT_GT(held.front(), 0U);
    for (const std::size_t bytes : held) {
        EXPECT_EQ(bytes, held.front());
    }
    RecordProperty("held_bytes", std::to_string(held.back()));
}

}  // namespace
}  // namespace sinew::test
