#include "readers/blockbench/flipbooks.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sinew::detail::blockbench {
namespace {

constexpr double seconds_per_tick = 1.0 / 20.0;
constexpr float usual_frames_per_second = 7.0F;
constexpr float most_frames = 65'536.0F;
constexpr float most_ticks = 1e9F;

/// Java's projects count in the game's ticks, and the others in frames a second.
double frame_seconds(json::Value texture, const Project& project) {
    if (project.format.is_java_block) {
        return std::clamp(read_number(texture["frame_time"], 1.0F), 1.0F, most_ticks) * seconds_per_tick;
    }
    return 1.0 / std::max(read_number(texture["fps"], usual_frames_per_second), 1.0F);
}

/// A frame's number, which may be followed by a colon and its own time in ticks.
std::optional<ShownFrame> parse_shown_frame(std::string_view word, double usual_seconds) {
    const char* const end = word.data() + word.size();
    ShownFrame shown{.seconds = usual_seconds};
    std::from_chars_result parsed = std::from_chars(word.data(), end, shown.frame);
    if (parsed.ec == std::errc{} && parsed.ptr != end && *parsed.ptr == ':') {
        std::uint32_t ticks = 0;
        parsed = std::from_chars(parsed.ptr + 1, end, ticks);
        shown.seconds = std::max(ticks, 1U) * seconds_per_tick;
    }
    return parsed.ec == std::errc{} && parsed.ptr == end ? std::optional{shown} : std::nullopt;
}

std::vector<ShownFrame> read_custom_order(json::Value list, std::uint32_t count, double seconds, Budget& budget) {
    std::vector<ShownFrame> order;
    for (std::string_view rest = trimmed(list.get<std::string_view>()); !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n"));
        rest = trimmed(rest.substr(word.size()));
        if (const std::optional<ShownFrame> shown = parse_shown_frame(word, seconds); shown && shown->frame < count) {
            budget.claim(sizeof(ShownFrame));
            order.push_back(*shown);
        } else {
            list.warn(Code::invalid_index, concat(quote(word), " is none of the ", count, " frames; it is skipped"));
        }
    }
    return order;
}

}  // namespace

std::uint32_t frame_count(const glm::vec2& uv_size, const glm::vec2& image_size) {
    if (image_size.x < 1.0F || image_size.y < 1.0F) {
        return 1;
    }
    const float frames = std::ceil((uv_size.x / uv_size.y) / (image_size.x / image_size.y) - 0.05F);
    return frames > 1.0F ? static_cast<std::uint32_t>(std::min(frames, most_frames)) : 1;
}

std::vector<MaterialFrame> stacked_frames(std::uint32_t count) {
    std::vector<MaterialFrame> frames(count);
    for (std::uint32_t frame = 0; frame < count; ++frame) {
        frames[frame].uv_offset.y = static_cast<float>(frame) / static_cast<float>(count);
    }
    return frames;
}

std::vector<ShownFrame> read_frame_order(json::Value texture, std::uint32_t count, Project& project) {
    const auto [stated_kind, list, fades] = texture.pick("frame_order_type", "frame_order", "frame_interpolate");
    if (fades.get(false)) {
        fades.warn(Code::unsupported, "the frames follow each other without fading");
    }
    const auto kind = stated_kind.get<std::string_view>();
    const double seconds = frame_seconds(texture, project);
    std::vector<ShownFrame> order;
    if (kind == "custom") {
        order = read_custom_order(list, count, seconds, project.budget);
    }
    if (!order.empty()) {
        return order;
    }
    const std::uint32_t last = count - 1;
    const std::uint32_t turns = kind == "back_and_forth" ? 2 * last : count;
    project.budget.claim(2 * sizeof(ShownFrame) * turns);
    for (std::uint32_t turn = 0; turn < turns; ++turn) {
        order.push_back({kind == "backwards" ? last - turn : std::min(turn, 2 * last - turn), seconds});
    }
    return order;
}

ClipBuilder flipbook_clip(const Target& material, std::span<const ShownFrame> order) {
    Curve curve{.interpolation = Interpolation::step};
    double time = 0.0;
    for (const ShownFrame& shown : order) {
        curve.times.push_back(static_cast<float>(time));
        curve.values.push_back(static_cast<float>(shown.frame));
        time += shown.seconds;
    }
    ClipBuilder clip{
        .name = concat("flipbook ", material.name), .duration = static_cast<float>(time), .playback = Playback::loop};
    clip.channels.push_back({material, Property::material_frame, std::move(curve)});
    return clip;
}

}  // namespace sinew::detail::blockbench
