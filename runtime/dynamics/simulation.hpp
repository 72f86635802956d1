#pragma once

#include "runtime/dynamics/body_world.hpp"
#include "runtime/dynamics/moved_bones.hpp"

namespace sinew::detail {

/// One character's hair and cloth of rigid bodies, tied to the bones that they move.
class Simulation {
public:
    Simulation(const Model& model, BodySet bodies, const PhysicsEngine& engine, std::pmr::memory_resource* memory);

    [[nodiscard]] BodyWorld& world() noexcept { return world_; }
    [[nodiscard]] const BodyWorld& world() const noexcept { return world_; }

    /// Moves simulated bones onto their bodies, in both forms, and their descendants with them.
    void drive_bones(LocalTransforms& transforms, std::span<glm::mat4> model_matrices) const noexcept;

private:
    BodyWorld world_;
    std::pmr::vector<MovedBone> moved_bones_;
};

}  // namespace sinew::detail
