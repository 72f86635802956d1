#pragma once

#include "readers/gltf/budget.hpp"

#include <sinew/core/file_source.hpp>

namespace sinew::detail::gltf {

/// The second has the same members as the first, and adds a stream version and a filter.
inline constexpr std::array<std::string_view, 2> meshopt_extensions{"EXT_meshopt_compression",
                                                                    "KHR_meshopt_compression"};

/// The one of those that a buffer or a view has, or an absent value.
[[nodiscard]] json::Value find_meshopt(json::Value owner);

/// Decodes the `stream` that a view's `extension` describes. Nothing if it is too new for the library.
[[nodiscard]] std::optional<Bytes> decode_meshopt(json::Value extension, std::span<const std::byte> stream,
                                                  Budget& budget);

}  // namespace sinew::detail::gltf
