#pragma once

#include <sinew/core/index.hpp>
#include <sinew/core/state_machine.hpp>

#include <string>
#include <vector>

namespace sinew::detail {

using StateIndex = Index<struct StateTag>;

/// A state machine with its names resolved and its inner machines flattened. It points into the definition.
struct CompiledMachine {
    struct Exit {
        const Transition* definition = nullptr;
        std::vector<std::size_t> parameters{};  ///< For each condition, its place in the machine's list.
        StateIndex target{};                    ///< It may hold a machine.
        StateIndex owner{};                     ///< Holds the machine that lists it, and is neither left nor entered.
    };

    struct Node {
        const State* definition = nullptr;  ///< Null for the root, which stands for the layer.
        StateIndex parent{};
        StateIndex initial{};  ///< The child that it starts in. None for a leaf.
        /// Its name is the state's path, which is empty for the root. It is reported on entering and leaving.
        Event event{};
        /// The ways out of it and of all below it, in the order in which they win a tie: those that outer
        /// machines list first. The transitions from any state of its own machine come last.
        std::vector<Exit> exits{};
        ClipPtr channels{};  ///< Of a leaf: its ancestors' and then its own. Null if there are none.
    };

    /// The root first, and parents before their children.
    using Layer = std::vector<Node>;

    [[nodiscard]] static const CompiledMachine& of(const StateMachine& machine) noexcept { return *machine.compiled_; }

    std::vector<Layer> layers;
};

}  // namespace sinew::detail
