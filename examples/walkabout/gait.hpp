#pragma once

#include <sinew/core/clip_library.hpp>
#include <sinew/runtime/humanoid.hpp>

namespace walkabout {

/// One cycle of a clip that stays on the spot.
struct Stride {
    float length = 1.0F;  ///< How far the body must go for its planted feet to stand still, in the model's metres.
    float seconds = 1.0F;

    [[nodiscard]] float speed() const noexcept { return length / seconds; }
};

/// How a character gets about.
struct Gait {
    sinew::ClipLibrary clips{};  ///< "idle", "walk", "run" and "jump".
    Stride walk{};
    Stride run{};
};

/// Fails on a model that is no humanoid, or that goes on all fours.
[[nodiscard]] sinew::Result<sinew::Humanoid> as_biped(const sinew::ModelPtr& model);

/// The turn about +Y after which the humanoid faces +Z.
[[nodiscard]] glm::quat turn_to_front(const sinew::Humanoid& humanoid);

/// The model's own idle, walk and run if it has all three, and they stay on the spot. Otherwise the sample's,
/// retargeted. The jump is always the sample's.
[[nodiscard]] Gait find_gait(const sinew::Humanoid& humanoid);

/// A copy of the model whose feet are planted on the ground, if it has knees and feet.
[[nodiscard]] sinew::ModelPtr with_planted_feet(const sinew::Humanoid& humanoid);

/// The sample, with her motion files as her own clips.
[[nodiscard]] sinew::ModelPtr load_sample();

}  // namespace walkabout
