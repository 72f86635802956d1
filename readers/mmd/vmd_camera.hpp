#pragma once

#include "readers/mmd/input.hpp"

#include <sinew/core/camera_track.hpp>

#include <optional>

namespace sinew::detail::mmd {

/// Reads a motion's camera section, which is usually empty.
[[nodiscard]] std::optional<CameraTrack> read_camera(Input& input, Cp932Decoder& decoder);

}  // namespace sinew::detail::mmd
