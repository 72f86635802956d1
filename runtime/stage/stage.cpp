#include "runtime/host_world.hpp"
#include "runtime/stage/usable.hpp"
#include "runtime/stage/yaw.hpp"
#include "src/report.hpp"

#include <sinew/core/capsule.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/stage/stage.hpp>

#include <utility>

namespace sinew {
namespace {

using detail::turned;

/// One travel after the other.
RootMotion joined(const RootMotion& first, const RootMotion& second) noexcept {
    return {first.translation + turned(second.translation, first.yaw), first.yaw + second.yaw};
}

/// Cuts off the first `share` of a travel. Joined to what it leaves, it is the whole again.
RootMotion take_share(RootMotion& motion, double share) noexcept {
    const RootMotion taken{motion.translation * share, motion.yaw * share};
    motion = {turned(motion.translation - taken.translation, -taken.yaw), motion.yaw - taken.yaw};
    return taken;
}

}  // namespace

Stage::Stage(const FixedLoop& loop, const Controller& body, const FollowCamera& camera, const FloatingOrigin& origin,
             ModelPtr capsule) noexcept
    : loop_(loop), body_(body), camera_(camera), origin_(origin), capsule_(std::move(capsule)) {}

Result<Stage> Stage::create(const StageSettings& settings) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        const FixedLoop loop = report.take(FixedLoop::create(settings.loop));
        const Controller body = report.take(Controller::create(settings.body));
        const FollowCamera camera = report.take(FollowCamera::create(settings.camera));
        const FloatingOrigin origin = report.take(FloatingOrigin::create(settings.origin));
        return Stage{loop, body, camera, origin, report.take(make_capsule(settings.body.radius, settings.body.height))};
    });
}

StageFrame Stage::update(const World& world, const StageInput& input, double seconds) noexcept {
    StageFrame frame;
    frame.seconds = std::min(detail::usable_seconds(seconds), loop_.settings().step * loop_.settings().max_steps);
    clock_ += frame.seconds;

    frame.menu = lock_.update(input.lock);
    LookInput look = input.look;
    if (!lock_.is_locked()) {
        look.pointer = glm::vec2{0.0F};
    }
    if (mode_ != ViewMode::free) {
        camera_.look(look, frame.seconds);
    }
    if (input.reset_camera) {
        reset_camera();
    }

    // A held body's loop is held too, so that it goes on from the very place where it was shown.
    if (mode_ == ViewMode::follow) {
        frame.steps = step_body(world, input, frame.seconds);
    }

    camera_.follow(world, placement().position, body_.settings().height, frame.seconds);
    if (mode_ == ViewMode::free) {
        if (!free_) {
            free_.emplace(camera_);
        }
        free_->fly(world, look, {input.body.move.x, input.rise, input.body.move.y}, frame.seconds);
    }

    frame.shift = origin_.follow(view().eye);
    return frame;
}

int Stage::step_body(const World& world, const StageInput& input, double seconds) noexcept {
    const double share_before = loop_.share();
    const LoopFrame frame = loop_.advance(seconds);
    is_jump_waiting_ = is_jump_waiting_ || input.body.jump;

    // Each step takes the travel of the time that it covers. Times are in steps.
    const RootMotion given = input.root_motion.value_or(RootMotion{});
    RootMotion travel{detail::usable(given.translation), detail::usable(given.yaw)};
    for (int step = 0; step < frame.steps; ++step) {
        const bool jump = std::exchange(is_jump_waiting_, false);
        if (input.root_motion || waiting_motion_) {
            const double covered = step == 0 ? 1.0 - share_before : 1.0;
            const double after = frame.steps - 1 - step + frame.share;
            const RootMotion taken = take_share(travel, covered / (covered + after));
            body_.step(world, joined(waiting_motion_.value_or(RootMotion{}), taken), jump, loop_.settings().step);
            waiting_motion_.reset();
        } else {
            body_.step(world, {input.body.move, input.body.run, jump}, camera_.view().yaw, loop_.settings().step);
        }
    }
    if (input.root_motion) {
        waiting_motion_ = joined(waiting_motion_.value_or(RootMotion{}), travel);
    }
    return frame.steps;
}

void Stage::reset_camera() noexcept {
    camera_.reset(body_.yaw());
    free_.reset();
}

void Stage::teleport(const glm::dvec3& position, double yaw) noexcept {
    body_.teleport(position, yaw);
    reset_camera();
    waiting_motion_.reset();
    is_jump_waiting_ = false;
    has_teleported_ = true;
}

void Stage::set_mode(ViewMode mode) noexcept {
    mode_ = mode;
    if (mode != ViewMode::free) {
        free_.reset();
    }
}

Status Stage::set_camera_settings(const CameraSettings& settings) {
    Status status = camera_.set_settings(settings);
    if (free_) {
        free_->take_settings(camera_);
    }
    return status;
}

void Stage::place(Instance& character) noexcept {
    Placement shown = detail::to_host(character.space(), placement());
    shown.scale = character.placement().scale;
    if (std::exchange(has_teleported_, false)) {
        character.teleport(shown);
    } else {
        character.set_placement(shown);
    }
}

}  // namespace sinew
