#include "runtime/render/gpu_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sinew::detail::gl {
namespace {

struct RestVertex {
    MovingVertex moving{};
    std::uint32_t first_record = 0;
    std::uint32_t influence_count = 0;
    std::uint32_t blend = 0;
    std::uint32_t offset_count = 0;
};

struct ConstantVertex {
    glm::vec4 color{1.0F};
    float outline_scale = 1.0F;
};

/// One texel of `GpuMesh::records`.
struct Record {
    glm::vec3 numbers{0.0F};
    std::uint32_t key = 0;  ///< An influence's palette entry, or an offset's morph times 8 plus its target.
};

/// The targets of an offset, as the deformer's shader numbers them.
enum Target : std::size_t { position_target, normal_target, tangent_target, first_uv_target };

/// Set 0, and then those that maps use.
std::vector<std::size_t> used_uv_sets(const Model& model, Report& report) {
    std::vector<std::size_t> sets{0};
    for (std::size_t index = 0; index < model.materials().size(); ++index) {
        const Material& material = model.materials()[index];
        for (const TextureMap* map :
             {&material.base_map, &material.normal_map, &material.emissive_map, &material.pbr.metallic_roughness_map,
              &material.pbr.occlusion_map, &material.toon.sphere_map}) {
            if (!map->texture.valid() || std::find(sets.begin(), sets.end(), map->uv_set) != sets.end()) {
                continue;
            }
            if (sets.size() < uv_slots) {
                sets.push_back(map->uv_set);
            } else {
                report.warn(
                    Code::unsupported, item_place("material", index, material.name),
                    concat("the model uses more than ", uv_slots, " UV sets; set 0 stands in for set ", +map->uv_set));
            }
        }
    }
    return sets;
}

/// Calls `visit(vertex, record)` for each offset that the GPU needs.
template <class Visit>
void for_each_offset(const Model& model, const GpuMesh& mesh, const Visit& visit) {
    for (std::size_t index = 0; index < model.morphs().size(); ++index) {
        const Morph& morph = model.morphs()[index];
        const auto key = [index](std::size_t target) { return static_cast<std::uint32_t>(index * 8 + target); };
        const auto visit_all = [&](const std::vector<VertexOffset>& offsets, Target target) {
            for (const VertexOffset& offset : offsets) {
                visit(offset.vertex, Record{offset.offset, key(target)});
            }
        };
        visit_all(morph.positions, position_target);
        visit_all(morph.normals, normal_target);
        visit_all(morph.tangents, tangent_target);
        for (const UvOffset& offset : morph.uvs) {
            if (const std::size_t slot = mesh.slot_of(offset.uv_set); mesh.uv_sets[slot] == offset.uv_set) {
                visit(offset.vertex, Record{offset.offset, key(first_uv_target + slot)});
            }
        }
    }
}

std::vector<RestVertex> rest_vertices(const Vertices& vertices, std::span<const std::size_t> uv_sets) {
    std::vector<RestVertex> rest(vertices.size());
    for (std::size_t index = 0; index < rest.size(); ++index) {
        MovingVertex& vertex = rest[index].moving;
        vertex.position = vertices.positions[index];
        vertex.normal = vertices.normals[index];
        vertex.tangent = vertices.tangents.empty() ? glm::vec4{0.0F} : vertices.tangents[index];
        vertex.uvs[0] = vertices.uvs[index];
        for (std::size_t slot = 1; slot < uv_sets.size(); ++slot) {
            vertex.uvs[slot] = vertices.extra_uvs[uv_sets[slot] - 1][index];
        }
        rest[index].influence_count = static_cast<std::uint32_t>(vertices.influences[index].size());
        rest[index].blend =
            static_cast<std::uint32_t>(vertices.blends.empty() ? SkinBlend::linear : vertices.blends[index]);
    }
    return rest;
}

/// OpenGL 3.3 promises only 65,536 texels, which is 16,384 bones, and gives no error for a longer table.
/// The limit is an int, and each vertex has a record, so their counts fit a `GLsizei` too.
void check_table_size(std::size_t texels, std::string_view what) {
    if (const GLint most = get_integer(GL_MAX_TEXTURE_BUFFER_SIZE); texels > static_cast<std::size_t>(most)) {
        fail(Code::limit_exceeded, "OpenGL", concat(what, " take ", texels, " texels, and the driver allows ", most));
    }
}

/// Drivers leave a new buffer empty if they have no memory for it. Only `glGetError` is sure to say so, but it would
/// take the host's own errors away.
void check_stored(GLenum target, std::size_t items) {
    GLint64 bytes = 0;
    glGetBufferParameteri64v(target, GL_BUFFER_SIZE, &bytes);
    if (items > 0 && bytes == 0) {
        fail(Code::out_of_memory, "OpenGL", "the driver has no memory for the mesh");
    }
}

/// Makes the records, and tells each vertex where its own are.
std::vector<Record> lay_out_records(const Model& model, const GpuMesh& mesh, std::vector<RestVertex>& rest) {
    const Vertices& vertices = model.mesh().vertices;
    for_each_offset(model, mesh, [&](VertexIndex vertex, const Record&) { ++rest[vertex].offset_count; });

    std::vector<Record> records;
    std::vector<std::size_t> next_offsets(rest.size());
    for (std::size_t vertex = 0; vertex < rest.size(); ++vertex) {
        rest[vertex].first_record = static_cast<std::uint32_t>(records.size());
        for (const Influence& influence : vertices.influences[vertex]) {
            records.push_back({glm::vec3{influence.weight}, influence.entry.value()});
        }
        if (static_cast<SkinBlend>(rest[vertex].blend) == SkinBlend::spherical) {
            const SphericalCenters& centers = vertices.spherical[vertex];
            records.insert(records.end(), {{centers.center}, {centers.first}, {centers.second}});
        }
        next_offsets[vertex] = records.size();
        records.resize(records.size() + rest[vertex].offset_count);
    }
    check_table_size(records.size(), "the weights and morphs");
    for_each_offset(model, mesh,
                    [&](VertexIndex vertex, const Record& record) { records[next_offsets[vertex]++] = record; });
    return records;
}

std::vector<ConstantVertex> constant_vertices(const Vertices& vertices) {
    std::vector<ConstantVertex> constants(vertices.size());
    for (std::size_t index = 0; index < vertices.colors.size(); ++index) {
        constants[index].color = vertices.colors[index];
    }
    for (std::size_t index = 0; index < vertices.outline_scales.size(); ++index) {
        constants[index].outline_scale = vertices.outline_scales[index];
    }
    return constants;
}

/// The locations of the shaders' attributes, of which OpenGL 3.3 promises 16.
enum Location : GLuint {
    moving_location = 0,
    plan_location = 5,
    constant_location,
    copy_location = 8,
    deformation_location = 14
};

void set_moving_attributes(const Buffer& buffer, std::size_t stride) noexcept {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    set_float_attributes(moving_location, {3, 3, 4, 4, 4}, stride);
}

void set_rest_attributes(const GpuMesh& mesh) noexcept {
    set_moving_attributes(mesh.rest, sizeof(RestVertex));
    glEnableVertexAttribArray(plan_location);
    glVertexAttribIPointer(plan_location, 4, GL_UNSIGNED_INT, sizeof(RestVertex), buffer_offset(sizeof(MovingVertex)));
}

void set_surface_attributes(const GpuMesh& mesh) noexcept {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices.name());
    glBindBuffer(GL_ARRAY_BUFFER, mesh.constants.name());
    set_float_attributes(constant_location, {4, 1}, sizeof(ConstantVertex));
    glBindBuffer(GL_ARRAY_BUFFER, mesh.copies.name());
    set_float_attributes(copy_location, {4, 4, 4, 4, 4, 4}, sizeof(Copy));
    glEnableVertexAttribArray(deformation_location);
    glVertexAttribIPointer(deformation_location, 4, GL_INT, sizeof(Copy), buffer_offset(offsetof(Copy, deformation)));
    for (GLuint location = copy_location; location <= deformation_location; ++location) {
        glVertexAttribDivisor(location, 1);
    }
}

}  // namespace

