#pragma once

#include "readers/blockbench/editor_space.hpp"
#include "readers/blockbench/values.hpp"
#include "readers/json/json.hpp"

#include <sinew/core/read_options.hpp>

#include <string_view>
#include <utility>

namespace sinew::detail::blockbench {

/// Major and minor, so that 4.10 is after 4.9.
using Version = std::pair<int, int>;

/// How one of Blockbench's kinds of project differs from the generic one.
struct ProjectFormat {
    std::string_view id{};
    bool texture_uv_sizes = false;  ///< Each texture has its own, rather than the project's.
    bool single_texture = false;
    bool whole_box_uv = true;
    bool is_java_block = false;  ///< Groups turn nothing, and faces are one-sided.
    bool has_easings = false;
};

/// A .bbmodel while it is being read: what all of its parts depend on.
struct Project {
    /// Fails if the document is no Blockbench project.
    Project(json::Value document_root, const ReadOptions& read_options, Budget& load_budget);

    json::Value root;
    const ReadOptions& options;
    Budget& budget;
    EditorSpace space;
    Version version{};
    ProjectFormat format{};
    bool box_uv = false;
    glm::vec2 resolution{16.0F};
};

/// The space with the scale that the options ask for. Fails if they ask for an impossible one.
[[nodiscard]] EditorSpace editor_space(const ReadOptions& options);

/// The size that UVs are divided by. An absent side is `fallback`'s, and so is, with a warning, one
/// that isn't positive.
[[nodiscard]] glm::vec2 read_uv_size(json::Value width, json::Value height, const glm::vec2& fallback);

}  // namespace sinew::detail::blockbench
