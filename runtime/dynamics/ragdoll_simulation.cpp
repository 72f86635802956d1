#include "runtime/dynamics/ragdoll_simulation.hpp"

namespace sinew::detail {
namespace {

/// Over less time, a speed is mostly rounding.
constexpr double shortest_snapshot_seconds = 0.001;

RigidTransform seen_from(const Placement& viewer, const Placement& other) noexcept {
    return detail::seen_from(viewer, other.position, other.rotation);
}

}  // namespace

RagdollSimulation::RagdollSimulation(const Model& model, BodySet bodies, const PhysicsEngine& engine,
                                     std::pmr::memory_resource* memory)
    : world_(model, std::move(bodies), engine, memory),
      poser_(model, world_, memory),
      earlier_{{world_.rig().bodies.size(), glm::mat4{1.0F}, memory}},
      latest_{{world_.rig().bodies.size(), glm::mat4{1.0F}, memory}},
      home_matrices_(model.skeleton().size(), glm::mat4{1.0F}, memory) {}

void RagdollSimulation::reset() noexcept {
    home_.reset();
    has_snapshot_ = false;
    snapshot_seconds_ = 0.0;
}

void RagdollSimulation::teleport(const Placement& from, const Placement& to) noexcept {
    const glm::quat turn = to.rotation * glm::conjugate(from.rotation);
    const auto take_along = [&](Placement& placement) {
        placement.position = to.position + glm::dquat{turn} * (placement.position - from.position);
        placement.rotation = glm::normalize(turn * placement.rotation);
    };
    world_.teleport();
    take_along(earlier_.placement);
    take_along(latest_.placement);
    if (home_) {
        take_along(*home_);
    }
}

void RagdollSimulation::shift_origin(const glm::dvec3& shift) noexcept {
    world_.shift_origin(shift);
    earlier_.placement.position -= shift;
    latest_.placement.position -= shift;
    if (home_) {
        home_->position -= shift;
    }
}

void RagdollSimulation::take_snapshot(std::span<const glm::mat4> model_matrices, const Placement& placement) noexcept {
    for (std::size_t index = 0; index < latest_.bones.size(); ++index) {
        if (const BoneIndex bone = world_.rig().bodies[index].bone; bone.valid()) {
            latest_.bones[index] = model_matrices[bone];
        }
    }
    latest_.placement = placement;
    has_snapshot_ = true;
}

void RagdollSimulation::watch(std::span<const glm::mat4> model_matrices, const Situation& situation) noexcept {
    if (home_) {
        reset();
    }
    if (has_snapshot_ && situation.seconds >= shortest_snapshot_seconds) {
        std::swap(earlier_, latest_);
        snapshot_seconds_ = situation.seconds;
    } else if (snapshot_seconds_ > 0.0 && situation.seconds > 0.0) {
        snapshot_seconds_ += situation.seconds;
    }
    take_snapshot(model_matrices, situation.placement);
}

bool RagdollSimulation::run(const Pose& pose, std::span<const float> morph_weights, const Surroundings* surroundings,
                            double seconds) noexcept {
    const RigidTransform frame = seen_from(*home_, latest_.placement);
    const glm::mat4 into_home = to_matrix(Transform{frame.position, frame.rotation});
    for (std::size_t index = 0; index < latest_.bones.size(); ++index) {
        if (const BoneIndex bone = world_.rig().bodies[index].bone; bone.valid()) {
            home_matrices_[bone] = into_home * latest_.bones[index];
        }
    }
    return world_.advance(pose, home_matrices_, morph_weights,
                          {.placement = *home_, .surroundings = surroundings, .seconds = seconds});
}

bool RagdollSimulation::take_over(const Pose& pose, const Surroundings* surroundings) noexcept {
    home_ = latest_.placement;
    world_.reset();
    const bool is_sound = run(pose, {}, surroundings, 0.0);
    const RigidTransform before = seen_from(*home_, earlier_.placement);
    for (std::size_t index = 0; snapshot_seconds_ > 0.0 && index < latest_.bones.size(); ++index) {
        const BodyIndex body{index};
        const Velocity velocity = velocity_between(before * world_.on_bone(body, earlier_.bones[index]),
                                                   world_.on_bone(body, latest_.bones[index]), snapshot_seconds_);
        world_.set_velocity(body, velocity.is_jump() ? Velocity{} : velocity);
    }
    return is_sound;
}

bool RagdollSimulation::advance(float weight, Pose& work, std::span<glm::mat4> model_matrices,
                                std::span<const float> morph_weights, const Situation& situation) noexcept {
    // It takes over from the frame before, which is where the time to be simulated starts.
    if (!has_snapshot_) {
        take_snapshot(model_matrices, situation.placement);
    }
    bool is_sound = home_ || take_over(work, situation.surroundings);
    take_snapshot(model_matrices, situation.placement);
    is_sound = run(work, morph_weights, situation.surroundings, situation.seconds) && is_sound;
    if (const RigidTransform home = seen_from(situation.placement, *home_); is_in_range(home)) {
        poser_.show(weight, home, work, model_matrices);
    } else {
        reset();
    }
    return is_sound;
}

}  // namespace sinew::detail