GpuMesh::GpuMesh(const Model& model, Report& report)
    : uv_sets(used_uv_sets(model, report)), vertex_count(static_cast<GLsizei>(model.mesh().vertices.size())) {
    const Vertices& vertices = model.mesh().vertices;
    check_table_size(4 * model.palette().size(), "the bones");
    check_table_size(model.morphs().size(), "the morphs' weights");
    if (model.mesh().indices.size() > static_cast<std::size_t>(std::numeric_limits<GLsizei>::max())) {
        fail(Code::limit_exceeded, "OpenGL", concat(model.mesh().indices.size(), " indices are too many for one call"));
    }
    std::vector<RestVertex> at_rest = rest_vertices(vertices, uv_sets);
    records.assign(lay_out_records(model, *this, at_rest), GL_STATIC_DRAW);
    check_stored(GL_ARRAY_BUFFER, vertices.size());
    is_linear = std::all_of(vertices.blends.begin(), vertices.blends.end(),
                            [](SkinBlend blend) { return blend == SkinBlend::linear; });
    is_opaque = std::all_of(vertices.colors.begin(), vertices.colors.end(),
                            [](const glm::vec4& color) { return color.w >= 1.0F; });
    for (const float scale : vertices.outline_scales) {
        max_outline_scale = std::max(max_outline_scale, std::abs(scale));
    }

    fill(rest, GL_ARRAY_BUFFER, at_rest, GL_STATIC_DRAW);
    check_stored(GL_ARRAY_BUFFER, vertices.size());
    fill(constants, GL_ARRAY_BUFFER, constant_vertices(vertices), GL_STATIC_DRAW);
    check_stored(GL_ARRAY_BUFFER, vertices.size());
    glBindBuffer(GL_ARRAY_BUFFER, posed.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(MovingVertex)), nullptr,
                 GL_DYNAMIC_COPY);
    check_stored(GL_ARRAY_BUFFER, vertices.size());

    glBindVertexArray(rest_layout.name());
    set_rest_attributes(*this);
    glBindVertexArray(posed_layout.name());
    set_moving_attributes(posed, sizeof(MovingVertex));
    set_surface_attributes(*this);
    glBindVertexArray(crowd_layout.name());
    set_rest_attributes(*this);
    set_surface_attributes(*this);
    fill(indices, GL_ELEMENT_ARRAY_BUFFER, model.mesh().indices, GL_STATIC_DRAW);
    check_stored(GL_ELEMENT_ARRAY_BUFFER, model.mesh().indices.size());
}

std::size_t GpuMesh::slot_of(std::size_t uv_set) const noexcept {
    const auto found = std::find(uv_sets.begin(), uv_sets.end(), uv_set);
    return found == uv_sets.end() ? 0 : static_cast<std::size_t>(found - uv_sets.begin());
}

}  // namespace sinew::detail::gl
