#include "runtime/kernels/kernels.hpp"
#include "runtime/kernels/targets.hpp"

#include <sinew/runtime/simd.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/matrices.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/vector_math.inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::detail::kernels::HWY_NAMESPACE {
namespace {

constexpr std::array<float, 16> identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

HWY_INLINE const float* matrix_of(const glm::mat4* matrices, BoneIndex bone) {
    return bone.valid() ? reinterpret_cast<const float*>(matrices + bone.value()) : identity.data();
}

/// `out = left * right`, where `right` is affine, with its element (row, column) at
/// `row * RowStep + column * ColumnStep`. Lanes run down a column, so each element of `right` is
/// simply broadcast from wherever it is.
template <std::size_t RowStep, std::size_t ColumnStep>
HWY_INLINE void multiply(const float* left, const float* right, glm::mat4& out) {
    const hn::CappedTag<float, 4> d;
    for (std::size_t row = 0; row < 4; row += hn::Lanes(d)) {
        const auto x = hn::LoadU(d, left + row);
        const auto y = hn::LoadU(d, left + 4 + row);
        const auto z = hn::LoadU(d, left + 8 + row);
        const auto origin = hn::LoadU(d, left + 12 + row);
#pragma GCC unroll 4
        for (std::size_t column = 0; column < 4; ++column) {
            const float* const factors = right + column * ColumnStep;
            auto sum = column == 3 ? hn::MulAdd(x, hn::Set(d, factors[0]), origin) : x * hn::Set(d, factors[0]);
            sum = hn::MulAdd(y, hn::Set(d, factors[RowStep]), sum);
            sum = hn::MulAdd(z, hn::Set(d, factors[2 * RowStep]), sum);
            hn::StoreU(sum, d, reinterpret_cast<float*>(&out) + 4 * column + row);
        }
    }
}

constexpr std::size_t batch = 64;

/// Writes the twelve elements of local matrices, by column, as rows `batch` apart.
HWY_INLINE void store_local_matrices(const Vector& translation, const Quaternion& q, const Vector& scale, float* rows) {
    const Vector twice = q.v + q.v;
    const Vector by_w = twice * q.w;
    const Floats xy = twice.x * q.v.y;
    const Floats yz = twice.y * q.v.z;
    const Floats zx = twice.z * q.v.x;
    const Floats without_x = mul_sub_from(twice.x, q.v.x, all(1.0F));
    const Floats without_y = mul_sub_from(twice.y, q.v.y, all(1.0F));
    store(Vector{mul_sub_from(twice.z, q.v.z, without_y), xy + by_w.z, zx - by_w.y} * scale.x, rows, batch);
    store(Vector{xy - by_w.z, mul_sub_from(twice.z, q.v.z, without_x), yz + by_w.x} * scale.y, rows + 3 * batch, batch);
    store(Vector{zx + by_w.y, yz - by_w.x, mul_sub_from(twice.y, q.v.y, without_x)} * scale.z, rows + 6 * batch, batch);
    store(translation, rows + 9 * batch, batch);
}

/// Rz * Ry * Rx.
HWY_INLINE Quaternion euler_rotation(const Vector& angles) {
    const SineCosine x = sine_cosine(angles.x * all(0.5F));
    const SineCosine y = sine_cosine(angles.y * all(0.5F));
    const SineCosine z = sine_cosine(angles.z * all(0.5F));
    const Quaternion yx{{y.cosine * x.sine, y.sine * x.cosine, hn::Neg(y.sine * x.sine)}, y.cosine * x.cosine};
    return Quaternion{{all(0.0F), all(0.0F), z.sine}, z.cosine} * yx;
}

}  // namespace

