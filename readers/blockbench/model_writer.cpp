#include "readers/blockbench/model_writer.hpp"

#include "src/report.hpp"

#include <glm/gtc/matrix_inverse.hpp>

#include <algorithm>

namespace sinew::detail::blockbench {

ModelWriter::ModelWriter(ModelBuilder& model, const EditorSpace& space, const glm::vec2& uv_size, bool double_sided,
                         const Limits& limits)
    : model_(model), space_(space), plain_uv_size_(uv_size), double_sided_(double_sided), limits_(limits) {}

Transform ModelWriter::offset_in(BoneIndex group, const Pivot& pivot) const {
    return {.translation = space_.position(pivot.origin - group_of(group).origin),
            .rotation = euler_to_rotation(EditorSpace::angles(pivot.rotation))};
}

BoneIndex ModelWriter::add_group(std::string name, BoneIndex parent, const Pivot& pivot) {
    check_limit(groups_.size() + 1, limits_.max_bones, "bones", "max_bones");
    const Transform local = offset_in(parent, pivot);
    const glm::mat4 rest = group_of(parent).rest * to_matrix(local);
    groups_.push_back({pivot.origin, rest});
    const BoneIndex bone = model_.add_bone(
        {.name = std::move(name), .parent = parent, .rest = local, .rest_euler = EditorSpace::angles(pivot.rotation)});
    model_.palette.push_back({bone, glm::affineInverse(rest)});
    return bone;
}

void ModelWriter::add_locator(std::string name, BoneIndex group, const Pivot& pivot) {
    model_.rig.anchors.push_back({std::move(name), group, offset_in(group, pivot)});
}

void ModelWriter::add_hit_box(std::string name, BoneIndex group, const Box& box) {
    const RigidTransform offset{space_.position(box.place.position - group_of(group).origin),
                                EditorSpace::rotation(box.place.rotation)};
    model_.rig.hit_shapes.push_back(
        {std::move(name), group, Shape::box, box.half_size * space_.metres_per_unit, offset});
}

Material& ModelWriter::add_material(std::string name) {
    return model_.materials.emplace_back(Material{
        .name = std::move(name), .alpha_mode = AlphaMode::mask, .alpha_cutoff = 0.01F, .double_sided = double_sided_});
}

Material& ModelWriter::add_texture(Texture texture, const glm::vec2& uv_size) {
    Material& material = add_material(texture.name);
    material.base_map = {.texture = TextureIndex{model_.textures.size()},
                         .wrap_u = Wrap::clamp,
                         .wrap_v = Wrap::clamp,
                         .filter = Filter::nearest};
    model_.textures.push_back(std::move(texture));
    uv_sizes_.push_back(uv_size);
    return material;
}

/// Untextured faces share one material, after those of the textures.
MaterialIndex ModelWriter::material_of(FaceTexture texture) {
    if (!texture && model_.materials.size() == uv_sizes_.size()) {
        add_material("untextured");
    }
    return MaterialIndex{texture.value_or(uv_sizes_.size())};
}

/// Elements in no group share one entry, after those of the bones.
PaletteIndex ModelWriter::entry_of(BoneIndex group) {
    if (!group.valid() && model_.palette.size() == groups_.size()) {
        model_.palette.emplace_back();
    }
    return PaletteIndex{group.valid() ? group.value() : groups_.size()};
}

void ModelWriter::add_element(std::string_view name, BoneIndex group, std::span<Polygon> polygons) {
    const auto by_texture = [](const Polygon& left, const Polygon& right) { return left.texture < right.texture; };
    if (!std::is_sorted(polygons.begin(), polygons.end(), by_texture)) {
        std::stable_sort(polygons.begin(), polygons.end(), by_texture);
    }

    Mesh& mesh = model_.mesh;
    const Group place = group_of(group);
    for (std::size_t index = 0; index < polygons.size(); ++index) {
        const Polygon& polygon = polygons[index];
        if (index == 0 || polygon.texture != polygons[index - 1].texture) {
            mesh.sections.push_back(
                {std::string{name}, material_of(polygon.texture), static_cast<std::uint32_t>(mesh.indices.size())});
        }
        add_polygon(polygon, place, entry_of(group));
        Section& section = mesh.sections.back();
        section.index_count = static_cast<std::uint32_t>(mesh.indices.size()) - section.first_index;
    }
}

void ModelWriter::add_polygon(const Polygon& polygon, const Group& group, PaletteIndex entry) {
    Vertices& vertices = model_.mesh.vertices;
    check_limit(vertices.size() + polygon.size, limits_.max_vertices, "vertices", "max_vertices");
    const auto first = static_cast<VertexIndex>(vertices.size());
    const glm::vec2 uv_size = polygon.texture ? uv_sizes_[*polygon.texture] : plain_uv_size_;
    const glm::vec3 flat_normal = polygon.normal();

    for (const Corner& corner : std::span{polygon.corners}.first(polygon.size)) {
        const glm::vec3 normal = corner.normal == glm::vec3{0.0F} ? flat_normal : corner.normal;
        vertices.positions.emplace_back(group.rest * glm::vec4{space_.position(corner.position - group.origin), 1.0F});
        vertices.normals.emplace_back(group.rest * glm::vec4{normal * EditorSpace::half_turn, 0.0F});
        vertices.uvs.push_back(corner.uv / uv_size);
        vertices.influences.push_back(corner.weights[0].weight > 0.0F ? corner.weights
                                                                      : CornerWeights{{{entry, 1.0F}}});
    }
    for (VertexIndex corner = 2; corner < polygon.size; ++corner) {
        for (const VertexIndex index : {first, first + corner - 1, first + corner}) {
            model_.mesh.indices.push_back(index);
        }
    }
}

}  // namespace sinew::detail::blockbench
