#pragma once

#include <sinew/core/repair.hpp>

#include <glm/geometric.hpp>

#include <cmath>
#include <vector>

namespace sinew::detail {

/// The model's normals, with one for each set of vertices that belong together. If `owners` gives each vertex a
/// number, only places where different numbers meet are welded.
[[nodiscard]] SINEW_API std::vector<glm::vec3> welded_normals(const Model& model, const RepairOptions& options,
                                                              std::span<const std::uint32_t> owners = {});

/// Gives every vertex a tangent, and adds copies of those that need more than one.
void make_tangents(ModelBuilder& parts);

/// The angle between two vectors of any length, or 0 if one has none.
[[nodiscard]] inline float angle_between(const glm::vec3& first, const glm::vec3& second) noexcept {
    const float angle = std::atan2(glm::length(glm::cross(first, second)), glm::dot(first, second));
    return std::isfinite(angle) ? angle : 0.0F;
}

/// The corner of the same triangle that is `steps` further round.
[[nodiscard]] constexpr std::size_t corner_after(std::size_t corner, std::size_t steps) noexcept {
    return corner - corner % 3 + (corner + steps) % 3;
}

}  // namespace sinew::detail
