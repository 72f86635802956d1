#pragma once

#include <sinew/core/model.hpp>

#include <utility>

namespace sinew::detail {

/// Builds a slightly edited copy of a model. That has passed its maker's limits, which may be above the defaults.
[[nodiscard]] inline Result<ModelPtr> rebuild(ModelBuilder&& parts) {
    Limits limits;
    limits.max_unpacked_bytes = limits.max_rig_work = UINT64_MAX;
    limits.max_vertices = limits.max_bones = UINT32_MAX;
    return std::move(parts).build(limits);
}

}  // namespace sinew::detail
