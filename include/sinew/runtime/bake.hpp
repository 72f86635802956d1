#pragma once

#include <sinew/core/model.hpp>

#include <functional>

/// @file
/// Baking a clip to keys. For `.sinew` files, see <sinew/readers/baked/baked.hpp>.

namespace sinew {

class PhysicsEngine;

struct BakeKeysOptions {
    /// The metres in model space by which a bone, or a vertex that follows it, may stray at any moment.
    /// Each morph may add as much again. At least 0.00001.
    float tolerance = 0.0005F;
    const PhysicsEngine* physics = nullptr;  ///< Null: bodies are not simulated.
    bool springs = false;                    ///< Whether the rig's springs swing.
    FormulaHost* formula_host = nullptr;     ///< Answers the queries of formulas.
    /// The seconds to bake of a clip that moves and never ends.
    float endless_duration = 10.0F;
    /// Is told the share that is done, which rises to 1. Returning false ends the call with `Code::cancelled`.
    std::function<bool(float share)> on_progress{};
    Limits limits{};  ///< `max_unpacked_bytes` bounds the samples that are held, and `max_bake_work` the time.
};

/// An ordinary clip of absolute curves for each bone's translation, rotation and scale and each morph's final
/// weight, in which `model` moves without its rig as it does with it when it plays `clip`. Curves that are already
/// like that, and that the rig leaves alone, are kept exactly. So are events, the camera, and the channels of
/// sections, materials, numbers and the model's visibility.
///
/// Warns of what the clip names in vain, and where the tolerance can't be met. Fails on more than an hour.
[[nodiscard]] SINEW_API Result<ClipPtr> bake_keys(const ClipPtr& clip, const ModelPtr& model,
                                                  const BakeKeysOptions& options = {});

}  // namespace sinew
