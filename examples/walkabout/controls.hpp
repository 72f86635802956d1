#pragma once

#include "game.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace walkabout {

inline constexpr const char* controls_help = R"(
                Keyboard and mouse    Gamepad
  Move          W A S D               Left stick
  Run           Shift                 Right trigger
  Jump          Space                 A
  Look          Click, then move      Right stick
  Let go        Left Alt or Escape
  Zoom          Wheel                 Pad up, down
  Look ahead    Middle button         Press right stick
  Next outfit   O                     Y
  Photo mode    P                     X
  Free camera   F, then Q and E       B, then bumpers
  Quit          Ctrl+Q
)";

/// Turns a window's keyboard and mouse, and the first gamepad, into the game's input.
class Controls {
public:
    /// It takes the window's callbacks, so no events may be polled once it has gone.
    explicit Controls(GLFWwindow* window);
    Controls(const Controls&) = delete;
    Controls& operator=(const Controls&) = delete;

    /// What has happened since the last call, and what is held now.
    [[nodiscard]] Input poll();
    /// Hides the pointer and keeps it in the window, or lets it go.
    void capture_pointer(bool is_wanted);

private:
    [[nodiscard]] bool is_captured() const;
    void on_key(int key, int modifiers);
    void add_keyboard();
    void add_pointer();
    void add_gamepad();

    GLFWwindow* window_;
    Input input_;
    std::optional<glm::dvec2> last_pointer_;
    GLFWgamepadstate last_gamepad_{};
};

}  // namespace walkabout
