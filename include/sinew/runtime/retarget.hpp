#pragma once

#include <sinew/core/limits.hpp>
#include <sinew/runtime/humanoid.hpp>

namespace sinew {

struct RetargetOptions {
    /// Where a foot of the source is on the floor, puts the target's there too: by moving the hips up or down
    /// and, if that is not enough, by bending a knee.
    bool correct_feet = false;
    Limits limits{};  ///< `max_unpacked_bytes` bounds the keys that are made, and `max_bake_work` the time.
};

/// An ordinary clip in which `target` moves as `source` does when it plays `clip`, its rig included. The face,
/// gaze, numbers, events and camera come along. Warns of morphs that the target has nothing for.
/// Fails if none of the clip's bones are the source's, or if it is longer than an hour.
[[nodiscard]] SINEW_API Result<ClipPtr> retarget(const ClipPtr& clip, const Humanoid& source, const Humanoid& target,
                                                 const RetargetOptions& options = {});

}  // namespace sinew
