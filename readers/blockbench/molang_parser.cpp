#include "readers/blockbench/molang_parser.hpp"

#include "readers/blockbench/formula_writer.hpp"
#include "readers/blockbench/molang_math.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace sinew::detail::blockbench {
namespace {

constexpr double most_loop_passes = 1024.0;

/// The parser recurses, so no limit of the host's may take it deeper than a thread's stack allows.
constexpr std::uint32_t deepest_nesting = 1024;

struct Infix {
    std::string_view symbol;
    int tightness;
    Operation operation;  ///< `jump_if_zero` for the two that may skip their right side.
};

constexpr std::array infixes{
    Infix{"||", 1, Operation::jump_if_zero}, Infix{"&&", 2, Operation::jump_if_zero},
    Infix{"==", 3, Operation::equal},        Infix{"!=", 3, Operation::not_equal},
    Infix{"<", 4, Operation::less},          Infix{"<=", 4, Operation::less_equal},
    Infix{">", 4, Operation::greater},       Infix{">=", 4, Operation::greater_equal},
    Infix{"+", 5, Operation::add},           Infix{"-", 5, Operation::subtract},
    Infix{"*", 6, Operation::multiply},      Infix{"/", 6, Operation::divide},
};

std::optional<Operation> find_clock(std::string_view name) {
    if (name == "query.anim_time") {
        return Operation::clip_time;
    }
    if (name == "query.life_time") {
        return Operation::life_time;
    }
    return name == "query.delta_time" ? std::optional{Operation::delta_time} : std::nullopt;
}

/// Recursive descent that writes steps as it goes. Every rule leaves one number on the stack.
class Parser {
public:
    Parser(std::span<const Token> tokens, const MolangScope& scope, Report& report)
        : next_(tokens.data()), scope_(scope), report_(report) {
        if (scope.is_math_function) {
            for (const char* argument : {"temp.a", "temp.b", "temp.c"}) {
                code_.temporary(argument);
            }
        }
    }

    FormulaPtr parse() && {
        statements();
        if (next_->kind != Token::Kind::end) {
            unexpected("an operator or the end");
        }
        return std::move(code_).finish();
    }

private:
    bool accept(std::string_view text) {
        const bool matches = next_->text == text;
        next_ += matches ? 1 : 0;
        return matches;
    }

    void expect(std::string_view symbol) {
        if (!accept(symbol)) {
            unexpected(quote(symbol));
        }
    }

    [[noreturn]] void unexpected(std::string_view expected) const {
        next_->fail(concat("expected ", expected, ", but found ",
                           next_->kind == Token::Kind::end ? "the end" : quote(next_->text)));
    }

    void nested(void (Parser::*rule)()) {
        if (depth_ > scope_.max_depth) {
            check_limit(depth_, scope_.max_depth, "levels of nesting", "max_depth", next_->place());
        }
        if (depth_ > deepest_nesting) {
            next_->fail(concat("no Limits::max_depth allows more than ", deepest_nesting, " levels of nesting"),
                        Code::limit_exceeded);
        }
        ++depth_;
        (this->*rule)();
        --depth_;
    }

    /// Their value is that of the last one, or 0.
    void statements() {
        const std::size_t start = code_.here();
        for (bool is_separated = true; is_separated;) {
            if (next_->kind == Token::Kind::end || next_->text == "}") {
                break;
            }
            if (!accept(";")) {
                if (code_.here() != start) {
                    code_.add(Operation::pop);
                }
                expression();
                is_separated = next_[-1].text == "}" || accept(";");
            }
        }
        if (code_.here() == start) {
            code_.add_constant(0.0);
        }
        code_.fold(start);
    }

    void expression() { nested(at_assignment() ? &Parser::assignment : &Parser::coalescing); }

    void assignment() {
        const Token& name = *next_;
        next_ += 2;
        expression();
        if (name.text.starts_with("temp.")) {
            code_.add({.operation = Operation::store_temporary, .index = code_.temporary(name.text)});
        } else if (name.text.starts_with("variable.")) {
            code_.add({.operation = Operation::store_variable, .name = name.text});
        } else {
            name.fail(concat(quote(name.text), " can't be assigned to: it is no variable or temporary"));
        }
    }

    void coalescing() {
        const std::size_t start = code_.here();
        conditional();
        if (!accept("??")) {
            return;
        }
        const std::ptrdiff_t height = code_.height();
        const bool may_be_absent = is_lookup(start);
        const std::size_t skip = code_.add(may_be_absent ? Operation::jump_if_found : Operation::jump);
        code_.set_height(height - 1);
        expression();
        code_.aim(skip, code_.here());
        if (may_be_absent && is_lookup(skip + 1)) {
            lookup_.first = start;
        }
        code_.fold(start);
    }

    void conditional() {
        const std::size_t start = code_.here();
        infix(1);
        if (accept("?")) {
            code_.choose([this] { nested(&Parser::branch); },
                         [this] { accept(":") ? nested(&Parser::branch) : code_.add_constant(0.0); });
            code_.fold(start);
        }
    }

    void branch() { at_assignment() ? assignment() : conditional(); }

