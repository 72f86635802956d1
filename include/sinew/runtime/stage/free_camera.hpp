#pragma once

#include <sinew/runtime/stage/follow_camera.hpp>

namespace sinew {

/// A camera that flies. It turns as the follow camera does, and slides along walls, ground and water at the same
/// clearance.
class SINEW_API FreeCamera {
public:
    /// Takes over the view and the settings of `camera`.
    explicit FreeCamera(const FollowCamera& camera) noexcept : settings_(camera.settings()), view_(camera.view()) {}

    /// Takes its settings again, and keeps the view.
    void take_settings(const FollowCamera& camera) noexcept;

    /// Turns, then flies. `move` is to its right, straight up, and the way that it looks; a length above 1 counts as 1.
    /// Allocates nothing, and an input that is not finite is ignored.
    void fly(const World& world, const LookInput& look, const glm::vec3& move, double seconds) noexcept;

    [[nodiscard]] const CameraView& view() const noexcept { return view_; }

private:
    CameraSettings settings_;
    CameraView view_;
};

}  // namespace sinew
