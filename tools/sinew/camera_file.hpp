#pragma once

#include "tools/sinew/selection.hpp"

#include <algorithm>
#include <string_view>

namespace sinew::cli {

inline constexpr Option camera_option{"--camera", "FILE", "Follow the camera of this motion file."};

/// The first clip of a motion file or a pack that has a camera. Prints and throws nothing.
[[nodiscard]] inline Result<ClipPtr> open_camera(std::string_view address) {
    return detail::guarded(detail::Report{address}, [&](detail::Report& report) {
        const std::vector<ClipPtr> clips = report.take(open_clips(address));
        const auto found =
            std::find_if(clips.begin(), clips.end(), [](const ClipPtr& clip) { return clip->camera().has_value(); });
        if (found == clips.end()) {
            detail::fail(Code::invalid_argument, {},
                         detail::concat("it has no camera keys; play it with ", motion_option.name));
        }
        return *found;
    });
}

}  // namespace sinew::cli
