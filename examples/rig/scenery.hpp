#pragma once

#include <sinew/core/model.hpp>

#include <vector>

/// A box along the axes, between two corners.
struct Block {
    glm::vec3 low{0.0F};
    glm::vec3 high{0.0F};
    glm::vec4 color{0.45F, 0.5F, 0.45F, 1.0F};  ///< Linear.
};

/// A model with no bones, such as a floor or stairs.
[[nodiscard]] sinew::Result<sinew::ModelPtr> make_scenery(const std::vector<Block>& blocks);
