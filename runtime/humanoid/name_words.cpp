#include "runtime/humanoid/name_words.hpp"

#include "src/text.hpp"

#include <cstdint>

namespace sinew::detail::roles {
namespace {

enum class Kind : std::uint8_t { gap, digit, small, capital, other_script };

Kind kind_at(std::string_view text, std::size_t place) {
    const auto byte = static_cast<unsigned char>(place < text.size() ? text[place] : ' ');
    const auto within = [byte](int first, int last) { return byte >= first && byte <= last; };
    if (within('a', 'z') || within('A', 'Z')) {
        return byte >= 'a' ? Kind::small : Kind::capital;
    }
    if (within('0', '9')) {
        return Kind::digit;
    }
    return byte >= 0x80 ? Kind::other_script : Kind::gap;
}

/// Turns U+FF01 to U+FF5E into the ASCII that they widen, and the ideographic space into a plain one.
std::string narrowed(std::string_view text) {
    std::string narrow;
    while (!text.empty()) {
        const std::string_view letter = text.substr(0, 3);
        const bool is_wide = letter.size() == 3 && letter >= "！" && letter <= "～";
        if (is_wide) {
            narrow += static_cast<char>(' ' + (letter[1] & 1) * 0x40 + (letter[2] & 0x3F));
        } else {
            narrow += letter == "\u3000" ? ' ' : text.front();
        }
        text.remove_prefix(is_wide || letter == "\u3000" ? 3 : 1);
    }
    return narrow;
}

bool continues_word(std::string_view text, std::size_t place) {
    const Kind before = kind_at(text, place - 1);
    const Kind kind = kind_at(text, place);
    if (before == Kind::capital && kind == Kind::capital) {
        return kind_at(text, place + 1) != Kind::small;  // As in "IKFoot".
    }
    return kind == before || (before == Kind::capital && kind == Kind::small);
}

}  // namespace

std::vector<std::string> split_words(std::string_view name) {
    const std::string text = narrowed(name);
    std::vector<std::string> words;
    for (std::size_t start = 0, end = 1; start < text.size(); ++end) {
        if (end < text.size() && continues_word(text, end)) {
            continue;
        }
        if (kind_at(text, start) != Kind::gap) {
            words.push_back(ascii_lower(std::string_view{text}.substr(start, end - start)));
        }
        start = end;
    }
    return words;
}

}  // namespace sinew::detail::roles
