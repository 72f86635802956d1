#pragma once

#include "src/find.hpp"
#include "src/lookup.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace sinew::detail {

/// The first item of that name. If there is none it fails, calls it a `kind`, and suggests the nearest.
template <class IndexType, class Item>
[[nodiscard]] IndexType require_named(const std::vector<Item>& items, std::string_view name, std::string_view kind,
                                      const std::string& place) {
    const auto found = find_named<IndexType>(items, name);
    if (!found.valid()) {
        std::vector<std::string_view> known(items.size());
        std::ranges::transform(items, known.begin(), &Item::name);
        fail_unknown(place, kind, name, known);
    }
    return found;
}

}  // namespace sinew::detail
