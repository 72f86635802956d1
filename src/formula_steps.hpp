#pragma once

#include <sinew/core/formula.hpp>

#include <cstddef>

namespace sinew::detail {

/// How many numbers a step takes off the stack and puts on it, when it doesn't jump.
struct StackEffect {
    std::ptrdiff_t pops = 0;
    std::ptrdiff_t pushes = 0;
};

[[nodiscard]] SINEW_API StackEffect stack_effect(const FormulaStep& step) noexcept;

[[nodiscard]] constexpr bool is_jump(Operation operation) noexcept {
    return operation == Operation::jump || operation == Operation::jump_if_zero ||
           operation == Operation::jump_if_found;
}

}  // namespace sinew::detail
