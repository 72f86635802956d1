#include "runtime/target_table.hpp"

#include "runtime/pose_layout.hpp"
#include "src/text.hpp"

#include <algorithm>

namespace sinew::detail {
namespace {

template <class Named>
TargetTable table_of(const std::vector<Named>& list) {
    std::vector<TargetTable::Item> items;
    for (const Named& named : list) {
        TargetTable::Item& item = items.emplace_back();
        if constexpr (std::is_same_v<Named, std::string>) {
            item.name = named;
        } else {
            item.name = named.name;
        }
        if constexpr (requires { named.second_name; }) {
            item.second_name = named.second_name;
        }
        if constexpr (requires { named.role; }) {
            item.role = static_cast<std::uint8_t>(named.role);
        }
    }
    return TargetTable{items};
}

/// A name that was cut inside a character ends in U+FFFD, and so stands only for longer names than this.
std::string_view whole_characters(std::string_view name) noexcept {
    constexpr std::string_view cut_mark = "\uFFFD";
    return name.ends_with(cut_mark) ? name.substr(0, name.size() - cut_mark.size()) : name;
}

using Entry = TargetTable::Entry;
using Matches = TargetTable::Matches;

Matches with_key(Matches sorted, std::string_view key) noexcept {
    return std::ranges::equal_range(sorted, key, {}, [](const Entry& entry) { return std::string_view{entry.key}; });
}

/// Those whose keys go on after `start`.
Matches with_prefix(Matches sorted, std::string_view start) noexcept {
    const auto first =
        std::partition_point(sorted.begin(), sorted.end(), [start](const Entry& entry) { return entry.key <= start; });
    return {first, std::partition_point(first, sorted.end(),
                                        [start](const Entry& entry) { return entry.key.starts_with(start); })};
}

std::string key_of(std::uint8_t role) { return {static_cast<char>(role)}; }

std::uint32_t first_of(Matches matches) noexcept {
    const bool has_one_key = matches.front().key == matches.back().key;
    return (has_one_key ? matches.begin() : std::ranges::min_element(matches, {}, &Entry::index))->index;
}

}  // namespace

TargetTable::TargetTable(const std::vector<Item>& items) : places_(items.size()) {
    for (std::uint32_t index = 0; index < items.size(); ++index) {
        const Item& item = items[index];
        names_.push_back({std::string{item.name}, index});
        lower_case_names_.push_back({ascii_lower(item.name), index});
        if (!item.second_name.empty()) {
            second_names_.push_back({std::string{item.second_name}, index});
        }
        if (item.role != 0) {
            roles_.push_back({key_of(item.role), index});
        }
    }
    for (std::vector<Entry>* entries : {&names_, &second_names_, &lower_case_names_, &roles_}) {
        std::sort(entries->begin(), entries->end(), [](const Entry& a, const Entry& b) {
            const int order = a.key.compare(b.key);
            return order != 0 ? order < 0 : a.index < b.index;
        });
    }
    for (std::uint32_t place = 0; place < names_.size(); ++place) {
        places_[names_[place].index] = place;
    }
}

Matches TargetTable::find(const Target& target, std::uint8_t role) const {
    if (target.index && *target.index < places_.size() && names_[places_[*target.index]].key == target.name) {
        return {&names_[places_[*target.index]], 1};
    }
    Matches found = with_key(roles_, key_of(role));
    if (!found.empty() || target.name.empty()) {
        return found;
    }
    found = with_key(names_, target.name);
    if (found.empty() && target.match == NameMatch::prefix) {
        found = with_prefix(names_, whole_characters(target.name));
    }
    if (found.empty() && target.match == NameMatch::any_case) {
        found = with_key(lower_case_names_, ascii_lower(target.name));
    }
    return found.empty() ? with_key(second_names_, target.name) : found;
}

ModelTargets::ModelTargets(const Model& model)
    : bones_(table_of(model.skeleton().bones())),
      morphs_(table_of(model.morphs())),
      ik_chains_(table_of(model.rig().ik_chains)),
      closures_(table_of(model.rig().closures)),
      sections_(table_of(model.mesh().sections)),
      materials_(table_of(model.materials())),
      numbers_(table_of(model.numbers())) {}

Matches ModelTargets::match(const Target& target, Property property) const {
    switch (property) {
        case Property::morph: return morphs_.find(target, static_cast<std::uint8_t>(target.morph_role));
        case Property::ik: return ik_chains_.find(target, 0);
        case Property::closure: return closures_.find(target, 0);
        case Property::section_visibility: return sections_.find(target, 0);
        case Property::material_frame: return materials_.find(target, 0);
        case Property::number: return numbers_.find(target, 0);
        case Property::visibility:
        case Property::ragdoll:
        case Property::foot_placement:
        case Property::gaze: return {&whole_model_, 1};
        default: return bones_.find(target, static_cast<std::uint8_t>(target.bone_role));
    }
}

std::optional<std::uint32_t> ModelTargets::find_first(const Target& target, Property property) const {
    const Matches matches = match(target, property);
    return matches.empty() ? std::nullopt : std::optional{first_of(matches)};
}

std::optional<std::vector<std::uint32_t>> TargetFinder::find(const Target& target, Property property) {
    const Matches matches = targets_.match(target, property);
    if (matches.size() > 1 &&
        !answered_.emplace(property, reinterpret_cast<std::uintptr_t>(matches.data()), matches.size()).second) {
        return std::nullopt;
    }
    if (is_bone_property(property) && !matches.empty()) {
        return std::vector{first_of(matches)};
    }
    std::vector<std::uint32_t> items(matches.size());
    std::ranges::transform(matches, items.begin(), &Entry::index);
    std::ranges::sort(items);
    return items;
}

}  // namespace sinew::detail
