#include "src/formula_cost.hpp"

#include "src/formula_steps.hpp"

#include <algorithm>
#include <unordered_map>

namespace sinew::detail {
namespace {

/// Many keys may share a formula, and many formulas a callee, so each is read once.
class StepCounter {
public:
    std::uint64_t of(const KeyVector& vector) {
        std::uint64_t steps = 0;
        for (const KeyValue& value : vector) {
            steps += value.formula ? of(*value.formula) : 0;
        }
        return steps;
    }

private:
    std::uint64_t of(const Formula& formula) {
        if (const auto found = known_.find(&formula); found != known_.end()) {
            return found->second;
        }
        std::uint64_t steps = formula.steps().size();
        for (const FormulaStep& step : formula.steps()) {
            steps += step.callee ? of(*step.callee) : 0;  // At most `max_formula_calls` deep.
            steps += is_jump(step.operation) && step.index <= 0 ? formula_budget : 0;
        }
        return known_[&formula] = std::min<std::uint64_t>(steps, formula_budget);
    }

    std::unordered_map<const Formula*, std::uint64_t> known_;
};

}  // namespace

std::uint64_t count_formula_steps(std::span<const Channel> channels) {
    StepCounter counter;
    std::uint64_t total = 0;
    for (const Channel& channel : channels) {
        if (const auto* const keyframes = std::get_if<Keyframes>(&channel.source)) {
            std::uint64_t dearest = 0;
            for (const Keyframe& key : keyframes->keys) {
                dearest = std::max({dearest, counter.of(key.value), key.after ? counter.of(*key.after) : 0});
            }
            total += dearest;
        }
    }
    return total;
}

}  // namespace sinew::detail
