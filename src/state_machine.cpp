#include <sinew/core/state_machine.hpp>

#include "src/check_machine.hpp"
#include "src/compiled_machine.hpp"
#include "src/lookup.hpp"

#include <set>

// An error's place starts with the item's path, as in `layers[0].states[2] ("air" in layer "body")`.
// The JSON form has the same lists under the same keys, so its reader needs no checks of its own.

namespace sinew {
namespace detail {
namespace {

using Node = CompiledMachine::Node;

/// Of all layers together, with those that states inherit.
constexpr std::size_t most_channels = std::size_t{1} << 18U;

/// What the layers of one machine share while they are compiled.
struct Surroundings {
    const ClipLibrary& clips;
    ParameterTable parameters;
    std::size_t channel_count = 0;
};

/// Checks one layer, and flattens it.
class LayerCompiler {
public:
    LayerCompiler(const MachineLayer& layer, std::size_t index, Surroundings& surroundings)
        : layer_(layer), surroundings_(surroundings), nodes_(1), origins_{{.path = concat("layers[", index, ']')}} {}

    [[nodiscard]] CompiledMachine::Layer compile() && {
        check_layer(layer_, surroundings_.parameters, place_of(StateIndex{0}));
        // The list grows as it is walked, so parents come before their children.
        std::vector<StateIndex> owners;
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            Node& node = nodes_[index];
            if (node.definition == nullptr || holds_machine(*node.definition)) {
                add_states(owners.emplace_back(index));
            } else {
                node.channels = origins_[index].channels;
            }
        }
        // In this order, exits stand as they win a tie.
        for (const StateIndex owner : owners) {
            for (std::size_t index = 0; index < graph_of(owner).transitions.size(); ++index) {
                add_transition(owner, index);
            }
        }
        return std::move(nodes_);
    }

private:
    /// What is known of a node only while compiling.
    struct Origin {
        std::string path{};  ///< In the definition, such as "layers[0].states[2]".
        std::size_t depth = 0;
        ClipPtr channels{};  ///< Its ancestors' and then its own.
    };

    [[nodiscard]] const StateGraph& graph_of(StateIndex node) const {
        return nodes_[node].definition != nullptr ? nodes_[node].definition->machine : layer_.machine;
    }

    [[nodiscard]] std::string place(std::string_view path, std::string_view item) const {
        return concat(path, " (", item, layer_.name.empty() ? "" : " in layer " + quote(layer_.name), ')');
    }

    [[nodiscard]] std::string place_of(StateIndex node) const {
        const std::string& path = origins_[node].path;
        if (nodes_[node].definition != nullptr) {
            return place(path, quote(nodes_[node].event.name));
        }
        return layer_.name.empty() ? path : concat(path, " (", quote(layer_.name), ')');
    }

    /// What the paths of the states below a node start with.
    [[nodiscard]] std::string prefix_of(StateIndex node) const {
        return nodes_[node].definition != nullptr ? nodes_[node].event.name + '/' : std::string{};
    }

    /// By its path from the machine that `owner` holds.
    [[nodiscard]] StateIndex find_state(StateIndex owner, const std::string& name, const std::string& where) const {
        const std::string prefix = prefix_of(owner);
        if (const auto found = by_path_.find(prefix + name); found != by_path_.end()) {
            return found->second;
        }
        std::vector<std::string_view> known;
        for (const Node& node : nodes_) {
            if (node.definition != nullptr && node.event.name.starts_with(prefix)) {
                known.push_back(std::string_view{node.event.name}.substr(prefix.size()));
            }
        }
        fail_unknown(where, "state", name, known);
    }

    void add_states(StateIndex owner) {
        const StateGraph& graph = graph_of(owner);
        const std::string where = place_of(owner);
        if (graph.states.empty()) {
            fail(Code::invalid_size, where, "its machine has no states");
        }
        if (origins_[owner].depth == max_machine_depth) {
            fail(Code::limit_exceeded, where, concat("machines are nested more than ", max_machine_depth, " deep"));
        }
        const StateIndex first{nodes_.size()};
        for (std::size_t index = 0; index < graph.states.size(); ++index) {
            add_state(owner, index);
        }
        if (graph.initial.find('/') != std::string::npos) {
            fail(Code::invalid_argument, where,
                 concat("the initial state ", quote(graph.initial), " is a path, but must be one of its own states"));
        }
        nodes_[owner].initial = graph.initial.empty() ? first : find_state(owner, graph.initial, where);
    }

