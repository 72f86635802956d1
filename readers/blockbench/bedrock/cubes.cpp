#include "readers/blockbench/bedrock/cubes.hpp"

#include "readers/blockbench/cube.hpp"

#include <glm/gtc/quaternion.hpp>

namespace sinew::detail::blockbench {
namespace {

/// What a bone gives to cubes that state none of their own.
struct CubeDefaults {
    float inflate = 0.0F;
    bool mirror = false;
    FaceTexture texture{};
};

/// Without a `uv_size`, a face takes as much of the image as it is large.
CubeFace read_face(json::Value face, std::string_view name, const glm::vec3& size, FaceTexture texture) {
    const auto [uv, uv_size, rotation] = face.pick("uv", "uv_size", "uv_rotation");
    const bool is_level = name == "up" || name == "down";
    const glm::vec2 own_size{name == "east" || name == "west" ? size.z : size.x, is_level ? size.z : size.y};
    const glm::vec2 start = uv.get(glm::vec2{0.0F});
    const glm::vec2 end = start + uv_size.get(own_size);
    return {is_level ? glm::vec4{end, start} : glm::vec4{start, end}, rotation.get(0), texture};
}

Cube read_cube(json::Value stated, const CubeDefaults& defaults) {
    const auto [origin, stated_size, pivot, rotation, inflate, mirror, uv] =
        stated.pick("origin", "size", "pivot", "rotation", "inflate", "mirror", "uv");
    const glm::dvec3 size = read_corner(stated_size);
    glm::dvec3 from = read_corner(origin);
    from.x = -(from.x + size.x);
    const Pivot turn = read_game_pivot(pivot, rotation);
    Cube cube{.from = from,
              .to = from + size,
              .origin = pivot ? turn.origin : glm::vec3{from + 0.5 * size},
              .rotation = turn.rotation,
              .inflate = read_number(inflate, defaults.inflate)};
    if (!uv.is_object()) {
        cube.box_uv = BoxUv{uv.get(glm::vec2{0.0F}), mirror.get(defaults.mirror)};
        cube.faces.fill(CubeFace{.texture = defaults.texture});
        return cube;
    }
    for (std::size_t index = 0; index < face_names.size(); ++index) {
        if (const json::Value face = uv[face_names[index]]) {
            cube.faces[index] = read_face(face, face_names[index], glm::vec3{size}, defaults.texture);
        }
    }
    return cube;
}

/// A bind pose turns a bone's cubes about its pivot, and neither the bone nor its children.
void turn_to_bind_pose(const StatedBone& bone, std::span<Polygon> polygons) {
    const json::Value angles = bone.setting("bind_pose_rotation");
    if (!angles) {
        return;
    }
    const Pivot pivot = read_game_pivot(bone.setting("pivot"), angles);
    const glm::quat turn = euler_to_rotation(pivot.rotation * radians_per_degree);
    for (Polygon& polygon : polygons) {
        for (Corner& corner : polygon.corners) {
            corner.position = pivot.origin + turn * (corner.position - pivot.origin);
        }
    }
}

}  // namespace

Pivot read_game_pivot(json::Value origin, json::Value rotation) {
    return {origin.get(glm::vec3{0.0F}) * glm::vec3{-1.0F, 1.0F, 1.0F},
            rotation.get(glm::vec3{0.0F}) * glm::vec3{-1.0F, -1.0F, 1.0F}};
}

std::vector<Polygon> bone_polygons(const StatedBone& bone, FaceTexture texture, const Limits& limits) {
    std::vector<Polygon> polygons;
    for (std::size_t index = 0; index < bone.statements.size(); ++index) {
        const auto [cubes, mirror, reset] = bone.statements[index].pick("cubes", "mirror", "reset");
        if (reset.get(false)) {
            polygons.clear();
        }
        if (bone.setting("neverRender", index).get(false)) {
            continue;
        }
        const CubeDefaults defaults{read_number(bone.setting("inflate", index)), mirror.get(false), texture};
        for (const json::Value cube : cubes.elements()) {
            const std::vector<Polygon> faces = cube_polygons(read_cube(cube, defaults));
            check_limit(4 * (polygons.size() + faces.size()), limits.max_vertices, "vertices", "max_vertices");
            polygons.insert(polygons.end(), faces.begin(), faces.end());
        }
    }
    turn_to_bind_pose(bone, polygons);
    return polygons;
}

}  // namespace sinew::detail::blockbench
