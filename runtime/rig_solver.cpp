#include <sinew/runtime/rig_solver.hpp>

#include "runtime/dynamics/ragdoll_simulation.hpp"
#include "runtime/dynamics/simulation.hpp"
#include "runtime/dynamics/spring_simulation.hpp"
#include "runtime/host_numbers.hpp"
#include "runtime/host_world.hpp"
#include "runtime/kernels/kernels.hpp"
#include "runtime/kinematics.hpp"
#include "runtime/memory.hpp"
#include "runtime/transfer/kept_rig.hpp"
#include "runtime/transfer/state_access.hpp"
#include "src/report.hpp"

#include <sinew/runtime/surroundings.hpp>

#include <optional>

namespace sinew {

using detail::BodySet;
using detail::LocalTransforms;
using detail::Situation;

struct RigSolver::State {
    State(ModelPtr shared_model, const RigSolverOptions& options, std::pmr::memory_resource* resource)
        : model(std::move(shared_model)),
          memory(resource),
          kinematics(*model, memory),
          space(options.space),
          converted_surroundings(space, memory) {
        const Rig& rig = model->rig();
        if (options.physics != nullptr) {
            if (BodySet bodies = BodySet::of_ragdoll(rig); bodies.has_simulated_body()) {
                ragdoll.emplace(*model, std::move(bodies), *options.physics, memory);
            }
            if (BodySet bodies = BodySet::without_ragdoll(rig); bodies.has_simulated_body()) {
                simulation.emplace(*model, std::move(bodies), *options.physics, memory);
            }
        }
        if (options.springs && !rig.springs.empty()) {
            springs.emplace(*model, memory);
        }
        if (ragdoll || always_has_work()) {
            work.emplace(*model, memory);
        }
    }

    [[nodiscard]] bool always_has_work() const noexcept {
        return (simulates && (simulation || springs)) || kinematics.has_work() || is_work_read;
    }
    void count_blow_up(bool is_sound) noexcept { blow_up_count += is_sound ? 0U : 1U; }

    void place(const Placement& own) noexcept {
        placement = own;
        host_placement = detail::to_host(space, own);
    }

    [[nodiscard]] const Surroundings* own_surroundings() noexcept {
        return surroundings != nullptr && space.converts() ? &converted_surroundings.convert(*surroundings)
                                                           : surroundings;
    }

    template <class Action>
    void each_simulation(const Action& action) noexcept {
        if (ragdoll) {
            action(*ragdoll);
        }
        if (simulation) {
            action(simulation->world());
        }
        if (springs) {
            action(*springs);
        }
    }

    void solve(const Pose& pose, std::span<const float> morph_weights, const Situation& situation, float ragdoll_weight,
               std::span<glm::mat4> model_matrices) noexcept {
        const Terrain* const terrain = situation.surroundings != nullptr ? situation.surroundings->terrain : nullptr;
        kinematics.solve_before_physics(pose, morph_weights, {placement, terrain, situation.seconds}, *work,
                                        model_matrices);
        LocalTransforms transforms{*work};
        const bool has_bodies = (simulates && simulation) || ragdoll_weight > 0.0F;
        if (has_bodies) {
            detail::kernels::compose_matrices(*work, model_matrices.data());
        }
        if (ragdoll_weight > 0.0F) {
            count_blow_up(ragdoll->advance(ragdoll_weight, *work, model_matrices, morph_weights, situation));
        }
        if (simulates && simulation) {
            count_blow_up(simulation->world().advance(pose, model_matrices, morph_weights, situation));
            simulation->drive_bones(transforms, model_matrices);
        }
        if (!has_bodies || kinematics.has_work_after_physics()) {
            kinematics.solve_after_physics(*work);
            detail::kernels::compose_matrices(*work, model_matrices.data());
        }
        if (simulates && springs) {
            count_blow_up(springs->advance(transforms, model_matrices, situation));
            detail::kernels::compose_matrices(*work, model_matrices.data());
        }
    }

