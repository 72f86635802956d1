#include "character.hpp"

#include "or_throw.hpp"

#include <sinew/runtime/physics/bullet.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace walkabout {
namespace {

/// How much faster than its clips the character goes. Players like it brisk.
constexpr float briskness = 1.4F;

}  // namespace

Character::Character(Figure figure, const sinew::Surroundings& surroundings)
    : figure_(std::move(figure)), wearer_(wardrobe_, {.instance = {.physics = sinew::bullet_physics()}}) {
    for (const auto& [key, model] : figure_.sources) {
        or_throw(wardrobe_.publish(key, model));
    }
    wardrobe_.define("outfit", figure_.outfits.front());
    wearer_.wear("outfit");
    wearer_.sync();
    if (wearer_.instance() == nullptr) {
        throw std::runtime_error{wearer_.status().reason.message()};
    }

    // Only once: each change of outfit hands all this on to the next instance.
    sinew::Instance& instance = *wearer_.instance();
    instance.set_placement({.scale = figure_.scale});
    instance.rig_solver().set_surroundings(&surroundings);
    instance.rig_solver().set_inertia(0.5F);  // The body starts and turns faster than a person can.
    if (figure_.locomotion) {
        sinew::Animator& animator = instance.animator();
        animator.set_clips(figure_.gait.clips);
        or_throw(animator.run(figure_.locomotion));
        pace_ = animator.find_parameter("pace");
        running_ = animator.find_parameter("running");
        airborne_ = animator.find_parameter("airborne");
    }
}

sinew::ControllerSettings Character::body_settings() const {
    sinew::ControllerSettings settings{.radius = 0.18F * figure_.height, .height = figure_.height};
    if (figure_.locomotion) {
        settings.walk_speed = briskness * figure_.scale * figure_.gait.walk.speed();
        settings.run_speed = briskness * figure_.scale * figure_.gait.run.speed();
    }
    return settings;
}

void Character::change_outfit() {
    outfit_number_ = (outfit_number_ + 1) % figure_.outfits.size();
    wardrobe_.define("outfit", figure_.outfits[outfit_number_]);
    wearer_.sync();
    if (wearer_.status().state != sinew::WearerStatus::State::worn) {
        std::fprintf(stderr, "warning: the old outfit stays on: %s\n", wearer_.status().reason.message().c_str());
    }
}

void Character::steer_clips(const sinew::Stage& stage) {
    const sinew::Controller& body = stage.body();
    const bool is_held = stage.mode() != sinew::ViewMode::follow;
    const float speed = is_held ? 0.0F : static_cast<float>(std::hypot(body.velocity().x, body.velocity().z));
    const sinew::ControllerSettings& top = body.settings();
    const float running = std::clamp((speed - top.walk_speed) / (top.run_speed - top.walk_speed), 0.0F, 1.0F);

    // The blend plays at the pace at which its stride covers the ground, so that feet don't slide.
    const Gait& gait = figure_.gait;
    const Stride stride{figure_.scale * std::lerp(gait.walk.length, gait.run.length, running),
                        std::lerp(gait.walk.seconds, gait.run.seconds, running)};

    sinew::Animator& animator = wearer_.instance()->animator();
    animator.set_parameter(pace_, speed / stride.speed());
    animator.set_parameter(running_, running);
    animator.set_parameter(airborne_, body.is_grounded() ? 0.0F : 1.0F);
}

void Character::update(sinew::Stage& stage, double seconds) {
    sinew::Instance& instance = *wearer_.instance();
    stage.place(instance);
    sinew::Placement placement = instance.placement();
    placement.rotation *= figure_.turn;
    instance.set_placement(placement);

    if (figure_.locomotion) {
        steer_clips(stage);
    }
    instance.update(seconds);
}

}  // namespace walkabout
