// Outfit files, and the cache of what is assembled from them.

#include "bindings/c/load.hpp"

#include "src/outfit_pieces.hpp"

#include <sinew/assembly/cache.hpp>
#include <sinew/readers/definitions/outfit.hpp>
#include <sinew/readers/outfit_sources.hpp>

#include <algorithm>
#include <map>

namespace sinew::c {

template <>
struct Object<sinew_outfit> : HandleOf<Kind::outfit> {
    Outfit outfit{};
};

template <>
struct Object<sinew_assembler> : HandleOf<Kind::assembler> {
    std::vector<Source> sources{};
    std::map<std::string, Limits> limits{};  ///< That each source was loaded with.
    mutable AssemblyCache cache{};           ///< It has its own lock.
};

namespace {

sinew_assembler_options default_assembler_options() noexcept {
    const AssemblyCacheOptions cache;
    return {.size = 0,
            .max_entries = static_cast<std::uint32_t>(cache.max_entries),
            .max_cached_vertices = cache.max_vertices};
}

}  // namespace
}  // namespace sinew::c

using namespace sinew;
using namespace sinew::c;

sinew_status sinew_outfit_load(const char* path, const sinew_load_options* options, sinew_outfit** outfit,
                               sinew_report* report) {
    return call(report, [&](Report& warnings) {
        NewHandle made{outfit, "outfit"};
        const Load load{path, options};
        if (const std::optional<std::string_view> address = load.address()) {
            made->outfit = warnings.take(load_located_outfit(*address, load.read_options()));
        } else {
            const auto [bytes, reading] = load.definition(warnings);
            made->outfit = warnings.take(read_outfit(bytes, reading));
        }
        made.deliver();
    });
}

sinew_status sinew_assembler_options_init(sinew_assembler_options* options, uint32_t size) {
    return init_options(options, size, default_assembler_options());
}

sinew_status sinew_assembler_create(const sinew_assembler_options* options, sinew_assembler** assembler,
                                    sinew_report* report) {
    return call(report, [&] {
        NewHandle made{assembler, "assembler"};
        const sinew_assembler_options given = read_struct(options, default_assembler_options(), "options");
        made->cache = AssemblyCache{{.max_entries = given.max_entries, .max_vertices = given.max_cached_vertices}};
        made.deliver();
    });
}

sinew_status sinew_assembler_set_source(sinew_assembler* assembler, const char* key, const sinew_model* model,
                                        sinew_report* report) {
    return call(report, [&] {
        auto& held = open(assembler);
        Source source;
        source.key = text(key, "key");
        source.model = model != nullptr ? open(model).model : nullptr;
        held.sources.reserve(held.sources.size() + 1);
        held.limits[source.key] = model != nullptr ? open(model).limits : Limits{};
        held.cache.invalidate(source.key);
        std::erase_if(held.sources, [&](const Source& other) { return other.key == source.key; });
        if (source.model) {
            held.sources.push_back(std::move(source));
        }
    });
}

sinew_status sinew_assembler_load_sources(sinew_assembler* assembler, const sinew_outfit* outfit,
                                          const sinew_load_options* options, sinew_report* report) {
    return call(report, [&](Report& warnings) {
        auto& held = open(assembler);
        const Outfit& pieces = open(outfit).outfit;
        std::vector<Source> sources = held.sources;
        if (Load{nullptr, options}.is_of_one_file()) {
            fail(Code::invalid_argument, "options", "bytes, entry, model_name and texture_path are for one file");
        }
        detail::add_missing_sources(pieces, sources, [&](const std::string& key) {
            const Load piece{key.c_str(), options};
            ModelPtr model = piece.model(warnings);
            held.limits[key] = piece.read_options().limits;
            return Source{key, std::move(model)};
        });
        held.sources = std::move(sources);
    });
}

sinew_status sinew_assembler_assemble(const sinew_assembler* assembler, const sinew_outfit* outfit, sinew_model** model,
                                      sinew_report* report) {
    return call(report, [&](Report& warnings) {
        NewHandle made{model, "model"};
        const auto& held = open(assembler);
        const Outfit& pieces = open(outfit).outfit;
        made->model = warnings.take(held.cache.get(pieces, held.sources))->model;
        made->limits = held.limits.at(pieces.body.source);
        made.deliver();
    });
}

sinew_status sinew_assembler_get_counts(const sinew_assembler* assembler, sinew_cache_counts* counts,
                                        sinew_report* report) {
    return call(report, [&] {
        const AssemblyCacheCounts own = open(assembler).cache.counts();
        write_struct(counts, "counts",
                     {.size = 0,
                      .entries = static_cast<uint32_t>(own.entries),
                      .vertices = own.vertices,
                      .hits = own.hits,
                      .misses = own.misses,
                      .evictions = own.evictions});
    });
}
