#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace sinew::detail {

/// Sorts stably by an unsigned key, in linear time. Bytes in which no two keys differ cost nothing.
template <class Item, class Key>
void radix_sort(std::vector<Item>& items, const Key& key_of) {
    if (std::ranges::is_sorted(items, {}, key_of)) {
        return;
    }
    std::uint64_t differing_bits = 0;
    for (const Item& item : items) {
        differing_bits |= key_of(item) ^ key_of(items.front());
    }
    std::vector<Item> moved = items;
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if (((differing_bits >> shift) & 0xFFU) == 0) {
            continue;
        }
        const auto digit = [&](const Item& item) { return (std::uint64_t{key_of(item)} >> shift) & 0xFFU; };
        std::array<std::size_t, 256> next{};
        for (const Item& item : items) {
            ++next[digit(item)];
        }
        std::size_t total = 0;
        for (std::size_t& place : next) {
            total += std::exchange(place, total);
        }
        for (const Item& item : items) {
            moved[next[digit(item)]++] = item;
        }
        items.swap(moved);
    }
}

}  // namespace sinew::detail
