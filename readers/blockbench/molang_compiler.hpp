#pragma once

#include "readers/blockbench/molang_parser.hpp"
#include "readers/io/budget.hpp"

#include <sinew/readers/blockbench/molang.hpp>

#include <string>
#include <string_view>
#include <unordered_map>

namespace sinew::detail::blockbench {

/// Compiles many expressions with the same options. They share placeholders and math functions,
/// each of which is compiled when first named.
class MolangCompiler {
public:
    MolangCompiler(const MolangOptions& options, Budget& budget);

    [[nodiscard]] Result<FormulaPtr> compile(std::string_view text);

private:
    FormulaPtr compile(std::string_view text, bool is_math_function, std::size_t call_depth, Report& report);
    void define(const Token& name, std::size_t call_depth, Report& report);

    Budget& budget_;
    double this_value_;
    std::uint32_t max_depth_;
    std::unordered_map<std::string, std::string> placeholders_;
    Callees callees_;
};

/// Whether an error is the author's slip, for which the game takes 0, rather than a limit.
[[nodiscard]] inline bool is_broken_expression(const Diagnostic& error) noexcept {
    return error.code == Code::invalid_formula || error.code == Code::unsupported;
}

}  // namespace sinew::detail::blockbench
