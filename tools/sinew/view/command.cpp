#include "tools/sinew/camera_file.hpp"
#include "tools/sinew/view/viewer.hpp"

#include <algorithm>
#include <array>

namespace sinew::cli {
namespace {

constexpr Option font_option{"--font", "FILE", "Write with this TrueType or OpenType font."};
constexpr std::array options{model_option,        geometry_option,   texture_option, rig_option,      motion_option,
                             clip_option,         clip_index_option, camera_option,  retarget_option, source_option,
                             correct_feet_option, physics_option,    repair_option,  font_option};

/// Opens what the command line names. Unlike a dropped file, a bad one ends the command.
view::State first_state(const Arguments& arguments) {
    const OpenOptions opening = open_options(arguments);
    const std::optional<std::string_view> motion = arguments.text(motion_option);
    const std::optional<std::string_view> camera = arguments.text(camera_option);
    const bool names_clip = arguments.has(clip_option) || arguments.has(clip_index_option);
    view::State state{opening.repair, Retargeting::of(arguments)};
    state.set_physics(arguments.has(physics_option));
    const bool describes_model =
        !opening.name.empty() || !opening.geometry.empty() || !opening.texture.empty() || !opening.rigs.empty();
    if (!arguments.has_operands() && !motion && !camera && !names_clip && !describes_model) {
        return state;
    }
    const Selection selection{arguments};
    const std::string_view model = arguments.only_operand("MODEL");
    if (!state.open_model(model, opening) || (motion && !state.open_motion(*motion))) {
        throw detail::Failure{*state.error()};
    }
    if (names_clip) {
        // A motion's clips follow the model's own.
        const std::size_t first = motion ? state.model()->clips().size() : 0;
        state.choose_clip(selection.pick_clip(std::span{state.clips()}.subspan(first)));
    }
    if (state.error() || (camera && !state.open_camera(*camera))) {
        throw detail::Failure{*state.error()};
    }
    std::for_each(state.warnings().begin(), state.warnings().end(), print_warning);
    return state;
}

void run(const Arguments& arguments) {
    const std::optional<std::string_view> font = arguments.text(font_option);
    view::State state = first_state(arguments);
    if constexpr (view::is_built) {
        view::show(state, font);
    } else {
        detail::fail(Code::unsupported, {},
                     "this sinew was built without its viewer, which needs GLFW, Dear ImGui, libepoxy and stb_image");
    }
}

}  // namespace

const Command view_command{
    .name = "view",
    .summary = "Show a model in a window, with its clips, morphs, physics, warnings and terms.",
    .usage = "[MODEL] [--motion FILE] [--clip NAME | --clip-index N] [--camera FILE] [--physics] [OPTIONS]",
    .options = options,
    .examples =
        "  sinew view\n"
        "  sinew view hero.glb --clip walk\n"
        "  sinew view hero.zip --motion dance.vmd --camera camera.vmd --physics\n"
        "  sinew view hero.glb --motion dance.vmd --retarget\n",
    .run = run,
};

}  // namespace sinew::cli
