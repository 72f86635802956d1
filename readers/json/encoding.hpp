#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace sinew::detail::json {

/// A JSON file's text, without byte order marks or the NULs that may pad its end. UTF-16 of either
/// byte order, marked or not, is converted into `storage`; anything else is viewed where it lies.
[[nodiscard]] std::string_view text_in_utf8(std::span<const std::byte> bytes, std::string& storage);

}  // namespace sinew::detail::json
