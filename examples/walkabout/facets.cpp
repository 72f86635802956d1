#include "facets.hpp"

#include "or_throw.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace walkabout {

void Facets::add_triangle(const std::array<glm::vec3, 3>& corners, const glm::vec4& color) {
    const glm::vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    const float sunlight = glm::dot(normal, glm::normalize(towards_sun));
    const float light = 0.76F + 0.2F * sunlight + 0.12F * normal.y;
    const glm::vec4 lit{glm::convertSRGBToLinear(glm::vec3{color} * light), color.a};

    sinew::Vertices& vertices = model_.mesh.vertices;
    for (const glm::vec3& corner : corners) {
        model_.mesh.indices.push_back(static_cast<sinew::VertexIndex>(vertices.size()));
        vertices.positions.push_back(corner);
        vertices.colors.push_back(lit);
        vertices.influences.push_back({{sinew::PaletteIndex{0}, 1.0F}});
    }
}

void Facets::add_quad(const Quad& corners, const glm::vec4& color) {
    add_triangle({corners[0], corners[1], corners[2]}, color);
    add_triangle({corners[0], corners[2], corners[3]}, color);
}

void Facets::add_slab(const Quad& face, const glm::vec3& depth, const glm::vec4& color) {
    add_quad(face, color);
    add_quad({face[3] + depth, face[2] + depth, face[1] + depth, face[0] + depth}, color);
    for (std::size_t side = 0; side < face.size(); ++side) {
        const glm::vec3& next = face[(side + 1) % face.size()];
        add_quad({next, face[side], face[side] + depth, next + depth}, color);
    }
}

void Facets::add_box(const glm::vec3& low, const glm::vec3& high, const glm::vec4& color) {
    add_slab({{{low.x, low.y, high.z}, {high.x, low.y, high.z}, high, {low.x, high.y, high.z}}},
             {0.0F, 0.0F, low.z - high.z}, color);
}

void Facets::add_cone(const glm::vec3& base, float radius, float height, const glm::vec4& color, int sides) {
    const auto rim = [&](int corner) {
        const float angle = glm::radians(360.0F) * static_cast<float>(corner % sides) / static_cast<float>(sides);
        return base + radius * glm::vec3{std::sin(angle), 0.0F, std::cos(angle)};
    };
    for (int side = 0; side < sides; ++side) {
        add_triangle({rim(side), rim(side + 1), base + glm::vec3{0.0F, height, 0.0F}}, color);
        add_triangle({rim(side + 1), rim(side), base}, color);
    }
}

sinew::ModelPtr Facets::build(sinew::AlphaMode alpha_mode) && {
    const auto index_count = static_cast<std::uint32_t>(model_.mesh.indices.size());
    model_.palette.emplace_back();
    model_.materials.push_back({.shading = sinew::Shading::unlit, .alpha_mode = alpha_mode});
    model_.mesh.sections.push_back({.material = sinew::MaterialIndex{0}, .index_count = index_count});
    return or_throw(std::move(model_).build());
}

}  // namespace walkabout
