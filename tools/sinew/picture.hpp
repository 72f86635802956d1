#pragma once

#include "tools/sinew/render_options.hpp"
#include "tools/sinew/selection.hpp"

#include <sinew/core/file_source.hpp>

namespace sinew::cli {

/// A PNG of the character at each of the times, side by side and all framed alike, unless
/// the options name a camera to follow.
[[nodiscard]] Bytes draw_png(const Selection& selection, const Schedule& schedule, const RenderOptions& options);

}  // namespace sinew::cli
