#pragma once

#include <sinew/runtime/pose.hpp>

#include <span>

/// @file
/// Calls with different outputs may run at the same time. Only the first for a model allocates.

namespace sinew {

/// Writes each morph's final weight: the pose's, after the gaze, overrides, flips and groups.
/// Later stages take these.
SINEW_API void compute_morph_weights(const Model& model, const Pose& pose, std::span<float> out);

/// What changes in a material from frame to frame.
struct MaterialState {
    MaterialValues values{};
    TextureIndex base_texture{};
};

/// Writes the state of each material, with its morphs and the pose's frame applied.
SINEW_API void compute_materials(const Model& model, const Pose& pose, std::span<const float> morph_weights,
                                 std::span<MaterialState> out);

}  // namespace sinew
