#pragma once

#include "runtime/local_transforms.hpp"

namespace sinew::detail {

/// Sets the bone's rotation from the source as that stands now. Applying it again is harmless.
void apply_constraint(const Constraint& constraint, LocalTransforms& transforms) noexcept;

}  // namespace sinew::detail
