#pragma once

#include <cstdint>

namespace sinew {

/// The most that input may ask for. Each is checked before the memory is spent, and the error
/// names the field to raise.
struct Limits {
    std::uint64_t max_file_bytes = 1ULL << 30U;
    /// All that one load decodes or expands: archives, accessors, instanced meshes, keys.
    std::uint64_t max_unpacked_bytes = 2ULL << 30U;
    std::uint32_t max_vertices = 1U << 24U;
    std::uint32_t max_bones = 65'535;
    std::uint32_t max_image_side = 16'384;  ///< Pixels.
    std::uint32_t max_depth = 256;          ///< Nesting of JSON and of formulas.
    /// The bytes that a load or an image may unpack to for each byte of its files, which count as 1 MiB if they are
    /// less. So a small file can't ask for much.
    std::uint32_t max_expansion = 256;
    /// What a model's rig may cost in one update at worst, where it is a product: IK iterations times links, rules
    /// times their bones' depth, physics steps times bodies or colliders. A unit is about one visit to a bone.
    std::uint64_t max_rig_work = 1ULL << 26U;
    /// What baking or retargeting one clip may cost: the moments that are sampled, times the tracks and the rig's work.
    std::uint64_t max_bake_work = 1ULL << 31U;
};

}  // namespace sinew
