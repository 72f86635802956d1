#include "tests/support/allocation_counter.hpp"
#include "tests/wardrobe/pieces.hpp"

#include <latch>
#include <set>
#include <thread>

namespace sinew::test {
namespace {

/// Big enough that other threads act while it is assembled.
constexpr std::uint32_t many_triangles = 3000;

struct Request {
    Outfit outfit{};
    std::vector<Source> sources{};

    Part& coat() { return outfit.parts[0]; }
    Mount& mount() { return *outfit.parts[2].mount; }
    Region& region() { return outfit.body.regions[0]; }
    Result<AssemblyPtr> from(AssemblyCache& cache) const { return cache.get(outfit, sources); }
};

/// It has something of everything.
Request full_request() {
    Request request;
    for (const char* key : {"body", "coat", "belt", "hat", "spare"}) {
        request.sources.push_back({key, piece(), 1});
    }
    request.outfit = outfit_of("body", {"coat", "belt", "hat"});
    request.outfit.body.regions = {{.name = "legs", .sections = {"lower"}}, {.name = "unused", .triangles = {0}}};
    request.outfit.hidden = {"legs", "belt/upper"};
    request.outfit.parts[2].mount = Mount{.bone = "arm"};
    request.coat().bones.pairs = {{"hip", "hip"}};
    request.coat().body_morphs = {{"smile", 0.5F}};
    return request;
}

Request request_for(const std::string& key, std::uint32_t triangles = 1) {
    Request request;
    request.outfit = outfit_of(key);
    request.sources.push_back({key, piece(0, triangles)});
    return request;
}

bool is_hit(AssemblyCache& cache, const Request& request) {
    const std::uint64_t hits = cache.counts().hits;
    must(request.from(cache));
    return cache.counts().hits > hits;
}

template <class Work>
void run_together(std::size_t count, const Work& work) {
    std::latch start{static_cast<std::ptrdiff_t>(count)};
    std::vector<std::thread> threads;
    threads.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        threads.emplace_back([&, index] {
            start.arrive_and_wait();
            work(index);
        });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
}

using Change = void (*)(Request&);

TEST(CacheKey, ChangingAnyOneIngredientMisses) {
    const std::vector<Change> changes{
        [](Request& r) { ++r.sources[0].revision; },
        [](Request& r) { ++r.sources[1].revision; },
        [](Request& r) { r.outfit.body.source = "spare"; },
        [](Request& r) { r.coat().name = std::exchange(r.coat().source, "spare"); },
        [](Request& r) { std::swap(r.outfit.parts[0], r.outfit.parts[1]); },
        [](Request& r) { r.outfit.parts.pop_back(); },
        [](Request& r) { r.outfit.body.sections = {"upper"}; },
        [](Request& r) { r.outfit.hidden.pop_back(); },
        [](Request& r) { r.outfit.hidden[1] = "coat/upper"; },
        [](Request& r) { r.outfit.hidden[1] = "belt/lower"; },
        [](Request& r) { r.outfit.parts[1].hides = {"cloth"}; },
        [](Request& r) { r.region().sections = {"upper"}; },
        [](Request& r) { r.region().materials = {"skin"}; },
        [](Request& r) { r.region().bones = {"arm"}; },
        [](Request& r) { r.region().with_descendants = true; },
        [](Request& r) { r.region().min_weight = 0.75F; },
        [](Request& r) { r.region().triangles = {1}; },
        [](Request& r) { r.coat().name = "jacket"; },
        [](Request& r) { r.coat().sections = {"upper"}; },
        [](Request& r) { r.coat().bones.by = BoneMapping::By::pairs; },
        [](Request& r) { r.coat().bones.names.prefixes = {"ab"}; },
        [](Request& r) {
            r.coat().bones.names.prefixes = {"a", "b"};
        },
        [](Request& r) { r.coat().bones.names.suffixes = {"ab"}; },
        [](Request& r) { r.coat().bones.names.separators = "_"; },
        [](Request& r) { r.coat().bones.names.any_case = true; },
        [](Request& r) { r.coat().bones.pairs[0].part = "arm"; },
        [](Request& r) { r.coat().bones.pairs[0].body = ""; },
        [](Request& r) { r.coat().bones.rebind = Rebind::in_place; },
        [](Request& r) { r.coat().bones.takes_body_rules = true; },
        [](Request& r) { r.coat().body_morphs[0].morph = "frown"; },
        [](Request& r) { r.coat().body_morphs[0].weight = 1.0F; },
        [](Request& r) { r.coat().joins_morphs = false; },
        [](Request& r) { r.coat().collides_with_body = false; },
        [](Request& r) { r.outfit.parts[2].mount.reset(); },
        [](Request& r) { r.mount().bone = "hip"; },
        [](Request& r) { r.mount().role = BoneRole::head; },
        [](Request& r) { r.mount().anchor = "hand"; },
        [](Request& r) { r.mount().offset.position.z = 1.0F; },
        [](Request& r) { r.mount().offset.rotation = turn(1.0F, y_axis); },
        [](Request& r) { r.mount().scale = 2.0F; },
        [](Request& r) { r.outfit.settings.bind_tolerance = 1e-3F; },
        [](Request& r) { r.outfit.settings.merge_sections = false; },
        [](Request& r) { r.outfit.settings.weld_normals = true; },
        [](Request& r) { r.outfit.settings.weld_distance = 1e-3F; },
        [](Request& r) { r.outfit.settings.weld_angle = 1.0F; },
    };
    AssemblyCache cache;
    const Request original = full_request();
    must(original.from(cache));
    for (std::size_t index = 0; index < changes.size(); ++index) {
        Request changed = original;
        changes[index](changed);
        // The assembler refuses a few of them, which it can only do after a miss.
        std::ignore = changed.from(cache);
        EXPECT_EQ(cache.counts().misses, index + 2) << "change " << index;
    }
    EXPECT_TRUE(is_hit(cache, original));
}

TEST(CacheKey, WhatLeavesTheResultAloneHits) {
    const std::vector<Change> changes{
        [](Request& r) { std::swap(r.outfit.hidden[0], r.outfit.hidden[1]); },
        [](Request& r) { r.outfit.hidden.emplace_back("legs"); },
        [](Request& r) { r.coat().hides = {std::exchange(r.outfit.hidden[0], "belt/upper")}; },
        [](Request& r) { r.coat().slot = "torso"; },
        [](Request& r) { r.coat().name = "coat"; },
        [](Request& r) { r.outfit.body.regions.pop_back(); },
        [](Request& r) { std::swap(r.sources[0], r.sources[3]); },
        [](Request& r) { ++r.sources[4].revision; },
        [](Request& r) { r.sources[0].model = piece(7); },  // Content is never looked at.
    };
    AssemblyCache cache;
    const Request original = full_request();
    const AssemblyPtr first = must(original.from(cache));
    for (std::size_t index = 0; index < changes.size(); ++index) {
        Request changed = original;
        changes[index](changed);
        EXPECT_EQ(must(changed.from(cache)), first) << "change " << index;
    }
    EXPECT_EQ(cache.counts().hits, changes.size());
    EXPECT_EQ(cache.counts().misses, 1U);
}

TEST(CacheKey, ALongOneCountsToItsEnd) {
    AssemblyCache cache;
    Request request = full_request();
    request.region().triangles.assign(5000, 1);
    EXPECT_FALSE(is_hit(cache, request));
    EXPECT_TRUE(is_hit(cache, request));
    request.region().triangles.back() = 0;
    EXPECT_FALSE(is_hit(cache, request));
}

TEST(Cache, AHitAllocatesOnlyItsRequestAndKey) {
    AssemblyCache cache;
    const Request request = request_for("body");
    must(request.from(cache));
    const AllocationCounter allocations;
    must(request.from(cache));
    EXPECT_LE(allocations.count(), 2U);
}

TEST(Cache, EvictsTheLeastRecentlyUsed) {
    for (const AssemblyCacheOptions& options : {AssemblyCacheOptions{.max_entries = 2}, {.max_vertices = 17}}) {
        AssemblyCache cache{options};
        must(request_for("a").from(cache));
        const AssemblyPtr in_use = must(request_for("b").from(cache));
        EXPECT_TRUE(is_hit(cache, request_for("a")));
        must(request_for("c").from(cache));

        EXPECT_EQ(cache.counts().evictions, 1U);
        EXPECT_EQ(cache.counts().entries, 2U);
        EXPECT_EQ(cache.counts().vertices, 12U);
        EXPECT_EQ(in_use.use_count(), 1);
        EXPECT_EQ(in_use->model->mesh().vertices.size(), 6U);
        EXPECT_TRUE(is_hit(cache, request_for("a")));
        EXPECT_FALSE(is_hit(cache, request_for("b")));
    }
}

TEST(Cache, ReturnsWhatIsTooLargeAndEvictsNothingForIt) {
    AssemblyCache cache{{.max_vertices = 6}};
    must(request_for("small").from(cache));
    EXPECT_EQ(must(request_for("large", 2).from(cache))->model->mesh().vertices.size(), 12U);
    EXPECT_FALSE(is_hit(cache, request_for("large", 2)));
    EXPECT_TRUE(is_hit(cache, request_for("small")));

    AssemblyCache none{{.max_entries = 0}};
    EXPECT_FALSE(is_hit(none, request_for("small")));
    EXPECT_EQ(none.counts().entries + none.counts().evictions, 0U);
}

TEST(Cache, InvalidatesOnlyWhatASourceWentInto) {
    AssemblyCache cache;
    const Request dressed = full_request();
    const Request bare = request_for("body");
    const std::weak_ptr<const Assembly> first = must(dressed.from(cache));
    must(bare.from(cache));

    cache.invalidate("spare");
    cache.invalidate("belt", 2);
    EXPECT_EQ(cache.counts().entries, 2U);
    cache.invalidate("belt", 1);
    EXPECT_TRUE(first.expired());
    EXPECT_TRUE(is_hit(cache, bare));
    EXPECT_FALSE(is_hit(cache, dressed));

    cache.invalidate("body");
    EXPECT_FALSE(is_hit(cache, bare));
    cache.clear();
    EXPECT_EQ(cache.counts().entries + cache.counts().vertices + cache.counts().evictions, 0U);
    EXPECT_EQ(dressed.sources[0].model.use_count(), 1);
}

TEST(Cache, AHitWarnsAsTheAssemblerDoes) {
    ModelBuilder coat = piece_builder();
    coat.bones = {{.name = "hip", .parent = BoneIndex{1}, .rest = {-y_axis}}, {.name = "arm", .rest = {y_axis}}};
    Request request = full_request();
    request.sources[1].model = must(coat.build());
    request.coat().hides = {"wings"};
    request.coat().bones.takes_body_rules = true;

    AssemblyCache cache;
    const Result<AssemblyPtr> direct = assemble(request.outfit, request.sources);
    for (const Result<AssemblyPtr>& cached : {request.from(cache), request.from(cache)}) {
        EXPECT_TRUE(warns_with(cached, Code::unknown_name, "wings"));
        EXPECT_TRUE(warns_with(cached, Code::conflicting_rules, "hip"));
        EXPECT_EQ(cached.warnings().size(), direct.warnings().size());
    }
    EXPECT_EQ(cache.counts().hits, 1U);
}

TEST(Cache, KeepsNoFailure) {
    AssemblyCache cache{{.limits = {.max_vertices = 6}}};
    EXPECT_TRUE(fails_with(request_for("body", 2).from(cache), Code::limit_exceeded));
    EXPECT_TRUE(fails_with(cache.get(outfit_of("body"), {}), Code::unknown_name, {"body"}));
    EXPECT_EQ(cache.counts().entries, 0U);
    EXPECT_FALSE(is_hit(cache, request_for("body")));
}

TEST(CacheThreads, SimultaneousRequestsBuildOnce) {
    AssemblyCache cache;
    const Request request = request_for("body", many_triangles);
    std::vector<AssemblyPtr> results(4);
    run_together(results.size(), [&](std::size_t index) { results[index] = must(request.from(cache)); });
    EXPECT_EQ(std::set(results.begin(), results.end()).size(), 1U);
    EXPECT_EQ(cache.counts().misses, 1U);
    EXPECT_EQ(cache.counts().hits, 3U);
}

TEST(CacheThreads, AFailureReachesAllWhoWait) {
    AssemblyCache cache;
    Request request = request_for("body", many_triangles);
    request.sources.push_back({"coat", misfit()});
    request.outfit = outfit_of("body", {"coat"});
    run_together(4, [&](std::size_t) { EXPECT_TRUE(fails_with(request.from(cache), Code::incompatible_bind)); });
    EXPECT_EQ(cache.counts().hits + cache.counts().misses, 4U);
    EXPECT_EQ(cache.counts().entries, 0U);
}

TEST(CacheThreads, WhatIsInvalidatedWhileItIsBuiltIsNotKept) {
    AssemblyCache cache;
    const Request stale = request_for("body", many_triangles);
    std::thread builder{[&] { EXPECT_TRUE(stale.from(cache)); }};
    while (cache.counts().misses == 0) {
        std::this_thread::yield();
    }
    cache.invalidate("body");
    const AssemblyPtr fresh = must(request_for("body").from(cache));
    builder.join();

    EXPECT_EQ(cache.counts().vertices, 6U);
    EXPECT_EQ(must(stale.from(cache)), fresh);
}

TEST(CacheThreads, ManyRequestsAndInvalidationsKeepTheBounds) {
    constexpr std::size_t rounds = 200;
    AssemblyCache cache{{.max_entries = 3, .max_vertices = 40}};
    std::vector<Request> requests;
    for (std::uint32_t triangles = 1; triangles <= 7; ++triangles) {
        requests.push_back(request_for(std::to_string(triangles), triangles));
    }
    run_together(4, [&](std::size_t index) {
        Random random{static_cast<unsigned>(index)};
        for (std::size_t round = 0; round < rounds; ++round) {
            const std::size_t chosen = random.below(requests.size());
            EXPECT_EQ(must(requests[chosen].from(cache))->model->mesh().vertices.size(), 6 * (chosen + 1));
            cache.invalidate(std::to_string(random.below(30)));
            const AssemblyCacheCounts counts = cache.counts();
            EXPECT_TRUE(counts.entries <= 3 && counts.vertices <= 40);
        }
    });
    EXPECT_EQ(cache.counts().hits + cache.counts().misses, 4 * rounds);
}

}  // namespace
}  // namespace sinew::test
