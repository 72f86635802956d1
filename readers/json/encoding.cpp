#include "readers/json/encoding.hpp"

#include "readers/io/byte_cursor.hpp"
#include "readers/io/text_decoding.hpp"

namespace sinew::detail::json {
namespace {

/// Whether two bytes are a UTF-16 byte order mark, or a character that a JSON file starts with.
bool opens_utf16(char high, char low) noexcept {
    return (high == '\xFE' && low == '\xFF') ||
           (high == '\0' && std::string_view{"{[/ \t\r\n"}.find(low) != std::string_view::npos);
}

}  // namespace

std::string_view text_in_utf8(std::span<const std::byte> bytes, std::string& storage) {
    std::string_view text = as_text(bytes);
    if (text.size() >= 2 && (opens_utf16(text[1], text[0]) || opens_utf16(text[0], text[1]))) {
        storage = (opens_utf16(text[1], text[0]) ? decode_utf16le(text) : decode_utf16be(text)).text;
        text = storage;
    }
    // A tool that takes the mark for text writes its own before it.
    for (constexpr std::string_view mark = "\xEF\xBB\xBF"; text.starts_with(mark);) {
        text.remove_prefix(mark.size());
    }
    return text.substr(0, text.find_last_not_of('\0') + 1);
}

}  // namespace sinew::detail::json
