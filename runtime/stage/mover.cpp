#include "runtime/stage/mover.hpp"

#include "runtime/stage/ground.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace sinew::detail {
namespace {

constexpr int most_contacts = 4;  // In one move.
constexpr double least_motion = 1e-6;

/// The level direction of a normal, or zeros if it has none.
glm::dvec3 leveled(glm::dvec3 normal) noexcept {
    normal.y = 0.0;
    return glm::length(normal) > 1e-3 ? glm::normalize(normal) : glm::dvec3{0.0};
}

/// What is left of a motion on a surface. If that leads back into the one before, only their crease is left.
glm::dvec3 slid(const glm::dvec3& motion, const glm::dvec3& normal, const glm::dvec3& normal_before) noexcept {
    const glm::dvec3 along = motion - normal * std::min(glm::dot(motion, normal), 0.0);
    const glm::dvec3 crease = glm::cross(normal, normal_before);
    if (glm::dot(along, normal_before) >= -least_motion) {
        return along;
    }
    return glm::length(crease) > 1e-6 ? crease * glm::dot(motion, crease) / glm::dot(crease, crease) : glm::dvec3{0.0};
}

}  // namespace

Mover::Mover(const World& world, const ControllerSettings& settings, const glm::dvec3& feet) noexcept
    : world_(&world),
      radius_(settings.radius),
      gap_(settings.gap),
      half_axis_(std::max((settings.height - gap_) / 2.0 - radius_, 0.0)),
      step_height_(settings.step_height),
      least_normal_y_(std::cos(double{settings.max_slope}) - 1e-4),
      center_(feet + world_up * (gap_ + radius_ + half_axis_)) {}

glm::dvec3 Mover::feet() const noexcept { return center_ - world_up * (gap_ + radius_ + half_axis_); }

std::optional<WorldHit> Mover::cast(const glm::dvec3& motion) const noexcept {
    return cast_solids(*world_, {center_, motion, radius_, half_axis_});
}

std::optional<WorldHit> Mover::advance(const glm::dvec3& motion) noexcept {
    const std::optional<WorldHit> hit = cast(motion);
    center_ += motion * (hit ? hit->share : 1.0);
    return hit;
}

/// Between two surfaces it takes the middle.
void Mover::back_off(const glm::dvec3& motion) noexcept {
    const std::optional<WorldHit> hit = cast(motion);
    center_ += motion * (hit ? hit->share / 2.0 : 1.0);
}

glm::dvec3 Mover::contact(const glm::dvec3& normal) const noexcept {
    return center_ - world_up * half_axis_ - normal * radius_;
}

void Mover::surface() noexcept {
    const double lowest = rest_on_ground(*world_, center_, radius_).height + half_axis_;
    if (center_.y < lowest - gap_ && std::isfinite(lowest)) {
        center_.y = lowest + gap_;
    }
}

bool Mover::walk(glm::dvec3 motion) noexcept {
    const glm::dvec3 heading = motion;
    glm::dvec3 wall{0.0};
    for (int count = 0; count < most_contacts && glm::length(motion) > least_motion; ++count) {
        const std::optional<WorldHit> hit = advance(motion);
        if (!hit) {
            return wall == glm::dvec3{0.0};
        }
        motion *= 1.0 - hit->share;
        motion.y = 0.0;
        if (is_walkable(hit->normal.y)) {
            back_off(world_up * (gap_ / hit->normal.y));
            motion.y = std::max(-glm::dot(motion, hit->normal) / hit->normal.y, 0.0);
            continue;
        }
        // A steep slope counts as an upright wall, so that sliding along it gains no height.
        const glm::dvec3 normal = leveled(hit->normal);
        back_off((hit->normal.y < 0.0 ? hit->normal : normal) * gap_);
        motion = slid(motion, normal, wall);
        motion *= glm::dot(motion, heading) > 0.0 ? 1.0 : 0.0;
        wall = normal;
    }
    return glm::length(heading) <= least_motion;
}

void Mover::walk_and_climb(const glm::dvec3& motion, double foothold) noexcept {
    Mover climber = *this;
    if (walk(motion) || step_height_ == 0.0) {
        return;
    }
    const double start = climber.center_.y;
    if (const std::optional<WorldHit> ceiling = climber.advance(world_up * step_height_)) {
        climber.back_off(ceiling->normal * gap_);
    }
    climber.walk(motion);
    const std::optional<double> ledge = climber.land(climber.center_.y - start + step_height_);
    if (ledge && *ledge <= foothold + step_height_ + gap_ &&
        glm::dot(climber.center_ - center_, motion) > 0.01 * glm::dot(motion, motion)) {
        *this = climber;
    }
}

/// A capsule meets the edge of a stair as it would a steep slope. It may stand there if the tread beyond the edge
/// is level enough, and there is ground within a step beneath it, so that it doesn't hang from a cliff.
bool Mover::is_on_ledge(const glm::dvec3& normal) const noexcept {
    const double inset = 0.1 * radius_;
    const glm::dvec3 above_tread = contact(normal) + (2.0 * world_up - leveled(normal)) * inset;
    const std::optional<GroundPoint> tread = world_->find_ground(above_tread, 4.0 * inset);
    if (!tread || !is_walkable(tread->normal.y) || tread->position.y >= above_tread.y) {
        return false;
    }
    const std::optional<GroundPoint> beneath = world_->find_ground(center_, center_.y - feet().y + step_height_);
    return beneath && is_walkable(beneath->normal.y);
}

std::optional<double> Mover::land(double depth) noexcept {
    const glm::dvec3 start = center_;
    // At the foot of a steep slope the first try may meet the slope, though the floor is as near.
    for (int attempt = 0; attempt < 2; ++attempt) {
        const std::optional<WorldHit> hit = advance(-world_up * (center_.y - start.y + depth + 2.0 * gap_));
        if (!hit || hit->normal.y <= 0.0) {
            break;
        }
        if (is_walkable(hit->normal.y) || is_on_ledge(hit->normal)) {
            const double foothold = contact(hit->normal).y;
            back_off(world_up * (gap_ / std::max(hit->normal.y, 0.25)));
            return foothold;
        }
        back_off(leveled(hit->normal) * gap_);
    }
    center_ = start;
    return std::nullopt;
}

double Mover::fly(double rise) noexcept {
    const double start = center_.y;
    glm::dvec3 motion = world_up * rise;
    glm::dvec3 normal_before{0.0};
    for (int count = 0; count < most_contacts && glm::length(motion) > least_motion; ++count) {
        const std::optional<WorldHit> hit = advance(motion);
        if (!hit) {
            break;
        }
        back_off(hit->normal * gap_);
        const bool is_level = is_walkable(std::abs(hit->normal.y));
        motion = is_level ? glm::dvec3{0.0} : slid(motion * (1.0 - hit->share), hit->normal, normal_before);
        normal_before = hit->normal;
    }
    return normal_before == glm::dvec3{0.0} ? 1.0 : std::clamp((center_.y - start) / rise, 0.0, 1.0);
}

}  // namespace sinew::detail
