#include <sinew/runtime/rig_solver.hpp>

#include "runtime/constraints.hpp"
#include "runtime/gaze.hpp"
#include "runtime/kernels/kernels.hpp"
#include "runtime/memory.hpp"
#include "runtime/rig_plan.hpp"
#include "runtime/simulation.hpp"
#include "runtime/spring_simulation.hpp"

#include <optional>

namespace sinew {

using detail::LocalTransforms;
using detail::PoseAccess;
using detail::RigPlan;
using detail::Slot;

namespace {

/// Turns Euler angles and free rotations into the plain rotations that the rig works on.
void resolve_rare_rows(const Pose& pose, Pose& work) noexcept {
    LocalTransforms transforms{work};
    const detail::PoseLayout& layout = transforms.layout();
    float* const rotations = PoseAccess::values(work) + layout.rows(Property::rotation).values;
    detail::kernels::resolve_euler(pose, 0, layout.bone_count, rotations, layout.stride);
    const float* const freedom = PoseAccess::row(pose, Property::free_rotation);
    for (Slot slot = 0; slot < layout.bone_count; ++slot) {
        if (freedom[slot] > 0.0F) {
            const glm::mat4 parent = transforms.model_matrix(layout.parent_slots[slot]);
            transforms.set_rotation(slot, detail::freed_from(parent, transforms.rotation(slot), freedom[slot]));
        }
    }
}

/// The same angle, about the axis or its opposite, whichever is nearer.
glm::quat redirected(const glm::quat& turn, const glm::vec3& axis) noexcept {
    const glm::vec3 given = detail::vector_part(turn);
    return {turn.w, axis * std::copysign(glm::length(given), glm::dot(given, axis))};
}

void apply_fixed_axes(const Rig& rig, FixedAxis::Mode mode, LocalTransforms& transforms) noexcept {
    for (const FixedAxis& rule : rig.fixed_axes) {
        if (rule.mode == mode) {
            const Slot slot = transforms.layout().slots[rule.bone];
            const glm::quat turn = transforms.turn(slot);
            transforms.set_turn(slot, mode == FixedAxis::Mode::project ? detail::twist_about(turn, rule.axis)
                                                                       : redirected(turn, rule.axis));
        }
    }
}

void apply_bone_morph(const Morph& morph, float weight, LocalTransforms& transforms) noexcept {
    for (const BoneOffset& offset : morph.bones) {
        const Slot slot = transforms.layout().slots[offset.bone];
        transforms.set_translation(slot, transforms.translation(slot) + weight * offset.translation);
        transforms.set_rotation(slot, detail::share_of(offset.rotation, weight) * transforms.rotation(slot));
    }
}

}  // namespace

struct RigSolver::State {
    State(ModelPtr shared_model, const RigOptions& options, std::pmr::memory_resource* resource)
        : model(std::move(shared_model)),
          plan(detail::DerivedData::get<RigPlan>(*model)),
          memory(resource),
          inherited(plan.inheritances.size(), memory),
          ik_rotations(plan.ik_chains.empty() ? 0 : model->skeleton().size(), memory),
          ik_scratch(memory) {
        const Rig& rig = model->rig();
        if (options.physics != nullptr && !rig.bodies.empty()) {
            simulation.emplace(*model, *options.physics, memory);
        }
        if (options.springs && !rig.springs.empty()) {
            springs.emplace(*model, memory);
        }
        if (simulation || springs || !plan.before_physics.empty() || !plan.after_physics.empty() ||
            !plan.bone_morphs.empty() || !rig.fixed_axes.empty() || rig.gaze) {
            work.emplace(*model, memory);
        }
        for (const detail::IkRule& chain : plan.ik_chains) {
            ik_scratch.resize(std::max(ik_scratch.size(), chain.scratch_size()));
        }
    }

    /// Everything that comes before the ordered steps.
    void start_frame(const Pose& pose, std::span<const float> morph_weights) noexcept {
        PoseAccess::copy(pose, *work);
        if (PoseAccess::uses_rare_rows(pose)) {
            resolve_rare_rows(pose, *work);
        }
        LocalTransforms transforms{*work};
        apply_fixed_axes(model->rig(), FixedAxis::Mode::redirect_keys, transforms);
        for (const MorphIndex morph : plan.bone_morphs) {
            if (!morph_weights.empty() && morph_weights[morph] != 0.0F) {
                apply_bone_morph(model->morphs()[morph], morph_weights[morph], transforms);
            }
        }
        detail::turn_eyes(*model, pose.gaze(), transforms);
        apply_fixed_axes(model->rig(), FixedAxis::Mode::project, transforms);
        std::fill(inherited.begin(), inherited.end(), RigidTransform{});
        std::fill(ik_rotations.begin(), ik_rotations.end(), no_rotation);
    }

    void run(const std::vector<RigPlan::Step>& steps) noexcept {
        LocalTransforms transforms{*work};
        for (const RigPlan::Step& step : steps) {
            if (step.kind == RigPlan::Step::Kind::inherit) {
                plan.inheritances[step.index].apply(transforms, inherited[step.index]);
            } else if (step.kind == RigPlan::Step::Kind::constrain) {
                detail::apply_constraint(model->rig().constraints[step.index], transforms);
            } else if (const float weight = work->ik(IkChainIndex{step.index}); weight > 0.0F) {
                plan.ik_chains[step.index].solve(weight, transforms, ik_rotations, ik_scratch);
            }
        }
    }

    ModelPtr model;
    const RigPlan& plan;
    std::pmr::memory_resource* memory;
    std::optional<Pose> work;  ///< Absent if the rig has nothing to do.
    std::pmr::vector<RigidTransform> inherited;
    std::pmr::vector<glm::quat> ik_rotations;
    std::pmr::vector<detail::CcdJoint> ik_scratch;
    std::optional<detail::Simulation> simulation;
    std::optional<detail::SpringSimulation> springs;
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
    state.start_frame(pose, morph_weights);
    state.run(state.plan.before_physics);
    if (state.simulation) {
        detail::kernels::compose_matrices(*state.work, model_matrices.data());
        state.simulation->advance(pose, model_matrices, morph_weights, seconds);
        LocalTransforms transforms{*state.work};
        state.simulation->drive_bones(transforms, model_matrices);
    }
    if (!state.simulation || !state.plan.after_physics.empty()) {
        state.run(state.plan.after_physics);
        detail::kernels::compose_matrices(*state.work, model_matrices.data());
    }
    if (state.springs) {
        LocalTransforms transforms{*state.work};
        state.springs->advance(transforms, model_matrices, seconds);
        detail::kernels::compose_matrices(*state.work, model_matrices.data());
    }
}

void RigSolver::reset_physics() noexcept {
    if (state_->simulation) {
        state_->simulation->reset();
    }
    if (state_->springs) {
        state_->springs->reset();
    }
}

}  // namespace sinew
