#include "tools/sinew/view/panels.hpp"
#include "tools/sinew/view/widgets.hpp"

#include <algorithm>

namespace sinew::cli::view {
namespace {

/// Returns whether the user switched it. Rows are told apart by number, as ImGui gives "###" in a name a meaning.
bool switch_row(int row, const std::string& name, bool is_on) {
    ImGui::PushID(row);
    const bool is_switched = ImGui::Checkbox("##on", &is_on);
    ImGui::SameLine();
    line(name);
    ImGui::PopID();
    return is_switched;
}

/// Each of these returns the alterations that the user asks for, if any.
std::optional<Alterations> part_rows(const Dresser& dresser) {
    std::map<std::string, std::vector<std::string>> slots;
    for (const Part& part : dresser.outfit().parts) {
        slots[part.slot].push_back(part.name);
    }
    std::optional<Alterations> asked;
    int row = 0;
    for (const auto& [slot, parts] : slots) {
        line(slot.empty() ? "Parts" : slot, accent_color);
        for (const std::string& part : parts) {
            if (switch_row(row++, part, !dresser.alterations().taken_off.contains(part))) {
                asked = dresser.alterations();
                if (asked->taken_off.erase(part) == 0) {
                    asked->taken_off.insert(part);
                }
            }
        }
    }
    return asked;
}

std::optional<Alterations> region_rows(const Dresser& dresser) {
    std::optional<Alterations> asked;
    line("Hide", accent_color);
    ImGui::PushID("regions");
    int row = 0;
    for (const std::string& region : dresser.regions()) {
        const bool is_hidden = std::ranges::count(dresser.outfit().hidden, region) > 0;
        if (switch_row(row++, region, is_hidden)) {
            asked = dresser.alterations();
            asked->hidden[region] = !is_hidden;
        }
    }
    ImGui::PopID();
    return asked;
}

void adding_rows(State& state, Controls& controls) {
    line("Add a part", accent_color);
    ImGui::SetNextItemWidth(-ems(4.5F));
    const bool is_entered = ImGui::InputTextWithHint("##path", "Path", controls.part_path.data(),
                                                     controls.part_path.size(), ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    if ((ImGui::Button("Add", {-FLT_MIN, 0.0F}) || is_entered) && controls.part_path[0] != '\0') {
        state.add_part(controls.part_path.data(), controls.part_bone.data());
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##bone", "Bone to mount it under, if any", controls.part_bone.data(),
                             controls.part_bone.size());
    ImGui::Checkbox("Dropped files are parts", &controls.drops_parts);
}

}  // namespace

void wardrobe_tab(State& state, const Dresser& dresser, Controls& controls) {
    adding_rows(state, controls);
    const AssemblyCacheCounts counts = dresser.cache_counts();
    paragraph(detail::concat("Cache: entries ", counts.entries, ", hits ", counts.hits, ", misses ", counts.misses,
                             ", evictions ", counts.evictions),
              faint_color);
    for (const auto rows : {part_rows, region_rows}) {
        ImGui::Separator();
        if (std::optional<Alterations> asked = rows(dresser)) {
            state.alter(*std::move(asked));
        }
    }
}

}  // namespace sinew::cli::view
