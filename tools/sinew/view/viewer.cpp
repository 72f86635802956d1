#include "tools/sinew/view/viewer.hpp"

#include "tools/sinew/view/fonts.hpp"
#include "tools/sinew/view/panels.hpp"
#include "tools/sinew/view/stage.hpp"
#include "tools/sinew/view/widgets.hpp"
#include "tools/sinew/view/window.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace sinew::cli::view {
namespace {

constexpr float font_points = 17.0F;
constexpr float side_points = 390.0F;

/// After a stall, such as a load, time goes on from where it was.
constexpr double longest_frame = 0.25;
constexpr std::chrono::milliseconds between_looks{250};  ///< At the files on disk.

void require_text(Fonts& fonts, const Model& model) {
    const Metadata& about = model.metadata();
    for (const std::string* text : {&about.terms, &about.credits, &about.comment, &about.second_comment}) {
        fonts.require(*text);
    }
    for (const Morph& morph : model.morphs()) {
        fonts.require(morph.name);
        fonts.require(morph.second_name);
    }
}

/// All but the model's own text.
void require_text(Fonts& fonts, const State& state) {
    fonts.require(state.title());
    for (const ClipPtr& clip : state.clips()) {
        fonts.require(clip->name());
    }
    if (const Dresser* dresser = state.dresser()) {
        for (const Part& part : dresser->outfit().parts) {
            fonts.require(part.name);
            fonts.require(part.slot);
        }
        for (const std::string& region : dresser->regions()) {
            fonts.require(region);
        }
    }
    for (const Diagnostic& warning : state.warnings()) {
        fonts.require(warning.message());
    }
    if (state.error()) {
        fonts.require(state.error()->message());
    }
}

class Viewer {
public:
    Viewer(State& state, std::optional<std::string_view> font) : state_(state), fonts_(font) {
        apply_style(window_.scale());
    }

    void run() {
        while (!window_.is_closed()) {
            const bool was_moving = state_.is_moving();
            take_events(window_.poll(!was_moving));
            look_at_files();
            follow_state();
            window_.begin_frame();
            if (was_moving) {
                state_.update(std::min<double>(ImGui::GetIO().DeltaTime, longest_frame));
            }
            draw();
            window_.end_frame();
        }
    }

private:
    void take_events(const Events& events) {
        if (controls_.drops_parts) {
            for (const std::string& path : events.dropped_paths) {
                state_.add_part(path, controls_.part_bone.data());
            }
        } else if (!events.dropped_paths.empty()) {
            state_.drop(events.dropped_paths);
        }
        for (const Shortcut shortcut : events.shortcuts) {
            if (shortcut == Shortcut::play_or_pause) {
                state_.set_playing(!state_.is_playing());
            } else {
                state_.set_follows_camera(false);
                stage_.frame_model();
            }
        }
    }

    void look_at_files() {
        if (const auto now = std::chrono::steady_clock::now(); now >= next_look_) {
            next_look_ = now + between_looks;
            state_.reload_changed_files();
        }
    }

    void follow_state() {
        if (shown_address_ != state_.address()) {
            shown_address_ = state_.address();
            window_.set_title(printable(state_.title()) + " - Sinew");
            stage_.frame_model();
            controls_.morph_filter = {};
        }
        if (shown_ != state_.model()) {
            shown_ = state_.model();
            fonts_.reset();
            require_text(fonts_, *shown_);
        }
        require_text(fonts_, state_);
        for (const char* typed :
             {controls_.morph_filter.data(), controls_.part_path.data(), controls_.part_bone.data()}) {
            fonts_.require(typed);
        }
        if (fonts_.refresh(std::round(font_points * window_.scale()))) {
            window_.upload_fonts();
        }
    }

    void draw() {
        const ImVec2 whole = ImGui::GetIO().DisplaySize;
        const float side = side_points * window_.scale();
        const Area stage{{side, 0.0F}, {std::max(whole.x - side, 1.0F), std::max(whole.y - timeline_height(), 1.0F)}};
        stage_.navigate(state_, stage);
        side_panel(state_, controls_, {{}, {side, whole.y}});
        timeline_panel(state_, {{side, stage.size.y}, {stage.size.x, timeline_height()}});
        notices(state_, fonts_.shortfall(), stage);
        stage_.draw(state_, controls_.overlays, stage);
    }

    State& state_;
    Fonts fonts_;
    Window window_;
    Stage stage_;  // After the window, whose context it uses to the last.
    Controls controls_;
    ModelPtr shown_;
    std::string shown_address_;
    std::chrono::steady_clock::time_point next_look_;
};

}  // namespace

void show(State& state, std::optional<std::string_view> font) { Viewer{state, font}.run(); }

}  // namespace sinew::cli::view
