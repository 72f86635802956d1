#pragma once

#include "runtime/render/gl_objects.hpp"
#include "src/report.hpp"

#include <sinew/core/image.hpp>
#include <sinew/core/model.hpp>

#include <array>
#include <optional>
#include <vector>

namespace sinew::detail::gl {

/// The image with its mipmaps. Fails if it is empty, lacks pixels, or is too large for the driver.
[[nodiscard]] Texture upload(const Image& image);

/// A model's textures, each decoded and uploaded when it is first asked for.
class ModelTextures {
public:
    ModelTextures(const Model& model, const ImageDecoder& decoder, const Limits& limits)
        : model_(model), decoder_(decoder), limits_(limits), slots_(model.textures().size()) {}

    /// The texture's name in OpenGL, or 0 if there is none. One that can't be had warns, once.
    [[nodiscard]] GLuint get(TextureIndex index, Report& report);

    /// Whether nothing shows through the texture. A missing one is drawn as opaque white.
    [[nodiscard]] bool is_opaque(TextureIndex index, Report& report);

private:
    struct Slot {
        bool is_tried = false;
        bool is_opaque = true;
        std::optional<Texture> texture{};
    };

    const Model& model_;
    const ImageDecoder& decoder_;
    const Limits& limits_;
    std::vector<Slot> slots_;
};

/// A sampler for each way to wrap and filter, since one texture may be used in several.
class Samplers {
public:
    Samplers() noexcept;

    [[nodiscard]] GLuint get(Wrap wrap_u, Wrap wrap_v, Filter filter) const noexcept;

private:
    std::array<Sampler, 18> samplers_;
};

}  // namespace sinew::detail::gl
