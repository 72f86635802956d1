#include "readers/blockbench/molang_tokens.hpp"

#include "src/report.hpp"

#include <sinew/core/formula.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace sinew::detail::blockbench {
namespace {

constexpr std::string_view white_space = " \t\r\n\f\v";

/// Brackets and commas make no steps, so a formula may have more tokens than steps.
constexpr std::size_t max_tokens = 4 * max_formula_steps;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}
bool continues_name(char letter) { return is_letter(letter) || is_digit(letter) || letter == '.'; }
bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

// Each of these fills in the token that `rest` starts with, and returns its length in bytes.

std::size_t read_number(std::string_view rest, Token& token) {
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), token.number);
    if (error != std::errc{}) {
        token.fail("the number is out of range");
    }
    auto length = static_cast<std::size_t>(end - rest.data());
    if (length < rest.size() && (rest[length] == 'f' || rest[length] == 'F')) {
        ++length;
    }
    token.kind = Token::Kind::number;
    token.text = rest.substr(0, length);
    return length;
}

std::size_t read_string(std::string_view rest, Token& token) {
    const std::size_t close = rest.find('\'', 1);
    if (close == std::string_view::npos) {
        token.fail("the string has no closing quote");
    }
    token.kind = Token::Kind::number;
    token.number = formula_string(rest.substr(1, close - 1));
    token.text = rest.substr(0, close + 1);
    return close + 1;
}

/// Only the host knows of other entities, so `a->b` is one name, for it to give a value.
std::size_t read_name(std::string_view rest, Token& token) {
    token.kind = Token::Kind::name;
    for (std::size_t start = 0;;) {
        const std::string_view from_start = rest.substr(start);
        const std::string_view name{from_start.begin(),
                                    std::find_if_not(from_start.begin(), from_start.end(), continues_name)};
        token.text += full_name(name);
        const std::size_t end = start + name.size();
        const std::size_t arrow = std::min(rest.find_first_not_of(white_space, end), rest.size());
        start = rest.substr(arrow, 2) == "->" ? rest.find_first_not_of(white_space, arrow + 2) : rest.size();
        if (start >= rest.size() || !is_letter(rest[start])) {
            return end;
        }
        token.text += "->";
    }
}

std::size_t read_symbol(std::string_view rest, Token& token) {
    if (rest.starts_with("->") || rest.starts_with('[')) {
        token.fail("arrays and other entities exist only in the game", Code::unsupported);
    }
    constexpr std::array<std::string_view, 7> pairs{"<=", ">=", "==", "!=", "&&", "||", "??"};
    const bool is_pair = std::find(pairs.begin(), pairs.end(), rest.substr(0, 2)) != pairs.end();
    if (!is_pair && std::string_view{"+-*/!<>=?:;,(){}"}.find(rest[0]) == std::string_view::npos) {
        const std::string_view character{rest.begin(), std::find_if(rest.begin() + 1, rest.end(), starts_character)};
        token.fail(concat(quote(character), " has no meaning in Molang"));
    }
    token.kind = Token::Kind::symbol;
    token.text = rest.substr(0, is_pair ? 2 : 1);
    return token.text.size();
}

std::size_t read_token(std::string_view rest, Token& token) {
    if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
        return read_number(rest, token);
    }
    if (rest[0] == '\'') {
        return read_string(rest, token);
    }
    return is_letter(rest[0]) ? read_name(rest, token) : read_symbol(rest, token);
}

}  // namespace

std::string Token::place() const { return concat("character ", position); }

void Token::fail(std::string cause, Code code) const { detail::fail(code, place(), std::move(cause)); }

std::vector<Token> tokenize(std::string_view text) {
    std::vector<Token> tokens;
    std::size_t position = 1;
    const auto skip = [&](std::size_t length) {
        const std::string_view skipped = text.substr(0, length);
        position += static_cast<std::size_t>(std::count_if(skipped.begin(), skipped.end(), starts_character));
        text.remove_prefix(skipped.size());
    };
    while (true) {
        skip(text.find_first_not_of(white_space));
        Token& token = tokens.emplace_back(Token{.position = position});
        if (text.empty()) {
            return tokens;
        }
        if (tokens.size() > max_tokens) {
            token.fail(concat("the expression has more than ", max_tokens, " tokens"));
        }
        skip(read_token(text, token));
    }
}

std::string full_name(std::string_view name) {
    std::string lower = ascii_lower(name);
    if (lower.size() > 1 && lower[1] == '.') {
        for (const std::string_view prefix : {"query", "variable", "temp", "context"}) {
            if (lower[0] == prefix[0]) {
                return lower.replace(0, 1, prefix);
            }
        }
    }
    return lower;
}

std::string_view trimmed(std::string_view text) noexcept {
    text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
    return text.substr(0, text.find_last_not_of(white_space) + 1);
}

}  // namespace sinew::detail::blockbench
