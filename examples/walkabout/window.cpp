#include "window.hpp"

#include "controls.hpp"
#include "painter.hpp"

#include <epoxy/gl.h>

#include <array>
#include <cstdio>
#include <memory>
#include <utility>

namespace walkabout {
namespace {

struct CloseWindow {
    void operator()(GLFWwindow* /*window*/) const noexcept { glfwTerminate(); }
};
using Window = std::unique_ptr<GLFWwindow, CloseWindow>;

Window open_window(const glm::ivec2& size) {
    if (glfwInit() != GLFW_TRUE) {
        throw std::runtime_error{"there is no display to open a window on; --script needs none"};
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    Window window{glfwCreateWindow(size.x, size.y, "Walkabout", nullptr, nullptr)};
    if (!window) {
        glfwTerminate();
        throw std::runtime_error{"the display gives no window with OpenGL 3.3"};
    }
    glfwMakeContextCurrent(window.get());
    glfwSwapInterval(1);
    return window;
}

std::string title_of(const Game& game) {
    constexpr std::array modes{"Walkabout", "Photo mode", "Free camera"};
    const std::string mode = modes.at(static_cast<std::size_t>(game.stage().mode()));
    return mode + (game.stage().lock().is_locked() ? ": " : " (click to look around): ") + game.caption();
}

void show(const Game& game, Painter& painter, GLFWwindow* window) {
    glm::ivec2 size{0};
    glfwGetFramebufferSize(window, &size.x, &size.y);
    if (size.x > 0 && size.y > 0) {
        glViewport(0, 0, size.x, size.y);
        glClearColor(sky.r, sky.g, sky.b, sky.a);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        painter.paint(game, size);
    }
    glfwSwapBuffers(window);
}

}  // namespace

void play_in_window(const Choice& choice, const glm::ivec2& size) {
    const Window window = open_window(size);
    std::puts(controls_help);
    Controls controls{window.get()};
    Painter painter;
    Game game{choice};

    std::string title;
    double time = glfwGetTime();
    while (glfwWindowShouldClose(window.get()) == GLFW_FALSE) {
        const Input input = controls.poll();
        const double before = std::exchange(time, glfwGetTime());
        if (game.update(input, time - before).menu) {
            std::puts(controls_help);  // A real game would open its menu.
        }
        controls.capture_pointer(game.stage().lock().is_locked());
        if (title != title_of(game)) {
            title = title_of(game);
            glfwSetWindowTitle(window.get(), title.c_str());
        }
        show(game, painter, window.get());
    }
}

}  // namespace walkabout
