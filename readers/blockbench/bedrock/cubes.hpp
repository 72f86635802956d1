#pragma once

#include "readers/blockbench/bedrock/bones.hpp"
#include "readers/blockbench/model_writer.hpp"

#include <vector>

namespace sinew::detail::blockbench {

/// A place and its angles in the editor's space, from the game's. Either may be absent.
[[nodiscard]] Pivot read_game_pivot(json::Value origin, json::Value rotation);

/// The faces of all the cubes that a bone draws.
[[nodiscard]] std::vector<Polygon> bone_polygons(const StatedBone& bone, FaceTexture texture, const Limits& limits);

}  // namespace sinew::detail::blockbench
