#include "readers/mmd/pmx_sections.hpp"

#include <array>

namespace sinew::detail::mmd {
namespace {

enum class SkinKind : std::uint8_t { one_bone, two_bones, four_bones, spherical, dual_quaternion };

PaletteIndex read_entry(PmxInput& input) { return PaletteIndex{input.read_bone().value()}; }

void set_blend(Vertices& vertices, std::size_t vertex, SkinBlend blend) {
    // Most models blend linearly throughout, so the list is made on first need.
    vertices.blends.resize(vertices.size(), SkinBlend::linear);
    vertices.blends[vertex] = blend;
}

SphericalCenters read_centers(PmxInput& input, float first_weight) {
    const glm::vec3 center = input.read_position();
    const glm::vec3 first = input.read_position();
    const glm::vec3 second = input.read_position();
    const glm::vec3 mean = first_weight * first + (1.0F - first_weight) * second;
    return {center, center + 0.5F * (first - mean), center + 0.5F * (second - mean)};
}

void read_skin(PmxInput& input, std::size_t vertex, Vertices& vertices, VertexReader& reader) {
    const auto kind = input.read<SkinKind>();
    if (kind == SkinKind::one_bone) {
        reader.add_influences(Influence{read_entry(input), 1.0F});
    } else if (kind == SkinKind::two_bones || kind == SkinKind::spherical) {
        const std::array entries{read_entry(input), read_entry(input)};
        const float weight = input.read_finite();
        const std::size_t count =
            reader.add_influences(Influence{entries[0], weight}, Influence{entries[1], 1.0F - weight});
        if (kind == SkinKind::spherical) {
            set_blend(vertices, vertex, count == 2 ? SkinBlend::spherical : SkinBlend::linear);
            vertices.spherical.resize(vertices.size());
            vertices.spherical[vertex] = read_centers(input, weight);
        }
    } else if (kind == SkinKind::four_bones || kind == SkinKind::dual_quaternion) {
        const std::array entries{read_entry(input), read_entry(input), read_entry(input), read_entry(input)};
        const auto weights = input.read_finite<glm::vec4>();
        reader.add_influences(Influence{entries[0], weights[0]}, Influence{entries[1], weights[1]},
                              Influence{entries[2], weights[2]}, Influence{entries[3], weights[3]});
        if (kind == SkinKind::dual_quaternion) {
            set_blend(vertices, vertex, SkinBlend::dual_quaternion);
        }
    } else {
        input.reject(1, Code::malformed, concat("skinning kind ", static_cast<int>(kind), " is not one of 0 to 4"));
    }
}

}  // namespace

WeightSurvey read_vertices(PmxInput& input, Vertices& vertices) {
    const std::size_t extra_size = input.header().extra_uv_sets * sizeof(glm::vec4) + sizeof(float);
    VertexReader reader{input, extra_size + 1 + input.header().bone_width, vertices};
    const std::size_t count = vertices.size();
    vertices.extra_uvs.resize(input.header().extra_uv_sets);
    for (std::vector<glm::vec4>& set : vertices.extra_uvs) {
        set.resize(count);
    }
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        reader.read_start(vertex);
        for (std::vector<glm::vec4>& set : vertices.extra_uvs) {
            set[vertex] = input.read_finite<glm::vec4>();
        }
        read_skin(input, vertex, vertices, reader);
        reader.set_outline_scale(vertex, input.read_finite());
    }
    return reader.finish();
}

}  // namespace sinew::detail::mmd