    ModelPtr model;
    std::pmr::memory_resource* memory;
    detail::Kinematics kinematics;
    std::optional<Pose> work;  ///< Absent if the rig has nothing to do.
    std::optional<detail::RagdollSimulation> ragdoll;
    std::optional<detail::Simulation> simulation;
    std::optional<detail::SpringSimulation> springs;
    HostSpace space;
    detail::ConvertedSurroundings converted_surroundings;
    Placement placement;
    Placement host_placement;
    float inertia = 1.0F;
    bool simulates = true;
    const Surroundings* surroundings = nullptr;  ///< The host's.
    std::uint64_t blow_up_count = 0;
    bool is_work_read = false;
};

void RigSolver::Release::operator()(State* state) const noexcept {
    std::pmr::polymorphic_allocator<>{state->memory}.delete_object(state);
}

RigSolver::RigSolver(const ModelPtr& model, const RigSolverOptions& options) {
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
    const float asked_weight = state.ragdoll ? pose.value(Property::ragdoll) : 0.0F;
    const float ragdoll_weight = asked_weight > 0.0F ? std::min(asked_weight, 1.0F) : 0.0F;
    // What hangs from a ragdoll is in the world as much as that is.
    const Situation situation{state.placement, state.own_surroundings(), std::lerp(state.inertia, 1.0F, ragdoll_weight),
                              detail::elapsed(seconds)};
    if (ragdoll_weight > 0.0F || state.always_has_work()) {
        state.solve(pose, morph_weights, situation, ragdoll_weight, model_matrices);
    } else {
        compute_model_matrices(pose, model_matrices);
    }
    if (state.ragdoll && ragdoll_weight == 0.0F) {
        state.ragdoll->watch(model_matrices, situation);
    }
}

void RigSolver::set_goal(IkChainIndex chain, const glm::vec3& place) noexcept {
    state_->kinematics.set_goal(chain, glm::dvec3{place}, false);
}

void RigSolver::set_world_goal(IkChainIndex chain, const glm::dvec3& place) noexcept {
    state_->kinematics.set_goal(chain, state_->space.place_from_host(place), true);
}

void RigSolver::clear_goal(IkChainIndex chain) noexcept { state_->kinematics.set_goal(chain, std::nullopt, false); }

float RigSolver::gap(IkChainIndex chain) const noexcept {
    return state_->work ? state_->kinematics.gap(chain, *state_->work) : 0.0F;
}

float RigSolver::gap(ClosureIndex closure) const noexcept {
    return state_->work ? state_->kinematics.gap(closure, *state_->work) : 0.0F;
}

const Placement& RigSolver::placement() const noexcept { return state_->host_placement; }

void RigSolver::set_placement(const Placement& placement) noexcept {
    Placement checked = placement;
    if (detail::is_usable_place(checked.position) && std::isfinite(checked.scale) &&
        detail::make_unit(checked.rotation)) {
        state_->host_placement = checked;
        state_->placement = detail::from_host(state_->space, checked);
    }
}

void RigSolver::teleport(const Placement& placement) noexcept {
    State& state = *state_;
    const Placement from = state.placement;
    set_placement(placement);
    state.kinematics.reset();
    if (state.ragdoll) {
        state.ragdoll->teleport(from, state.placement);
    }
    if (state.simulation) {
        state.simulation->world().teleport();
    }
    if (state.springs) {
        state.springs->teleport();
    }
}

void RigSolver::shift_origin(const glm::dvec3& shift) noexcept {
    State& state = *state_;
    if (detail::is_usable_place(shift)) {
        const glm::dvec3 own_shift = state.space.place_from_host(shift);
        state.place({state.placement.position - own_shift, state.placement.rotation, state.placement.scale});
        state.kinematics.shift_origin(own_shift);
        state.each_simulation([&own_shift](auto& simulation) { simulation.shift_origin(own_shift); });
    }
}

void RigSolver::set_inertia(float share) noexcept {
    state_->inertia = std::isfinite(share) ? std::clamp(share, 0.0F, 1.0F) : state_->inertia;
}

void RigSolver::set_surroundings(const Surroundings* surroundings) noexcept { state_->surroundings = surroundings; }

void RigSolver::set_detail(const LevelOfDetail& detail) noexcept {
    State& state = *state_;
    state.kinematics.set_solves_ik(detail.ik);
    if (std::exchange(state.simulates, detail.physics) == detail.physics) {
        return;
    }
    if (state.simulation) {
        state.simulation->world().reset();
    }
    if (state.springs) {
        state.springs->reset();
    }
}

void RigSolver::reset_physics() noexcept {
    state_->kinematics.reset();
    state_->each_simulation([](auto& simulation) { simulation.reset(); });
}

std::uint64_t RigSolver::blow_up_count() const noexcept { return state_->blow_up_count; }

Pose& detail::StateAccess::solved_pose(RigSolver& solver) {
    RigSolver::State& state = *solver.state_;
    state.is_work_read = true;
    return state.work ? *state.work : state.work.emplace(*state.model, state.memory);
}

std::uint64_t detail::StateAccess::take_least_squares_steps(RigSolver& solver) noexcept {
    return solver.state_->kinematics.take_least_squares_steps();
}

detail::KeptRig detail::StateAccess::keep(const RigSolver& solver) {
    const RigSolver::State& state = *solver.state_;
    KeptRig kept{state.placement, state.inertia, state.surroundings, state.blow_up_count};
    kept.chains = names_of(state.model->rig().ik_chains);
    kept.goals.assign(state.kinematics.host_goals().begin(), state.kinematics.host_goals().end());
    kept.feet = state.kinematics.feet().keep();
    if (state.ragdoll) {
        kept.ragdoll = state.ragdoll->keep();
    }
    kept.bodies = state.simulation ? state.simulation->world().keep() : std::nullopt;
    kept.springs = state.springs ? state.springs->keep() : std::nullopt;
    return kept;
}

detail::KeptRig detail::StateAccess::adapt(const KeptRig& kept, const RigSolver& solver, Report& report) {
    const RigSolver::State& state = *solver.state_;
    KeptRig adapted{kept.placement, kept.inertia, kept.surroundings, kept.blow_up_count};
    const Pairing chains{kept.chains, names_of(state.model->rig().ik_chains)};
    for (std::size_t chain = 0; chain < kept.goals.size(); ++chain) {
        if (kept.goals[chain].place && !chains.find(chain)) {
            report.warn(Code::unknown_name, "goals", "the model has no IK chain " + quote(kept.chains[chain]));
        }
    }
    adapted.goals = chains.carry(kept.goals);
    adapted.feet = kept.feet;
    if (state.ragdoll && kept.ragdoll) {
        adapted.ragdoll = state.ragdoll->adapt(*kept.ragdoll);
    }
    if (state.simulation && kept.bodies) {
        adapted.bodies = state.simulation->world().adapt(*kept.bodies);
    }
    if (state.springs && kept.springs) {
        adapted.springs = state.springs->adapt(*kept.springs);
    }
    return adapted;
}

void detail::StateAccess::resume(KeptRig adapted, bool has_pose_jumped, RigSolver& solver) noexcept {
    RigSolver::State& state = *solver.state_;
    state.place(adapted.placement);
    state.inertia = adapted.inertia;
    state.surroundings = adapted.surroundings;
    state.blow_up_count = adapted.blow_up_count;
    for (std::size_t chain = 0; chain < adapted.goals.size(); ++chain) {
        state.kinematics.set_goal(IkChainIndex{chain}, adapted.goals[chain].place, adapted.goals[chain].is_in_world);
    }
    state.kinematics.reset();
    if (!has_pose_jumped) {
        state.kinematics.feet().resume(adapted.feet);
    }
    if (state.ragdoll) {
        state.ragdoll->resume(std::move(adapted.ragdoll), has_pose_jumped);
    }
    if (state.simulation) {
        state.simulation->world().resume(std::move(adapted.bodies), has_pose_jumped);
    }
    if (state.springs) {
        state.springs->resume(std::move(adapted.springs), has_pose_jumped);
    }
}

}  // namespace sinew
