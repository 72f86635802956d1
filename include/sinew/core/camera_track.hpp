#pragma once

#include <sinew/core/curve.hpp>

namespace sinew {

/// A camera that orbits a moving target, in the character's model space. At zero angles it stands
/// on the target's +Z side and looks along -Z. Each curve has at least one key.
struct CameraTrack {
    Curve target{};  ///< Three components.
    /// Three components: the camera's rotation is Ry * Rx * Rz. They interpolate as plain numbers.
    Curve angles{};
    Curve distance{};       ///< From the target back to the eye. Negative puts the target behind it.
    Curve field_of_view{};  ///< Vertical, in radians.
    Curve orthographic{};   ///< A switch: 1 for on.
};

}  // namespace sinew
