#include "readers/blockbench/java/assets.hpp"

#include "readers/io/model_path.hpp"
#include "src/tolerating.hpp"

namespace sinew::detail::blockbench::java {

Location::Location(std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon != std::string_view::npos && colon > 0) {
        space_ = text.substr(0, colon);
    }
    path_ = text.substr(colon + 1);
}

std::string Location::file(std::string_view folder, std::string_view extension) const {
    return concat(space_, '/', folder, '/', path_, path_.ends_with(extension) ? "" : extension);
}

bool stays_inside(std::string_view path) {
    return succeeded(guarded(Report{}, [&](Report&) { return split_model_path(path); }));
}

std::optional<Bytes> Assets::read(std::string_view path) {
    if (options_.files == nullptr || !stays_inside(path)) {
        return std::nullopt;
    }
    Result<Bytes> bytes = options_.files->read(path, options_.limits.max_file_bytes);
    if (!bytes) {
        const Code code = bytes.error().code;
        if (code == Code::file_not_found || code == Code::path_refused || code == Code::file_unreadable) {
            return std::nullopt;
        }
    }
    Bytes contents = report_.take(std::move(bytes));
    budget_.claim_file(path, contents.size());
    return contents;
}

}  // namespace sinew::detail::blockbench::java
