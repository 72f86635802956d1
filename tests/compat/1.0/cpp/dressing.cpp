// The assembler, its cache and the wardrobe.

#include "check.hpp"

#include <sinew/assembly/assembler.hpp>
#include <sinew/assembly/cache.hpp>
#include <sinew/assembly/wardrobe.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/outfit_sources.hpp>

#include <algorithm>

namespace compat {
namespace {

/// The figure has 6 triangles, the coat 4 and the hat 12.
std::size_t triangles(const Model& model) { return model.mesh().indices.size() / 3; }

Outfit in_a_coat() { return {.body = {"figure"}, .parts = {{.source = "coat", .slot = "top", .hides = {"torso"}}}}; }

std::vector<Source> sources() {
    return {{"figure", must(load_model("figure.gltf"))}, {"coat", must(load_model("coat.glb")), 5}};
}

void assembling() {
    const AssemblyPtr assembly = must(assemble(in_a_coat(), sources()));
    CHECK(triangles(*assembly->model) == 8 && std::ranges::count(assembly->pieces.at(0).vertices, no_vertex) == 4);
    const PieceMap* coat = assembly->find_part("coat");
    CHECK(coat == &assembly->pieces.at(1) && coat->bones.at(2) == assembly->model->find_bone("spine"));
    CHECK(assembly->find_part("hat") == nullptr);
    CHECK(fails(assemble(in_a_coat(), sources(), {.max_vertices = 4}), Code::limit_exceeded));
}

void outfit_file() {
    const Outfit outfit = must(load_located_outfit("../files/figure.outfit.json"));
    const std::vector<Source> models = must(load_sources(outfit));
    CHECK(models.size() == 5 && outfit.parts.at(0).source != "coat.glb" &&
          outfit.parts[0].source.ends_with("coat.glb"));
    const AssemblyPtr assembly = must(assemble(outfit, models));
    const Model& model = *assembly->model;
    CHECK(triangles(model) == 3 + 2 + 2 + 2 + 4 + 3 * 12 && model.morphs().at(0).default_weight == 0.5F);
    const BoneIndex crown = assembly->find_part("hat")->bones.at(0);
    CHECK(near(place(model.skeleton().rest_matrices()[crown]), {0, 1.8, 0}));
}

void caching() {
    const std::vector<Source> models = sources();
    AssemblyCache made{{.max_entries = 1}};
    AssemblyCache cache = std::move(made);
    const AssemblyPtr first = must(cache.get(in_a_coat(), models));
    cache.invalidate("coat", 4);
    CHECK(must(cache.get(in_a_coat(), models)) == first && cache.counts().hits == 1);
    cache.invalidate("coat");
    CHECK(cache.counts().entries == 0 && must(cache.get(in_a_coat(), models)) != first);
    must(cache.get({.body = {"figure"}}, models));
    const AssemblyCacheCounts counts = cache.counts();
    CHECK(counts.misses == 3 && counts.evictions == 1 && counts.entries == 1 && counts.vertices == 12);
    cache.clear();
    CHECK(cache.counts().entries == 0);
    cache = AssemblyCache{};
    CHECK(cache.counts().misses == 0);
}

void wearing() {
    std::vector<std::function<void()>> jobs;
    Wardrobe made{{.executor = [&](std::function<void()> job) { jobs.push_back(std::move(job)); }}};
    Wardrobe wardrobe = std::move(made);
    int mounted = 0;
    Wearer born{wardrobe,
                {.on_mount = [&](Instance& /*instance*/, const Assembly& /*assembly*/) { ++mounted; },
                 .on_withdraw = [&](Instance& /*instance*/, const Assembly& /*assembly*/) { --mounted; }}};
    Wearer wearer = std::move(born);
    const auto change = [&] {
        wearer.sync();
        for (const std::function<void()>& job : std::exchange(jobs, {})) {
            job();
        }
        wearer.sync();
        return wearer.instance() == nullptr ? 0 : triangles(wearer.instance()->model());
    };
    CHECK(wearer.status().state == WearerStatus::State::bare && wearer.outfit() == nullptr && !wearer.assembly());
    wardrobe.define("winter", in_a_coat());
    wearer.wear("winter");
    CHECK(change() == 0 && wearer.status().state == WearerStatus::State::waiting);

    for (const Source& source : sources()) {
        must(wardrobe.publish(source.key, source.model));
    }
    must(wardrobe.publish("hat", must(load_model("hat.bbmodel"))));
    CHECK(wardrobe.find_source("hat")->revision > wardrobe.find_source("coat")->revision);
    CHECK(change() == 8 && wearer.status().state == WearerStatus::State::worn && mounted == 1);
    CHECK(wearer.assembly()->model == std::as_const(wearer).instance()->shared_model());
    must(wearer.instance()->play("walk"));
    wearer.update(0.25);

    wearer.equip("top", {{.source = "hat", .mount = Mount{.bone = "head"}}});
    CHECK(change() == 18 && wearer.outfit()->parts.at(0).source == "hat" &&
          near(wearer.instance()->animator().time(), 0.25));
    wearer.reset_slot("top");
    CHECK(change() == 8 && wardrobe.cache_counts().misses == 2);

    CHECK(wardrobe.remove("coat") && !wardrobe.remove("coat") && wearer.instance() == nullptr && mounted == 0);
    wearer.update(0.25);
    CHECK(wearer.clock() == 0.5 && wardrobe.find_definition("winter")->body.source == "figure");
    CHECK(wardrobe.undefine("winter") && wardrobe.find_definition("winter") == nullptr);
    wardrobe = Wardrobe{};
    wearer = Wearer{wardrobe};
    CHECK(wardrobe.find_source("hat") == nullptr && wearer.clock() == 0);
}

}  // namespace
}  // namespace compat

int main() {
    using namespace compat;
    return run({assembling, outfit_file, caching, wearing});
}
