#include "runtime/keyframe_sampling.hpp"

#include "runtime/easing.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace sinew::detail {
namespace {

/// Anything that a float can't hold becomes 0, as within a formula.
glm::vec3 narrowed(const glm::dvec3& value) noexcept {
    const auto narrow = [](double number) {
        return std::abs(number) <= std::numeric_limits<float>::max() ? static_cast<float>(number) : 0.0F;
    };
    return {narrow(value.x), narrow(value.y), narrow(value.z)};
}

glm::dvec3 evaluate(const KeyVector& vector, const FormulaContext& context) noexcept {
    const auto component = [&context](const KeyValue& value) {
        return value.formula ? value.factor * value.formula->evaluate(context) : value.factor;
    };
    return {component(vector[0]), component(vector[1]), component(vector[2])};
}

const KeyVector& leaving(const Keyframe& key) noexcept { return key.after ? *key.after : key.value; }

/// The segment that the present time lies in.
struct Span {
    std::size_t first = 0;  ///< The key that it starts at.
    double share = 0.0;     ///< Of its time that has passed.
    glm::dvec3 from{0.0};
    glm::dvec3 to{0.0};
};

glm::dvec3 catmull_rom(const Keyframes& keyframes, const Span& span, const FormulaContext& context) noexcept {
    const std::vector<Keyframe>& keys = keyframes.keys;
    // The two ends of a cycle are the same moment, so their neighbours lie one key further in.
    const bool wraps = keyframes.cyclic && keys.size() >= 3;
    const bool is_first = span.first == 0;
    const bool is_last = span.first + 2 == keys.size();

    glm::dvec3 before = span.from;
    if (!keys[span.first].after && (wraps || !is_first)) {
        before = evaluate(leaving(keys[is_first ? keys.size() - 2 : span.first - 1]), context);
    }
    glm::dvec3 beyond = span.to;
    if (!keys[span.first + 1].after && (wraps || !is_last)) {
        beyond = evaluate(keys[is_last ? 1 : span.first + 2].value, context);
    }

    const glm::dvec3 start_tangent = 0.5 * (span.to - before);
    const glm::dvec3 end_tangent = 0.5 * (beyond - span.from);
    const glm::dvec3 change = span.to - span.from;
    const glm::dvec3 square = 3.0 * change - 2.0 * start_tangent - end_tangent;
    const glm::dvec3 cube = start_tangent + end_tangent - 2.0 * change;
    return span.from + span.share * (start_tangent + span.share * (square + span.share * cube));
}

double cubic_bezier(double start, double first, double second, double end, double parameter) noexcept {
    const double rest = 1.0 - parameter;
    return rest * rest * (rest * start + 3.0 * parameter * first) +
           parameter * parameter * (3.0 * rest * second + parameter * end);
}

/// Where a Bézier from 0 to 1, with both controls in that range, reaches `share`. Newton's method,
/// which halves the bracket instead wherever the curve is too flat for it.
double bezier_parameter(double first, double second, double share) noexcept {
    double low = 0.0;
    double high = 1.0;
    double parameter = share;
    for (int iteration = 0; iteration < 48; ++iteration) {
        const double miss = cubic_bezier(0.0, first, second, 1.0, parameter) - share;
        if (std::abs(miss) < 1e-12) {
            break;
        }
        (miss < 0.0 ? low : high) = parameter;
        const double rest = 1.0 - parameter;
        const double slope = 3.0 * (rest * rest * first + 2.0 * rest * parameter * (second - first) +
                                    parameter * parameter * (1.0 - second));
        const double next = slope > 0.0 ? parameter - miss / slope : low;
        parameter = next > low && next < high ? next : 0.5 * (low + high);
    }
    return parameter;
}

glm::dvec3 bezier(const Keyframe& start, const Keyframe& end, const Span& span) noexcept {
    const double length = double{end.time} - start.time;
    glm::dvec3 value{0.0};
    for (int axis = 0; axis < 3; ++axis) {
        const double parameter = bezier_parameter(std::clamp(start.right.time[axis] / length, 0.0, 1.0),
                                                  std::clamp(1.0 + end.left.time[axis] / length, 0.0, 1.0), span.share);
        value[axis] = cubic_bezier(span.from[axis], span.from[axis] + start.right.value[axis],
                                   span.to[axis] + end.left.value[axis], span.to[axis], parameter);
    }
    return value;
}

glm::dvec3 slerp(const glm::dvec3& rest_angles, const Span& span, double way) noexcept {
    const glm::quat from = euler_to_rotation(narrowed(rest_angles + span.from));
    const glm::quat to = euler_to_rotation(narrowed(rest_angles + span.to));
    return glm::dvec3{rotation_to_euler(glm::slerp(from, to, static_cast<float>(way)))} - rest_angles;
}

glm::dvec3 value_at(const Keyframes& keyframes, const glm::vec3& rest_angles, const FormulaContext& context) noexcept {
    const std::vector<Keyframe>& keys = keyframes.keys;
    // Keys are found in their own precision, so that the time 0.3 meets the key 0.3F.
    constexpr double longest = std::numeric_limits<float>::max();
    const auto time = static_cast<float>(std::clamp(context.clip_time, -longest, longest));
    const auto next =
        std::partition_point(keys.begin(), keys.end(), [time](const Keyframe& key) { return key.time < time; });
    if (next == keys.begin()) {
        return evaluate(next->value, context);
    }
    const Keyframe& previous = next[-1];
    if (next != keys.end() && next->time - time <= std::min(keyframes.snap, time - previous.time)) {
        return evaluate(next->value, context);
    }
    if (time - previous.time <= keyframes.snap) {
        return evaluate(previous.value, context);
    }
    if (next == keys.end() || previous.segment == Segment::step) {
        return evaluate(leaving(previous), context);
    }

    const Span span{.first = static_cast<std::size_t>(next - keys.begin()) - 1,
                    .share = (context.clip_time - previous.time) / (double{next->time} - previous.time),
                    .from = evaluate(leaving(previous), context),
                    .to = evaluate(next->value, context)};
    switch (previous.segment) {
        case Segment::catmull_rom: return catmull_rom(keyframes, span, context);
        case Segment::bezier: return bezier(previous, *next, span);
        case Segment::slerp: return slerp(rest_angles, span, ease(previous.easing, span.share));
        default: return span.from + ease(previous.easing, span.share) * (span.to - span.from);
    }
}

}  // namespace

glm::vec3 sample_keyframes(const Keyframes& keyframes, const glm::vec3& rest_angles,
                           const FormulaContext& context) noexcept {
    return narrowed(value_at(keyframes, rest_angles, context));
}

}  // namespace sinew::detail
