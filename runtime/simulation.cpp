#include "runtime/simulation.hpp"

#include <algorithm>
#include <cmath>

namespace sinew::detail {
namespace {

/// The time in which an impulse morph gives its whole push.
constexpr double impulse_seconds = 1.0 / 30.0;

RigidTransform between(const RigidTransform& from, const RigidTransform& to, float share) noexcept {
    return {glm::mix(from.position, to.position, share), turn_towards(from.rotation, to.rotation, share)};
}

RigidTransform operator*(const RigidTransform& outer, const RigidTransform& inner) noexcept {
    return {outer.position + outer.rotation * inner.position, outer.rotation * inner.rotation};
}

RigidTransform inverse(const RigidTransform& transform) noexcept {
    const glm::quat back = glm::conjugate(transform.rotation);
    return {back * -transform.position, back};
}

}  // namespace

Simulation::Simulation(const Model& model, const PhysicsEngine& engine, std::pmr::memory_resource* memory)
    : model_(model),
      world_(engine.create_world(model.rig())),
      bodies_(memory),
      places_(model.rig().bodies.size(), memory),
      moved_bones_(memory),
      impulse_morphs_(memory),
      clock_(model.rig().physics.steps_per_second) {
    const auto& layout = DerivedData::get<PoseLayout>(model);
    std::vector<BodyIndex> drivers(layout.bone_count);
    Slot leading_slot = no_slot;
    bodies_.reserve(places_.size());
    for (const RigidBody& body : model.rig().bodies) {
        const BodyIndex index{bodies_.size()};
        const glm::mat4 bone = body.bone.valid() ? model.skeleton().rest_matrices()[body.bone] : glm::mat4{1.0F};
        bodies_.push_back(
            {.in_bone = {into_frame(bone, body.rest.position), glm::conjugate(rotation_of(bone)) * body.rest.rotation},
             .is_kinematic = !body.is_simulated()});
        if (body.bone.valid() && body.is_simulated()) {
            drivers[layout.slots[body.bone]] = index;
        } else if (body.bone.valid() && layout.slots[body.bone] < leading_slot) {
            leading_slot = layout.slots[body.bone];
            leading_body_ = index;
        }
    }
    std::vector<bool> is_moved(layout.bone_count);
    for (Slot slot = 0; slot < layout.bone_count; ++slot) {
        const Slot parent = layout.parent_slots[slot];
        if (drivers[slot].valid() || (parent != no_slot && is_moved[parent])) {
            is_moved[slot] = true;
            moved_bones_.push_back({slot, drivers[slot]});
        }
    }
    for (std::size_t index = 0; index < model.morphs().size(); ++index) {
        if (!model.morphs()[index].impulses.empty()) {
            impulse_morphs_.emplace_back(index);
        }
    }
}

void Simulation::follow_pose(const Pose& pose, std::span<const glm::mat4> model_matrices) noexcept {
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        const RigidBody& definition = model_.rig().bodies[index];
        Body& body = bodies_[index];
        if (!definition.bone.valid()) {
            body.target = body.in_bone;
            continue;
        }
        const bool is_kinematic = !definition.is_simulated() || pose.value(Property::physics, definition.bone) < 0.5F;
        const glm::mat4& bone = model_matrices[definition.bone];
        if ((is_kinematic || needs_reset_) && is_finite(bone)) {
            body.target = {bone * glm::vec4{body.in_bone.position, 1.0F}, rotation_of(bone) * body.in_bone.rotation};
        }
        if (is_kinematic != std::exchange(body.is_kinematic, is_kinematic)) {
            body.last_target = body.target;
            world_->set_kinematic(BodyIndex{index}, is_kinematic);
        }
    }
}

