#pragma once

#include "src/report.hpp"

#include <sinew/core/format_reader.hpp>

namespace sinew::detail {

/// The first of `options.readers` that claims the bytes, or null.
[[nodiscard]] const FormatReader* find_host_reader(std::span<const std::byte> bytes, const ReadOptions& options);

/// What the reader makes of the bytes, checked: a model that holds all the clips, or else only clips.
[[nodiscard]] FileContents read_with(const FormatReader& reader, std::span<const std::byte> bytes,
                                     const ReadOptions& options, Report& report);

}  // namespace sinew::detail
