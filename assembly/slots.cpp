#include "assembly/slots.hpp"

#include "assembly/request.hpp"

#include <algorithm>

namespace sinew::detail {
namespace {

/// Whether `hidden` is "part/region" for one of the parts.
bool names_a_part(std::string_view hidden, std::span<const Part> parts) {
    return std::ranges::any_of(parts, [hidden](const Part& part) {
        const std::string_view name = RequestedPiece{.part = &part}.name();
        return hidden.starts_with(name) && hidden.substr(name.size()).starts_with('/');
    });
}

void fill(std::vector<Part>& parts, const EquippedSlot& slot) {
    const auto is_in_slot = [&slot](const Part& part) { return part.slot == slot.name; };
    const auto first = std::ranges::find_if(parts, is_in_slot) - parts.begin();
    std::erase_if(parts, is_in_slot);
    const auto added = parts.insert(parts.begin() + first, slot.parts.begin(), slot.parts.end());
    std::for_each_n(added, slot.parts.size(), [&slot](Part& part) { part.slot = slot.name; });
}

}  // namespace

Outfit with_slots(Outfit outfit, std::span<const EquippedSlot> slots) {
    const std::vector<Part> defined = outfit.parts;
    for (const EquippedSlot& slot : slots) {
        fill(outfit.parts, slot);
    }
    std::erase_if(outfit.hidden, [&](const std::string& hidden) {
        return names_a_part(hidden, defined) && !names_a_part(hidden, outfit.parts);
    });
    return outfit;
}

}  // namespace sinew::detail
