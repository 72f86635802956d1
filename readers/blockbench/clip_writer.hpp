#pragma once

#include "readers/blockbench/keys.hpp"
#include "readers/blockbench/values.hpp"

#include <sinew/core/clip.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace sinew::detail::blockbench {

/// Makes clips, one after the other, from what projects and animation files have in common.
class ClipWriter {
public:
    /// `molang.this_value` is ignored: each kind of track has its own.
    ClipWriter(const MolangOptions& molang, const EditorSpace& space, Budget& budget);

    /// Begins a clip with the loop mode and the weight that `animation` states.
    void start(std::string name, json::Value animation, json::Value length);

    /// Reads the components of keys for a track of that property.
    [[nodiscard]] KeyValueReader& values_of(Property property) {
        return property == Property::scale ? scales_ : offsets_;
    }

    /// A track with no keys adds nothing.
    void add_track(Track track, const Target& target);

    /// Holds a switch on for the whole clip.
    void switch_on(Property property, const Target& target);

    /// A sound, a particle or a line of a timeline.
    void add_event(Event event);

    /// The `effect` and `locator` of a sound or a particle, and its script if there is one.
    void add_effect(std::string_view kind, float seconds, json::Value effect, json::Value script);

    [[nodiscard]] Result<ClipPtr> finish() { return std::move(clip_).build(); }

private:
    float read_weight(json::Value setting);
    void add_channel(Channel channel);

    EditorSpace space_;
    Budget& budget_;
    KeyValueReader offsets_;
    KeyValueReader scales_;
    ClipBuilder clip_;
    float weight_ = 1.0F;
};

/// What a channel such as "rotation" animates. Any other name gives nothing, and a warning at `place`.
[[nodiscard]] std::optional<Property> read_channel(std::string_view name, json::Value place);

/// A key's own kind of curve.
[[nodiscard]] Segment read_interpolation(json::Value value);

/// The time, or 0 and a warning at `place` if it is negative.
[[nodiscard]] float not_negative(float seconds, json::Value place);

}  // namespace sinew::detail::blockbench
