#pragma once

#include "readers/origin.hpp"

#include <memory>
#include <optional>

namespace sinew::detail {

/// Where a Minecraft Java model's files are: not beside it, but in the `assets` folder above it.
struct ResourcePack {
    Origin origin{};                             ///< Its files are named from that folder.
    std::unique_ptr<const FileSource> folder{};  ///< Those files, if the model came by its own path.
};

/// Nothing unless the origin is such a model, below `assets/NAMESPACE/models`, and Sinew opened its files.
[[nodiscard]] std::optional<ResourcePack> find_resource_pack(const Origin& origin, const ReadOptions& options);

}  // namespace sinew::detail
