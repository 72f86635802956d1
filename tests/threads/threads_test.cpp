// All that the manual lets threads share, for ThreadSanitizer. Each shared object is new when the threads reach it, so
// they also race to make what is made on first use.

#include "tests/controller/blocks.hpp"
#include "tests/support/actor.hpp"
#include "tests/support/temporary_folder.hpp"
#include "tests/support/zip_writer.hpp"
#include "tests/wardrobe/pieces.hpp"

#include <sinew/readers/character.hpp>
#include <sinew/readers/io/folder_source.hpp>
#include <sinew/readers/io/memory_source.hpp>
#include <sinew/readers/io/zip_source.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/pack.hpp>
#include <sinew/runtime/bounds.hpp>
#include <sinew/runtime/crowd.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/transfer.hpp>

#include <atomic>
#include <latch>
#include <sstream>
#include <thread>

namespace sinew::test {
namespace {

constexpr std::size_t thread_count = 4;
constexpr double frame = 1.0 / 30.0;
const std::string assets = SINEW_SOURCE_DIR "/examples/assets/";

/// Runs each job on a thread of its own, and waits for all when it goes.
class Workers {
public:
    Workers() = default;
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers() { join(); }

    [[nodiscard]] Executor executor() {
        return [this](std::function<void()> job) { threads_.emplace_back(std::move(job)); };
    }

    void join() {
        for (std::thread& thread : std::exchange(threads_, {})) {
            thread.join();
        }
    }

private:
    std::vector<std::thread> threads_;
};

void run_together(const std::function<void(std::size_t)>& work) {
    std::latch start{thread_count};
    Workers threads;
    for (std::size_t index = 0; index < thread_count; ++index) {
        threads.executor()([&, index] {
            start.arrive_and_wait();
            work(index);
        });
    }
}

/// All that instances share.
struct Set {
    Set() { add_block(terrain, {-2, -1, -2}, {2, 0.1F, 2}); }

    [[nodiscard]] Instance cast(std::size_t part) const {
        Instance instance{model, {.physics = bullet_physics()}};
        instance.rig_solver().set_surroundings(&world);
        instance.animator().set_root_motion({.bone = actor::hips});
        must(instance.animator().run(machine));
        must(instance.animator().play("wave", {.speed = 1.0 + static_cast<double>(part),
                                               .layer = 1,
                                               .mask = Mask::below({"arm"}),
                                               .timeline = timeline}));
        instance.overrides().set_ragdoll(part % 2 == 0 ? 0.0F : 0.5F);
        instance.rig_solver().set_goal(IkChainIndex{part % actor::chain_count}, glm::vec3{0.5F});
        return instance;
    }

