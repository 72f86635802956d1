#pragma once

#include <sinew/core/model.hpp>

#include <span>
#include <vector>

// Which vertices go with which bone.

namespace sinew::detail {

using Points = std::vector<glm::vec3>;

/// For each bone, the vertices that follow it most, in its frame as they were bound. Fails if `left_out` names
/// a section that the model lacks.
[[nodiscard]] std::vector<Points> vertices_by_bone(const Model& model, std::span<const SectionIndex> left_out);

/// For each bone, the one of `chosen` that it moves with, or none: itself, the bone whose rotation it copies, or
/// else the nearest above it.
[[nodiscard]] std::vector<BoneIndex> find_carriers(const Model& model, std::span<const BoneIndex> chosen);

/// Appends the points as the matrix moves them, but none that is no longer finite.
void append_moved(std::span<const glm::vec3> points, const glm::mat4& matrix, Points& out);

}  // namespace sinew::detail
