#include <sinew/readers/io/folder_source.hpp>

#include "readers/io/files.hpp"
#include "readers/io/model_path.hpp"
#include "readers/io/native_path.hpp"
#include "src/report.hpp"
#include "src/tolerating.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <map>
#include <mutex>
#include <system_error>

namespace sinew {
namespace {

namespace fs = std::filesystem;

/// Where an entry really is, or an empty path for a broken link. Fails if that is outside `root`.
fs::path follow_link(const fs::path& entry, const fs::path& root) {
    std::error_code error;
    if (!fs::is_symlink(entry, error)) {
        return entry;
    }
    fs::path target = fs::canonical(entry, error);
    if (!error && !detail::lies_within(target, root)) {
        detail::fail(Code::path_refused, {}, "a symbolic link leads out of the model's folder");
    }
    return target;
}

/// Breadth first, so that what lies near the top is listed even if a huge tree lies below.
std::vector<std::string> list_files(const FolderSource& source, const fs::path& root) {
    constexpr std::size_t most_entries = 20'000;
    std::vector<std::string> files;
    std::size_t seen = 0;
    for (std::deque<std::string> folders{""}; !folders.empty() && seen < most_entries; folders.pop_front()) {
        std::error_code error;
        fs::directory_iterator entry{root / detail::native_path(folders.front()), error};
        for (; !error && entry != fs::directory_iterator{} && seen++ < most_entries; entry.increment(error)) {
            std::error_code ignored;
            const std::string path = folders.front() + detail::utf8_path(entry->path().filename());
            if (entry->is_symlink(ignored) ? source.contains(path) : entry->is_regular_file(ignored)) {
                files.push_back(path);
            } else if (!entry->is_symlink(ignored) && entry->is_directory(ignored) &&
                       entry->path().filename() != detail::macos_folder) {
                folders.push_back(path + '/');
            }
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

}  // namespace

/// Finds files by loose names. A model may name thousands that aren't there, so a folder is listed only
/// when it has changed.
class FolderSource::Listings {
public:
    /// The regular file that `path` means, or an empty path.
    fs::path find_file(const fs::path& root, std::string_view path) {
        fs::path place = root;
        for (const std::string_view name : detail::split_model_path(path)) {
            if (place.empty()) {
                break;
            }
            place = follow_link(find_entry(place, name), root);
        }
        std::error_code error;
        return fs::is_regular_file(place, error) ? place : fs::path{};
    }

private:
    struct Listing {
        fs::file_time_type changed{};
        bool is_settled = false;                    ///< No later change can bear the same time.
        std::map<std::string, fs::path> entries{};  ///< By loose name.
    };

    static Listing list(const fs::path& folder, fs::file_time_type changed) {
        constexpr std::chrono::seconds coarsest_tick{2};  // Of FAT.
        const fs::file_time_type now = fs::file_time_type::clock::now();
        Listing listing{.changed = changed,
                        .is_settled = changed < now - coarsest_tick || changed > now + coarsest_tick};
        std::error_code error;
        for (fs::directory_iterator entry{folder, error}, end; !error && entry != end; entry.increment(error)) {
            // The least of several matches, so that the order of the listing doesn't matter.
            fs::path& found = listing.entries[detail::loose_name(detail::utf8_path(entry->path().filename()))];
            if (found.empty() || entry->path() < found) {
                found = entry->path();
            }
        }
        listing.is_settled = listing.is_settled && !error;
        return listing;
    }

    /// The entry of `folder` that `name` means, or an empty path.
    fs::path find_entry(const fs::path& folder, std::string_view name) {
        std::error_code error;
        const fs::path given = detail::native_path(name);
        if (name.find('\0') != std::string_view::npos || given.has_root_path()) {
            return {};
        }
        if (fs::path exact = folder / given; fs::exists(fs::symlink_status(exact, error))) {
            return exact;
        }
        const fs::file_time_type changed = fs::last_write_time(folder, error);
        const std::lock_guard lock{mutex_};
        Listing& listing = by_folder_[folder];
        if (error || !listing.is_settled || listing.changed != changed) {
            listing = list(folder, changed);
        }
        const auto found = listing.entries.find(detail::loose_name(name));
        return found != listing.entries.end() ? found->second : fs::path{};
    }

    std::mutex mutex_;
    std::map<fs::path, Listing> by_folder_;
};

FolderSource::FolderSource(std::string_view folder) : listings_(std::make_shared<Listings>()) {
    std::error_code error;
    root_ = detail::utf8_path(fs::canonical(detail::native_path(folder.empty() ? "." : folder), error));
}

Result<Bytes> FolderSource::read(std::string_view path, std::uint64_t max_bytes) const {
    return detail::guarded(detail::Report{path}, [&](detail::Report&) {
        const fs::path file = listings_ ? listings_->find_file(detail::native_path(root_), path) : fs::path{};
        if (file.empty()) {
            detail::fail(Code::file_not_found, {}, "there is no such file in the model's folder");
        }
        return detail::read_file(detail::utf8_path(file), max_bytes);
    });
}

bool FolderSource::contains(std::string_view path) const {
    const Result<bool> found = detail::guarded(detail::Report{}, [&](detail::Report&) {
        return listings_ && !listings_->find_file(detail::native_path(root_), path).empty();
    });
    return detail::succeeded(found) && *found;
}

std::vector<std::string> FolderSource::list() const {
    return root_.empty() ? std::vector<std::string>{} : list_files(*this, detail::native_path(root_));
}

}  // namespace sinew
