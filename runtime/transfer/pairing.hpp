#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace sinew::detail {

using Names = std::vector<std::string>;

/// Pairs the items of an old list with those of a new one, by name. Where a name repeats, items that kept their
/// index pair up first, and the others in their order.
class Pairing {
public:
    Pairing(Names old_names, const Names& new_names);

    /// The new index of an old item, if it is still there.
    [[nodiscard]] std::optional<std::size_t> find(std::size_t old_index) const noexcept {
        return old_index < targets_.size() ? targets_[old_index] : std::nullopt;
    }
    [[nodiscard]] const std::string& old_name(std::size_t old_index) const noexcept { return old_names_[old_index]; }

    /// From a value for each old item to one for each new item. Those that are new have the default.
    template <class Value>
    [[nodiscard]] std::vector<Value> carry(const std::vector<Value>& values) const {
        std::vector<Value> carried(new_count_);
        for (std::size_t index = 0; index < values.size(); ++index) {
            if (const std::optional<std::size_t> target = find(index)) {
                carried[*target] = values[index];
            }
        }
        return carried;
    }

private:
    Names old_names_;
    std::vector<std::optional<std::size_t>> targets_;
    std::size_t new_count_;
};

template <class Item>
[[nodiscard]] Names names_of(const std::vector<Item>& items) {
    Names names;
    names.reserve(items.size());
    for (const Item& item : items) {
        if constexpr (requires { item->name(); }) {
            names.push_back(item->name());
        } else {
            names.push_back(item.name);
        }
    }
    return names;
}

}  // namespace sinew::detail
