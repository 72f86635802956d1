#pragma once

#include <sinew/core/outfit.hpp>

#include <span>

namespace sinew::detail {

struct EquippedSlot {
    std::string name{};
    std::vector<Part> parts{};
};

/// The outfit with each slot's parts where its first part of that slot was, or else last. What it hid by the name
/// of a part that has gone, it hides no more.
[[nodiscard]] Outfit with_slots(Outfit outfit, std::span<const EquippedSlot> slots);

}  // namespace sinew::detail
