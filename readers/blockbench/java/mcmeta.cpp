#include "readers/blockbench/java/mcmeta.hpp"

#include <algorithm>

namespace sinew::detail::blockbench::java {
namespace {

constexpr double ticks_per_second = 20.0;

/// Frames are square, unless a side is stated; then the other is the image's.
glm::uvec2 read_grid(json::Value animation, const glm::uvec2& pixels) {
    const auto [width, height] = animation.pick("width", "height");
    const glm::uvec2 frame = width || height ? glm::uvec2{width.get(pixels.x), height.get(pixels.y)}
                                             : glm::uvec2{std::min(pixels.x, pixels.y)};
    if (frame.x == 0 || frame.y == 0 || pixels % frame != glm::uvec2{0U}) {
        animation.warn(Code::invalid_size, concat("frames of ", frame.x, " by ", frame.y, " don't fill an image of ",
                                                  pixels.x, " by ", pixels.y, "; it is one frame"));
        return glm::uvec2{1U};
    }
    return pixels / frame;
}

float read_ticks(json::Value value, float usual) {
    constexpr float most_ticks = 1e9F;
    const float ticks = read_number(value, usual);
    if (ticks <= 0.0F || ticks > most_ticks) {
        value.warn(Code::invalid_number, concat("a frame can't last ", ticks, " ticks; ", usual, " is used"));
        return usual;
    }
    return ticks;
}

}  // namespace

Animation read_mcmeta(json::Value root, const glm::uvec2& pixels, Budget& budget) {
    const json::Value source = root["animation"];
    if (!source) {
        return {};
    }
    const auto [frame_time, frames, interpolate] = source.pick("frametime", "frames", "interpolate");
    Animation animation{.grid = read_grid(source, pixels)};
    const std::uint64_t count = std::uint64_t{animation.grid.x} * animation.grid.y;
    budget.claim((frames.size() == 0 ? count : frames.size()) * 2 * (sizeof(MaterialFrame) + sizeof(ShownFrame)),
                 [&] { return source.path(); });
    const auto add = [&](std::uint64_t index, float ticks) {
        const glm::vec<2, std::uint64_t> cell{index % animation.grid.x, index / animation.grid.x};
        animation.frames.push_back({.uv_offset = glm::vec2{cell} / glm::vec2{animation.grid}});
        animation.order.push_back({static_cast<std::uint32_t>(animation.order.size()), ticks / ticks_per_second});
    };

    const float usual_ticks = read_ticks(frame_time, 1.0F);
    for (const json::Value frame : frames.elements()) {
        const auto [index, time] = frame.is_object() ? frame.pick("index", "time") : std::array{frame, json::Value{}};
        if (const std::optional<std::uint32_t> number = index.try_as<std::uint32_t>(); number && *number < count) {
            add(*number, read_ticks(time, usual_ticks));
        } else {
            frame.warn(Code::invalid_index, concat("it is none of the image's ", count, " frames; it is skipped"));
        }
    }
    for (std::uint64_t index = 0; frames.size() == 0 && index < count; ++index) {
        add(index, usual_ticks);
    }
    if (interpolate.get(false)) {
        interpolate.warn(Code::unsupported, "frames follow one another without fading");
    }
    return animation;
}

}  // namespace sinew::detail::blockbench::java
