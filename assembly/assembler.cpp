#include "assembly/steps.hpp"
#include "src/check.hpp"
#include "src/repair/steps.hpp"

#include <algorithm>

namespace sinew {
namespace detail {
namespace {

template <class IndexType>
std::vector<IndexType> unmoved(std::size_t count) {
    std::vector<IndexType> places;
    places.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        places.emplace_back(index);
    }
    return places;
}

Piece start_piece(const RequestedPiece& requested) {
    Piece piece{requested};
    piece.map.name = piece.name();
    piece.map.source = piece.source->key;
    const std::size_t bone_count = piece.model().skeleton().size();
    piece.shared.resize(bone_count);
    piece.corrections.resize(bone_count);
    piece.frames.resize(bone_count);
    choose_surface(piece);
    return piece;
}

void add_surface(Piece& piece, Draft& draft) {
    add_bones(piece, draft);
    add_materials(piece, draft);
    add_vertices(piece, draft);
    add_sections(piece, draft);
}

/// Only its vertices and sections move, so its rig and clips are taken as they are.
void add_body(Piece& piece, Draft& draft) {
    const Model& body = piece.model();
    add_surface(piece, draft);
    draft.parts.rig = body.rig();
    draft.parts.clips = body.clips();
    draft.parts.numbers = body.numbers();
    draft.parts.metadata = body.metadata();
    piece.map.anchors = unmoved<AnchorIndex>(body.rig().anchors.size());
    piece.bodies = unmoved<BodyIndex>(body.rig().bodies.size());
    add_morphs(piece, draft);
}

/// A part's terms and credits bind the whole, so they join the body's.
void add_metadata(const Piece& piece, Metadata& to) {
    const Metadata& from = piece.model().metadata();
    const auto join = [&piece](const std::string& added, std::string& text) {
        const bool is_new = text.find(added) == std::string::npos;
        text += is_new ? concat(text.empty() ? "" : "\n\n", piece.name(), ": ", added) : "";
        return is_new;
    };
    join(from.credits, to.credits);
    if (join(from.terms, to.terms)) {
        to.terms_bytes.clear();
    }
    for (const Record& record : from.records) {
        to.records.push_back({concat(piece.name(), '/', record.key), record.value});
    }
    carry_over(piece, from.display_groups, to.display_groups, [&piece](DisplayGroup& group, std::size_t /*index*/) {
        keep_adapted(group.bones,
                     [&piece](BoneIndex& bone) { return piece.owns(bone) && remap(bone, piece.map.bones); });
        keep_adapted(group.morphs, [&piece](MorphIndex& morph) { return remap(morph, piece.map.morphs); });
        return !group.bones.empty() || !group.morphs.empty();
    });
}

void add_part(Piece& piece, Draft& draft) {
    if (!piece.part->mount) {
        match_bones(piece, draft);
        fit_to_body(piece, draft);
        check_motion_rules(piece, draft);
    }
    add_surface(piece, draft);
    add_rules(piece, draft);
    add_springs(piece, draft);
    add_bodies(piece, draft);
    add_morphs(piece, draft);
    add_clips(piece, draft);
    add_metadata(piece, draft.parts.metadata);
}

/// The builder has reordered the vertices, and says where each was.
void follow_vertices(Assembly& assembly) {
    const std::vector<VertexIndex>& old_places = assembly.model->mesh().vertices.source_indices;
    std::vector<VertexIndex> new_places(old_places.size());
    for (VertexIndex vertex = 0; vertex < old_places.size(); ++vertex) {
        new_places[old_places[vertex]] = vertex;
    }
    for (PieceMap& piece : assembly.pieces) {
        for (VertexIndex& vertex : piece.vertices) {
            vertex = vertex == no_vertex ? vertex : new_places[vertex];
        }
    }
}

/// Building again keeps the order of vertices, as it is sorted already.
void weld_pieces(Assembly& assembly, const Draft& draft) {
    std::vector<std::uint32_t> owners(assembly.model->mesh().vertices.size());
    for (std::uint32_t piece = 0; piece < assembly.pieces.size(); ++piece) {
        for (const VertexIndex vertex : assembly.pieces[piece].vertices) {
            if (vertex != no_vertex) {
                owners[vertex] = piece;
            }
        }
    }
    // Pieces are weighted and morphed apart from each other, so a seam is welded however its sides move.
    const RepairOptions options{.weld_distance = draft.settings.weld_distance,
                                .weld_angle = draft.settings.weld_angle,
                                .weld_moving_apart = true};
    ModelBuilder parts = assembly.model->edit();
    parts.mesh.vertices.normals = welded_normals(*assembly.model, options, owners);
    assembly.model = draft.report.take(std::move(parts).build(draft.limits));
}

}  // namespace

AssemblyPtr assemble(const Request& request, const Limits& limits, Report& report) {
    const ItemCheck check{"settings"};
    check.not_negative(request.settings.bind_tolerance, "bind_tolerance");
    check.not_negative(request.settings.weld_distance, "weld_distance");
    check.not_negative(request.settings.weld_angle, "weld_angle");

    Draft draft{request.pieces.front().model(), request.settings, limits, report};
    auto assembly = std::make_shared<Assembly>();
    for (const RequestedPiece& requested : request.pieces) {
        Piece piece = start_piece(requested);
        piece.is_body() ? add_body(piece, draft) : add_part(piece, draft);
        check_limit(draft.parts.bones.size(), limits.max_bones, "bones", "max_bones", piece.place());
        assembly->pieces.push_back(std::move(piece.map));
    }
    assembly->model = report.take(std::move(draft.parts).build(limits));
    follow_vertices(*assembly);
    if (request.settings.weld_normals) {
        weld_pieces(*assembly, draft);
    }
    return assembly;
}

}  // namespace detail

const PieceMap* Assembly::find_part(std::string_view name) const noexcept {
    const auto found = std::ranges::find(pieces, name, &PieceMap::name);
    return found == pieces.end() || found == pieces.begin() ? nullptr : &*found;
}

Result<AssemblyPtr> assemble(const Outfit& outfit, std::span<const Source> sources, const Limits& limits) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        return detail::assemble(detail::make_request(outfit, sources, report), limits, report);
    });
}

}  // namespace sinew
