// Vectors and quaternions with one item in each lane. Highway compiles this once for each target,
// so its guard is a toggle.
#if defined(SINEW_VECTOR_MATH) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_VECTOR_MATH
#undef SINEW_VECTOR_MATH
#else
#define SINEW_VECTOR_MATH
#endif

#include <hwy/highway.h>

#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace sinew::detail::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 16>;
using Floats = hn::Vec<Tag>;
using Choice = hn::Mask<Tag>;

inline constexpr Tag tag;
inline constexpr std::size_t lanes = hn::MaxLanes(tag);

HWY_INLINE Floats all(float value) { return hn::Set(tag, value); }
HWY_INLINE Floats load(const float* row) { return hn::LoadU(tag, row); }
HWY_INLINE void store(Floats value, float* row) { hn::StoreU(value, tag, row); }

/// `a * b + c`, and `c - a * b`.
HWY_INLINE Floats mul_add(Floats a, Floats b, Floats c) { return hn::MulAdd(a, b, c); }
HWY_INLINE Floats mul_sub_from(Floats a, Floats b, Floats c) { return hn::NegMulAdd(a, b, c); }

/// Exact at both ends.
HWY_INLINE Floats mix(Floats from, Floats to, Floats share) {
    return mul_add(to, share, mul_sub_from(from, share, from));
}

/// The estimate differs by target; one Newton step brings each to about 1e-6. Finite at 0.
HWY_INLINE Floats inverse_sqrt(Floats value) {
    const Floats safe = hn::Max(value, all(1e-36F));
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_ARCH_ARM
    return all(1.0F) / hn::Sqrt(safe);  // These estimates are too coarse for one step.
#else
    const Floats estimate = hn::ApproximateReciprocalSqrt(safe);
    return estimate * mul_sub_from(safe * estimate, estimate * all(0.5F), all(1.5F));
#endif
}

// Give these structs all their values: on AArch64, g++ 12 compiles an implicit constructor without the target.
struct Vector {
    Floats x, y, z;
};

HWY_INLINE Vector all3(const float* xyz) { return {all(xyz[0]), all(xyz[1]), all(xyz[2])}; }
HWY_INLINE Vector load3(const float* row, std::size_t stride) {
    return {load(row), load(row + stride), load(row + 2 * stride)};
}
HWY_INLINE void store(const Vector& v, float* row, std::size_t stride) {
    store(v.x, row);
    store(v.y, row + stride);
    store(v.z, row + 2 * stride);
}
HWY_INLINE Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Vector operator*(const Vector& v, Floats s) { return {v.x * s, v.y * s, v.z * s}; }
HWY_INLINE Vector mul_add(const Vector& v, Floats s, const Vector& c) {
    return {mul_add(v.x, s, c.x), mul_add(v.y, s, c.y), mul_add(v.z, s, c.z)};
}
HWY_INLINE Floats dot(const Vector& a, const Vector& b) { return mul_add(a.x, b.x, mul_add(a.y, b.y, a.z * b.z)); }
HWY_INLINE Vector cross(const Vector& a, const Vector& b) {
    return {mul_sub_from(a.z, b.y, a.y * b.z), mul_sub_from(a.x, b.z, a.z * b.x), mul_sub_from(a.y, b.x, a.x * b.y)};
}

struct Quaternion {
    Vector v;
    Floats w;
};

HWY_INLINE Quaternion zero_quaternion() { return {{all(0.0F), all(0.0F), all(0.0F)}, all(0.0F)}; }
HWY_INLINE Quaternion load4(const float* row, std::size_t stride) {
    return {load3(row, stride), load(row + 3 * stride)};
}
HWY_INLINE void store(const Quaternion& q, float* row, std::size_t stride) {
    store(q.v, row, stride);
    store(q.w, row + 3 * stride);
}
HWY_INLINE Quaternion operator*(const Quaternion& q, Floats s) { return {q.v * s, q.w * s}; }
HWY_INLINE Quaternion mul_add(const Quaternion& q, Floats s, const Quaternion& c) {
    return {mul_add(q.v, s, c.v), mul_add(q.w, s, c.w)};
}
HWY_INLINE Floats dot(const Quaternion& a, const Quaternion& b) { return mul_add(a.w, b.w, dot(a.v, b.v)); }
HWY_INLINE Quaternion conjugate(const Quaternion& q) { return {{hn::Neg(q.v.x), hn::Neg(q.v.y), hn::Neg(q.v.z)}, q.w}; }
HWY_INLINE Quaternion operator*(const Quaternion& a, const Quaternion& b) {
    return {mul_add(b.v, a.w, mul_add(a.v, b.w, cross(a.v, b.v))), a.w * b.w - dot(a.v, b.v)};
}
HWY_INLINE Vector rotate(const Quaternion& q, const Vector& point) {
    const Vector twice = cross(q.v, point) * all(2.0F);
    return mul_add(twice, q.w, point) + cross(q.v, twice);
}
HWY_INLINE Quaternion choose(Choice choice, const Quaternion& yes, const Quaternion& no) {
    return {{hn::IfThenElse(choice, yes.v.x, no.v.x), hn::IfThenElse(choice, yes.v.y, no.v.y),
             hn::IfThenElse(choice, yes.v.z, no.v.z)},
            hn::IfThenElse(choice, yes.w, no.w)};
}

