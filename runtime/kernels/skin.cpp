#include "runtime/kernels/kernels.hpp"
#include "runtime/kernels/targets.hpp"
#include "runtime/skin_plan.hpp"

#include <algorithm>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/skin.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/vertex_output.inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::detail::kernels::HWY_NAMESPACE {
namespace {

/// An affine matrix in each lane, by column. Every blend comes down to one.
struct Affine {
    Vector x, y, z, origin;
};

HWY_INLINE Affine broadcast(const glm::mat4& matrix) {
    const auto* const elements = reinterpret_cast<const float*>(&matrix);
    return {all3(elements), all3(elements + 4), all3(elements + 8), all3(elements + 12)};
}

HWY_INLINE Quaternion broadcast(const glm::quat& q) { return {{all(q.x), all(q.y), all(q.z)}, all(q.w)}; }

HWY_INLINE Vector turn(const Affine& matrix, const Vector& v) {
    return mul_add(matrix.z, v.z, mul_add(matrix.y, v.y, matrix.x * v.x));
}

HWY_INLINE Vector move(const Affine& matrix, const Vector& p) {
    return mul_add(matrix.z, p.z, mul_add(matrix.y, p.y, mul_add(matrix.x, p.x, matrix.origin)));
}

/// By the inverse transpose, up to a positive factor.
HWY_INLINE Vector turn_normal(const Affine& matrix, const Vector& normal) {
    const Affine cofactors{cross(matrix.y, matrix.z), cross(matrix.z, matrix.x), cross(matrix.x, matrix.y),
                           matrix.origin};
    return turn(cofactors, normal) * hn::CopySign(all(1.0F), dot(matrix.x, cofactors.x));
}

HWY_INLINE Affine scaled_rotation(const Quaternion& rotation, Floats scale) {
    const Floats zero = all(0.0F);
    return {rotate(rotation, {scale, zero, zero}),
            rotate(rotation, {zero, scale, zero}),
            rotate(rotation, {zero, zero, scale}),
            {zero, zero, zero}};
}

/// One vector of a batch: its palette entries, and its lanes of the batch's rows of weights.
struct Influences {
    std::span<const std::uint32_t> entries;
    const float* rows;
};

HWY_INLINE Affine blend_linear(const glm::mat4* palette, const Influences& influences) {
    Affine sum = broadcast(palette[influences.entries[0]]);
    if (influences.entries.size() == 1) {
        return sum;
    }
    const Floats first = load(influences.rows);
    sum = {sum.x * first, sum.y * first, sum.z * first, sum.origin * first};
    for (std::size_t index = 1; index < influences.entries.size(); ++index) {
        const Floats weight = load(influences.rows + index * max_lanes);
        const Affine next = broadcast(palette[influences.entries[index]]);
        sum = {mul_add(next.x, weight, sum.x), mul_add(next.y, weight, sum.y), mul_add(next.z, weight, sum.z),
               mul_add(next.origin, weight, sum.origin)};
    }
    return sum;
}

Affine blend_spherical(SkinJob& job, const Influences& influences) {
    // Each lane has two entries with weight. Slerp is symmetric, so either may count as the first.
    Quaternion from = zero_quaternion();
    Quaternion to = from;
    Vector center = from.v;
    Floats share = all(0.0F);
    Floats scale = all(0.0F);
    for (std::size_t index = 0; index < influences.entries.size(); ++index) {
        const float* const rows = influences.rows + (3 + 4 * index) * max_lanes;
        const Floats weight = load(rows);
        const Choice is_used = hn::Gt(weight, all(0.0F));
        const DualQuaternion& entry = job.dual_quaternion(influences.entries[index]);
        const Affine matrix = broadcast(job.palette[influences.entries[index]]);
        from = choose(is_used, to, from);
        to = choose(is_used, broadcast(entry.real), to);
        share = hn::IfThenElse(is_used, weight, share);
        scale = mul_add(all(entry.scale), weight, scale);
        center = mul_add(matrix.origin, weight, center) + turn(matrix, load3(rows + max_lanes, max_lanes));
    }
    Affine result = scaled_rotation(slerp(from, to, share), scale);
    result.origin = center - turn(result, load3(influences.rows, max_lanes));
    return result;
}

Affine blend_dual_quaternions(SkinJob& job, const Influences& influences) {
    Quaternion pivot = zero_quaternion();
    for (std::size_t index = 0; index < influences.entries.size(); ++index) {
        const Choice is_first = hn::Eq(load(influences.rows), all(static_cast<float>(index)));
        pivot = choose(is_first, broadcast(job.dual_quaternion(influences.entries[index]).real), pivot);
    }
    Quaternion real = zero_quaternion();
    Quaternion dual = real;
    Floats scale = all(0.0F);
    for (std::size_t index = 0; index < influences.entries.size(); ++index) {
        const DualQuaternion& entry = job.dual_quaternion(influences.entries[index]);
        const Floats weight = load(influences.rows + (1 + index) * max_lanes);
        const Floats signed_weight = signed_towards(pivot, broadcast(entry.real), weight);
        real = mul_add(broadcast(entry.real), signed_weight, real);
        dual = mul_add(broadcast(entry.dual), signed_weight, dual);
        scale = mul_add(all(entry.scale), weight, scale);
    }
    const Floats inverse_length = inverse_sqrt(dot(real, real));
    real = real * inverse_length;
    Affine result = scaled_rotation(real, scale);
    result.origin = (dual * conjugate(real)).v * (inverse_length + inverse_length);
    return result;
}

bool writes_pairs(const SkinJob& job) {
    return job.positions.data != nullptr && job.normals.data == float_at(job.positions.data, sizeof(glm::vec3)) &&
           job.normals.stride == job.positions.stride;
}

const float* block_of(const SkinPlan& plan, const SkinPlan::Batch& batch, const float* chunk) {
    return chunk + batch.block % SkinPlan::blocks_in_chunk * plan.block_size;
}

HWY_INLINE Influences influences_of(const SkinPlan& plan, const SkinPlan::Batch& batch, std::size_t lane) {
    return {{plan.entries.data() + batch.first_entry, batch.entry_count},
            plan.weights.data() + batch.first_row * max_lanes + lane};
}

// Nearly all the work of nearly every call is runs of whole, linear blocks, written as pairs.

/// Blocks of one and the same entry, whose unit normals all change their length alike.
void skin_rigid_run(const SkinJob& job, std::span<const SkinPlan::Batch> run, const float* block) {
    const std::size_t block_size = job.plan.block_size;
    const std::size_t stride = job.positions.stride;
    const Affine matrix = broadcast(job.palette[job.plan.entries[run.front().first_entry]]);
    const Floats inverse_scale = inverse_sqrt(dot(matrix.x, matrix.x));
    const Affine rotation{matrix.x * inverse_scale, matrix.y * inverse_scale, matrix.z * inverse_scale, matrix.origin};
    float* out = float_at(job.positions.data, run.front().block * max_lanes * stride);
    for (std::size_t left = run.size(); left > 0; --left, block += block_size) {
        for (std::size_t lane = 0; lane < max_lanes; lane += lanes, out = float_at(out, lanes * stride)) {
            write_pairs(move(matrix, load3(block + lane, max_lanes)),
                        turn(rotation, load3(block + SkinPlan::normal_row * max_lanes + lane, max_lanes)), out, stride);
        }
    }
}

/// Blends a whole block's matrices, and moves its positions and normals by them. One row at
/// a time leaves registers for all of the block's vectors, so each element is broadcast only once.
/// `Count` is the number of entries, or 0 if only known at run time.
template <std::size_t Count>
HWY_INLINE void blend_block(const glm::mat4* palette, const Influences& influences, const float* block, float* moved) {
    constexpr std::size_t width = std::min<std::size_t>(max_lanes / lanes, 2);
    const std::size_t count = Count != 0 ? Count : influences.entries.size();
    for (std::size_t first = 0; first < max_lanes; first += width * lanes) {
#pragma GCC unroll 3
        for (std::size_t row = 0; row < 3; ++row) {
            std::array<Quaternion, 2> sums{zero_quaternion(), zero_quaternion()};
#pragma GCC unroll 4
            for (std::size_t index = 0; index < count; ++index) {
                const float* const elements = reinterpret_cast<const float*>(palette + influences.entries[index]) + row;
                const Quaternion next{{all(elements[0]), all(elements[4]), all(elements[8])}, all(elements[12])};
#pragma GCC unroll 2
                for (std::size_t part = 0; part < width; ++part) {
                    const Floats weight = load(influences.rows + index * max_lanes + first + part * lanes);
                    sums[part] = index == 0 ? next * weight : mul_add(next, weight, sums[part]);
                }
            }
#pragma GCC unroll 2
            for (std::size_t part = 0; part < width; ++part) {
                const std::size_t lane = first + part * lanes;
                const Vector position = load3(block + lane, max_lanes);
                const Vector& axes = sums[part].v;
                store(
                    mul_add(axes.z, position.z, mul_add(axes.y, position.y, mul_add(axes.x, position.x, sums[part].w))),
                    moved + row * max_lanes + lane);
                store(dot(axes, load3(block + SkinPlan::normal_row * max_lanes + lane, max_lanes)),
                      moved + (3 + row) * max_lanes + lane);
            }
        }
    }
}

/// Blending, normalising and writing a block make one chain of dependent steps, too long for the
/// processor to overlap with the next. So each round does the three for three different blocks.
void skin_blended_run(const SkinJob& job, std::span<const SkinPlan::Batch> run, const float* block) {
    alignas(lane_alignment) std::array<std::array<float, 7 * max_lanes>, 4> moved;
    // Copies, which the compiler can see that no store changes.
    const glm::mat4* const palette = job.palette;
    const std::uint32_t* const entries = job.plan.entries.data();
    const float* const weights = job.plan.weights.data();
    const std::size_t block_size = job.plan.block_size;
    const std::size_t stride = job.positions.stride;

    float* out = float_at(job.positions.data, run.front().block * max_lanes * stride);
    for (std::size_t round = 0; round < run.size() + 2; ++round) {
        if (round < run.size()) {
            const SkinPlan::Batch& batch = run[round];
            const Influences influences{{entries + batch.first_entry, batch.entry_count},
                                        weights + batch.first_row * max_lanes};
            const float* const rest = block + round * block_size;
            switch (batch.entry_count) {
                case 2: blend_block<2>(palette, influences, rest, moved[round % 4].data()); break;
                case 3: blend_block<3>(palette, influences, rest, moved[round % 4].data()); break;
                default: blend_block<0>(palette, influences, rest, moved[round % 4].data());
            }
        }
        for (std::size_t lane = 0; round >= 1 && round <= run.size() && lane < max_lanes; lane += lanes) {
            float* const normals = &moved[(round - 1) % 4][3 * max_lanes + lane];
            const Vector normal = load3(normals, max_lanes);
            store(inverse_sqrt(dot(normal, normal)), normals + 3 * max_lanes);
        }
        for (std::size_t lane = 0; round >= 2 && lane < max_lanes; lane += lanes, out = float_at(out, lanes * stride)) {
            const float* const rows = &moved[(round - 2) % 4][lane];
            write_pairs(load3(rows, max_lanes), load3(rows + 3 * max_lanes, max_lanes) * load(rows + 6 * max_lanes),
                        out, stride);
        }
    }
}

HWY_INLINE void write_vertices(const SkinJob& job, const Affine& matrix, const float* rows, const LaneRange& range) {
    const Vector position = move(matrix, load3(rows, max_lanes));
    const Vector rest_normal = load3(rows + SkinPlan::normal_row * max_lanes, max_lanes);
    const Vector normal = normalize(job.keeps_angles ? turn(matrix, rest_normal) : turn_normal(matrix, rest_normal));
    if (range.last - range.first == lanes && writes_pairs(job)) {
        write_pairs(position, normal, float_at(job.positions.data, range.vertex * job.positions.stride),
                    job.positions.stride);
    } else {
        if (job.positions.data != nullptr) {
            write_attribute<3>(position, position.x, range, job.positions);
        }
        if (job.normals.data != nullptr) {
            write_attribute<3>(normal, normal.x, range, job.normals);
        }
    }
    if (job.tangents.data != nullptr) {
        // A mirror swaps the hand of the tangent frame.
        const Quaternion tangent = load4(rows + SkinPlan::tangent_row * max_lanes, max_lanes);
        const Choice is_mirrored = hn::Lt(dot(matrix.x, cross(matrix.y, matrix.z)), all(0.0F));
        write_attribute<4>(normalize(turn(matrix, tangent.v)),
                           hn::IfThenElse(is_mirrored, hn::Neg(tangent.w), tangent.w), range, job.tangents);
    }
}

HWY_NOINLINE void skin_any_batch(SkinJob& job, const SkinPlan::Batch& batch, const float* block) {
    for (std::size_t lane = batch.first_lane / lanes * lanes; lane < batch.last_lane; lane += lanes) {
        const Influences influences = influences_of(job.plan, batch, lane);
        const Affine matrix = batch.blend == SkinBlend::linear      ? blend_linear(job.palette, influences)
                              : batch.blend == SkinBlend::spherical ? blend_spherical(job, influences)
                                                                    : blend_dual_quaternions(job, influences);
        write_vertices(job, matrix, block + lane,
                       {batch.block * max_lanes + lane, std::max<std::size_t>(batch.first_lane, lane) - lane,
                        std::min(batch.last_lane - lane, lanes)});
    }
}

HWY_INLINE void skin_run(SkinJob& job, const SkinPlan::Chunk& chunk, SkinPlan::Run::Kind kind,
                         std::span<const SkinPlan::Batch> batches, const float* attributes) {
    const bool is_common_job = writes_pairs(job) && job.keeps_angles && job.tangents.data == nullptr;
    const bool is_rigid = kind == SkinPlan::Run::Kind::rigid;
    if (!is_common_job || kind == SkinPlan::Run::Kind::other || (is_rigid && chunk.morphs_normals)) {
        for (const SkinPlan::Batch& batch : batches) {
            skin_any_batch(job, batch, block_of(job.plan, batch, attributes));
        }
    } else if (is_rigid) {
        skin_rigid_run(job, batches, block_of(job.plan, batches.front(), attributes));
    } else {
        skin_blended_run(job, batches, block_of(job.plan, batches.front(), attributes));
    }
}

}  // namespace

