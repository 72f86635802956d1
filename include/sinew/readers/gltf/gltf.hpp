#pragma once

#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>

#include <cstddef>
#include <span>

namespace sinew {

/// Whether the bytes look like a GLB, or like JSON with glTF's top-level keys. It parses nothing,
/// so `read_gltf` may still refuse them.
[[nodiscard]] SINEW_API bool is_gltf(std::span<const std::byte> bytes) noexcept;

/// Reads the default scene of a glTF 2.0 or GLB file, with its animations as the model's clips.
/// A VRM gives its avatar, and a VRMA a skeleton with clips that suit any humanoid.
/// Buffers in other files are read through `options.files`; images stay encoded and unopened.
/// Any bytes are safe to pass, no pointer into them is kept, and calls may run at the same time.
[[nodiscard]] SINEW_API Result<ModelPtr> read_gltf(std::span<const std::byte> bytes, const ReadOptions& options = {});

}  // namespace sinew