void Simulation::restart(double settle_seconds) noexcept {
    // Put straight on a pose, a skirt may start inside the legs. So the bodies start as they rest,
    // moved to where the character is, are led into the pose, and then have as long again to calm.
    const int steps = clock_.steps_in(settle_seconds);
    const std::vector<RigidBody>& definitions = model_.rig().bodies;
    const bool starts_at_rest = steps > 0 && leading_body_.valid();
    const RigidTransform moved =
        starts_at_rest ? bodies_[leading_body_].target * inverse(definitions[leading_body_].rest) : RigidTransform{};
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        Body& body = bodies_[index];
        places_[index] = starts_at_rest ? moved * definitions[index].rest : body.target;
        body.last_target = body.last_place = places_[index];
    }
    world_->reset(places_);
    for (int done = 1; done <= steps; ++done) {
        step(std::min(2.0F * static_cast<float>(done) / static_cast<float>(steps), 1.0F));
    }
    for (Body& body : bodies_) {
        body.last_target = body.target;
    }
    clock_.restart();
    needs_reset_ = false;
}

void Simulation::apply_impulses(std::span<const float> morph_weights) noexcept {
    for (const MorphIndex morph : impulse_morphs_) {
        const float weight = morph_weights.empty() ? 0.0F : morph_weights[morph];
        for (const Impulse& impulse : model_.morphs()[morph].impulses) {
            if (weight == 0.0F || bodies_[impulse.body].is_kinematic) {
                continue;
            }
            const glm::quat frame = impulse.local ? places_[impulse.body].rotation : no_rotation;
            const float share = weight * static_cast<float>(clock_.step_seconds() / impulse_seconds);
            world_->push(impulse.body, frame * impulse.velocity * share, frame * impulse.angular_impulse * share);
        }
    }
}

void Simulation::step(float target_share) noexcept {
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        Body& body = bodies_[index];
        body.last_place = places_[index];
        if (body.is_kinematic) {
            places_[index] = between(body.last_target, body.target, target_share);
        }
    }
    world_->step(places_);
}

void Simulation::advance(const Pose& pose, std::span<const glm::mat4> model_matrices,
                         std::span<const float> morph_weights, double seconds) noexcept {
    follow_pose(pose, model_matrices);
    if (needs_reset_) {
        restart(model_.rig().physics.settle_seconds);
    }
    if (seconds > 0.0) {
        clock_.advance(seconds, [&](float share) {
            apply_impulses(morph_weights);
            step(share);
        });
        for (Body& body : bodies_) {
            body.last_target = body.target;
        }
    }
    if (!std::all_of(places_.begin(), places_.end(), [](const RigidTransform& place) { return is_finite(place); })) {
        needs_reset_ = true;
        follow_pose(pose, model_matrices);
        restart(0.0);
    }
}

void Simulation::drive_bones(LocalTransforms& transforms, std::span<glm::mat4> model_matrices) const noexcept {
    const float shown_share = clock_.shown_share();
    for (const MovedBone& moved : moved_bones_) {
        const PoseLayout::Link& link = transforms.layout().links[moved.slot];
        const glm::mat4 parent = link.parent.valid() ? model_matrices[link.parent] : glm::mat4{1.0F};
        glm::mat4& matrix = model_matrices[link.bone];
        Transform local = transforms.transform(moved.slot);
        matrix = parent * to_matrix(local);
        if (!moved.body.valid() || bodies_[moved.body].is_kinematic) {
            continue;
        }
        const Body& body = bodies_[moved.body];
        const RigidTransform place = between(body.last_place, places_[moved.body], shown_share);
        const glm::quat turn = place.rotation * glm::conjugate(rotation_of(matrix) * body.in_bone.rotation);
        local.rotation = glm::normalize(turn_in_frame(parent, turn) * local.rotation);
        matrix = parent * to_matrix(local);
        if (model_.rig().bodies[moved.body].mode == BodyMode::drives_bone) {
            matrix[3] = glm::vec4{place.position - glm::mat3{matrix} * body.in_bone.position, 1.0F};
            transforms.set_translation(moved.slot, into_frame(parent, matrix[3]));
        }
        transforms.set_rotation(moved.slot, local.rotation);
    }
}

}  // namespace sinew::detail