    ModelPtr model = actor::model();
    StateMachinePtr machine = actor::routine(*model, 0.4F, 0.1F);
    std::shared_ptr<Timeline> timeline = std::make_shared<Timeline>();
    MeshWorld terrain;
    WorldCollider collider{.position = {0.0, 1.3, -0.3}};
    Surroundings world{.wind = x_axis, .ground = GroundPoint{}, .colliders = {&collider, 1}, .terrain = &terrain};
};

std::vector<glm::vec3> perform(const Set& set, std::size_t part) {
    Instance instance = set.cast(part);
    for (int count = 1; count <= 20; ++count) {
        // A clip that comes and goes adds to the model's bindings, and takes from them.
        instance.play(must(set.model->clips()[1]->edit().build()), {.layer = 2});
        instance.update(frame);
        if (count % 8 == 0) {
            Instance heir{set.model, {.physics = bullet_physics()}};
            must(transfer_state(instance, heir));
            instance = std::move(heir);
        }
    }
    std::vector<glm::vec3> points(set.model->mesh().vertices.size());
    instance.skin_visible({.positions = {points.data()}});
    points.push_back(compute_bounds(*set.model, instance.palette()).max);
    points.emplace_back(set.terrain.cast({{0, 2, 0}, {0, -3, 0}, 0.3, 0.5}).value().share);
    return points;
}

TEST(Threads, PoseInstancesOfOneModelToTheSameBits) {
    const Set shared;
    std::array<std::vector<glm::vec3>, thread_count> results;
    run_together([&](std::size_t part) { results[part] = perform(shared, part); });
    for (std::size_t part = 0; part < thread_count; ++part) {
        EXPECT_TRUE(results[part] == perform(Set{}, part)) << part;
    }
}

std::vector<glm::mat4> perform_as_crowd(const ParallelFor& parallel_for) {
    const Set set;
    Crowd crowd;
    for (std::size_t part = 0; part < 12; ++part) {
        crowd.set_update_interval(crowd.add(set.cast(part)), static_cast<std::uint8_t>(1 + part % 3));
    }
    // Each rides one that another thread poses.
    must(crowd[MemberIndex{0}].ride(crowd[MemberIndex{5}], AnchorIndex{0}));
    must(crowd[MemberIndex{10}].ride(crowd[MemberIndex{0}], AnchorIndex{0}));
    for (int count = 0; count < 10; ++count) {
        set.timeline->advance(frame);
        crowd.update(frame, parallel_for);
    }
    return {crowd.palettes().begin(), crowd.palettes().end()};
}

TEST(Threads, PoseACrowdToTheSameBits) {
    const auto share = [](std::size_t count, const RangeJob& job) {
        run_together([&](std::size_t part) { job(count * part / thread_count, count * (part + 1) / thread_count); });
    };
    EXPECT_TRUE(perform_as_crowd(share) == perform_as_crowd({}));
}

TEST(Threads, ShareACacheWhileItsEntriesAreDropped) {
    const std::vector<Source> sources{{"body", piece(1)}, {"0", piece(10)}, {"1", piece(11)}, {"2", piece(12)}};
    AssemblyCache cache{{.max_entries = 2}};
    constexpr int rounds = 30;
    run_together([&](std::size_t part) {
        for (int round = 0; round < rounds; ++round) {
            const AssemblyPtr assembly = must(cache.get(outfit_of("body", {std::to_string(round % 3)}), sources));
            EXPECT_EQ(marks_of(*assembly), (std::vector{1, 10 + round % 3}));
            EXPECT_EQ(Instance{assembly->model}.model_matrices().size(), 2U);
            if (round % 7 == static_cast<int>(part)) {
                part == 0 ? cache.clear() : cache.invalidate(std::to_string(part - 1));
            }
            EXPECT_LE(cache.counts().entries, 2U);
        }
    });
    EXPECT_EQ(cache.counts().hits + cache.counts().misses, thread_count * rounds);
}

TEST(Threads, DressFromSharedModelsInWardrobesThatAssembleOnOthers) {
    const ModelPtr body = piece(1);
    const std::array coats{piece(2), piece(3), piece(4)};
    run_together([&](std::size_t /*part*/) {
        Workers threads;
        Wardrobe wardrobe{{.executor = threads.executor()}};
        must(wardrobe.publish("body", body));
        wardrobe.define("coated", outfit_of("body", {"coat"}));
        std::array wearers{Wearer{wardrobe}, Wearer{wardrobe}};
        for (std::size_t round = 0; round < 3 * coats.size(); ++round) {
            must(wardrobe.publish("coat", coats[round % coats.size()]));
            for (Wearer& wearer : wearers) {
                wearer.wear("coated");
                wearer.update(frame);
                std::this_thread::yield();
                wearer.update(frame);
            }
        }
        threads.join();
        wearers[0].sync();
        EXPECT_EQ(marks_of(wearers[0]), (std::vector{1, 4}));

        // These jobs outlive their wardrobe and its wearers.
        must(wardrobe.publish("coat", coats[0]));
        wearers[1].sync();
    });
}

std::string asset(const std::string& name) {
    return (std::ostringstream{} << std::ifstream{assets + name, std::ios::binary}.rdbuf()).str();
}

Bytes to_bytes(const std::string& text) { return {bytes_of(text).begin(), bytes_of(text).end()}; }

/// The sample as people download it.
std::string sample_zip() {
    std::vector<ZipFile> files;
    for (const char* name : {"sample.pmx", "sample.png", "toon_cloth.png", "toon_skin.png", "terms.txt", "walk.vmd"}) {
        files.push_back({.name = name, .content = asset(name)});
    }
    return write_zip(files);
}

TEST(Threads, LoadFromOnePackAndFromFilesOfEachFormat) {
    const Pack pack = must(Pack::from_zip(to_bytes(sample_zip())));
    std::array<std::vector<std::size_t>, thread_count> counts;
    run_together([&](std::size_t part) {
        for (const ModelPtr& model : {must(pack.load_model()), must(load_model(assets + "sample.glb")),
                                      must(load_model(assets + "sample.bbmodel"))}) {
            counts[part].push_back(model->mesh().vertices.size());
        }
        counts[part].push_back(must(pack.load_clips()).at(0)->channels().size());
    });
    EXPECT_EQ(counts[0].front(), must(load_model(assets + "sample.pmx"))->mesh().vertices.size());
    EXPECT_EQ(std::ranges::count(counts, counts[0]), thread_count);
}

TEST(Threads, ReadOneSourceOfEachKind) {
    const Bytes terms = to_bytes(asset("terms.txt"));
    const FolderSource folder{assets};
    const ZipSource zip = must(ZipSource::open(to_bytes(sample_zip())));
    MemorySource memory;
    must(memory.add("terms.txt", terms));
    run_together([&](std::size_t /*part*/) {
        for (const FileSource* source : std::array<const FileSource*, 3>{&folder, &zip, &memory}) {
            EXPECT_TRUE(must(source->read("TERMS.txt", terms.size())) == terms);
            EXPECT_FALSE(source->contains("absent"));
            EXPECT_EQ(std::ranges::count(source->list(), "terms.txt"), 1);
        }
    });
}

TEST(Threads, WatchCancelAndDestroyCharactersThatAreLoading) {
    const TemporaryFolder folder;
    const std::string path = folder.write("sample.zip", sample_zip());
    run_together([&](std::size_t part) {
        std::atomic<int> done_count = 0;
        Workers threads;
        CharacterOptions options;
        options.on_done = [&](const Result<ModelPtr>& /*result*/) { ++done_count; };
        Character character = must(Character::request(path, threads.executor(), options));
        if (part == 0) {
            character = must(Character::request(path, threads.executor()));
        }
        while (character.state() == Character::State::loading) {
            EXPECT_NE(character.model(), nullptr);
            if (part == 1 && character.progress().files_done > 0) {
                character.cancel();
            }
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        threads.join();
        EXPECT_TRUE(done_count == 1 || (part == 0 && done_count == 0));
        if (const std::optional<Diagnostic> error = character.error()) {
            EXPECT_TRUE(part == 1 && error->code == Code::cancelled) << error->message();
        } else {
            EXPECT_TRUE(character.model()->find_bone("head").valid());
        }
    });
}

}  // namespace
}  // namespace sinew::test
