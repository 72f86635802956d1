#pragma once

#include "runtime/baking/work_meter.hpp"

#include <sinew/runtime/humanoid.hpp>
#include <sinew/runtime/sampling.hpp>

#include <functional>

namespace sinew::detail {

/// Plays a clip on a humanoid, with its rig but without physics, and visits the postures in order of time: at each
/// of the clip's keys, and so often between them that straight blends miss nothing.
/// Without `turns_eyes`, the clip's gaze stays out of them.
void sample_postures(const Binding& binding, const Humanoid& humanoid, bool turns_eyes, WorkMeter& meter,
                     const std::function<void(float time, const HumanoidPose& posture)>& visit);

}  // namespace sinew::detail
