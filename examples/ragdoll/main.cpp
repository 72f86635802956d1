// Any humanoid plays a clip, falls to the ground as a ragdoll, and blends back into the clip.

#include <sinew/core/or_exit.hpp>
#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/png.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/ragdoll.hpp>
#include <sinew/runtime/render/offscreen.hpp>
#include <sinew/runtime/render/renderer.hpp>
#include <sinew/runtime/surroundings.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>

using sinew::or_exit;

namespace {

constexpr int frames_per_second = 60;
constexpr double running_speed = 2.25;  // Metres a second.
constexpr int fall_frame = 30;
constexpr int rise_frame = 270;
constexpr int last_frame = 330;
constexpr std::array shown_frames{30, 42, 50, 58, 66, 78, 96, 180, 270, 290, 310, 330};
constexpr glm::vec4 grey{0.5F, 0.55F, 0.6F, 1.0F};

/// All at once for the fall, and then back to 0 over a second.
float ragdoll_weight(int frame) {
    const float risen = static_cast<float>(frame - rise_frame) / (last_frame - rise_frame);
    return frame <= fall_frame ? 0.0F : std::min(1.0F - risen, 1.0F);
}

/// One of the model's own clips, or else the first of a motion file.
sinew::ClipPtr find_clip(const sinew::Model& model, const std::string& name) {
    const sinew::ClipPtr own = model.find_clip(name);
    return own ? own : or_exit(sinew::load_clips(name)).front();
}

/// About how tall the character is, for the camera.
float height_of(const sinew::Model& model) {
    float height = 0.0F;
    for (const sinew::RigidBody& body : model.rig().bodies) {
        height = std::max(height, body.is_ragdoll ? body.rest.position.y + body.size.x : 0.0F);
    }
    return height;
}

/// It sees the character from the side, in one cell of a picture that has four across and three down.
sinew::Camera cell_camera(int cell, const glm::vec3& hip, float height) {
    const glm::vec3 target{hip.x, 0.5F * height, hip.z + 0.1F * height};
    const glm::vec2 size = height * glm::vec2{1.8F, 1.35F};
    const glm::vec2 low = -size * (glm::vec2{glm::ivec2{cell % 4, 2 - cell / 4}} + 0.5F);
    return {glm::lookAt(target - glm::vec3{2.0F * height, 0.0F, 0.0F}, target, {0.0F, 1.0F, 0.0F}),
            glm::ortho(low.x, low.x + 4.0F * size.x, low.y, low.y + 3.0F * size.y, 0.0F, 4.0F * height)};
}

}  // namespace

int main(int argc, char** argv) {
    if (argc == 3 || argc > 4 || (argc > 1 && argv[1][0] == '-')) {
        std::fputs("usage: sinew_ragdoll [OUT.png [MODEL CLIP]]\nCLIP is the model's own, or a motion file.\n", stderr);
        return 2;
    }
    const char* const model_file = argc == 4 ? argv[2] : SAMPLE_FOLDER "sample.pmx";
    const sinew::ModelPtr loaded = or_exit(sinew::load_model(model_file, {}, {.fetch_files = true}));
    const sinew::Humanoid humanoid = or_exit(sinew::Humanoid::create(loaded));
    const sinew::ModelPtr model = or_exit(sinew::with_ragdoll(humanoid));

    const sinew::Surroundings surroundings{.ground = sinew::GroundPoint{}};
    sinew::Instance character{model, {.physics = sinew::bullet_physics()}};
    character.rig_solver().set_surroundings(&surroundings);
    character.play(find_clip(*loaded, argc == 4 ? argv[3] : SAMPLE_FOLDER "run.vmd"), {.loop = true});

    sinew::Offscreen picture = or_exit(sinew::Offscreen::create({1600, 900}));
    sinew::Renderer renderer = or_exit(sinew::Renderer::create(*sinew::image_decoder()));
    picture.clear({0.87F, 0.9F, 0.94F, 1.0F});
    const float height = height_of(*model);
    sinew::FrameData shown;

    for (int frame = 0; frame <= last_frame; ++frame) {
        const double seconds = static_cast<double>(frame) / frames_per_second;
        const glm::vec3 hip = character.world_matrix(humanoid.bone(sinew::BoneRole::left_upper_leg))[3];
        if (frame <= fall_frame) {
            character.set_placement({.position = {0.0, 0.0, running_speed * seconds}});
        } else if (frame == rise_frame) {
            // The ragdoll lies in the world, so this moves only the place where the character will stand.
            character.set_placement({.position = {hip.x, 0.0, hip.z}});
        }
        character.overrides().set_ragdoll(ragdoll_weight(frame));
        character.update(1.0 / frames_per_second);

        if (const auto found = std::ranges::find(shown_frames, frame); found != shown_frames.end()) {
            std::printf("%.2f s  ragdoll %.2f  hip %.2f m high\n", seconds, ragdoll_weight(frame), hip.y);
            const sinew::Camera camera = cell_camera(static_cast<int>(found - shown_frames.begin()), hip, height);
            const sinew::Line ground{{hip.x, 0.0F, hip.z - 0.7F * height}, {hip.x, 0.0F, hip.z + 0.9F * height}, grey};
            character.copy_frame(shown);
            or_exit(renderer.draw_lines({&ground, 1}, camera, {.width = 4.0F}));
            or_exit(renderer.draw(*model, shown, camera));
        }
    }
    or_exit(sinew::save_png(argc > 1 ? argv[1] : "ragdoll.png", or_exit(picture.read())));
}
