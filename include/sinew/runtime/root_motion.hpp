#pragma once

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
    double yaw = 0.0;  ///< Radians to its left, about +Y, after the translation.
};

/// Where the travel takes a character.
[[nodiscard]] SINEW_API Placement moved_by(const Placement& placement, const RootMotion& motion) noexcept;

}  // namespace sinew
