#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// The slow path, for text that simdjson has refused without saying where.

namespace sinew::detail::json {

/// "line 3, column 14", counting characters from 1.
[[nodiscard]] std::string line_and_column(std::string_view text, std::size_t offset);

/// Fails at the first syntax error, or at nesting past `max_depth`. Otherwise returns the text as
/// simdjson takes it: integers too long for 64 bits become reals, half a surrogate pair becomes
/// U+FFFD, and comments and trailing commas are gone.
[[nodiscard]] std::string check_and_tidy(std::string_view text, std::uint32_t max_depth);

}  // namespace sinew::detail::json
