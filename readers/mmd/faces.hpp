#pragma once

#include "readers/mmd/input.hpp"

#include <sinew/core/mesh.hpp>

#include <vector>

namespace sinew::detail::mmd {

/// Reads clockwise triangles, stored as indices of `width` bytes, as counter-clockwise ones.
[[nodiscard]] std::vector<VertexIndex> read_faces(Input& input, std::size_t width);

/// Lays the sections, which hold only the file's counts, over the indices, and removes the
/// triangles that can't be drawn.
void repair_faces(Mesh& mesh, Report& report);

}  // namespace sinew::detail::mmd
