#include "readers/blockbench/molang_compiler.hpp"

#include "readers/blockbench/molang_math.hpp"

#include <algorithm>

namespace sinew::detail::blockbench {

MolangCompiler::MolangCompiler(const MolangOptions& options, Budget& budget)
    : budget_(budget), this_value_(options.this_value), max_depth_(options.limits.max_depth) {
    for (std::string_view rest = options.placeholders; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (const std::size_t equals = line.find('='); equals != std::string_view::npos) {
            placeholders_[full_name(trimmed(line.substr(0, equals)))] = line.substr(equals + 1);
        }
    }
}

Result<FormulaPtr> MolangCompiler::compile(std::string_view text) {
    return guarded(Report{}, [&](Report& report) { return compile(text, false, 0, report); });
}

FormulaPtr MolangCompiler::compile(std::string_view text, bool is_math_function, std::size_t call_depth,
                                   Report& report) {
    const std::vector<Token> tokens = tokenize(text);
    // Callees come first, so that one parser never runs inside another.
    for (const Token& token : tokens) {
        if (token.kind == Token::Kind::name && !callees_.contains(token.text)) {
            define(token, call_depth, report);
        }
    }
    const std::uint32_t max_depth = is_math_function ? Limits{}.max_depth : max_depth_;
    // A short `break` can take a step for each level that it leaves. One formula is small, so it is claimed after.
    FormulaPtr formula = parse_molang(tokens, {callees_, this_value_, max_depth, is_math_function}, report);
    budget_.claim(formula->steps().size() * sizeof(FormulaStep));
    return formula;
}

void MolangCompiler::define(const Token& name, std::size_t call_depth, Report& report) {
    if (const std::optional<MathFunction> function = find_math_function(name.text)) {
        if (function->operation == Operation::call) {
            FormulaPtr callee = compile(function->source, true, call_depth + 1, report);
            callees_[name.text] = std::move(callee);
        }
        return;
    }

    const auto placeholder = placeholders_.find(name.text);
    if (placeholder == placeholders_.end() || name.text.starts_with("temp.")) {
        return;
    }
    if (call_depth >= max_formula_calls) {
        name.fail(concat("placeholders name each other more than ", max_formula_calls, " deep"));
    }
    callees_[name.text] = nullptr;  // Within its own expression the name has no placeholder.
    try {
        FormulaPtr callee = compile(placeholder->second, false, call_depth + 1, report);
        callees_[name.text] = std::move(callee);
    } catch (const Failure& failure) {
        if (!is_broken_expression(failure.diagnostic)) {
            throw;
        }
        report.warn(failure.diagnostic.code, concat("placeholder ", quote(name.text)),
                    concat(failure.diagnostic.message(), "; it gives 0"));
    }
}

}  // namespace sinew::detail::blockbench

namespace sinew {

Result<FormulaPtr> compile_molang(std::string_view text, const MolangOptions& options) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        detail::Budget budget{options.limits, text.size() + options.placeholders.size()};
        return report.take(detail::blockbench::MolangCompiler{options, budget}.compile(text));
    });
}

}  // namespace sinew
