#pragma once

#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>

#include <cstddef>
#include <span>
#include <string_view>

namespace sinew {

/// A copy of `model` with the rig that the JSON describes added to its own, so all that it has keeps its index.
/// Any bytes are safe to pass, and an error's place starts with the JSON path.
[[nodiscard]] SINEW_API Result<ModelPtr> read_rig(std::span<const std::byte> bytes, const Model& model,
                                                  const ReadOptions& options = {});

/// As `read_rig`, for the file at a UTF-8 path.
[[nodiscard]] SINEW_API Result<ModelPtr> load_rig(std::string_view path, const Model& model,
                                                  const ReadOptions& options = {});

}  // namespace sinew
