#pragma once

#include "runtime/humanoid/humanoid_plan.hpp"

namespace sinew::detail {

/// Where a posed character's bones are.
class BoneMatrices {
public:
    virtual ~BoneMatrices() = default;
    [[nodiscard]] virtual glm::mat4 of(BoneIndex bone) noexcept = 0;
};

/// A posture on one body, facing +Z: how each joint has turned from the T-pose in all, and where it is.
struct Figure {
    /// What a bone that the body lacks would have done is passed on to those that it has.
    Figure(const HumanoidPlan& plan, const HumanoidPose& posture) noexcept;

    ByRole<glm::quat> turns;
    ByRole<glm::vec3> places;
};

/// The posture, without the face, whose `Figure` has its joints where these bones are.
[[nodiscard]] HumanoidPose read_posture(const HumanoidPlan& plan, BoneMatrices& matrices) noexcept;

}  // namespace sinew::detail
