#include "readers/blockbench/mesh_element.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace sinew::detail::blockbench {
namespace {

struct MeshVertex {
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F};  ///< The sum of those of its faces.
    CornerWeights weights{};
};

using MeshVertices = std::unordered_map<std::string_view, MeshVertex>;

struct Face {
    Polygon polygon{};
    std::array<MeshVertex*, 4> vertices{};
};

MeshVertices read_vertices(const Outliner::Node& mesh, const ArmatureWeights& weights) {
    const auto [origin, rotation, stored] = mesh.properties.pick("origin", "rotation", "vertices");
    const glm::vec3 offset = origin.get(glm::vec3{0.0F});
    // A mesh turns by Rx * Ry * Rz, which is the inverse of the usual order with opposite angles.
    const glm::quat turn = glm::conjugate(euler_to_rotation(-rotation.get(glm::vec3{0.0F}) * radians_per_degree));
    MeshVertices vertices;
    vertices.reserve(stored.size());
    for (const auto [id, position] : stored.members()) {
        vertices[id] = {.position = offset + turn * position.get(glm::vec3{0.0F}), .weights = weights.find(mesh, id)};
    }
    return vertices;
}

/// Whether two corners of a quad lie on opposite sides of the line through the other two.
bool is_diagonal(const Polygon& quad, std::size_t start, std::size_t end, std::size_t one, std::size_t other) {
    const glm::vec3 base = quad.corners[start].position;
    const glm::vec3 line = quad.corners[end].position - base;
    const auto side = [&](std::size_t corner) { return glm::cross(line, quad.corners[corner].position - base); };
    return glm::dot(side(one), side(other)) < 0.0F;
}

/// A quad's vertices may be stored in any order.
void put_in_ring_order(Face& quad) {
    using Order = std::array<std::size_t, 4>;
    Order order{0, 1, 2, 3};
    if (is_diagonal(quad.polygon, 1, 2, 0, 3)) {
        order = {2, 0, 1, 3};
    } else if (is_diagonal(quad.polygon, 0, 1, 2, 3)) {
        order = {0, 2, 1, 3};
    }
    const Face stored = quad;
    for (std::size_t corner = 0; corner < order.size(); ++corner) {
        quad.polygon.corners[corner] = stored.polygon.corners[order[corner]];
        quad.vertices[corner] = stored.vertices[order[corner]];
    }
}

std::optional<Face> read_face(json::Value stored, MeshVertices& vertices, const TextureList& textures) {
    const auto [ids, uvs, texture] = stored.pick("vertices", "uv", "texture");
    if (ids.size() > 4) {
        ids.warn(Code::unsupported, concat("a face has 3 or 4 vertices, not ", ids.size(), "; it is skipped"));
    }
    if (ids.size() < 3 || ids.size() > 4) {
        return std::nullopt;
    }

    Face face{.polygon = {.size = 0, .texture = textures.find(texture)}};
    for (const json::Value id : ids.elements()) {
        const auto found = id.is_string() ? vertices.find(id.as<std::string_view>()) : vertices.end();
        if (found == vertices.end()) {
            id.warn(Code::invalid_index, "the mesh has no such vertex; the face is skipped");
            return std::nullopt;
        }
        face.vertices[face.polygon.size] = &found->second;
        face.polygon.corners[face.polygon.size++] = {.position = found->second.position,
                                                     .uv = uvs[found->first].get(glm::vec2{0.0F}),
                                                     .weights = found->second.weights};
    }
    if (face.polygon.size == 4) {
        put_in_ring_order(face);
    }
    return face;
}

void smooth_normals(std::span<Face> faces) {
    for (const Face& face : faces) {
        const glm::vec3 normal = face.polygon.normal();
        for (MeshVertex* vertex : std::span{face.vertices}.first(face.polygon.size)) {
            vertex->normal += normal;
        }
    }
    for (Face& face : faces) {
        for (std::size_t corner = 0; corner < face.polygon.size; ++corner) {
            face.polygon.corners[corner].normal = face.vertices[corner]->normal;
        }
    }
}

}  // namespace

std::vector<Polygon> mesh_polygons(const Outliner::Node& mesh, const TextureList& textures,
                                   const ArmatureWeights& weights, Budget& budget) {
    const auto [stored_faces, shading] = mesh.properties.pick("faces", "shading");
    budget.claim(stored_faces.size() * (polygon_cost + sizeof(Face)), [&mesh] { return mesh.properties.path(); });
    MeshVertices vertices = read_vertices(mesh, weights);
    std::vector<Face> faces;
    for (const json::Member stored : stored_faces.members()) {
        if (const std::optional<Face> face = read_face(stored.value, vertices, textures)) {
            check_limit(3 * (faces.size() + 1), budget.limits().max_vertices, "vertices", "max_vertices");
            faces.push_back(*face);
        }
    }
    if (shading.get<std::string_view>() == "smooth") {
        smooth_normals(faces);
    }

    std::vector<Polygon> polygons(faces.size());
    std::transform(faces.begin(), faces.end(), polygons.begin(), [](const Face& face) { return face.polygon; });
    return polygons;
}

}  // namespace sinew::detail::blockbench
