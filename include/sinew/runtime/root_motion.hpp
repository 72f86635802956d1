#pragma once

#include <sinew/core/conventions.hpp>
#include <sinew/runtime/frame_data.hpp>

namespace sinew {

/// Which part of a bone's travel, from where each clip starts, is taken out of the pose and given to the host.
struct RootMotionOptions {
    BoneIndex bone{};  ///< Such as the root or the hips. What its ancestors give it counts. None: no root motion.
    bool horizontal = true;
    bool vertical = false;
    bool yaw = true;
};

/// How far a character has travelled, in its model space as that stood before.
struct RootMotion {
    glm::dvec3 translation{0.0};
    double yaw = 0.0;  ///< Radians about up, after the translation: to its left, or if left-handed to its right.
};

/// Where the travel takes a character. Both are in the conventions of `space`.
[[nodiscard]] SINEW_API Placement moved_by(const Placement& placement, const RootMotion& motion,
                                           const HostSpace& space = {}) noexcept;

}  // namespace sinew