template <class Item>
HWY_INLINE Item normalize(const Item& item) {
    return item * inverse_sqrt(dot(item, item));
}

/// `weight`, negated where `q` lies in the other hemisphere from `pivot`.
HWY_INLINE Floats signed_towards(const Quaternion& pivot, const Quaternion& q, Floats weight) {
    return hn::IfThenElse(hn::Lt(dot(pivot, q), all(0.0F)), hn::Neg(weight), weight);
}

/// sin(x) / x from x squared, within 1e-7 up to a quarter turn.
HWY_INLINE Floats sinc(Floats squared) {
    Floats sum = mul_add(squared, all(-1.0F / 39'916'800.0F), all(1.0F / 362'880.0F));
    sum = mul_add(squared, sum, all(-1.0F / 5'040.0F));
    sum = mul_add(squared, sum, all(1.0F / 120.0F));
    sum = mul_add(squared, sum, all(-1.0F / 6.0F));
    return mul_add(squared, sum, all(1.0F));
}

/// Between rotations of one hemisphere, given the square of the arc between them.
HWY_INLINE Quaternion slerp_arc(const Quaternion& from, const Quaternion& to, Floats squared_arc, Floats share) {
    const Floats rest = all(1.0F) - share;
    const Floats from_weight = rest * sinc(rest * rest * squared_arc);
    const Floats to_weight = share * sinc(share * share * squared_arc);
    return normalize(mul_add(to, to_weight, from * from_weight));
}

/// The arc, up to a quarter turn, under a chord of the unit circle, given both squared. The chord
/// of half the arc is short enough for a few terms of the series of the squared arc sine.
HWY_INLINE Floats squared_arc_under(Floats squared_chord) {
    const Floats cosines = hn::Sqrt(hn::Max(all(4.0F) - squared_chord, all(0.0F)));
    const Floats half = squared_chord / (all(2.0F) + cosines);
    Floats sum = mul_add(half, all(1.0F / 84'084.0F), all(1.0F / 16'632.0F));
    sum = mul_add(half, sum, all(1.0F / 3'150.0F));
    sum = mul_add(half, sum, all(1.0F / 560.0F));
    sum = mul_add(half, sum, all(1.0F / 90.0F));
    sum = mul_add(half, sum, all(1.0F / 12.0F));
    return all(4.0F) * half * mul_add(half, sum, all(1.0F));
}

/// The square of the arc between rotations of one hemisphere.
HWY_INLINE Floats squared_arc_between(const Quaternion& from, const Quaternion& to) {
    const Quaternion chord{to.v - from.v, to.w - from.w};
    return squared_arc_under(dot(chord, chord));
}

/// On the short arc, for a share from 0 to 1.
HWY_INLINE Quaternion slerp(const Quaternion& from, const Quaternion& to, Floats share) {
    const Quaternion near = to * signed_towards(from, to, all(1.0F));
    return slerp_arc(from, near, squared_arc_between(from, near), share);
}

struct SineCosine {
    Floats sine, cosine;
};

/// Of any angle. Both come from half of it, within a turn, where the series of `sinc` holds.
HWY_INLINE SineCosine sine_cosine(Floats angle) {
    const Floats turns = hn::Round(angle * all(0.15915494F));
    // Two pi is split in two, so that whole turns come off without rounding.
    const Floats wrapped = mul_sub_from(turns, all(1.9353072e-3F), mul_sub_from(turns, all(6.28125F), angle));
    const Floats half = hn::Min(hn::Max(wrapped * all(0.5F), all(-1.6F)), all(1.6F));
    const Floats complement = all(1.5707964F) - hn::Abs(half);
    const Floats half_sine = half * sinc(half * half);
    const Floats half_cosine = complement * sinc(complement * complement);
    return {all(2.0F) * half_sine * half_cosine, mul_sub_from(all(2.0F) * half_sine, half_sine, all(1.0F))};
}

}  // namespace sinew::detail::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
