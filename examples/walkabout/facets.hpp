#pragma once

#include <sinew/core/model.hpp>

#include <array>

namespace walkabout {

inline constexpr glm::vec3 towards_sun{0.4F, 0.6F, -0.7F};

/// Counter-clockwise, as seen from outside.
using Quad = std::array<glm::vec3, 4>;

/// Makes a model of flat faces, with the sunlight painted on. Colours are sRGB, with alpha.
class Facets {
public:
    void add_triangle(const std::array<glm::vec3, 3>& corners, const glm::vec4& color);
    void add_quad(const Quad& corners, const glm::vec4& color);
    /// The solid that lies `depth` behind a face.
    void add_slab(const Quad& face, const glm::vec3& depth, const glm::vec4& color);
    void add_box(const glm::vec3& low, const glm::vec3& high, const glm::vec4& color);
    /// Upright, about the middle of its base.
    void add_cone(const glm::vec3& base, float radius, float height, const glm::vec4& color, int sides = 9);

    [[nodiscard]] sinew::ModelPtr build(sinew::AlphaMode alpha_mode = sinew::AlphaMode::opaque) &&;

private:
    sinew::ModelBuilder model_;
};

}  // namespace walkabout
