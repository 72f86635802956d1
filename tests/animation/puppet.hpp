#pragma once

#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>

#include <numbers>

// A small character, and clips whose every value is known in closed form.

namespace sinew::test {

inline constexpr BoneIndex body{1};
inline constexpr BoneIndex arm{2};
inline constexpr BoneIndex hand{3};
inline constexpr BoneIndex goal{4};
inline constexpr MorphIndex smile{0};
inline constexpr MorphIndex mouth{1};

/// base ─ body ─ arm ─ hand, and a goal beside the body.
inline ModelBuilder puppet_parts() {
    ModelBuilder builder{.morphs = {{.name = "smile"}, {.name = "mouth"}}};
    add_bone(builder, "body", add_bone(builder, "base"), y_axis);
    add_bone(builder, "hand", add_bone(builder, "arm", body, x_axis), x_axis);
    add_bone(builder, "goal", BoneIndex{0});
    builder.bones[arm].role = BoneRole::left_upper_arm;
    builder.rig.ik_chains = {{.name = "reach", .goal = goal, .effector = hand}};
    return builder;
}

inline ModelPtr puppet() { return must(puppet_parts().build()); }

inline Channel morph_channel(const std::string& name, float weight) {
    return linear_channel(name, Property::morph, {0}, {weight});
}

/// Raises a bone, or its z, from `from` to `to` over its length.
inline ClipPtr ramp(const std::string& bone, float from, float to, float length, std::vector<Event> events = {},
                    Playback playback = Playback::hold) {
    ClipBuilder builder{.events = std::move(events), .playback = playback};
    builder.channels.push_back(linear_channel(bone, Property::translation, {0, length}, {0, 0, from, 0, 0, to}));
    return must(builder.build());
}

/// Walks the body forwards, at a steady speed and a steady turn to the left, with the goal beside it.
inline ClipPtr stride(float speed, float turn_rate, float length, std::vector<Event> events = {}) {
    Curve places, goals, rotations;
    for (int key = 0; key <= 120; ++key) {
        const float time = length * static_cast<float>(key) / 120;
        const float yaw = turn_rate * time;
        const glm::vec3 place = turn_rate == 0 ? z_axis * speed * time
                                               : glm::vec3{1 - std::cos(yaw), 0, std::sin(yaw)} * (speed / turn_rate);
        const glm::quat rotation = turn(yaw, y_axis);
        const glm::vec3 beside = place + rotation * x_axis;
        places.times.push_back(time);
        places.values.insert(places.values.end(), {place.x, 1, place.z});
        goals.values.insert(goals.values.end(), {beside.x, 0, beside.z});
        rotations.values.insert(rotations.values.end(), {rotation.x, rotation.y, rotation.z, rotation.w});
    }
    goals.times = rotations.times = places.times;
    ClipBuilder builder{.events = std::move(events), .playback = Playback::loop};
    builder.channels.push_back({{"body"}, Property::translation, places});
    builder.channels.push_back({{"body"}, Property::rotation, rotations});
    builder.channels.push_back({{"goal"}, Property::translation, goals});
    return must(builder.build());
}

inline ClipLibrary library_of(std::initializer_list<std::pair<const char*, ClipPtr>> clips) {
    ClipLibrary library;
    for (const auto& [name, clip] : clips) {
        library.set(name, clip);
    }
    return library;
}

inline float z_of(Instance& instance, BoneIndex bone) {
    instance.evaluate();
    return instance.pose().local(bone).translation.z;
}

/// The last advance's events: a clip's by name, a state's with + or - before it.
inline std::string events_of(const Animator& animator) {
    std::string text;
    for (const FiredEvent& fired : animator.events()) {
        using Kind = FiredEvent::Kind;
        text += (fired.kind == Kind::clip            ? ""
                 : fired.kind == Kind::entered_state ? "+"
                                                     : "-") +
                fired.event->name + ' ';
    }
    return text;
}

inline std::string events_in(Animator& animator, double seconds) {
    animator.advance(seconds);
    return events_of(animator);
}

}  // namespace sinew::test
