#pragma once

#include "bench/job.hpp"

#include <sinew/core/outfit.hpp>

// The `assemble` workloads. The keys of an outfit's sources are their paths, and an answer is a number of triangles.

namespace sinew::bench {

/// Asks an empty cache for the outfit, whose sources are loaded, and frees the result again.
[[nodiscard]] JobPtr assemble_cold(const Outfit& outfit);

/// Asks a cache that holds it.
[[nodiscard]] JobPtr assemble_hit(const Outfit& outfit);

/// Loads its sources, and frees them again.
[[nodiscard]] JobPtr load_sources(const Outfit& outfit);

}  // namespace sinew::bench
