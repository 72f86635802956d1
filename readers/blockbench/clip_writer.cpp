#include "readers/blockbench/clip_writer.hpp"

#include <algorithm>

namespace sinew::detail::blockbench {
namespace {

MolangOptions with_this(MolangOptions options, double this_value) {
    options.this_value = this_value;
    return options;
}

/// The editor, the game and GeckoLib each have their own words.
Playback read_playback(json::Value loop) {
    const auto mode = loop.is_bool() ? (loop.as<bool>() ? "true" : "false") : loop.get<std::string_view>("once");
    if (mode == "loop" || mode == "true") {
        return Playback::loop;
    }
    if (mode == "hold" || mode == "hold_on_last_frame") {
        return Playback::hold;
    }
    if (mode != "once" && mode != "false" && mode != "play_once") {
        loop.warn(Code::unsupported, concat("the loop mode ", quote(mode), " is unknown; the clip plays once"));
    }
    return Playback::once;
}

bool is_blank(json::Value setting) {
    return !setting || (setting.is_string() && trimmed(setting.as<std::string_view>()).empty());
}

void warn_of_game_settings(json::Value animation) {
    for (const json::Value setting : animation.pick("anim_time_update", "start_delay", "loop_delay")) {
        if (!is_blank(setting)) {
            setting.warn(Code::unsupported, "this setting is not played");
        }
    }
}

}  // namespace

ClipWriter::ClipWriter(const MolangOptions& molang, const EditorSpace& space, Budget& budget)
    : space_(space),
      budget_(budget),
      offsets_(with_this(molang, 0.0), budget),
      scales_(with_this(molang, 1.0), budget) {}

void ClipWriter::start(std::string name, json::Value animation, json::Value length) {
    const auto [loop, weight, overrides, overrides_previous] =
        animation.pick("loop", "blend_weight", "override", "override_previous_animation");
    budget_.claim(sizeof(Clip));
    clip_ = {};
    clip_.name = std::move(name);
    clip_.playback = read_playback(loop);
    clip_.additive = !overrides.get(false) && !overrides_previous.get(false);
    if (length) {
        clip_.duration = not_negative(read_number(length), length);
    }
    warn_of_game_settings(animation);
    weight_ = read_weight(weight);
}

float ClipWriter::read_weight(json::Value setting) {
    const KeyValue weight = is_blank(setting) ? KeyValue{1.0F} : offsets_.read(setting);
    if (weight.formula) {
        setting.warn(Code::unsupported, "a weight that varies is played as 1");
    }
    return std::max(weight.factor, 0.0F);
}

void ClipWriter::add_track(Track track, const Target& target) {
    if (!track.keys.empty()) {
        track.loops = clip_.playback == Playback::loop;
        track.weight = weight_;
        if (track.property == Property::scale && weight_ != 1.0F) {
            // Each of a key's six components may get a formula of five steps.
            budget_.claim(track.keys.size() * 6 * (sizeof(Formula) + 5 * sizeof(FormulaStep)));
        }
        add_channel(to_channel(std::move(track), target, space_));
    }
}

void ClipWriter::switch_on(Property property, const Target& target) {
    Channel channel{.target = target, .property = property};
    channel.source = Curve{Interpolation::step, {0.0F}, {1.0F}};
    add_channel(std::move(channel));
}

void ClipWriter::add_channel(Channel channel) {
    budget_.claim(sizeof(Channel) + channel.target.name.size());
    clip_.channels.push_back(std::move(channel));
}

void ClipWriter::add_event(Event event) {
    budget_.claim(sizeof(Event));
    clip_.events.push_back(std::move(event));
}

void ClipWriter::add_effect(std::string_view kind, float seconds, json::Value effect, json::Value script) {
    const auto [name, locator] = effect.pick("effect", "locator");
    const auto anchor = locator.get<std::string>();
    add_event({seconds, std::string{kind}, name.get<std::string>(), anchor});
    if (!is_blank(script)) {
        add_event({seconds, concat(kind, "_script"), script.get<std::string>(), anchor});
    }
}

std::optional<Property> read_channel(std::string_view name, json::Value place) {
    if (name == "rotation") {
        return Property::euler;
    }
    if (name == "position" || name == "scale") {
        return name == "scale" ? Property::scale : Property::translation;
    }
    place.warn(Code::unsupported, concat("keys of the channel ", quote(name), " are skipped"));
    return std::nullopt;
}

Segment read_interpolation(json::Value value) {
    const auto kind = value.get<std::string_view>("linear");
    if (kind == "catmullrom") {
        return Segment::catmull_rom;
    }
    if (kind == "bezier" || kind == "step") {
        return kind == "step" ? Segment::step : Segment::bezier;
    }
    if (kind != "linear") {
        value.warn(Code::unsupported, concat("the interpolation ", quote(kind), " is unknown; it is played as linear"));
    }
    return Segment::linear;
}

float not_negative(float seconds, json::Value place) {
    if (seconds < 0.0F) {
        place.warn(Code::invalid_number, "the time is negative; 0 is used");
    }
    return std::max(seconds, 0.0F);
}

}  // namespace sinew::detail::blockbench
