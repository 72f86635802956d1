#pragma once

#include "readers/blockbench/editor_space.hpp"

#include <sinew/core/channel.hpp>

#include <vector>

namespace sinew::detail::blockbench {

/// What a key claims of a load's budget, in a list that grows by doubling.
inline constexpr std::uint64_t keyframe_cost = 2 * sizeof(Keyframe);

/// One track of a bone as the editor holds it, whichever file it came from.
struct Track {
    Property property = Property::translation;  ///< Or `euler`, or `scale`.
    /// In any order, in units and degrees. A key's `segment` is its own kind, which also bears on the
    /// segment before it, and its `easing` is that of the segment before it.
    std::vector<Keyframe> keys{};
    bool game_signs = false;  ///< Position X and rotation X and Y are negated, as Bedrock has them.
    bool loops = false;
    bool slerp = false;   ///< Rotations are joined as quaternions.
    float weight = 1.0F;  ///< The share of each key's distance from the rest pose that is played.
};

/// Keys of one time keep their order.
void sort_by_time(std::vector<Keyframe>& keys);

/// The track in Sinew's space, with the editor's choice of curve for each segment.
[[nodiscard]] Channel to_channel(Track track, Target target, const EditorSpace& space);

}  // namespace sinew::detail::blockbench
