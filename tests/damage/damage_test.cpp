// Each parser's seeds, and the samples, cut, mutated and starved of memory. The formats' own tests say which error
// each kind of damage gives; these hold that it is a clear one, or that what loads is valid and can be used.

#include "tests/fuzz/checks.hpp"
#include "tests/fuzz/parsers.hpp"
#include "tests/fuzz/stock.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/failing_allocation.hpp"

#include <sinew/assembly/assembler.hpp>
#include <sinew/core/repair.hpp>
#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/definitions/outfit.hpp>
#include <sinew/readers/definitions/rig.hpp>
#include <sinew/readers/definitions/state_machine.hpp>
#include <sinew/readers/gltf/export.hpp>
#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/pack.hpp>
#include <sinew/runtime/bake.hpp>
#include <sinew/runtime/ragdoll.hpp>
#include <sinew/runtime/retarget.hpp>

#include <cstdlib>
#include <filesystem>

namespace sinew::fuzz {

// NOLINTNEXTLINE(readability-identifier-naming): the name is GoogleTest's.
static void PrintTo(const Parser& parser, std::ostream* out) { *out << parser.name; }

namespace {

using test::bytes_of;
using test::must;
using MakeTrial = std::function<std::unique_ptr<Trial>()>;

std::string messages(const std::vector<Diagnostic>& warnings) {
    std::string text;
    for (const Diagnostic& warning : warnings) {
        text += warning.message() + '\n';
    }
    return text;
}

/// Makes each allocation of a call fail in turn, or `most` of them at even steps. Every other time, all later ones fail
/// too. The call must say that memory ran out, or manage without and warn of nothing new, and it must free all it took.
void expect_survives_failing_allocations(const MakeTrial& make, std::size_t most = SIZE_MAX) {
    make()->read();  // What a model works out on first use is kept.
    const std::unique_ptr<Trial> sound = make();
    const test::AllocationCounter counter;
    sound->read();
    const std::size_t count = counter.count();
    ASSERT_EQ(sound->error(), nullptr) << sound->error()->message();

    std::size_t refused = 0;
    for (std::size_t turn = 0, successes = 0; successes < count; ++turn, successes += 1 + count / most) {
        const auto starved = [&] {
            std::unique_ptr<Trial> trial = make();
            const test::FailingAllocation failing{successes, turn % 2 == 1};
            trial->read();
            return trial;
        };
        const std::size_t blocks = test::live_blocks();
        bool has_managed = true;
        if (const std::unique_ptr<Trial> trial = starved(); trial->error() != nullptr) {
            ASSERT_EQ(trial->error()->code, Code::out_of_memory) << successes << ": " << trial->error()->message();
            ++refused;
            has_managed = false;
        }
        ASSERT_EQ(test::live_blocks(), blocks) << "it leaks when allocation " << successes << " fails";
        if (has_managed) {  // Apart from the count, as using the result makes shared models keep more.
            const std::unique_ptr<Trial> trial = starved();
            ASSERT_EQ(messages(trial->warnings()), messages(sound->warnings())) << successes;
            ASSERT_TRUE(trial->check(turn));
        }
    }
    EXPECT_GT(refused, 0U);
}

/// For a call that gives a Result and itself allocates nothing.
template <class Call>
MakeTrial trials_of(Call call) {
    return [call] { return make_trial(call, [](const auto&, Variety) {}); };
}

class Seeds : public testing::TestWithParam<Parser> {
protected:
    const Parser& parser = GetParam();
    const Files seeds = parser.seeds();
};

TEST_P(Seeds, LoadAndCanBeUsedInEveryWay) {
    ASSERT_FALSE(seeds.empty());
    for (const std::string& seed : seeds) {
        const std::unique_ptr<Trial> trial = parser.prepare(seed);
        trial->read();
        EXPECT_TRUE(trial->check({})) << trial->error()->message();
    }
}

TEST_P(Seeds, CutAtEveryLengthAreRefusedOrValid) {
    std::size_t refused = 0;
    std::size_t loaded = 0;
    for (const std::string& seed : seeds) {
        for (std::size_t size = 0; size < seed.size(); ++size) {
            SCOPED_TRACE(size);
            const std::unique_ptr<Trial> trial = parser.prepare(std::string_view{seed}.substr(0, size));
            trial->read();
            refused += trial->error() != nullptr ? 1 : 0;
            // A file that has only lost the end of a neighbour loads hundreds of times.
            if (trial->error() != nullptr || loaded++ % 32 == 0) {
                trial->check(size);
            }
        }
    }
    EXPECT_GT(refused, loaded);
}

TEST_P(Seeds, MutatedAreRefusedOrValid) {
    constexpr std::size_t mutants = 150;
    Random random{11};
    std::size_t loaded = 0;
    for (std::size_t mutant = 0; mutant < mutants; ++mutant) {
        SCOPED_TRACE(mutant);
        std::string file = seeds[mutant % seeds.size()];
        for (auto changes = 1 + random() % 3; changes > 0; --changes) {
            parser.change(
                file, [&](std::string& part) { mutate(part, seeds, random); }, random);
        }
        loaded += parser.run(file, mutant) ? 1 : 0;
    }
    EXPECT_GT(loaded, mutants / 20);
    EXPECT_LT(loaded, mutants);
}

TEST_P(Seeds, SurviveEachAllocationFailing) {
    for (const std::string& seed : seeds) {
        SCOPED_TRACE(&seed - seeds.data());
        expect_survives_failing_allocations([&] { return parser.prepare(seed); });
    }
}

INSTANTIATE_TEST_SUITE_P(, Seeds, testing::ValuesIn(parsers().begin(), parsers().end()),
                         testing::PrintToStringParamName());

std::vector<std::string> sample_names() {
    const std::filesystem::path folder = SINEW_SOURCE_DIR "/examples/assets";
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
        if (entry.is_regular_file() && entry.path().extension() != ".txt") {
            names.push_back(entry.path().lexically_relative(folder).string());
        }
    }
    std::sort(names.begin(), names.end());
    return names;
}

/// The time to cut a file at every length goes with the square of its size, and the samples are up to 600 KB.
/// So these tests pick among the lengths and allocations of the largest, unless SINEW_EXHAUSTIVE is set.
class Samples : public testing::TestWithParam<std::string> {
protected:
    /// With the usual limits.
    [[nodiscard]] std::unique_ptr<Trial> prepare(std::string_view text) const {
        const auto with = [&](auto read, auto check) {
            const Bytes bytes{bytes_of(text).begin(), bytes_of(text).end()};
            return make_trial([=] { return read(bytes); }, [=](const auto& value, Variety) { check(value); });
        };
        const auto nothing = [](const auto&) {};
        const auto valid = [](const ModelPtr& model) { check_valid(*model); };
        if (name.ends_with(".png")) {
            return with([](const Bytes& bytes) { return image_decoder()->decode(bytes, {}); }, nothing);
        }
        if (name.ends_with(".vmd")) {
            return with([](const Bytes& bytes) { return read_clips(bytes); },
                        [](const std::vector<ClipPtr>& clips) { check_valid(*clips.at(0)); });
        }
        if (name.ends_with(".outfit.json")) {
            return with([](const Bytes& bytes) { return read_outfit(bytes); }, nothing);
        }
        if (!name.ends_with(".json")) {
            return with([](const Bytes& bytes) { return read_model(bytes); }, valid);
        }
        static const ModelPtr model = must(read_model(bytes_of(project_file("examples/assets/sample.bbmodel"))));
        static const ClipLibrary clips{model->clips()};
        if (name.ends_with(".rig.json")) {
            return with([](const Bytes& bytes) { return read_rig(bytes, *model); }, valid);
        }
        return with([](const Bytes& bytes) { return read_state_machine(bytes, clips); }, nothing);
    }

