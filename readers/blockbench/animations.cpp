#include "readers/blockbench/animations.hpp"

#include "readers/blockbench/clip_writer.hpp"
#include "readers/blockbench/easings.hpp"

#include <map>

namespace sinew::detail::blockbench {
namespace {

/// Where the editor puts the Bézier handles of a key that states none.
constexpr float usual_handle_time = 0.1F;

MolangOptions molang_options(const Project& project) {
    const auto [placeholders, early_placeholders] =
        project.root.pick("animation_variable_placeholders", "variable_placeholders");
    return {.placeholders = (placeholders ? placeholders : early_placeholders).get<std::string>(),
            .limits = project.options.limits};
}

KeyHandle read_handle(json::Value times, json::Value values, float usual_time) {
    KeyHandle handle{.time = glm::vec3{usual_time}};
    // The editor stores what was typed, so a component may be a string.
    for (const auto& [list, vector] : {std::pair{times, &handle.time}, std::pair{values, &handle.value}}) {
        int axis = 0;
        for (const json::Value component : list.elements()) {
            if (axis < 3) {
                (*vector)[axis] = read_number(component, (*vector)[axis]);
                ++axis;
            }
        }
    }
    return handle;
}

/// Calls `visit` with each of a keyframe's data points. An early keyframe is its own.
void for_each_point(json::Value keyframe, json::Value points, const auto& visit) {
    if (points.size() == 0) {
        visit(keyframe);
    }
    for (const json::Value point : points.elements()) {
        visit(point);
    }
}

class AnimationReader {
public:
    AnimationReader(Project& project, const Outliner& outliner, const ModelBuilder& model)
        : project_(project),
          outliner_(outliner),
          model_(model),
          clip_(molang_options(project), project.space, project.budget) {}

    Result<ClipPtr> read(json::Value animation) {
        const auto [name, length, animators, early_animators] = animation.pick("name", "length", "animators", "bones");
        clip_.start(name.get<std::string>(), animation, length);
        for (const auto [key, animator] : (animators ? animators : early_animators).members()) {
            const json::Value keyframes = animator.is_array() ? animator : animator["keyframes"];
            const json::Value settings = animator.is_array() ? json::Value{} : animator;
            if (key == "effects") {
                read_events(keyframes);
            } else if (const std::optional<Target> target = find_target(key, settings)) {
                read_animator(settings, keyframes, *target);
            }
        }
        // The editor solves IK in every animation, and not at rest.
        for (std::uint32_t index = 0; const IkChain& chain : model_.rig.ik_chains) {
            clip_.switch_on(Property::ik, {.name = chain.name, .index = index++});
        }
        return clip_.finish();
    }

private:
    void read_events(json::Value keyframes) {
        for (const json::Value keyframe : keyframes.elements()) {
            const auto [channel, time, points] = keyframe.pick("channel", "time", "data_points");
            const auto kind = channel.get<std::string_view>();
            if (kind != "sound" && kind != "particle" && kind != "timeline") {
                channel.warn(Code::unsupported, concat("effects of kind ", quote(kind), " are skipped"));
                continue;
            }
            const float seconds = not_negative(read_number(time), time);
            for_each_point(keyframe, points, [&](json::Value point) {
                if (kind == "timeline") {
                    clip_.add_event({seconds, "timeline", point["script"].get<std::string>()});
                } else {
                    clip_.add_effect(kind, seconds, point, point["script"]);
                }
            });
        }
    }

    /// Nothing for a node that is not in the model as a bone. One that was deleted goes by its name.
    [[nodiscard]] std::optional<Target> find_target(std::string_view key, json::Value settings) const {
        const Outliner::Node* node = outliner_.find(key);
        if (node == nullptr) {
            return Target{.name = settings["name"].get(std::string{key}), .match = NameMatch::any_case};
        }
        if (!node->is_bone) {
            return std::nullopt;
        }
        project_.budget.claim(model_.bones[node->bone].name.size());
        return Target{.name = model_.bones[node->bone].name, .index = node->bone.value(), .match = NameMatch::any_case};
    }

    void read_animator(json::Value settings, json::Value keyframes, const Target& target) {
        const auto [rotation_global, slerp] = settings.pick("rotation_global", "quaternion_interpolation");
        project_.budget.claim(keyframes.size() * keyframe_cost, [&] { return keyframes.path(); });
        std::map<Property, std::vector<Keyframe>> tracks;
        for (const json::Value keyframe : keyframes.elements()) {
            const json::Value channel = keyframe["channel"];
            if (const auto property = read_channel(channel.get<std::string_view>("rotation"), channel)) {
                tracks[*property].push_back(read_key(keyframe, clip_.values_of(*property)));
            }
        }
        for (auto& [property, keys] : tracks) {
            clip_.add_track({.property = property,
                             .keys = std::move(keys),
                             .game_signs = project_.version < Version{5, 0},
                             .slerp = slerp.get(false)},
                            target);
        }
        if (rotation_global.get(false)) {
            clip_.switch_on(Property::free_rotation, target);
        }
    }

    Keyframe read_key(json::Value keyframe, KeyValueReader& values) const {
        const auto [time, interpolation, points, left_time, left_value, right_time, right_value] =
            keyframe.pick("time", "interpolation", "data_points", "bezier_left_time", "bezier_left_value",
                          "bezier_right_time", "bezier_right_value");
        Keyframe key{.time = read_number(time),
                     .segment = read_interpolation(interpolation),
                     .left = read_handle(left_time, left_value, -usual_handle_time),
                     .right = read_handle(right_time, right_value, usual_handle_time)};
        if (project_.format.has_easings) {
            read_easing(keyframe, key);
        }
        bool is_first = true;
        for_each_point(keyframe, points, [&](json::Value point) {
            const auto [x, y, z] = point.pick("x", "y", "z");
            (std::exchange(is_first, false) ? key.value : key.after.emplace()) =
                KeyVector{{values.read(x), values.read(y), values.read(z)}};
        });
        return key;
    }

    Project& project_;
    const Outliner& outliner_;
    const ModelBuilder& model_;
    ClipWriter clip_;
};

}  // namespace

std::vector<ClipPtr> read_animations(Project& project, const Outliner& outliner, const ModelBuilder& model,
                                     Report& report) {
    const auto [animations, controllers] = project.root.pick("animations", "animation_controllers");
    if (controllers.size() != 0) {
        controllers.warn(Code::unsupported, "animation controllers are not played");
    }
    // Each clip switches each chain on.
    project.budget.claim(animations.size() * model.rig.ik_chains.size() * sizeof(Channel),
                         [&project] { return project.root["animations"].path(); });
    AnimationReader reader{project, outliner, model};
    std::vector<ClipPtr> clips;
    for (const json::Value animation : animations.elements()) {
        clips.push_back(report.take(reader.read(animation)));
    }
    return clips;
}

}  // namespace sinew::detail::blockbench