    void add_state(StateIndex parent, std::size_t index) {
        const State& state = graph_of(parent).states[index];
        const StateIndex added{nodes_.size()};
        nodes_.push_back({.definition = &state, .parent = parent});
        nodes_[added].event.name = prefix_of(parent) + state.name;
        origins_.push_back({concat(origins_[parent].path, ".states[", index, ']'), origins_[parent].depth + 1});

        const std::string where = place_of(added);
        check_state(state, surroundings_.parameters, surroundings_.clips, where);
        if (!by_path_.emplace(nodes_[added].event.name, added).second) {
            fail(Code::invalid_argument, where, "an earlier state of the same machine has the same name");
        }
        const ClipPtr& inherited = origins_[parent].channels;
        origins_[added].channels = state.channels.empty() ? inherited : join_channels(inherited, state, where);
    }

    [[nodiscard]] ClipPtr join_channels(const ClipPtr& inherited, const State& state, const std::string& where) {
        ClipBuilder clip;
        if (inherited) {
            clip.channels = inherited->channels();
        }
        clip.channels.insert(clip.channels.end(), state.channels.begin(), state.channels.end());
        surroundings_.channel_count += clip.channels.size();
        if (surroundings_.channel_count > most_channels) {
            fail(Code::limit_exceeded, where, concat("the states set or inherit over ", most_channels, " channels"));
        }
        Result<ClipPtr> built = std::move(clip).build();
        if (!built) {
            fail(built.error().code, where, "its channels are not valid as a " + built.error().message());
        }
        return *std::move(built);
    }

    void add_transition(StateIndex owner, std::size_t index) {
        const Transition& transition = graph_of(owner).transitions[index];
        const bool is_from_any = transition.from.empty();
        const std::string where =
            place(concat(origins_[owner].path, ".transitions[", index, ']'),
                  concat(is_from_any ? "any state" : quote(transition.from), " to ", quote(transition.to)));
        check_transition(transition, where);

        const StateIndex source = is_from_any ? owner : find_state(owner, transition.from, where);
        CompiledMachine::Exit exit{.definition = &transition, .owner = owner};
        exit.target = find_state(owner, transition.to, where);
        for (const Condition& condition : transition.conditions) {
            exit.parameters.push_back(surroundings_.parameters.tested_by(condition, where));
        }
        nodes_[source].exits.push_back(std::move(exit));
    }

    const MachineLayer& layer_;
    Surroundings& surroundings_;
    CompiledMachine::Layer nodes_;
    std::vector<Origin> origins_;
    std::map<std::string, StateIndex> by_path_;
};

CompiledMachine compile(const StateMachineBuilder& parts, const ClipLibrary& clips) {
    if (parts.layers.empty()) {
        fail(Code::invalid_size, "layers", "a state machine needs at least one layer");
    }
    Surroundings surroundings{clips, ParameterTable{parts.parameters}};
    CompiledMachine machine;
    std::set<std::string_view> names;
    for (std::size_t index = 0; index < parts.layers.size(); ++index) {
        const MachineLayer& layer = parts.layers[index];
        if (!layer.name.empty() && !names.insert(layer.name).second) {
            fail(Code::invalid_argument, concat("layers[", index, "] (", quote(layer.name), ')'),
                 "an earlier layer has the same name");
        }
        machine.layers.push_back(LayerCompiler{layer, index, surroundings}.compile());
    }
    return machine;
}

}  // namespace
}  // namespace detail

StateMachine::StateMachine(StateMachineBuilder parts) : parts_(std::move(parts)) {}
StateMachine::~StateMachine() = default;

Result<StateMachinePtr> StateMachineBuilder::build(const ClipLibrary& clips) const {
    return detail::guarded(detail::Report{}, [&](detail::Report&) {
        std::unique_ptr<StateMachine> machine{new StateMachine{*this}};
        machine->compiled_ = std::make_unique<const detail::CompiledMachine>(detail::compile(machine->parts_, clips));
        return StateMachinePtr{std::move(machine)};
    });
}

}  // namespace sinew
