#pragma once

#include "runtime/humanoid/body.hpp"

#include <sinew/core/model.hpp>

#include <vector>

namespace sinew::detail {

/// A pose that a model brings with it, turned by quarter turns to stand upright and face +Z.
struct Stance {
    std::vector<glm::mat4> matrices{};  ///< Of each bone.
    bool is_rest = true;
    glm::quat facing = no_rotation;  ///< From +Z to the way that the model faces in its own space.

    /// Zero for a role that has no bone.
    [[nodiscard]] ByRole<glm::vec3> places(const ByRole<BoneIndex>& bones) const;
};

/// The rest pose or the bind pose, whichever is nearer to a T.
[[nodiscard]] Stance neutral_stance(const Model& model, const ByRole<BoneIndex>& bones);

}  // namespace sinew::detail
