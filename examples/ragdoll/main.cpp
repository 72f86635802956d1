// Any humanoid plays a clip, falls to the ground as a ragdoll, and blends back into the clip.

#include "examples/common/contact_sheet.hpp"
#include "examples/common/or_exit.hpp"
#include "examples/common/scenery.hpp"

#include <sinew/readers/load.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/ragdoll.hpp>
#include <sinew/runtime/surroundings.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>

using example::or_exit;

namespace {

constexpr int frames_per_second = 60;
constexpr double running_speed = 2.25;  // Metres a second.
constexpr int fall_frame = 30;
constexpr int rise_frame = 270;
constexpr int last_frame = 330;
constexpr std::array shown_frames{30, 42, 50, 58, 66, 78, 96, 180, 270, 290, 310, 330};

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

}  // namespace

int main(int argc, char** argv) {
    if (argc == 3 || argc > 4 || (argc > 1 && argv[1][0] == '-')) {
        std::fputs("usage: sinew_ragdoll [OUT.png [MODEL CLIP]]\nCLIP is the model's own, or a motion file.\n", stderr);
        return 2;
    }
    const char* const model_file = argc == 4 ? argv[2] : SAMPLE_FOLDER "sample.pmx";
    const sinew::ModelPtr loaded = or_exit(sinew::load_model(model_file, {}, {.fetch_files = true}));
    const sinew::Humanoid humanoid = or_exit(sinew::Humanoid::build(loaded));
    const sinew::ModelPtr model = or_exit(sinew::with_ragdoll(humanoid));

    const sinew::Surroundings surroundings{.ground = sinew::GroundPoint{}};
    sinew::Instance character{model, {.physics = sinew::bullet_physics()}};
    character.rig().set_surroundings(&surroundings);
    character.play(find_clip(*loaded, argc == 4 ? argv[3] : SAMPLE_FOLDER "run.vmd"), {.loop = true});

    const sinew::Instance floor{
        or_exit(example::make_scenery({{.low = {-3.0F, -0.1F, -2.0F}, .high = {3.0F, 0.0F, 6.0F}}}))};
    const float height = height_of(*model);
    example::ContactSheet sheet{4, {400, 400}};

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

        if (std::ranges::count(shown_frames, frame) != 0) {
            std::printf("%.2f s  ragdoll %.2f  hip %.2f m high\n", seconds, ragdoll_weight(frame), hip.y);
            const glm::vec3 target{hip.x, 0.4F * height, hip.z + 0.15F * height};
            sheet.add({target + height * glm::vec3{-3.0F, 0.7F, 0.8F}, target}, {&floor, &character});
        }
    }
    if (argc > 1) {
        or_exit(sheet.write(argv[1]));
    }
}
