#pragma once

#include <sinew/core/model.hpp>

#include <span>

namespace sinew {

/// The yaw and pitch, for `Pose::set_gaze`, with which a character whose bones stand at `model_matrices`
/// looks at a point in model space. Zero if its rig has no gaze.
[[nodiscard]] SINEW_API glm::vec2 gaze_towards(const Model& model, std::span<const glm::mat4> model_matrices,
                                               const glm::vec3& point) noexcept;

}  // namespace sinew
