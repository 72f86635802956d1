#include "readers/blockbench/cube.hpp"

#include "readers/blockbench/editor_space.hpp"

#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <utility>

namespace sinew::detail::blockbench {
namespace {

/// The corners of each face as xyz bits, with 1 for `to`. They run counter-clockwise from the
/// image's bottom left.
constexpr std::array<std::array<unsigned, 4>, 6> face_corners{{
    {0b101, 0b100, 0b110, 0b111},
    {0b100, 0b000, 0b010, 0b110},
    {0b000, 0b001, 0b011, 0b010},
    {0b001, 0b101, 0b111, 0b011},
    {0b011, 0b111, 0b110, 0b010},
    {0b000, 0b100, 0b101, 0b001},
}};

std::array<glm::vec4, 6> box_rectangles(const Cube& cube) {
    const glm::vec3 size{cube.box_uv->whole_units ? glm::floor(cube.to - cube.from + 1e-7) : cube.to - cube.from};
    const auto [width, height, depth] = std::array{size.x, size.y, size.z};
    std::array<glm::vec4, 6> rectangles{{
        {0.0F, depth, depth, depth + height},
        {depth, depth, depth + width, depth + height},
        {depth + width, depth, 2.0F * depth + width, depth + height},
        {2.0F * depth + width, depth, 2.0F * (depth + width), depth + height},
        {depth + width, depth, depth, 0.0F},
        {depth + 2.0F * width, 0.0F, depth + width, depth},
    }};
    if (cube.box_uv->mirror) {
        std::swap(rectangles[0], rectangles[2]);
    }
    for (glm::vec4& rectangle : rectangles) {
        if (cube.box_uv->mirror) {
            std::swap(rectangle.x, rectangle.z);
        }
        rectangle += glm::vec4{cube.box_uv->offset, cube.box_uv->offset};
    }
    return rectangles;
}

glm::vec3 half_size_of(const Cube& cube) {
    return (glm::vec3{0.5 * (cube.to - cube.from)} + cube.inflate) * cube.stretch;
}

/// From the pivot, before the cube is rescaled or turned.
glm::vec3 center_of(const Cube& cube) { return glm::vec3{0.5 * (cube.from + cube.to)} - cube.origin; }

/// The two axes across the first rotated one grow by the secant of its angle to the nearest axis.
glm::vec3 rescaling(const Cube& cube) {
    for (int axis = 0; cube.rescale && axis < 3; ++axis) {
        if (cube.rotation[axis] != 0.0F) {
            glm::vec3 scale{1.0F / std::cos(std::remainder(cube.rotation[axis], 90.0F) * radians_per_degree)};
            scale[axis] = 1.0F;
            return scale;
        }
    }
    return glm::vec3{1.0F};
}

/// The eight corners, indexed by their xyz bits.
std::array<glm::vec3, 8> box_corners(const Cube& cube, const glm::vec3& half_size) {
    const glm::vec3 center = center_of(cube);
    const glm::vec3 scale = rescaling(cube);
    const glm::mat3 rotation = glm::mat3_cast(euler_to_rotation(cube.rotation * radians_per_degree));
    std::array<glm::vec3, 8> corners{};
    for (unsigned bits = 0; bits < corners.size(); ++bits) {
        const auto side = [bits](unsigned bit) { return (bits & bit) != 0 ? 1.0F : -1.0F; };
        const glm::vec3 corner = center + half_size * glm::vec3{side(0b100), side(0b010), side(0b001)};
        corners[bits] = cube.origin + rotation * (scale * corner);
    }
    return corners;
}

bool has_area(std::size_t face, const glm::vec3& half_size) {
    constexpr std::array<int, 6> normal_axes{0, 2, 0, 2, 1, 1};
    return half_size[(normal_axes[face] + 1) % 3] != 0.0F && half_size[(normal_axes[face] + 2) % 3] != 0.0F;
}

}  // namespace

Box cube_box(const Cube& cube) {
    const glm::vec3 scale = rescaling(cube);
    const glm::quat rotation = euler_to_rotation(cube.rotation * radians_per_degree);
    return {glm::abs(scale * half_size_of(cube)), {cube.origin + rotation * (scale * center_of(cube)), rotation}};
}

std::vector<Polygon> cube_polygons(const Cube& cube) {
    const glm::vec3 half_size = half_size_of(cube);
    const std::array<glm::vec3, 8> corners = box_corners(cube, half_size);
    const std::array<glm::vec4, 6> rectangles = cube.box_uv ? box_rectangles(cube) : std::array<glm::vec4, 6>{};

    std::vector<Polygon> polygons;
    polygons.reserve(cube.faces.size());
    for (std::size_t index = 0; index < cube.faces.size(); ++index) {
        const std::optional<CubeFace>& face = cube.faces[index];
        if (!face || !has_area(index, half_size)) {
            continue;
        }
        const glm::vec4 uv = cube.box_uv ? rectangles[index] : face->uv;
        const std::array<glm::vec2, 4> uvs{{{uv.x, uv.w}, {uv.z, uv.w}, {uv.z, uv.y}, {uv.x, uv.y}}};
        const auto turns = cube.box_uv ? 0U : static_cast<unsigned>(face->rotation / 90);
        Polygon& polygon = polygons.emplace_back(Polygon{.texture = face->texture});
        for (unsigned corner = 0; corner < 4; ++corner) {
            polygon.corners[corner] = {corners[face_corners[index][corner]], uvs[(corner + turns) % 4]};
        }
    }
    return polygons;
}

}  // namespace sinew::detail::blockbench
