// A character changes her clothes, slot by slot, without breaking her stride.

#include <sinew/assembly/wardrobe.hpp>
#include <sinew/core/or_exit.hpp>
#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/png.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/render/offscreen.hpp>
#include <sinew/runtime/render/renderer.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <cstdio>
#include <string>
#include <vector>

using sinew::or_exit;

namespace {

constexpr int frames_per_second = 60;
constexpr int frames_per_outfit = 48;

struct Change {
    std::string slot{};
    std::vector<sinew::Part> parts{};  ///< None: the slot is emptied.
};

std::vector<Change> make_changes() {
    // Garments share her bones by name, and hide what they replace.
    const sinew::Part skirt{.source = "garments/skirt.glb", .hides = {"hem"}};
    const sinew::Part jacket{.source = "garments/jacket.glb", .hides = {"tunic"}};

    // Rigid things are mounted under one bone.
    const sinew::RigidTransform on_hair{{0.0F, 0.245F, 0.015F}};
    const sinew::RigidTransform in_palm{{-0.02F, -0.04F, 0.0F},
                                        glm::quat{glm::radians(glm::vec3{135.0F, 0.0F, -52.0F})}};
    const sinew::Part hat{
        .source = "garments/hat.bbmodel", .mount = sinew::Mount{.bone = "head", .offset = on_hair}, .hides = {"bow"}};
    const sinew::Part wand{.source = "garments/wand.glb", .mount = sinew::Mount{.bone = "hand.R", .offset = in_palm}};

    return {{"legs", {}}, {"legs", {skirt}}, {"top", {jacket}}, {"head", {hat}}, {"hand", {wand}}, {"legs", {}}};
}

}  // namespace

int main(int argc, char** argv) {
    if (argc > 2 || (argc > 1 && argv[1][0] == '-')) {
        std::fputs("usage: sinew_dress_up [OUT.png]\n", stderr);
        return 2;
    }
    sinew::Wardrobe wardrobe;
    for (const std::string file :
         {"sample.pmx", "garments/skirt.glb", "garments/jacket.glb", "garments/hat.bbmodel", "garments/wand.glb"}) {
        or_exit(wardrobe.publish(file, or_exit(sinew::load_model(SAMPLE_FOLDER + file, {}, {.fetch_files = true}))));
    }
    wardrobe.define("wren", {.body = {.source = "sample.pmx"}});

    sinew::Wearer wren{wardrobe, {.instance = {.physics = sinew::bullet_physics()}}};
    wren.wear("wren");
    wren.sync();
    // Only once: each swap hands the clip on to the next instance.
    wren.instance()->play(or_exit(sinew::load_clips(SAMPLE_FOLDER "run.vmd")).front(), {.loop = true});

    sinew::Offscreen picture = or_exit(sinew::Offscreen::create({1320, 360}));
    sinew::Renderer renderer = or_exit(sinew::Renderer::create(*sinew::image_decoder()));
    picture.clear({0.87F, 0.9F, 0.94F, 1.0F});
    sinew::Camera camera{glm::lookAt(glm::vec3{-2.1F, 1.2F, 3.0F}, {0.0F, 0.85F, 0.0F}, {0.0F, 1.0F, 0.0F}),
                         glm::ortho(-0.65F, 6.32F, -0.95F, 0.95F, 0.1F, 10.0F)};
    sinew::FrameData shown;

    for (const Change& change : make_changes()) {
        wren.equip(change.slot, change.parts);
        for (int frame = 0; frame < frames_per_outfit; ++frame) {
            wren.update(1.0 / frames_per_second);
        }
        if (wren.status().state != sinew::WearerStatus::State::worn) {
            std::fprintf(stderr, "error: %s\n", wren.status().reason.message().c_str());
            return 1;
        }
        const sinew::Model& model = wren.instance()->model();
        std::printf("%.1f s  %-4s  %-20s  %zu bones, %zu vertices\n", wren.clock(), change.slot.c_str(),
                    change.parts.empty() ? "nothing" : change.parts.front().source.c_str(), model.skeleton().size(),
                    model.mesh().vertices.size());

        wren.instance()->copy_frame(shown);
        or_exit(renderer.draw(model, shown, camera));
        camera.view[3].x += 1.15F;  // The next outfit is drawn to the right.
    }
    or_exit(sinew::save_png(argc > 1 ? argv[1] : "outfits.png", or_exit(picture.read())));
}
