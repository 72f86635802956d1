#include "readers/blockbench/values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace sinew::detail::blockbench {
namespace {

std::optional<float> to_float(double number) {
    return std::abs(number) <= std::numeric_limits<float>::max() ? std::optional{static_cast<float>(number)}
                                                                 : std::nullopt;
}

}  // namespace

std::optional<float> parse_typed_number(std::string_view text) {
    text = trimmed(text);
    text.remove_suffix(text.ends_with('f') ? 1 : 0);
    std::string with_point;
    if (const std::size_t comma = text.find(','); comma != std::string_view::npos) {
        with_point = text;
        with_point[comma] = '.';
        text = with_point;
    }
    double number = 0.0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? to_float(number) : std::nullopt;
}

float read_number(json::Value value, float fallback) {
    const std::optional<float> typed = parse_typed_number(value.try_as<std::string_view>().value_or(""));
    return typed ? *typed : value.get(fallback);
}

glm::dvec3 read_corner(json::Value corner) {
    return corner.try_as<glm::vec3>() ? corner.as<glm::dvec3>() : glm::dvec3{corner.get(glm::vec3{0.0F})};
}

KeyValue KeyValueReader::read(json::Value value) {
    if (!value.is_string()) {
        return {value.get(absent_)};
    }
    const auto text = value.as<std::string_view>();
    if (const std::optional<float> number = parse_typed_number(text)) {
        return {*number};
    }
    auto found = compiled_.find(text);
    if (found == compiled_.end()) {
        found = compiled_.emplace(text, compile(value, text)).first;
    }
    return found->second;
}

KeyValue KeyValueReader::compile(json::Value value, std::string_view text) {
    const Result<FormulaPtr> formula = compiler_.compile(text);
    const auto describe = [text](const Diagnostic& fault) { return concat("in ", quote(text), ": ", fault.message()); };
    for (const Diagnostic& warning : formula.warnings()) {
        value.warn(warning.code, describe(warning));
    }
    if (!formula) {
        if (!is_broken_expression(formula.error())) {
            value.fail(formula.error().code, describe(formula.error()));
        }
        value.warn(formula.error().code, describe(formula.error()) + "; it gives 0");
        return {};
    }

    const std::vector<FormulaStep>& steps = (*formula)->steps();
    if (steps.size() == 1 && steps[0].operation == Operation::constant) {
        if (const std::optional<float> number = to_float(steps[0].number)) {
            return {*number};
        }
    }
    return {1.0F, *formula};
}

}  // namespace sinew::detail::blockbench
