#pragma once

namespace sinew {

/// Work that a distant character can do without. None of it changes clocks, events or root motion.
struct LevelOfDetail {
    bool ik = true;       ///< Chains, closures and foot placement.
    bool physics = true;  ///< Springs and bodies, which start afresh when it is back. A ragdoll still runs.
    bool morphs = true;   ///< Without them every weight is 0.
};

}  // namespace sinew
