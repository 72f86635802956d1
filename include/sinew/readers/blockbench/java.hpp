#pragma once

#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>

#include <cstddef>
#include <span>

namespace sinew {

/// Whether the bytes look like a block or item model of Minecraft's Java edition. They may yet be damaged.
[[nodiscard]] SINEW_API bool is_java_model(std::span<const std::byte> bytes) noexcept;

/// Reads such a model, with a clip for each flipbook texture. `options.files` is the resource pack's
/// `assets` folder, which has its parents and textures, as in "minecraft/models/block/cube.json".
/// Any bytes are safe to pass, and no pointer into them is kept.
[[nodiscard]] SINEW_API Result<ModelPtr> read_java_model(std::span<const std::byte> bytes,
                                                         const ReadOptions& options = {});

}  // namespace sinew
