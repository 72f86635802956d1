#pragma once

#include "tests/integration/sample.hpp"

#include <sinew/assembly/assembler.hpp>

#include <limits>
#include <vector>

// Where a part's vertices belong, worked out from its own model and never from the assembled one.

namespace sinew::test {

inline constexpr float fit_tolerance = 0.05e-3F;  // Metres.

inline std::vector<glm::vec3> positions_of(const Instance& instance) {
    std::vector<glm::vec3> positions(instance.model().mesh().vertices.size());
    instance.skin({.positions = {positions.data()}});
    return positions;
}

/// The part alone, with each bone where the body's of that name is.
inline std::vector<glm::vec3> on_bones_of(const Instance& body, const Model& part) {
    std::vector<glm::mat4> palette;
    for (const PaletteEntry& entry : part.palette()) {
        const BoneIndex bone =
            entry.bone.valid() ? body.model().find_bone(part.skeleton()[entry.bone].name) : BoneIndex{};
        palette.push_back(bone.valid() ? body.model_matrices()[bone] * entry.inverse_bind : glm::mat4{0.0F});
    }
    std::vector<glm::vec3> positions(part.mesh().vertices.size());
    skin(part, palette, {}, {.positions = {positions.data()}});
    return positions;
}

/// The part alone, at `offset` from the frame.
inline std::vector<glm::vec3> carried_by(const glm::mat4& frame, const RigidTransform& offset, const Instance& part) {
    std::vector<glm::vec3> positions = positions_of(part);
    for (glm::vec3& position : positions) {
        position = frame * glm::vec4{offset.position + offset.rotation * position, 1.0F};
    }
    return positions;
}

/// The furthest that an assembled vertex is from its expected place. Huge if the piece kept none, or one is lost.
inline float worst_gap(const std::vector<glm::vec3>& assembled, const PieceMap& piece,
                       const std::vector<glm::vec3>& expected) {
    constexpr float huge = std::numeric_limits<float>::max();
    float worst = -1.0F;
    for (std::size_t vertex = 0; vertex < expected.size(); ++vertex) {
        if (piece.vertices.at(vertex) != no_vertex) {
            const float gap = glm::distance(assembled.at(piece.vertices[vertex]), expected[vertex]);
            worst = std::max(worst, std::isnan(gap) ? huge : gap);
        }
    }
    return worst < 0.0F ? huge : worst;
}

/// The corners of the triangles in sections of that name.
inline std::vector<VertexIndex> corners_of(const Model& model, std::string_view section_name) {
    std::vector<VertexIndex> corners;
    for (const Section& section : model.mesh().sections) {
        if (section.name == section_name) {
            const auto first = model.mesh().indices.begin() + section.first_index;
            corners.insert(corners.end(), first, first + section.index_count);
        }
    }
    return corners;
}

}  // namespace sinew::test
