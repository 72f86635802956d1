#include "tests/support/allocation_counter.hpp"
#include "tests/wardrobe/pieces.hpp"

#include <thread>

namespace sinew::test {
namespace {

using State = WearerStatus::State;
using Marks = std::vector<int>;

constexpr double frame = 1.0 / 60.0;

/// The sources "body", "coat" and "belt", marked 1 to 3, and the outfits "coated" and "belted".
Wardrobe stocked(WardrobeOptions options = {}) {
    Wardrobe wardrobe{std::move(options)};
    must(wardrobe.publish("body", piece(1)));
    must(wardrobe.publish("coat", piece(2)));
    must(wardrobe.publish("belt", piece(3)));
    wardrobe.define("coated", outfit_of("body", {"coat"}));
    wardrobe.define("belted", outfit_of("body", {"belt"}));
    return wardrobe;
}

Wearer wearing(Wardrobe& wardrobe, const std::string& definition, WearerOptions options = {}) {
    Wearer wearer{wardrobe, std::move(options)};
    wearer.wear(definition);
    wearer.sync();
    return wearer;
}

testing::AssertionResult is_at(const Wearer& wearer, State state, std::string_view words = {}) {
    const WearerStatus& status = wearer.status();
    if (status.state == state && status.reason.message().find(words) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "state " << static_cast<int>(status.state) << ": " << status.reason.message();
}

/// Starts a machine, which then fades for a second from one swing of the arm to another.
void start_transition(Instance& instance) {
    const auto swing = [](const glm::vec3& reach) {
        return clip_of({linear_channel("arm", Property::translation, {0, 2}, {0, 1, 0, reach.x, reach.y, reach.z}),
                        constant_rotation("hip", turn(reach.x, y_axis))},
                       Playback::loop);
    };
    ClipLibrary clips;
    clips.set("walk", swing({1, 2, 0}));
    clips.set("run", swing({-1, 0, 3}));
    StateMachineBuilder machine;
    StateGraph& graph = machine.layers.emplace_back().machine;
    graph.states = {{.name = "walk", .clip = "walk"}, {.name = "run", .clip = "run"}};
    graph.transitions = {{.from = "walk", .to = "run", .exit_time = 0.05F, .fade = {1.0F}}};
    instance.animator().set_clips(clips);
    must(instance.animator().run(must(machine.build(clips))));
}

/// Runs both, and expects each of the body's bones to be in the same place.
void expect_in_step(Wearer& wearer, Instance& undisturbed, int frames) {
    for (int count = 0; count < frames; ++count) {
        wearer.update(frame);
        undisturbed.update(frame);
        for (std::size_t bone = 0; wearer.instance() != nullptr && bone < undisturbed.model_matrices().size(); ++bone) {
            ASSERT_TRUE(near(wearer.instance()->model_matrices()[bone], undisturbed.model_matrices()[bone]))
                << "bone " << bone << " at " << wearer.clock();
        }
    }
}

TEST(Wardrobe, EachPublicationIsAHigherGeneration) {
    Wardrobe wardrobe = stocked();
    const Source first = *wardrobe.find_source("coat");
    EXPECT_TRUE(fails_with(wardrobe.publish("coat", nullptr), Code::invalid_argument, {"coat"}));
    EXPECT_EQ(wardrobe.find_source("coat")->revision, first.revision);

    EXPECT_TRUE(wardrobe.remove("coat"));
    EXPECT_FALSE(wardrobe.remove("coat"));
    EXPECT_EQ(wardrobe.find_source("coat"), nullptr);
    EXPECT_EQ(wardrobe.find_definition("coated")->parts.at(0).source, "coat");
    must(wardrobe.publish("coat", first.model));
    EXPECT_GT(wardrobe.find_source("coat")->revision, first.revision);
}

TEST(Wardrobe, AnOutfitResolvesOnceAllOfItIsThere) {
    Wardrobe wardrobe;
    Wearer wearer{wardrobe};
    EXPECT_TRUE(is_at(wearer, State::bare));
    wearer.wear("coated");
    wearer.update(1.0);
    EXPECT_TRUE(is_at(wearer, State::waiting, "outfit \"coated\""));
    wardrobe.define("coated", outfit_of("body", {"coat"}));
    must(wardrobe.publish("body", piece(1)));
    wearer.update(-5.0);
    EXPECT_TRUE(is_at(wearer, State::waiting, "source \"coat\""));
    EXPECT_EQ(wearer.outfit(), nullptr);

    must(wardrobe.publish("coat", piece(2)));
    EXPECT_TRUE(is_at(wearer, State::preparing));
    EXPECT_EQ(wearer.instance(), nullptr);
    wearer.update(0.5);
    EXPECT_TRUE(is_at(wearer, State::worn));
    EXPECT_EQ(marks_of(wearer), (Marks{1, 2}));
    EXPECT_EQ(wearer.instance()->animator().clock(), 1.5);
}

TEST(Wardrobe, InstancesAndCacheEntriesGoBeforeTheirSource) {
    for (const bool is_replaced : {false, true}) {
        Wardrobe wardrobe = stocked();
        std::vector<std::string> log;
        std::weak_ptr<const Model> assembled;
        const auto let_go = [&log, &assembled](const Model* /*model*/) {
            log.emplace_back(assembled.expired() ? "source" : "source, too early");
        };
        const ModelPtr coat = piece(2);
        must(wardrobe.publish("coat", ModelPtr{coat.get(), let_go}));
        const auto on_withdraw = [&log](Instance&, const Assembly&) { log.emplace_back("instance"); };
        const Wearer first = wearing(wardrobe, "coated", {.on_withdraw = on_withdraw});
        const Wearer second = wearing(wardrobe, "coated", {.on_withdraw = on_withdraw});
        const Wearer other = wearing(wardrobe, "belted");
        assembled = first.assembly()->model;

        EXPECT_TRUE(is_replaced ? static_cast<bool>(wardrobe.publish("coat", piece(4))) : wardrobe.remove("coat"));
        EXPECT_EQ(log, (std::vector<std::string>{"instance", "instance", "source"}));
        EXPECT_EQ(first.instance(), nullptr);
        EXPECT_EQ(marks_of(other), (Marks{1, 3}));
        EXPECT_EQ(wardrobe.cache_counts().entries, 1U);
    }
}

TEST(Wardrobe, DefinitionsShareAModelButNotTheirFate) {
    Wardrobe wardrobe = stocked();
    wardrobe.define("twin", *wardrobe.find_definition("coated"));
    Wearer wearer = wearing(wardrobe, "coated");
    int mounts = 0;
    Wearer twin = wearing(wardrobe, "twin", {.on_mount = [&mounts](Instance&, const Assembly&) { ++mounts; }});
    EXPECT_EQ(wearer.assembly(), twin.assembly());

    wardrobe.define("coated", outfit_of("body", {"coat", "belt"}));
    EXPECT_EQ(marks_of(wearer), (Marks{1, 2}));
    wearer.sync();
    EXPECT_EQ(marks_of(wearer), (Marks{1, 2, 3}));
    EXPECT_TRUE(wardrobe.undefine("coated"));
    EXPECT_FALSE(wardrobe.undefine("coated"));
    EXPECT_EQ(wearer.instance(), nullptr);

    twin.sync();
    EXPECT_EQ(marks_of(twin), (Marks{1, 2}));
    EXPECT_EQ(mounts, 1);
}

TEST(Wearer, KeepsTheOldOutfitWhileTheNewFails) {
    Wardrobe wardrobe = stocked();
    must(wardrobe.publish("belt", misfit()));
    Wearer wearer = wearing(wardrobe, "coated");
    wearer.wear("belted");
    wearer.sync();
    EXPECT_TRUE(is_at(wearer, State::failed, "arm"));
    EXPECT_EQ(wearer.status().reason.code, Code::incompatible_bind);
    EXPECT_EQ(marks_of(wearer), (Marks{1, 2}));

    must(wardrobe.publish("unrelated", piece()));
    wearer.sync();
    EXPECT_EQ(wardrobe.cache_counts().misses, 2U);

    must(wardrobe.publish("coat", piece(4)));
    wearer.sync();
    EXPECT_EQ(marks_of(wearer), (Marks{1, 4}));
    EXPECT_TRUE(is_at(wearer, State::failed));

    must(wardrobe.publish("belt", piece(5)));
    wearer.sync();
    EXPECT_EQ(marks_of(wearer), (Marks{1, 5}));
}

TEST(Wearer, ASwapInMidTransitionMovesNoSharedBone) {
    // The body has a lock of hair that swings, and the belt a bone of its own.
    ModelBuilder body = piece_builder();
    const BoneIndex hair = add_bone(body, "hair", BoneIndex{1}, y_axis);
    body.rig.springs.emplace_back().joints.push_back({.bone = hair, .tail = x_axis, .gravity = -y_axis});
    ModelBuilder belt = piece_builder(3);
    add_bone(belt, "buckle", BoneIndex{0}, z_axis);
    Wardrobe wardrobe = stocked();
    must(wardrobe.publish("body", must(body.build())));
    must(wardrobe.publish("belt", must(belt.build())));

    Wearer wearer = wearing(wardrobe, "coated");
    Instance undisturbed{wardrobe.find_source("body")->model};
    start_transition(*wearer.instance());
    start_transition(undisturbed);
    expect_in_step(wearer, undisturbed, 30);
    EXPECT_EQ(wearer.instance()->animator().state(), "run");

    wearer.wear("belted");
    expect_in_step(wearer, undisturbed, 60);
    EXPECT_NE(wearer.instance()->model().find_bone("buckle"), BoneIndex{});
}

TEST(Wearer, CarriesOnAcrossAReload) {
    Wardrobe wardrobe = stocked();
    Wearer wearer = wearing(wardrobe, "coated");
    Instance undisturbed{piece()};
    start_transition(*wearer.instance());
    start_transition(undisturbed);
    expect_in_step(wearer, undisturbed, 20);

    wardrobe.remove("body");
    expect_in_step(wearer, undisturbed, 20);
    EXPECT_EQ(wearer.instance(), nullptr);
    EXPECT_NEAR(wearer.clock(), 40 * frame, 1e-12);

    must(wardrobe.publish("body", piece(4)));
    expect_in_step(wearer, undisturbed, 40);
    EXPECT_EQ(marks_of(wearer), (Marks{4, 2}));
}

TEST(Wearer, ASlotHoldsGarmentsAndAttachments) {
    Wardrobe wardrobe = stocked();
    Outfit outfit = outfit_of("body", {"coat", "belt"});
    outfit.hidden = {"coat/lower", "belt/lower"};
    wardrobe.define("full", outfit);
    must(wardrobe.publish("sword", piece(4)));
    Wearer wearer = wearing(wardrobe, "full");
    const auto sources_on = [&wearer] {
        wearer.sync();
        std::string sources;
        for (const PieceMap& map : wearer.assembly()->pieces) {
            sources += map.source + ' ';
        }
        return sources;
    };

    const Part in_hand{.source = "sword", .name = "drawn", .mount = Mount{.anchor = "hand"}};
    wearer.equip("coat", {{.source = "sword"}, in_hand});
    EXPECT_EQ(sources_on(), "body sword sword belt ");
    EXPECT_EQ(wearer.outfit()->hidden, std::vector<std::string>{"belt/lower"});
    EXPECT_EQ(wearer.outfit()->parts[1].slot, "coat");
    wearer.equip("coat", {});
    wearer.equip("weapon", {in_hand});
    EXPECT_EQ(sources_on(), "body belt sword ");
    wearer.wear("coated");
    EXPECT_EQ(sources_on(), "body sword ");
    wearer.reset_slot("coat");
    EXPECT_EQ(sources_on(), "body coat sword ");
}

TEST(Wearer, ASteadyUpdateAllocatesNothing) {
    Wardrobe wardrobe = stocked();
    Wearer wearer = wearing(wardrobe, "coated");
    wearer.wear("an outfit that nobody has defined");
    wearer.update(frame);
    const AllocationCounter allocations;
    wearer.update(frame);
    EXPECT_EQ(allocations.count(), 0U);
}

TEST(Wearer, TellsOfEachInstanceWhateverTheCallbacksThrow) {
    Wardrobe wardrobe = stocked();
    std::string log;
    const auto logger = [&log](char sign) {
        return [&log, sign](Instance& instance, const Assembly& assembly) {
            EXPECT_EQ(&instance.model(), assembly.model.get());
            log += sign + assembly.pieces[1].source;
            throw std::runtime_error("no room");
        };
    };
    {
        Wearer wearer = wearing(wardrobe, "coated", {.on_mount = logger('+'), .on_withdraw = logger('-')});
        wearer.wear("belted");
        wearer.sync();
        EXPECT_TRUE(is_at(wearer, State::worn));
        ASSERT_EQ(wearer.status().warnings.size(), 2U);
        EXPECT_EQ(wearer.status().warnings[1].message(), "on_mount: an exception was thrown: no room");
    }
    EXPECT_EQ(log, "+coat-coat+belt-belt");
}

TEST(WardrobeExecutor, PreparesThereAndSwitchesAtSync) {
    TaskQueue queue;
    Wardrobe wardrobe = stocked({.executor = queue.executor()});
    Wearer wearer = wearing(wardrobe, "coated");
    wearer.sync();
    EXPECT_EQ(queue.tasks.size(), 1U);
    EXPECT_EQ(wardrobe.cache_counts().misses, 0U);
    queue.run_all();
    EXPECT_TRUE(is_at(wearer, State::preparing));
    wearer.sync();
    EXPECT_EQ(marks_of(wearer), (Marks{1, 2}));
}

TEST(WardrobeExecutor, AnOutdatedResultIsDropped) {
    TaskQueue queue;
    Wardrobe wardrobe = stocked({.executor = queue.executor()});
    Wearer wearer = wearing(wardrobe, "coated");
    queue.run_all();
    wearer.wear("belted");
    wearer.sync();
    EXPECT_EQ(wearer.instance(), nullptr);

    const std::weak_ptr<const Model> belt = wardrobe.find_source("belt")->model;
    must(wardrobe.publish("belt", piece(4)));
    EXPECT_TRUE(belt.expired());
    wearer.sync();
    queue.run(1);
    queue.run(0);
    wearer.sync();
    EXPECT_EQ(marks_of(wearer), (Marks{1, 4}));
    EXPECT_EQ(wardrobe.cache_counts().misses, 2U);
}

TEST(WardrobeExecutor, OneThatThrowsFailsTheSwap) {
    Wardrobe wardrobe = stocked({.executor = [](const std::function<void()>&) { throw std::runtime_error("full"); }});
    EXPECT_TRUE(is_at(wearing(wardrobe, "coated"), State::failed, "full"));
}

TEST(WardrobeExecutor, WardrobeWearerAndTaskEndInAnyOrder) {
    std::string order = "tvw";
    do {
        TaskQueue queue;
        std::optional<Wardrobe> wardrobe = stocked({.executor = queue.executor()});
        std::optional<Wearer> wearer = wearing(*wardrobe, "coated");
        queue.run_all();
        wearer->sync();
        wearer->wear("belted");
        wearer->sync();
        const std::weak_ptr<const Model> body = wardrobe->find_source("body")->model;
        for (const char next : order) {
            if (next == 't') {
                queue.run_all();
            } else if (next == 'v') {
                wearer.reset();
            } else {
                wardrobe.reset();
                EXPECT_TRUE(body.expired());
            }
            if (wearer && !wardrobe) {
                wearer->update(frame);
                EXPECT_EQ(marks_of(*wearer), (Marks{1, 2}));
                EXPECT_TRUE(is_at(*wearer, State::failed, "the wardrobe has gone"));
            }
        }
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST(WardrobeExecutor, ThreadsLeaveNothingOfAReplacedSource) {
    std::vector<std::thread> threads;
    Wardrobe wardrobe =
        stocked({.executor = [&](std::function<void()> task) { threads.emplace_back(std::move(task)); }});
    Wearer wearer = wearing(wardrobe, "coated");
    std::vector<std::weak_ptr<const Model>> replaced;
    for (int mark = 10; mark <= 50; ++mark) {
        replaced.emplace_back(wardrobe.find_source("coat")->model);
        must(wardrobe.publish("coat", piece(mark, 20)));
        wearer.update(frame);
        std::this_thread::yield();
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    wearer.sync();
    EXPECT_EQ(marks_of(wearer), (Marks{1, 50}));
    EXPECT_EQ(wardrobe.cache_counts().entries, 1U);
    EXPECT_TRUE(std::all_of(replaced.begin(), replaced.end(), [](const auto& model) { return model.expired(); }));
}

}  // namespace
}  // namespace sinew::test
