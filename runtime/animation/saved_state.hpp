#pragma once

#include "runtime/animation/voice.hpp"

#include <string>
#include <vector>

namespace sinew::detail {

/// An animator's logical state, with names in place of pointers. docs/animating.md has the layout of its bytes.
struct SavedState {
    struct Voice {
        Playhead playhead{};
        std::string state{};  ///< Its path, if the motion is a state's.
        BlendSpace clips{};   ///< A lone clip is one point with no axes.
        bool is_driver = false;
        Playback playback = Playback::hold;
        float fade_out = 0.0F;
        LayerMode mode = LayerMode::override;
        Mask mask{};
    };

    struct Layer {
        std::int32_t order = 0;
        std::vector<Voice> voices{};
        bool is_playing = false;
        float fade_seconds = 0.0F;
        double fade_elapsed = 0.0;
        bool runs_machine = false;  ///< Its last voice then names the state.
        double played = 0.0;
        bool is_new = false;
    };

    double clock = 0.0;
    double unposed_seconds = 0.0;
    std::uint64_t seed = 0;
    std::vector<std::pair<FormulaKey, double>> variables{};
    std::vector<std::pair<std::string, float>> parameters{};
    std::vector<Layer> layers{};
};

[[nodiscard]] std::vector<std::byte> encode(SavedState state);

/// Fails unless the bytes are whole, of a known version, and hold only finite numbers and known kinds.
[[nodiscard]] SavedState decode_saved_state(std::span<const std::byte> bytes);

}  // namespace sinew::detail
