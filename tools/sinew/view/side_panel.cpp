#include "tools/sinew/view/panels.hpp"
#include "tools/sinew/view/widgets.hpp"

namespace sinew::cli::view {
namespace {

using detail::concat;

std::string name_or_number(const std::string& name, std::string_view kind, std::size_t index) {
    return name.empty() ? concat(kind, ' ', index) : name;
}

std::string counted(std::size_t count, std::string_view noun) {
    return concat(count, ' ', noun, count == 1 ? "" : "s");
}

void heading(const State& state) {
    if (!state.model()) {
        line("No model", accent_color);
        return;
    }
    const Model& model = *state.model();
    line(state.title(), accent_color);
    paragraph(concat(model.metadata().format, ", ", counted(model.mesh().indices.size() / 3, "triangle"), ", ",
                     counted(model.skeleton().size(), "bone")),
              faint_color);
}

void switches(State& state, Overlays& overlays) {
    const float column = ImGui::GetContentRegionAvail().x / 3.0F;
    const auto go_to_column = [&](float index) { ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + index * column); };
    ImGui::Checkbox("Bones", &overlays.bones);
    go_to_column(1.0F);
    ImGui::Checkbox("IK chains", &overlays.ik_chains);
    go_to_column(2.0F);
    ImGui::Checkbox("Bodies", &overlays.bodies);
    tooltip("Green bodies follow their bones; violet ones are simulated.");
    if (bool physics = state.has_physics(); ImGui::Checkbox("Physics", &physics)) {
        state.set_physics(physics);
    }
    go_to_column(1.0F);
    ImGui::Checkbox("Floor", &overlays.floor);
    if (state.has_camera()) {
        go_to_column(2.0F);
        if (bool follows = state.follows_camera(); ImGui::Checkbox("Camera", &follows)) {
            state.set_follows_camera(follows);
        }
        tooltip("Follow the motion's camera.");
    }
}

void clip_row(State& state, const ClipPtr& clip, std::string_view name, std::string_view length) {
    if (ImGui::Selectable("##clip", clip == state.clip(), 0, {0.0F, ems(1.2F)})) {
        state.choose_clip(clip);
    }
    caption_item(name, length);
}

void clips_tab(State& state) {
    clip_row(state, nullptr, "Rest pose", "");
    for (std::size_t index = 0; index < state.clips().size(); ++index) {
        const ClipPtr& clip = state.clips()[index];
        ImGui::PushID(static_cast<int>(index));
        clip_row(state, clip, name_or_number(clip->name(), "Clip", index), decimal(clip->duration()) + " s");
        ImGui::PopID();
    }
    ImGui::Spacing();
    paragraph("Drop a motion on the window to add it.", faint_color);
}

void morph_slider(State& state, MorphIndex index) {
    const Morph& morph = state.model()->morphs()[index];
    const bool is_held = state.holds_morph(index);
    float weight = state.instance()->pose().morph(index);
    ImGui::PushID(static_cast<int>(index.value()));
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (bar_slider("##weight", weight, 1.0F, is_held)) {
        state.set_morph(index, weight);
    }
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        state.release_morph(index);
    }
    caption_item(name_or_number(morph.name, "Morph", index), decimal(weight));
    tooltip(is_held ? "Right-click to let it go." : morph.second_name);
    ImGui::PopID();
}

void morphs_tab(State& state, Controls& controls) {
    ImGui::SetNextItemWidth(-ems(4.5F));
    ImGui::InputTextWithHint("##filter", "Filter", controls.morph_filter.data(), controls.morph_filter.size());
    ImGui::SameLine();
    if (ImGui::Button("Reset", {-FLT_MIN, 0.0F})) {
        state.release_morphs();
    }
    ImGui::BeginChild("sliders");
    const std::vector<MorphIndex> morphs = state.find_morphs(controls.morph_filter.data());
    for (const MorphIndex morph : morphs) {
        morph_slider(state, morph);
    }
    if (morphs.empty()) {
        line(controls.morph_filter[0] == '\0' ? "There are no morphs." : "No morph has such a name.", faint_color);
    }
    ImGui::EndChild();
}

void warnings_tab(const State& state) {
    for (const Diagnostic& warning : state.warnings()) {
        line(to_string(warning.code), warning_color);
        paragraph(warning.message());
        ImGui::Separator();
    }
    if (state.warnings().empty()) {
        line("There are no warnings.", faint_color);
    }
}

void terms_tab(const Metadata& metadata) {
    if (metadata.terms.empty()) {
        paragraph("No terms were found. Look for them where the model came from.", faint_color);
    } else {
        paragraph(metadata.terms);
    }
    for (const auto& [title, text] : {std::pair{"Credits", &metadata.credits},
                                      {"Comment", &metadata.comment},
                                      {"Second comment", &metadata.second_comment}}) {
        if (!text->empty() && *text != metadata.terms) {
            ImGui::Separator();
            line(title, accent_color);
            paragraph(*text);
        }
    }
}

template <class Content>
void tab(const char* label, const Content& content) {
    if (ImGui::BeginTabItem(label)) {
        ImGui::BeginChild("content");
        content();
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
}

}  // namespace

void side_panel(State& state, Controls& controls, const Area& area) {
    begin_panel("side", area.corner, area.size);
    heading(state);
    ImGui::Dummy({0.0F, ems(0.2F)});
    switches(state, controls.overlays);
    ImGui::Dummy({0.0F, ems(0.2F)});
    if (ImGui::BeginTabBar("tabs")) {
        const std::size_t count = state.warnings().size();
        const std::string warnings = concat("Warnings", count > 0 ? concat(" (", count, ')') : "", "###warnings");
        tab("Clips", [&] { clips_tab(state); });
        tab("Morphs", [&] { morphs_tab(state, controls); });
        if (const Dresser* dresser = state.dresser()) {
            tab("Wardrobe", [&] { wardrobe_tab(state, *dresser, controls); });
        }
        tab(warnings.c_str(), [&] { warnings_tab(state); });
        if (state.model()) {
            tab("Terms", [&] { terms_tab(state.model()->metadata()); });
        }
        ImGui::EndTabBar();
    }
    ImGui::End();
}

}  // namespace sinew::cli::view
