#pragma once

#include <sinew/core/image.hpp>
#include <sinew/core/transform.hpp>

#include <cstdint>
#include <memory>

namespace sinew {

/// How an `Offscreen` draws.
struct OffscreenOptions {
    /// Edges are multisampled, and a small picture is drawn larger and shrunk.
    bool anti_aliased = true;
};

/// A picture to draw into with no display: an OpenGL context (3.3 or later), made through EGL, and its framebuffer.
///
/// Use it on the thread that made it. `create`, `clear` and `read` make its context current, in place of any
/// other of EGL's. Destroy a `Renderer` that was made in it first.
class SINEW_API Offscreen {
public:
    /// `size` is in pixels. Fails where there is no driver, or it can't make a picture of this size.
    [[nodiscard]] static Result<Offscreen> create(const glm::uvec2& size, const OffscreenOptions& options = {});

    Offscreen(Offscreen&& other) noexcept;
    Offscreen& operator=(Offscreen&& other) noexcept;
    ~Offscreen();

    /// How many of the framebuffer's pixels go across one of the picture's. Multiply a line's width by it.
    [[nodiscard]] std::uint32_t magnification() const noexcept;

    /// Starts a picture: binds the framebuffer, sets the viewport, and clears colour and depth.
    /// `background` is sRGB, with alpha.
    void clear(const glm::vec4& background) noexcept;

    /// What has been drawn since. Fails if OpenGL has reported an error.
    [[nodiscard]] Result<Image> read();

private:
    struct State;
    explicit Offscreen(std::unique_ptr<State> state) noexcept;

    std::unique_ptr<State> state_;
};

}  // namespace sinew
