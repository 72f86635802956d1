#include <sinew/core/formula.hpp>

#include <algorithm>
#include <cmath>

namespace sinew {

FormulaState::FormulaState(std::pmr::memory_resource* memory)
    : variables_(memory != nullptr ? memory : std::pmr::get_default_resource()) {}

void FormulaState::prepare(const Formula& formula) {
    for (const FormulaStep& step : formula.steps()) {
        if (step.operation == Operation::store_variable) {
            variables_.try_emplace(formula_key(step.name));
        } else if (step.callee) {
            prepare(*step.callee);  // At most `max_formula_calls` deep.
        }
    }
}

std::optional<double> FormulaState::get(FormulaKey key) const noexcept {
    const auto found = variables_.find(key);
    return found != variables_.end() ? found->second : std::nullopt;
}

void FormulaState::set(FormulaKey key, double value) {
    if (std::isfinite(value)) {
        variables_[key] = value;
    }
}

std::vector<std::pair<FormulaKey, double>> FormulaState::values() const {
    std::vector<std::pair<FormulaKey, double>> values;
    for (const auto& [key, value] : variables_) {
        if (value) {
            values.emplace_back(key, *value);
        }
    }
    std::sort(values.begin(), values.end());
    return values;
}

void FormulaState::clear() noexcept {
    for (auto& [key, value] : variables_) {
        value.reset();
    }
}

}  // namespace sinew
