#include "tests/support/models.hpp"

#include <sinew/runtime/bounds.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/transfer.hpp>

#include <algorithm>
#include <cmath>

namespace sinew::test {
namespace {

TEST(LevelOfDetail, EachSwitchTakesOnlyItsOwnWorkAwayAndGivesItBack) {
    ModelBuilder builder;
    const BoneIndex hand = add_bone(builder, "hand", add_bone(builder, "arm"), x_axis);
    const BoneIndex hair = add_bone(builder, "hair");
    const BoneIndex ball = add_bone(builder, "ball");
    builder.rig.ik_chains.push_back(
        {.goal = add_bone(builder, "goal", {}, y_axis), .effector = hand, .links = {{BoneIndex{0}}}});
    builder.rig.springs.push_back({"hair", {{hair, x_axis, 0.0F, -y_axis}}});
    builder.rig.bodies.push_back({.bone = ball, .mode = BodyMode::drives_bone});
    builder.morphs.push_back({.default_weight = 0.5F});
    const ModelPtr model = must(builder.build());
    Instance instance{model, {.physics = bullet_physics()}};
    for (const LevelOfDetail detail : {LevelOfDetail{.ik = false}, {.physics = false}, {.morphs = false}, {}}) {
        instance.set_detail(detail);
        for (int frame = 0; frame < 6; ++frame) {
            instance.update(1.0 / 60);
        }
        EXPECT_TRUE(near(position_of(instance.world_matrix(hand)), detail.ik ? y_axis : x_axis, 1e-3F));
        EXPECT_EQ(instance.world_matrix(hair)[0].y < -0.01F, detail.physics);
        EXPECT_EQ(instance.world_matrix(ball)[3].y < -0.01F, detail.physics);
        EXPECT_EQ(instance.morph_weights()[0], detail.morphs ? 0.5F : 0.0F);
        if (!detail.morphs) {
            EXPECT_GT(instance.world_matrix(ball)[3].y, -0.06F) << "it falls afresh, for a tenth of a second";
        }
        Instance heir{model};
        must(transfer_state(instance, heir));
        EXPECT_EQ(heir.morph_weights()[0], instance.morph_weights()[0]);
    }
}

/// Vertices of one blend between two bones, in a section for each 48, with two morphs.
ModelPtr random_mesh(Random& random, SkinBlend blend, std::size_t section_count) {
    ModelBuilder builder;
    builder.morphs.resize(2);
    for (int bone = 0; bone < 4; ++bone) {
        add_bone(builder, "", {}, random.vector());
    }
    Mesh& mesh = builder.mesh;
    for (VertexIndex vertex = 0; vertex < 48 * section_count; ++vertex) {
        const std::size_t bone = vertex / 48 % 3;
        const glm::vec3 position = random.vector(-0.1F, 0.1F) + 2.0F * x_axis;
        add_vertex(builder, position, {{PaletteIndex{bone}, random.number(0.1F, 1)}, {PaletteIndex{bone + 1}, 0.5F}});
        mesh.vertices.blends.push_back(blend);
        mesh.vertices.spherical.push_back({random.vector(), random.vector(), random.vector()});
        mesh.indices.push_back(vertex);
        for (int repeat = 0; repeat < 2; ++repeat) {
            builder.morphs[random.below(2)].positions.push_back({vertex, random.vector(0.0F, 0.2F)});
        }
        if (vertex % 48 == 0) {
            mesh.sections.push_back({"", {}, vertex, 48});
        }
    }
    return must(builder.build());
}

std::vector<SkinnedVertex> pose_at_random(Instance& instance, Random& random, bool is_scaled) {
    for (std::size_t bone = 0; bone < 4; ++bone) {
        instance.overrides().set_local(
            BoneIndex{bone}, {random.vector(), random.rotation(), is_scaled ? random.vector(-2, 2) : glm::vec3{1.5F}});
        instance.overrides().set_morph(MorphIndex{bone}, random.number(-2, 2));
    }
    instance.evaluate();
    std::vector<SkinnedVertex> vertices(instance.model().mesh().vertices.size());
    instance.skin(vertices);
    return vertices;
}

TEST(Bounds, HoldEveryVertexOfEveryBlendInAnyPose) {
    Random random{1};
    for (const SkinBlend blend : {SkinBlend::linear, SkinBlend::spherical, SkinBlend::dual_quaternion}) {
        Instance instance{random_mesh(random, blend, 1)};
        for (int round = 0; round < 200; ++round) {
            const std::vector<SkinnedVertex> vertices = pose_at_random(instance, random, blend == SkinBlend::linear);
            const Bounds bounds = compute_bounds(instance.model(), instance.palette(), instance.morph_weights());
            for (const SkinnedVertex& vertex : vertices) {
                ASSERT_TRUE(near(glm::clamp(vertex.position, bounds.min, bounds.max), vertex.position));
            }
        }
    }
}

TEST(Bounds, AreTightAboutARigidBoxAndTheOriginWithNoVertices) {
    ModelBuilder builder;
    add_bone(builder, "unused", add_bone(builder, "box"), 9.0F * x_axis);
    const Instance bare{must(builder.build())};
    EXPECT_EQ(compute_bounds(bare.model(), bare.palette()).max, glm::vec3{0.0F});

    add_vertex(builder, {1, 2, 3}, {{PaletteIndex{0}, 1.0F}});
    add_vertex(builder, {2, 4, 6}, {{PaletteIndex{0}, 1.0F}});
    Instance instance{must(builder.build())};
    instance.overrides().set_local(BoneIndex{0}, {x_axis, turn(glm::radians(90.0F), z_axis)});
    instance.evaluate();
    const Bounds bounds = compute_bounds(instance.model(), instance.palette());
    EXPECT_TRUE(near(bounds.min, {-3, 1, 3}));
    EXPECT_TRUE(near(bounds.max, {-1, 2, 6}));
}

TEST(SkinVisible, GivesWhatVisibleSectionsDrawAndSparesTheRest) {
    Random random{2};
    for (const std::size_t section_count : {30U, 100U}) {
        Instance instance{random_mesh(random, SkinBlend::linear, section_count)};
        const Mesh& mesh = instance.model().mesh();
        std::vector<bool> is_visible;
        while (is_visible.size() < section_count) {
            is_visible.push_back(random.below(3) == 0);
            instance.overrides().set_visible(SectionIndex{is_visible.size() - 1}, is_visible.back());
        }
        const std::vector<SkinnedVertex> expected = pose_at_random(instance, random, false);
        std::vector<SkinnedVertex> actual(expected.size());
        instance.skin_visible(
            {{&actual[0].position, sizeof(SkinnedVertex)}, {&actual[0].normal, sizeof(SkinnedVertex)}});
        for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
            const VertexIndex vertex = mesh.indices[corner];
            // These sections fill whole blocks, and up to 64 are told apart.
            if (is_visible[corner / 48] || section_count <= 64) {
                ASSERT_EQ(actual[vertex].position,
                          is_visible[corner / 48] ? expected[vertex].position : glm::vec3{0.0F});
            }
        }
    }
}

TEST(Seeking, FindsTheKeysOfALongCurveHoweverTheyCluster) {
    Random random{3};
    const ModelPtr model = must(ModelBuilder{.numbers = {"key"}}.build());
    for (const float longest_gap : {0.0F, 0.1F, 500.0F}) {
        // Each key's value is its number. Some share a time, and some are far apart.
        Curve curve{Interpolation::step, {-3.0F}, {0.0F}};
        while (curve.times.size() < 500) {
            const float gap = random.below(20) == 0 ? longest_gap : std::min(longest_gap, 0.01F);
            curve.values.push_back(static_cast<float>(curve.times.size()));
            curve.times.push_back(curve.times.back() + gap * static_cast<float>(random.below(3)));
        }
        const Binding binding{*model, clip_of({{{"key"}, Property::number, curve}})};
        Pose pose{*model};
        for (const float key_time : curve.times) {
            for (const float time : {key_time, std::nextafter(key_time, -1e9F), key_time + 0.005F, -1e9F, 1e9F}) {
                sample(binding, time, pose);
                const auto passed = std::ranges::count_if(curve.times, [time](float each) { return each <= time; });
                ASSERT_EQ(pose.number(NumberIndex{0}), static_cast<float>(std::max<std::ptrdiff_t>(passed - 1, 0)));
            }
        }
    }
}

}  // namespace
}  // namespace sinew::test
