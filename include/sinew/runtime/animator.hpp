#pragma once

#include <sinew/core/state_machine.hpp>
#include <sinew/runtime/driver.hpp>
#include <sinew/runtime/root_motion.hpp>
#include <sinew/runtime/sampling.hpp>
#include <sinew/runtime/timeline.hpp>

#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace sinew {

struct PlayOptions {
    std::optional<bool> loop{};     ///< Absent: as the clip says. A blend space loops.
    double speed = 1.0;             ///< Negative plays backwards.
    std::optional<double> start{};  ///< Seconds into the clip. Absent: its beginning, or backwards its end.
    int layer = 0;                  ///< Each layer plays one thing, over those with lower numbers.
    float weight = 1.0F;
    std::optional<LayerMode> mode{};  ///< Absent: `add` for an additive clip, or else `override`.
    Mask mask{};
    Fade fade{};                         ///< From what the layer showed before.
    std::optional<Playback> playback{};  ///< In place of `loop`, for the other kinds.
    float fade_out = 0.0F;               ///< Seconds over which a clip that plays once lets go after its end.
    /// If any, the time is `start` plus `speed` times this clock's. A blend space then has its first clip's length.
    std::shared_ptr<const Timeline> timeline{};
};

/// Something that happened during `Animator::advance`.
struct FiredEvent {
    enum class Kind : std::uint8_t { clip, entered_state, left_state };

    Kind kind = Kind::clip;
    std::shared_ptr<const Event> event{};  ///< A state's has its path as the name.
    int layer = 0;
    float weight = 1.0F;  ///< Of the motion that fired it, which may be fading.
    double time = 0.0;    ///< Seconds, on the animator's clock.
};

/// What these point to must outlive the animator.
struct AnimatorOptions {
    std::pmr::memory_resource* memory = nullptr;  ///< Null: the default resource.
    FormulaHost* formula_host = nullptr;          ///< Answers the queries of formulas.
};

/// All that decides one character's pose: layers of clips, blend spaces, state machines and the host's drivers.
///
/// Calls that start something bind clips, so they allocate and take a lock. `advance`, `write` and the
/// setters do neither, whatever transitions a machine takes; only a frame with more events than any before, and
/// over 32, makes room for them. A number that is not finite is ignored, as is a time or a speed beyond
/// `max_seconds`. Different animators may be used at the same time. One keeps its model alive, with each clip,
/// machine, driver and timeline that it plays.
class SINEW_API Animator {
public:
    explicit Animator(const ModelPtr& model, const AnimatorOptions& options = {});
    Animator(Animator&& other) noexcept;
    Animator& operator=(Animator&& other) noexcept;
    ~Animator();

    /// Where names of clips are looked up, before the model's own. What plays by a name that the new library
    /// has takes the new clip, and keeps its time.
    void set_clips(ClipLibrary clips);

    /// @name Starting a motion
    /// Each replaces what `options.layer` plays. On failure all plays on as before.
    /// @{

    /// The returned binding says what didn't match. `clip` must not be null, so prefer a name to `Model::find_clip`.
    Binding play(ClipPtr clip, const PlayOptions& options = {});
    Result<Binding> play(std::string_view clip, const PlayOptions& options = {});
    /// Adds the space's parameters, if they are new.
    Status play(const BlendSpace& space, const PlayOptions& options = {});
    void drive(std::shared_ptr<Driver> driver, const PlayOptions& options = {});

    /// Starts the machine's layers on `first_layer` and up, and adds those of its parameters that are new.
    /// A machine that it replaces stops on all its layers. Warns of masks and states that name what the model lacks.
    Status run(const StateMachinePtr& machine, int first_layer = 0, const Fade& fade = {});
    /// @}

    /// @name One layer
    /// Weight and speed are also those of what fades out on it. An idle layer ignores these calls.
    /// @{

    /// Lets the layer's channels go. Calling it again can only shorten the fade.
    void stop(int layer = 0, const Fade& fade = {});
    void set_weight(float weight, int layer = 0) noexcept;
    void set_speed(double speed, int layer = 0) noexcept;
    /// Jumps to a time in the clip, with no events or root motion on the way.
    void seek(double seconds, int layer = 0) noexcept;
    /// Seconds into the clip, or 0.
    [[nodiscard]] double time(int layer = 0) const noexcept;
    /// False once stopped, or past the end of a clip that doesn't repeat.
    [[nodiscard]] bool is_playing(int layer = 0) const noexcept;
    /// The path of the state that the layer's machine is in, or empty. It lasts while the machine runs.
    [[nodiscard]] std::string_view state(int layer = 0) const noexcept;
    /// @}

    /// None if no machine or blend space has brought it. A search: keep the index for later frames.
    [[nodiscard]] ParameterIndex find_parameter(std::string_view name) const noexcept;
    [[nodiscard]] float parameter(ParameterIndex parameter) const noexcept;
    /// A flag or trigger is set by 1. A trigger stays set until a transition uses it.
    void set_parameter(ParameterIndex parameter, float value = 1.0F) noexcept;

    /// The variables and random numbers of the clips' formulas.
    [[nodiscard]] FormulaState& variables() noexcept;

    void set_root_motion(const RootMotionOptions& options);

    /// Moves time on without posing. A time that is negative, not finite or over `max_seconds` counts as 0.
    void advance(double seconds) noexcept;
    /// Of the last `advance`, in order of time, and 16,384 at most. They last until the next.
    [[nodiscard]] std::span<const FiredEvent> events() const noexcept;
    /// Of the last `advance`, in Sinew's space.
    [[nodiscard]] const RootMotion& root_motion() const noexcept;
    /// Seconds advanced in all.
    [[nodiscard]] double clock() const noexcept;
    /// Goes up with each seek, a timeline's too, and each restore.
    [[nodiscard]] std::uint64_t jump_count() const noexcept;

    /// Replaces all of `pose`, which must be of the model.
    void write(Pose& pose) noexcept;

    /// The clock, layers, times, states, fades, parameters and variables, as versioned bytes. Clips are named.
    [[nodiscard]] std::vector<std::byte> save() const;
    /// The model may be another. It needs clips of the same names, and must have run the same machines on the
    /// same layers. A layer's driver and timeline stay as they are. Any bytes are safe; on failure nothing changes.
    Status restore(std::span<const std::byte> bytes);

private:
    friend struct detail::StateAccess;
    struct Parts;
    struct Release {
        void operator()(Parts* parts) const noexcept;
    };
    std::unique_ptr<Parts, Release> parts_;
};

}  // namespace sinew
