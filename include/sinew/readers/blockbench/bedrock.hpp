#pragma once

#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>

#include <cstddef>
#include <span>
#include <vector>

/// @file
/// The files of Minecraft's Bedrock edition, which GeckoLib uses too. Any bytes are safe to pass, and
/// no pointer into them is kept.

namespace sinew {

/// Whether the bytes look like geometry (.geo.json), new or legacy. They may yet be damaged.
[[nodiscard]] SINEW_API bool is_bedrock_geometry(std::span<const std::byte> bytes) noexcept;

/// Reads the geometry that `options.model_name` names, or else the first, into Sinew's space. Its
/// texture is `options.texture_path`, or else a likely PNG in `options.files`, or else there is none.
[[nodiscard]] SINEW_API Result<ModelPtr> read_bedrock_geometry(std::span<const std::byte> bytes,
                                                               const ReadOptions& options = {});

/// Whether the bytes look like an animation file (.animation.json). They may yet be damaged.
[[nodiscard]] SINEW_API bool is_bedrock_animation(std::span<const std::byte> bytes) noexcept;

/// Reads a clip for each animation, in the file's order. They bind by name, ignoring case.
[[nodiscard]] SINEW_API Result<std::vector<ClipPtr>> read_bedrock_animation(std::span<const std::byte> bytes,
                                                                            const ReadOptions& options = {});

}  // namespace sinew
