#pragma once

#include <sinew/runtime/stage/controller.hpp>

#include <optional>

namespace sinew::detail {

/// The moves of which a controller's step is made. Every one is swept, so the capsule never enters anything, and
/// after each contact it backs off by the gap, as a sweep along a surface that it touches would stick.
class Mover {
public:
    Mover(const World& world, const ControllerSettings& settings, const glm::dvec3& feet) noexcept;

    [[nodiscard]] glm::dvec3 feet() const noexcept;

    /// Comes out of the ground, if it has been put there.
    void surface() noexcept;

    /// Goes along a level `motion`, up slopes that it can stand on and along all else. False if something turned
    /// it aside.
    bool walk(glm::dvec3 motion) noexcept;

    /// The same, over a ledge if that takes it further. `foothold` is the height of what it stands on.
    void walk_and_climb(const glm::dvec3& motion, double foothold) noexcept;

    /// Stands on what is within `depth` beneath, and gives the height at which it touches that. If it can't
    /// stand there, it stays where it is.
    std::optional<double> land(double depth) noexcept;

    /// Goes up or down, and slides along what it meets. Gives the share of `rise` that it was free to go.
    double fly(double rise) noexcept;

private:
    [[nodiscard]] std::optional<WorldHit> cast(const glm::dvec3& motion) const noexcept;
    /// Goes as far as it can, and says what stopped it.
    std::optional<WorldHit> advance(const glm::dvec3& motion) noexcept;
    void back_off(const glm::dvec3& motion) noexcept;
    [[nodiscard]] glm::dvec3 contact(const glm::dvec3& normal) const noexcept;
    [[nodiscard]] bool is_walkable(double normal_y) const noexcept { return normal_y >= least_normal_y_; }
    [[nodiscard]] bool is_on_ledge(const glm::dvec3& normal) const noexcept;

    const World* world_;
    double radius_;
    double gap_;
    double half_axis_;  ///< The capsule starts a gap above the feet, so that they stand on the ground itself.
    double step_height_;
    double least_normal_y_;
    glm::dvec3 center_;
};

}  // namespace sinew::detail
