#pragma once

#include <sinew/core/model.hpp>

#include <string>
#include <string_view>

namespace sinew::detail {

/// What a rig costs at worst, in the units of `Limits::max_rig_work`. The counts are doubles, so no product overflows.
struct RigWork {
    double frame = 0.0;               ///< Of one update, without least squares and simulation.
    double least_squares_step = 0.0;  ///< Of the dearest group.
    double body_step = 0.0;
    double spring_step = 0.0;
    double update = 0.0;  ///< Of all that can fall into one update, which is most after a reset and a stall.
};

[[nodiscard]] SINEW_API RigWork measure_rig_work(const Model& model);

/// Fails past `Limits::max_rig_work`, and names the dearest item. The rig and the morphs must be valid.
void check_rig_work(const ModelBuilder& parts, const Skeleton& skeleton, const Limits& limits);

/// As `check_limit`, for an amount that may not fit an integer.
SINEW_API void check_product(double amount, std::uint64_t limit, std::string_view what, std::string_view field,
                             std::string_view place = {});

}  // namespace sinew::detail
