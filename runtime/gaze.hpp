#pragma once

#include "runtime/local_transforms.hpp"

namespace sinew::detail {

/// Turns the eye bones of a rig whose gaze is shown by bones.
void turn_eyes(const Model& model, const glm::vec2& angles, LocalTransforms& transforms) noexcept;

/// What the gaze adds to the weight of a morph of that role.
[[nodiscard]] float gaze_weight(const Rig& rig, const glm::vec2& angles, MorphRole role) noexcept;

}  // namespace sinew::detail
