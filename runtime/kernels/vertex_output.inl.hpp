// Writes vertices, held one in each lane, into the caller's layout. Compiled once for each target.
#if defined(SINEW_VERTEX_OUTPUT) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_VERTEX_OUTPUT
#undef SINEW_VERTEX_OUTPUT
#else
#define SINEW_VERTEX_OUTPUT
#endif

#include "runtime/kernels/vector_math.inl.hpp"

#include <sinew/runtime/skinning.hpp>

#include <array>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace sinew::detail::kernels::HWY_NAMESPACE {

HWY_INLINE float* float_at(void* base, std::size_t bytes) {
    return reinterpret_cast<float*>(static_cast<std::byte*>(base) + bytes);
}

/// The lanes from `first` up to `last` of the vertices that start at `vertex`.
struct LaneRange {
    std::size_t vertex, first, last;
};

/// Writes an attribute of three or four floats to any stream.
template <std::size_t Width>
HWY_INLINE void write_attribute(const Vector& xyz, Floats w, const LaneRange& range, const VertexStream& stream) {
    float* const out = float_at(stream.data, range.vertex * stream.stride);
    const bool is_packed = stream.stride == Width * sizeof(float) && range.last - range.first == lanes;
    std::array<float, 4 * lanes> packed;
    if (!is_packed) {
        hn::StoreInterleaved4(xyz.x, xyz.y, xyz.z, w, tag, packed.data());
        for (std::size_t lane = range.first; lane < range.last; ++lane) {
            std::memcpy(float_at(out, lane * stream.stride), &packed[4 * lane], Width * sizeof(float));
        }
    } else if constexpr (Width == 3) {
        hn::StoreInterleaved3(xyz.x, xyz.y, xyz.z, tag, out);
    } else {
        hn::StoreInterleaved4(xyz.x, xyz.y, xyz.z, w, tag, out);
    }
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void write_pairs(const Vector& position, const Vector& normal, float* out, std::size_t /*stride*/) {
    store(position, out, 1);
    store(normal, out + 3, 1);
}

#else

/// Each 128-bit block of the arguments holds two neighbouring vertices, and the next block those
/// four further on: the first four floats of each, then the last two of both.
template <class D, class V>
HWY_INLINE void write_blocks(D d, V first, V second, V tails, float* out, std::size_t stride) {
    const hn::Half<D> half;
    if constexpr (hn::MaxLanes(D{}) == 4) {
        hn::StoreU(first, d, out);
        hn::StoreU(hn::LowerHalf(half, tails), half, out + 4);
        hn::StoreU(second, d, float_at(out, stride));
        hn::StoreU(hn::UpperHalf(half, tails), half, float_at(out, stride) + 4);
    } else {
        write_blocks(half, hn::LowerHalf(half, first), hn::LowerHalf(half, second), hn::LowerHalf(half, tails), out,
                     stride);
        write_blocks(half, hn::UpperHalf(half, first), hn::UpperHalf(half, second), hn::UpperHalf(half, tails),
                     float_at(out, hn::MaxLanes(half) * stride), stride);
    }
}

/// Each argument holds, in each block, two floats of one vertex and the same two of the next.
HWY_INLINE void write_two_a_block(Floats heads, Floats middles, Floats tails, float* out, std::size_t stride) {
    const hn::Repartition<std::uint64_t, Tag> pairs;
    const auto left = hn::BitCast(pairs, heads);
    const auto right = hn::BitCast(pairs, middles);
    write_blocks(tag, hn::BitCast(tag, hn::InterleaveLower(pairs, left, right)),
                 hn::BitCast(tag, hn::InterleaveUpper(pairs, left, right)), tails, out, stride);
}

/// Each 128-bit block of the six vectors, in their order, holds four whole vertices. For vectors of
/// one or two blocks.
template <class D, class V>
HWY_INLINE void write_packed_blocks(D d, const std::array<V, 6>& parts, float* out) {
    constexpr std::size_t width = hn::MaxLanes(D{});
    if constexpr (width == 4) {
#pragma GCC unroll 6
        for (std::size_t part = 0; part < 6; ++part) {
            hn::StoreU(parts[part], d, out + part * width);
        }
    } else {
        std::array<V, 6> joined;
#pragma GCC unroll 3
        for (std::size_t pair = 0; pair < 3; ++pair) {
            joined[pair] = hn::ConcatLowerLower(d, parts[2 * pair + 1], parts[2 * pair]);
            joined[3 + pair] = hn::ConcatUpperUpper(d, parts[2 * pair + 1], parts[2 * pair]);
        }
#pragma GCC unroll 6
        for (std::size_t part = 0; part < 6; ++part) {
            hn::StoreU(joined[part], d, out + part * width);
        }
    }
}

/// The same arguments as `write_two_a_block`, as the twelve floats of those two vertices.
HWY_INLINE void pack_two_a_block(Floats heads, Floats middles, Floats tails, Floats* parts) {
    const hn::Repartition<std::uint64_t, Tag> pairs;
    parts[0] = hn::BitCast(tag, hn::InterleaveLower(pairs, hn::BitCast(pairs, heads), hn::BitCast(pairs, middles)));
    parts[1] = hn::BitCast(tag, hn::OddEven(hn::BitCast(pairs, heads), hn::BitCast(pairs, tails)));
    parts[2] = hn::BitCast(tag, hn::InterleaveUpper(pairs, hn::BitCast(pairs, middles), hn::BitCast(pairs, tails)));
}

/// Writes whole vectors of positions, each with its normal right behind it.
HWY_INLINE void write_pairs(const Vector& position, const Vector& normal, float* out, std::size_t stride) {
    const Vector low{hn::InterleaveLower(tag, position.x, position.y), hn::InterleaveLower(tag, position.z, normal.x),
                     hn::InterleaveLower(tag, normal.y, normal.z)};
    const Vector high{hn::InterleaveUpper(tag, position.x, position.y), hn::InterleaveUpper(tag, position.z, normal.x),
                      hn::InterleaveUpper(tag, normal.y, normal.z)};
    if (lanes <= 8 && stride == sizeof(SkinnedVertex)) {
        std::array<Floats, 6> parts{low.x, low.y, low.z, high.x, high.y, high.z};
        pack_two_a_block(low.x, low.y, low.z, &parts[0]);
        pack_two_a_block(high.x, high.y, high.z, &parts[3]);
        write_packed_blocks(tag, parts, out);
    } else {
        write_two_a_block(low.x, low.y, low.z, out, stride);
        write_two_a_block(high.x, high.y, high.z, float_at(out, 2 * stride), stride);
    }
}

#endif

}  // namespace sinew::detail::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
