#pragma once

#include <sinew/core/channel.hpp>

#include <cstdint>
#include <span>

namespace sinew::detail {

/// The steps that the formulas of the channels' dearest keys may take together. One that loops counts as the whole
/// `formula_budget`. A sample evaluates up to four keys of a channel.
[[nodiscard]] SINEW_API std::uint64_t count_formula_steps(std::span<const Channel> channels);

}  // namespace sinew::detail
