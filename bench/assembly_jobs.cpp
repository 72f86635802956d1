#include "bench/assembly_jobs.hpp"

#include "bench/inputs.hpp"

#include <sinew/assembly/cache.hpp>
#include <sinew/readers/load.hpp>

namespace sinew::bench {
namespace {

std::vector<Source> sources_of(const Outfit& outfit) {
    std::vector<Source> sources;
    const auto load = [&sources](const std::string& path) {
        ModelPtr model = value_or_throw(load_model(path));
        sources.push_back({path, std::move(model)});
    };
    load(outfit.body.source);
    for (const Part& part : outfit.parts) {
        load(part.source);
    }
    return sources;
}

std::size_t triangles_of(const Model& model) { return model.mesh().indices.size() / 3; }

class AssembleJob final : public Job {
public:
    AssembleJob(Outfit outfit, const AssemblyCacheOptions& options)
        : outfit_(std::move(outfit)), sources_(sources_of(outfit_)), cache_(options) {
        request();
    }

    void run() override { request(); }

    [[nodiscard]] Answer answer() const override { return {.counts = {triangles_}}; }

private:
    void request() { triangles_ = triangles_of(*value_or_throw(cache_.get(outfit_, sources_))->model); }

    Outfit outfit_;
    std::vector<Source> sources_;
    AssemblyCache cache_;
    std::size_t triangles_ = 0;
};

class LoadSourcesJob final : public Job {
public:
    explicit LoadSourcesJob(Outfit outfit) : outfit_(std::move(outfit)) { load(); }

    void run() override { load(); }

    [[nodiscard]] Answer answer() const override { return {.counts = {triangles_}}; }

private:
    void load() {
        triangles_ = 0;
        for (const Source& source : sources_of(outfit_)) {
            triangles_ += triangles_of(*source.model);
        }
    }

    Outfit outfit_;
    std::size_t triangles_ = 0;
};

}  // namespace

JobPtr assemble_cold(const Outfit& outfit) {
    return std::make_unique<AssembleJob>(outfit, AssemblyCacheOptions{.max_entries = 0});
}

JobPtr assemble_hit(const Outfit& outfit) { return std::make_unique<AssembleJob>(outfit, AssemblyCacheOptions{}); }

JobPtr load_sources(const Outfit& outfit) { return std::make_unique<LoadSourcesJob>(outfit); }

}  // namespace sinew::bench
