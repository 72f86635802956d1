// A motion that was made for one skeleton plays on another.

#include <sinew/core/or_exit.hpp>
#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/png.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/runtime/bounds.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/render/offscreen.hpp>
#include <sinew/runtime/render/renderer.hpp>
#include <sinew/runtime/retarget.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>

using sinew::or_exit;

namespace {

sinew::Humanoid load_humanoid(const char* address) {
    return or_exit(sinew::Humanoid::create(or_exit(sinew::load_model(address, {}, {.fetch_files = true}))));
}

/// In degrees. Roles name the same joints on every skeleton.
float knee_bend(const sinew::Instance& character, const sinew::Humanoid& humanoid) {
    const auto place = [&](sinew::BoneRole role) { return glm::vec3{character.world_matrix(humanoid.bone(role))[3]}; };
    const glm::vec3 knee = place(sinew::BoneRole::left_lower_leg);
    const glm::vec3 thigh = glm::normalize(knee - place(sinew::BoneRole::left_upper_leg));
    const glm::vec3 shin = glm::normalize(place(sinew::BoneRole::left_foot) - knee);
    return glm::degrees(std::acos(std::clamp(glm::dot(thigh, shin), -1.0F, 1.0F)));
}

}  // namespace

int main(int argc, char** argv) {
    if (argc > 3 || (argc > 1 && argv[1][0] == '-')) {
        std::fputs("usage: sinew_retargeting [OUT.png [MODEL]]\n", stderr);
        return 2;
    }
    const sinew::Humanoid source = load_humanoid(SAMPLE_FOLDER "sample.pmx");
    const sinew::Humanoid target = load_humanoid(argc > 2 ? argv[2] : SAMPLE_FOLDER "sample.bbmodel");
    const sinew::ClipPtr run = or_exit(sinew::load_clips(SAMPLE_FOLDER "run.vmd")).front();

    // The result is an ordinary clip, so this is done once, and not in each frame.
    const sinew::ClipPtr retargeted = or_exit(sinew::retarget(run, source, target, {.correct_feet = true}));

    sinew::Offscreen picture = or_exit(sinew::Offscreen::create({900, 420}));
    sinew::Renderer renderer = or_exit(sinew::Renderer::create(*sinew::image_decoder()));
    picture.clear({0.87F, 0.9F, 0.94F, 1.0F});
    sinew::Camera camera{glm::lookAt(glm::vec3{3.0F, 0.3F, 1.5F}, glm::vec3{0.0F}, {0.0F, 1.0F, 0.0F}),
                         glm::ortho(-0.7F, 3.35F, -0.15F, 1.74F, 0.1F, 10.0F)};

    const auto show = [&](const char* label, const sinew::Humanoid& humanoid, const sinew::ClipPtr& clip) {
        sinew::Instance character{humanoid.shared_model()};
        const float height = sinew::compute_bounds(character.model(), character.palette()).max.y;
        character.set_placement({.scale = 1.55F / height});  // To fit the picture.
        character.play(clip);
        character.update(0.4);
        std::printf("%-11s left knee bent by %.0f degrees\n", label, knee_bend(character, humanoid));

        sinew::FrameData frame;
        character.copy_frame(frame);
        or_exit(renderer.draw(character.model(), frame, camera));
        camera.view[3].x += 1.3F;  // The next is drawn to the right.
    };
    show("source:", source, run);
    show("by name:", target, run);
    show("retargeted:", target, retargeted);
    or_exit(sinew::save_png(argc > 1 ? argv[1] : "retargeting.png", or_exit(picture.read())));
}
