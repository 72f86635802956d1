#pragma once

#include "tools/sinew/view/state.hpp"

#include <imgui.h>

#include <array>
#include <string_view>

namespace sinew::cli::view {

/// A part of the window, from its top left corner.
struct Area {
    ImVec2 corner{};
    ImVec2 size{};
};

struct Overlays {
    bool bones = false;
    bool ik_chains = false;
    bool bodies = false;
    bool floor = true;
};

/// What the panels' own controls hold.
struct Controls {
    Overlays overlays{};
    std::array<char, 128> morph_filter{};
    std::array<char, 1024> part_path{};
    std::array<char, 128> part_bone{};
    bool drops_parts = false;
};

/// The model's name, the switches, and the tabs of clips, morphs, wardrobe, warnings and terms.
void side_panel(State& state, Controls& controls, const Area& area);

/// The parts by slot, the regions to hide, and the ways to add a part. `dresser` is the state's.
void wardrobe_tab(State& state, const Dresser& dresser, Controls& controls);

[[nodiscard]] float timeline_height();
void timeline_panel(State& state, const Area& area);

/// What is written over the stage: hints, the error, and what the font lacks.
void notices(State& state, std::string_view font_shortfall, const Area& stage);

}  // namespace sinew::cli::view
