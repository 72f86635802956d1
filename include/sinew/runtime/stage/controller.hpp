#pragma once

#include <sinew/core/result.hpp>
#include <sinew/runtime/root_motion.hpp>
#include <sinew/runtime/stage/world.hpp>

#include <optional>

/// @file
/// A yaw is in radians about +Y, to the left. At 0 a body faces, and a camera looks, along +Z.

namespace sinew {

namespace detail {
class Mover;
}

/// In metres, seconds and radians. Every default is Sinew's own choice.
struct ControllerSettings {
    float radius = 0.3F;
    float height = 1.6F;  ///< Of the whole capsule: at least twice the radius.
    float walk_speed = 1.4F;
    float run_speed = 4.0F;
    float acceleration = 20.0F;     ///< On the ground, and in stopping too.
    float air_acceleration = 5.0F;  ///< Of steering in the air.
    float turn_speed = 12.0F;       ///< At which the body turns to face where it goes.
    float jump_height = 1.0F;
    float gravity = 20.0F;
    float max_fall_speed = 50.0F;
    float step_height = 0.35F;      ///< The highest ledge that it climbs, and the deepest that it follows down.
    float max_slope = 0.87266463F;  ///< The steepest ground that it stands on. The default is 50 degrees.
    float gap = 0.005F;             ///< What it keeps between itself and the world: 1 mm to a quarter of the radius.
};

/// What the player asks of one step.
struct MoveInput {
    glm::vec2 move{0.0F};  ///< To the right and ahead, as the camera sees it. A length above 1 counts as 1.
    bool run = false;
    bool jump = false;  ///< Only from the ground.
};

/// A kinematic capsule that walks, runs, jumps, falls, slides along walls, climbs steps and refuses steep slopes.
/// Its place is that of its feet. Steps allocate nothing, and a number that is not finite counts as 0.
class SINEW_API Controller {
public:
    /// It starts at the origin. Fails on a setting that is out of range.
    [[nodiscard]] static Result<Controller> create(const ControllerSettings& settings = {});

    /// Moves it relative to a camera of that yaw, and turns it to face where it goes.
    void step(const World& world, const MoveInput& input, double view_yaw, double seconds) noexcept;
    /// Moves and turns it by a clip's travel instead. It still falls, and only a jump lifts it off the ground.
    void step(const World& world, const RootMotion& motion, bool jump, double seconds) noexcept;

    /// Puts it at rest there. A place under the ground is raised in the next step; one in a landmark is the host's
    /// to avoid.
    void teleport(const glm::dvec3& position, double yaw) noexcept;

    [[nodiscard]] const ControllerSettings& settings() const noexcept { return settings_; }
    [[nodiscard]] const glm::dvec3& position() const noexcept { return now_.position; }
    /// From -pi to pi.
    [[nodiscard]] double yaw() const noexcept { return now_.yaw; }
    /// How it really moved in the last step, in metres a second.
    [[nodiscard]] const glm::dvec3& velocity() const noexcept { return velocity_; }
    [[nodiscard]] bool is_grounded() const noexcept { return foothold_.has_value(); }

    /// Where to show it, at `share` of the way from its last step but one to its last.
    [[nodiscard]] Placement placement(double share = 1.0) const noexcept;

private:
    struct Stance {
        glm::dvec3 position{0.0};
        double yaw = 0.0;
    };

    explicit Controller(const ControllerSettings& settings) noexcept : settings_(settings) {}
    void move(const World& world, const glm::dvec3& travel, bool jump, double seconds) noexcept;
    void fall(detail::Mover& mover, double seconds) noexcept;

    ControllerSettings settings_;
    Stance before_;
    Stance now_;
    glm::dvec3 drive_{0.0};  ///< The level velocity that it is trying to have.
    double rise_speed_ = 0.0;
    glm::dvec3 velocity_{0.0};
    std::optional<double> foothold_;  ///< The height at which it touches what it stands on.
};

}  // namespace sinew
