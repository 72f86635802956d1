#pragma once

#include "runtime/humanoid/humanoid_plan.hpp"

namespace sinew::detail {

/// The part of `Humanoid::write` that moves bones.
void write_posture(const HumanoidPlan& plan, const HumanoidPose& posture, Pose& pose) noexcept;

}  // namespace sinew::detail
