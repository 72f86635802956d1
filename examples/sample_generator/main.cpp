// Writes the sample character in every format, and her garments. It uses nothing of Sinew, so its files are a
// second opinion on Sinew's readers.

#include "bbmodel.hpp"
#include "glb.hpp"
#include "mmd.hpp"
#include "textures.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>

namespace sample {
namespace {

void write_file(const std::filesystem::path& path, const std::string& bytes) {
    std::ofstream file{path, std::ios::binary};
    if (!(file << bytes << std::flush)) {
        throw std::runtime_error("can't write " + path.string());
    }
    std::cout << path.string() << ": " << bytes.size() << " bytes\n";
}

void write_sample(const std::filesystem::path& folder) {
    Character character;
    add_head(character);
    add_hair(character);
    add_body(character);
    add_accessories(character);
    const std::vector<Clip> clips = make_clips();
    const std::string atlas = paint_atlas().png();

    std::filesystem::create_directories(folder);
    write_file(folder / "sample.pmx", encode_pmx(character));
    write_file(folder / pmx_textures[0], atlas);
    write_file(folder / pmx_textures[1], paint_ramp(rgb(0xEDBDBA)).png());
    write_file(folder / pmx_textures[2], paint_ramp(colors::cloth_shade).png());
    for (const Clip& clip : clips) {
        write_file(folder / (clip.name + ".vmd"), encode_vmd(clip));
    }
    write_file(folder / "sample.glb", encode_glb(character, clips, atlas));
    write_file(folder / "sample.bbmodel", encode_bbmodel(make_blocks(), clips));
}

void write_garments(const std::filesystem::path& folder) {
    const std::string atlas = paint_garment_atlas().png();
    std::filesystem::create_directories(folder);
    for (const Garment& garment : {make_skirt(), make_jacket(), make_wand()}) {
        write_file(folder / (garment.name + ".glb"), encode_glb(garment, atlas));
    }
    write_file(folder / "hat.bbmodel", encode_rigid_bbmodel("hat", make_hat()));
}

}  // namespace
}  // namespace sample

int main(int argc, char** argv) {
    if (argc != 2 || argv[1][0] == '-') {
        std::cerr << "usage: sinew_make_sample OUT_DIR\n";
        return 2;
    }
    try {
        sample::write_sample(argv[1]);
        sample::write_garments(std::filesystem::path{argv[1]} / "garments");
    } catch (const std::exception& error) {
        std::cerr << "sinew_make_sample: " << error.what() << '\n';
        return 1;
    }
    return 0;
}
