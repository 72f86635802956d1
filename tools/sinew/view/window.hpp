#pragma once

#include <imgui.h>

#include <bitset>
#include <deque>
#include <string>
#include <vector>

struct GLFWwindow;

namespace sinew::cli::view {

enum class Shortcut { play_or_pause, frame_model };

/// What the user did since the last frame, beside what ImGui sees.
struct Events {
    std::vector<std::string> dropped_paths{};
    std::vector<Shortcut> shortcuts{};
};

/// The desktop window, with its OpenGL 3.3 context and its ImGui context current. One at a time.
class Window {
public:
    /// Fails if there is no display, or no OpenGL 3.3 on it.
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] bool is_closed() const noexcept;
    void set_title(const std::string& title);

    /// How much larger than usual the panels should be, in ImGui's units.
    [[nodiscard]] float scale() const noexcept;

    /// With `may_sleep`, waits up to half a second for the user once the panels have come to rest.
    [[nodiscard]] Events poll(bool may_sleep);

    /// Call it between frames, after ImGui's fonts have changed.
    void upload_fonts();

    void begin_frame();
    void end_frame();

private:
    struct ButtonChange {
        std::size_t button = 0;
        bool is_down = false;
        ImVec2 place{};
    };

    static Window& hear_from(GLFWwindow* handle) noexcept;
    static void on_drop(GLFWwindow* handle, int count, const char** paths);
    static void on_key(GLFWwindow* handle, int key, int scancode, int action, int modifiers);
    static void on_button(GLFWwindow* handle, int button, int action, int modifiers);
    static void on_move(GLFWwindow* handle, double x, double y) noexcept;
    void replay_button_change();

    GLFWwindow* handle_ = nullptr;
    Events events_;
    /// ImGui looks at the mouse once a frame, so it would misplace or miss a click within a slow one.
    std::deque<ButtonChange> button_changes_;
    std::bitset<3> buttons_;
    float wheel_ = 0.0F;  ///< It waits for those changes.
    ImVec2 cursor_;
    ImVec2 last_place_;  ///< Where ImGui last saw the cursor.
    int frames_before_sleep_ = 0;
    double last_frame_ = 0.0;
};

}  // namespace sinew::cli::view
