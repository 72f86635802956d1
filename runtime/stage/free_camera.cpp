#include "runtime/stage/eye.hpp"
#include "runtime/stage/usable.hpp"

#include <sinew/runtime/stage/free_camera.hpp>

namespace sinew {
namespace {

/// Enough for the corner of a room.
constexpr int max_slides = 3;
/// A slide leaves its surface by a hair, so that rounding can't make it press in again.
constexpr double rebound = 1.001;

}  // namespace

void FreeCamera::take_settings(const FollowCamera& camera) noexcept {
    settings_ = camera.settings();
    detail::fit_view(view_, settings_);
}

void FreeCamera::fly(const World& world, const LookInput& look, const glm::vec3& move, double seconds) noexcept {
    detail::turn_view(view_, settings_, look, seconds);

    const glm::dvec3 tilt = detail::usable_tilt(move);
    glm::dvec3 motion =
        detail::right_of(view_) * tilt.x + glm::dvec3{0.0, tilt.y, 0.0} + view_direction(view_) * tilt.z;
    // Rising while it looks up is no faster, and no frame takes it further than an arm is ever cast.
    const double stride = static_cast<double>(settings_.fly_speed) * detail::usable_seconds(seconds);
    motion *= std::min<double>(stride, settings_.max_distance) / std::max(glm::length(motion), 1.0);

    for (int slide = 0; slide < max_slides; ++slide) {
        const std::optional<WorldHit> hit = detail::cast_eye(world, settings_, view_.eye, motion);
        if (!hit) {
            view_.eye += motion;
            return;
        }
        view_.eye += motion * hit->share;
        motion *= 1.0 - hit->share;
        motion -= hit->normal * (glm::dot(motion, hit->normal) * rebound);
    }
}

}  // namespace sinew
