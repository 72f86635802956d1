#pragma once

#include <sinew/runtime/pose.hpp>

#include <span>

/// @file
/// Calls with different outputs may run at the same time. Only the first `anchor_matrix` for a model may allocate.

namespace sinew {

/// Writes the model-space matrix of each bone from the pose alone. `RigSolver` does the same with
/// the model's bone morphs and rig. `out` holds one matrix a bone.
SINEW_API void compute_model_matrices(const Pose& pose, std::span<glm::mat4> out) noexcept;

/// Writes the skinning matrix of each palette entry: its bone's matrix times its inverse bind.
/// The entries of bones that the pose hides shrink to a point. `out` holds one matrix an entry.
SINEW_API void compute_palette(const Model& model, const Pose& pose, std::span<const glm::mat4> model_matrices,
                               std::span<glm::mat4> out) noexcept;

/// An anchor's matrix in model space. Identity for an index that is not the model's.
[[nodiscard]] SINEW_API glm::mat4 anchor_matrix(const Model& model, AnchorIndex anchor,
                                                std::span<const glm::mat4> model_matrices);

/// A skinning matrix as spherical and dual-quaternion blending need it.
struct DualQuaternion {
    glm::quat real = no_rotation;            ///< The rotation.
    glm::quat dual{0.0F, 0.0F, 0.0F, 0.0F};  ///< Half the translation, times `real`.
    float scale = 1.0F;                      ///< Uniform. It acts first, and blends linearly.
};

[[nodiscard]] SINEW_API DualQuaternion to_dual_quaternion(const glm::mat4& matrix) noexcept;

}  // namespace sinew
