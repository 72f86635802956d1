#pragma once

#include <sinew/runtime/stage/follow_camera.hpp>

// What the follow camera and the free camera share.

namespace sinew::detail {

/// Level, and of unit length.
[[nodiscard]] glm::dvec3 right_of(const CameraView& view) noexcept;

/// Wraps the yaw, stops the pitch and sets the field of view.
void fit_view(CameraView& view, const CameraSettings& settings) noexcept;

/// Turns by the pointer and the stick.
void turn_view(CameraView& view, const CameraSettings& settings, const LookInput& input, double seconds) noexcept;

/// The first of landmarks, ground and water that a moving eye comes within its clearance of. One that is already
/// that near may come no nearer, but water stops no eye that is beneath it.
[[nodiscard]] std::optional<WorldHit> cast_eye(const World& world, const CameraSettings& settings,
                                               const glm::dvec3& from, const glm::dvec3& motion) noexcept;

}  // namespace sinew::detail
