#include "runtime/stage/ground.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace sinew::detail {
namespace {

/// Points of the unit disc, in rings, that find what a slope alone doesn't show: creases, bumps and cliffs.
std::array<glm::dvec2, 32> make_rings() noexcept {
    std::array<glm::dvec2, 32> points{};
    std::size_t filled = 0;
    for (const auto& [reach, count] : {std::pair{0.5, 6}, {0.8, 10}, {0.995, 16}}) {
        for (int index = 0; index < count; ++index) {
            const double angle = 2.0 * std::numbers::pi * index / count;
            points[filled++] = reach * glm::dvec2{std::cos(angle), std::sin(angle)};
        }
    }
    return points;
}

}  // namespace

glm::dvec3 ground_normal(const World& world, double x, double z) noexcept {
    constexpr double step = 0.005;
    const glm::dvec3 normal{world.ground_height(x - step, z) - world.ground_height(x + step, z), 2.0 * step,
                            world.ground_height(x, z - step) - world.ground_height(x, z + step)};
    const double length = glm::length(normal);
    return std::isfinite(length) ? normal / length : world_up;
}

GroundRest rest_on_ground(const World& world, const glm::dvec3& place, double radius) noexcept {
    GroundRest best{-std::numeric_limits<double>::infinity()};
    // A point of the disc beneath the sphere holds it as high as the sphere bulges there.
    const auto feel = [&](const glm::dvec2& point) {
        const double bulge = std::sqrt(std::max(1.0 - glm::dot(point, point), 0.0));
        const double height =
            world.ground_height(place.x + radius * point.x, place.z + radius * point.y) + radius * bulge;
        if (height > best.height) {
            best = {height, {-point.x, bulge, -point.y}};
        }
    };
    // On a plane it touches straight against the normal. A second look allows for the ground's curve.
    glm::dvec2 touch{0.0};
    for (int look = 0; look < 2; ++look) {
        const glm::dvec3 normal = ground_normal(world, place.x + radius * touch.x, place.z + radius * touch.y);
        touch = {-normal.x, -normal.z};
        feel(touch);
    }
    static const std::array<glm::dvec2, 32> rings = make_rings();
    for (const glm::dvec2& point : rings) {
        feel(point);
    }
    return best;
}

std::optional<WorldHit> cast_ground(const World& world, const Sweep& sweep) noexcept {
    const glm::dvec3 start = sweep.from - world_up * sweep.half_axis;
    const GroundRest first = rest_on_ground(world, start, sweep.radius);
    const double across = std::hypot(sweep.motion.x, sweep.motion.z);
    if (across == 0.0) {
        const double free = std::max(start.y - first.height, 0.0);
        return free < -sweep.motion.y ? std::optional{WorldHit{free / -sweep.motion.y, first.normal}} : std::nullopt;
    }
    // A shape that starts in the ground may stay as deep as it is.
    const double allowed = std::min(start.y - first.height, 0.0) - 1e-7;
    glm::dvec3 normal = world_up;
    const auto is_blocked = [&](double share) {
        const glm::dvec3 place = start + sweep.motion * share;
        const GroundRest rest = rest_on_ground(world, place, sweep.radius);
        const bool is_inside = place.y - rest.height < allowed;
        normal = is_inside ? rest.normal : normal;
        return is_inside;
    };
    const double wanted = std::ceil(2.0 * across / sweep.radius);
    const int steps = wanted < 256.0 ? std::max(static_cast<int>(wanted), 1) : 256;
    for (int step = 1; step <= steps; ++step) {
        double blocked = static_cast<double>(step) / steps;
        if (is_blocked(blocked)) {
            double free = static_cast<double>(step - 1) / steps;
            for (int halving = 0; halving < 12; ++halving) {
                const double middle = (free + blocked) / 2.0;
                (is_blocked(middle) ? blocked : free) = middle;
            }
            return WorldHit{free, normal};
        }
    }
    return std::nullopt;
}

std::optional<WorldHit> cast_landmarks(const World& world, const Sweep& sweep) noexcept {
    const std::optional<WorldHit> hit = world.cast(sweep);
    // An engine's rounding may leave a share or a length a little off.
    if (!hit || !(std::abs(hit->share - 0.5) < 1.0 && std::abs(glm::length(hit->normal) - 1.0) < 0.5)) {
        return std::nullopt;
    }
    return WorldHit{std::clamp(hit->share, 0.0, 1.0), hit->normal};
}

std::optional<WorldHit> cast_solids(const World& world, const Sweep& sweep) noexcept {
    const std::optional<WorldHit> landmark = cast_landmarks(world, sweep);
    const std::optional<WorldHit> ground = cast_ground(world, sweep);
    return !landmark || (ground && ground->share < landmark->share) ? ground : landmark;
}

}  // namespace sinew::detail
