#pragma once

#include "src/check.hpp"

#include <sinew/core/state_machine.hpp>

#include <map>

// The checks on one item of a state machine that need no knowledge of the other states.

namespace sinew::detail {

/// A machine's parameters by name. It points into their list.
class ParameterTable {
public:
    /// Checks each of them.
    explicit ParameterTable(const std::vector<Parameter>& parameters);

    /// The place in the list of the parameter that a condition tests, if the test suits its kind.
    [[nodiscard]] std::size_t tested_by(const Condition& condition, const std::string& place) const;

    /// Unless the name is empty, it must be that of a number or a flag. `use` is such as "a speed".
    void check_lasting(std::string_view name, std::string_view use, const std::string& place) const;

private:
    [[nodiscard]] std::size_t find(std::string_view name, const std::string& place) const;

    const std::vector<Parameter>& parameters_;
    std::map<std::string_view, std::size_t> indices_;
};

void check_layer(const MachineLayer& layer, const ParameterTable& parameters, const std::string& place);
void check_state(const State& state, const ParameterTable& parameters, const ClipLibrary& clips,
                 const std::string& place);
void check_transition(const Transition& transition, const std::string& place);

/// Whether anything of a state's inner machine is filled in.
[[nodiscard]] inline bool holds_machine(const State& state) noexcept {
    return !state.machine.states.empty() || !state.machine.transitions.empty() || !state.machine.initial.empty();
}

}  // namespace sinew::detail
