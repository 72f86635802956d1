#pragma once

#include <sinew/core/index.hpp>
#include <sinew/core/transform.hpp>

#include <cstdint>

namespace sinew {

/// Maps an angle of the gaze to `min(angle / input, 1) * output`.
struct GazeRange {
    float input = 1.57079633F;   ///< Radians.
    float output = 0.17453293F;  ///< Radians for bones, a weight for morphs.
};

/// How the eyes show a pose's gaze, which is measured from the head, with +Z ahead at rest.
struct Gaze {
    enum class Mode : std::uint8_t {
        bones,   ///< The eyes turn, on top of their own rotation.
        morphs,  ///< The morphs with the roles `look_up`, `look_down`, `look_left` and `look_right` gain weight.
    };

    Mode mode = Mode::bones;
    BoneIndex head{};
    glm::vec3 origin{0.0F};  ///< Where the character looks from, in the head's frame.
    BoneIndex left_eye{};    ///< May be none, as may the next.
    BoneIndex right_eye{};
    GazeRange inner{};  ///< For an eye that turns towards the nose.
    GazeRange outer{};  ///< For one that turns away from it, and for both sideways morphs.
    GazeRange up{};
    GazeRange down{};
};

}  // namespace sinew
