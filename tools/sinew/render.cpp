#include "tools/sinew/camera_file.hpp"
#include "tools/sinew/json_writer.hpp"
#include "tools/sinew/output_file.hpp"
#include "tools/sinew/picture.hpp"

#include <array>

namespace sinew::cli {
namespace {

constexpr Option mesh_option{"--mesh", "", "Changes nothing, so that the options of `pose` can be kept."};
constexpr std::array options{
    output_option, model_option,        geometry_option, texture_option, rig_option,    motion_option,
    clip_option,   clip_index_option,   time_option,     physics_option, repair_option, retarget_option,
    source_option, correct_feet_option, size_option,     columns_option, view_option,   focus_option,
    camera_option, background_option,   skeleton_option, normals_option, mesh_option,   json_option};

void run(const Arguments& arguments) {
    const Selection selection{arguments};
    const Schedule schedule{arguments, 0.0};
    const RenderOptions picture{arguments, schedule.times().size()};
#if SINEW_HAS_RENDERER
    write_output(picture.output, draw_png(selection, schedule, picture));
#else
    detail::fail(Code::unsupported, {},
                 "this build can't draw. Install libepoxy and stb (Debian: libepoxy-dev libstb-dev) and build again.");
#endif
    if (arguments.has(json_option)) {
        JsonWriter json;
        json.object([&] {
            json.key("output").value(picture.output);
            json.key("width").value(picture.cells.x * picture.cell.x);
            json.key("height").value(picture.cells.y * picture.cell.y);
        });
    }
}

}  // namespace

const Command render_command{
    .name = "render",
    .summary = "Draw a model into a PNG with no display, or a contact sheet of several times.",
    .usage = "MODEL [--motion FILE] [--clip NAME | --clip-index N] [--time T[,T...]] [OPTIONS] -o OUT.png",
    .options = options,
    .examples =
        "  sinew render hero.bbmodel -o hero.png\n"
        "  sinew render hero.glb --clip walk --time 0,0.25,0.5,0.75 --view left --skeleton -o walk.png\n"
        "  sinew render hero.pmx --motion dance.vmd --time 2 --physics --background transparent -o dance.png\n"
        "  sinew render hero.pmx --motion dance.vmd --camera camera.vmd --time 9 --size 1280x720 -o shot.png\n"
        "  sinew render hero.vrm --motion knight.glb --clip walk --retarget --correct-feet -o walk.png\n",
    .run = run,
};

}  // namespace sinew::cli
