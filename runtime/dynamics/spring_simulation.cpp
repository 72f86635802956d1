#include "runtime/dynamics/spring_simulation.hpp"

#include "runtime/dynamics/tail_contacts.hpp"

#include <glm/gtc/matrix_inverse.hpp>

namespace sinew::detail {
namespace {

glm::vec3 moved(const glm::mat4& matrix, const glm::vec3& point) noexcept { return matrix * glm::vec4{point, 1.0F}; }

}  // namespace

void SpringSimulation::Moving::move_to(const glm::mat4& matrix, bool is_jump) noexcept {
    last = is_jump ? matrix : now;
    now = matrix;
}

SpringSimulation::SpringSimulation(const Model& model, std::pmr::memory_resource* memory)
    : skeleton_(model.skeleton()),
      rig_(model.rig()),
      joints_(memory),
      centers_(rig_.springs.size(), memory),
      colliders_(rig_.colliders.size(), memory),
      clock_(rig_.physics.spring_steps_per_second),
      frame_(ordinary_gravity, false, memory) {
    const auto& layout = DerivedData::get<PoseLayout>(model);
    for (std::size_t spring = 0; spring < rig_.springs.size(); ++spring) {
        for (const SpringJoint& joint : rig_.springs[spring].joints) {
            Joint& added = joints_.emplace_back();
            added.definition = &joint;
            added.spring = spring;
            added.slot = layout.slots[joint.bone];
            added.rest_height = moved(skeleton_.rest_matrices()[joint.bone], joint.tail).y;
        }
    }
    std::sort(joints_.begin(), joints_.end(), [](const Joint& a, const Joint& b) { return a.slot < b.slot; });

    std::vector<const Joint*> nearest(layout.bone_count);
    auto next = joints_.begin();
    for (Slot slot = 0; next != joints_.end(); ++slot) {
        nearest[slot] = layout.parent_slots[slot] == no_slot ? nullptr : nearest[layout.parent_slots[slot]];
        if (next->slot == slot) {
            next->above = std::exchange(nearest[slot], &*next);
            ++next;
        }
    }
}

void SpringSimulation::follow_pose(const LocalTransforms& transforms, std::span<const glm::mat4> model_matrices,
                                   bool is_jump) noexcept {
    const auto matrix_of = [model_matrices](BoneIndex bone) {
        return bone.valid() ? model_matrices[bone] : glm::mat4{1.0F};
    };
    for (Joint& joint : joints_) {
        joint.animated.move_to(joint.above != nullptr ? transforms.matrix_below(joint.above->slot, joint.slot)
                                                      : matrix_of(joint.definition->bone),
                               is_jump);
    }
    for (std::size_t index = 0; index < centers_.size(); ++index) {
        centers_[index].animated.move_to(matrix_of(rig_.springs[index].center), is_jump);
    }
    for (std::size_t index = 0; index < colliders_.size(); ++index) {
        colliders_[index].bone.move_to(matrix_of(rig_.colliders[index].bone), is_jump);
    }
}

void SpringSimulation::place_on_bones(float share) noexcept {
    for (std::size_t index = 0; index < centers_.size(); ++index) {
        if (rig_.springs[index].center.valid()) {
            centers_[index].matrix = centers_[index].animated.at(share);
            centers_[index].inverse = glm::affineInverse(centers_[index].matrix);
        }
    }
    for (std::size_t index = 0; index < colliders_.size(); ++index) {
        const Collider& definition = rig_.colliders[index];
        PlacedCollider& collider = colliders_[index];
        const glm::mat4 bone = collider.bone.at(share);
        collider.position = moved(bone, definition.position);
        collider.end = definition.kind == Collider::Kind::capsule ? moved(bone, definition.end) : collider.position;
        if (definition.kind == Collider::Kind::plane) {
            collider.normal = definition.normal * inverse_axes(bone);
            collider.normal = make_unit(collider.normal) ? collider.normal : glm::vec3{0.0F};
        }
    }
}

void SpringSimulation::hang(Joint& joint, const glm::mat4& frame) const noexcept {
    joint.last_tail = joint.tail = moved(centers_[joint.spring].inverse, moved(frame, joint.definition->tail));
    joint.last_swing = joint.swing = no_rotation;
    joint.swung = frame;
}

void SpringSimulation::leave_tails_behind(const RigidTransform& carry, bool is_launching) noexcept {
    for (Joint& joint : joints_) {
        if (!rig_.springs[joint.spring].center.valid()) {
            joint.tail = carry * joint.tail;
            joint.last_tail = carry * (is_launching ? carry * joint.last_tail : joint.last_tail);
        }
    }
}

void SpringSimulation::swing(Joint& joint, const glm::mat4& frame, const Environment& environment) noexcept {
    const SpringJoint& definition = *joint.definition;
    const Center& center = centers_[joint.spring];
    const glm::vec3 head = frame[3];
    const glm::vec3 bone = glm::mat3{frame} * definition.tail;
    const float length = glm::length(bone);
    const auto at_length = [&](const glm::vec3& tail) { return head + glm::normalize(tail - head) * length; };

    const glm::vec3 coasted = joint.tail + (joint.tail - joint.last_tail) * (1.0F - definition.drag);
    const glm::vec3 pull =
        bone * (definition.stiffness / length) + pull_axes_ * definition.gravity + environment.wind * definition.drag;
    glm::vec3 tail = at_length(moved(center.matrix, coasted) + pull * static_cast<float>(clock_.step_seconds()));
    for (const ColliderIndex index : rig_.springs[joint.spring].colliders) {
        const PlacedCollider& placed = colliders_[index];
        const Collider& collider = rig_.colliders[index];
        const glm::vec3 push =
            collider.kind == Collider::Kind::plane
                ? placed.normal * std::max(definition.radius - glm::dot(tail - placed.position, placed.normal), 0.0F)
                : push_from_capsule(placed.position, placed.end, collider.radius, collider.inside, tail,
                                    definition.radius);
        if (push != glm::vec3{0.0F}) {
            tail = at_length(tail + push);
        }
    }
    tail = clear_of(environment, head, tail, definition.radius, joint.rest_height);
    if (!is_finite(tail)) {
        has_blown_up_ = has_blown_up_ || length > 0.0F;  // A bone may well have been scaled to nothing.
        hang(joint, frame);
        return;
    }
    joint.last_tail = std::exchange(joint.tail, moved(center.inverse, tail));
    joint.last_swing = std::exchange(joint.swing, rotation_between(definition.tail, into_frame(frame, tail)));
    joint.swung = frame * glm::mat4_cast(joint.swing);
}

void SpringSimulation::step(float share) noexcept {
    place_on_bones(share);
    const Environment& environment = frame_.step(share);
    pull_axes_ = frame_.pull_axes();
    if (const bool is_launching = frame_.take_launch(); environment.carry) {
        leave_tails_behind(*environment.carry, is_launching);
    }
    for (Joint& joint : joints_) {
        const glm::mat4 animated = joint.animated.at(share);
        const glm::mat4 frame = joint.above != nullptr ? joint.above->swung * animated : animated;
        needs_reset_ ? hang(joint, frame) : swing(joint, frame, environment);
    }
}

void SpringSimulation::restart() noexcept {
    step(1.0F);
    needs_reset_ = false;
    for (int left = clock_.steps_in(rig_.physics.settle_seconds); left > 0; --left) {
        step(1.0F);
    }
    clock_.restart();
}

bool SpringSimulation::advance(LocalTransforms& transforms, std::span<const glm::mat4> model_matrices,
                               const Situation& situation) noexcept {
    bool waits = false;
    if (needs_reset_) {
        follow_pose(transforms, model_matrices, true);
        waits = frame_.restart(situation);
        restart();
    }
    if (inherited_) {
        inherit(*inherited_);
        inherited_.reset();
        waits = false;
    }
    if (!waits && clock_.add(situation.seconds)) {
        follow_pose(transforms, model_matrices, false);
        frame_.follow(situation, clock_);
        clock_.run([this](float share) { step(share); });
    }
    for (const Joint& joint : joints_) {
        const glm::quat shown = turn_towards(joint.last_swing, joint.swing, clock_.shown_share());
        transforms.set_rotation(joint.slot, transforms.rotation(joint.slot) * shown);
    }
    return !std::exchange(has_blown_up_, false);
}

}  // namespace sinew::detail
