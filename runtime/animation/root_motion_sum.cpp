#include "runtime/animation/root_motion_sum.hpp"

#include "runtime/memory.hpp"

namespace sinew::detail {
namespace {

constexpr double slices_per_second = 480.0;
constexpr double most_slices = 8192.0;
/// Each slice looks at every stride, so a frame of thousands of transitions gets fewer slices.
constexpr double most_looks = 0x1p21;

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

RootMotion weighted_sum(const RootMotion& arc, const RootMotion& other, double weight) noexcept {
    return {arc.translation + other.translation * weight, arc.yaw + other.yaw * weight};
}

double position_at(const Stride& stride, double share) noexcept {
    return std::lerp(stride.from, stride.to, (share - stride.begin) / (stride.end - stride.begin));
}

}  // namespace

void RootMotionSum::add(Stride stride) noexcept {
    const bool travels = stride.weight > 0.0 && stride.from != stride.to;
    if ((travels || stride.cover > 0.0) && stride.end > stride.begin) {
        try_insert(strides_, strides_.end(), std::move(stride));
    }
}

RootMotion RootMotionSum::slice(double begin, double end) const noexcept {
    RootMotion sum;
    for (auto stride = strides_.begin(); stride != strides_.end();) {
        RootMotion own;
        double cover = 0.0;
        for (const int layer = stride->layer; stride != strides_.end() && stride->layer == layer; ++stride) {
            const double first = std::max(begin, stride->begin);
            const double last = std::min(end, stride->end);
            if (first < last) {
                const double from = position_at(*stride, first);
                const double to = position_at(*stride, last);
                own = weighted_sum(own, chord_to_arc(stride->track->between(stride->course, from, to, options_)),
                                   stride->weight);
                cover +=
                    stride->cover * stride->course.presence_between(from, to, stride->fade_out_length) * (last - first);
            }
        }
        sum = weighted_sum(own, sum, std::max(1.0 - cover / (end - begin), 0.0));
    }
    return arc_to_chord(sum);
}

RootMotion RootMotionSum::take(double seconds) noexcept {
    RootMotion sum;
    if (strides_.size() == 1 && strides_.front().weight == 1.0) {
        const Stride& only = strides_.front();
        sum = only.track->between(only.course, only.from, only.to, options_);
    } else if (!strides_.empty()) {
        const bool is_plain_sum = !options_.yaw && strides_.front().layer == strides_.back().layer;
        const double affordable = std::floor(most_looks / static_cast<double>(strides_.size()));
        const double wanted = std::min(std::ceil(seconds * slices_per_second), affordable);
        const double slices = is_plain_sum ? 1.0 : std::clamp(wanted, 2.0, most_slices);
        for (int index = 0; index < static_cast<int>(slices); ++index) {
            sum = sum * slice(index / slices, (index + 1) / slices);
        }
    }
    strides_.clear();
    return sum;
}

}  // namespace sinew::detail
