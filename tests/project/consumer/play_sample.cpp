// A server: it loads the sample from the folder that is its argument, and checks that walking moves a foot.

#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>

#include <glm/geometric.hpp>

#include <cstdio>
#include <string>

int main(int argc, char** argv) {
    if (argc != 2) {
        return 2;
    }
    const std::string folder = argv[1];
    const auto model = sinew::load_model(folder + "/sample.pmx");
    const auto clips = sinew::load_clips(folder + "/walk.vmd");
    if (!model || !clips) {
        std::puts((model ? clips.error() : model.error()).message().c_str());
        return 1;
    }

    sinew::Instance walker{*model};
    walker.play(clips->front(), {.loop = true});
    const sinew::BoneIndex foot = walker.model().find_bone("foot.L");
    walker.evaluate();
    const glm::vec3 landed{walker.world_matrix(foot)[3]};
    walker.update(0.5);
    const float stride = glm::distance(landed, glm::vec3{walker.world_matrix(foot)[3]});
    std::printf("In half a second the foot went %.2f m.\n", stride);
    // She walks at 0.85 m/s.
    return stride > 0.35F && stride < 0.5F ? 0 : 1;
}
