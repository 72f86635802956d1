#pragma once

#include <sinew/core/camera_track.hpp>
#include <sinew/core/channel.hpp>
#include <sinew/core/result.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sinew {

class Clip;
using ClipPtr = std::shared_ptr<const Clip>;

/// What a clip does when it reaches its end.
enum class Playback : std::uint8_t {
    hold,  ///< Stays at its last moment.
    loop,
    once,       ///< Lets its channels go.
    ping_pong,  ///< Plays backwards, then forwards again, for ever.
};

/// Something that happens at a moment of a clip, such as a footstep.
struct Event {
    float time = 0.0F;  ///< Seconds into the clip.
    std::string name{};
    std::string value{};
    std::string anchor{};  ///< Where it happens. May be empty.
};

/// A clip while it is being put together. Fill in the fields, then call `build`.
struct SINEW_API ClipBuilder {
    std::string name{};
    std::vector<Channel> channels{};  ///< Of two that animate the same thing, the later wins.
    std::vector<Event> events{};
    /// Seconds. Absent: up to the last key or event. A clip of length 0 never ends.
    std::optional<float> duration{};
    Playback playback = Playback::hold;
    std::optional<CameraTrack> camera{};  ///< A view that goes with the motion. It counts towards the duration.
    bool additive = false;  ///< Unless told otherwise, it adds to the clips beneath it instead of covering them.

    /// Checks every channel, normalises rotation keys and sorts the events.
    [[nodiscard]] Result<ClipPtr> build() &&;
    [[nodiscard]] Result<ClipPtr> build() const&;
};

/// A valid animation that belongs to no model. Immutable, so any thread may read it.
class SINEW_API Clip {
public:
    [[nodiscard]] const std::string& name() const noexcept { return parts_.name; }
    [[nodiscard]] const std::vector<Channel>& channels() const noexcept { return parts_.channels; }
    [[nodiscard]] const std::vector<Event>& events() const noexcept { return parts_.events; }
    [[nodiscard]] float duration() const noexcept { return parts_.duration.value_or(0.0F); }
    [[nodiscard]] Playback playback() const noexcept { return parts_.playback; }
    [[nodiscard]] const std::optional<CameraTrack>& camera() const noexcept { return parts_.camera; }
    [[nodiscard]] bool is_additive() const noexcept { return parts_.additive; }

    /// A copy to change and build again.
    [[nodiscard]] ClipBuilder edit() const { return parts_; }

private:
    friend struct ClipBuilder;
    explicit Clip(ClipBuilder&& parts) noexcept : parts_(std::move(parts)) {}

    ClipBuilder parts_;
};

}  // namespace sinew
