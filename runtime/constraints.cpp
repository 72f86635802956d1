#include "runtime/constraints.hpp"

namespace sinew::detail {
namespace {

/// The turn from the bone's rest, about its own axes, at full weight.
glm::quat wanted_turn(const Constraint& constraint, Slot bone, const LocalTransforms& transforms) noexcept {
    const Slot source = transforms.layout().slots[constraint.source];
    const glm::quat rest = transforms.rest_rotation(bone);
    if (constraint.kind == Constraint::Kind::copy) {
        return transforms.turn(source);
    }
    if (constraint.kind == Constraint::Kind::roll) {
        const glm::quat in_parent = transforms.rotation(source) * glm::conjugate(transforms.rest_rotation(source));
        return twist_about(glm::conjugate(rest) * in_parent * rest, constraint.axis);
    }
    const glm::mat4 parent = transforms.model_matrix(transforms.layout().parent_slots[bone]);
    const glm::vec3 way = into_frame(parent, transforms.model_position(source)) - transforms.translation(bone);
    return rotation_between(constraint.axis, glm::conjugate(rest) * way);
}

}  // namespace

void apply_constraint(const Constraint& constraint, LocalTransforms& transforms) noexcept {
    const Slot bone = transforms.layout().slots[constraint.bone];
    transforms.set_turn(bone, share_of(wanted_turn(constraint, bone, transforms), constraint.weight));
}

}  // namespace sinew::detail
