#pragma once

#include <sinew/core/outfit.hpp>
#include <sinew/core/read_options.hpp>
#include <sinew/core/source.hpp>
#include <sinew/readers/pack_options.hpp>

#include <string_view>
#include <vector>

/// @file
/// For outfits whose keys are the addresses of their models:
///
///     auto outfit = load_located_outfit("hero.outfit.json");
///     auto sources = load_sources(*outfit);
///     auto assembly = assemble(*outfit, *sources);

namespace sinew {

/// As `load_outfit`, with each key that is a relative path taken from the file's folder. Parts keep their names.
/// A key that is a URL or leads out of that folder is refused, unless `options.outside_sources` is set.
[[nodiscard]] SINEW_API Result<Outfit> load_located_outfit(std::string_view path, const ReadOptions& options = {});

/// Loads each key once, as `load_model` does. Unless `pack_options.fetch_files` is false, each model has its terms
/// and the bytes of its own textures, since a path means nothing once assembled. The options that are about one
/// file (`file_name`, `files`, `model_name`, `texture_path` and `entry`) apply to the body alone.
[[nodiscard]] SINEW_API Result<std::vector<Source>> load_sources(const Outfit& outfit, const ReadOptions& options = {},
                                                                 const PackOptions& pack_options = {});

}  // namespace sinew
