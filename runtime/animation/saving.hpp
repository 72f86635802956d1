#pragma once

#include "runtime/animation/layer.hpp"
#include "runtime/animation/saved_state.hpp"

namespace sinew::detail {

/// All but the layers: the clock, the parameters and the formulas' variables.
[[nodiscard]] SavedState capture_numbers(const AnimationContext& context);
void apply_numbers(const SavedState& state, AnimationContext& context);
void apply_variables(const SavedState& state, FormulaState& variables);

[[nodiscard]] SavedState capture(const Layers& layers, const AnimationContext& context);

/// Fails if the state names a clip or a state that isn't there, and then leaves what plays as it was.
void apply(const SavedState& state, Layers& layers, AnimationContext& context);

}  // namespace sinew::detail
