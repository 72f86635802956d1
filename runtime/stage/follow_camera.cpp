#include "runtime/stage/eye.hpp"
#include "runtime/stage/usable.hpp"
#include "src/check.hpp"

#include <sinew/runtime/stage/follow_camera.hpp>

namespace sinew {
namespace {

void check_sensitivity(const Sensitivity& sensitivity, std::string_view name) {
    const detail::ItemCheck check{name};
    check.within(sensitivity.max, 1e-3F, 1e6F, "max");
    check.within(sensitivity.min, 0.0F, sensitivity.max, "min");
    check.within(sensitivity.value, sensitivity.min, sensitivity.max, "value");
}

void check_settings(const CameraSettings& settings) {
    const detail::ItemCheck check{"camera settings"};
    check.within(settings.field_of_view, 0.01F, 3.0F, "field_of_view");
    check.within(settings.max_pitch, 0.0F, CameraSettings{}.max_pitch, "max_pitch");
    check.within(settings.default_distance, 4.5F, 6.0F, "default_distance");
    check.within(settings.min_distance, 0.0F, settings.default_distance, "min_distance");
    check.within(settings.max_distance, settings.default_distance, 100.0F, "max_distance");
    check.not_negative(settings.zoom_step, "zoom_step");
    check.within(settings.pivot_share, 0.0F, 1.0F, "pivot_share");
    check.within(settings.clearance, 0.01F, 2.0F, "clearance");
    check.within(settings.ease_speed, 0.01F, 1e6F, "ease_speed");
    check.not_negative(settings.pointer_turn, "pointer_turn");
    check.not_negative(settings.stick_turn, "stick_turn");
    check.not_negative(settings.fly_speed, "fly_speed");
    check_sensitivity(settings.pointer_sensitivity, "pointer_sensitivity");
    check_sensitivity(settings.stick_sensitivity, "stick_sensitivity");
}

}  // namespace

FollowCamera::FollowCamera(const CameraSettings& settings) noexcept : settings_(settings) { reset(0.0); }

Result<FollowCamera> FollowCamera::create(const CameraSettings& settings) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        check_settings(settings);
        return FollowCamera{settings};
    });
}

Status FollowCamera::set_settings(const CameraSettings& settings) {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        check_settings(settings);
        settings_ = settings;
        detail::fit_view(view_, settings_);
        zoom_to(distance_);
        return Done{};
    });
}

void FollowCamera::look(const LookInput& input, double seconds) noexcept {
    detail::turn_view(view_, settings_, input, seconds);
    zoom_to(distance_ - detail::usable(input.wheel) * static_cast<double>(settings_.zoom_step));
}

void FollowCamera::zoom_to(double distance) noexcept {
    // Only an arm that the world has shortened eases. A whole one answers the wheel at once.
    const bool is_whole = reach_ >= distance_;
    distance_ = std::clamp<double>(distance, settings_.min_distance, settings_.max_distance);
    reach_ = is_whole ? distance_ : std::min(reach_, distance_);
}

void FollowCamera::reset(double body_yaw) noexcept {
    view_.yaw = detail::usable(body_yaw);
    view_.pitch = 0.0;
    detail::fit_view(view_, settings_);
    distance_ = settings_.default_distance;
    reach_ = distance_;
}

void FollowCamera::follow(const World& world, const glm::dvec3& feet, double body_height, double seconds) noexcept {
    pivot_ = detail::usable(feet);
    pivot_.y += detail::usable(body_height) * static_cast<double>(settings_.pivot_share);

    const glm::dvec3 back = -view_direction(view_);
    reach_ = std::min(distance_, reach_ + static_cast<double>(settings_.ease_speed) * detail::usable_seconds(seconds));
    if (const std::optional<WorldHit> hit = detail::cast_eye(world, settings_, pivot_, back * reach_)) {
        reach_ *= hit->share;
    }
    view_.eye = pivot_ + back * reach_;
}

}  // namespace sinew
