#include "tests/support/models.hpp"
#include "tools/sinew/view/guides.hpp"
#include "tools/sinew/view/navigation.hpp"

namespace sinew::test {
namespace {

using namespace cli;
using namespace cli::view;

/// From -1 to 1 across a square view, with y up.
glm::vec2 on_screen(const Camera& camera, const glm::vec3& point) {
    const glm::vec4 clip = camera.projection * camera.view * glm::vec4{point, 1};
    return glm::vec2{clip} / clip.w;
}

TEST(Navigation, PanningKeepsTheTargetUnderTheMouse) {
    Orbit orbit{.yaw = 0.7F, .pitch = -0.4F};
    const glm::vec3 grabbed = orbit.target;
    pan(orbit, {0.25F, 0.1F});
    EXPECT_TRUE(near(on_screen(orbit.camera(1), grabbed), {0.5F, -0.2F}));
}

TEST(Navigation, TheNearSideFollowsADrag) {
    Orbit orbit;
    view::turn(orbit, {0.05F, 0.05F});
    const glm::vec2 nose = on_screen(orbit.camera(1), orbit.target + z_axis);
    EXPECT_GT(nose.x, 0);
    EXPECT_LT(nose.y, 0);
    view::turn(orbit, {0, 9});
    EXPECT_TRUE(near(orbit.axes()[2], y_axis));
}

TEST(Navigation, ZoomingNeverLosesTheModel) {
    Orbit orbit;
    zoom(orbit, 1000);
    EXPECT_GT(orbit.distance, 0.01F);
    EXPECT_LT(orbit.distance, 1);
    zoom(orbit, -1000);
    EXPECT_GT(orbit.distance, 10);
    EXPECT_LT(orbit.distance, 100);
}

TEST(Navigation, BothProjectionsOfAFollowedCameraAgreeAtItsTarget) {
    // From +X, so that -Z is to the right.
    CameraPose pose{{2, 1, 0}, test::turn(glm::radians(90.0F), y_axis), 2, glm::radians(90.0F)};
    const auto seen = [&](const glm::vec3& point) { return on_screen(viewpoint_of(pose, 2, 1).camera, point); };
    EXPECT_TRUE(near(seen({0, 2, -1}), {0.25F, 0.5F}));
    EXPECT_TRUE(near(seen({-2, 2, -1}), {0.125F, 0.25F}));
    pose.orthographic = true;
    EXPECT_TRUE(near(seen({-2, 2, -1}), {0.25F, 0.5F}));
}

TEST(Guides, ABodyIsOutlinedWhereItsBoneCarriesIt) {
    for (const auto& [shape, reach] : {std::pair{Shape::sphere, glm::vec3{0.1F}},
                                       {Shape::box, {0.2F, 0.1F, 0.3F}},
                                       {Shape::capsule, {0.2F, 0.1F, 0.1F}}}) {
        ModelBuilder builder;
        const BoneIndex bone = add_bone(builder, "arm", {}, y_axis);
        builder.rig.bodies.push_back({.bone = bone, .shape = shape, .size = {0.1F, 0.2F, 0.3F}, .rest = {{1, 1, 0}}});
        Instance instance{must(builder.build())};
        instance.overrides().set_rotation(bone, turn(glm::radians(90.0F), z_axis));
        instance.evaluate();
        Bounds bounds;
        for (const Line& line : body_lines(instance)) {
            bounds.add(line.from);
            bounds.add(line.to);
        }
        EXPECT_TRUE(near(bounds.low, 2.0F * y_axis - reach));
        EXPECT_TRUE(near(bounds.high, 2.0F * y_axis + reach));
    }
}

TEST(Guides, AChainRunsFromItsEffectorAndMarksItsGoal) {
    ModelBuilder builder;
    const BoneIndex hip = add_bone(builder, "hip");
    const BoneIndex foot = add_bone(builder, "foot", hip, x_axis);
    const BoneIndex goal = add_bone(builder, "goal", {}, 3.0F * y_axis);
    builder.rig.ik_chains.push_back({.goal = goal, .effector = foot, .links = {{hip}}});
    Instance instance{must(builder.build())};
    instance.evaluate();
    const std::vector<Line> lines = ik_lines(instance, 1);
    ASSERT_EQ(lines.size(), 4U);
    EXPECT_TRUE(near(lines[0].from, y_axis, 1e-3F));
    EXPECT_TRUE(near(lines[0].to, glm::vec3{0}));
    EXPECT_TRUE(near((lines[1].from + lines[1].to) / 2.0F, 3.0F * y_axis));

    instance.overrides().set_ik(IkChainIndex{0}, 0);
    instance.evaluate();
    EXPECT_NE(ik_lines(instance, 1)[0].color, lines[0].color);

    builder.rig.ik_chains[0].goal = {};
    EXPECT_EQ(ik_lines(Instance{must(builder.build())}, 1).size(), 1U);
}

}  // namespace
}  // namespace sinew::test
