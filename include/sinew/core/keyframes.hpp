#pragma once

#include <sinew/core/formula.hpp>
#include <sinew/core/transform.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace sinew {

/// One component of a keyframe: `factor`, times the formula's present value if there is one.
struct KeyValue {
    float factor = 0.0F;
    FormulaPtr formula{};
};

/// A channel with fewer than three components uses the first ones.
using KeyVector = std::array<KeyValue, 3>;

/// The way from one keyframe to the next.
enum class Segment : std::uint8_t {
    step,
    linear,
    catmull_rom,  ///< Uniform, whatever the spacing of the keys. A key that jumps has no neighbour.
    bezier,       ///< For each component, in the plane of time and value.
    slerp,        ///< Euler channels: both ends become rotations, joined on the short arc.
};

/// Reshapes the elapsed share of a segment, t, by a function f, in which a is the `amount`.
struct Easing {
    enum class Shape : std::uint8_t {
        none,
        power,        ///< t^a.
        sine,         ///< 1 - cos(t pi / 2).
        circle,       ///< 1 - sqrt(1 - t^2).
        exponential,  ///< 2^(10 t - 10).
        back,         ///< t^2 ((a + 1) t - a), which first backs away.
        elastic,      ///< 1 - cos^3(t pi / 2) cos(a pi t).
        bounce,       ///< Rises to 1, then falls back by a, a^2 and a^3.
        steps,        ///< floor(a t) / a.
    };
    enum class Direction : std::uint8_t {
        in,      ///< f(t).
        out,     ///< 1 - f(1 - t).
        in_out,  ///< The first in the first half, the second in the second.
    };

    Shape shape = Shape::none;
    Direction direction = Direction::in;
    float amount = 1.0F;
};

/// A Bézier control point for each component, as an offset from its key. Its time is clamped into
/// the segment.
struct KeyHandle {
    glm::vec3 time{0.0F};
    glm::vec3 value{0.0F};
};

struct Keyframe {
    float time = 0.0F;                  ///< Seconds into the clip.
    KeyVector value{};                  ///< What the curve arrives at.
    std::optional<KeyVector> after{};   ///< What it leaves from, if it jumps here.
    Segment segment = Segment::linear;  ///< From this key to the next.
    KeyHandle left{};
    KeyHandle right{};
    Easing easing{};  ///< Of the segment from this key to the next, if that is linear or slerp.
};

/// Keys as an animator sets them: each segment has its own kind, and any value may be a formula.
/// The first and last values hold outside them. Formulas are evaluated at the present time, not at
/// their key's, and then interpolated.
struct Keyframes {
    std::vector<Keyframe> keys{};  ///< At least one, with times that never fall.
    bool cyclic = false;           ///< Catmull-Rom ends take their neighbours from the other end.
    float snap = 0.0F;             ///< At a key, and up to this many seconds from it, its `value` shows.
};

}  // namespace sinew
