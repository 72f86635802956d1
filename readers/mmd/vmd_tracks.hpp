#pragma once

#include "readers/mmd/input.hpp"

#include <sinew/core/channel.hpp>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace sinew::detail::mmd {

inline constexpr double frames_per_second = 30.0;
inline constexpr std::size_t frame_size = sizeof(std::uint32_t);
inline constexpr const char* bad_curve_cause = "a control point of a curve is above 127; read as 127";

/// One coordinate of a curve's control point.
[[nodiscard]] inline float control_value(std::uint8_t stored) noexcept {
    return static_cast<float>(std::min<int>(stored, 127)) / 127.0F;
}

struct KeyPlace {
    std::uint32_t frame = 0;
    std::size_t offset = 0;  ///< Of the key's values in the file.

    [[nodiscard]] float seconds() const noexcept { return static_cast<float>(frame / frames_per_second); }
};

/// The keys of one bone, morph or switch: at least one, by rising frame.
struct Track {
    Target target{};
    std::vector<KeyPlace> keys{};

    /// A curve with the keys' times, and room for `components` floats a key.
    [[nodiscard]] Curve start_curve(Interpolation interpolation, std::size_t components) const;
};

/// Gathers the keys of a section, which come in any order, into a track for each name.
class TrackTable {
public:
    /// `kind` is for warnings, as in "bone track".
    TrackTable(Input& input, Cp932Decoder& decoder, const char* kind) noexcept
        : input_(input), decoder_(decoder), kind_(kind) {}

    /// `name_field` is the name's whole field in the file, with whatever follows its end.
    void add(std::span<const std::byte> name_field, KeyPlace key);

    /// The tracks in the order of their first keys. Of keys on one frame, the last wins.
    [[nodiscard]] std::vector<Track> finish() &&;

private:
    [[nodiscard]] Target make_target(std::string_view name, bool fills_field);

    Input& input_;
    Cp932Decoder& decoder_;
    const char* kind_;
    std::vector<Track> tracks_;
    std::unordered_map<std::string_view, std::size_t> track_by_name_;
    Tally cut_names_{Code::invalid_text, "the name is cut inside a character; it is matched by its start"};
};

}  // namespace sinew::detail::mmd
