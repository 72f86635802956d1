#pragma once

#include <sinew/core/model.hpp>

#include <span>

namespace sinew {

/// A box along the axes.
struct Bounds {
    glm::vec3 min{0.0F};
    glm::vec3 max{0.0F};
};

/// A box in model space that holds every skinned vertex, found from the palette without skinning. `morph_weights`
/// are the final ones, or empty. It leaves out outlines, and is the origin for a model with no vertices. Spherical and
/// dual-quaternion vertices are sure to be inside while their bones are scaled alike and evenly, and for three or
/// more bones, turned at most a quarter turn from the first. Only the first call for a model allocates, and any
/// threads may call it.
[[nodiscard]] SINEW_API Bounds compute_bounds(const Model& model, std::span<const glm::mat4> palette,
                                              std::span<const float> morph_weights = {});

}  // namespace sinew
