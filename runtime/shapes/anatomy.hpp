#pragma once

#include "runtime/humanoid/body.hpp"

#include <sinew/core/bodies.hpp>

#include <glm/gtc/quaternion.hpp>

// The parts of a person that a ragdoll has, in the T-pose. The right side mirrors the left.

namespace sinew::detail {

/// A joint's axes have y along the part and z as its main hinge, which bends it forwards. Its turn is
/// `euler_to_rotation` of its angles, so the one that must stay within a quarter turn is the twist.
enum class Lie : std::uint8_t {
    up,    ///< x leans the trunk sideways.
    out,   ///< x lowers an arm.
    down,  ///< x moves a leg inwards.
};

struct Anatomy {
    BoneRole role = BoneRole::none;
    Shape shape = Shape::capsule;
    Lie lie = Lie::up;
    glm::vec3 least{0.0F};  ///< Degrees.
    glm::vec3 most{0.0F};
    /// For a part with no mesh: half its width and depth, and the way to its tip if no joint is there. In leg lengths.
    glm::vec2 girth{0.0F};
    glm::vec3 tip{0.0F};
};

// clang-format off
inline constexpr std::array<Anatomy, 10> anatomy{{
    {BoneRole::hips,           Shape::box,     Lie::up,   {  0,   0,    0}, { 0,  0,   0}, {0.17F, 0.11F}, {0, 0.15F, 0}},
    {BoneRole::spine,          Shape::box,     Lie::up,   {-20, -20,  -15}, {20, 20,  35}, {0.15F, 0.11F}, {0, 0.4F, 0}},
    {BoneRole::chest,          Shape::box,     Lie::up,   {-15, -20,  -15}, {15, 20,  25}, {0.17F, 0.12F}, {0, 0.25F, 0}},
    {BoneRole::head,           Shape::box,     Lie::up,   {-35, -60,  -45}, {35, 60,  45}, {0.09F, 0.11F}, {0, 0.24F, 0}},
    {BoneRole::left_upper_arm, Shape::capsule, Lie::out,  {-70, -70,  -40}, {90, 45, 110}, {0.05F, 0.05F}},
    {BoneRole::left_lower_arm, Shape::capsule, Lie::out,  {  0, -45,    0}, { 0, 45, 140}, {0.04F, 0.04F}},
    {BoneRole::left_hand,      Shape::box,     Lie::out,  {-55, -20,  -25}, {60, 20,  25}, {0.05F, 0.02F}, {0.18F, 0, 0}},
    {BoneRole::left_upper_leg, Shape::capsule, Lie::down, {-45, -35,  -20}, {20, 35, 110}, {0.08F, 0.08F}},
    {BoneRole::left_lower_leg, Shape::capsule, Lie::down, {  0,   0, -140}, { 0,  0,   0}, {0.06F, 0.06F}},
    {BoneRole::left_foot,      Shape::box,     Lie::down, {-20, -15,  -45}, {20, 15,  20}, {0.05F, 0.05F}, {0, -0.08F, 0.15F}},
}};
// clang-format on

/// A joint's axes in the T-pose. A half turn about X makes the same angles mirror the left side's.
[[nodiscard]] inline glm::quat joint_axes(Lie lie, bool is_right) noexcept {
    const glm::vec3 along = lie == Lie::out ? glm::vec3{1, 0, 0} : glm::vec3{0, lie == Lie::up ? 1 : -1, 0};
    const glm::vec3 hinge = glm::cross(along, glm::vec3{0, 0, 1});
    const glm::quat left = glm::quat_cast(glm::mat3{glm::cross(along, hinge), along, hinge});
    return is_right ? glm::quat{0.0F, 1.0F, 0.0F, 0.0F} * left : left;
}

}  // namespace sinew::detail
