// A rig file plants the Blockbench sample's feet on stairs, swings her ponytail, turns her head to a target and
// puts a hammer in her hand. The program supplies the stairs, the target and the walking.

#include "scenery.hpp"

#include <sinew/core/or_exit.hpp>
#include <sinew/readers/definitions/rig.hpp>
#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/png.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/render/offscreen.hpp>
#include <sinew/runtime/render/renderer.hpp>
#include <sinew/runtime/surroundings.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace {

using sinew::or_exit;

constexpr int frames_per_second = 60;
constexpr int frames_per_stride = 30;  // The walk puts the left foot down at 0 s, and the right at 0.5 s.
constexpr double speed = 0.85;         // At which her planted foot stands still.

/// Up along +Z, one step to a stride.
class Stairs final : public sinew::Terrain {
public:
    static constexpr int steps = 5;
    static constexpr double start = 0.45;
    static constexpr double tread = speed * frames_per_stride / frames_per_second;
    static constexpr double rise = 0.14;

    [[nodiscard]] static double height(double z) {
        return rise * std::clamp(std::ceil((z - start) / tread), 0.0, double{steps});
    }

    /// The smooth line along which a game would move her.
    [[nodiscard]] static double ramp(double z) {
        return rise * std::clamp((z - start) / tread + 0.5, 0.0, double{steps});
    }

    [[nodiscard]] std::optional<sinew::GroundPoint> find_ground(const glm::dvec3& from,
                                                                double depth) const noexcept override {
        const sinew::GroundPoint ground{{from.x, height(from.z), from.z}};
        return ground.position.y >= from.y - depth ? std::optional{ground} : std::nullopt;
    }

    [[nodiscard]] static sinew::ModelPtr model() {
        std::vector<Block> blocks;
        for (int step = 0; step <= steps; ++step) {
            const double front = step == 0 ? -2.0 : start + tread * (step - 1);
            const double back = step == steps ? 6.0 : start + tread * step;
            const float shade = step % 2 == 0 ? 0.45F : 0.3F;
            blocks.push_back(
                {glm::dvec3{-0.2, -1.0, front}, glm::dvec3{0.2, rise * step, back}, {shade, shade, shade, 1.0F}});
        }
        return or_exit(make_scenery(blocks));
    }
};

/// It flies ahead of her, from side to side and up and down.
glm::dvec3 target_at(double seconds) {
    return {0.8 * std::sin(2.0 * seconds), Stairs::ramp(speed * seconds) + 1.15 + 0.2 * std::sin(3.0 * seconds),
            speed * seconds + 0.75};
}

/// How far the ankle is from standing on its step as it stands on the floor at rest, in metres.
double foot_error(const sinew::Instance& wren, sinew::BoneIndex foot) {
    const glm::dvec3 ankle = wren.world_matrix(foot)[3];
    const glm::dvec3 at_rest = wren.model().skeleton().rest_matrices()[foot][3];
    return std::abs(ankle.y - Stairs::height(ankle.z) - at_rest.y);
}

/// The angle between the way that the head faces and the way to the target, in degrees.
double look_error(const sinew::Instance& wren, sinew::BoneIndex eyes, const glm::dvec3& target) {
    const glm::dmat4 frame = wren.world_matrix(eyes, target);
    const double cosine = glm::dot(glm::normalize(glm::dvec3{frame[2]}), glm::normalize(-glm::dvec3{frame[3]}));
    return glm::degrees(std::acos(std::min(cosine, 1.0)));
}

}  // namespace

int main(int argc, char** argv) {
    const sinew::ModelPtr plain = or_exit(sinew::load_model(SAMPLE_FOLDER "sample.bbmodel"));
    const sinew::ModelPtr model = or_exit(sinew::load_rig(SAMPLE_FOLDER "sample.rig.json", *plain));
    const sinew::IkChainIndex look = model->find_ik_chain("look");
    const sinew::BoneIndex eyes = model->find_bone("eyes");
    const std::array feet{model->find_bone("foot.L"), model->find_bone("foot.R")};

    const Stairs terrain;
    const sinew::Surroundings surroundings{.terrain = &terrain};
    sinew::Instance wren{model};
    wren.rig_solver().set_surroundings(&surroundings);
    wren.play(model->find_clip("walk"));

    sinew::Instance hammer{
        or_exit(make_scenery({{{-0.015F, -0.08F, -0.015F}, {0.015F, 0.3F, 0.015F}, {0.35F, 0.17F, 0.06F, 1.0F}},
                              {{-0.04F, 0.24F, -0.08F}, {0.04F, 0.33F, 0.08F}, {0.2F, 0.22F, 0.27F, 1.0F}}}))};
    or_exit(hammer.ride(wren, model->find_anchor("tool")));

    sinew::Offscreen picture = or_exit(sinew::Offscreen::create({1200, 640}));
    sinew::Renderer renderer = or_exit(sinew::Renderer::create(*sinew::image_decoder()));
    picture.clear({0.87F, 0.9F, 0.94F, 1.0F});
    const sinew::Camera camera{glm::lookAt(glm::vec3{-6.0F, 0.4F, 1.0F}, glm::vec3{0.0F}, {0.0F, 1.0F, 0.0F}),
                               glm::ortho(-0.5F, 4.0F, -0.15F, 2.25F, 0.1F, 20.0F)};
    sinew::FrameData shown;
    const auto draw = [&](const sinew::Instance& instance) {
        instance.copy_frame(shown);
        or_exit(renderer.draw(instance.model(), shown, camera));
    };
    draw(sinew::Instance{Stairs::model()});

    double worst_foot = 0.0;
    double worst_look = 0.0;
    for (int frame = 1; frame <= 7 * frames_per_stride; ++frame) {
        const double seconds = static_cast<double>(frame) / frames_per_second;
        const glm::dvec3 place{0.0, Stairs::ramp(speed * seconds), speed * seconds};
        const glm::dvec3 target = target_at(seconds);
        wren.set_placement({place});
        wren.rig_solver().set_world_goal(look, target);
        wren.update(1.0 / frames_per_second);

        worst_look = std::max(worst_look, look_error(wren, eyes, target));
        if (const int phase = frame % frames_per_stride; phase >= 8 && phase <= 18) {  // The sole is flat.
            worst_foot = std::max(worst_foot, foot_error(wren, feet[frame / frames_per_stride % 2 == 0 ? 0 : 1]));
        }
        if (frame % 66 == 8) {
            const sinew::Line sight{wren.world_matrix(eyes)[3], target, {1.0F, 0.1F, 0.05F, 1.0F}};
            draw(wren);
            draw(hammer);
            or_exit(renderer.draw_lines({&sight, 1}, camera, {.width = 4.0F}));
        }
    }
    std::printf("The planted foot is within %.2f mm of its step.\n", 1000.0 * worst_foot);
    std::printf("The head points within %.2f degrees of the target.\n", worst_look);
    or_exit(sinew::save_png(argc > 1 ? argv[1] : "rig.png", or_exit(picture.read())));
}
