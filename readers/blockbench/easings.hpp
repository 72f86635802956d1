#pragma once

#include "readers/json/json.hpp"

#include <sinew/core/keyframes.hpp>

namespace sinew::detail::blockbench {

/// Gives the key the `easing` and `easingArgs` of `object`, if it has any, as GeckoLib's plugin for
/// the editor plays them.
void read_easing(json::Value object, Keyframe& key);

}  // namespace sinew::detail::blockbench
