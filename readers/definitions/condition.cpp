#include "readers/definitions/condition.hpp"

#include <algorithm>
#include <charconv>

namespace sinew::detail::definitions {
namespace {

constexpr std::string_view operator_letters = "!=<>";

/// In the order of `Condition::Test`.
constexpr std::array<std::string_view, 6> operators{"!=", "==", "<", "<=", ">", ">="};

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::optional<float> parse_number(std::string_view text) {
    float number = 0.0F;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

std::optional<Condition> parse_condition(std::string_view text) {
    const std::size_t start = std::min(text.find_first_of(operator_letters), text.size());
    const std::size_t end = std::min(text.find_first_not_of(operator_letters, start), text.size());
    const std::string_view left = trimmed(text.substr(0, start));
    const std::string_view sign = text.substr(start, end - start);
    const std::string_view right = trimmed(text.substr(end));

    if (left.empty()) {
        const bool is_negation = sign == "!" && !right.empty();
        return is_negation ? std::optional{Condition{std::string{right}, Condition::Test::equal}} : std::nullopt;
    }
    if (sign.empty()) {
        return Condition{std::string{left}};
    }
    const auto test = std::find(operators.begin(), operators.end(), sign);
    const std::optional<float> number = parse_number(right);
    if (test == operators.end() || !number) {
        return std::nullopt;
    }
    return Condition{std::string{left}, static_cast<Condition::Test>(test - operators.begin()), *number};
}

}  // namespace

Condition read_condition(json::Value value) {
    const auto text = value.as<std::string_view>();
    std::optional<Condition> condition = parse_condition(text);
    if (!condition) {
        value.fail(Code::malformed, concat(quote(text), R"( is no condition; write "name", "!name", or a name, )",
                                           "one of < <= > >= == != and a number"));
    }
    return *std::move(condition);
}

}  // namespace sinew::detail::definitions