void resolve_euler(const Pose& pose, Slot first, Slot last, float* rotations, std::size_t stride) {
    const PoseLayout& layout = PoseAccess::layout(pose);
    const float* const rest_rotations = layout.defaults.data() + layout.rows(Property::rotation).values;
    for (std::size_t slot = first; slot < last; slot += lanes) {
        const Quaternion keyed = load4(PoseAccess::row(pose, Property::rotation) + slot, layout.stride);
        const Vector added = load3(PoseAccess::row(pose, Property::euler) + slot, layout.stride);
        const Quaternion turned = euler_rotation(load3(&layout.rest_angles[slot], layout.stride) + added);
        const Quaternion both = normalize(keyed * conjugate(load4(rest_rotations + slot, layout.stride)) * turned);
        store(choose(hn::Eq(dot(added, added), all(0.0F)), keyed, both), rotations + (slot - first), stride);
    }
}

void compose_matrices(const Pose& pose, Slot first, Slot last, const float* rotations, std::size_t stride,
                      glm::mat4* out) {
    const PoseLayout& layout = PoseAccess::layout(pose);
    const float* const translations = PoseAccess::row(pose, Property::translation);
    const float* const scales = PoseAccess::row(pose, Property::scale);
    const PoseLayout::Link* const links = layout.links.data();
    const std::size_t row = layout.stride;
    alignas(lane_alignment) std::array<float, 12 * batch> locals;

    for (std::size_t start = first; start < last; start += batch) {
        const std::size_t end = std::min<std::size_t>(start + batch, last);
        for (std::size_t slot = start; slot < end; slot += lanes) {
            store_local_matrices(load3(translations + slot, row), load4(rotations + (slot - first), stride),
                                 load3(scales + slot, row), &locals[slot - start]);
        }
        // In depth order neighbours rarely depend on each other, so their products overlap.
        for (std::size_t slot = start; slot < end; ++slot) {
            multiply<batch, 3 * batch>(matrix_of(out, links[slot].parent), &locals[slot - start],
                                       out[links[slot].bone]);
        }
    }
}

void multiply_palette(std::span<const PaletteEntry> entries, const glm::mat4* model_matrices, glm::mat4* out) {
    for (const PaletteEntry& entry : entries) {
        multiply<1, 4>(matrix_of(model_matrices, entry.bone), reinterpret_cast<const float*>(&entry.inverse_bind),
                       *out++);
    }
}

void mix_matrices(std::span<glm::mat4> matrices, const glm::mat4* goals, float share) {
    auto* const from = reinterpret_cast<float*>(matrices.data());
    const auto* const to = reinterpret_cast<const float*>(goals);
    for (std::size_t index = 0; index < 16 * matrices.size(); index += lanes) {
        store(mix(load(from + index), load(to + index), all(share)), from + index);
    }
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace sinew::detail::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew::detail::kernels {

HWY_EXPORT(resolve_euler);
HWY_EXPORT(compose_matrices);
HWY_EXPORT(multiply_palette);
HWY_EXPORT(mix_matrices);
HWY_EXPORT(target_name);

void resolve_euler(const Pose& pose, Slot first, Slot last, float* rotations, std::size_t stride) noexcept {
    HWY_DYNAMIC_DISPATCH(resolve_euler)(pose, first, last, rotations, stride);
}

void compose_matrices(const Pose& pose, Slot first, Slot last, const float* rotations, std::size_t stride,
                      glm::mat4* out) noexcept {
    HWY_DYNAMIC_DISPATCH(compose_matrices)(pose, first, last, rotations, stride, out);
}

void multiply_palette(std::span<const PaletteEntry> entries, const glm::mat4* model_matrices, glm::mat4* out) noexcept {
    HWY_DYNAMIC_DISPATCH(multiply_palette)(entries, model_matrices, out);
}

void mix_matrices(std::span<glm::mat4> matrices, const glm::mat4* goals, float share) noexcept {
    HWY_DYNAMIC_DISPATCH(mix_matrices)(matrices, goals, share);
}

}  // namespace sinew::detail::kernels

std::string_view sinew::simd_target() noexcept {
    using namespace detail::kernels;
    return HWY_DYNAMIC_DISPATCH(target_name)();
}
#endif
