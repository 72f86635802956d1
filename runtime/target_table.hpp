#pragma once

#include "src/derived_data.hpp"

#include <cstdint>
#include <string_view>
#include <vector>

namespace sinew::detail {

/// Finds what channels name among one kind of a model's items. It points into the model.
class TargetTable {
public:
    struct Item {
        std::string_view name{};
        std::string_view second_name{};
        std::uint8_t role = 0;  ///< 0: none.
    };

    explicit TargetTable(std::vector<Item> items);

    /// Every item that matches in the first way that gives any, in the model's order.
    [[nodiscard]] std::vector<std::uint32_t> find(const Target& target, std::uint8_t role) const;

private:
    struct Entry {
        std::string name;
        std::uint32_t index;
    };

    static std::vector<std::uint32_t> look_up(const std::vector<Entry>& sorted, std::string_view name, bool as_prefix);

    std::vector<Item> items_;
    std::vector<Entry> names_;
    std::vector<Entry> second_names_;
    std::vector<Entry> lower_case_names_;
};

/// The tables of all that a model's channels can name.
class SINEW_API ModelTargets {
public:
    static constexpr auto kind = DerivedData::Kind::targets;

    explicit ModelTargets(const Model& model);

    /// The items that a channel of this target drives. Of bones that share a name only the first is driven.
    [[nodiscard]] std::vector<std::uint32_t> find(const Target& target, Property property) const;

private:
    TargetTable bones_;
    TargetTable morphs_;
    TargetTable ik_chains_;
    TargetTable closures_;
    TargetTable sections_;
    TargetTable materials_;
    TargetTable numbers_;
};

/// The model's items that the channel drives.
[[nodiscard]] inline std::vector<std::uint32_t> find_targets(const Model& model, const Channel& channel) {
    return DerivedData::get<ModelTargets>(model).find(channel.target, channel.property);
}

}  // namespace sinew::detail
