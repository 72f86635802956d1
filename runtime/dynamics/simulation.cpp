#include "runtime/dynamics/simulation.hpp"

namespace sinew::detail {

Simulation::Simulation(const Model& model, BodySet bodies, const PhysicsEngine& engine,
                       std::pmr::memory_resource* memory)
    : world_(model, std::move(bodies), engine, memory),
      moved_bones_(find_moved_bones(DerivedData::get<PoseLayout>(model), world_.rig().bodies, memory)) {}

void Simulation::drive_bones(LocalTransforms& transforms, std::span<glm::mat4> model_matrices) const noexcept {
    for (const auto& [slot, body] : moved_bones_) {
        refresh_bone(slot, transforms, model_matrices);
        if (body.valid() && !world_.is_kinematic(body)) {
            const bool moves = world_.rig().bodies[body].mode == BodyMode::drives_bone;
            put_bone(slot, world_.in_bone(body), world_.shown_place(body), moves, transforms, model_matrices);
        }
    }
}

}  // namespace sinew::detail
