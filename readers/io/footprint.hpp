#pragma once

#include <sinew/core/model.hpp>

#include <cstdint>

namespace sinew::detail {

/// About how many bytes it holds, going by the lists that a file can make long.
[[nodiscard]] SINEW_API std::uint64_t footprint(const Clip& clip) noexcept;
[[nodiscard]] SINEW_API std::uint64_t footprint(const Model& model);

}  // namespace sinew::detail
