#include <sinew/readers/outfit_sources.hpp>

#include "readers/io/budget.hpp"
#include "readers/io/footprint.hpp"
#include "readers/io/native_path.hpp"
#include "src/outfit_pieces.hpp"
#include "src/report.hpp"

#include <sinew/readers/definitions/outfit.hpp>
#include <sinew/readers/io/url_source.hpp>
#include <sinew/readers/load.hpp>

namespace sinew {
namespace {

namespace fs = std::filesystem;

/// Links count as where they lead.
bool leads_into(const fs::path& path, const fs::path& folder) {
    std::error_code path_error;
    std::error_code folder_error;
    const fs::path real = fs::weakly_canonical(path, path_error);
    const fs::path root = fs::canonical(folder.empty() ? "." : folder, folder_error);
    return !path_error && !folder_error && detail::lies_within(real, root);
}

/// All spellings of a path give one key, so that its file is loaded once.
std::string located(const std::string& key, const fs::path& folder, const ReadOptions& options) {
    const fs::path given = detail::native_path(key).lexically_normal();
    const fs::path path = folder / given;
    std::error_code error;
    if (!options.outside_sources &&
        (is_url(key) || given.has_root_path() || !leads_into(fs::absolute(path, error), folder))) {
        detail::fail(
            Code::path_refused, detail::concat("source ", detail::quote(key)),
            "it is not a path within the outfit's folder; set ReadOptions::outside_sources if the outfit is trusted");
    }
    return is_url(key) ? key : detail::utf8_path(path);
}

}  // namespace

Result<Outfit> load_located_outfit(std::string_view path, const ReadOptions& options) {
    return detail::guarded(detail::Report{path}, [&](detail::Report& report) {
        const fs::path folder = detail::native_path(path).parent_path();
        Outfit outfit = report.take(load_outfit(path, options));
        outfit.body.source = located(outfit.body.source, folder, options);
        for (Part& part : outfit.parts) {
            part.name = part.name.empty() ? part.source : part.name;
            part.source = located(part.source, folder, options);
        }
        return outfit;
    });
}

Result<std::vector<Source>> load_sources(const Outfit& outfit, const ReadOptions& options,
                                         const PackOptions& pack_options) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        ReadOptions reading = options;
        PackOptions fetching = pack_options;
        fetching.fetch_files = pack_options.fetch_files.value_or(true);
        detail::Budget budget{options.limits, UINT64_MAX};  // For all of them together.
        std::vector<Source> sources;
        detail::add_missing_sources(outfit, sources, [&](const std::string& key) {
            if (key != outfit.body.source) {
                reading.files = nullptr;
                reading.file_name = reading.model_name = reading.texture_path = fetching.entry = "";
            }
            ModelPtr model = report.take(load_model(key, reading, fetching));
            budget.claim(detail::footprint(*model), [&] { return detail::concat("source ", detail::quote(key)); });
            return Source{key, std::move(model)};
        });
        return sources;
    });
}

}  // namespace sinew
