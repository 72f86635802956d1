#pragma once

#include "tests/shapes/oracle.hpp"

#include <sinew/runtime/ragdoll.hpp>

namespace sinew::test {

/// How a body's bone has moved from its rest.
inline glm::mat4 motion_of(const Model& model, const RigidBody& body, std::span<const glm::mat4> matrices) {
    return matrices[body.bone] * glm::inverse(model.skeleton().rest_matrices()[body.bone]);
}

/// The worst of a ragdoll's joints.
struct Strain {
    float metres = 0.0F;   ///< Apart.
    float degrees = 0.0F;  ///< Past a limit.
};

inline Strain strain_of(const Model& model, std::span<const glm::mat4> matrices) {
    Strain strain;
    const std::vector<RigidBody>& bodies = model.rig().bodies;
    for (const Joint& joint : model.rig().joints) {
        if (bodies[joint.first].is_ragdoll && joint.linear.min.x <= joint.linear.max.x) {
            const glm::mat4 first = motion_of(model, bodies[joint.first], matrices) * matrix_of(joint.rest);
            const glm::mat4 second = motion_of(model, bodies[joint.second], matrices) * matrix_of(joint.rest);
            const glm::vec3 angles = rotation_to_euler(to_transform(glm::inverse(first) * second).rotation);
            const glm::vec3 excess = glm::degrees(glm::max(angles - joint.angular.max, joint.angular.min - angles));
            strain.metres = std::max(strain.metres, glm::distance(first[3], second[3]));
            strain.degrees = std::max({strain.degrees, excess.x, excess.y, excess.z});
        }
    }
    return strain;
}

}  // namespace sinew::test
