#include "runtime/humanoid/pose_recorder.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sinew::detail {
namespace {

using Value = std::array<float, 4>;

Value value_of(const Pose& pose, Property property, std::uint32_t index) noexcept {
    if (property == Property::ik) {
        return {pose.value(property, index)};
    }
    const auto [translation, rotation, scale] = pose.local(BoneIndex{index});
    return property == Property::rotation ? Value{rotation.x, rotation.y, rotation.z, rotation.w}
                                          : Value{translation.x, translation.y, translation.z};
}

void add_key(Curve& curve, float time, std::span<const float> value) {
    curve.times.push_back(time);
    curve.values.insert(curve.values.end(), value.begin(), value.end());
}

bool is_rounding_of(float one, float other) noexcept { return std::abs(one - other) <= 1e-6F; }

}  // namespace

PoseRecorder::PoseRecorder(const Model& model) : rest_(model) {
    const auto add_track = [this](const std::string& name, std::uint32_t index, Property property) {
        Track& track = tracks_.emplace_back();
        track.target = {name, index};
        track.property = property;
    };
    for (std::uint32_t bone = 0; bone < model.skeleton().size(); ++bone) {
        add_track(model.skeleton().bones()[bone].name, bone, Property::translation);
        add_track(model.skeleton().bones()[bone].name, bone, Property::rotation);
    }
    for (std::uint32_t chain = 0; chain < model.rig().ik_chains.size(); ++chain) {
        add_track(model.rig().ik_chains[chain].name, chain, Property::ik);
    }
}

void PoseRecorder::add(float time, const Pose& pose) {
    for (Track& track : tracks_) {
        const std::uint32_t index = *track.target.index;
        Curve& curve = track.curve;
        if (curve.times.empty() && !pose.is_written(track.property, index)) {
            continue;
        }
        const std::size_t width = component_count(track.property);
        const Value value = value_of(pose, track.property, index);
        const Value held = curve.times.empty() ? value_of(rest_, track.property, index) : track.last;
        if (!curve.times.empty() && std::ranges::equal(value, held, is_rounding_of)) {
            continue;
        }
        if (last_time_ && (curve.times.empty() || curve.times.back() < *last_time_)) {
            add_key(curve, *last_time_, std::span{held}.first(width));
        }
        add_key(curve, time, std::span{value}.first(width));
        track.last = value;
    }
    last_time_ = time;
}

std::vector<Channel> PoseRecorder::finish() && {
    std::vector<Channel> channels;
    for (Track& track : tracks_) {
        if (!track.curve.times.empty()) {
            channels.push_back({std::move(track.target), track.property, std::move(track.curve)});
        }
    }
    return channels;
}

}  // namespace sinew::detail
