#include "runtime/animation/root_motion_sum.hpp"

#include "runtime/memory.hpp"

namespace sinew::detail {
namespace {

constexpr double slices_per_second = 480.0;
constexpr double most_slices = 8192.0;
constexpr std::size_t usual_strides = 32;

/// A steady walk with a steady turn follows an arc. This is its chord for each metre walked along +Z,
/// as a factor that turns and shortens any way on the ground.
RootMotion chord_of(double yaw) noexcept {
    const double half = yaw / 2.0;
    const double shortening = half == 0.0 ? 1.0 : std::sin(half) / half;
    return {{shortening, 1.0, shortening}, half};
}

RootMotion arc_to_chord(const RootMotion& arc) noexcept {
    const RootMotion chord = chord_of(arc.yaw);
    return RootMotion{.yaw = chord.yaw} * RootMotion{arc.translation * chord.translation, chord.yaw};
}

RootMotion chord_to_arc(const RootMotion& travel) noexcept {
    const RootMotion chord = chord_of(std::clamp(travel.yaw, -3.0, 3.0));
    return {(RootMotion{.yaw = -chord.yaw} * travel).translation / chord.translation, travel.yaw};
}

}  // namespace

void RootMotionSum::set_options(const RootMotionOptions& options) {
    strides_.reserve(options.bone.valid() ? usual_strides : 0);
    options_ = options;
}

void RootMotionSum::add(Stride stride, double cover) noexcept {
    layer_cover_ += cover * (stride.end - stride.begin);
    if (stride.weight > 0.0 && stride.from != stride.to && stride.end > stride.begin) {
        try_insert(strides_, strides_.end(), std::move(stride));
    }
}

void RootMotionSum::finish_layer() noexcept {
    const double left = std::max(1.0 - std::exchange(layer_cover_, 0.0), 0.0);
    for (Stride& stride : std::span{strides_}.first(std::exchange(strides_beneath_, strides_.size()))) {
        stride.weight *= left;
    }
}

RootMotion RootMotionSum::slice(double begin, double end) const noexcept {
    RootMotion arc;
    for (const Stride& stride : strides_) {
        const auto position_at = [&stride](double share) {
            return std::lerp(stride.from, stride.to,
                             std::clamp((share - stride.begin) / (stride.end - stride.begin), 0.0, 1.0));
        };
        const RootMotion part =
            chord_to_arc(stride.track->between(stride.course, position_at(begin), position_at(end), options_));
        arc.translation += part.translation * stride.weight;
        arc.yaw += part.yaw * stride.weight;
    }
    return arc_to_chord(arc);
}

RootMotion RootMotionSum::take(double seconds) noexcept {
    RootMotion sum;
    if (strides_.size() == 1 && strides_.front().weight == 1.0) {
        const Stride& only = strides_.front();
        sum = only.track->between(only.course, only.from, only.to, options_);
    } else if (!strides_.empty()) {
        const double slices = options_.yaw ? std::clamp(std::ceil(seconds * slices_per_second), 2.0, most_slices) : 1.0;
        for (int index = 0; index < static_cast<int>(slices); ++index) {
            sum = sum * slice(index / slices, (index + 1) / slices);
        }
    }
    strides_.clear();
    strides_beneath_ = 0;
    return sum;
}

}  // namespace sinew::detail
