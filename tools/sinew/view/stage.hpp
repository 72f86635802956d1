#pragma once

#include "tools/sinew/framing.hpp"
#include "tools/sinew/view/panels.hpp"
#include "tools/sinew/view/state.hpp"

#include <sinew/runtime/render/renderer.hpp>

namespace sinew::cli::view {

/// The part of the window that shows the model. It needs the window's OpenGL context.
class Stage {
public:
    Stage();

    /// Has the next `draw` fit the model into the view.
    void frame_model() noexcept { needs_framing_ = true; }

    /// Moves the camera by what the mouse does in the area, which takes the view back from a clip's camera.
    void navigate(State& state, const Area& area);

    /// Clears the window and draws into the area. The renderer's errors and warnings go to `state`.
    void draw(State& state, const Overlays& overlays, const Area& area);

private:
    Renderer renderer_;
    FrameData frame_;
    Orbit orbit_{.yaw = 0.35F, .pitch = 0.12F};
    bool needs_framing_ = false;
};

}  // namespace sinew::cli::view
