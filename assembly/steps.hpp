#pragma once

#include "assembly/piece.hpp"

// The steps that bring a piece into the draft, in their order. Each throws a Failure.

namespace sinew::detail {

/// Decides which triangles and vertices stay, and so which palette entries and bones matter.
void choose_surface(Piece& piece);

/// Decides which of a garment's bones become the body's.
void match_bones(Piece& piece, const Draft& draft);

/// Refuses, or finds corrections for, shared bones that were bound elsewhere than the body's.
void fit_to_body(Piece& piece, const Draft& draft);

/// Refuses, or warns of, shared bones that move in another way in the garment than in the body.
void check_motion_rules(const Piece& piece, const Draft& draft);

void add_bones(Piece& piece, Draft& draft);
void add_materials(Piece& piece, Draft& draft);
void add_vertices(Piece& piece, Draft& draft);
void add_sections(Piece& piece, Draft& draft);
void add_rules(Piece& piece, Draft& draft);
void add_springs(Piece& piece, Draft& draft);
void add_bodies(Piece& piece, Draft& draft);
void add_morphs(Piece& piece, Draft& draft);
void add_clips(const Piece& piece, Draft& draft);

/// The draft's bone whose frame is that of the piece's bone, so that what is given in that frame can stay as it
/// is. Under a rebound bone this adds one. For none, the piece's origin.
[[nodiscard]] BoneIndex frame_of(BoneIndex bone, Piece& piece, Draft& draft);

}  // namespace sinew::detail
