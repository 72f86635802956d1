#pragma once

#include <sinew/core/mesh.hpp>

#include <glm/geometric.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace sinew::detail::blockbench {

/// Which of the project's textures a face shows, if any.
using FaceTexture = std::optional<std::size_t>;

/// The armature bones that move a corner, the strongest first. With no weight it follows its group.
using CornerWeights = std::array<Influence, 4>;

/// In the editor's units, as if no group were rotated.
struct Corner {
    glm::vec3 position{0.0F};
    glm::vec2 uv{0.0F};
    glm::vec3 normal{0.0F};  ///< Of any length. Zero: the polygon's own.
    CornerWeights weights{};
};

/// What a polygon claims of a load's budget: itself, and four vertices while the model is built.
inline constexpr std::uint64_t polygon_cost = 768;
inline constexpr std::uint64_t cube_cost = 6 * polygon_cost;

/// A triangle or a quad, counter-clockwise. A quad is split between its first and third corner.
struct Polygon {
    std::array<Corner, 4> corners{};
    std::size_t size = 4;
    FaceTexture texture{};

    /// Twice as long as the area is large.
    [[nodiscard]] glm::vec3 normal() const noexcept {
        return glm::cross(corners[2].position - corners[0].position,
                          corners[size == 4 ? 3 : 0].position - corners[1].position);
    }
};

}  // namespace sinew::detail::blockbench
