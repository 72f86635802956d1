#pragma once

#include <sinew/core/api.hpp>
#include <sinew/core/result.hpp>

namespace sinew {

/// Both defaults are Sinew's own choice.
struct LoopSettings {
    double step = 0.02;  ///< Seconds: 0.0001 to 1.
    int max_steps = 10;  ///< In one frame: 1 to 1,000. Whole steps beyond them are dropped.
};

/// What a frame has to do.
struct LoopFrame {
    int steps = 0;
    double share = 0.0;  ///< Of a step that is left over, from 0 to under 1: how far to blend between the last two.
};

/// Turns frames of any length into steps of one length.
class SINEW_API FixedLoop {
public:
    /// Fails on a setting that is out of range.
    [[nodiscard]] static Result<FixedLoop> create(const LoopSettings& settings = {});

    /// A time that is negative or not finite counts as 0.
    [[nodiscard]] LoopFrame advance(double seconds) noexcept;

    [[nodiscard]] const LoopSettings& settings() const noexcept { return settings_; }
    /// As the last `advance` gave it.
    [[nodiscard]] double share() const noexcept { return share_; }

private:
    explicit FixedLoop(const LoopSettings& settings) noexcept : settings_(settings) {}

    LoopSettings settings_;
    double share_ = 0.0;
};

}  // namespace sinew
