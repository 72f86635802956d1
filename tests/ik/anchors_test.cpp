#include "tests/support/models.hpp"

#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>

namespace sinew::test {
namespace {

constexpr float hundredth_of_a_millimetre = 1e-5F;
constexpr AnchorIndex grip{0};

TEST(Anchor, StaysOnItsVertexUnderUnevenScaleAndAfterPhysics) {
    Random random{1};
    for (int trial = 0; trial < 10; ++trial) {
        ModelBuilder builder;
        const BoneIndex root = builder.add_bone({.rest = random.transform()});
        const BoneIndex swinging = add_bone(builder, "swinging", root, random.vector(), random.rotation());
        const glm::mat4 inverse_bind = to_matrix(random.transform()) * to_matrix(random.transform());
        builder.palette = {{swinging, inverse_bind}};
        const glm::vec3 vertex = random.vector();
        add_vertex(builder, vertex, {{PaletteIndex{0}, 1}});
        add_vertex(builder, vertex + x_axis, {{PaletteIndex{0}, 1}});
        builder.rig.anchors = {{"in the mesh", swinging, {vertex}, Anchor::Space::mesh},
                               {"on the bone", swinging, {inverse_bind * glm::vec4{vertex, 1}}}};
        builder.rig.bodies = {{.bone = swinging, .mode = BodyMode::drives_bone}};
        Instance instance{must(builder.build()), {.physics = bullet_physics()}};
        instance.overrides().set_scale(swinging, {0.5F, 1, 2});
        instance.evaluate();
        const float height = instance.world_matrix(grip)[3].y;
        instance.update(0.25);
        ASSERT_LT(instance.world_matrix(grip)[3].y, height - 0.2F);

        std::vector<SkinnedVertex> skinned(2);
        instance.skin(skinned);
        ASSERT_TRUE(near(position_of(instance.world_matrix(grip)), skinned[0].position, hundredth_of_a_millimetre));
        ASSERT_TRUE(
            near(position_of(instance.world_matrix(AnchorIndex{1})), skinned[0].position, hundredth_of_a_millimetre));
        ASSERT_TRUE(near(glm::vec3{instance.world_matrix(grip)[0]}, skinned[1].position - skinned[0].position));
    }
}

/// A bone a metre up that slides along +Z at 1 m/s, with an anchor a millimetre along +X.
Instance slider() {
    ModelBuilder builder;
    builder.rig.anchors = {{"grip", add_bone(builder, "hand", {}, y_axis), {1e-3F * x_axis}}};
    Instance instance{must(builder.build())};
    instance.play(clip_of({linear_channel("hand", Property::translation, {0, 8}, {0, 1, 0, 0, 1, 8})}));
    return instance;
}

TEST(Anchor, KeepsAMillimetreAtTenThousandKilometres) {
    const glm::dvec3 far{1e7, -1e7, 1e7};
    Instance carrier = slider();
    Instance rider = slider();
    carrier.set_placement({far + glm::dvec3{0.0004, 0, 0}, turn(3.14159265F, y_axis)});
    must(rider.ride(carrier, grip));
    carrier.evaluate();
    EXPECT_TRUE(near(position_of(carrier.world_matrix(grip, far)), {-0.0006F, 1, 0}, hundredth_of_a_millimetre));
    EXPECT_TRUE(near(position_of(rider.world_matrix(grip, far)), {-0.0016F, 2, 0}, hundredth_of_a_millimetre));
}

TEST(Riding, UpdatesEachRiderOnceAfterItsCarrierInAnyOrderAndThroughMoves) {
    std::vector<Instance> instances;
    std::generate_n(std::back_inserter(instances), 4, slider);
    must(instances[0].ride(instances[2], grip));
    must(instances[2].ride(instances[1], grip));
    must(instances[3].ride(instances[1], grip));
    EXPECT_TRUE(fails_with(instances[1].ride(instances[0], grip), Code::cycle));
    EXPECT_TRUE(fails_with(instances[3].ride(instances[0], AnchorIndex{1}), Code::invalid_index));
    instances.reserve(100);

    const auto places_after = [&instances](double seconds) {
        glm::vec4 places{0.0F};
        for (Instance& instance : instances) {
            instance.update(seconds);
        }
        for (std::size_t index = 0; index < instances.size(); ++index) {
            places[static_cast<int>(index)] = instances[index].world_matrix(grip)[3].z;
        }
        return places;
    };
    EXPECT_TRUE(near(places_after(1), {3, 1, 2, 2}));
    instances[3].dismount();
    instances[1].shift_origin({0, 0, 0.5});
    EXPECT_TRUE(near(places_after(1), {5.5F, 1.5F, 3.5F, 3}));
    instances[1] = slider();  // Its riders stay where they were.
    EXPECT_TRUE(near(places_after(1), {7.5F, 1, 4.5F, 4}));
}

}  // namespace
}  // namespace sinew::test
