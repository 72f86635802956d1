#pragma once

#include "figure.hpp"

#include <sinew/assembly/wardrobe.hpp>
#include <sinew/runtime/stage/stage.hpp>

namespace walkabout {

/// A figure that rides the stage's body, and moves as that does.
class Character {
public:
    /// `surroundings` must outlive it. Throws if the first outfit can't be worn.
    Character(Figure figure, const sinew::Surroundings& surroundings);

    /// A capsule of its size, and the speeds that its clips look right at.
    [[nodiscard]] sinew::ControllerSettings body_settings() const;

    /// Puts on the next outfit, in mid-stride.
    void change_outfit();
    void update(sinew::Stage& stage, double seconds);

    [[nodiscard]] const sinew::Instance& instance() const { return *wearer_.instance(); }
    [[nodiscard]] const sinew::Outfit& outfit() const { return *wearer_.outfit(); }

private:
    void steer_clips(const sinew::Stage& stage);

    Figure figure_;
    sinew::Wardrobe wardrobe_;
    sinew::Wearer wearer_;
    std::size_t outfit_number_ = 0;

    sinew::ParameterIndex pace_;
    sinew::ParameterIndex running_;
    sinew::ParameterIndex airborne_;
};

}  // namespace walkabout
