#pragma once

#include "runtime/animation/mixer.hpp"
#include "src/compiled_machine.hpp"
#include "src/report.hpp"

namespace sinew::detail {

/// Runs one layer of a state machine on a mixer.
class MachineRunner {
public:
    /// Where the machine stands.
    struct Progress {
        StateIndex state{};   ///< A leaf. None while something else plays on the layer.
        double played = 0.0;  ///< Lengths of the state's motion.
        bool is_new = true;   ///< It has not yet reported entering its first state.
    };

    /// Binds every state. Fails if a clip is unknown. The machine's parameters must have been declared.
    MachineRunner(StateMachinePtr machine, std::size_t layer, AnimationContext& context, Report& report);
    /// A copy in other memory, which shares the motions.
    MachineRunner(const MachineRunner& other, std::pmr::memory_resource* memory)
        : progress(other.progress),
          machine_(other.machine_),
          nodes_(other.nodes_),
          parameters_(other.parameters_, memory),
          motions_(other.motions_, memory) {}

    /// The mixer must have room for its most voices, so that no transition allocates.
    void start(Mixer& mixer, const Fade& fade, const AnimationContext& context);

    /// Plays the whole frame, and takes each transition at its exact moment.
    void advance(Mixer& mixer, AnimationContext& context) noexcept;

    /// After the state's voice has been moved, counts exit times from where that now stands.
    void catch_up_with(const Voice& voice, const AnimationContext& context) noexcept;

    /// Whether it runs the layer of the same machine that lies `distance` above the other's.
    [[nodiscard]] bool is_beside(const MachineRunner& other, std::int64_t distance) const noexcept {
        return machine_ == other.machine_ && nodes_ - other.nodes_ == distance;
    }

    [[nodiscard]] std::string_view path_of(StateIndex state) const noexcept;
    /// The leaf of that path or with that motion, or none.
    [[nodiscard]] StateIndex find(std::string_view path) const noexcept;
    [[nodiscard]] StateIndex find(const Motion& motion) const noexcept;
    /// For each state. Null for one that holds a machine.
    [[nodiscard]] std::span<const std::shared_ptr<Motion>> motions() const noexcept { return motions_; }
    /// Visits the pointer to each state's motion, which may be replaced.
    template <class Visit>
    void for_each_motion(const Visit& visit) {
        for (std::shared_ptr<Motion>& motion : motions_) {
            if (motion) {
                visit(motion);
            }
        }
    }

    Progress progress;

private:
    using Exit = CompiledMachine::Exit;

    /// A transition that can be taken once the state has played that much.
    struct Due {
        const Exit* exit = nullptr;
        double played = 0.0;
    };

    [[nodiscard]] const CompiledMachine::Node& node(StateIndex state) const noexcept { return (*nodes_)[state]; }
    [[nodiscard]] StateIndex first_leaf(StateIndex state) const noexcept;
    [[nodiscard]] bool is_in(StateIndex state) const noexcept;
    [[nodiscard]] bool is_open(const Exit& exit, const Parameters& parameters) const noexcept;
    [[nodiscard]] Due next_due(double furthest, const Parameters& parameters) const noexcept;
    void report(FiredEvent::Kind kind, StateIndex owner, int layer, double seconds,
                AnimationContext& context) const noexcept;
    void take(const Exit& exit, double seconds, Mixer& mixer, AnimationContext& context) noexcept;

    StateMachinePtr machine_;
    const CompiledMachine::Layer* nodes_;
    std::pmr::vector<ParameterIndex> parameters_;  ///< For each of the machine's.
    std::pmr::vector<std::shared_ptr<Motion>> motions_;
};

}  // namespace sinew::detail
