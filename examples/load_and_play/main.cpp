// Loads a character, plays a clip, and reads a bone and the skinned mesh in each frame.

#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>

#include <cstdio>
#include <vector>

int main() {
    const sinew::Result<sinew::ModelPtr> loaded = sinew::load_model(SAMPLE_FOLDER "sample.glb");
    if (!loaded) {
        std::fprintf(stderr, "error: %s\n", loaded.error().message().c_str());
        return 1;
    }
    const sinew::ModelPtr& model = *loaded;
    const sinew::BoneIndex foot = model->find_bone("foot.L");

    sinew::Instance character{model};
    character.play(model->find_clip("walk"), {.loop = true});
    std::vector<sinew::SkinnedVertex> vertices(model->mesh().vertices.size());

    for (int frame = 1; frame <= 10; ++frame) {
        character.update(0.1);
        character.skin(vertices);  // Draw these, with the indices of `model->mesh()`.

        const glm::vec3 place = character.world_matrix(foot)[3];
        std::printf("%.1f s  left foot at %.3f %.3f %.3f\n", 0.1 * frame, place.x, place.y, place.z);
    }
}
