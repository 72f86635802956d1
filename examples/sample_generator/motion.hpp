#pragma once

#include "maths.hpp"

#include <map>
#include <string>
#include <vector>

namespace sample {

inline constexpr int frames_per_second = 30;

/// The character at one moment, with her legs solved.
struct Frame {
    vec3 hips_offset{0};
    std::vector<quat> rotations{};  ///< One for each bone, relative to its parent.
    std::map<std::string, float> morphs{};

    [[nodiscard]] quat model_rotation(std::size_t index) const;
    [[nodiscard]] vec3 model_position(std::size_t index) const;
};

/// A motion on the spot, whose last frame repeats the first.
struct Clip {
    std::string name{};
    std::vector<Frame> frames{};
    std::size_t key_spacing = 1;  ///< Frames from one stored key of a bone to the next.
    bool loops = true;

    /// Whether the bone ever leaves its rest rotation.
    [[nodiscard]] bool turns(std::size_t index) const;
};

inline float seconds(std::size_t frame) { return fraction(frame, std::size_t{frames_per_second}); }

/// Idle, walk, run, jump and wave.
std::vector<Clip> make_clips();

}  // namespace sample
