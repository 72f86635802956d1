#pragma once

#include <memory_resource>
#include <new>
#include <utility>
#include <vector>

namespace sinew::detail {

[[nodiscard]] inline std::pmr::memory_resource* or_default(std::pmr::memory_resource* memory) noexcept {
    return memory != nullptr ? memory : std::pmr::get_default_resource();
}

/// Whether the list now has room for that many. If there is no memory, it is as it was.
template <class T>
bool try_reserve(std::pmr::vector<T>& list, std::size_t count) noexcept {
    try {
        list.reserve(count);
        return true;
    } catch (const std::bad_alloc&) {
        return false;
    }
}

/// Adds to a list of a frame's, which has room for all but an unusual frame. With no memory left, the item is lost.
template <class T>
void try_insert(std::pmr::vector<T>& list, typename std::pmr::vector<T>::const_iterator place, T item) noexcept {
    try {
        list.insert(place, std::move(item));
    } catch (const std::bad_alloc&) {
        return;
    }
}

}  // namespace sinew::detail
