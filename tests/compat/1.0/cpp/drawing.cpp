// The renderer, with no display. figure.gltf is unlit, with a red face and yellow legs.

#include "check.hpp"

#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/runtime/crowd.hpp>
#include <sinew/runtime/render/offscreen.hpp>
#include <sinew/runtime/render/renderer.hpp>

#include <glm/ext/matrix_clip_space.hpp>

namespace compat {
namespace {

/// It shows x from -1 to 1 and y from 0 to 2, at 20 pixels a metre.
Camera front_view() { return {.projection = glm::ortho(-1.0F, 1.0F, 0.0F, 2.0F, -5.0F, 5.0F)}; }

glm::vec3 color_at(const Image& image, double x, double y) {
    const std::size_t pixel =
        static_cast<std::size_t>((2 - y) * 20) * image.width + static_cast<std::size_t>((x + 1) * 20);
    return glm::vec3{image.rgba.at(4 * pixel), image.rgba.at(4 * pixel + 1), image.rgba.at(4 * pixel + 2)} / 255.0F;
}

void drawing() {
    Offscreen first = must(Offscreen::create({40, 40}, {.anti_aliased = false}));
    Offscreen second = std::move(first);
    first = std::move(second);
    Offscreen& picture = first;
    Renderer made = must(Renderer::create(*image_decoder()));
    Renderer renderer = std::move(made);
    const auto shows = [&](double x, double y, const glm::vec3& color) {
        return near(color_at(must(picture.read()), x, y), color, 0.05);
    };

    {
        const ModelPtr model = must(load_model("figure.sinew"));
        CHECK(renderer.prepare(*model, {}) && renderer.model_count() == 1 && picture.magnification() == 1);
        FrameData frame;
        Instance{model}.copy_frame(frame);
        picture.clear({0.5F, 0.5F, 0.5F, 1});
        must(renderer.draw(*model, frame, front_view()));
        CHECK(shows(0, 1.7, {1, 0, 0}) && shows(0, 0.5, {1, 1, 0}) && shows(0.8, 1, {0.5, 0.5, 0.5}));
        CHECK(shows(-0.12, 1.25, {0, 1, 0}) && shows(0.12, 1.25, {0, 0, 1}));

        Crowd crowd;
        crowd[crowd.add(Instance{model})].set_placement({{0.5, 0, 0}});
        crowd.update(0);
        picture.clear({0, 0, 0, 1});
        must(renderer.draw(crowd, front_view(), {.normals_as_color = true}));
        CHECK(shows(0.5, 0.5, {0.5, 0.5, 1}) && shows(0, 0.5, {0, 0, 0}));
    }
    renderer.release_unused();
    CHECK(renderer.model_count() == 0);

    renderer = must(Renderer::create(*image_decoder(), {.max_image_side = 64}));
    picture.clear({0, 0, 0, 1});
    must(renderer.draw_lines(std::array{Line{{-1, 1, 0}, {1, 1, 0}, {0, 1, 1, 1}}}, front_view(), {.width = 6}));
    CHECK(shows(0, 1, {0, 1, 1}) && shows(0, 0.5, {0, 0, 0}));
}

}  // namespace
}  // namespace compat

int main() { return compat::run({compat::drawing}); }
