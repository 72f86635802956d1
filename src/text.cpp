#include "src/text.hpp"

#include "src/printable.hpp"

#include <array>
#include <charconv>

namespace sinew::detail {
namespace {

/// The length of the well-formed character that starts `text`, or 0.
std::size_t character_length(std::string_view text) noexcept {
    const auto byte = [text](std::size_t index) { return static_cast<unsigned char>(text[index]); };
    const unsigned lead = byte(0);
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) {
        return 0;
    }
    // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
    const unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (byte(1) < lowest || byte(1) > highest) {
        return 0;
    }
    for (std::size_t index = 2; index < length; ++index) {
        if ((byte(index) & 0xC0U) != 0x80U) {
            return 0;
        }
    }
    return length;
}

/// Moves the first character of `text` to `shown`, or only its first byte if that has to be escaped.
void show_first(std::string_view& text, std::string& shown) {
    constexpr std::string_view hex = "0123456789ABCDEF";
    const auto [code, length] = first_character(text);
    if (length == 0 || is_control(code)) {
        const auto byte = static_cast<unsigned char>(text.front());
        shown += {'\\', 'x', hex[byte >> 4U], hex[byte & 15U]};
        text.remove_prefix(1);
    } else {
        shown += text.substr(0, length);
        text.remove_prefix(length);
    }
}

template <class Number>
std::string shortest_digits(Number value) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

}  // namespace

std::size_t valid_utf8_length(std::string_view text) noexcept {
    std::size_t valid = 0;
    while (valid < text.size()) {
        const std::size_t length = character_length(text.substr(valid));
        if (length == 0) {
            break;
        }
        valid += length;
    }
    return valid;
}

Utf8Character first_character(std::string_view text) noexcept {
    const std::size_t length = character_length(text);
    char32_t code = static_cast<unsigned char>(text.front()) & (length > 1 ? 0x7FU >> length : 0x7FU);
    for (std::size_t index = 1; index < length; ++index) {
        code = code << 6U | (static_cast<unsigned char>(text[index]) & 0x3FU);
    }
    return {code, length};
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        show_first(text, shown);
    }
    return shown;
}

std::string quote(std::string_view name) {
    constexpr std::size_t longest = 160;
    std::string text = "\"";
    while (!name.empty() && text.size() < longest) {
        show_first(name, text);
    }
    return text + (name.empty() ? "\"" : "...\"");
}

std::string ascii_lower(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string number_text(float value) { return shortest_digits(value); }

std::string number_text(double value) { return shortest_digits(value); }

std::string item_place(std::string_view kind, std::size_t index, std::string_view name) {
    return name.empty() ? concat(kind, ' ', index) : concat(kind, ' ', index, ' ', quote(name));
}

}  // namespace sinew::detail
