// How rigid bodies, a ragdoll's too, carry their motion over to another model.

#include "runtime/dynamics/identity.hpp"
#include "runtime/dynamics/ragdoll_simulation.hpp"

namespace sinew::detail {

Names BodyWorld::body_names() const {
    Names names;
    for (const RigidBody& body : rig().bodies) {
        names.push_back(body.name + ";" + identity_of(body.bone, model_.skeleton()) + identity_of(body.rest.position));
    }
    return names;
}

std::optional<BodyWorld::Kept> BodyWorld::keep() const {
    if (needs_reset_) {
        return std::nullopt;
    }
    Kept kept{.clock = clock_, .frame = frame_, .repose = repose_};
    kept.names = body_names();
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        const BodyVelocity velocity = world_->velocity(BodyIndex{index});
        kept.bodies.emplace_back(Kept::Motion{bodies_[index], places_[index], {velocity.linear, velocity.spin}});
    }
    return kept;
}

BodyWorld::Kept BodyWorld::adapt(const Kept& old) const {
    Kept kept{.clock = clock_, .frame = frame_};
    kept.names = body_names();
    kept.bodies = Pairing{old.names, kept.names}.carry(old.bodies);
    kept.clock.carry_on_from(old.clock);
    kept.frame.carry_on_from(old.frame);
    if (kept.names == old.names) {
        kept.repose = old.repose;
    }
    return kept;
}

void BodyWorld::resume(std::optional<Kept> adapted, bool has_pose_jumped) noexcept {
    needs_reset_ = true;
    inherited_ = std::move(adapted);
    has_pose_jumped_ = has_pose_jumped;
}

void BodyWorld::follow_jump(Kept& kept) const noexcept {
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        if (std::optional<Kept::Motion>& old = kept.bodies[index]; old && bodies_[index].is_kinematic) {
            old->jump = bodies_[index].target * inverse(old->place);
            old->body.last_target = bodies_[index].target;
        }
    }
    for (bool has_spread = true; std::exchange(has_spread, false);) {
        for (const Joint& joint : rig().joints) {
            std::optional<Kept::Motion>& first = kept.bodies[joint.first];
            std::optional<Kept::Motion>& second = kept.bodies[joint.second];
            if (first && second && first->jump.has_value() != second->jump.has_value()) {
                first->jump = second->jump = first->jump ? first->jump : second->jump;
                has_spread = true;
            }
        }
    }
    for (std::optional<Kept::Motion>& old : kept.bodies) {
        if (old && old->jump) {
            const RigidTransform jump = *old->jump;
            old->place = jump * old->place;
            old->body.last_place = jump * old->body.last_place;
            old->velocity = {jump.rotation * old->velocity.linear, jump.rotation * old->velocity.spin};
        }
    }
}

void BodyWorld::inherit(Kept& kept) noexcept {
    bool has_new_body = false;
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        has_new_body = has_new_body || (!kept.bodies[index] && !bodies_[index].is_kinematic);
    }
    restart(has_new_body ? rig().physics.settle_seconds : 0.0);
    if (has_pose_jumped_) {
        follow_jump(kept);
    }
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        if (const std::optional<Kept::Motion>& old = kept.bodies[index]) {
            Body& body = bodies_[index];
            body.last_target = body.is_kinematic == old->body.is_kinematic ? old->body.last_target : body.target;
            body.last_place = old->body.last_place;
            places_[index] = old->place;
        }
    }
    world_->reset(places_);
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        if (const std::optional<Kept::Motion>& old = kept.bodies[index]) {
            set_velocity(BodyIndex{index}, old->velocity);
        }
    }
    clock_ = kept.clock;
    frame_.carry_on_from(kept.frame);
    if (kept.repose) {
        repose_ = *kept.repose;
    }
}

RagdollSimulation::Kept RagdollSimulation::keep() const {
    Kept kept{earlier_, latest_, has_snapshot_, snapshot_seconds_};
    kept.names = world_.body_names();
    kept.home = home_;
    kept.world = home_ ? world_.keep() : std::nullopt;
    return kept;
}

RagdollSimulation::Kept RagdollSimulation::adapt(const Kept& old) const {
    Kept kept = old;
    kept.names = world_.body_names();
    kept.has_snapshot = old.has_snapshot && kept.names == old.names;
    if (old.world) {
        kept.world = world_.adapt(*old.world);
    }
    return kept;
}

void RagdollSimulation::resume(std::optional<Kept> adapted, bool has_pose_jumped) noexcept {
    reset();
    if (!adapted) {
        return;
    }
    if (adapted->has_snapshot && !has_pose_jumped) {
        earlier_ = adapted->earlier;
        latest_ = adapted->latest;
        has_snapshot_ = true;
        snapshot_seconds_ = adapted->snapshot_seconds;
    }
    home_ = adapted->home;
    world_.resume(std::move(adapted->world), false);
}

}  // namespace sinew::detail
