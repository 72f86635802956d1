#pragma once

#include <sinew/runtime/physics_engine.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <memory_resource>
#include <vector>

namespace sinew::detail {

/// Notices that bodies have come to rest, so that their world can stand quite still until something changes.
class Repose {
public:
    explicit Repose(std::size_t body_count, std::pmr::memory_resource* memory) : places_(body_count, memory) {}

    void disturb() noexcept { calm_seconds_ = 0.0; }

    /// Call it before each step. Returns whether to leave that out.
    bool is_asleep(const Environment& environment, std::span<const RigidTransform> places, double seconds) noexcept {
        const auto has_stayed = [](const RigidTransform& a, const RigidTransform& b) { return is_near(a, b, drift); };
        if (!is_as_before(environment) || !std::equal(places.begin(), places.end(), places_.begin(), has_stayed)) {
            std::copy(places.begin(), places.end(), places_.begin());
            environment_ = environment;
            disturb();
        }
        calm_seconds_ += seconds;
        return calm_seconds_ > seconds_to_sleep;
    }

private:
    static constexpr float drift = 0.015F;
    static constexpr double seconds_to_sleep = 0.6;

    /// A turn counts by how far it moves a point a hand's breadth from the centre.
    static bool is_near(const RigidTransform& a, const RigidTransform& b, float metres) noexcept {
        const glm::quat turn = a.rotation * glm::conjugate(b.rotation);
        return glm::distance(a.position, b.position) + 0.2F * glm::length(glm::vec3{turn.x, turn.y, turn.z}) < metres;
    }

    [[nodiscard]] bool is_as_before(const Environment& now) const noexcept {
        const auto is_still = [](const Obstacle& obstacle) { return is_near(obstacle.from, obstacle.to, 1e-5F); };
        return now.gravity == environment_.gravity && now.wind == environment_.wind &&
               now.ground == environment_.ground && now.obstacles.size() == environment_.obstacles.size() &&
               std::all_of(now.obstacles.begin(), now.obstacles.end(), is_still);
    }

    std::pmr::vector<RigidTransform> places_;  ///< When the calm began, as is the next.
    Environment environment_;                  ///< Of its obstacles, only their number may be read.
    double calm_seconds_ = 0.0;
};

}  // namespace sinew::detail
