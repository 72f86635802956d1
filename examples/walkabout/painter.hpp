#pragma once

#include "game.hpp"

#include <sinew/runtime/render/renderer.hpp>

namespace walkabout {

/// What to clear the picture to.
inline constexpr glm::vec4 sky{0.72F, 0.87F, 0.97F, 1.0F};

/// Draws the game, in an OpenGL context that is current for as long as this lives.
class Painter {
public:
    Painter();

    /// `size` is that of the viewport, in pixels.
    void paint(const Game& game, const glm::ivec2& size);

private:
    void draw(const sinew::Instance& instance, const sinew::Camera& camera);
    void draw_shadow(const Game& game, const sinew::Camera& camera);

    sinew::Renderer renderer_;
    sinew::Instance shadow_;
    sinew::FrameData frame_;
};

}  // namespace walkabout
