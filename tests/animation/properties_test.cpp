// Seeded tests of what must hold however time is cut, and whenever a state is saved.

#include "tests/animation/puppet.hpp"
#include "tests/support/allocation_counter.hpp"

namespace sinew::test {
namespace {

constexpr float tenth_of_a_millimetre = 1e-4F;

std::vector<Event> random_events(Random& random, const std::string& name, float length) {
    return {{0, name + "0"}, {random.number(0, length), name + "1"}, {length, name + "2"}};
}

/// Clips "a" to "d", which walk and turn, each at its own pace.
ClipLibrary random_clips(Random& random) {
    ClipLibrary library;
    for (const std::string name : {"a", "b", "c", "d"}) {
        const float length = random.number(0.3F, 1.5F);
        ClipBuilder builder = stride(random.number(0, 3), random.number(0.2F, 2) * (name < "c" ? 1.0F : -1.0F), length,
                                     random_events(random, name, length))
                                  ->edit();
        builder.channels.push_back(ramp("arm", random.number(), random.number(), length)->channels()[0]);
        // A surge, so that the speeds that are blended aren't steady.
        auto& places = std::get<Curve>(builder.channels[0].source);
        for (std::size_t key = 0; key < places.times.size(); ++key) {
            places.values[3 * key + 2] += 0.05F * std::sin(6.2831853F * places.times[key] / length);
        }
        library.set(name, must(builder.build()));
    }
    return library;
}

const BlendSpace& plane() {
    static const BlendSpace space{"x", "y", {{"a", {0, 0}}, {"b", {1, 0}}, {"c", {0, 1}}}};
    return space;
}

/// Two layers of states that follow each other by exit times, and leave early on the trigger "go".
StateMachinePtr random_machine(Random& random, const ClipLibrary& clips) {
    StateMachineBuilder builder{.parameters = {{"x", {}, 0.3F}, {"y", {}, 0.4F}, {"go", Parameter::Kind::trigger}}};
    const auto fade = [&random] { return Fade{random.number(0, 0.6F), static_cast<Fade::Kind>(random.below(2))}; };
    for (const std::string layer : {"p", "q"}) {
        StateGraph graph;
        for (int index = 0; index < 4; ++index) {
            State& state = graph.states.emplace_back(State{layer + std::to_string(index)});
            if (index == 0) {
                state.blend = plane();
            } else {
                state.clip = std::string(1, static_cast<char>('a' + index));
            }
            state.playback = static_cast<Playback>(random.below(4));
            state.speed = random.number(0.5F, 2) * (index == 2 ? -1.0F : 1.0F);
            state.channels = {morph_channel("smile", random.number())};
            graph.transitions.push_back(
                {state.name, layer + std::to_string((index + 1) % 4), {}, random.number(0.2F, 1.6F), fade()});
        }
        graph.transitions.push_back({.to = layer + "1", .conditions = {{"go"}}, .fade = fade(), .restarts = true});
        builder.layers.push_back({.name = layer, .machine = graph, .weight = layer == "p" ? 1.0F : 0.5F});
    }
    builder.layers[1].mask.rules = {{{"arm"}, 0.5F}};
    return must(builder.build(clips));
}

/// A character that walks by its root motion, and notes its events.
struct Walker {
    Walker(const ClipLibrary& clips, const ModelPtr& model = puppet()) : instance(model) {
        animator().set_clips(clips);
        animator().set_root_motion({.bone = model->find_bone("body")});
    }

    Animator& animator() { return instance.animator(); }

    void advance(double seconds) {
        instance.advance(seconds);
        events += events_of(animator());
        instance.set_placement(moved_by(instance.placement(), animator().root_motion()));
    }

    void advance_in_pieces(double seconds, Random& random) {
        const float longest = random.below(2) == 0 ? 0.03F : 1.0F;
        while (seconds > 0) {
            const double piece = random.below(10) == 0 ? 0.0 : std::min<double>(seconds, random.number(0, longest));
            advance(piece);
            seconds -= piece;
        }
    }

    glm::mat4 hand_in_model() {
        instance.evaluate();
        return instance.model_matrices()[instance.model().find_bone("hand")];
    }
    [[nodiscard]] glm::mat4 place() const { return to_matrix(instance.placement(), {}); }

