#include "tools/sinew/outputs.hpp"

namespace sinew::cli {
namespace {

void run(const Arguments& arguments) {
    const std::span<const std::string_view> operands = arguments.operands();
    if (operands.size() != 2) {
        throw UsageError{detail::concat("it takes two files, IN and OUT, but was given ", operands.size())};
    }
    find_output(operands[1], Outputs::models, arguments).write({.address = operands[0]}, operands[1], arguments);
}

}  // namespace

const Command convert_command{
    .name = "convert",
    .summary = "Bake a model, with its motions, into a .sinew file.",
    .usage = "IN OUT.sinew [--motion FILE]... [OPTIONS]",
    .options = model_file_options,
    .examples =
        "  sinew convert hero.pmx hero.sinew --motion walk.vmd --motion run.vmd\n"
        "  sinew convert hero.gltf hero.sinew --rig hero.rig.json --textures-outside\n"
        "  sinew convert hero.vrm hero.sinew --motion knight.glb --retarget --deflate\n",
    .run = run,
};

}  // namespace sinew::cli
