#include <sinew/runtime/stage/controller.hpp>

#include "runtime/stage/ground.hpp"
#include "runtime/stage/mover.hpp"
#include "runtime/stage/usable.hpp"
#include "runtime/stage/yaw.hpp"
#include "src/check.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sinew {
namespace {

using detail::turned;
using detail::usable;

constexpr double longest_step = 60.0;    // Seconds.
constexpr double furthest_travel = 1e4;  // Metres in one step.

double step_length(double seconds) noexcept { return std::clamp(usable(seconds), 0.0, longest_step); }

double wrapped(double angle) noexcept { return std::remainder(usable(angle), 2.0 * std::numbers::pi); }

glm::dvec3 at_most(const glm::dvec3& vector, double longest) noexcept {
    const double length = glm::length(vector);
    return length > longest ? vector * (longest / length) : vector;
}

void check(const ControllerSettings& settings) {
    const detail::ItemCheck check{"controller settings"};
    constexpr float most = 1e4F;
    check.within(settings.radius, 0.004F, most, "radius");
    check.within(settings.height, 2.0F * settings.radius, most, "height");
    check.within(settings.gap, 0.001F, settings.radius / 4.0F, "gap");
    check.within(settings.max_slope, 0.0F, 1.5F, "max_slope");
    for (const auto& [value, name] : {std::pair{settings.walk_speed, "walk_speed"},
                                      {settings.run_speed, "run_speed"},
                                      {settings.acceleration, "acceleration"},
                                      {settings.air_acceleration, "air_acceleration"},
                                      {settings.turn_speed, "turn_speed"},
                                      {settings.jump_height, "jump_height"},
                                      {settings.gravity, "gravity"},
                                      {settings.max_fall_speed, "max_fall_speed"},
                                      {settings.step_height, "step_height"}}) {
        check.within(value, 0.0F, most, name);
    }
}

}  // namespace

Result<Controller> Controller::create(const ControllerSettings& settings) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        check(settings);
        return Controller{settings};
    });
}

void Controller::step(const World& world, const MoveInput& input, double view_yaw, double seconds) noexcept {
    seconds = step_length(seconds);
    const glm::dvec2 tilt = detail::usable_tilt(input.move);
    const glm::dvec3 wish = turned({-tilt.x, 0.0, tilt.y}, wrapped(view_yaw));
    const glm::dvec3 goal = wish * double{input.run ? settings_.run_speed : settings_.walk_speed};
    const double acceleration = is_grounded() ? settings_.acceleration : settings_.air_acceleration;
    drive_ += at_most(goal - drive_, acceleration * seconds);
    move(world, drive_ * seconds, input.jump, seconds);

    if (wish != glm::dvec3{0.0}) {
        // Where a wall all but stops it, or it is still turning back, it faces the way that it is trying to go.
        const bool gets_on = is_grounded() && glm::dot(velocity_, goal) > 0.1 * glm::dot(goal, goal);
        const glm::dvec3& way = gets_on ? velocity_ : wish;
        const double most = settings_.turn_speed * seconds;
        now_.yaw = wrapped(now_.yaw + std::clamp(wrapped(std::atan2(way.x, way.z) - now_.yaw), -most, most));
    }
}

void Controller::step(const World& world, const RootMotion& motion, bool jump, double seconds) noexcept {
    seconds = step_length(seconds);
    const glm::dvec3 level = usable(motion.translation) * glm::dvec3{1.0, 0.0, 1.0};
    move(world, turned(at_most(level, furthest_travel), now_.yaw), jump, seconds);
    drive_ = at_most({velocity_.x, 0.0, velocity_.z}, settings_.run_speed);
    now_.yaw = wrapped(now_.yaw + wrapped(motion.yaw));
}

void Controller::move(const World& world, const glm::dvec3& travel, bool jump, double seconds) noexcept {
    before_ = now_;
    detail::Mover mover{world, settings_, now_.position};
    mover.surface();
    if (jump && is_grounded()) {
        rise_speed_ = std::sqrt(2.0 * settings_.gravity * settings_.jump_height);
        foothold_.reset();
    }
    if (foothold_) {
        mover.walk_and_climb(travel, *foothold_);
        foothold_ = mover.land(settings_.step_height);
    } else {
        mover.walk(travel);
    }
    if (foothold_) {
        rise_speed_ = 0.0;
    } else {
        fall(mover, seconds);
    }
    now_.position = mover.feet();
    velocity_ = seconds > 1e-9 ? (now_.position - before_.position) / seconds : glm::dvec3{0.0};
}

void Controller::fall(detail::Mover& mover, double seconds) noexcept {
    const double first_speed = rise_speed_;
    rise_speed_ = std::max(rise_speed_ - settings_.gravity * seconds, -double{settings_.max_fall_speed});
    const double rise = (first_speed + rise_speed_) / 2.0 * seconds;
    foothold_ = rise <= 0.0 ? mover.land(-rise) : std::nullopt;
    if (foothold_) {
        rise_speed_ = 0.0;
    } else if (mover.fly(rise) < 0.1 && rise < -2.0 * settings_.gap) {
        // It is wedged between steep slopes, and must be able to jump out. Its speed stays, to tell so next time too.
        foothold_ = mover.feet().y;
        rise_speed_ = first_speed;
    } else if (rise > 0.0 && mover.feet().y - now_.position.y < rise / 2.0) {
        rise_speed_ = std::min(rise_speed_, 0.0);  // It has hit a ceiling.
    }
}

void Controller::teleport(const glm::dvec3& position, double yaw) noexcept {
    *this = Controller{settings_};
    now_ = {usable(position), wrapped(yaw)};
    before_ = now_;
}

Placement Controller::placement(double share) const noexcept {
    share = std::clamp(usable(share), 0.0, 1.0);
    const double yaw = before_.yaw + share * wrapped(now_.yaw - before_.yaw);
    return {now_.position - (now_.position - before_.position) * (1.0 - share),
            glm::angleAxis(static_cast<float>(yaw), glm::vec3{detail::world_up})};
}

}  // namespace sinew
