// Poses and skins a character with no Instance: each stage is one call, over memory that the host owns.

#include <sinew/core/or_exit.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/runtime/blending.hpp>
#include <sinew/runtime/matrices.hpp>
#include <sinew/runtime/morphing.hpp>
#include <sinew/runtime/rig_solver.hpp>
#include <sinew/runtime/sampling.hpp>
#include <sinew/runtime/skinning.hpp>

#include <cstdio>
#include <vector>

using sinew::or_exit;

int main() {
    // Once for each model. Any number of characters and threads can share these.
    const sinew::ModelPtr model = or_exit(sinew::load_model(SAMPLE_FOLDER "sample.pmx"));
    const sinew::Binding walk{*model, or_exit(sinew::load_clips(SAMPLE_FOLDER "walk.vmd")).front()};
    const sinew::Binding wave{*model, or_exit(sinew::load_clips(SAMPLE_FOLDER "wave.vmd")).front()};
    const sinew::BoundMask upper_body{*model, sinew::Mask::below({.name = "spine"})};
    const sinew::BoneIndex foot = model->find_bone("foot.L");
    const sinew::BoneIndex hand = model->find_bone("hand.R");

    // Once for each character.
    sinew::Pose pose{*model};
    sinew::Pose layer{*model};
    sinew::RigSolver rig{model};
    std::vector<float> morph_weights(model->morphs().size());
    std::vector<glm::mat4> model_matrices(model->skeleton().size());
    std::vector<glm::mat4> palette(model->palette().size());
    std::vector<glm::vec3> positions(model->mesh().vertices.size());

    // In each frame. The clock is the host's.
    constexpr double step = 0.1;
    for (int frame = 1; frame <= 10; ++frame) {
        const double seconds = step * frame;
        sinew::sample(walk, seconds, pose);
        sinew::sample(wave, seconds, layer);
        sinew::apply_layer(layer, {.mask = &upper_body}, pose);
        sinew::compute_morph_weights(*model, pose, morph_weights);
        rig.solve(pose, morph_weights, step, model_matrices);  // Her legs' IK is solved here.
        sinew::compute_palette(*model, pose, model_matrices, palette);
        sinew::skin(*model, palette, morph_weights, {.positions = {positions.data()}});

        const glm::vec3 place = model_matrices[foot][3];
        std::printf("%.1f s  left foot at %.3f %.3f %.3f, right hand %.3f m high\n", seconds, place.x, place.y, place.z,
                    model_matrices[hand][3].y);
    }
}