    Instance instance;
    std::string events;
};

void play_random_layers(unsigned seed, Animator& animator) {
    Random random{seed};
    for (int layer = static_cast<int>(random.below(3)); layer < 3; ++layer) {
        const PlayOptions options{.speed = random.number(-2, 2),
                                  .start = random.number(0, 0.3F),
                                  .layer = layer,
                                  .weight = random.below(3) == 0 ? 1.0F : random.number(0, 1),
                                  .mode = static_cast<LayerMode>(random.below(2)),
                                  .playback = static_cast<Playback>(random.below(4))};
        if (random.below(3) == 0) {
            must(animator.play(plane(), options));
        } else {
            must(animator.play(std::string(1, static_cast<char>('a' + random.below(4))), options));
        }
    }
    animator.set_parameter(animator.find_parameter("x"), random.number(0, 1));
    animator.set_parameter(animator.find_parameter("y"), random.number(0, 1));
}

TEST(AnyCutting, GivesPlayersAndBlendsTheSameEventsRootMotionAndPose) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        Random random{seed + 1000};
        const ClipLibrary clips = random_clips(random);
        Walker whole{clips}, cut{clips};
        play_random_layers(seed, whole.animator());
        play_random_layers(seed, cut.animator());
        const double span = random.number(1, 5);
        whole.advance(span);
        cut.advance_in_pieces(span, random);
        ASSERT_EQ(cut.events, whole.events) << seed;
        ASSERT_TRUE(near(cut.place(), whole.place(), tenth_of_a_millimetre)) << seed;
        ASSERT_TRUE(near(cut.hand_in_model(), whole.hand_in_model(), tenth_of_a_millimetre)) << seed;
    }
}

/// The words of the text that have the letter: the states of one layer.
std::string words_with(char letter, const std::string& text) {
    std::istringstream words{text};
    std::string chosen;
    for (std::string word; words >> word;) {
        chosen += word.find(letter) != std::string::npos ? word : "";
    }
    return chosen;
}

TEST(AnyCutting, TakesAMachineThroughTheSameStatesToTheSamePose) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        Random random{seed};
        const ClipLibrary clips = random_clips(random);
        const StateMachinePtr machine = random_machine(random, clips);
        Walker whole{clips}, cut{clips};
        must(whole.animator().run(machine));
        must(cut.animator().run(machine));
        whole.advance(8);
        cut.advance_in_pieces(8, random);
        ASSERT_GT(words_with('p', whole.events).size(), 20U);
        ASSERT_EQ(words_with('p', cut.events), words_with('p', whole.events)) << seed;
        ASSERT_EQ(words_with('q', cut.events), words_with('q', whole.events)) << seed;
        ASSERT_TRUE(near(cut.hand_in_model(), whole.hand_in_model(), tenth_of_a_millimetre)) << seed;
    }
}

/// Counts its evaluations in a variable, and adds a random number.
ClipPtr restless() {
    const FormulaPtr formula = must(FormulaBuilder{{{.operation = Operation::variable, .name = "count"},
                                                    {.operation = Operation::random},
                                                    {.operation = Operation::add},
                                                    {.operation = Operation::store_variable, .name = "count"}}}
                                        .build());
    return clip_of({{{"hand"}, Property::translation, Keyframes{{{.value = {{{0.01F, formula}}}}}}}});
}

/// The puppet with other bones before its own, so that every index differs.
ModelPtr other_puppet() {
    ModelBuilder builder = puppet_parts();
    builder.rig = {};
    for (Bone& bone : builder.bones) {
        bone.parent = bone.parent.valid() ? BoneIndex{bone.parent + 2} : bone.parent;
    }
    builder.bones.insert(builder.bones.begin(), 2, Bone{});
    return must(builder.build());
}

