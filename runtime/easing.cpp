#include "runtime/easing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sinew::detail {
namespace {

/// The lowest of four parabolas: a fall, and three bounces that are each `a` times as high as the last.
double bounce(double t, double a) noexcept {
    const double x = 11.0 * t;
    const auto hop = [x](double height, double middle, double half_width) {
        const double offset = (x - middle) / half_width;
        return 1.0 - height * (1.0 - offset * offset);
    };
    return std::min({hop(1.0, 0.0, 4.0), hop(a, 6.0, 2.0), hop(a * a, 9.0, 1.0), hop(a * a * a, 10.5, 0.5)});
}

double ease_in(const Easing& easing, double t) noexcept {
    constexpr double pi = std::numbers::pi;
    const double a = easing.amount;
    switch (easing.shape) {
        case Easing::Shape::none: return t;
        case Easing::Shape::power: return std::pow(t, a);
        case Easing::Shape::sine: return 1.0 - std::cos(t * pi / 2.0);
        case Easing::Shape::circle: return 1.0 - std::sqrt(1.0 - t * t);
        case Easing::Shape::exponential: return std::exp2(10.0 * t - 10.0);
        case Easing::Shape::back: return t * t * ((a + 1.0) * t - a);
        case Easing::Shape::elastic: return 1.0 - std::pow(std::cos(t * pi / 2.0), 3.0) * std::cos(a * pi * t);
        case Easing::Shape::bounce: return bounce(t, a);
        case Easing::Shape::steps: return std::floor(a * t) / a;
    }
    return t;
}

}  // namespace

double ease(const Easing& easing, double share) noexcept {
    const double t = std::clamp(share, 0.0, 1.0);
    switch (easing.direction) {
        case Easing::Direction::in: return ease_in(easing, t);
        case Easing::Direction::out: return 1.0 - ease_in(easing, 1.0 - t);
        case Easing::Direction::in_out: break;
    }
    return t < 0.5 ? ease_in(easing, 2.0 * t) / 2.0 : 1.0 - ease_in(easing, 2.0 - 2.0 * t) / 2.0;
}

}  // namespace sinew::detail
