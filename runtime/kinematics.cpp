#include "runtime/kinematics.hpp"

#include "runtime/constraints.hpp"
#include "runtime/gaze.hpp"
#include "runtime/kernels/kernels.hpp"

#include <sinew/runtime/matrices.hpp>

namespace sinew::detail {
namespace {

/// Turns Euler angles and free rotations into the plain rotations that the rig works on.
void resolve_rare_rows(const Pose& pose, Pose& work, std::span<glm::mat4> scratch) noexcept {
    LocalTransforms transforms{work};
    const PoseLayout& layout = transforms.layout();
    float* const rotations = PoseAccess::values(work) + layout.rows(Property::rotation).values;
    kernels::resolve_euler(pose, 0, layout.bone_count, rotations, layout.stride);
    const float* const freedom = PoseAccess::row(pose, Property::free_rotation);
    if (std::any_of(freedom, freedom + layout.bone_count, [](float share) { return share > 0.0F; })) {
        compute_model_matrices(pose, scratch);
    }
    for (Slot slot = 0; slot < layout.bone_count; ++slot) {
        if (freedom[slot] > 0.0F) {
            const BoneIndex above = layout.links[slot].parent;
            const glm::mat4 parent = above.valid() ? scratch[above] : glm::mat4{1.0F};
            transforms.set_rotation(slot, freed_from(parent, transforms.rotation(slot), freedom[slot]));
        }
    }
}

void switch_ik_off(Pose& work) noexcept {
    for (const Property property : {Property::ik, Property::closure, Property::foot_placement}) {
        const PoseLayout::Rows& rows = PoseAccess::layout(work).rows(property);
        std::fill_n(PoseAccess::values(work) + rows.values, rows.count, 0.0F);
    }
}

/// The same angle, about the axis or its opposite, whichever is nearer.
glm::quat redirected(const glm::quat& turn, const glm::vec3& axis) noexcept {
    const glm::vec3 given = vector_part(turn);
    return {turn.w, axis * std::copysign(glm::length(given), glm::dot(given, axis))};
}

void apply_fixed_axes(const Rig& rig, FixedAxis::Mode mode, LocalTransforms& transforms) noexcept {
    for (const FixedAxis& rule : rig.fixed_axes) {
        if (rule.mode == mode) {
            const Slot slot = transforms.layout().slots[rule.bone];
            const glm::quat turn = transforms.turn(slot);
            transforms.set_turn(
                slot, mode == FixedAxis::Mode::project ? twist_about(turn, rule.axis) : redirected(turn, rule.axis));
        }
    }
}

void apply_bone_morph(const Morph& morph, float weight, LocalTransforms& transforms) noexcept {
    for (const BoneOffset& offset : morph.bones) {
        const Slot slot = transforms.layout().slots[offset.bone];
        transforms.set_translation(slot, transforms.translation(slot) + weight * offset.translation);
        transforms.set_rotation(slot, share_of(offset.rotation, weight) * transforms.rotation(slot));
    }
}

void apply_pin(const Pin& pin, const glm::vec3& point, LocalTransforms& transforms) noexcept {
    const std::vector<Slot>& slots = transforms.layout().slots;
    const glm::vec3 place = transforms.model_matrix(slots[pin.source]) * glm::vec4{point, 1.0F};
    transforms.set_model_position(slots[pin.bone],
                                  glm::mix(transforms.model_position(slots[pin.bone]), place, pin.weight));
}

/// A goal too far away for the solvers' squares is drawn in along its line.
glm::vec3 in_model_space(glm::dvec3 place, bool is_in_world, const Placement& placement) noexcept {
    constexpr double furthest = 1e9;
    if (is_in_world) {
        place = glm::conjugate(glm::dquat{placement.rotation}) * (place - placement.position) / double{placement.scale};
    }
    const double reach = std::max({std::abs(place.x), std::abs(place.y), std::abs(place.z)});
    const glm::vec3 near{reach > furthest ? place * (furthest / reach) : place};
    return is_finite(near) ? near : glm::vec3{0.0F};
}

}  // namespace

Kinematics::Kinematics(const Model& model, std::pmr::memory_resource* memory)
    : model_(model),
      plan_(DerivedData::get<RigPlan>(model)),
      inherited_(plan_.inheritances.size(), memory),
      ik_rotations_(plan_.ik_chains.empty() ? 0 : model.skeleton().size(), memory),
      ccd_scratch_(memory),
      least_squares_scratch_(plan_.groups, memory),
      host_goals_(plan_.ik_chains.size(), memory),
      goals_(plan_.ik_chains.size(), memory),
      feet_(model, memory) {
    for (const IkRule& chain : plan_.ik_chains) {
        ccd_scratch_.resize(std::max(ccd_scratch_.size(), chain.scratch_size()));
    }
}

bool Kinematics::has_work() const noexcept {
    return !plan_.before_physics.empty() || !plan_.after_physics.empty() || !plan_.bone_morphs.empty() ||
           !model_.rig().fixed_axes.empty() || model_.rig().gaze;
}

void Kinematics::start_frame(const Pose& pose, std::span<const float> morph_weights, const Placement& placement,
                             Pose& work, std::span<glm::mat4> scratch) noexcept {
    PoseAccess::copy(pose, work);
    if (!solves_ik_) {
        switch_ik_off(work);
    }
    if (PoseAccess::uses_rare_rows(pose)) {
        resolve_rare_rows(pose, work, scratch);
    }
    LocalTransforms transforms{work};
    apply_fixed_axes(model_.rig(), FixedAxis::Mode::redirect_keys, transforms);
    for (const MorphIndex morph : plan_.bone_morphs) {
        if (!morph_weights.empty() && morph_weights[morph] != 0.0F) {
            apply_bone_morph(model_.morphs()[morph], morph_weights[morph], transforms);
        }
    }
    turn_eyes(model_, pose.gaze(), transforms);
    apply_fixed_axes(model_.rig(), FixedAxis::Mode::project, transforms);
    std::fill(inherited_.begin(), inherited_.end(), RigidTransform{});
    std::fill(ik_rotations_.begin(), ik_rotations_.end(), no_rotation);
    std::transform(host_goals_.begin(), host_goals_.end(), goals_.begin(), [&placement](const HostGoal& goal) {
        return goal.place ? std::optional{in_model_space(*goal.place, goal.is_in_world, placement)} : std::nullopt;
    });
}

bool Kinematics::aim_chain(IkChainIndex chain, const Pose& work, const LocalTransforms& transforms) noexcept {
    const BoneIndex bone = model_.rig().ik_chains[chain].goal;
    if (!(work.ik(chain) > 0.0F)) {
        goals_[chain].reset();
    } else if (!goals_[chain] && bone.valid()) {
        goals_[chain] = transforms.model_position(transforms.layout().slots[bone]);
    }
    return goals_[chain].has_value();
}

void Kinematics::solve_group(const LeastSquaresGroup& group, Pose& work) noexcept {
    LocalTransforms transforms{work};
    for (const LeastSquaresGroup::Task& task : group.tasks) {
        if (task.chain.valid()) {
            aim_chain(task.chain, work, transforms);
        }
    }
    solve_least_squares(group, goals_, work, least_squares_scratch_);
    for (const LeastSquaresGroup::Task& task : group.tasks) {
        feet_.finish(task.chain, transforms);
    }
}

void Kinematics::run(const std::vector<RigPlan::Step>& steps, Pose& work) noexcept {
    using Kind = RigPlan::Step::Kind;
    LocalTransforms transforms{work};
    for (const auto [kind, index] : steps) {
        switch (kind) {
            case Kind::inherit: plan_.inheritances[index].apply(transforms, inherited_[index]); break;
            case Kind::constrain: apply_constraint(model_.rig().constraints[index], transforms); break;
            case Kind::solve_group: solve_group(plan_.groups[index], work); break;
            case Kind::pin: apply_pin(model_.rig().pins[index], plan_.pin_points[index], transforms); break;
            case Kind::solve_ik:
                if (const IkChainIndex chain{index}; aim_chain(chain, work, transforms)) {
                    plan_.ik_chains[chain].solve(*goals_[chain], work.ik(chain), transforms, ik_rotations_,
                                                 ccd_scratch_);
                    feet_.finish(chain, transforms);
                }
                break;
        }
    }
}

void Kinematics::solve_before_physics(const Pose& pose, std::span<const float> morph_weights, const Footing& footing,
                                      Pose& work, std::span<glm::mat4> scratch) noexcept {
    start_frame(pose, morph_weights, footing.placement, work, scratch);
    run(plan_.before_physics, work);
    if (feet_.measure(footing, work)) {
        start_frame(pose, morph_weights, footing.placement, work, scratch);
        feet_.prepare(work, goals_);
        run(plan_.before_physics, work);
    }
}

void Kinematics::set_goal(IkChainIndex chain, const std::optional<glm::dvec3>& place, bool is_in_world) noexcept {
    if (chain < host_goals_.size() && (!place || std::isfinite(place->x + place->y + place->z))) {
        host_goals_[chain] = {place, is_in_world};
    }
}

void Kinematics::shift_origin(const glm::dvec3& shift) noexcept {
    for (HostGoal& goal : host_goals_) {
        if (goal.place && goal.is_in_world) {
            *goal.place -= shift;
        }
    }
    feet_.shift_origin(shift);
}

float Kinematics::gap(IkChainIndex chain, Pose& work) const noexcept {
    if (chain >= goals_.size() || !goals_[chain]) {
        return 0.0F;
    }
    const IkChain& definition = model_.rig().ik_chains[chain];
    const LocalTransforms transforms{work};
    const glm::mat4 effector = transforms.model_matrix(transforms.layout().slots[definition.effector]);
    return definition.solver == IkSolver::aim ? distance_from_ray(effector, definition.aim_axis, *goals_[chain])
                                              : glm::distance(glm::vec3{effector[3]}, *goals_[chain]);
}

float Kinematics::gap(ClosureIndex closure, Pose& work) const noexcept {
    if (!(work.value(Property::closure, closure) > 0.0F)) {
        return 0.0F;
    }
    const LocalTransforms transforms{work};
    const auto place_of = [&transforms](const Closure::End& end) {
        return transforms.model_matrix(transforms.layout().slots[end.bone]) * glm::vec4{end.point, 1.0F};
    };
    return glm::distance(place_of(model_.rig().closures[closure].first),
                         place_of(model_.rig().closures[closure].second));
}

}  // namespace sinew::detail
