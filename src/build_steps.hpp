#pragma once

#include <sinew/core/model.hpp>

// The steps of `ModelBuilder::build`. Each throws a Failure at the first fault.

namespace sinew::detail {

/// Checks textures and materials.
void check_materials(const ModelBuilder& parts);

/// Checks the rig, and normalises its axes and rotations.
void build_rig(Rig& rig, const Skeleton& skeleton);

/// The same for its chains, closures, pins and foot placement.
void build_ik(Rig& rig, const Skeleton& skeleton);

/// The same for its springs and colliders.
void build_springs(Rig& rig, const Skeleton& skeleton);

/// Checks the morphs against everything that they name, and normalises their rotations.
void check_morphs(ModelBuilder& parts, const Skeleton& skeleton);

/// Checks each vertex's influences, drops those without weight, joins repeated ones and normalises the rest.
void build_influences(InfluenceTable& influences, std::size_t palette_size);

/// Checks the palette and the mesh, and fills in what is optional.
void build_mesh(ModelBuilder& parts, const Skeleton& skeleton, const Limits& limits);

/// Brings vertices with the same blend and bones together, so that skinning can take them in
/// blocks. Indices and morphs follow.
void sort_vertices(ModelBuilder& parts);

}  // namespace sinew::detail