    void infix(int least_tightness) {
        const std::size_t start = code_.here();
        prefix();
        while (true) {
            const auto found = std::find_if(infixes.begin(), infixes.end(),
                                            [this](const Infix& candidate) { return candidate.symbol == next_->text; });
            if (found == infixes.end() || found->tightness < least_tightness) {
                return;
            }
            ++next_;
            const auto truth_of_right = [&] {
                infix(found->tightness + 1);
                code_.add(Operation::logical_not);
                code_.add(Operation::logical_not);
            };
            if (found->symbol == "&&") {
                code_.choose(truth_of_right, [this] { code_.add_constant(0.0); });
            } else if (found->symbol == "||") {
                code_.choose([this] { code_.add_constant(1.0); }, truth_of_right);
            } else {
                infix(found->tightness + 1);
                code_.add(found->operation);
            }
            code_.fold(start);
        }
    }

    void prefix() {
        const std::size_t start = code_.here();
        if (accept("-")) {
            nested(&Parser::prefix);
            code_.add(Operation::negate);
        } else if (accept("!")) {
            nested(&Parser::prefix);
            code_.add(Operation::logical_not);
        } else if (accept("+")) {
            nested(&Parser::prefix);
        } else {
            primary();
        }
        code_.fold(start);
    }

    void primary() {
        if (accept("(")) {
            expression();
            expect(")");
        } else if (accept("{")) {
            statements();
            expect("}");
        } else if (next_->kind == Token::Kind::number) {
            code_.add_constant(next_++->number);
        } else if (next_->kind == Token::Kind::name) {
            word(*next_++);
        } else {
            unexpected("a value");
        }
    }

    void word(const Token& token) {
        const std::string& name = token.text;
        if (name == "true" || name == "false" || name == "this") {
            code_.add_constant(name == "this" ? scope_.this_value : static_cast<double>(name == "true"));
        } else if (name == "return") {
            expression();
            code_.add(Operation::finish);
            code_.set_height(code_.height() + 1);
        } else if (name == "loop") {
            loop();
        } else if (name == "break" || name == "continue") {
            if (!code_.is_in_loop()) {
                token.fail(concat(name, " is outside any loop"));
            }
            code_.leave_pass(name == "break");
        } else if (name == "for_each") {
            token.fail("for_each needs the game's entities", Code::unsupported);
        } else if (name == "random" && scope_.is_math_function) {
            code_.add(Operation::random);
        } else if (const std::optional<MathFunction> function = find_math_function(name)) {
            call(token, *function);
        } else if (const std::optional<Operation> clock = find_clock(name)) {
            expect_arguments(token, 0);
            code_.add(*clock);
        } else {
            look_up(token);
        }
    }

    void loop() {
        expect("(");
        expression();
        expect(",");
        code_.add_constant(most_loop_passes);
        code_.add(Operation::min);
        code_.begin_loop();
        expression();
        expect(")");
        code_.end_loop();
    }

    /// Pushes those in brackets, if there are any, and counts them.
    std::int32_t arguments() {
        std::int32_t count = 0;
        if (accept("(") && !accept(")")) {
            do {
                expression();
                ++count;
            } while (accept(","));
            expect(")");
        }
        return count;
    }

    void expect_arguments(const Token& name, std::int32_t arity) {
        if (const std::int32_t count = arguments(); count != arity) {
            name.fail(concat(name.text, " takes ", arity, arity == 1 ? " argument" : " arguments", ", not ", count));
        }
    }

    void call(const Token& name, const MathFunction& function) {
        expect_arguments(name, function.arity);
        if (function.degrees == MathFunction::Degrees::argument) {
            code_.add_constant(std::numbers::pi / 180.0);
            code_.add(Operation::multiply);
        }
        if (function.operation == Operation::call) {
            code_.add({.operation = Operation::call, .index = function.arity, .callee = scope_.callees.at(name.text)});
        } else {
            code_.add(function.operation);
        }
        if (function.is_random) {
            code_.forbid_folding();
        }
        if (function.degrees == MathFunction::Degrees::result) {
            code_.add_constant(180.0 / std::numbers::pi);
            code_.add(Operation::multiply);
        }
    }

    void look_up(const Token& token) {
        const std::string& name = token.text;
        const std::size_t start = code_.here();
        if (name.starts_with("temp.")) {
            code_.add({.operation = Operation::temporary, .index = code_.temporary(name)});
        } else if (name.starts_with("variable.")) {
            code_.add({.operation = Operation::variable, .name = name});
        } else {
            if (name.starts_with("math.")) {
                report_.warn(Code::invalid_formula, token.place(), concat(quote(name), " is unknown; it gives 0"));
            }
            code_.add({.operation = Operation::query, .index = arguments(), .name = name});
        }

        const auto placeholder = scope_.callees.find(name);
        if (placeholder == scope_.callees.end() || !placeholder->second) {
            lookup_ = {start, code_.here()};
            return;
        }
        const std::size_t skip = code_.add(Operation::jump_if_found);
        code_.add({.operation = Operation::call, .callee = placeholder->second});
        code_.forbid_folding();
        code_.aim(skip, code_.here());
    }

    [[nodiscard]] bool at_assignment() const { return next_->kind == Token::Kind::name && next_[1].text == "="; }

    /// Whether the steps from `start` on are a look-up, which may find nothing.
    [[nodiscard]] bool is_lookup(std::size_t start) const { return lookup_ == std::pair{start, code_.here()}; }

    const Token* next_;  // It never passes the end token, whose text matches nothing.
    const MolangScope& scope_;
    Report& report_;
    FormulaWriter code_;
    std::uint32_t depth_ = 0;
    std::pair<std::size_t, std::size_t> lookup_;  // The steps of the last one.
};

}  // namespace

FormulaPtr parse_molang(std::span<const Token> tokens, const MolangScope& scope, Report& report) {
    return Parser{tokens, scope, report}.parse();
}

}  // namespace sinew::detail::blockbench
