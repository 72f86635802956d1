#pragma once

#include "assembly/dressing.hpp"
#include "assembly/embodiment.hpp"
#include "assembly/slots.hpp"

namespace sinew::detail {

/// Decides what a character wears: what it asked for once that is ready, and until then what it wore before.
class WearerState {
public:
    WearerState(WardrobeState& wardrobe, WearerOptions options);
    WearerState(const WearerState&) = delete;
    WearerState& operator=(const WearerState&) = delete;
    ~WearerState();

    // For the host.

    void wear(std::string definition);
    void equip(EquippedSlot slot);
    void reset_slot(std::string_view slot) noexcept;
    void sync() noexcept;

    [[nodiscard]] Embodiment& body() noexcept { return body_; }
    [[nodiscard]] const Outfit* outfit() const noexcept { return worn_ ? &worn_->outfit : nullptr; }
    [[nodiscard]] const WearerStatus& status() const noexcept { return status_; }

    // For the wardrobe, which withdraws before a change and has everyone review after it.

    void withdraw_source(std::string_view key) noexcept;
    void withdraw_definition(std::string_view key) noexcept;
    void review() noexcept;
    void leave_wardrobe() noexcept;

private:
    void choose_again() noexcept;
    void review_wanted();
    void advance(Dressing& dressing) noexcept;
    void withdraw() noexcept;
    void set_state(WearerStatus::State state, const Diagnostic& reason) noexcept;

    WardrobeState* wardrobe_;  // Null once it has gone.
    std::optional<std::string> definition_key_;
    std::vector<EquippedSlot> slots_;

    OutfitPtr definition_;              // What `wanted_` was made from.
    std::optional<Dressing> wanted_;    // None while the definition is missing.
    ChoicePtr worn_;                    // The last that was mounted.
    std::optional<Dressing> fallback_;  // Of `worn_`, from when one of its sources went until the next mount.

    WearerStatus status_;
    Embodiment body_;
};

}  // namespace sinew::detail
