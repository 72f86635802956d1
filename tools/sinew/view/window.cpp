#include "tools/sinew/view/window.hpp"

#include "src/report.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#include <algorithm>
#include <chrono>
#include <thread>

namespace sinew::cli::view {
namespace {

constexpr int first_width = 1280;
constexpr int first_height = 800;

/// ImGui takes a few frames to answer a click and lay the result out.
constexpr int frames_to_settle = 3;

/// For drivers that don't wait for the screen.
constexpr double shortest_frame = 1.0 / 240.0;

[[noreturn]] void fail_to_open(std::string_view what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const std::string cause = detail::concat(what, " (", reason != nullptr ? reason : "no reason given",
                                             "); `sinew render` draws without a display");
    glfwTerminate();
    detail::fail(Code::unsupported, {}, cause);
}

GLFWwindow* create_window() {
    if (glfwInit() != GLFW_TRUE) {
        fail_to_open("there is no display to open a window on");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow* const window = glfwCreateWindow(first_width, first_height, "Sinew", nullptr, nullptr);
    if (window == nullptr) {
        fail_to_open("the display gives no window with OpenGL 3.3");
    }
    return window;
}

}  // namespace

Window& Window::hear_from(GLFWwindow* handle) noexcept {
    Window& window = *static_cast<Window*>(glfwGetWindowUserPointer(handle));
    window.frames_before_sleep_ = frames_to_settle;
    return window;
}

void Window::on_drop(GLFWwindow* handle, int count, const char** paths) {
    std::vector<std::string>& dropped = hear_from(handle).events_.dropped_paths;
    dropped.insert(dropped.end(), paths, paths + count);
}

void Window::on_key(GLFWwindow* handle, int key, int /*scancode*/, int action, int modifiers) {
    std::vector<Shortcut>& shortcuts = hear_from(handle).events_.shortcuts;
    if (action != GLFW_PRESS) {
        return;
    }
    const bool is_typing = ImGui::GetIO().WantTextInput;
    if (key == GLFW_KEY_Q && (modifiers & GLFW_MOD_CONTROL) != 0) {
        glfwSetWindowShouldClose(handle, GLFW_TRUE);
    } else if (key == GLFW_KEY_SPACE && !is_typing) {
        shortcuts.push_back(Shortcut::play_or_pause);
    } else if (key == GLFW_KEY_F && !is_typing) {
        shortcuts.push_back(Shortcut::frame_model);
    }
}

void Window::on_button(GLFWwindow* handle, int button, int action, int /*modifiers*/) {
    Window& window = hear_from(handle);
    if (const auto index = static_cast<std::size_t>(button); index < window.buttons_.size()) {
        window.button_changes_.push_back({index, action == GLFW_PRESS, window.cursor_});
    }
}

void Window::on_move(GLFWwindow* handle, double x, double y) noexcept {
    hear_from(handle).cursor_ = {static_cast<float>(x), static_cast<float>(y)};
}

void Window::replay_button_change() {
    ImGuiIO& io = ImGui::GetIO();
    wheel_ += std::exchange(io.MouseWheel, 0.0F);
    if (button_changes_.empty()) {
        io.MouseWheel = std::exchange(wheel_, 0.0F);
    } else {
        const ButtonChange change = button_changes_.front();
        // The mouse arrives in one frame and acts in the next, as tabs and the ends of drags need.
        if (change.place.x == last_place_.x && change.place.y == last_place_.y) {
            button_changes_.pop_front();
            buttons_[change.button] = change.is_down;
        }
        io.MousePos = change.place;
        frames_before_sleep_ = frames_to_settle;
    }
    last_place_ = io.MousePos;
    for (std::size_t button = 0; button < buttons_.size(); ++button) {
        io.MouseDown[button] = buttons_[button];
    }
}

Window::Window() : handle_(create_window()) {
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);
    glfwSetWindowSizeLimits(handle_, first_width * 3 / 4, first_height / 2, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowUserPointer(handle_, this);
    glfwSetDropCallback(handle_, on_drop);
    glfwSetKeyCallback(handle_, on_key);
    glfwSetMouseButtonCallback(handle_, on_button);
    glfwSetCursorPosCallback(handle_, on_move);
    double x = 0.0;
    double y = 0.0;
    glfwGetCursorPos(handle_, &x, &y);
    on_move(handle_, x, y);

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(handle_, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

bool Window::is_closed() const noexcept { return glfwWindowShouldClose(handle_) == GLFW_TRUE; }

void Window::set_title(const std::string& title) { glfwSetWindowTitle(handle_, title.c_str()); }

float Window::scale() const noexcept {
    float content_scale = 1.0F;
    int width = 0;
    int pixels = 0;
    glfwGetWindowContentScale(handle_, &content_scale, nullptr);
    glfwGetWindowSize(handle_, &width, nullptr);
    glfwGetFramebufferSize(handle_, &pixels, nullptr);
    // Where a window is measured in points, the system has scaled it already.
    return pixels == width ? std::clamp(content_scale, 1.0F, 4.0F) : 1.0F;
}

Events Window::poll(bool may_sleep) {
    std::this_thread::sleep_for(std::chrono::duration<double>{last_frame_ + shortest_frame - glfwGetTime()});
    const bool is_hidden = glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE;
    if (is_hidden || (may_sleep && frames_before_sleep_ == 0)) {
        constexpr double longest_sleep = 0.5;
        const double alarm = glfwGetTime() + longest_sleep;
        glfwWaitEventsTimeout(longest_sleep);
        frames_before_sleep_ = glfwGetTime() < alarm ? frames_to_settle : 0;
    } else {
        frames_before_sleep_ = may_sleep ? frames_before_sleep_ - 1 : frames_to_settle;
        glfwPollEvents();
    }
    last_frame_ = glfwGetTime();
    return std::exchange(events_, {});
}

void Window::upload_fonts() {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

void Window::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    replay_button_change();
    ImGui::NewFrame();
}

void Window::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(handle_);
}

}  // namespace sinew::cli::view
