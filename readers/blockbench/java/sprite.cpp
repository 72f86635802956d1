#include "readers/blockbench/java/sprite.hpp"

#include "readers/blockbench/java/model_file.hpp"

#include <algorithm>

namespace sinew::detail::blockbench::java {
namespace {

enum Face : std::uint8_t { east, north, west, south, up, down };

/// The part of the plate behind a rectangle of the image, with no faces.
Cube slice(const glm::vec4& uv) {
    constexpr float middle = block_size / 2.0F;
    return {.from = {uv.x, block_size - uv.w, middle - 0.5F}, .to = {uv.z, block_size - uv.y, middle + 0.5F}};
}

}  // namespace

std::vector<Polygon> sprite_polygons(std::size_t texture, const glm::uvec2& pixels) {
    Cube plate = slice({0.0F, 0.0F, block_size, block_size});
    plate.faces[south] = CubeFace{.uv = {0.0F, 0.0F, block_size, block_size}, .texture = texture};
    plate.faces[north] = CubeFace{.uv = {block_size, 0.0F, 0.0F, block_size}, .texture = texture};
    std::vector<Polygon> polygons = cube_polygons(plate);

    for (const int axis : {0, 1}) {
        const float pixel_size = block_size / static_cast<float>(pixels[axis]);
        for (unsigned line = 0; line < pixels[axis]; ++line) {
            glm::vec4 uv{0.0F, 0.0F, block_size, block_size};
            uv[axis] = static_cast<float>(line) * pixel_size;
            uv[axis + 2] = uv[axis] + pixel_size;
            Cube walls = slice(uv);
            uv[axis] = uv[axis + 2] = uv[axis] + pixel_size / 2.0F;  // Clear of the neighbouring pixels.
            for (const Face face : axis == 0 ? std::array{east, west} : std::array{up, down}) {
                walls.faces[face] = CubeFace{.uv = uv, .texture = texture};
            }
            std::ranges::move(cube_polygons(walls), std::back_inserter(polygons));
        }
    }
    return polygons;
}

}  // namespace sinew::detail::blockbench::java
