#include "readers/blockbench/bedrock/cubes.hpp"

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
void turn_to_bind_pose(const StatedBone& bone, BoneCubes& cubes) {
    const json::Value angles = bone.setting("bind_pose_rotation");
    if (!angles) {
        return;
    }
    const Pivot pivot = read_game_pivot(bone.setting("pivot"), angles);
    const glm::quat turn = euler_to_rotation(pivot.rotation * radians_per_degree);
    const auto turned = [&](const glm::vec3& point) { return pivot.origin + turn * (point - pivot.origin); };
    for (Polygon& polygon : cubes.polygons) {
        for (Corner& corner : polygon.corners) {
            corner.position = turned(corner.position);
        }
    }
    for (Box& box : cubes.boxes) {
        box.place = {turned(box.place.position), turn * box.place.rotation};
    }
}

}  // namespace

Pivot read_game_pivot(json::Value origin, json::Value rotation) {
    return {origin.get(glm::vec3{0.0F}) * glm::vec3{-1.0F, 1.0F, 1.0F},
            rotation.get(glm::vec3{0.0F}) * glm::vec3{-1.0F, -1.0F, 1.0F}};
}

BoneCubes read_bone_cubes(const StatedBone& bone, FaceTexture texture, bool wants_boxes, const Limits& limits) {
    BoneCubes found;
    for (std::size_t index = 0; index < bone.statements.size(); ++index) {
        const auto [cubes, mirror, reset] = bone.statements[index].pick("cubes", "mirror", "reset");
        if (reset.get(false)) {
            found = {};
        }
        const bool is_drawn = !bone.setting("neverRender", index).get(false);
        if (!is_drawn && !wants_boxes) {
            continue;
        }
        const CubeDefaults defaults{read_number(bone.setting("inflate", index)), mirror.get(false), texture};
        for (const json::Value stated : cubes.elements()) {
            const Cube cube = read_cube(stated, defaults);
            const std::vector<Polygon> faces = is_drawn ? cube_polygons(cube) : std::vector<Polygon>{};
            check_limit(4 * (found.polygons.size() + faces.size()), limits.max_vertices, "vertices", "max_vertices");
            found.polygons.insert(found.polygons.end(), faces.begin(), faces.end());
            if (wants_boxes) {
                found.boxes.push_back(cube_box(cube));
            }
        }
    }
    turn_to_bind_pose(bone, found);
    return found;
}

}  // namespace sinew::detail::blockbench
