#pragma once

#include "bench/inputs.hpp"

#include <sinew/runtime/instance.hpp>

#include <cstdint>

// The same work up to the palette, through `Instance` and through the bare stages. An answer is that of the palettes.

namespace sinew::bench {

/// How a character plays the walk and the run.
enum class Mix : std::uint8_t {
    one_clip,     ///< The walk alone.
    layers,       ///< The run over the walk, each at its own pace.
    blend_space,  ///< Both in step, from the walk's phase.
};

[[nodiscard]] Instance start_instance(const PoseInput& input, const Phases& phases, Mix mix,
                                      const InstanceOptions& options = {});

/// Of the input's first character.
[[nodiscard]] JobPtr instance_palette(const PoseInput& input, Mix mix);

/// A character is two clocks and its palette. All share the poses and the model matrices.
[[nodiscard]] JobPtr stage_palettes(const PoseInput& input, Mix mix);

}  // namespace sinew::bench
