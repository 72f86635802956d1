// Loads a model in a format of the host's own, and lets Sinew's IK and springs move it.

#include "stick_reader.hpp"

#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>

#include <array>
#include <cstdio>

namespace {

void print(const char* label, const glm::vec4& point) {
    std::printf("%s: %.2f %.2f %.2f\n", label, double{point.x}, double{point.y}, double{point.z});
}

}  // namespace

int main() {
    const StickReader stick_reader;
    const std::array<const sinew::FormatReader*, 1> readers{&stick_reader};
    const sinew::Result<sinew::ModelPtr> loaded = sinew::load_model(FIGURE_PATH, {.readers = readers});
    if (!loaded) {
        std::fprintf(stderr, "error: %s\n", loaded.error().message().c_str());
        return 1;
    }
    const sinew::Model& model = **loaded;

    sinew::Instance figure{*loaded};
    figure.overrides().set_translation(model.find_bone("target"), {0.5F, 1.7F, 0.2F});
    for (int frame = 0; frame < 300; ++frame) {
        figure.update(1.0 / 60.0);
    }

    const sinew::SpringJoint& tail = model.rig().springs.front().joints.front();
    print("hand", figure.model_matrices()[model.find_bone("hand")][3]);
    print("tip of the tail", figure.model_matrices()[tail.bone] * glm::vec4{tail.tail, 1.0F});
}
