#pragma once

#include <sinew/core/formula_state.hpp>
#include <sinew/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace sinew {

using FormulaPtr = std::shared_ptr<const Formula>;

/// What one step of a formula does to its stack of numbers. Angles are radians, truth is 1 or 0, and
/// a result that is not finite becomes 0. Values are stable; new ones go last.
enum class Operation : std::uint8_t {
    /// From here, each pushes a number.
    constant,  ///< The step's `number`.
    clip_time,
    life_time,
    delta_time,
    random,  ///< From 0 up to, but without, 1.

    /// From here, each looks a number up and pushes it, or 0 if there is none.
    temporary,  ///< Temporary `index`. Temporaries last one evaluation.
    variable,   ///< The variable `name`.
    query,      ///< Pops `index` arguments, and asks the host for `name`, or else the variable.

    /// From here, each copies the top number, and leaves it there.
    store_temporary,
    store_variable,

    /// A jump goes `index` steps on from itself, or back if that is negative.
    jump,
    jump_if_zero,   ///< Pops the number that it tests.
    jump_if_found,  ///< If the last look-up found a number. Otherwise it pops the top.
    call,           ///< Pops `index` arguments, the first temporaries of `callee`, and pushes its result.
    finish,         ///< Ends the formula with the top number, as passing the last step does.
    pop,

    /// From here, each replaces the top number.
    negate,
    logical_not,
    abs,
    floor,
    ceil,
    round,  ///< Halves go away from 0.
    trunc,
    sqrt,
    exp,
    log,
    sin,
    cos,
    asin,
    acos,
    atan,

    /// From here, each replaces the top two. The one pushed first is on the left.
    add,
    subtract,
    multiply,
    divide,
    remainder,  ///< With the sign of the dividend.
    pow,
    atan2,
    min,
    max,
    copy_sign,
    less,
    less_equal,
    greater,
    greater_equal,
    equal,
    not_equal,
};

/// An operation, with the fields that its comment names.
struct FormulaStep {
    Operation operation = Operation::constant;
    std::int32_t index = 0;
    double number = 0.0;
    std::string name{};
    FormulaPtr callee{};
};

inline constexpr std::size_t max_formula_steps = 1U << 16U;  ///< With those of each call counted in.
inline constexpr std::size_t max_formula_stack = 1024;       ///< Numbers at once, with temporaries and calls.
inline constexpr std::size_t max_formula_calls = 32;         ///< Calls within calls.
inline constexpr std::size_t formula_budget = 1U << 18U;     ///< The steps that one evaluation may take.

/// A formula while it is being put together. Fill in the steps, then call `build`.
struct SINEW_API FormulaBuilder {
    std::vector<FormulaStep> steps{};

    /// Checks the limits above, that every jump lands on a step or at the end, that each step finds
    /// its operands, and that all ways to a step leave the stack equally high.
    [[nodiscard]] Result<FormulaPtr> build() &&;
    [[nodiscard]] Result<FormulaPtr> build() const&;
};

/// A valid program that computes one number. Immutable, so any thread may evaluate it.
class SINEW_API Formula {
public:
    /// Always finite: 0 if the budget runs out. Allocates nothing, and changes only `context.state`.
    [[nodiscard]] double evaluate(const FormulaContext& context = {}) const noexcept;

    [[nodiscard]] const std::vector<FormulaStep>& steps() const noexcept { return steps_; }

private:
    friend struct FormulaBuilder;
    friend class detail::FormulaMachine;
    Formula() = default;

    std::vector<FormulaStep> steps_;
    std::vector<FormulaKey> keys_;  // Of each step's name.
    std::size_t temporaries_ = 0;
    // These three count the callees in.
    std::size_t total_steps_ = 0;
    std::size_t stack_size_ = 0;
    std::size_t call_depth_ = 0;
};

}  // namespace sinew
