#include <sinew/core/clip.hpp>

#include "src/check.hpp"
#include "src/formula_cost.hpp"

#include <algorithm>

namespace sinew {
namespace {

using detail::concat;
using detail::ItemCheck;

/// Checks keys that are taken in turn, and keeps the time of the last.
class TimeCheck {
public:
    TimeCheck(std::size_t key_count, const ItemCheck& check) : check_(check) {
        if (key_count == 0) {
            check.fail(Code::invalid_keys, "it has no keys");
        }
    }

    void next(float time) {
        check_.finite("a key's time", time);
        if (time < last_) {
            check_.fail(Code::invalid_keys, concat("the key at ", time, " s comes after the one at ", last_, " s"));
        }
        last_ = time;
    }

    [[nodiscard]] float last() const noexcept { return last_; }

private:
    const ItemCheck& check_;
    float last_ = std::numeric_limits<float>::lowest();
};

void check_size(std::size_t actual, std::size_t needed, std::string_view list, const ItemCheck& check) {
    if (actual != needed) {
        check.fail(Code::invalid_size, concat("it has ", actual, ' ', list, ", but its keys need ", needed));
    }
}

void normalise_rotations(std::vector<float>& values, const ItemCheck& check) {
    for (std::size_t first = 0; first < values.size(); first += 4) {
        glm::vec4 rotation{values[first], values[first + 1], values[first + 2], values[first + 3]};
        check.unit(rotation, "a rotation");
        std::copy_n(detail::to_floats(rotation).begin(), 4, &values[first]);
    }
}

/// Each `build_source` returns the time of the last key.
float build_source(Curve& curve, Property property, const ItemCheck& check) {
    check.known(curve.interpolation, Interpolation::eased, "interpolation");
    TimeCheck times{curve.times.size(), check};
    for (const float time : curve.times) {
        times.next(time);
    }
    const bool is_cubic = curve.interpolation == Interpolation::cubic;
    const std::size_t width = component_count(property);
    check_size(curve.values.size(), curve.times.size() * width * (is_cubic ? 3 : 1), "values", check);
    if (const std::size_t value = detail::first_not_finite(curve.values); value < curve.values.size()) {
        check.fail(Code::invalid_number, concat("value ", value, " is not finite"));
    }
    const std::size_t eases_a_key = property == Property::rotation ? 1 : width;
    const bool is_eased = curve.interpolation == Interpolation::eased;
    check_size(curve.eases.size(), is_eased ? curve.times.size() * eases_a_key : 0, "eases", check);
    for (const BezierEase& ease : curve.eases) {
        for (const float coordinate : detail::to_floats(ease)) {
            check.within(coordinate, 0.0F, 1.0F, "a control point of an ease");
        }
    }
    if (property == Property::rotation && !is_cubic) {
        normalise_rotations(curve.values, check);
    }
    return times.last();
}

void check_easing(const Easing& easing, const ItemCheck& check) {
    check.known(easing.shape, Easing::Shape::steps, "easing");
    check.known(easing.direction, Easing::Direction::in_out, "an easing's direction");
    check.finite("an easing's amount", easing.amount);
    if ((easing.shape == Easing::Shape::power || easing.shape == Easing::Shape::steps) && easing.amount <= 0.0F) {
        check.fail(Code::invalid_number, concat("an easing's amount is ", easing.amount, ", but must be above 0"));
    }
}

float build_source(const Keyframes& keyframes, Property property, const ItemCheck& check) {
    if (property == Property::rotation) {
        check.fail(Code::invalid_keys, "keyframes can't hold quaternions; use Property::euler");
    }
    check.finite("the snap", keyframes.snap);
    TimeCheck times{keyframes.keys.size(), check};
    for (const Keyframe& key : keyframes.keys) {
        times.next(key.time);
        check.finite("a handle", key.left, key.right);
        check.known(key.segment, Segment::slerp, "segment");
        check_easing(key.easing, check);
        for (std::size_t axis = 0; axis < key.value.size(); ++axis) {
            check.finite("a key's value", key.value[axis].factor, key.after ? (*key.after)[axis].factor : 0.0F);
        }
    }
    return times.last();
}

float build_source(const std::shared_ptr<const Sampler>& sampler, Property /*property*/, const ItemCheck& check) {
    if (!sampler) {
        check.fail(Code::invalid_argument, "its sampler is null");
    }
    return 0.0F;
}

float build_channel(Channel& channel, const ItemCheck& check) {
    check.known(channel.property, Property::gaze, "property");
    check.known(channel.basis, Basis::proportional, "basis");
    check.known(channel.target.bone_role, BoneRole::right_little_distal, "bone role");
    check.known(channel.target.morph_role, MorphRole::tongue_out, "morph role");
    check.known(channel.target.match, NameMatch::any_case, "name match");
    return std::visit([&](auto& source) { return build_source(source, channel.property, check); }, channel.source);
}

void check_formulas(std::span<const Channel> channels, const ItemCheck& check) {
    constexpr std::uint64_t most_steps = 512 * formula_budget;
    if (const std::uint64_t steps = detail::count_formula_steps(channels); steps > most_steps) {
        check.fail(Code::limit_exceeded, concat("its formulas may take ", steps, " steps at once, but the most is ",
                                                most_steps, "; each that loops counts as ", formula_budget));
    }
}

float build_camera(CameraTrack& camera, const std::string& clip) {
    const auto build = [&clip](Curve& curve, Property like, std::string_view part) {
        const std::string place = concat(clip, ", the camera's ", part);
        return build_source(curve, like, ItemCheck{place});
    };
    return std::max({build(camera.target, Property::translation, "target"),
                     build(camera.angles, Property::euler, "angles"),
                     build(camera.distance, Property::number, "distance"),
                     build(camera.field_of_view, Property::number, "field of view"),
                     build(camera.orthographic, Property::number, "orthographic switch")});
}

}  // namespace

Result<ClipPtr> ClipBuilder::build() && {
    return detail::guarded(detail::Report{}, [this](detail::Report&) {
        const std::string place = name.empty() ? "clip" : "clip " + detail::quote(name);
        const ItemCheck check{place};
        check.text(name, "name");
        check.known(playback, Playback::ping_pong, "playback");

        float end = camera ? std::max(build_camera(*camera, place), 0.0F) : 0.0F;
        const std::string channel_kind = place + ", channel";
        for (std::size_t index = 0; index < channels.size(); ++index) {
            end = std::max(end, build_channel(channels[index], {channel_kind, index, channels[index].target.name}));
        }
        check_formulas(channels, check);
        const std::string event_kind = place + ", event";
        for (std::size_t index = 0; index < events.size(); ++index) {
            const ItemCheck check_event{event_kind, index, events[index].name};
            check_event.finite("time", events[index].time);
            check_event.text(events[index].value, "value");
            check_event.text(events[index].anchor, "anchor");
            end = std::max(end, events[index].time);
        }
        std::stable_sort(events.begin(), events.end(), [](const Event& a, const Event& b) { return a.time < b.time; });

        duration = duration.value_or(end);
        check.not_negative(*duration, "duration");
        return ClipPtr{new Clip{std::move(*this)}};
    });
}

Result<ClipPtr> ClipBuilder::build() const& {
    return detail::guarded(detail::Report{},
                           [this](detail::Report& report) { return report.take(ClipBuilder{*this}.build()); });
}

}  // namespace sinew
