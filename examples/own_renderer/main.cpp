// Sinew poses the character, and the host's own OpenGL morphs, skins and draws it from the frame's data.

#include "painter.hpp"

#include <sinew/core/or_exit.hpp>
#include <sinew/readers/io/png.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <cstdio>
#include <exception>

using sinew::or_exit;

namespace {

constexpr int width = 900;
constexpr int height = 420;

/// Prints how far the shader's vertices are from those that Sinew skins on the processor.
void compare(const std::vector<PosedVertex>& posed, const sinew::Instance& character) {
    std::vector<sinew::SkinnedVertex> expected(posed.size());
    character.skin(expected);
    std::size_t matches = 0;
    for (std::size_t index = 0; index < posed.size(); ++index) {
        if (glm::distance(posed[index].position, expected[index].position) < 1e-5F &&
            glm::distance(posed[index].normal, expected[index].normal) < 1e-4F) {
            ++matches;
        }
    }
    std::printf("%zu of %zu vertices are within 0.01 mm of Instance::skin\n", matches, posed.size());
}

}  // namespace

int main(int argc, char** argv) try {
    const sinew::ModelPtr model = or_exit(sinew::load_model(SAMPLE_FOLDER "sample.glb"));
    sinew::Instance character{model};
    character.play(model->find_clip("run"), {.loop = true});

    gl::start(width, height);
    const Skinner skinner{*model};
    const Painter painter{model, skinner};
    const glm::mat4 camera = glm::perspective(0.3F, float{width} / height, 1.0F, 20.0F) *
                             glm::lookAt(glm::vec3{0.0F, 1.0F, 5.8F}, {0.0F, 0.77F, 0.0F}, {0.0F, 1.0F, 0.0F});
    glClearColor(0.73F, 0.79F, 0.87F, 1.0F);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    sinew::FrameData frame;
    double place = -1.35;
    for (const char* morph : {"smile", "blink", "aa", "strong"}) {
        // The game's side.
        character.overrides().reset();
        character.overrides().set_morph(model->find_morph(morph), 1.0F);
        character.set_placement({{place, 0.0, 0.0}, glm::quat{glm::vec3{0.0F, 0.4F, 0.0F}}});
        character.update(1.0 / 6.0);
        character.copy_frame(frame);
        place += 0.9;

        // The renderer's side, which could be another thread: it sees only the model and the frame.
        skinner.run(frame);
        painter.draw(frame, camera);

        std::printf("%-7s", morph);
        compare(skinner.read_back(), character);
    }
    or_exit(sinew::save_png(argc > 1 ? argv[1] : "own_renderer.png", gl::read_picture()));
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
}
