#pragma once

#include "runtime/dynamics/ragdoll_simulation.hpp"
#include "runtime/dynamics/spring_simulation.hpp"
#include "runtime/kinematics.hpp"

namespace sinew::detail {

/// A solver's state without its model. A simulation that was about to start afresh has none.
struct KeptRig {
    Placement placement{};
    float inertia = 1.0F;
    const Surroundings* surroundings = nullptr;
    std::uint64_t blow_up_count = 0;
    Names chains{};
    std::vector<Kinematics::HostGoal> goals{};  ///< One for each chain.
    FootPlacer::Kept feet{};
    std::optional<RagdollSimulation::Kept> ragdoll{};
    std::optional<BodyWorld::Kept> bodies{};
    std::optional<SpringSimulation::Kept> springs{};
};

}  // namespace sinew::detail
