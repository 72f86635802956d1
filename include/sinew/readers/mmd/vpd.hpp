#pragma once

#include <sinew/core/clip.hpp>
#include <sinew/core/read_options.hpp>

#include <cstddef>
#include <span>

namespace sinew {

/// Whether the bytes start as a VPD file does.
[[nodiscard]] SINEW_API bool is_vpd(std::span<const std::byte> bytes) noexcept;

/// Reads a VPD pose into Sinew's space, as a clip of length 0 with constant channels, named after the
/// stem of `options.file_name`. The text may be CP932, GBK, UTF-8 or UTF-16.
/// Any bytes are safe to pass, no pointer into them is kept, and calls may run at the same time.
[[nodiscard]] SINEW_API Result<ClipPtr> read_vpd(std::span<const std::byte> bytes, const ReadOptions& options = {});

}  // namespace sinew
