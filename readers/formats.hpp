#pragma once

#include "src/report.hpp"

#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace sinew::detail {

enum class FileKind : std::uint8_t { unknown, model, motion };

/// What the bytes hold, in one of Sinew's formats or the host's.
[[nodiscard]] FileKind kind_by_content(std::span<const std::byte> bytes, const ReadOptions& options);

/// What a file usually holds whose name ends in `extension`, such as ".pmx".
[[nodiscard]] FileKind kind_by_extension(std::string_view extension);

/// The model or the clips that the bytes hold, in whichever format. Fails if they hold the other.
[[nodiscard]] ModelPtr parse_model(std::span<const std::byte> bytes, const ReadOptions& options, Report& report);
[[nodiscard]] std::vector<ClipPtr> parse_clips(std::span<const std::byte> bytes, const ReadOptions& options,
                                               Report& report);

}  // namespace sinew::detail
