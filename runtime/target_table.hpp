#pragma once

#include "src/derived_data.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

namespace sinew::detail {

/// Finds what channels name among one kind of a model's items.
class TargetTable {
public:
    struct Item {
        std::string_view name{};
        std::string_view second_name{};
        std::uint8_t role = 0;  ///< 0: none.
    };

    struct Entry {
        std::string key;
        std::uint32_t index;
    };
    using Matches = std::span<const Entry>;

    explicit TargetTable(const std::vector<Item>& items);

    /// Every item that matches in the first way that gives any. The same search always gives the same span.
    [[nodiscard]] Matches find(const Target& target, std::uint8_t role) const;

private:
    // Each is sorted by key, and then by index.
    std::vector<Entry> names_;
    std::vector<Entry> second_names_;
    std::vector<Entry> lower_case_names_;
    std::vector<Entry> roles_;
    std::vector<std::uint32_t> places_;  ///< Of each item, in `names_`.
};

/// The tables of all that a model's channels can name.
class SINEW_API ModelTargets {
public:
    static constexpr auto kind = DerivedData::Kind::targets;

    explicit ModelTargets(const Model& model);

    /// The first of the items that the target matches.
    [[nodiscard]] std::optional<std::uint32_t> find_first(const Target& target, Property property) const;

    [[nodiscard]] TargetTable::Matches match(const Target& target, Property property) const;

private:
    TargetTable bones_;
    TargetTable morphs_;
    TargetTable ik_chains_;
    TargetTable closures_;
    TargetTable sections_;
    TargetTable materials_;
    TargetTable numbers_;
    TargetTable::Entry whole_model_{{}, 0};
};

/// Finds the items of one channel after another. Many channels may name the same many items, so a search is answered
/// only once, which keeps the time for a whole clip linear.
class SINEW_API TargetFinder {
public:
    explicit TargetFinder(const Model& model) : targets_(DerivedData::get<ModelTargets>(model)) {}

    /// The items that a channel of this target drives, in the model's order. Of bones that share a name only the
    /// first is driven. Absent if the target matches several, and an earlier call has been given those.
    [[nodiscard]] std::optional<std::vector<std::uint32_t>> find(const Target& target, Property property);

    /// The same, with none in place of absent.
    [[nodiscard]] std::vector<std::uint32_t> find_new(const Channel& channel) {
        return find(channel.target, channel.property).value_or(std::vector<std::uint32_t>{});
    }

private:
    const ModelTargets& targets_;
    std::set<std::tuple<Property, std::uintptr_t, std::size_t>> answered_;
};

}  // namespace sinew::detail
