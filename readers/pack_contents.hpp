#pragma once

#include <sinew/core/read_options.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sinew::detail {

/// The files of a pack, sorted by kind.
struct PackContents {
    std::string name{};  ///< For messages.
    std::shared_ptr<const FileSource> files{};
    std::vector<std::string> models{};
    std::vector<std::string> motions{};
    std::vector<std::string> readmes{};
    std::optional<std::uint64_t> archive_size{};  ///< Of a zip.
};

/// Reads only the files whose extension says neither model, motion nor media.
[[nodiscard]] PackContents list_pack(std::string_view name, std::shared_ptr<const FileSource> files,
                                     const ReadOptions& options);

/// Reads the names in the encoding under which most of the models' texture paths resolve.
[[nodiscard]] PackContents list_zip(std::string_view name, Bytes archive, const ReadOptions& options);

/// The slower listing, in which an extension counts only where the content says nothing.
[[nodiscard]] PackContents list_again_by_content(const PackContents& pack, const ReadOptions& options);

}  // namespace sinew::detail
