#pragma once

#include "runtime/humanoid/humanoid_plan.hpp"
#include "runtime/shapes/anatomy.hpp"
#include "runtime/shapes/fitting.hpp"
#include "runtime/shapes/flesh.hpp"

#include <vector>

namespace sinew::detail {

/// What becomes one body of a ragdoll.
struct BodyPart {
    BoneRole role = BoneRole::none;
    BoneIndex bone{};
    Anatomy anatomy{};
    glm::quat axes = no_rotation;  ///< Of its joint, in the T-pose.
    BodyIndex parent{};            ///< None for the first.
    /// Its joint's place at rest, and the turn that takes it there from the T-pose.
    RigidTransform rest{};
    Points points{};  ///< What it is fitted to, from its joint in the T-pose.
    Fit fit{};        ///< In model space, at rest.
};

/// The parts that the humanoid has bones for, parents first, each fitted to its share of the mesh.
[[nodiscard]] std::vector<BodyPart> find_body_parts(const HumanoidPlan& plan, std::span<const SectionIndex> left_out);

}  // namespace sinew::detail
