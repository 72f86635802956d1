#include "runtime/humanoid/foot_correction.hpp"

#include "runtime/humanoid/figure.hpp"
#include "runtime/rotations.hpp"

namespace sinew::detail {
namespace {

// All in leg lengths.
constexpr float planted_below = 0.03F;
constexpr float airborne_above = 0.15F;
constexpr float thickest_sole = 0.5F;
constexpr float usual_foot_length = 0.15F;
/// A straight knee must bend by 20 degrees to shorten the leg by even this, so it is let pass.
constexpr float slack = 0.015F;

/// Of the heel or the ball of the foot, whichever is lower. In the T-pose both are on the floor.
float sole_height(const HumanoidPlan& plan, const Figure& figure, const Limb& leg) noexcept {
    const TPose& t_pose = plan.t_pose;
    const float ankle = t_pose.places[leg.end].y;
    const float thickness = std::clamp(ankle, 0.0F, thickest_sole * t_pose.leg_length);
    const glm::vec3 heel{0.0F, -thickness, 0.0F};
    glm::vec3 ball = t_pose.offset(role_after(leg.end));
    if (plan.has(leg.end) && !plan.has(role_after(leg.end))) {
        ball.z = usual_foot_length * t_pose.leg_length;
    }
    ball.y = heel.y;
    const float lowest = std::min((figure.turns[leg.end] * heel).y, (figure.turns[leg.end] * ball).y);
    return (figure.places[leg.end].y + lowest - (ankle - thickness)) / t_pose.leg_length;
}

/// Bends the knee so that the ankle rises straight up. The foot keeps its turn.
void raise_ankle(const Figure& figure, const Limb& leg, float metres, HumanoidPose& posture) noexcept {
    const glm::vec3 thigh = figure.places[leg.lower] - figure.places[leg.upper];
    const glm::vec3 shin = figure.places[leg.end] - figure.places[leg.lower];
    const glm::vec3 goal = thigh + shin + glm::vec3{0.0F, metres, 0.0F};
    // The knee's own front decides where a straight leg bends.
    glm::vec3 out =
        flattened(thigh + figure.turns[leg.upper] * glm::vec3{0.0F, 0.0F, 0.1F * glm::length(thigh)}, thigh + shin);
    out = rotation_between(thigh + shin, goal) * out;
    const float reach = glm::length(goal);
    const float along = (glm::dot(thigh, thigh) - glm::dot(shin, shin) + reach * reach) / (2.0F * reach);
    if (!make_unit(out) || !is_finite(along)) {
        return;
    }
    const glm::vec3 knee =
        goal * (along / reach) + out * std::sqrt(std::max(glm::dot(thigh, thigh) - along * along, 0.0F));
    const glm::quat upper = rotation_between(thigh, knee) * figure.turns[leg.upper];
    const glm::quat lower = rotation_between(shin, goal - knee) * figure.turns[leg.lower];
    posture[leg.upper].rotation = glm::conjugate(figure.turns[BoneRole::hips]) * upper;
    posture[leg.lower].rotation = glm::conjugate(upper) * lower;
    posture[leg.end].rotation = glm::conjugate(lower) * figure.turns[leg.end];
}

}  // namespace

FootHeights foot_heights(const HumanoidPlan& plan, const HumanoidPose& posture) noexcept {
    const Figure figure{plan, posture};
    return {sole_height(plan, figure, legs[0]), sole_height(plan, figure, legs[1])};
}

void correct_feet(const HumanoidPlan& plan, const FootHeights& meant, HumanoidPose& posture) noexcept {
    const FootHeights heights = foot_heights(plan, posture);
    std::array<float, 2> contacts{};
    std::array<float, 2> errors{};
    for (std::size_t side = 0; side < legs.size(); ++side) {
        contacts[side] = 1.0F - glm::smoothstep(planted_below, airborne_above, meant[side]);
        errors[side] = heights[side] - std::max(meant[side], 0.0F);
    }
    // The hips take what the feet have in common, and sink further for one that floats: a leg can't stretch.
    const float common =
        (contacts[0] * errors[0] + contacts[1] * errors[1]) / std::max(contacts[0] + contacts[1], 1.0F);
    float sink = common;
    for (std::size_t side = 0; side < legs.size(); ++side) {
        sink = std::max(sink, glm::mix(common, errors[side] - slack, contacts[side]));
    }
    posture.hips.y -= sink;

    const Figure figure{plan, posture};
    for (std::size_t side = 0; side < legs.size(); ++side) {
        const float lack = contacts[side] * std::max(meant[side], 0.0F) - slack - (heights[side] - sink);
        if (lack > 0.0F && plan.has(legs[side].lower)) {
            raise_ankle(figure, legs[side], lack * plan.t_pose.leg_length, posture);
        }
    }
}

}  // namespace sinew::detail
