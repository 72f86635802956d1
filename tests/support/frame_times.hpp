#pragma once

#include "tests/support/models.hpp"

namespace sinew::test {

/// The frames of a game. At every rate, one ends at each sixth of a second.
class FrameTimes {
public:
    /// Seeded frames of 1 to 50 ms.
    static constexpr double uneven = 0.0;

    /// A rate is a multiple of 6, or `uneven`.
    explicit FrameTimes(double rate) : rate_(rate) {}

    /// Moves on by a frame, and returns its length.
    double next() {
        const double shared = (sixths_ + 1) / 6.0;
        const double end = now_ + (rate_ == uneven ? static_cast<double>(random_.number(0.001F, 0.05F)) : 1.0 / rate_);
        is_shared_ = end > shared - 1e-9;
        sixths_ += is_shared_ ? 1 : 0;
        const double start = std::exchange(now_, is_shared_ ? shared : end);
        return now_ - start;
    }

    [[nodiscard]] double now() const { return now_; }
    [[nodiscard]] bool is_shared() const { return is_shared_; }

private:
    double rate_;
    Random random_{7};
    double now_ = 0.0;
    int sixths_ = 0;
    bool is_shared_ = false;
};

}  // namespace sinew::test
