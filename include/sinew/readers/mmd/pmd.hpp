#pragma once

#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>

#include <cstddef>
#include <span>

namespace sinew {

/// Whether the bytes start as a PMD file does.
[[nodiscard]] SINEW_API bool is_pmd(std::span<const std::byte> bytes) noexcept;

/// Reads a PMD model into Sinew's space, with the rules that MMD implies for its bones. Bones, materials
/// and bodies keep the file's indices, and morphs start after its base. Textures keep only their paths;
/// `options.files` is only asked whether the model has toon ramps of its own under the stock ones' names.
/// Any bytes are safe to pass, no pointer into them is kept, and calls may run at the same time.
[[nodiscard]] SINEW_API Result<ModelPtr> read_pmd(std::span<const std::byte> bytes, const ReadOptions& options = {});

}  // namespace sinew
