#pragma once

#include "readers/load_session.hpp"
#include "src/report.hpp"

#include <sinew/core/model.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sinew::detail {

/// A model or motion file, and where the files that belong to it are.
struct Origin {
    enum class Kind : std::uint8_t { own_path, url, pack, library };

    Kind kind = Kind::own_path;
    std::string name{};  ///< Of the file, for messages.
    std::span<const std::byte> bytes{};
    const FileSource* files = nullptr;            ///< Null only for a file in memory that has none.
    std::string root{};                           ///< What messages call `files`.
    std::string folder{};                         ///< Of the file in `files`: empty, or with a last `/`.
    std::string terms{};                          ///< Their path in `files`, if there may be any.
    bool borrows_textures = false;                ///< It may use a game's own, which no pack holds.
    std::optional<std::uint64_t> archive_size{};  ///< Of the zip that it is in.
};

/// The model with its textures and terms, as far as the session's options ask for them.
[[nodiscard]] ModelPtr model_at(const Origin& given, LoadSession& session, Report& report);

[[nodiscard]] std::vector<ClipPtr> clips_at(const Origin& given, LoadSession& session, Report& report);

}  // namespace sinew::detail
