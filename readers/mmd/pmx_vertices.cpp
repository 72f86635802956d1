#include "readers/mmd/pmx_sections.hpp"

namespace sinew::detail::mmd {
namespace {

enum class SkinKind : std::uint8_t { one_bone, two_bones, four_bones, spherical, dual_quaternion };

PaletteIndex read_entry(PmxInput& input) { return PaletteIndex{input.read_bone().value()}; }

Slots read_slots(PmxInput& input, SkinKind kind) {
    Slots read;
    auto& slots = read.slots;
    slots[0] = {read_entry(input), 1.0F};
    if (kind == SkinKind::one_bone) {
        read.size = 1;
    } else if (kind == SkinKind::two_bones || kind == SkinKind::spherical) {
        slots[1].entry = read_entry(input);
        slots[0].weight = input.read_finite();
        slots[1].weight = 1.0F - slots[0].weight;
        read.size = 2;
    } else {
        for (std::size_t slot = 1; slot < slots.size(); ++slot) {
            slots[slot].entry = read_entry(input);
        }
        for (Influence& slot : slots) {
            slot.weight = input.read_finite();
        }
        read.size = 4;
    }
    return read;
}

SphericalCenters read_centers(PmxInput& input, const Slots& read) {
    const glm::vec3 center = input.read_position();
    const glm::vec3 first = input.read_position();
    const glm::vec3 second = input.read_position();
    const glm::vec3 mean = read.slots[0].weight * first + read.slots[1].weight * second;
    return {center, center + 0.5F * (first - mean), center + 0.5F * (second - mean)};
}

void read_skin(PmxInput& input, std::size_t vertex, Vertices& vertices, VertexReader& reader) {
    const auto kind = input.read<SkinKind>();
    if (kind > SkinKind::dual_quaternion) {
        input.reject(1, Code::malformed, concat("skinning kind ", static_cast<int>(kind), " is not one of 0 to 4"));
    }
    const Slots read = read_slots(input, kind);
    reader.add_influences(read);
    // Most models blend linearly throughout, so the other lists are made on first need.
    if (kind == SkinKind::spherical) {
        vertices.blends.resize(vertices.size(), SkinBlend::linear);
        vertices.spherical.resize(vertices.size());
        vertices.spherical[vertex] = read_centers(input, read);
        vertices.blends[vertex] = vertices.influences[vertex].size() == 2 ? SkinBlend::spherical : SkinBlend::linear;
    } else if (kind == SkinKind::dual_quaternion) {
        vertices.blends.resize(vertices.size(), SkinBlend::linear);
        vertices.blends[vertex] = SkinBlend::dual_quaternion;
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
