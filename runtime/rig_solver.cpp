#include <sinew/runtime/rig_solver.hpp>

#include "runtime/kernels/kernels.hpp"
#include "runtime/kinematics.hpp"
#include "runtime/memory.hpp"
#include "runtime/simulation.hpp"
#include "runtime/spring_simulation.hpp"

#include <sinew/runtime/surroundings.hpp>

#include <optional>

namespace sinew {

using detail::LocalTransforms;

struct RigSolver::State {
    State(ModelPtr shared_model, const RigOptions& options, std::pmr::memory_resource* resource)
        : model(std::move(shared_model)), memory(resource), kinematics(*model, memory) {
        const Rig& rig = model->rig();
        if (options.physics != nullptr && !rig.bodies.empty()) {
            simulation.emplace(*model, *options.physics, memory);
        }
        if (options.springs && !rig.springs.empty()) {
            springs.emplace(*model, memory);
        }
        if (simulation || springs || kinematics.has_work()) {
            work.emplace(*model, memory);
        }
    }

    ModelPtr model;
    std::pmr::memory_resource* memory;
    detail::Kinematics kinematics;
    std::optional<Pose> work;  ///< Absent if the rig has nothing to do.
    std::optional<detail::Simulation> simulation;
    std::optional<detail::SpringSimulation> springs;
    Placement placement;
    float inertia = 1.0F;
    const Surroundings* surroundings = nullptr;
};

void RigSolver::Release::operator()(State* state) const noexcept {
    std::pmr::polymorphic_allocator<>{state->memory}.delete_object(state);
}

RigSolver::RigSolver(const ModelPtr& model, const RigOptions& options) {
    assert(model);
    std::pmr::polymorphic_allocator<> allocator{detail::or_default(options.memory)};
    state_.reset(allocator.new_object<State>(model, options, allocator.resource()));
}

RigSolver::RigSolver(RigSolver&& other) noexcept = default;
RigSolver& RigSolver::operator=(RigSolver&& other) noexcept = default;
RigSolver::~RigSolver() = default;

void RigSolver::solve(const Pose& pose, std::span<const float> morph_weights, double seconds,
                      std::span<glm::mat4> model_matrices) noexcept {
    State& state = *state_;
    assert(model_matrices.size() >= state.model->skeleton().size());
    assert(morph_weights.empty() || morph_weights.size() >= state.model->morphs().size());
    if (!state.work) {
        compute_model_matrices(pose, model_matrices);
        return;
    }
    seconds = seconds > 0.0 && std::isfinite(seconds) ? seconds : 0.0;
    const Terrain* const terrain = state.surroundings != nullptr ? state.surroundings->terrain : nullptr;
    state.kinematics.solve_before_physics(pose, morph_weights, {state.placement, terrain, seconds}, *state.work);
    LocalTransforms transforms{*state.work};
    if (state.simulation) {
        detail::kernels::compose_matrices(*state.work, model_matrices.data());
        state.simulation->advance(pose, model_matrices, morph_weights, seconds);
        state.simulation->drive_bones(transforms, model_matrices);
    }
    if (!state.simulation || state.kinematics.has_work_after_physics()) {
        state.kinematics.solve_after_physics(*state.work);
        detail::kernels::compose_matrices(*state.work, model_matrices.data());
    }
    if (state.springs) {
        state.springs->advance(transforms, model_matrices, seconds);
        detail::kernels::compose_matrices(*state.work, model_matrices.data());
    }
}

void RigSolver::set_goal(IkChainIndex chain, const glm::vec3& place) noexcept {
    state_->kinematics.set_goal(chain, glm::dvec3{place}, false);
}

void RigSolver::set_world_goal(IkChainIndex chain, const glm::dvec3& place) noexcept {
    state_->kinematics.set_goal(chain, place, true);
}

void RigSolver::clear_goal(IkChainIndex chain) noexcept { state_->kinematics.set_goal(chain, std::nullopt, false); }

float RigSolver::gap(IkChainIndex chain) const noexcept {
    return state_->work ? state_->kinematics.gap(chain, *state_->work) : 0.0F;
}

float RigSolver::gap(ClosureIndex closure) const noexcept {
    return state_->work ? state_->kinematics.gap(closure, *state_->work) : 0.0F;
}

const Placement& RigSolver::placement() const noexcept { return state_->placement; }

void RigSolver::set_placement(const Placement& placement) noexcept {
    Placement checked = placement;
    const double sum = checked.position.x + checked.position.y + checked.position.z + checked.scale;
    if (std::isfinite(sum) && detail::make_unit(checked.rotation)) {
        state_->placement = checked;
    }
}

void RigSolver::shift_origin(const glm::dvec3& shift) noexcept {
    if (const glm::dvec3 shifted = state_->placement.position - shift;
        std::isfinite(shifted.x + shifted.y + shifted.z)) {
        state_->placement.position = shifted;
        state_->kinematics.shift_origin(shift);
    }
}

void RigSolver::set_inertia(float share) noexcept {
    state_->inertia = std::isfinite(share) ? std::clamp(share, 0.0F, 1.0F) : state_->inertia;
}

void RigSolver::set_surroundings(const Surroundings* surroundings) noexcept { state_->surroundings = surroundings; }

void RigSolver::reset_physics() noexcept {
    state_->kinematics.reset();
    if (state_->simulation) {
        state_->simulation->reset();
    }
    if (state_->springs) {
        state_->springs->reset();
    }
}

}  // namespace sinew
