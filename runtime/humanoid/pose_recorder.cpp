#include "runtime/humanoid/pose_recorder.hpp"

namespace sinew::detail {
namespace {

glm::vec4 value_of(const Pose& pose, Property property, std::uint32_t index) noexcept {
    if (property == Property::ik) {
        return {pose.value(property, index), 0.0F, 0.0F, 0.0F};
    }
    const Transform local = pose.local(BoneIndex{index});
    return property == Property::rotation ? key_value(local.rotation) : key_value(local.translation);
}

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
    key_count_ = 0;
    for (Track& track : tracks_) {
        const std::uint32_t index = *track.target.index;
        const bool has_begun = !track.recorder.keys().empty();
        if (has_begun || pose.is_written(track.property, index)) {
            if (!has_begun && last_time_) {
                track.recorder.add(*last_time_, value_of(rest_, track.property, index));
            }
            track.recorder.add(time, value_of(pose, track.property, index));
            key_count_ += track.recorder.keys().size();
        }
    }
    last_time_ = time;
}

std::vector<Channel> PoseRecorder::finish() && {
    std::vector<Channel> channels;
    for (Track& track : tracks_) {
        if (!track.recorder.keys().empty()) {
            channels.push_back(
                {std::move(track.target), track.property, to_curve(track.property, track.recorder.keys())});
        }
    }
    return channels;
}

}  // namespace sinew::detail
