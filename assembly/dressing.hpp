#pragma once

#include "assembly/wardrobe_state.hpp"

#include <optional>

namespace sinew::detail {

/// An outfit as a wearer asked for it.
struct Choice {
    std::string definition{};
    Outfit outfit{};  ///< With the wearer's slots.
};

using ChoicePtr = std::shared_ptr<const Choice>;

/// The way of one choice from waiting for its sources to being worn. It starts again whenever one of them changes.
class Dressing {
public:
    using State = WearerStatus::State;

    explicit Dressing(ChoicePtr choice) noexcept : choice_(std::move(choice)) {}

    [[nodiscard]] const ChoicePtr& choice() const noexcept { return choice_; }
    [[nodiscard]] State state() const noexcept { return state_; }
    [[nodiscard]] const Diagnostic& reason() const noexcept { return reason_; }

    /// Catches up with the wardrobe's sources. Work on outdated ones is let go, and its result never seen.
    void review(const WardrobeState& wardrobe);

    /// While `preparing`: hands the work to the executor, the first time, and gives its result once there is one.
    /// Throws what the executor throws.
    [[nodiscard]] std::optional<Result<AssemblyPtr>> poll(const WardrobeState& wardrobe);

    /// Lets the preparation go, for any state but `preparing`.
    void conclude(State state, Diagnostic reason = {}) noexcept;

private:
    class Preparation;

    ChoicePtr choice_;
    State state_ = State::waiting;
    Diagnostic reason_;
    std::vector<std::uint64_t> generations_;    // Of the sources of the last preparation. Empty while waiting.
    std::shared_ptr<Preparation> preparation_;  // A task holds it only while it runs.
    bool is_handed_over_ = false;
};

}  // namespace sinew::detail
