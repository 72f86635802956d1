#pragma once

#include "runtime/pose_access.hpp"
#include "runtime/rotations.hpp"

namespace sinew::detail {

/// The rig's view of the pose that it works on, whose Euler angles are already resolved. Model-space
/// values are worked out from the ancestors when asked for, so none is ever stale.
class LocalTransforms {
public:
    explicit LocalTransforms(Pose& pose) noexcept
        : layout_(PoseAccess::layout(pose)), values_(PoseAccess::values(pose)) {}

    [[nodiscard]] const PoseLayout& layout() const noexcept { return layout_; }

    [[nodiscard]] glm::vec3 translation(Slot slot) const noexcept {
        return layout_.place(Property::translation, slot).read_vector(values_);
    }
    [[nodiscard]] glm::quat rotation(Slot slot) const noexcept {
        return layout_.place(Property::rotation, slot).read_rotation(values_);
    }
    [[nodiscard]] Transform transform(Slot slot) const noexcept {
        return {translation(slot), rotation(slot), layout_.place(Property::scale, slot).read_vector(values_)};
    }
    void set_translation(Slot slot, const glm::vec3& translation) noexcept {
        layout_.place(Property::translation, slot).write(translation, values_);
    }
    void set_rotation(Slot slot, const glm::quat& rotation) noexcept {
        layout_.place(Property::rotation, slot).write(rotation, values_);
    }

    [[nodiscard]] glm::vec3 rest_translation(Slot slot) const noexcept {
        return layout_.place(Property::translation, slot).read_vector(layout_.defaults.data());
    }
    [[nodiscard]] glm::quat rest_rotation(Slot slot) const noexcept {
        return layout_.place(Property::rotation, slot).read_rotation(layout_.defaults.data());
    }

    /// How far the bone has turned from its rest, about its own axes.
    [[nodiscard]] glm::quat turn(Slot slot) const noexcept {
        return glm::conjugate(rest_rotation(slot)) * rotation(slot);
    }
    void set_turn(Slot slot, const glm::quat& turn) noexcept { set_rotation(slot, rest_rotation(slot) * turn); }

    /// The slot's matrix in the frame of an ancestor, or of itself. No slot stands for model space.
    [[nodiscard]] glm::mat4 matrix_below(Slot ancestor, Slot slot) const noexcept {
        glm::mat4 matrix{1.0F};
        for (; slot != ancestor; slot = layout_.parent_slots[slot]) {
            matrix = to_matrix(transform(slot)) * matrix;
        }
        return matrix;
    }
    [[nodiscard]] glm::vec3 position_below(Slot ancestor, Slot slot) const noexcept {
        glm::vec3 position{0.0F};
        for (; slot != ancestor; slot = layout_.parent_slots[slot]) {
            const Transform local = transform(slot);
            position = local.translation + local.rotation * (local.scale * position);
        }
        return position;
    }

    [[nodiscard]] glm::mat4 model_matrix(Slot slot) const noexcept { return matrix_below(no_slot, slot); }
    [[nodiscard]] glm::vec3 model_position(Slot slot) const noexcept { return position_below(no_slot, slot); }
    [[nodiscard]] glm::quat model_rotation(Slot slot) const noexcept { return rotation_of(model_matrix(slot)); }

    void set_model_position(Slot slot, const glm::vec3& place) noexcept {
        set_translation(slot, into_frame(model_matrix(layout_.parent_slots[slot]), place));
    }
    void set_model_rotation(Slot slot, const glm::quat& wanted) noexcept {
        const glm::quat turn = wanted * glm::conjugate(model_rotation(slot));
        set_rotation(slot,
                     glm::normalize(turn_in_frame(model_matrix(layout_.parent_slots[slot]), turn) * rotation(slot)));
    }

private:
    const PoseLayout& layout_;
    float* values_;
};

}  // namespace sinew::detail
