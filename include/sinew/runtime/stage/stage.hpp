#pragma once

#include <sinew/core/model.hpp>
#include <sinew/runtime/stage/controller.hpp>
#include <sinew/runtime/stage/fixed_loop.hpp>
#include <sinew/runtime/stage/floating_origin.hpp>
#include <sinew/runtime/stage/free_camera.hpp>
#include <sinew/runtime/stage/pointer_lock.hpp>

#include <cstdint>
#include <optional>

namespace sinew {

class Instance;

struct StageSettings {
    LoopSettings loop{};
    ControllerSettings body{};
    CameraSettings camera{};
    OriginSettings origin{};
};

enum class ViewMode : std::uint8_t {
    follow,
    photo,  ///< The body is held still, and the camera orbits it.
    free,   ///< The body is held still, and a free camera has the view.
};

/// All that the player has done in one frame.
struct StageInput {
    LockInput lock{};
    LookInput look{};           ///< Its pointer counts only while locked.
    bool reset_camera = false;  ///< The middle button or the right stick was pressed.
    MoveInput body{};           ///< A jump waits for the next step. The move also flies the free camera.
    float rise = 0.0F;          ///< Flies the free camera up or down: -1 to 1.
    /// The character's travel in this frame, in metres. It takes the place of `body.move`, and is spread over the
    /// steps.
    std::optional<RootMotion> root_motion{};
};

/// What happened in one frame.
struct StageFrame {
    /// By which the world's clock ran on, in every mode: the frame's time, up to `max_steps` steps.
    double seconds = 0.0;
    int steps = 0;                      ///< That the body took.
    bool menu = false;                  ///< The lock was lost to Escape.
    std::optional<glm::dvec3> shift{};  ///< By which the origin moved.
};

/// A body and the camera that follows it. It needs no window, and a frame allocates nothing. It works in
/// Sinew's space, and keeps no `World` between calls.
class SINEW_API Stage {
public:
    /// The body starts at the origin, facing +Z. Fails on a setting that is out of range.
    [[nodiscard]] static Result<Stage> create(const StageSettings& settings = {});

    /// Runs one frame: look, the body's steps, follow, the origin shift. A number that is not finite counts as 0.
    StageFrame update(const World& world, const StageInput& input, double seconds) noexcept;

    /// Puts the body at rest there, and resets the camera, whose eye is placed by the next `update`.
    void teleport(const glm::dvec3& position, double yaw) noexcept;
    /// The follow camera keeps its orbit through every change, and the free camera starts from there.
    void set_mode(ViewMode mode) noexcept;
    /// As `FollowCamera::set_settings`, for both cameras.
    Status set_camera_settings(const CameraSettings& settings);

    /// Stands a character where the body is shown, facing the same way, and leaves it its scale. The first call after
    /// a teleport uses `Instance::teleport`. Call it between `update` and the instance's `evaluate`.
    /// The stage is in Sinew's space, and this converts to the instance's.
    void place(Instance& character) noexcept;
    /// Where the body is shown: between its last two steps.
    [[nodiscard]] Placement placement() const noexcept { return body_.placement(loop_.share()); }
    /// A model of the body's size, to draw when there is no character.
    [[nodiscard]] const ModelPtr& capsule() const noexcept { return capsule_; }

    /// Of the camera that has the view.
    [[nodiscard]] const CameraView& view() const noexcept { return free_ ? free_->view() : camera_.view(); }
    /// What to draw relative to, as in `view_matrix(stage.view(), stage.origin())`.
    [[nodiscard]] const glm::dvec3& origin() const noexcept { return origin_.position(); }
    /// The world's clock: the sum of every frame's `seconds`.
    [[nodiscard]] double clock() const noexcept { return clock_; }
    [[nodiscard]] ViewMode mode() const noexcept { return mode_; }
    [[nodiscard]] const Controller& body() const noexcept { return body_; }
    [[nodiscard]] const FollowCamera& camera() const noexcept { return camera_; }
    [[nodiscard]] const PointerLock& lock() const noexcept { return lock_; }

private:
    Stage(const FixedLoop& loop, const Controller& body, const FollowCamera& camera, const FloatingOrigin& origin,
          ModelPtr capsule) noexcept;
    void reset_camera() noexcept;
    int step_body(const World& world, const StageInput& input, double seconds) noexcept;

    FixedLoop loop_;
    Controller body_;
    FollowCamera camera_;
    std::optional<FreeCamera> free_;
    FloatingOrigin origin_;
    PointerLock lock_;
    ModelPtr capsule_;
    ViewMode mode_ = ViewMode::follow;
    double clock_ = 0.0;
    std::optional<RootMotion> waiting_motion_;  ///< Travel that no step has taken yet.
    bool is_jump_waiting_ = false;
    bool has_teleported_ = true;  ///< Since `place` was last called.
};

}  // namespace sinew
