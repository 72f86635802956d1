#pragma once

#include <sinew/core/api.hpp>
#include <sinew/core/camera_track.hpp>
#include <sinew/core/transform.hpp>

namespace sinew {

/// Where a camera is at one moment, in the character's model space.
struct CameraPose {
    glm::vec3 position{0.0F};          ///< Of the eye.
    glm::quat rotation = no_rotation;  ///< The eye looks along its own -Z, with +Y up.
    float distance = 0.0F;             ///< From the eye forwards to the target. It may be 0 or negative.
    float field_of_view = 0.0F;        ///< Vertical, in radians.
    /// If so, the picture is as high as the field of view is at the target.
    bool orthographic = false;
};

/// The camera at a time of its clip. `track` must come from a `Clip`, which has checked it. The first
/// and last keys hold outside it. Allocates nothing, and any thread may call it.
[[nodiscard]] SINEW_API CameraPose sample_camera(const CameraTrack& track, double seconds) noexcept;

}  // namespace sinew
