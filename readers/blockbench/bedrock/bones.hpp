#pragma once

#include "readers/blockbench/bedrock/catalogue.hpp"

#include <sinew/core/index.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace sinew::detail::blockbench {

/// A bone as a geometry and those that it builds on state it.
struct StatedBone {
    std::vector<json::Value> statements{};  ///< The oldest first. Each adds cubes and overrides settings.
    BoneIndex parent{};

    /// The newest value of a setting, in the statements from `oldest` on. It may be absent.
    [[nodiscard]] json::Value setting(std::string_view key, std::size_t oldest = 0) const;
};

/// The bones of a lineage in the order of the files, except that parents come before their children.
/// A bone whose parent is absent or closes a loop becomes a root, with a warning.
[[nodiscard]] std::vector<StatedBone> read_bones(std::span<const Geometry> lineage, const Limits& limits);

}  // namespace sinew::detail::blockbench
