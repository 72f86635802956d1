// Root motion and foot placement on published characters. These need the corpus beside the project.

#include "tests/support/models.hpp"

#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/surroundings.hpp>

#include <filesystem>

namespace sinew::test {
namespace {

class PublishedCharacter : public testing::Test {
protected:
    static std::string path(const std::string& file) { return SINEW_SOURCE_DIR "/../shared/corpus/" + file; }

    void SetUp() override {
        if (!std::filesystem::exists(path(""))) {
            GTEST_SKIP() << "there is no corpus";
        }
    }
};

TEST_F(PublishedCharacter, TheKnightDodgesAsFarAsHisClipsGoInEachLoop) {
    const ModelPtr knight = must(load_model(path("gltf/kaykit/Knight.glb")));
    const BoneIndex root = knight->find_bone("root");
    for (const auto& [clip, way] : {std::pair{"Dodge_Forward", 0.25F * z_axis},
                                    {"Dodge_Backward", -0.65F * z_axis},
                                    {"Dodge_Left", 0.5F * x_axis}}) {
        Instance instance{knight};
        instance.animator().set_root_motion({.bone = root});
        must(instance.animator().play(clip, {.loop = true}));
        for (int frame = 0; frame < 72; ++frame) {  // Three times 0.4 s.
            instance.update(1.0 / 60);
            instance.set_placement(moved_by(instance.placement(), instance.animator().root_motion()));
            ASSERT_NEAR(instance.model_matrices()[root][3].z, 0, 1e-3F) << clip;
        }
        EXPECT_TRUE(near(glm::vec3{instance.placement().position}, 3.0F * way, 1e-3F)) << clip;
    }
}

TEST_F(PublishedCharacter, GeneStandsOnAStepByHerOwnLegChains) {
    struct Step final : Terrain {
        [[nodiscard]] std::optional<GroundPoint> find_ground(const glm::dvec3& from,
                                                             double /*depth*/) const noexcept override {
            return GroundPoint{{from.x, from.x > 0 ? 0.15 : -0.1, from.z}};
        }
    } step;
    const ModelPtr gene = must(load_model(path("mmd/gene/Gene_light.pmx")));
    ModelBuilder builder = gene->edit();
    builder.rig.foot_placement = {gene->find_bone("センター"),
                                  {{gene->find_ik_chain("左足ＩＫ")}, {gene->find_ik_chain("右足ＩＫ")}}};
    Instance level{gene}, stepping{must(std::move(builder).build())};
    const Surroundings world{.terrain = &step};
    stepping.rig_solver().set_surroundings(&world);
    for (Instance* const instance : {&level, &stepping}) {
        instance->play(must(load_clips(path("mmd/made/gene-crouch.vpd"))).front());
        instance->evaluate();
    }
    for (const auto& [name, lift] :
         {std::pair{"左足首", 0.15F}, {"左足先", 0.15F}, {"右足首", -0.1F}, {"右足先", -0.1F}, {"頭", -0.1F}}) {
        const BoneIndex bone = gene->find_bone(name);
        ASSERT_TRUE(bone.valid()) << name;
        EXPECT_TRUE(near(position_of(stepping.model_matrices()[bone]),
                         position_of(level.model_matrices()[bone]) + lift * y_axis, 1e-3F))
            << name;
    }
}

}  // namespace
}  // namespace sinew::test
