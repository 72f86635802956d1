#include "src/formula_steps.hpp"
#include "src/report.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace sinew {
namespace {

using detail::concat;
using detail::is_jump;

[[noreturn]] void fail_at(std::size_t step, std::string cause, Code code = Code::invalid_formula) {
    detail::fail(code, detail::item_place("step", step), std::move(cause));
}

void check_fields(const FormulaStep& step, std::size_t place, std::size_t step_count) {
    if (step.operation > Operation::not_equal) {
        fail_at(place, "there is no such operation");
    }
    if (!std::isfinite(step.number)) {
        fail_at(place, "the number is not finite", Code::invalid_number);
    }
    if (!detail::is_utf8(step.name)) {
        fail_at(place, "the name is not UTF-8", Code::invalid_text);
    }
    if ((step.operation == Operation::call) != (step.callee != nullptr)) {
        fail_at(place, "a call, and only a call, needs a callee");
    }
    if (is_jump(step.operation)) {
        const std::int64_t target = static_cast<std::int64_t>(place) + step.index;
        if (target < 0 || target > static_cast<std::int64_t>(step_count)) {
            fail_at(place, concat("it jumps to step ", target, ", but the formula has ", step_count));
        }
    } else if (step.index < 0) {
        fail_at(place, "the index is negative");
    }
}

constexpr std::ptrdiff_t unreached = -1;

/// The height of the stack before each step and at the end, found by following every way through.
std::vector<std::ptrdiff_t> stack_heights(std::span<const FormulaStep> steps) {
    std::vector<std::ptrdiff_t> heights(steps.size() + 1, unreached);
    std::vector<std::size_t> pending;
    const auto arrive = [&](std::size_t place, std::ptrdiff_t height) {
        if (place == steps.size() && height == 0) {
            fail_at(place, "the formula ends with no result on the stack");
        }
        if (heights[place] == unreached) {
            heights[place] = height;
            if (place < steps.size()) {
                pending.push_back(place);
            }
        } else if (heights[place] != height) {
            fail_at(place, concat("one way here leaves ", heights[place], " numbers, and another ", height));
        }
    };

    arrive(0, 0);
    while (!pending.empty()) {
        const std::size_t place = pending.back();
        pending.pop_back();
        const FormulaStep& step = steps[place];
        const detail::StackEffect effect = detail::stack_effect(step);
        if (effect.pops > heights[place]) {
            fail_at(place, concat("it takes ", effect.pops, " numbers, but the stack has ", heights[place]));
        }
        const std::ptrdiff_t after = heights[place] - effect.pops + effect.pushes;
        if (is_jump(step.operation)) {
            arrive(place + static_cast<std::size_t>(step.index),
                   step.operation == Operation::jump_if_found ? heights[place] : after);
        }
        if (step.operation != Operation::jump && step.operation != Operation::finish) {
            arrive(place + 1, after);
        }
    }
    return heights;
}

void check_size(std::size_t amount, std::size_t limit, std::string_view what) {
    if (amount > limit) {
        detail::fail(Code::invalid_formula, {},
                     concat("the formula needs ", amount, " ", what, ", but may have at most ", limit));
    }
}

}  // namespace

detail::StackEffect detail::stack_effect(const FormulaStep& step) noexcept {
    switch (step.operation) {
        case Operation::constant:
        case Operation::clip_time:
        case Operation::life_time:
        case Operation::delta_time:
        case Operation::random:
        case Operation::temporary:
        case Operation::variable: return {0, 1};
        case Operation::query:
        case Operation::call: return {step.index, 1};
        case Operation::jump: return {0, 0};
        case Operation::jump_if_zero:
        case Operation::jump_if_found:
        case Operation::finish:
        case Operation::pop: return {1, 0};
        default: return {step.operation >= Operation::add ? 2 : 1, 1};
    }
}

Result<FormulaPtr> FormulaBuilder::build() && {
    return detail::guarded(detail::Report{}, [this](detail::Report&) {
        for (std::size_t place = 0; place < steps.size(); ++place) {
            check_fields(steps[place], place, steps.size());
        }
        const std::vector<std::ptrdiff_t> heights = stack_heights(steps);

        Formula formula;
        formula.keys_.reserve(steps.size());
        formula.total_steps_ = steps.size();
        formula.stack_size_ = static_cast<std::size_t>(*std::max_element(heights.begin(), heights.end()));
        for (std::size_t place = 0; place < steps.size(); ++place) {
            const FormulaStep& step = steps[place];
            formula.keys_.push_back(formula_key(step.name));
            if (step.operation == Operation::temporary || step.operation == Operation::store_temporary) {
                formula.temporaries_ = std::max(formula.temporaries_, static_cast<std::size_t>(step.index) + 1);
            } else if (step.callee) {
                const auto height = static_cast<std::size_t>(std::max<std::ptrdiff_t>(heights[place], 0));
                formula.stack_size_ = std::max(formula.stack_size_, height + step.callee->stack_size_);
                formula.call_depth_ = std::max(formula.call_depth_, step.callee->call_depth_ + 1);
                formula.total_steps_ += step.callee->total_steps_;
            }
        }
        formula.stack_size_ += formula.temporaries_;
        check_size(formula.total_steps_, max_formula_steps, "steps");
        check_size(formula.stack_size_, max_formula_stack, "numbers at once");
        check_size(formula.call_depth_, max_formula_calls, "calls within calls");

        formula.steps_ = std::move(steps);
        return std::make_shared<const Formula>(std::move(formula));
    });
}

Result<FormulaPtr> FormulaBuilder::build() const& {
    return detail::guarded(detail::Report{},
                           [this](detail::Report& report) { return report.take(FormulaBuilder{*this}.build()); });
}

}  // namespace sinew
