#pragma once

#include <sinew/core/layering.hpp>
#include <sinew/runtime/pose.hpp>

#include <memory_resource>
#include <span>
#include <vector>

namespace sinew {

struct WeightedPose {
    const Pose* pose = nullptr;
    float weight = 0.0F;
};

/// Writes the weighted mean of poses of one model; rotations are summed on the short arc and
/// normalised. Weights are relative, and only positive ones count; with none, `out` is reset.
/// `out` may be one of the inputs. Allocates nothing.
SINEW_API void blend(std::span<const WeightedPose> inputs, Pose& out) noexcept;

/// Blends two poses: `first` at share 0, `second` at share 1.
SINEW_API void blend(const Pose& first, const Pose& second, float share, Pose& out) noexcept;

/// A mask laid out for one model, which it doesn't need to last. Immutable, so any thread may read it.
class SINEW_API BoundMask {
public:
    /// `memory` must outlive it; null is the default resource.
    BoundMask(const Model& model, const Mask& mask, std::pmr::memory_resource* memory = nullptr);

    /// The weight of one channel. `index` is the bone, morph or other item that the property belongs to.
    [[nodiscard]] float weight(Property property, std::size_t index = 0) const noexcept;

    /// The places in `Mask::rules` of those whose target the model lacks.
    [[nodiscard]] std::span<const std::size_t> unmatched_rules() const noexcept { return unmatched_rules_; }

private:
    friend struct detail::PoseAccess;

    std::shared_ptr<const detail::PoseLayout> layout_;
    std::pmr::vector<float> weights_;  // A pose's row of bones, then its row of numbers.
    std::pmr::vector<std::size_t> unmatched_rules_;
};

struct LayerOptions {
    float weight = 1.0F;  ///< 0 to 1; `add` also takes more.
    LayerMode mode = LayerMode::override;
    const BoundMask* mask = nullptr;  ///< Of the same model. Null: 1 for every channel.
};

/// Lays the written channels of `layer` over `pose`, which is of the same model. Allocates nothing.
SINEW_API void apply_layer(const Pose& layer, const LayerOptions& options, Pose& pose) noexcept;

}  // namespace sinew
