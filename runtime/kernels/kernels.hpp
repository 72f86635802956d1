#pragma once

#include "runtime/pose_access.hpp"

#include <sinew/runtime/blending.hpp>
#include <sinew/runtime/matrices.hpp>
#include <sinew/runtime/skinning.hpp>

#include <array>
#include <span>

// The vector code. Each function is compiled for several instruction sets, and runs the best that
// the processor has. Only the files of this folder see Highway.

namespace sinew::detail {
struct SkinPlan;
struct Track;
struct Tracks;
}  // namespace sinew::detail

namespace sinew::detail::kernels {

/// Writes each track's value at `seconds` to its place among a pose's `values`.
void sample_tracks(const Tracks& tracks, double seconds, float* values) noexcept;

/// The same for a single track that is no rotation.
void sample_numbers(const Track& track, Interpolation interpolation, double seconds, float* values) noexcept;

/// These two work on the rare rows if the output uses them. `scale` makes the weights sum to 1.
void blend_poses(std::span<const WeightedPose> inputs, float scale, Pose& out) noexcept;
void apply_layer(const Pose& layer, const LayerOptions& options, Pose& pose) noexcept;

/// Writes the rotations of the slots from `first`, a multiple of `max_lanes`, with their Euler
/// angles taken in, as four aligned rows `stride` apart.
void resolve_euler(const Pose& pose, Slot first, Slot last, float* rotations, std::size_t stride) noexcept;

/// Writes the model matrices of a range of slots, whose parents' are ready. Their rotations come
/// from four rows `stride` apart, which can be read `max_lanes` past their end.
void compose_matrices(const Pose& pose, Slot first, Slot last, const float* rotations, std::size_t stride,
                      glm::mat4* out) noexcept;

/// The same for all slots, ignoring the pose's rare rows.
inline void compose_matrices(const Pose& pose, glm::mat4* out) noexcept {
    const PoseLayout& layout = PoseAccess::layout(pose);
    compose_matrices(pose, 0, layout.bone_count, PoseAccess::row(pose, Property::rotation), layout.stride, out);
}

void multiply_palette(std::span<const PaletteEntry> entries, const glm::mat4* model_matrices, glm::mat4* out) noexcept;

/// Moves each element that share of the way to its like among `goals`.
void mix_matrices(std::span<glm::mat4> matrices, const glm::mat4* goals, float share) noexcept;

/// One call of `skin`. Every stride is given.
struct SkinJob {
    const SkinPlan& plan;
    const glm::mat4* palette = nullptr;
    VertexStream positions{};
    VertexStream normals{};
    VertexStream tangents{};
    bool keeps_angles = true;  ///< If not, normals need the inverse transpose.

    /// A palette entry as a dual quaternion. Neighbouring blocks ask for the same few.
    [[nodiscard]] const DualQuaternion& dual_quaternion(std::uint32_t entry) noexcept {
        Converted& slot = converted[entry % converted.size()];
        if (slot.entry != entry) {
            slot = {entry, to_dual_quaternion(palette[entry])};
        }
        return slot.value;
    }

    struct Converted {
        std::uint32_t entry = UINT32_MAX;
        DualQuaternion value{};
    };
    std::array<Converted, 32> converted{};
};

/// Skins one chunk of the plan from its `attributes`, which may be a morphed copy. `blocks` has a bit
/// for each of its blocks that is wanted.
void skin_chunk(SkinJob& job, std::size_t chunk, const float* attributes, std::uint32_t blocks) noexcept;

}  // namespace sinew::detail::kernels
