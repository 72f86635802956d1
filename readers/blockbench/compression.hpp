#pragma once

#include "readers/blockbench/values.hpp"

#include <string>
#include <string_view>

namespace sinew::detail::blockbench {

/// What a compressed project starts with.
inline constexpr std::string_view compressed_mark = "<lz>";

/// The JSON of a compressed project, from the text after its mark.
[[nodiscard]] std::string decompress(std::string_view text, Budget& budget);

}  // namespace sinew::detail::blockbench
