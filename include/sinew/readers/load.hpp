#pragma once

#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>
#include <sinew/readers/pack_options.hpp>

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

/// @file
/// These choose the reader by content, never by extension. Any bytes are safe to pass, no pointer
/// into them is kept, and calls may run at the same time.

namespace sinew {

/// Reads a model, with the clips that its file holds. The address is the UTF-8 path of a model, a folder
/// or a zip, or the URL of a model or a zip. A pack with several models needs `pack_options.entry`.
/// The files that the model names are looked for in its pack, or else in `options.files` or its folder,
/// and nowhere else.
[[nodiscard]] SINEW_API Result<ModelPtr> load_model(std::string_view address, const ReadOptions& options = {},
                                                    const PackOptions& pack_options = {});

/// Reads the clips of a motion file or of a model file. A file with none is an error. Of a pack, it reads
/// `pack_options.entry`, or else every motion in the order of their paths, or else the only model.
[[nodiscard]] SINEW_API Result<std::vector<ClipPtr>> load_clips(std::string_view address,
                                                                const ReadOptions& options = {},
                                                                const PackOptions& pack_options = {});

/// As `load_model`, for one file in memory. For a zip, see `Pack::from_zip`.
[[nodiscard]] SINEW_API Result<ModelPtr> read_model(std::span<const std::byte> bytes, const ReadOptions& options = {});
/// As `load_clips`, for one file in memory.
[[nodiscard]] SINEW_API Result<std::vector<ClipPtr>> read_clips(std::span<const std::byte> bytes,
                                                                const ReadOptions& options = {});

}  // namespace sinew
