#pragma once

#include <sinew/core/api.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace sinew::detail {

struct Utf8Character {
    char32_t code = 0;
    std::size_t length = 0;  ///< Bytes. 0: the text doesn't start with a well-formed character.
};

/// `text` must not be empty.
[[nodiscard]] SINEW_API Utf8Character first_character(std::string_view text) noexcept;

/// Whether a terminal would obey it rather than show it: C0, DEL, C1, the separators of lines and paragraphs, and
/// the bidirectional controls, which reorder the text around them.
[[nodiscard]] constexpr bool is_control(char32_t code) noexcept {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x061C || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/// The text, safe for a terminal: each byte of a control character, and each that is not UTF-8, becomes `\xNN`.
/// Doing so twice changes no more.
[[nodiscard]] SINEW_API std::string printable(std::string_view text);

}  // namespace sinew::detail
