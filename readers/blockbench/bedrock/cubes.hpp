#pragma once

#include "readers/blockbench/bedrock/bones.hpp"
#include "readers/blockbench/model_writer.hpp"

#include <vector>

namespace sinew::detail::blockbench {

/// A place and its angles in the editor's space, from the game's. Either may be absent.
[[nodiscard]] Pivot read_game_pivot(json::Value origin, json::Value rotation);

/// A bone's cubes, in the editor's space.
struct BoneCubes {
    std::vector<Polygon> polygons{};
    std::vector<Box> boxes{};  ///< If they are wanted: also of the cubes that are never drawn.
};

[[nodiscard]] BoneCubes read_bone_cubes(const StatedBone& bone, FaceTexture texture, bool wants_boxes,
                                        const Limits& limits);

}  // namespace sinew::detail::blockbench
