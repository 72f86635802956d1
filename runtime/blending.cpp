#include <sinew/runtime/blending.hpp>

#include "runtime/kernels/kernels.hpp"
#include "runtime/pose_access.hpp"

#include <array>
#include <cmath>

namespace sinew {

using detail::PoseAccess;

void blend(std::span<const WeightedPose> inputs, Pose& out) noexcept {
    float total = 0.0F;
    bool uses_rare_rows = false;
    for (const WeightedPose& input : inputs) {
        if (input.weight > 0.0F) {
            assert(&PoseAccess::layout(*input.pose) == &PoseAccess::layout(out));
            total += input.weight;
            uses_rare_rows = uses_rare_rows || PoseAccess::uses_rare_rows(*input.pose);
        }
    }
    if (!std::isnormal(total)) {
        out.reset();
        return;
    }
    // The kernel also has to overwrite rare rows that only the output has used.
    PoseAccess::set_uses_rare_rows(out, uses_rare_rows || PoseAccess::uses_rare_rows(out));
    detail::kernels::blend_poses(inputs, 1.0F / total, out);
    PoseAccess::set_uses_rare_rows(out, uses_rare_rows);
}

void blend(const Pose& first, const Pose& second, float share, Pose& out) noexcept {
    blend(std::array{WeightedPose{&first, 1.0F - share}, WeightedPose{&second, share}}, out);
}

void apply_layer(const Pose& layer, const LayerOptions& options, Pose& pose) noexcept {
    assert(&PoseAccess::layout(layer) == &PoseAccess::layout(pose));
    assert(options.mask == nullptr || &PoseAccess::layout(*options.mask) == &PoseAccess::layout(pose));
    if (options.weight > 0.0F && std::isfinite(options.weight) && PoseAccess::has_written_channels(layer)) {
        PoseAccess::set_uses_rare_rows(pose, PoseAccess::uses_rare_rows(pose) || PoseAccess::uses_rare_rows(layer));
        detail::kernels::apply_layer(layer, options, pose);
    }
}

}  // namespace sinew
