#include "assembly/steps.hpp"

#include <algorithm>
#include <array>

namespace sinew::detail {
namespace {

/// A shared bone that fits uses the body's entry, so that both are skinned alike to the last bit.
std::vector<PaletteIndex> add_palette(const Piece& piece, Draft& draft) {
    const std::vector<PaletteEntry>& palette = piece.model().palette();
    std::vector<PaletteIndex> of_body(palette.size());
    std::vector<PaletteIndex> places =
        carry_over<PaletteIndex>(piece, palette, draft.parts.palette, [&](PaletteEntry& entry, std::size_t index) {
            const BoneIndex bone = entry.bone;
            entry.bone = bone.valid() ? piece.map.bones[bone] : piece.origin;
            if (!piece.is_shared(bone)) {
                return !piece.left_out(bone);
            }
            if (const std::optional<glm::mat4>& correction = piece.corrections[bone]) {
                entry.inverse_bind = *correction * entry.inverse_bind;
            }
            const Binds::Match match = draft.body_binds.nearest(entry.bone, entry.inverse_bind);
            of_body[index] = match.difference <= draft.settings.bind_tolerance ? match.entry : PaletteIndex{};
            return piece.skin.entries[index] && !of_body[index].valid();
        });
    for (std::size_t index = 0; index < places.size(); ++index) {
        places[index] = places[index].valid() ? places[index] : of_body[index];
    }
    return places;
}

/// Appends to optional lists, of which the pool or the piece may lack any.
struct Appender {
    std::size_t before = 0;
    std::span<const VertexIndex> kept;

    template <class Attribute>
    void operator()(const std::vector<Attribute>& from, std::vector<Attribute>& to, const Attribute& absent) const {
        if (from.empty() && to.empty()) {
            return;
        }
        to.resize(before + kept.size(), absent);
        for (std::size_t index = 0; index < kept.size() && !from.empty(); ++index) {
            to[before + index] = from[kept[index]];
        }
    }
};

void append_attributes(const Vertices& from, std::span<const VertexIndex> kept, Vertices& to) {
    const Appender append{to.size(), kept};
    append(from.positions, to.positions, glm::vec3{0.0F});
    append(from.normals, to.normals, glm::vec3{0.0F});
    append(from.tangents, to.tangents, glm::vec4{0.0F});
    append(from.uvs, to.uvs, glm::vec2{0.0F});
    append(from.colors, to.colors, glm::vec4{1.0F});
    append(from.outline_scales, to.outline_scales, 1.0F);
    append(from.blends, to.blends, SkinBlend::linear);
    append(from.spherical, to.spherical, SphericalCenters{});
    const std::vector<glm::vec4> no_set;
    to.extra_uvs.resize(std::max(to.extra_uvs.size(), from.extra_uvs.size()));
    for (std::size_t set = 0; set < to.extra_uvs.size(); ++set) {
        to.extra_uvs[set].resize(to.size(), glm::vec4{0.0F});  // Materials may name a set that no kept vertex had.
        append(set < from.extra_uvs.size() ? from.extra_uvs[set] : no_set, to.extra_uvs[set], glm::vec4{0.0F});
    }
}

}  // namespace

void add_vertices(Piece& piece, Draft& draft) {
    const Vertices& from = piece.model().mesh().vertices;
    Vertices& to = draft.parts.mesh.vertices;
    std::vector<VertexIndex> kept;
    piece.map.vertices.assign(from.size(), no_vertex);
    for (VertexIndex vertex = 0; vertex < from.size(); ++vertex) {
        if (piece.keeps_vertex[vertex]) {
            piece.map.vertices[vertex] = static_cast<VertexIndex>(to.size() + kept.size());
            kept.push_back(vertex);
        }
    }
    check_limit(to.size() + kept.size(), draft.limits.max_vertices, "vertices", "max_vertices", piece.place());
    // Every vertex gets each UV set that any has.
    const std::size_t uvs = std::max(to.extra_uvs.size(), from.extra_uvs.size()) * (to.size() + kept.size());
    draft.spend((uvs - to.extra_uvs.size() * to.size()) * sizeof(glm::vec4), piece);
    append_attributes(from, kept, to);

    const std::vector<PaletteIndex> entries = add_palette(piece, draft);
    std::array<Influence, max_influences> moved{};
    for (const VertexIndex vertex : kept) {
        const std::span<const Influence> influences = from.influences[vertex];
        std::ranges::transform(influences, moved.begin(), [&entries](const Influence& influence) {
            return Influence{entries[influence.entry], influence.weight};
        });
        to.influences.push_back(std::span{moved}.first(influences.size()));
    }
}

}  // namespace sinew::detail
