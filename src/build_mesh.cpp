#include "src/binds.hpp"
#include "src/build_steps.hpp"
#include "src/check.hpp"

#include <glm/matrix.hpp>

#include <numeric>

namespace sinew::detail {
namespace {

void build_palette(std::vector<PaletteEntry>& palette, const Skeleton& skeleton) {
    if (palette.empty()) {
        for (const glm::mat4& rest : skeleton.rest_matrices()) {
            // A bone that rests at scale 0 has no inverse, so its vertices stay in its own space.
            palette.push_back({BoneIndex{palette.size()}, inverse_or_identity(rest)});
        }
    }
    for (std::size_t index = 0; index < palette.size(); ++index) {
        const ItemCheck check{"palette entry", index};
        glm::mat4& matrix = palette[index].inverse_bind;
        check.optional_index(palette[index].bone, skeleton.size(), "bone", "bones");
        check.finite("inverse bind matrix", matrix);
        for (int column = 0; column < 4; ++column) {
            const float affine = column == 3 ? 1.0F : 0.0F;
            if (std::abs(matrix[column].w - affine) > 1e-3F) {
                check.fail(Code::invalid_number, "the inverse bind matrix is not affine");
            }
            matrix[column].w = affine;
        }
    }
}

void check_length(std::size_t length, std::size_t vertex_count, std::string_view name) {
    if (length != vertex_count) {
        fail(Code::invalid_size, "mesh", concat(vertex_count, " positions, but ", name, " for ", length, " vertices"));
    }
}

/// An optional list must be empty, or whole and finite.
template <class Attribute>
void check_attribute(const std::vector<Attribute>& list, std::size_t vertex_count, std::string_view name) {
    if (list.empty()) {
        return;
    }
    check_length(list.size(), vertex_count, name);
    if constexpr (!std::is_enum_v<Attribute> && !std::is_integral_v<Attribute>) {
        if (const std::size_t vertex = first_not_finite(list); vertex < list.size()) {
            ItemCheck{"vertex", vertex}.fail(Code::invalid_number, concat("a number in ", name, " is not finite"));
        }
    }
}

void check_attributes(const Vertices& vertices) {
    const std::size_t count = vertices.size();
    check_attribute(vertices.positions, count, "positions");
    check_attribute(vertices.normals, count, "normals");
    check_attribute(vertices.tangents, count, "tangents");
    check_attribute(vertices.uvs, count, "uvs");
    check_attribute(vertices.colors, count, "colors");
    check_attribute(vertices.outline_scales, count, "outline_scales");
    check_attribute(vertices.blends, count, "blends");
    check_attribute(vertices.spherical, count, "spherical");
    check_attribute(vertices.source_indices, count, "source_indices");
    check_length(vertices.influences.size(), count, "influences");
    for (const std::vector<glm::vec4>& set : vertices.extra_uvs) {
        check_length(set.size(), count, "extra_uvs");
        check_attribute(set, count, "extra_uvs");
    }
}

void build_blends(Vertices& vertices) {
    bool any_spherical = false;
    bool all_linear = true;
    for (std::size_t vertex = 0; vertex < vertices.blends.size(); ++vertex) {
        const ItemCheck check{"vertex", vertex};
        SkinBlend& blend = vertices.blends[vertex];
        const std::size_t count = vertices.influences[vertex].size();
        check.known(blend, SkinBlend::dual_quaternion, "blend");
        blend = count == 1 ? SkinBlend::linear : blend;
        if (blend == SkinBlend::spherical && (count != 2 || vertices.spherical.empty())) {
            check.fail(Code::invalid_weights, "a spherical blend needs two influences and its centres");
        }
        any_spherical = any_spherical || blend == SkinBlend::spherical;
        all_linear = all_linear && blend == SkinBlend::linear;
    }
    if (!any_spherical) {
        vertices.spherical = std::vector<SphericalCenters>{};
    }
    if (all_linear) {
        vertices.blends = std::vector<SkinBlend>{};
    }
}

void check_indices(const Mesh& mesh) {
    if (mesh.indices.size() % 3 != 0 || mesh.indices.size() > UINT32_MAX) {
        fail(Code::invalid_size, "mesh", concat(mesh.indices.size(), " indices don't make a list of triangles"));
    }
    const auto count = static_cast<VertexIndex>(mesh.vertices.size());
    const std::size_t corner = first_fault(mesh.indices, [count](VertexIndex vertex) { return vertex >= count; });
    if (corner < mesh.indices.size()) {
        ItemCheck{"triangle", corner / 3}.index(mesh.indices[corner], count, "vertex", "vertices");
    }
}

void build_sections(Mesh& mesh, std::vector<Material>& materials) {
    if (mesh.sections.empty() && !mesh.indices.empty()) {
        mesh.sections.push_back({.material = materials.empty() ? MaterialIndex{} : MaterialIndex{0},
                                 .index_count = static_cast<std::uint32_t>(mesh.indices.size())});
    }
    const std::size_t given_materials = materials.size();
    std::size_t covered = 0;
    for (std::size_t index = 0; index < mesh.sections.size(); ++index) {
        Section& section = mesh.sections[index];
        const ItemCheck check{"section", index, section.name};
        check.known(section.seen_by, SeenBy::automatic, "seen_by");
        check.optional_index(section.material, given_materials, "material", "materials");
        if (section.first_index != covered || section.index_count % 3 != 0) {
            check.fail(Code::invalid_size, concat("it has ", section.index_count, " indices from ", section.first_index,
                                                  ", but must hold whole triangles from ", covered));
        }
        covered += section.index_count;
        if (!section.material.valid()) {
            materials.resize(given_materials + 1, {.name = "default"});
            section.material = MaterialIndex{given_materials};
        }
    }
    if (covered != mesh.indices.size()) {
        fail(Code::invalid_size, "mesh",
             concat("the sections cover ", covered, " of ", mesh.indices.size(), " indices"));
    }
}

void build_normals(Mesh& mesh) {
    std::vector<glm::vec3>& normals = mesh.vertices.normals;
    normals.resize(mesh.vertices.size(), glm::vec3{0.0F});
    std::vector<VertexIndex> lacking;
    for (VertexIndex vertex = 0; vertex < normals.size(); ++vertex) {
        if (!make_unit(normals[vertex])) {
            lacking.push_back(vertex);
        }
    }
    if (lacking.empty()) {
        return;
    }
    const std::vector<glm::vec3>& positions = mesh.vertices.positions;
    std::vector<glm::vec3> sums(normals.size(), glm::vec3{0.0F});
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const std::span<const VertexIndex, 3> corners{&mesh.indices[first], 3};
        const glm::vec3& origin = positions[corners[0]];
        const glm::vec3 face = glm::cross(positions[corners[1]] - origin, positions[corners[2]] - origin);
        for (const VertexIndex vertex : corners) {
            sums[vertex] += face;
        }
    }
    for (const VertexIndex vertex : lacking) {
        normals[vertex] = make_unit(sums[vertex]) ? sums[vertex] : glm::vec3{0.0F, 1.0F, 0.0F};
    }
}

}  // namespace

void build_mesh(ModelBuilder& parts, const Skeleton& skeleton, const Limits& limits) {
    Vertices& vertices = parts.mesh.vertices;
    check_limit(vertices.size(), limits.max_vertices, "vertices", "max_vertices");
    build_palette(parts.palette, skeleton);
    check_attributes(vertices);
    build_influences(vertices.influences, parts.palette.size());
    build_blends(vertices);
    check_indices(parts.mesh);
    build_sections(parts.mesh, parts.materials);
    build_normals(parts.mesh);
    vertices.uvs.resize(vertices.size(), glm::vec2{0.0F});
    if (vertices.source_indices.empty()) {
        vertices.source_indices.resize(vertices.size());
        std::iota(vertices.source_indices.begin(), vertices.source_indices.end(), VertexIndex{0});
    }
}

}  // namespace sinew::detail
