#pragma once

#include <sinew/core/result.hpp>
#include <sinew/runtime/stage/camera_view.hpp>
#include <sinew/runtime/stage/world.hpp>

namespace sinew {

/// A slider in the player's options. It scales turning by `value` over the middle of its range.
struct Sensitivity {
    float value = 5.0F;
    float min = 1.0F;
    float max = 9.0F;
};

/// In metres, seconds and radians. The first three are fixed by the design of the camera, and every other default is
/// Sinew's own choice.
struct CameraSettings {
    float field_of_view = 0.78539816F;  ///< Vertical: 45 degrees.
    float max_pitch = 1.55334303F;      ///< Up and down: 89 degrees, which is also the most that it may be.
    float default_distance = 5.0F;      ///< From 4.5 to 6. The 5 is Sinew's own choice.

    float min_distance = 1.5F;
    float max_distance = 12.0F;
    float zoom_step = 0.5F;        ///< For a notch of the wheel.
    float pivot_share = 0.8F;      ///< Of the body's height.
    float clearance = 0.2F;        ///< What the eye keeps from walls, ground and water: 0.01 to 2.
    float ease_speed = 4.0F;       ///< At which a shortened arm grows back.
    float pointer_turn = 0.0025F;  ///< For a pixel, at the middle sensitivity.
    float stick_turn = 3.0F;       ///< For a second at full tilt, at the middle sensitivity.
    Sensitivity pointer_sensitivity{};
    Sensitivity stick_sensitivity{};
    float fly_speed = 6.0F;  ///< Of the free camera.
};

/// What the player asks of the camera in one frame.
struct LookInput {
    glm::vec2 pointer{0.0F};  ///< Pixels that the locked pointer has moved, to the right and down.
    glm::vec2 stick{0.0F};    ///< The right stick, to the right and up. A length above 1 counts as 1.
    float wheel = 0.0F;       ///< Notches. Positive zooms in.
};

/// Orbits a body on an arm that it keeps clear of the world. In each frame call `look`, step the body, then call
/// `follow`. None of them allocates, and an input that is not finite is ignored.
class SINEW_API FollowCamera {
public:
    /// It starts as after `reset(0)`. Fails on a setting that is out of range.
    [[nodiscard]] static Result<FollowCamera> create(const CameraSettings& settings = {});
    /// Takes other settings and keeps its view, as far as they allow. If it fails, nothing has changed.
    Status set_settings(const CameraSettings& settings);

    /// Turns and zooms.
    void look(const LookInput& input, double seconds) noexcept;
    /// Puts it level behind a body of that yaw, at the default distance and with no easing.
    void reset(double body_yaw) noexcept;
    /// Places the pivot above `feet`, clears the arm and places the eye. `feet` is the body's place blended between
    /// its last two steps.
    void follow(const World& world, const glm::dvec3& feet, double body_height, double seconds) noexcept;

    [[nodiscard]] const CameraSettings& settings() const noexcept { return settings_; }
    /// Its angles are as last turned, and its eye as `follow` last placed it.
    [[nodiscard]] const CameraView& view() const noexcept { return view_; }
    [[nodiscard]] const glm::dvec3& pivot() const noexcept { return pivot_; }
    /// The arm's length as zoomed.
    [[nodiscard]] double distance() const noexcept { return distance_; }
    /// The arm's length as `follow` cleared it. A host may fade the character out when this is short.
    [[nodiscard]] double reach() const noexcept { return reach_; }

private:
    explicit FollowCamera(const CameraSettings& settings) noexcept;
    void zoom_to(double distance) noexcept;

    CameraSettings settings_;
    CameraView view_;
    glm::dvec3 pivot_{0.0};
    double distance_ = 0.0;
    double reach_ = 0.0;
};

}  // namespace sinew
