// The sample's one state machine, on the character from each format.

#include "tests/integration/sample.hpp"
#include "tests/support/allocation_counter.hpp"

#include <sinew/readers/definitions/state_machine.hpp>

namespace sinew::test {
namespace {

constexpr double frame_seconds = 1.0 / 60.0;
constexpr int script_frames = 540;
constexpr std::array formats{"pmx", "glb", "bbmodel"};

/// A character that follows a script of inputs, which takes every transition.
class Actor {
public:
    explicit Actor(const std::string& format) : instance(sample_model(format)) {
        ClipLibrary clips;
        for (const char* name : {"idle", "walk", "run", "jump", "wave"}) {
            clips.set(name, sample_clip(format, name));
        }
        instance.animator().set_clips(clips);
        must(instance.animator().run(must(load_state_machine(asset("locomotion.json"), clips, {.strict = true}))));
    }

    void play_until(int frame) {
        while (frame_ < frame) {
            step();
        }
    }

    void step() {
        switch (frame_++) {
            case 60: set("speed", 0.85F); break;
            case 120: set("wave"); break;
            case 150: set("speed", 1.5F); break;
            case 210: set("speed", 2.25F); break;
            case 240:
            case 420: set("jump"); break;
            case 360: set("speed", 0.0F); break;
            default: break;
        }
        instance.update(frame_seconds);
        if (!instance.animator().events().empty()) {
            last_transition_ = instance.animator().events().back().time;
        }
    }

    /// Whether a fade may be going on, or she is between a walk and a run.
    [[nodiscard]] bool is_blending() const {
        constexpr double longest_fade = 0.3;
        return instance.animator().clock() < last_transition_ + longest_fade || (frame_ > 150 && frame_ <= 210);
    }

    Instance instance;

private:
    void set(std::string_view name, float value = 1.0F) {
        instance.animator().set_parameter(instance.animator().find_parameter(name), value);
    }

    int frame_ = 0;
    double last_transition_ = 0.0;
};

TEST(Locomotion, EveryFormatEntersTheSameStatesAtTheSameTimes) {
    // An input's time, or that plus the exit time's share of the clip: jump lasts 1 s, and wave 1.6 s.
    const std::vector<std::pair<std::string, double>> expected{
        {"idle", 0}, {"rest", 0},        {"move", 1}, {"wave", 2}, {"rest", 2 + 0.85 * 1.6},
        {"jump", 4}, {"move", 4 + 0.82}, {"idle", 6}, {"jump", 7}, {"idle", 7 + 1}};
    for (const char* format : formats) {
        Actor actor{format};
        std::size_t next = 0;
        for (int frame = 0; frame < script_frames; ++frame) {
            actor.step();
            for (const FiredEvent& fired : actor.instance.animator().events()) {
                if (fired.kind == FiredEvent::Kind::entered_state) {
                    EXPECT_EQ(fired.event->name, expected.at(next).first) << format;
                    EXPECT_NEAR(fired.time, expected.at(next++).second, 1e-5) << format << ' ' << fired.event->name;
                }
            }
        }
        EXPECT_EQ(next, expected.size()) << format;
    }
}

TEST(Locomotion, HandsAndFeetGoToAboutTheSamePlaces) {
    for (const char* format : {"pmx", "bbmodel"}) {
        Actor actor{format};
        Actor plain{"glb"};
        for (int frame = 0; frame < script_frames; ++frame) {
            actor.step();
            plain.step();
            // Between two poses, IK goals go straight, and quaternions and Euler angles each take their own arc.
            constexpr float leg_length = 0.56F;
            const float tolerance = plain.is_blending() ? leg_length / 10.0F : 0.003F;
            for (const char* bone : {"hand.L", "hand.R", "foot.L", "foot.R"}) {
                ASSERT_LT(glm::distance(joint(actor.instance, bone), joint(plain.instance, bone)), tolerance)
                    << format << ' ' << bone << " in frame " << frame;
            }
        }
    }
}

TEST(Locomotion, SheWavesWhileHerLegsWalkOnAndThenLeavesTheGround) {
    for (const char* format : formats) {
        Actor actor{format};
        actor.play_until(150);
        Instance walker{sample_model(format)};
        walker.play(sample_clip(format, "walk"), {.loop = true});
        walker.update(1.5);
        EXPECT_TRUE(near(joint(actor.instance, "foot.R"), joint(walker, "foot.R"), 0.001F)) << format;
        EXPECT_GT(joint(actor.instance, "hand.R").y, joint(actor.instance, "upper_arm.R").y) << format;

        // The top of a flight of 0.4 s is 0.196 m up.
        actor.play_until(240 + 31);
        EXPECT_GT(std::min(joint(actor.instance, "toes.L").y, joint(actor.instance, "toes.R").y), 0.196F) << format;
    }
}

TEST(Locomotion, ARoleThatTheModelLacksIsNamedInTheWarning) {
    constexpr std::string_view text = R"({"kind": "state_machine", "version": 1, "layers": [
        {"mask": [{"morph": {"role": "sad"}}, {"bone": {"role": "jaw"}}],
         "states": [{"name": "face", "morph_roles": {"angry": 1, "surprised": 1}}]}]})";
    Animator animator{sample_model("bbmodel")};
    const Status status = animator.run(must(read_state_machine(bytes_of(text), {})));
    for (const char* role : {"sad", "jaw", "angry", "surprised"}) {
        EXPECT_TRUE(warns_with(status, Code::unmatched_channel, role));
    }
}

TEST(Locomotion, NoFrameAllocatesWhateverTransitionItTakes) {
    for (const char* format : formats) {
        Actor actor{format};
        const AllocationCounter allocations;
        actor.play_until(script_frames);
        EXPECT_EQ(allocations.count(), 0U) << format;
    }
}

}  // namespace
}  // namespace sinew::test
