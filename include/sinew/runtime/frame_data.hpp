#pragma once

#include <sinew/runtime/matrices.hpp>
#include <sinew/runtime/morphing.hpp>

#include <cstdint>
#include <vector>

namespace sinew {

/// Where a character stands in the world, in the conventions of its `HostSpace`.
struct Placement {
    glm::dvec3 position{0.0};
    glm::quat rotation = no_rotation;
    float scale = 1.0F;
};

/// From model space to the world, relative to `origin`, which is subtracted in double precision.
[[nodiscard]] SINEW_API glm::mat4 to_matrix(const Placement& placement, const glm::dvec3& origin) noexcept;

/// All that a renderer needs of one frame beside the Model. Plain data, for another thread or a GPU.
struct FrameData {
    std::vector<glm::mat4> palette{};
    /// One for each palette entry, or none if every vertex blends linearly.
    std::vector<DualQuaternion> dual_quaternions{};
    std::vector<float> morph_weights{};  ///< Final: flips and groups are already applied.
    std::vector<MaterialState> materials{};
    std::vector<std::uint8_t> section_visible{};  ///< 1 or 0. All are 0 when the model is hidden.
    Placement placement{};
    /// The frame does not continue the one before, as after a seek or a teleport, so the two should
    /// not be interpolated or blurred together.
    bool discontinuous = false;
};

}  // namespace sinew
