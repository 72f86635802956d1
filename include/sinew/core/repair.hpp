#pragma once

#include <sinew/core/model.hpp>

namespace sinew {

struct RepairOptions {
    bool weld_normals = true;
    /// Vertices this near each other at rest, in metres, are at one position.
    float weld_distance = 1e-4F;
    /// Normals more radians apart than this keep their edge. The default is 75 degrees.
    float weld_angle = 1.30899694F;
    /// Also welds vertices that touch at rest but that bones or morphs can move apart, such as lips.
    bool weld_moving_apart = false;
    /// Replaces the tangents with ones in the MikkTSpace convention.
    bool make_tangents = true;
    Limits limits{};
};

/// A copy of the model without seams. Vertices at one position get one normal, across sections and
/// separate meshes; then tangents are made, and a vertex is split where its tangent frame changes
/// hand. The copies keep its normal, weights and morph offsets. Vertex indices change; no other does.
[[nodiscard]] SINEW_API Result<ModelPtr> repair_mesh(const Model& model, const RepairOptions& options = {});

}  // namespace sinew
