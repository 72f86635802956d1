#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

namespace sinew::detail {

/// Sinew's paths are UTF-8 on every platform, whatever the locale.
[[nodiscard]] inline std::filesystem::path native_path(std::string_view utf8) {
#ifdef _WIN32
    return std::u8string{utf8.begin(), utf8.end()};
#else
    return utf8;
#endif
}

[[nodiscard]] inline std::string utf8_path(const std::filesystem::path& path) {
#ifdef _WIN32
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
#else
    return path.native();
#endif
}

/// Whether `path` is `folder` or is below it. Both must be canonical.
[[nodiscard]] inline bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace sinew::detail
