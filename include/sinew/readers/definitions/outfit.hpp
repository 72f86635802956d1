#pragma once

#include <sinew/core/outfit.hpp>
#include <sinew/core/read_options.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace sinew {

/// Whether the bytes are meant as an outfit file, however broken they are after its "kind" or "body".
[[nodiscard]] SINEW_API bool is_outfit(std::span<const std::byte> bytes) noexcept;

/// Checks only the form: the names that the outfit holds mean nothing until it is assembled. Any bytes are safe to
/// pass, and an error's place is the JSON path.
[[nodiscard]] SINEW_API Result<Outfit> read_outfit(std::span<const std::byte> bytes, const ReadOptions& options = {});

/// As `read_outfit`, for the file at a UTF-8 path.
[[nodiscard]] SINEW_API Result<Outfit> load_outfit(std::string_view path, const ReadOptions& options = {});

/// JSON that reads back as exactly this outfit, and is always the same for it. Defaults are left out. Fails on
/// what a file can't hold, such as an empty key, text that isn't UTF-8 or a number that isn't finite.
[[nodiscard]] SINEW_API Result<std::string> write_outfit(const Outfit& outfit);

}  // namespace sinew
