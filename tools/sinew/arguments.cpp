#include "tools/sinew/arguments.hpp"

#include "src/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sinew/runtime/timeline.hpp>

namespace sinew::cli {
namespace {

using detail::concat;
using detail::quote;

const Option& find_option(std::string_view name, std::span<const Option> options) {
    const auto found =
        std::find_if(options.begin(), options.end(), [&](const Option& one) { return one.name == name; });
    if (found == options.end()) {
        throw UsageError{concat("unknown option ", quote(name))};
    }
    return *found;
}

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

std::vector<std::string_view> split_at_commas(std::string_view list) {
    std::vector<std::string_view> items;
    for (std::size_t start = 0; start <= list.size(); start += items.back().size() + 1) {
        items.push_back(list.substr(start, list.find(',', start) - start));
    }
    return items;
}

}  // namespace

std::optional<std::vector<double>> parse_numbers(std::string_view list) {
    std::vector<double> numbers;
    for (const std::string_view item : split_at_commas(list)) {
        const std::optional<double> number = parse_number<double>(item);
        if (!number || !std::isfinite(*number)) {
            return std::nullopt;
        }
        numbers.push_back(*number);
    }
    return numbers;
}

Arguments::Arguments(std::span<const std::string_view> words, std::span<const Option> options) {
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (*word == "--") {
            operands_.insert(operands_.end(), word + 1, words.end());
            return;
        }
        if (!word->starts_with('-')) {
            operands_.push_back(*word);
            continue;
        }
        const std::size_t equals = word->find('=');
        const Option& option = find_option(word->substr(0, equals), options);
        if (option.value.empty() && equals != std::string_view::npos) {
            throw UsageError{concat(option.name, " takes no value")};
        }
        if (option.value.empty()) {
            values_.emplace_back(option.name, "");
        } else if (equals != std::string_view::npos) {
            values_.emplace_back(option.name, word->substr(equals + 1));
        } else if (++word != words.end()) {
            values_.emplace_back(option.name, *word);
        } else {
            throw UsageError{concat(option.name, " needs a value: ", option.value)};
        }
    }
}

std::string_view Arguments::only_operand(std::string_view name) const {
    if (operands_.empty() || operands_.front().empty()) {
        throw UsageError{concat(name, " is missing")};
    }
    if (operands_.size() > 1) {
        throw UsageError{concat("expected one ", name, ", but also got ", quote(operands_[1]))};
    }
    return operands_.front();
}

bool Arguments::has(const Option& option) const noexcept {
    return std::any_of(values_.begin(), values_.end(), [&](const auto& given) { return given.first == option.name; });
}

std::vector<std::string_view> Arguments::texts(const Option& option) const {
    std::vector<std::string_view> found;
    for (const auto& [name, value] : values_) {
        if (name == option.name) {
            found.push_back(value);
        }
    }
    return found;
}

std::optional<std::string_view> Arguments::text(const Option& option) const {
    const std::vector<std::string_view> found = texts(option);
    if (found.size() > 1) {
        throw UsageError{concat(option.name, " is given twice")};
    }
    return found.empty() ? std::nullopt : std::optional{found.front()};
}

std::optional<std::size_t> Arguments::whole_number(const Option& option) const {
    const std::optional<std::string_view> given = text(option);
    const std::optional<std::size_t> number = given ? parse_number<std::size_t>(*given) : std::nullopt;
    if (given && !number) {
        throw UsageError{concat(option.name, " needs a whole number from 0 up, not ", quote(*given))};
    }
    return number;
}

std::vector<double> Arguments::seconds(const Option& option) const {
    const std::optional<std::string_view> list = text(option);
    if (!list) {
        throw UsageError{concat(option.name, " ", option.value, " is missing")};
    }
    std::vector<double> times;
    for (const std::string_view item : split_at_commas(*list)) {
        const std::optional<double> time = parse_number<double>(item);
        if (!time || !std::isfinite(*time) || *time < 0.0) {
            throw UsageError{concat(option.name, " needs seconds from 0 up, such as 0,0.5,1, not ", quote(item))};
        }
        if (*time > max_seconds) {
            throw UsageError{concat(option.name, " takes at most ", max_seconds, " seconds, not ", quote(item))};
        }
        times.push_back(*time);
    }
    return times;
}

}  // namespace sinew::cli
