#include "runtime/gaze.hpp"

#include <sinew/runtime/gaze.hpp>

namespace sinew {
namespace detail {
namespace {

/// 0 for an angle that is not positive.
float mapped(const GazeRange& range, float angle) noexcept {
    return angle > 0.0F ? std::min(angle / range.input, 1.0F) * range.output : 0.0F;
}

float mapped(const GazeRange& positive, const GazeRange& negative, float angle) noexcept {
    return mapped(positive, angle) - mapped(negative, -angle);
}

}  // namespace

void turn_eyes(const Model& model, const glm::vec2& angles, LocalTransforms& transforms) noexcept {
    const std::optional<Gaze>& gaze = model.rig().gaze;
    if (!gaze || gaze->mode != Gaze::Mode::bones || angles == glm::vec2{0.0F}) {
        return;
    }
    const float pitch = mapped(gaze->down, gaze->up, angles.y);
    const auto turn_eye = [&](BoneIndex eye, float yaw) {
        if (eye.valid()) {
            const Slot slot = transforms.layout().slots[eye];
            const glm::quat turn = euler_to_rotation({pitch, yaw, 0.0F});
            transforms.set_rotation(
                slot, turn_in_frame(parent_rest_matrix(model.skeleton(), eye), turn) * transforms.rotation(slot));
        }
    };
    turn_eye(gaze->left_eye, mapped(gaze->outer, gaze->inner, angles.x));
    turn_eye(gaze->right_eye, mapped(gaze->inner, gaze->outer, angles.x));
}

float gaze_weight(const Rig& rig, const glm::vec2& angles, MorphRole role) noexcept {
    if (!rig.gaze || rig.gaze->mode != Gaze::Mode::morphs) {
        return 0.0F;
    }
    switch (role) {
        case MorphRole::look_left: return mapped(rig.gaze->outer, angles.x);
        case MorphRole::look_right: return mapped(rig.gaze->outer, -angles.x);
        case MorphRole::look_down: return mapped(rig.gaze->down, angles.y);
        case MorphRole::look_up: return mapped(rig.gaze->up, -angles.y);
        default: return 0.0F;
    }
}

}  // namespace detail

glm::vec2 gaze_towards(const Model& model, std::span<const glm::mat4> model_matrices, const glm::vec3& point) noexcept {
    const std::optional<Gaze>& gaze = model.rig().gaze;
    if (!gaze) {
        return glm::vec2{0.0F};
    }
    assert(model_matrices.size() >= model.skeleton().size());
    // The way to the point, as it would lie if the head were at rest.
    const glm::vec3 way = glm::mat3{model.skeleton().rest_matrices()[gaze->head]} *
                          (detail::into_frame(model_matrices[gaze->head], point) - gaze->origin);
    const glm::vec2 angles{std::atan2(way.x, way.z), std::atan2(-way.y, std::hypot(way.x, way.z))};
    return detail::is_finite(angles) ? angles : glm::vec2{0.0F};
}

}  // namespace sinew
