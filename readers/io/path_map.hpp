#pragma once

#include "src/report.hpp"
#include "src/tolerating.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sinew::detail {

/// Files by loose path, then by exact path: the index of a source that knows all its files.
template <class File>
using PathMap = std::map<std::string, std::map<std::string, File>>;

/// A path with "." and ".." worked out and `/` between its names.
struct PathKeys {
    std::string exact{};
    std::string loose{};  ///< Made of each name's `loose_name`.
};

/// Fails as `split_model_path` does.
[[nodiscard]] PathKeys path_keys(std::string_view path);

/// The file that `path` means: the one with that very path, or else the first that matches loosely.
/// Fails if there is none; `holder` is then named in the error.
template <class File>
[[nodiscard]] const File& find_file(const PathMap<File>& files, std::string_view path, std::string_view holder) {
    const PathKeys keys = path_keys(path);
    const auto alike = files.find(keys.loose);
    if (alike == files.end() || alike->second.empty()) {
        fail(Code::file_not_found, {}, concat("there is no such file in ", holder));
    }
    const auto exact = alike->second.find(keys.exact);
    return (exact != alike->second.end() ? exact : alike->second.begin())->second;
}

template <class File>
[[nodiscard]] bool has_file(const PathMap<File>& files, std::string_view path) {
    const Result<bool> found = guarded(Report{}, [&](Report&) { return files.contains(path_keys(path).loose); });
    return succeeded(found) && *found;
}

template <class File>
[[nodiscard]] std::vector<std::string> sorted_paths(const PathMap<File>& files) {
    std::vector<std::string> paths;
    for (const auto& alike : files) {
        for (const auto& file : alike.second) {
            paths.push_back(file.first);
        }
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

}  // namespace sinew::detail
