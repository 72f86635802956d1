#include "controls.hpp"

#include <glm/geometric.hpp>

#include <utility>

namespace walkabout {
namespace {

Controls& controls_of(GLFWwindow* window) { return *static_cast<Controls*>(glfwGetWindowUserPointer(window)); }

float axis(bool negative, bool positive) { return (positive ? 1.0F : 0.0F) - (negative ? 1.0F : 0.0F); }

/// To the right and up. A stick at rest is never quite in the middle.
glm::vec2 stick(float right, float down) {
    constexpr float dead_zone = 0.2F;
    const glm::vec2 tilt{right, -down};
    const float length = glm::length(tilt);
    return length > dead_zone ? tilt / length * (length - dead_zone) / (1.0F - dead_zone) : glm::vec2{0.0F};
}

}  // namespace

// Presses come by callback, so that none is lost in a slow frame.
Controls::Controls(GLFWwindow* window) : window_(window) {
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int /*scancode*/, int action, int modifiers) {
        if (action == GLFW_PRESS) {
            controls_of(from).on_key(key, modifiers);
        }
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int /*modifiers*/) {
        sinew::StageInput& input = controls_of(from).input_.stage;
        if (action == GLFW_PRESS) {
            (button == GLFW_MOUSE_BUTTON_MIDDLE ? input.reset_camera : input.lock.click) = true;
        }
    });
    glfwSetScrollCallback(window, [](GLFWwindow* from, double /*across*/, double notches) {
        controls_of(from).input_.stage.look.wheel += static_cast<float>(notches);
    });
    glfwSetWindowFocusCallback(window, [](GLFWwindow* from, int has_focus) {
        controls_of(from).input_.stage.lock.left_alt |= has_focus == GLFW_FALSE;
    });
}

void Controls::on_key(int key, int modifiers) {
    input_.stage.body.jump |= key == GLFW_KEY_SPACE;
    input_.stage.lock.left_alt |= key == GLFW_KEY_LEFT_ALT;
    input_.stage.lock.escape |= key == GLFW_KEY_ESCAPE;
    input_.change_outfit |= key == GLFW_KEY_O;
    input_.toggle_photo_mode |= key == GLFW_KEY_P;
    input_.toggle_free_camera |= key == GLFW_KEY_F;
    if (key == GLFW_KEY_Q && (modifiers & GLFW_MOD_CONTROL) != 0) {
        glfwSetWindowShouldClose(window_, GLFW_TRUE);
    }
}

void Controls::add_keyboard() {
    const auto held = [this](int key) { return glfwGetKey(window_, key) == GLFW_PRESS; };
    input_.stage.body.move = {axis(held(GLFW_KEY_A), held(GLFW_KEY_D)), axis(held(GLFW_KEY_S), held(GLFW_KEY_W))};
    input_.stage.body.run = held(GLFW_KEY_LEFT_SHIFT) || held(GLFW_KEY_RIGHT_SHIFT);
    input_.stage.rise = axis(held(GLFW_KEY_Q), held(GLFW_KEY_E));
}

void Controls::add_pointer() {
    glm::dvec2 pointer{0.0};
    glfwGetCursorPos(window_, &pointer.x, &pointer.y);
    input_.stage.look.pointer = pointer - last_pointer_.value_or(pointer);
    // Only a captured pointer's motion counts, and not that which led up to the click.
    last_pointer_ = is_captured() ? std::optional{pointer} : std::nullopt;
}

void Controls::add_gamepad() {
    GLFWgamepadstate gamepad{};
    int slot = GLFW_JOYSTICK_1;
    while (slot <= GLFW_JOYSTICK_LAST && glfwGetGamepadState(slot, &gamepad) == GLFW_FALSE) {
        ++slot;
    }
    const auto held = [&](int button) { return gamepad.buttons[button] == GLFW_PRESS; };
    const auto pressed = [&](int button) { return held(button) && last_gamepad_.buttons[button] != GLFW_PRESS; };

    sinew::StageInput& stage = input_.stage;
    stage.body.move += stick(gamepad.axes[GLFW_GAMEPAD_AXIS_LEFT_X], gamepad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]);
    stage.body.run |= gamepad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] > 0.0F;
    stage.body.jump |= pressed(GLFW_GAMEPAD_BUTTON_A);
    stage.look.stick = stick(gamepad.axes[GLFW_GAMEPAD_AXIS_RIGHT_X], gamepad.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]);
    stage.look.wheel += axis(pressed(GLFW_GAMEPAD_BUTTON_DPAD_DOWN), pressed(GLFW_GAMEPAD_BUTTON_DPAD_UP));
    stage.reset_camera |= pressed(GLFW_GAMEPAD_BUTTON_RIGHT_THUMB);
    stage.rise += axis(held(GLFW_GAMEPAD_BUTTON_LEFT_BUMPER), held(GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER));
    input_.change_outfit |= pressed(GLFW_GAMEPAD_BUTTON_Y);
    input_.toggle_photo_mode |= pressed(GLFW_GAMEPAD_BUTTON_X);
    input_.toggle_free_camera |= pressed(GLFW_GAMEPAD_BUTTON_B);
    last_gamepad_ = gamepad;
}

Input Controls::poll() {
    glfwPollEvents();
    add_keyboard();
    add_pointer();
    add_gamepad();
    return std::exchange(input_, {});
}

bool Controls::is_captured() const { return glfwGetInputMode(window_, GLFW_CURSOR) == GLFW_CURSOR_DISABLED; }

void Controls::capture_pointer(bool is_wanted) {
    if (is_wanted != is_captured()) {
        glfwSetInputMode(window_, GLFW_CURSOR, is_wanted ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    }
}

}  // namespace walkabout
