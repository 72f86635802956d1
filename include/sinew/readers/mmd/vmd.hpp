#pragma once

#include <sinew/core/clip.hpp>
#include <sinew/core/read_options.hpp>

#include <cstddef>
#include <span>

namespace sinew {

/// Whether the bytes start as a VMD file does.
[[nodiscard]] SINEW_API bool is_vmd(std::span<const std::byte> bytes) noexcept;

/// Reads a VMD motion into Sinew's space, as a clip named after the stem of `options.file_name`.
/// It plays on any model whose bones and morphs have the same names. Camera keys become its `camera`.
/// Any bytes are safe to pass, no pointer into them is kept, and calls may run at the same time.
[[nodiscard]] SINEW_API Result<ClipPtr> read_vmd(std::span<const std::byte> bytes, const ReadOptions& options = {});

}  // namespace sinew
