#include "readers/blockbench/clip_writer.hpp"
#include "readers/blockbench/easings.hpp"
#include "readers/blockbench/project.hpp"
#include "readers/json/recognition.hpp"

#include <sinew/readers/blockbench/bedrock.hpp>

#include <algorithm>

namespace sinew {
namespace detail::blockbench {
namespace {

/// Equal texts share a formula, so this compares those too.
bool is_same(const KeyVector& left, const KeyVector& right) {
    return std::equal(left.begin(), left.end(), right.begin(), [](const KeyValue& one, const KeyValue& other) {
        return one.factor == other.factor && one.formula == other.formula;
    });
}

/// Three components, or one for all axes.
KeyVector read_vector(json::Value stated, KeyValueReader& values) {
    if (!stated.is_array() || stated.size() == 1) {
        const KeyValue value = values.read(stated.is_array() ? *stated.elements() : stated);
        return {value, value, value};
    }
    if (stated.size() != 3) {
        stated.warn(Code::invalid_size, concat("a key has 3 components, not ", stated.size()));
    }
    KeyVector vector{};
    vector.fill(values.read({}));
    std::size_t axis = 0;
    for (const json::Value component : stated.elements()) {
        if (component.is_object()) {
            component.warn(Code::unsupported, "a list of turns about single axes is not played");
            break;
        }
        if (axis < vector.size()) {
            vector[axis++] = values.read(component);
        }
    }
    return vector;
}

/// GeckoLib wraps a vector in an object, with the easing of its key.
KeyVector read_point(json::Value point, KeyValueReader& values, Keyframe& key) {
    if (!point.is_object()) {
        return read_vector(point, values);
    }
    read_easing(point, key);
    return read_vector(point["vector"], values);
}

Keyframe read_key(float seconds, json::Value stated, KeyValueReader& values) {
    Keyframe key{.time = seconds};
    const auto [pre, post, lerp_mode] = (stated.is_object() ? stated : json::Value{}).pick("pre", "post", "lerp_mode");
    key.segment = read_interpolation(lerp_mode);
    if (!pre && !post) {
        key.value = read_point(stated, values, key);
        return key;
    }
    read_easing(stated, key);
    key.value = read_point(pre ? pre : post, values, key);
    if (KeyVector after = pre && post ? read_point(post, values, key) : key.value; !is_same(after, key.value)) {
        key.after = std::move(after);
    }
    return key;
}

/// The format has no step: it is written as a jump from the value that the key before left with.
void recover_steps(std::vector<Keyframe>& keys) {
    sort_by_time(keys);
    for (std::size_t index = 1; index < keys.size(); ++index) {
        Keyframe& previous = keys[index - 1];
        Keyframe& key = keys[index];
        if (key.after && is_same(key.value, previous.after.value_or(previous.value))) {
            previous.segment = Segment::step;
            key.value = *key.after;
            key.after.reset();
        }
    }
}

bool is_single_key(json::Value channel) {
    if (!channel.is_object()) {
        return true;
    }
    const auto [pre, post, vector] = channel.pick("pre", "post", "vector");
    return pre || post || vector;
}

/// Calls `visit` with the seconds and the value of each member of an object whose keys are times.
void for_each_moment(json::Value timeline, const auto& visit) {
    for (const auto [time, value] : timeline.members()) {
        if (const std::optional<float> seconds = parse_typed_number(time)) {
            visit(*seconds, value);
        } else {
            value.warn(Code::invalid_keys, concat(quote(time), " is no time; the key is skipped"));
        }
    }
}

/// The same, where a moment may have a list of entries.
void for_each_entry(json::Value timeline, const auto& visit) {
    for_each_moment(timeline, [&visit](float stated_seconds, json::Value moment) {
        const float seconds = not_negative(stated_seconds, moment);
        if (!moment.is_array()) {
            visit(seconds, moment);
            return;
        }
        for (const json::Value entry : moment.elements()) {
            visit(seconds, entry);
        }
    });
}

class AnimationFileReader {
public:
    AnimationFileReader(const ReadOptions& options, std::size_t file_size)
        : budget_(options.limits, file_size), clip_({.limits = options.limits}, editor_space(options), budget_) {}

    Result<ClipPtr> read(std::string_view name, json::Value animation) {
        const auto [length, bones] = animation.pick("animation_length", "bones");
        clip_.start(std::string{name}, animation, length);
        for (const auto [bone, channels] : bones.members()) {
            read_bone({.name = std::string{bone}, .match = NameMatch::any_case}, channels);
        }
        read_events(animation);
        return clip_.finish();
    }

private:
    void read_bone(const Target& bone, json::Value channels) {
        for (const auto [name, channel] : channels.members()) {
            if (name == "relative_to") {
                if (channel["rotation"].get<std::string_view>() == "entity") {
                    clip_.switch_on(Property::free_rotation, bone);
                }
            } else if (const std::optional<Property> property = read_channel(name, channel)) {
                clip_.add_track({.property = *property, .keys = read_keys(channel, *property), .game_signs = true},
                                bone);
            }
        }
    }

    std::vector<Keyframe> read_keys(json::Value channel, Property property) {
        std::vector<Keyframe> keys;
        const auto add = [&](float seconds, json::Value key) {
            keys.push_back(read_key(seconds, key, clip_.values_of(property)));
        };
        const bool is_single = is_single_key(channel);
        budget_.claim((is_single ? 1 : channel.size()) * keyframe_cost, [&] { return channel.path(); });
        if (is_single) {
            add(0.0F, channel);
        } else {
            for_each_moment(channel, add);
        }
        recover_steps(keys);
        return keys;
    }

    void read_events(json::Value animation) {
        const auto [sounds, particles, timeline] = animation.pick("sound_effects", "particle_effects", "timeline");
        for (const auto& [kind, effects] : {std::pair{"sound", sounds}, std::pair{"particle", particles}}) {
            for_each_entry(effects, [this, name = kind](float seconds, json::Value effect) {
                if (effect.is_object()) {
                    clip_.add_effect(name, seconds, effect, effect["pre_effect_script"]);
                } else {
                    clip_.add_event({seconds, name, effect.get<std::string>()});
                }
            });
        }
        for_each_entry(timeline, [this](float seconds, json::Value line) {
            clip_.add_event({seconds, "timeline", line.get<std::string>()});
        });
    }

    Budget budget_;
    ClipWriter clip_;
};

std::vector<ClipPtr> read_file(std::span<const std::byte> bytes, const ReadOptions& options, Report& report) {
    const json::Document document{bytes, report, options.limits};
    const json::Value root = document.root();
    if (!root.is_object() || !root["animations"].is_object()) {
        root.fail(Code::unknown_format, "this is no Bedrock animation file: it has no \"animations\" object");
    }
    AnimationFileReader reader{options, bytes.size()};
    std::vector<ClipPtr> clips;
    for (const auto [name, animation] : root["animations"].members()) {
        clips.push_back(report.take(reader.read(name, animation)));
    }
    return clips;
}

}  // namespace
}  // namespace detail::blockbench

bool is_bedrock_animation(std::span<const std::byte> bytes) noexcept {
    using detail::json::Shape;
    return detail::json::has_any(bytes, {{"animations", Shape::object}});
}

Result<std::vector<ClipPtr>> read_bedrock_animation(std::span<const std::byte> bytes, const ReadOptions& options) {
    return detail::guarded(detail::Report{options.file_name, options.strict}, [&](detail::Report& report) {
        return detail::blockbench::read_file(bytes, options, report);
    });
}

}  // namespace sinew
