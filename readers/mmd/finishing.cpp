#include "readers/mmd/finishing.hpp"

#include "readers/io/files.hpp"
#include "readers/mmd/faces.hpp"
#include "readers/mmd/tally.hpp"

#include <unordered_set>

namespace sinew::detail::mmd {
namespace {

template <class Named>
void warn_of_repeated_names(const std::vector<Named>& items, std::string_view kind, const char* cause, Report& report) {
    Tally repeats{Code::malformed, cause};
    std::unordered_set<std::string_view> names(items.size());
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (const std::string& name = items[index].name; !name.empty() && !names.insert(name).second) {
            repeats.add(kind, index, name);
        }
    }
    repeats.warn(report);
}

}  // namespace

ModelPtr finish_model(ModelBuilder model, const ReadOptions& options, Report& report) {
    repair_faces(model.mesh, report);
    warn_of_repeated_names(model.bones, "bone", "an earlier bone has the same name; both are kept", report);
    warn_of_repeated_names(model.morphs, "morph", "an earlier morph has the same name; a clip drives both", report);
    if (model.metadata.name.empty()) {
        model.metadata.name = file_stem(options.file_name);
    }
    return report.take(std::move(model).build(options.limits));
}

}  // namespace sinew::detail::mmd
