#pragma once

#include <sinew/runtime/frame_data.hpp>
#include <sinew/runtime/render/scene.hpp>

#include <cstddef>
#include <memory>
#include <span>

namespace sinew {

class Crowd;

/// Draws characters into the framebuffer and viewport that the host has bound, which it doesn't
/// clear. It writes sRGB colours, blended so that a target cleared to zeros ends up premultiplied.
///
/// Every call, the destructor included, needs the OpenGL context (3.3 or later) in which the
/// renderer was made to be current. Each leaves the context's state as it found it.
class SINEW_API Renderer {
public:
    /// `decoder` turns the models' textures into pixels within `limits`, and must outlive the renderer.
    [[nodiscard]] static Result<Renderer> create(const ImageDecoder& decoder, const Limits& limits = {});

    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Uploads the model's mesh and textures, once for all its instances. A texture that has no bytes
    /// or can't be decoded is a warning, and is drawn as if the material had none.
    Status prepare(const Model& model, const Lighting& lighting = {});

    /// Morphs, skins and draws one frame of `model`, as `Instance::copy_frame` gives it. It prepares
    /// whatever is not yet prepared, and then returns those warnings.
    Status draw(const Model& model, const FrameData& frame, const Camera& camera, const DrawOptions& options = {});

    /// Draws the members that are in view, with the palettes of the crowd's last `update` and an instanced call for
    /// each section of a batch. Sections that are seen through follow member by member, from far to near.
    Status draw(const Crowd& crowd, const Camera& camera, const DrawOptions& options = {});

    Status draw_lines(std::span<const Line> lines, const Camera& camera, const LineOptions& options = {});

    /// Frees the GPU memory of models that have been destroyed, as `prepare` and `draw` do too. The
    /// renderer keeps no model alive.
    void release_unused() noexcept;

    /// How many models have memory on the GPU.
    [[nodiscard]] std::size_t model_count() const noexcept;

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state) noexcept;

    std::unique_ptr<State> state_;
};

}  // namespace sinew
