#pragma once

#include "readers/blockbench/project.hpp"

#include <sinew/core/clip.hpp>
#include <sinew/core/material.hpp>

#include <cstdint>
#include <span>
#include <vector>

// An image that is taller than its UV size is a flipbook, with its frames one below the other.

namespace sinew::detail::blockbench {

/// One turn of a frame in a flipbook's order.
struct ShownFrame {
    std::uint32_t frame = 0;
    double seconds = 0.0;
};

/// 1 for an image that is no flipbook.
[[nodiscard]] std::uint32_t frame_count(const glm::vec2& uv_size, const glm::vec2& image_size);

/// The frames from top to bottom, for a mesh whose UVs lie in the first.
[[nodiscard]] std::vector<MaterialFrame> stacked_frames(std::uint32_t count);

/// The order and pace that a project's texture states. Never empty.
[[nodiscard]] std::vector<ShownFrame> read_frame_order(json::Value texture, std::uint32_t count, Project& project);

/// A looping clip named "flipbook " and then as the material.
[[nodiscard]] ClipBuilder flipbook_clip(const Target& material, std::span<const ShownFrame> order);

}  // namespace sinew::detail::blockbench
