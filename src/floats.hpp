#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace sinew::detail {

template <class T>
using FloatsOf = std::array<float, sizeof(T) / sizeof(std::uint32_t)>;

/// A vector, matrix or struct that holds only floats, as an array of them.
template <class T>
[[nodiscard]] constexpr FloatsOf<T> to_floats(const T& value) noexcept {
    return std::bit_cast<FloatsOf<T>>(value);
}

/// Has its top bit set if the float with these bits is not finite: one more than a full exponent reaches it.
[[nodiscard]] constexpr std::uint32_t exponent_carry(std::uint32_t bits) noexcept {
    return (bits & 0x7F80'0000U) + 0x0080'0000U;
}

/// Whether every float in the values is finite. It has no branches, so loops over it vectorise.
template <class... T>
[[nodiscard]] constexpr bool is_finite(const T&... values) noexcept {
    std::uint32_t overflow = 0;
    const auto test = [&overflow](const auto& floats) {
        for (const float number : floats) {
            overflow |= exponent_carry(std::bit_cast<std::uint32_t>(number));
        }
    };
    static_assert((!std::is_same_v<T, double> && ...), "use std::isfinite for doubles");
    (test(to_floats(values)), ...);
    return (overflow >> 31U) == 0;
}

/// The place of the first faulty item, or the list's size. A sound list takes one loop with no
/// branches, which vectorises.
template <class Item, class Test>
[[nodiscard]] std::size_t first_fault(const std::vector<Item>& items, const Test& is_faulty) noexcept {
    std::uint32_t faults = 0;
    for (const Item& item : items) {
        faults |= is_faulty(item) ? 1U : 0U;
    }
    return faults == 0 ? items.size()
                       : static_cast<std::size_t>(std::ranges::find_if(items, is_faulty) - items.begin());
}

/// Whether every float in these bytes is finite. They may have any alignment.
[[nodiscard]] inline bool are_finite(std::span<const std::byte> floats) noexcept {
    std::uint32_t carries = 0;
    for (std::size_t at = 0; at < floats.size(); at += sizeof(float)) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &floats[at], sizeof(bits));
        carries |= exponent_carry(bits);
    }
    return (carries >> 31U) == 0;
}

/// The place of the first item that is not finite, or the list's size.
template <class T>
[[nodiscard]] std::size_t first_not_finite(const std::vector<T>& items) noexcept {
    return are_finite(std::as_bytes(std::span{items}))
               ? items.size()
               : first_fault(items, [](const T& item) { return !is_finite(item); });
}

}  // namespace sinew::detail
