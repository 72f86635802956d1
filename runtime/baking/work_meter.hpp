#pragma once

#include "src/rig_work.hpp"

#include <sinew/runtime/rig_solver.hpp>

#include <string>

namespace sinew::detail {

/// Holds the sampling of one clip to `Limits::max_bake_work`, and its keys to `max_unpacked_bytes`.
class WorkMeter {
public:
    WorkMeter(const Model& model, const Clip& clip, const Limits& limits);

    /// For what is done at each moment besides posing the model, such as writing it to another.
    void add_to_each_moment(const Model& other);

    /// Fails at once if so many more moments, and simulated seconds, would be too much.
    void expect(double moments, double body_seconds = 0.0, double spring_seconds = 0.0) const;
    /// Counts them, and fails likewise.
    void count(double moments, double body_seconds = 0.0, double spring_seconds = 0.0);
    /// Counts a moment that the solver has just posed, with the steps of least squares that it took.
    void count(RigSolver& solver);

    void check_bytes(std::uint64_t bytes) const;

    [[nodiscard]] const std::string& place() const noexcept { return place_; }

private:
    [[nodiscard]] double cost(double moments, double body_seconds, double spring_seconds) const noexcept;

    const Limits& limits_;
    const PhysicsSettings& physics_;
    std::string place_;
    RigWork rig_;
    double moment_;
    double spent_ = 0.0;
};

}  // namespace sinew::detail
