#pragma once

#include "tools/sinew/command.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace sinew::cli {

/// Finite numbers, separated by commas. Nothing if the text is anything else.
[[nodiscard]] std::optional<std::vector<double>> parse_numbers(std::string_view list);

/// The words that follow a command's name. Every function throws `UsageError` on a mistake in them.
class Arguments {
public:
    /// Takes `--name value` and `--name=value` anywhere before a `--`. The words must outlive it.
    Arguments(std::span<const std::string_view> words, std::span<const Option> options);

    [[nodiscard]] bool has_operands() const noexcept { return !operands_.empty(); }

    [[nodiscard]] std::span<const std::string_view> operands() const noexcept { return operands_; }

    /// The one word that is no option. `name` is what the usage calls it.
    [[nodiscard]] std::string_view only_operand(std::string_view name) const;

    [[nodiscard]] bool has(const Option& option) const noexcept;

    /// The value of an option that may be given once.
    [[nodiscard]] std::optional<std::string_view> text(const Option& option) const;
    [[nodiscard]] std::optional<std::size_t> whole_number(const Option& option) const;

    /// The values of an option that may be repeated, in the order given.
    [[nodiscard]] std::vector<std::string_view> texts(const Option& option) const;

    /// A required list of times, separated by commas.
    [[nodiscard]] std::vector<double> seconds(const Option& option) const;

private:
    std::vector<std::string_view> operands_;
    std::vector<std::pair<std::string_view, std::string_view>> values_;  // By option name.
};

}  // namespace sinew::cli
