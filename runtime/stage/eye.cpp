#include "runtime/stage/eye.hpp"

#include "runtime/stage/ground.hpp"
#include "runtime/stage/usable.hpp"

#include <numbers>

namespace sinew::detail {
namespace {

constexpr double touching = 1e-3;  // Metres.

double scaled(float turn, const Sensitivity& sensitivity) noexcept {
    const float middle = (sensitivity.min + sensitivity.max) / 2.0F;
    return static_cast<double>(turn) * static_cast<double>(sensitivity.value / middle);
}

std::optional<WorldHit> cast_water(const World& world, const Sweep& sweep) noexcept {
    const std::optional<double> level = world.water_level();
    if (!level || !(sweep.from.y >= *level)) {
        return std::nullopt;
    }
    const double room = std::max(sweep.from.y - *level - sweep.radius, 0.0);
    if (-sweep.motion.y <= room) {
        return std::nullopt;
    }
    return WorldHit{.share = room / -sweep.motion.y};
}

/// A sphere that starts within reach of a cliff is as deep as the cliff is high, so it could go on through it.
/// The largest of a few smaller ones that starts free can't.
std::optional<WorldHit> cast_core(const World& world, Sweep sweep) noexcept {
    for (int halvings = 0; halvings < 6; ++halvings, sweep.radius /= 2.0) {
        if (rest_on_ground(world, sweep.from, sweep.radius).height <= sweep.from.y + touching) {
            return halvings > 0 ? cast_ground(world, sweep) : std::nullopt;
        }
    }
    return std::nullopt;
}

}  // namespace

glm::dvec3 right_of(const CameraView& view) noexcept { return {-std::cos(view.yaw), 0.0, std::sin(view.yaw)}; }

void fit_view(CameraView& view, const CameraSettings& settings) noexcept {
    view.yaw = std::remainder(view.yaw, 2.0 * std::numbers::pi);
    view.pitch = std::clamp<double>(view.pitch, -settings.max_pitch, settings.max_pitch);
    view.field_of_view = settings.field_of_view;
}

void turn_view(CameraView& view, const CameraSettings& settings, const LookInput& input, double seconds) noexcept {
    const glm::dvec2 pointer = usable(input.pointer) * scaled(settings.pointer_turn, settings.pointer_sensitivity);
    const glm::dvec2 stick =
        usable_tilt(input.stick) * scaled(settings.stick_turn, settings.stick_sensitivity) * usable_seconds(seconds);
    view.yaw -= stick.x + pointer.x;
    view.pitch += stick.y - pointer.y;
    fit_view(view, settings);
}

std::optional<WorldHit> cast_eye(const World& world, const CameraSettings& settings, const glm::dvec3& from,
                                 const glm::dvec3& motion) noexcept {
    const Sweep sweep{.from = from, .motion = motion, .radius = settings.clearance};
    std::optional<WorldHit> first;
    for (const std::optional<WorldHit>& hit :
         {cast_solids(world, sweep), cast_core(world, sweep), cast_water(world, sweep)}) {
        first = hit && (!first || hit->share < first->share) ? hit : first;
    }
    return first;
}

}  // namespace sinew::detail
