#include "tools/sinew/render.hpp"

#include "readers/io/output_file.hpp"
#include "tools/sinew/json_writer.hpp"
#include "tools/sinew/picture.hpp"
#include "tools/sinew/system.hpp"

namespace sinew::cli {

void write_picture([[maybe_unused]] const Selection& selection, const Arguments& arguments) {
    const Schedule schedule{arguments, 0.0};
    const RenderOptions picture{arguments, schedule.times().size()};
#if SINEW_HAS_RENDERER
    const Bytes png = draw_png(selection, schedule, picture);
    const HeldSignals held;
    detail::write_file(picture.output, png);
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

const Command render_command{
    .name = "render",
    .summary = "Draw a model into a PNG with no display, or a contact sheet of several times.",
    .usage = "MODEL [--motion FILE] [--clip NAME | --clip-index N] [--time T[,T...]] [OPTIONS] -o OUT.png",
    .options = picture_options,
    .examples =
        "  sinew render hero.bbmodel -o hero.png\n"
        "  sinew render hero.glb --clip walk --time 0,0.25,0.5,0.75 --view left --skeleton -o walk.png\n"
        "  sinew render hero.pmx --motion dance.vmd --time 2 --physics --background transparent -o dance.png\n"
        "  sinew render hero.pmx --motion dance.vmd --camera camera.vmd --time 9 --size 1280x720 -o shot.png\n"
        "  sinew render hero.vrm --motion knight.glb --clip walk --retarget --correct-feet -o walk.png\n",
    .run = [](const Arguments& arguments) { write_picture(Selection{arguments}, arguments); },
};

}  // namespace sinew::cli
