#pragma once

#include "runtime/humanoid/humanoid_plan.hpp"

namespace sinew::detail {

/// Of the left and the right sole above the floor, in leg lengths.
using FootHeights = std::array<float, 2>;

[[nodiscard]] FootHeights foot_heights(const HumanoidPlan& plan, const HumanoidPose& posture) noexcept;

/// Changes a posture so that on this body each foot that is meant to be near the floor has its height,
/// and none is below the floor.
void correct_feet(const HumanoidPlan& plan, const FootHeights& meant, HumanoidPose& posture) noexcept;

}  // namespace sinew::detail
