#include <sinew/readers/outfit_sources.hpp>

#include "readers/io/native_path.hpp"
#include "src/report.hpp"

#include <sinew/readers/definitions/outfit.hpp>
#include <sinew/readers/io/url_source.hpp>
#include <sinew/readers/load.hpp>

#include <algorithm>

namespace sinew {

Result<Outfit> load_located_outfit(std::string_view path, const ReadOptions& options) {
    return detail::guarded(detail::Report{path}, [&](detail::Report& report) {
        const std::filesystem::path folder = detail::native_path(path).parent_path();
        const auto locate = [&](std::string& key) {
            key = is_url(key) ? key : detail::utf8_path(folder / detail::native_path(key));
        };
        Outfit outfit = report.take(load_outfit(path, options));
        locate(outfit.body.source);
        for (Part& part : outfit.parts) {
            part.name = part.name.empty() ? part.source : part.name;
            locate(part.source);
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
        std::vector<Source> sources;
        const auto load = [&](const std::string& key) {
            if (std::none_of(sources.begin(), sources.end(), [&](const Source& one) { return one.key == key; })) {
                ModelPtr model = report.take(load_model(key, reading, fetching));
                sources.push_back({key, std::move(model)});
            }
        };
        load(outfit.body.source);
        reading.files = nullptr;
        reading.file_name = reading.model_name = reading.texture_path = fetching.entry = "";
        for (const Part& part : outfit.parts) {
            load(part.source);
        }
        return sources;
    });
}

}  // namespace sinew
