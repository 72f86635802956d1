#include "runtime/shapes/flesh.hpp"

#include "src/check.hpp"

#include <algorithm>

namespace sinew::detail {
namespace {

/// A vertex stays if a section that stays uses it too.
std::vector<bool> find_left_out(const Mesh& mesh, std::span<const SectionIndex> left_out) {
    std::vector<bool> is_section_out(mesh.sections.size());
    for (const SectionIndex section : left_out) {
        ItemCheck{"options"}.index(section, mesh.sections.size(), "left_out", "sections");
        is_section_out[section] = true;
    }
    std::vector<bool> is_out(mesh.vertices.size());
    for (const bool out : {true, false}) {
        for (std::size_t index = 0; index < mesh.sections.size(); ++index) {
            const Section& section = mesh.sections[index];
            const std::size_t count = is_section_out[index] == out ? section.index_count : 0;
            for (const VertexIndex vertex : std::span{mesh.indices}.subspan(section.first_index, count)) {
                is_out[vertex] = out;
            }
        }
    }
    return is_out;
}

}  // namespace

std::vector<Points> vertices_by_bone(const Model& model, std::span<const SectionIndex> left_out) {
    const Vertices& vertices = model.mesh().vertices;
    const std::vector<bool> is_out = find_left_out(model.mesh(), left_out);
    std::vector<Points> found(model.skeleton().size());
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        const PaletteEntry& entry =
            model.palette()[std::ranges::max(vertices.influences[vertex], {}, &Influence::weight).entry];
        if (entry.bone.valid() && !is_out[vertex]) {
            append_moved({&vertices.positions[vertex], 1}, entry.inverse_bind, found[entry.bone]);
        }
    }
    return found;
}

std::vector<BoneIndex> find_carriers(const Model& model, std::span<const BoneIndex> chosen) {
    constexpr float most_of_a_turn = 0.9F;
    const Skeleton& skeleton = model.skeleton();
    std::vector<BoneIndex> own(skeleton.size());
    for (const BoneIndex bone : chosen) {
        own[bone] = bone;
    }
    std::vector<BoneIndex> carriers = own;
    for (const Inheritance& rule : model.rig().inheritances) {
        if (!own[rule.bone].valid() && rule.rotation >= most_of_a_turn) {
            carriers[rule.bone] = own[rule.source];
        }
    }
    for (const BoneIndex bone : skeleton.depth_order()) {
        if (const BoneIndex parent = skeleton[bone].parent; !carriers[bone].valid() && parent.valid()) {
            carriers[bone] = carriers[parent];
        }
    }
    return carriers;
}

void append_moved(std::span<const glm::vec3> points, const glm::mat4& matrix, Points& out) {
    for (const glm::vec3& point : points) {
        if (const glm::vec3 moved{matrix * glm::vec4{point, 1.0F}}; is_finite(moved)) {
            out.push_back(moved);
        }
    }
}

}  // namespace sinew::detail
