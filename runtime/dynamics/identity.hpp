#pragma once

#include "src/text.hpp"

#include <sinew/core/skeleton.hpp>

#include <cmath>

namespace sinew::detail {

/// A point to the millimetre, as part of a name.
[[nodiscard]] inline std::string identity_of(const glm::vec3& point) {
    return concat(std::lround(point.x * 1000.0F), ",", std::lround(point.y * 1000.0F), ",",
                  std::lround(point.z * 1000.0F), ";");
}

/// What a simulation knows a bone by in another model. Motion suits only a bone that also rests where it did.
[[nodiscard]] inline std::string identity_of(BoneIndex bone, const Skeleton& skeleton) {
    return bone.valid() ? skeleton[bone].name + identity_of(glm::vec3{skeleton.rest_matrices()[bone][3]}) : ";";
}

}  // namespace sinew::detail
