#pragma once

#include <sinew/core/api.hpp>

#include <cstddef>
#include <span>
#include <string_view>

namespace sinew::detail {

/// Writes a file whole or not at all: what was at the path stays until the new bytes are complete.
/// A pipe or a device is written in place. A failure names the file.
SINEW_API void write_file(std::string_view path, std::span<const std::byte> bytes);

}  // namespace sinew::detail