    [[nodiscard]] bool loads(std::string_view text) const {
        const std::unique_ptr<Trial> trial = prepare(text);
        trial->read();
        return trial->check({});
    }

    const std::string& name = GetParam();
    const std::string file = project_file("examples/assets/" + name);
};

TEST_P(Samples, CutMutatedOrStarvedAreRefusedOrValid) {
#ifdef NDEBUG
    constexpr std::size_t quick_size = 131'072;
#else
    constexpr std::size_t quick_size = 8192;
#endif
    const bool is_thorough = file.size() < quick_size || std::getenv("SINEW_EXHAUSTIVE") != nullptr;
    std::size_t refused = 0;
    for (std::size_t size = 0; size < file.size(); size += is_thorough || size < 512 ? 1 : file.size() / 16) {
        SCOPED_TRACE(size);
        refused += loads(std::string_view{file}.substr(0, size)) ? 0 : 1;
    }
    EXPECT_GT(refused, 100U);

    Random random{11};
    const Files donors{file};
    for (int mutant = 0; mutant < (is_thorough ? 64 : 8); ++mutant) {
        SCOPED_TRACE(mutant);
        std::string changed = file;
        mutate(changed, donors, random);
        static_cast<void>(loads(changed));
    }
    expect_survives_failing_allocations([&] { return prepare(file); }, is_thorough ? SIZE_MAX : 16);
}

INSTANTIATE_TEST_SUITE_P(, Samples, testing::ValuesIn(sample_names()), [](const auto& sample) {
    std::string name = sample.param;
    std::replace_if(
        name.begin(), name.end(), [](char letter) { return letter == '.' || letter == '/'; }, '_');
    return name;
});

TEST(EachAllocationFailing, LoadingFromAPack) {
    for (const std::string& zip : zip_seeds()) {
        const Pack pack = must(Pack::from_zip({bytes_of(zip).begin(), bytes_of(zip).end()}));
        for (const std::string& entry : pack.models()) {
            SCOPED_TRACE(entry);
            expect_survives_failing_allocations(trials_of([&] { return pack.load_model(entry); }));
        }
        for (const std::string& entry : pack.motions()) {
            expect_survives_failing_allocations(trials_of([&] { return pack.load_clips(entry); }));
        }
    }
}

TEST(EachAllocationFailing, Assembling) {
    const Outfit outfit = must(read_outfit(bytes_of(project_file("tests/fuzz/seeds/definitions/outfit.json"))));
    expect_survives_failing_allocations(trials_of([&] { return write_outfit(outfit); }));
    expect_survives_failing_allocations(trials_of([&] { return assemble(outfit, stock().sources); }));
}

TEST(EachAllocationFailing, Saving) {
    expect_survives_failing_allocations(trials_of([] { return write_baked(*stock().blocks, {.deflate = true}); }));
}

TEST(EachAllocationFailing, RepairingBakingAndRetargeting) {
    const ModelPtr& model = stock().figure;
    const Humanoid humanoid = must(Humanoid::create(model));
    const ClipPtr& clip = model->clips().front();
    expect_survives_failing_allocations(trials_of([&] { return repair_mesh(*model); }));
    expect_survives_failing_allocations(trials_of([&] { return Humanoid::create(model); }));
    expect_survives_failing_allocations(trials_of([&] { return with_ragdoll(humanoid); }), 200);
    expect_survives_failing_allocations(trials_of([&] { return bake_keys(clip, model); }), 200);
    expect_survives_failing_allocations(trials_of([&] { return retarget(clip, humanoid, humanoid); }), 200);
}

}  // namespace
}  // namespace sinew::fuzz
