#pragma once

#include <cstdint>

namespace sinew {

/// When a rule is solved. Rules run by `after_physics`, then by layer, then by the index of their
/// bone, which for an IK chain is its goal. Chains with no goal bone follow in their own order, then
/// closures, then pins.
struct Turn {
    std::int32_t layer = 0;
    bool after_physics = false;
};

}  // namespace sinew
