#include "tests/support/models.hpp"

#include <sinew/readers/definitions/rig.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>

#include <filesystem>

namespace sinew::test {
namespace {

glm::mat4 inverse_bind(const Model& model, BoneIndex bone) {
    return std::ranges::find(model.palette(), bone, &PaletteEntry::bone)->inverse_bind;
}

/// The furthest that a foot gets from its shin's end, in an even blend of running and standing.
float widest_ankle_gap(const ModelPtr& model) {
    Instance witch{model};
    witch.play(model->find_clip("Idle"), {.loop = true});
    witch.play(model->find_clip("Run"), {.loop = true, .layer = 1, .weight = 0.5F});
    float widest = 0;
    for (int frame = 0; frame < 30; ++frame) {
        witch.update(1.0 / 30.0);
        for (const std::string side : {".L", ".R"}) {
            const BoneIndex foot = model->find_bone("Foot" + side);
            const BoneIndex shin = model->find_bone("LowerLeg" + side);
            const glm::mat4 shins_end =
                witch.model_matrices()[shin] * inverse_bind(*model, shin) * glm::inverse(inverse_bind(*model, foot));
            widest = std::max(widest, glm::distance(position_of(shins_end), position_of(witch.model_matrices()[foot])));
        }
    }
    return widest;
}

TEST(RigFile, TwoPinsKeepFreeFeetOnTheirShinsThroughABlend) {
    const std::string path = SINEW_SOURCE_DIR "/../shared/corpus/gltf/modular-women/Witch.gltf";
    if (!std::filesystem::exists(path)) {
        GTEST_SKIP() << "the corpus is absent";
    }
    constexpr std::string_view pins = R"({"kind": "rig", "version": 1,
        "pins": [{"bone": "Foot.L", "source": "LowerLeg.L"}, {"bone": "Foot.R", "source": "LowerLeg.R"}]})";
    const ModelPtr model = must(load_model(path));
    EXPECT_GT(widest_ankle_gap(model), 0.05F);
    EXPECT_LT(widest_ankle_gap(must(read_rig(bytes_of(pins), *model))), 0.002F);
}

}  // namespace
}  // namespace sinew::test
