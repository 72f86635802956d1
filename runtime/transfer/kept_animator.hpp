#pragma once

#include "runtime/animation/saving.hpp"
#include "runtime/transfer/pairing.hpp"

namespace sinew::detail {

/// Holds a clip, unless that is the model's own.
struct KeptClip {
    ClipPtr foreign{};
    std::size_t own_index = 0;
};

/// An animator's state without its model. Unlike a `SavedState` it holds what bytes can't: machines, drivers,
/// timelines and the host's clips.
struct KeptAnimator {
    Names own_clips{};
    std::vector<std::pair<std::string, KeptClip>> library{};
    RootMotionOptions root_motion{};
    Names bones{};         ///< Only if there is root motion.
    SavedState numbers{};  ///< Without layers.
    std::uint64_t jump_count = 0;
    std::vector<Layer> layers{};  ///< Their motions are bound to no model, and can't be played.

    // Of the last frame, which the host may not have read yet.
    std::vector<FiredEvent> events{};
    RootMotion travel{};
};

[[nodiscard]] KeptAnimator keep(const Layers& layers, const AnimationContext& context);

/// Fills the layers and the context of a new animator.
void resume(const KeptAnimator& kept, Layers& layers, AnimationContext& context, Report& report);

}  // namespace sinew::detail
