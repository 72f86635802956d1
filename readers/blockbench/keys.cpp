#include "readers/blockbench/keys.hpp"

#include "src/report.hpp"

#include <algorithm>

namespace sinew::detail::blockbench {
namespace {

/// How near to a key the editor takes the time to be at it.
constexpr float editor_snap = 1.0F / 1200.0F;

glm::vec3 factors_of(const Track& track, const EditorSpace& space) {
    const float sign = track.game_signs ? -1.0F : 1.0F;
    switch (track.property) {
        case Property::translation: return space.position({sign, 1.0F, 1.0F});
        case Property::euler: return EditorSpace::angles({sign, sign, 1.0F});
        default: return glm::vec3{1.0F};
    }
}

KeyValue plus(const KeyValue& value, float term) {
    if (!value.formula) {
        return {value.factor + term};
    }
    FormulaBuilder sum{{{.operation = Operation::call, .callee = value.formula},
                        {.number = value.factor},
                        {.operation = Operation::multiply},
                        {.number = term},
                        {.operation = Operation::add}}};
    return {1.0F, Report{}.take(std::move(sum).build())};
}

void convert(KeyVector& vector, const glm::vec3& factors, float term) {
    for (int axis = 0; KeyValue & value : vector) {
        value.factor *= factors[axis++];
        if (term != 0.0F) {
            value = plus(value, term);
        }
    }
}

Segment segment_between(Segment first, Segment second, bool slerp) {
    if (first == Segment::step) {
        return Segment::step;
    }
    if (slerp) {
        return Segment::slerp;
    }
    for (const Segment curve : {Segment::catmull_rom, Segment::bezier}) {
        if (first == curve || second == curve) {
            return curve;
        }
    }
    return Segment::linear;
}

}  // namespace

void sort_by_time(std::vector<Keyframe>& keys) {
    const auto by_time = [](const Keyframe& left, const Keyframe& right) { return left.time < right.time; };
    if (!std::is_sorted(keys.begin(), keys.end(), by_time)) {
        std::stable_sort(keys.begin(), keys.end(), by_time);
    }
}

Channel to_channel(Track track, Target target, const EditorSpace& space) {
    std::vector<Keyframe>& keys = track.keys;
    sort_by_time(keys);

    const glm::vec3 factors = factors_of(track, space) * track.weight;
    const float term = track.property == Property::scale ? 1.0F - track.weight : 0.0F;
    const bool slerp = track.slerp && track.property == Property::euler;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        Keyframe& key = keys[index];
        convert(key.value, factors, term);
        if (key.after) {
            convert(*key.after, factors, term);
        }
        key.left.value *= factors;
        key.right.value *= factors;
        const Keyframe& next = keys[std::min(index + 1, keys.size() - 1)];
        key.segment = segment_between(key.segment, next.segment, slerp);
        key.easing = next.easing;
    }
    return {.target = std::move(target),
            .property = track.property,
            .source = Keyframes{.keys = std::move(keys), .cyclic = track.loops, .snap = editor_snap},
            .basis = Basis::rest};
}

}  // namespace sinew::detail::blockbench
