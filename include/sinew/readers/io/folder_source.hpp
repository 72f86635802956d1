#pragma once

#include <sinew/core/file_source.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sinew {

/// The files in one folder and below it. A path is found as Windows, where most models are made,
/// would find it: with either separator, in any letter case and with stray spaces around its parts.
/// A name that matches exactly wins. An absolute path, or one that leaves the folder by `..` or by
/// a symbolic link, gives `Code::path_refused`. Any thread may use it.
class SINEW_API FolderSource final : public FileSource {
public:
    /// `folder` is UTF-8; empty means the current one. A folder that doesn't exist holds no files.
    explicit FolderSource(std::string_view folder);

    [[nodiscard]] Result<Bytes> read(std::string_view path, std::uint64_t max_bytes) const override;
    [[nodiscard]] bool contains(std::string_view path) const override;

    /// Sorted. It looks at 20,000 entries at most, the shallowest first, and enters neither a linked
    /// folder nor `__MACOSX`.
    [[nodiscard]] std::vector<std::string> list() const override;

private:
    class Listings;

    std::shared_ptr<Listings> listings_;  // For paths that are spelt otherwise than their files.
    std::string root_;                    // Absolute and free of links, or empty if there is no such folder.
};

}  // namespace sinew
