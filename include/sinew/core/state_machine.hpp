#pragma once

#include <sinew/core/blend_space.hpp>
#include <sinew/core/clip_library.hpp>
#include <sinew/core/layering.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sinew {

class StateMachine;
using StateMachinePtr = std::shared_ptr<const StateMachine>;

namespace detail {
struct CompiledMachine;
}

/// An input that the host sets.
struct Parameter {
    enum class Kind : std::uint8_t {
        number,
        flag,     ///< 1 or 0.
        trigger,  ///< A flag that is cleared when a transition uses it.
    };

    std::string name{};
    Kind kind = Kind::number;
    float initial = 0.0F;
};

/// Compares a parameter with a value. As it stands, it asks whether a flag or trigger is set.
struct Condition {
    enum class Test : std::uint8_t { not_equal, equal, less, less_equal, greater, greater_equal };

    std::string parameter{};
    Test test = Test::not_equal;
    float value = 0.0F;
};

/// A way from one state to another. A state of an inner machine is named by its path, as in "air/falling".
struct Transition {
    std::string from{};  ///< Empty: any state of this machine but the target.
    std::string to{};
    std::vector<Condition> conditions{};  ///< All must hold.
    /// How much of its motion the state must have played, in lengths of it, or in seconds if it has no length.
    /// Up to 1, in a motion that repeats, it is a moment of each pass.
    std::optional<float> exit_time{};
    Fade fade{};
    /// Of those that are due, the highest is taken; then an outer machine's, then one from any state, then the first.
    std::int32_t priority = 0;
    bool restarts = false;     ///< One from any state is also taken from its own target.
    bool keeps_phase = false;  ///< The new motion starts as far through as the old one was.
};

struct State;

/// States, and the ways between them.
struct StateGraph {
    std::vector<State> states;  // With an initialiser, Clang would need `State` to be complete here.
    std::vector<Transition> transitions{};
    std::string initial{};  ///< Empty: the first state.
};

/// Holds a clip, a blend space, another machine, or nothing, which lets the layers beneath show.
struct State {
    std::string name{};  ///< Not empty, and without a '/'.
    std::string clip{};  ///< Its name in a `ClipLibrary`.
    BlendSpace blend{};
    StateGraph machine{};
    std::optional<Playback> playback{};  ///< Absent: a blend space loops, and so does a clip that says so; others hold.
    float speed = 1.0F;                  ///< An inner machine ignores it, and the next.
    std::string speed_parameter{};       ///< If any, it multiplies the speed.
    /// Laid over the motion, and over those of an inner machine, as they are at time 0: IK switches, morphs and so on.
    std::vector<Channel> channels{};
};

/// A machine that plays over those before it.
struct MachineLayer {
    std::string name{};
    StateGraph machine{};
    float weight = 1.0F;
    std::string weight_parameter{};  ///< If any, it multiplies the weight.
    LayerMode mode = LayerMode::override;
    Mask mask{};
};

inline constexpr std::size_t max_machine_depth = 16;

/// A state machine while it is being put together. Fill in the fields, then call `build`.
struct SINEW_API StateMachineBuilder {
    std::vector<Parameter> parameters{};
    std::vector<MachineLayer> layers{};

    /// Checks everything. An unknown state, clip or parameter is an error that suggests the nearest name.
    /// Only the names of `clips` are used, so the machine runs with any library that has them.
    [[nodiscard]] Result<StateMachinePtr> build(const ClipLibrary& clips) const;
};

/// A valid definition that belongs to no model, for `Animator::run`. Immutable, so any thread may read it.
class SINEW_API StateMachine {
public:
    StateMachine(const StateMachine&) = delete;
    StateMachine& operator=(const StateMachine&) = delete;
    ~StateMachine();

    [[nodiscard]] const std::vector<Parameter>& parameters() const noexcept { return parts_.parameters; }
    [[nodiscard]] const std::vector<MachineLayer>& layers() const noexcept { return parts_.layers; }

    /// A copy to change and build again.
    [[nodiscard]] StateMachineBuilder edit() const { return parts_; }

private:
    friend struct StateMachineBuilder;
    friend struct detail::CompiledMachine;
    explicit StateMachine(StateMachineBuilder parts);

    StateMachineBuilder parts_;
    std::unique_ptr<const detail::CompiledMachine> compiled_;
};

}  // namespace sinew
