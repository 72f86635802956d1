#pragma once

#include <sinew/runtime/pose.hpp>

namespace sinew {

/// The host's own source of a pose, such as lip sync or body tracking. `Animator::drive` gives it a layer,
/// a weight, a mask and a mode, as a clip has. It runs on the thread of the animator, or of each that shares it.
class SINEW_API Driver {
public:
    virtual ~Driver() = default;

    /// Called once in each `Animator::advance`.
    virtual void advance(double /*seconds*/) noexcept {}

    /// Writes the channels that the driver owns now into a pose with nothing written.
    virtual void write(Pose& pose) noexcept = 0;
};

}  // namespace sinew
