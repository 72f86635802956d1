#include "readers/gltf/export/toon.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace sinew::detail::gltf_export {
namespace {

/// A tint's alpha fades its map out.
glm::vec3 tinted(const glm::vec3& texel, const glm::vec4& tint) {
    return glm::mix(glm::vec3{1.0F}, texel * glm::vec3{tint}, tint.a);
}

/// The mean of a sphere map's middle, which the surfaces that face a viewer show.
glm::vec3 mean_color(const Thumbnail& sphere_map) {
    constexpr int steps = 8;
    glm::vec3 sum{0.0F};
    for (int step = 0; step < steps * steps; ++step) {
        const glm::vec2 cell{glm::ivec2{step % steps, step / steps}};
        sum += glm::vec3{sphere_map.at(0.15F + 0.7F * (cell + 0.5F) / float{steps})};
    }
    return sum / float{steps * steps};
}

/// In the material's own colour space.
glm::vec3 toon_color(const Material& material, Images& images) {
    const MaterialValues& values = material.values;
    // As in the renderer, ambient colour makes up for as much as two fifths of the diffuse.
    const float ambience = std::clamp(std::max({values.ambient.r, values.ambient.g, values.ambient.b}), 0.0F, 0.4F);
    const glm::vec3 color = glm::min(glm::vec3{values.base_color} * (1.0F - ambience) + values.ambient, 1.0F);

    // An added sphere map is only gloss on a painted surface, but on a plain one it may be all the colour.
    const ToonValues& toon = material.toon;
    const bool adds = toon.sphere_mode == SphereMode::add;
    if (toon.sphere_mode == SphereMode::layer || (adds && material.base_map.texture.valid())) {
        return color;
    }
    const Thumbnail& sphere_map = images.thumbnail(toon.sphere_map.texture);
    if (sphere_map.image.rgba.empty()) {
        return color;
    }
    const glm::vec3 mean = mean_color(sphere_map);
    const glm::vec3 sheen = material.color_space == ColorSpace::srgb ? mean : glm::convertSRGBToLinear(mean);
    const glm::vec4& tint = values.sphere_map_tint;
    return adds ? color + sheen * glm::vec3{tint} * tint.a : color * tinted(sheen, tint);
}

/// Authors write 0.98 or 0.99 for a solid surface, to switch something in MMD.
constexpr float least_solid_alpha = 0.95F;
constexpr float most_clear_alpha = 0.05F;

/// How much of a surface shows in each way, as areas.
struct Coverage {
    double solid = 0.0;
    double translucent = 0.0;
    double clear = 0.0;

    void add(float alpha, float area) {
        (alpha >= least_solid_alpha ? solid : alpha > most_clear_alpha ? translucent : clear) += area;
    }
};

void cover_triangle(const Vertices& vertices, std::span<const VertexIndex> corners, const TextureMap& map,
                    const Thumbnail& image, Coverage& coverage) {
    const glm::vec3& origin = vertices.positions[corners[0]];
    const float area =
        glm::length(glm::cross(vertices.positions[corners[1]] - origin, vertices.positions[corners[2]] - origin));
    constexpr std::array<std::array<float, 3>, 4> points{
        {{0.34F, 0.33F, 0.33F}, {0.7F, 0.15F, 0.15F}, {0.15F, 0.7F, 0.15F}, {0.15F, 0.15F, 0.7F}}};
    for (const std::array<float, 3>& shares : points) {
        glm::vec2 uv{0.0F};
        float alpha = 0.0F;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const VertexIndex vertex = corners[corner];
            uv += shares[corner] *
                  (map.uv_set == 0 ? vertices.uvs[vertex] : glm::vec2{vertices.extra_uvs[map.uv_set - 1U][vertex]});
            alpha += shares[corner] * (vertices.colors.empty() ? 1.0F : vertices.colors[vertex].a);
        }
        coverage.add(alpha * image.at(uv * map.transform.scale + map.transform.offset).a, area);
    }
}

}  // namespace

glm::vec3 linear_color(const Material& material, const glm::vec3& color) {
    const glm::vec3 positive = glm::max(color, 0.0F);
    return material.color_space == ColorSpace::srgb ? glm::convertSRGBToLinear(positive) : positive;
}

glm::vec4 lit_color(const Material& material, Images& images) {
    const MaterialValues& values = material.values;
    const glm::vec3 color =
        material.shading == Shading::toon ? toon_color(material, images) : glm::vec3{values.base_color};
    return {linear_color(material, color * tinted(glm::vec3{1.0F}, values.base_map_tint)), values.base_color.a};
}

AlphaMode unordered_alpha_mode(const Mesh& mesh, MaterialIndex material, float alpha, const TextureMap& base_map,
                               const Thumbnail& base_image) {
    if (alpha < least_solid_alpha) {
        return AlphaMode::blend;
    }
    Coverage coverage;
    for (const Section& section : mesh.sections) {
        for (std::size_t first = 0; section.material == material && first < section.index_count; first += 3) {
            cover_triangle(mesh.vertices, std::span{mesh.indices}.subspan(section.first_index + first, 3), base_map,
                           base_image, coverage);
        }
    }
    if (2.0 * coverage.translucent > coverage.solid) {
        return AlphaMode::blend;
    }
    return base_image.is_opaque && coverage.clear == 0.0 ? AlphaMode::opaque : AlphaMode::mask;
}

}  // namespace sinew::detail::gltf_export
