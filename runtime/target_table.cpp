#include "runtime/target_table.hpp"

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
    return TargetTable{std::move(items)};
}

/// A name that was cut inside a character ends in U+FFFD, and so stands only for longer names than this.
std::string_view whole_characters(std::string_view name) noexcept {
    constexpr std::string_view cut_mark = "\uFFFD";
    return name.ends_with(cut_mark) ? name.substr(0, name.size() - cut_mark.size()) : name;
}

}  // namespace

TargetTable::TargetTable(std::vector<Item> items) : items_(std::move(items)) {
    for (std::uint32_t index = 0; index < items_.size(); ++index) {
        names_.push_back({std::string{items_[index].name}, index});
        second_names_.push_back({std::string{items_[index].second_name}, index});
        lower_case_names_.push_back({ascii_lower(items_[index].name), index});
    }
    for (std::vector<Entry>* entries : {&names_, &second_names_, &lower_case_names_}) {
        std::sort(entries->begin(), entries->end(), [](const Entry& a, const Entry& b) { return a.name < b.name; });
    }
}

std::vector<std::uint32_t> TargetTable::look_up(const std::vector<Entry>& sorted, std::string_view name,
                                                bool as_prefix) {
    std::vector<std::uint32_t> found;
    auto entry = std::partition_point(sorted.begin(), sorted.end(), [name](const Entry& e) { return e.name < name; });
    for (; entry != sorted.end() && (as_prefix ? entry->name.starts_with(name) : entry->name == name); ++entry) {
        found.push_back(entry->index);
    }
    std::sort(found.begin(), found.end());
    return found;
}

std::vector<std::uint32_t> TargetTable::find(const Target& target, std::uint8_t role) const {
    if (target.index && *target.index < items_.size() && items_[*target.index].name == target.name) {
        return {*target.index};
    }
    std::vector<std::uint32_t> found;
    for (std::uint32_t index = 0; role != 0 && index < items_.size(); ++index) {
        if (items_[index].role == role) {
            found.push_back(index);
        }
    }
    if (!found.empty() || target.name.empty()) {
        return found;
    }
    found = look_up(names_, target.name, false);
    if (found.empty() && target.match == NameMatch::prefix) {
        const std::string_view start = whole_characters(target.name);
        found = look_up(names_, start, true);
        std::erase_if(found, [&](std::uint32_t index) { return items_[index].name == start; });
    }
    if (found.empty() && target.match == NameMatch::any_case) {
        found = look_up(lower_case_names_, ascii_lower(target.name), false);
    }
    return found.empty() ? look_up(second_names_, target.name, false) : found;
}

ModelTargets::ModelTargets(const Model& model)
    : bones_(table_of(model.skeleton().bones())),
      morphs_(table_of(model.morphs())),
      ik_chains_(table_of(model.rig().ik_chains)),
      closures_(table_of(model.rig().closures)),
      sections_(table_of(model.mesh().sections)),
      materials_(table_of(model.materials())),
      numbers_(table_of(model.numbers())) {}

std::vector<std::uint32_t> ModelTargets::find(const Target& target, Property property) const {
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
        case Property::gaze: return {0};
        default: break;
    }
    const std::vector<std::uint32_t> bones = bones_.find(target, static_cast<std::uint8_t>(target.bone_role));
    return bones.empty() ? bones : std::vector{bones.front()};
}

}  // namespace sinew::detail