void skin_chunk(SkinJob& job, std::size_t index, const float* attributes, std::uint32_t blocks) {
    const SkinPlan::Chunk& chunk = job.plan.chunks[index];
    const auto is_wanted = [blocks](const SkinPlan::Batch& batch) {
        return (blocks >> batch.block % SkinPlan::blocks_in_chunk & 1U) != 0;
    };
    for (const SkinPlan::Run& run : std::span{job.plan.runs}.subspan(chunk.first_run, chunk.run_count)) {
        const SkinPlan::Batch* first = &job.plan.batches[run.first_batch];
        const SkinPlan::Batch* const end = first + run.batch_count;
        while ((first = std::find_if(first, end, is_wanted)) != end) {
            const SkinPlan::Batch* const last = blocks == UINT32_MAX ? end : std::find_if_not(first, end, is_wanted);
            skin_run(job, chunk, run.kind, {std::exchange(first, last), last}, attributes);
        }
    }
}

}  // namespace sinew::detail::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew::detail::kernels {

HWY_EXPORT(skin_chunk);

void skin_chunk(SkinJob& job, std::size_t chunk, const float* attributes, std::uint32_t blocks) noexcept {
    HWY_DYNAMIC_DISPATCH(skin_chunk)(job, chunk, attributes, blocks);
}

}  // namespace sinew::detail::kernels
#endif
