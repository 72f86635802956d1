#pragma once

#include "runtime/humanoid/stance.hpp"

namespace sinew::detail {

/// A stance with its limbs straightened.
struct TPose {
    TPose(const Model& model, const ByRole<BoneIndex>& bones, const Stance& stance);

    /// Of every joint, also of those that have no bone. That of `none` is between the hip joints.
    ByRole<glm::vec3> places;
    ByRole<glm::quat> straightening;  ///< How each has turned from the stance.
    float leg_length = 0.0F;

    /// The way to a joint from the one above it.
    [[nodiscard]] glm::vec3 offset(BoneRole role) const noexcept { return places[role] - places[role_above(role)]; }
};

}  // namespace sinew::detail
