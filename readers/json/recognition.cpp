#include "readers/json/recognition.hpp"

#include "readers/json/encoding.hpp"

#include <algorithm>

namespace sinew::detail::json {
namespace {

/// Cuts JSON into strings, with their quotes, and single characters. It checks nothing.
class Tokens {
public:
    explicit Tokens(std::string_view text) noexcept : rest_(text) {}

    /// Empty at the end of the text.
    std::string_view next() noexcept {
        while (true) {
            take(rest_.find_first_not_of(" \t\r\n"));
            if (rest_.starts_with("//")) {
                take(rest_.find_first_of("\r\n"));
            } else if (rest_.starts_with("/*")) {
                take(rest_.find("*/", 2));
                take(2);
            } else {
                return take(rest_.starts_with('"') ? string_length() : 1);
            }
        }
    }

private:
    std::string_view take(std::size_t length) noexcept {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    [[nodiscard]] std::size_t string_length() const noexcept {
        for (std::size_t at = rest_.find('"', 1); at != std::string_view::npos; at = rest_.find('"', at + 1)) {
            const std::size_t backslashes = at - 1 - rest_.find_last_not_of('\\', at - 1);
            if (backslashes % 2 == 0) {
                return at + 1;
            }
        }
        return rest_.size();
    }

    std::string_view rest_;
};

bool fits(std::string_view key, std::string_view pattern) noexcept {
    return pattern.ends_with('*') ? key.starts_with(pattern.substr(0, pattern.size() - 1)) : key == pattern;
}

bool fits(char first_letter, Shape shape) noexcept {
    switch (shape) {
        case Shape::object: return first_letter == '{';
        case Shape::array: return first_letter == '[';
        case Shape::string: return first_letter == '"';
        default: return true;
    }
}

bool scan(Tokens tokens, std::initializer_list<Sign> signs) noexcept {
    if (tokens.next() != "{") {
        return false;
    }
    std::string_view key;      // The last string, which is a key if a colon follows.
    std::string_view top_key;  // Of the top-level member that is being read.
    std::string_view previous;
    for (std::size_t depth = 1; depth > 0;) {
        const std::string_view token = tokens.next();
        if (token.empty()) {
            break;
        }
        if (previous == ":" && depth <= 2) {
            top_key = depth == 1 ? key : top_key;
            if (std::any_of(signs.begin(), signs.end(), [&](const Sign& sign) {
                    const bool is_placed = sign.within.empty() ? depth == 1 : depth == 2 && fits(top_key, sign.within);
                    return is_placed && fits(key, sign.key) && fits(token.front(), sign.shape) &&
                           (sign.text.empty() || token.substr(1, token.size() - 2) == sign.text);
                })) {
                return true;
            }
        }
        if (token.front() == '"') {
            key = token.substr(1, token.size() - 2);
        } else if (token == "{" || token == "[") {
            ++depth;
        } else if (token == "}" || token == "]") {
            --depth;
        }
        previous = token;
    }
    return false;
}

}  // namespace

bool has_any(std::span<const std::byte> bytes, std::initializer_list<Sign> signs) noexcept {
    try {
        std::string storage;
        return scan(Tokens{text_in_utf8(bytes, storage)}, signs);
    } catch (...) {
        return false;  // Too large to convert, and so to read.
    }
}

}  // namespace sinew::detail::json
