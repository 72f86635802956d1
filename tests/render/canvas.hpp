#pragma once

#include "tests/support/expect.hpp"

#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/png.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/render/offscreen.hpp>
#include <sinew/runtime/render/renderer.hpp>

#include <memory>
#include <utility>

namespace sinew::test {

/// A square picture, not anti-aliased, with a context and a renderer of its own. The camera is
/// orthographic and looks along -Z, at x and y from -1 to 1 and z from 10 to -10.
class Canvas {
public:
    explicit Canvas(std::uint32_t side = 64)
        : offscreen(must(Offscreen::create({side, side}, {.anti_aliased = false}))) {
        camera.projection[2].z = -0.1F;
        options.lighting.rim_color = glm::vec3{0.0F};
    }

    /// Clears the picture and draws the instance as it was last evaluated.
    Status draw(const Instance& instance) {
        FrameData frame;
        instance.copy_frame(frame);
        offscreen.clear(background);
        Status status = renderer.draw(instance.model(), frame, camera, options);
        must(status);
        image = must(offscreen.read());
        return status;
    }

    /// Draws a model at rest, which must give no warning.
    void draw(const ModelPtr& model) { EXPECT_TRUE(draw(Instance{model}).warnings().empty()); }

    /// The colour, from 0 to 1, counted from the top left.
    [[nodiscard]] glm::vec4 pixel(std::size_t column, std::size_t row) const {
        const std::uint8_t* bytes = &image.rgba.at(4 * (row * image.width + column));
        return glm::vec4{bytes[0], bytes[1], bytes[2], bytes[3]} / 255.0F;
    }

    /// The colour of the pixel that shows this place.
    [[nodiscard]] glm::vec4 at(float x, float y) const {
        const float half = static_cast<float>(image.width) / 2.0F;
        return pixel(static_cast<std::size_t>((1.0F + x) * half), static_cast<std::size_t>((1.0F - y) * half));
    }

    Offscreen offscreen;
    Renderer renderer = must(Renderer::create(*image_decoder()));
    Camera camera;
    DrawOptions options;
    glm::vec4 background{0.0F};
    Image image;
};

/// Adds the image to a model as a PNG.
inline TextureIndex add_texture(ModelBuilder& builder, const Image& image) {
    builder.textures.push_back({.bytes = std::make_shared<const Bytes>(must(write_png(image)))});
    return TextureIndex{builder.textures.size() - 1};
}

}  // namespace sinew::test