TEST(Saving, AtAnyMomentChangesNothingAfterItEvenOnAnotherModel) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        Random random{seed};
        ClipLibrary clips = random_clips(random);
        clips.set("restless", restless());
        const StateMachinePtr machine = random_machine(random, clips);
        Walker first{clips}, second{clips, other_puppet()};
        for (Walker* const walker : {&first, &second}) {
            must(walker->animator().run(machine, -2));
            must(walker->animator().play("restless", {.layer = 7}));
            play_random_layers(seed, walker->animator());
        }
        for (int frame = 0; frame < 60; ++frame) {
            // The second is thrown off, and then put right from its own bytes.
            const std::vector<std::byte> saved = second.animator().save();
            second.animator().stop(1);
            second.animator().set_parameter(second.animator().find_parameter("go"));
            second.instance.update(0.3);
            must(second.animator().restore(frame % 2 == 0 ? saved : first.animator().save()));

            const double seconds = random.number(0, 0.15F);
            const std::size_t choice = random.below(10);
            for (Walker* const walker : {&first, &second}) {
                Animator& animator = walker->animator();
                if (choice == 0) {
                    animator.set_parameter(animator.find_parameter("go"));
                } else if (choice < 3) {
                    const Fade fade{0.4F, static_cast<Fade::Kind>(choice - 1)};
                    must(animator.play("d", {.layer = 1, .weight = 0.5F, .mask = Mask::below({"arm"}), .fade = fade}));
                }
                walker->advance(seconds);
            }
            ASSERT_EQ(second.events, first.events) << seed;
            ASSERT_EQ(second.place(), first.place()) << seed;
            ASSERT_TRUE(near(second.hand_in_model(), first.hand_in_model(), 1e-6F)) << seed;
            ASSERT_EQ(second.animator().save(), first.animator().save()) << seed;
        }
        ASSERT_GT(first.animator().variables().get("count").value_or(0), 10);
    }
}

/// The bytes with the right checksum, which is the 64-bit FNV-1a hash of all before it.
std::vector<std::byte> sealed(std::vector<std::byte> bytes) {
    const std::size_t size = bytes.size() - 8;
    const auto hash = static_cast<std::uint64_t>(formula_key({reinterpret_cast<const char*>(bytes.data()), size}));
    for (std::size_t byte = 0; byte < 8; ++byte) {
        bytes[size + byte] = static_cast<std::byte>(hash >> (8 * byte));
    }
    return bytes;
}

TEST(Saving, RefusesDamagedBytesAndLosesNothing) {
    Random random{1};
    const ClipLibrary clips = random_clips(random);
    Walker walker{clips};
    must(walker.animator().run(random_machine(random, clips), 5));
    play_random_layers(1, walker.animator());
    walker.advance(1.3);
    const std::vector<std::byte> saved = walker.animator().save();
    for (std::size_t place = 0; place < saved.size(); ++place) {
        std::vector<std::byte> damaged = saved;
        damaged[place] ^= static_cast<std::byte>(1U << random.below(8));
        ASSERT_FALSE(walker.animator().restore(damaged)) << place;
        ASSERT_FALSE(walker.animator().restore(std::span{saved}.first(place))) << place;
        // Damage that the checksum can't see is either refused or harmless.
        if (walker.animator().restore(sealed(damaged))) {
            walker.instance.update(0.01);
            must(walker.animator().restore(saved));
        }
    }
    std::vector<std::byte> newer = saved;
    newer[8] = std::byte{2};
    EXPECT_TRUE(fails_with(walker.animator().restore(newer), Code::unsupported, {"version 2", "version 1"}));
    Walker untouched{clips};
    EXPECT_TRUE(fails_with(untouched.animator().restore(bytes_of("a picture")), Code::unknown_format));
    EXPECT_EQ(walker.animator().clock(), 1.3);
}

TEST(Animator, AllocatesNothingInAFrameWithAMachineLayersAndTransitions) {
    Random random{2};
    const ClipLibrary clips = random_clips(random);
    Walker walker{clips};
    must(walker.animator().run(random_machine(random, clips), -2));
    play_random_layers(3, walker.animator());
    const ParameterIndex go = walker.animator().find_parameter("go");

    std::size_t transitions = 0;
    const AllocationCounter allocations;
    for (int frame = 0; frame < 600; ++frame) {
        walker.animator().set_parameter(go, frame > 500 || frame % 170 == 0 ? 1.0F : 0.0F);
        walker.instance.update(1.0 / 60);
        for (const FiredEvent& fired : walker.animator().events()) {
            transitions += fired.kind == FiredEvent::Kind::left_state ? 1 : 0;
        }
    }
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_GT(transitions, 200U);
}

}  // namespace
}  // namespace sinew::test
