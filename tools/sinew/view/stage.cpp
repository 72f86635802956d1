#include "tools/sinew/view/stage.hpp"

#include "tools/sinew/allowance.hpp"
#include "tools/sinew/overlays.hpp"
#include "tools/sinew/view/guides.hpp"
#include "tools/sinew/view/navigation.hpp"
#include "tools/sinew/view/widgets.hpp"

#include <sinew/readers/io/image_decoder.hpp>

#include <epoxy/gl.h>

namespace sinew::cli::view {
namespace {

void clear_and_enter(const Area& area) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto pixels = [&](float length) { return static_cast<GLint>(length * io.DisplayFramebufferScale.y); };
    glClearColor(0.29F, 0.32F, 0.38F, 1.0F);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glViewport(pixels(area.corner.x), pixels(io.DisplaySize.y - area.corner.y - area.size.y), pixels(area.size.x),
               pixels(area.size.y));
}

}  // namespace

Stage::Stage() : renderer_(detail::Report{}.take(Renderer::create(*image_decoder(), allowed().limits))) {}

void Stage::navigate(State& state, const Area& area) {
    begin_panel(
        "stage", area.corner, area.size,
        ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::SetCursorScreenPos(area.corner);
    ImGui::InvisibleButton(
        "view", area.size,
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && (io.MouseDelta.x != 0.0F || io.MouseDelta.y != 0.0F)) {
        state.set_follows_camera(false);
        const bool turns = ImGui::IsMouseDown(ImGuiMouseButton_Left) && !io.KeyShift;
        (turns ? turn : pan)(orbit_, glm::vec2{io.MouseDelta.x, io.MouseDelta.y} / area.size.y);
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0.0F) {
        state.set_follows_camera(false);
        zoom(orbit_, io.MouseWheel);
    }
    ImGui::End();
}

void Stage::draw(State& state, const Overlays& overlays, const Area& area) {
    clear_and_enter(area);
    const Instance* const instance = state.instance();
    if (instance == nullptr) {
        return;
    }
    const float aspect = area.size.x / area.size.y;
    if (std::exchange(needs_framing_, false)) {
        orbit_.frame(visible_points(*instance), aspect);
        zoom(orbit_, -0.5F);  // Room to move.
    }
    const auto report = [&](const Status& status) {
        state.add_drawing_warnings(status.warnings());
        if (!status) {
            state.set_error(status.error());
        }
    };
    const std::optional<CameraPose> followed = state.camera();
    const auto [camera, lighting] =
        followed ? viewpoint_of(*followed, aspect, orbit_.radius) : orbit_.viewpoint(aspect);
    instance->copy_frame(frame_);
    report(renderer_.draw(instance->model(), frame_, camera, {.lighting = lighting}));

    const float pixel = ems(1.0F / 16.0F) * ImGui::GetIO().DisplayFramebufferScale.y;
    if (overlays.floor) {
        report(renderer_.draw_lines(floor_lines(orbit_.radius), camera, {.width = pixel, .depth_test = true}));
    }
    if (overlays.bodies) {
        report(renderer_.draw_lines(body_lines(*instance), camera, {.width = pixel}));
    }
    if (overlays.bones) {
        report(renderer_.draw_lines(skeleton_lines(*instance, orbit_.radius), camera, {.width = 1.5F * pixel}));
    }
    if (overlays.ik_chains) {
        report(renderer_.draw_lines(ik_lines(*instance, orbit_.radius), camera, {.width = 2.5F * pixel}));
    }
}

}  // namespace sinew::cli::view
