#pragma once

#include "readers/json/json.hpp"

#include <sinew/core/state_machine.hpp>

namespace sinew::detail::definitions {

/// From a string such as "jump", "!crouched" or "speed > 0.1".
[[nodiscard]] Condition read_condition(json::Value value);

}  // namespace sinew::detail::definitions
