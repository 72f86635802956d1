#include "tools/sinew/outputs.hpp"

namespace sinew::cli {
namespace {

constexpr std::array options =
    join_options(model_file_options, std::array{physics_option}, gltf_file_options, sinew_file_options);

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
    .summary = "Write a model, with its motions, as glTF or as a .sinew file.",
    .usage = "IN OUT.glb|OUT.gltf|OUT.sinew [--motion FILE]... [OPTIONS]",
    .options = options,
    .examples =
        "  sinew convert hero.pmx hero.glb --motion dance.vmd --physics\n"
        "  sinew convert pig.bbmodel pig.gltf --repair --tolerance 0.001\n"
        "  sinew convert hero.vrm hero.glb --motion knight.glb --retarget\n"
        "  sinew convert hero.pmx hero.sinew --motion walk.vmd --motion run.vmd --deflate\n"
        "  sinew convert hero.gltf hero.sinew --rig hero.rig.json --textures-outside\n",
    .run = run,
};

}  // namespace sinew::cli
