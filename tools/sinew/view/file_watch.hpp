#pragma once

#include "readers/io/native_path.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace sinew::cli::view {

/// Notices that files change, come or go, by their times and sizes.
class FileWatch {
public:
    /// Call it before reading the file, so that no change is missed.
    void watch(const std::string& path) { stamps_[path] = stamp_of(path); }

    /// Those that changed since they were watched or last returned.
    [[nodiscard]] std::vector<std::string> take_changed() {
        std::vector<std::string> changed;
        for (auto& [path, stamp] : stamps_) {
            if (const Stamp now = stamp_of(path); std::exchange(stamp, now) != now) {
                changed.push_back(path);
            }
        }
        return changed;
    }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    /// The same for all that is no file, such as a URL.
    [[nodiscard]] static Stamp stamp_of(const std::string& path) {
        std::error_code ignored;
        return {std::filesystem::last_write_time(detail::native_path(path), ignored),
                std::filesystem::is_regular_file(detail::native_path(path), ignored)
                    ? std::filesystem::file_size(detail::native_path(path), ignored)
                    : 0};
    }

    std::map<std::string, Stamp> stamps_;
};

}  // namespace sinew::cli::view
