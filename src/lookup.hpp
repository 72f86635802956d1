#pragma once

#include <sinew/core/blend_space.hpp>
#include <sinew/core/clip_library.hpp>

#include <span>
#include <string>
#include <string_view>

// Checks on what definitions refer to by name. Each throws a Failure.

namespace sinew::detail {

/// Says that there is no `kind` of that name, and suggests the nearest of those that there are.
[[noreturn]] SINEW_API void fail_unknown(std::string place, std::string_view kind, std::string_view name,
                                         std::span<const std::string_view> known);

[[nodiscard]] SINEW_API ClipPtr require_clip(const ClipLibrary& clips, std::string_view name, const std::string& place);

/// Checks the number and the places of the points, and that the axes have names.
SINEW_API void check_blend_space(const BlendSpace& space, const std::string& place);

}  // namespace sinew::detail
