#include "tests/mmd/reading.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>

namespace sinew::test {
namespace {

using glm::vec3;
using glm::vec4;

/// The full model in each encoding, with each index width for each kind of index.
class PmxLayout : public testing::TestWithParam<int> {
protected:
    static Pmx file() {
        Pmx pmx = full_pmx();
        pmx.utf8 = GetParam() % 2 == 1;
        for (int kind = 0; kind < 6; ++kind) {
            // Any two kinds differ in some layout, so a reader can't mistake one width for another.
            pmx.widths[kind] = 1 << (GetParam() + (GetParam() < 3 ? kind : kind / 2)) % 3;
        }
        return pmx;
    }

    // Two metres a unit keeps the expected values exact, and tells a length from an area.
    const ModelPtr model = must(read(file(), {.strict = true, .metres_per_unit = 2.0F}));
    const Vertices& vertices = model->mesh().vertices;
    const Rig& rig = model->rig();
};

INSTANTIATE_TEST_SUITE_P(Each, PmxLayout, testing::Range(0, 6));

TEST_P(PmxLayout, KeepsTextsAndDisplayFrames) {
    const Metadata& metadata = model->metadata();
    EXPECT_EQ(metadata.name, "初音𠮷");
    EXPECT_EQ(metadata.second_name, "en");
    EXPECT_EQ(metadata.comment, "一\r\n二");
    EXPECT_EQ(metadata.second_comment, "en");
    EXPECT_EQ(metadata.format, "PMX 2.1");
    EXPECT_EQ(metadata.records.at(0).value, "メモ");
    EXPECT_EQ(metadata.display_groups.at(0).bones, std::vector{BoneIndex{4}});
    EXPECT_EQ(metadata.display_groups.at(0).morphs, std::vector{MorphIndex{7}});
    EXPECT_EQ(model->textures().at(0).path, "tex\\顔.png");
}

TEST_P(PmxLayout, MirrorsVerticesAndReversesFaces) {
    const VertexIndex first = vertex_of(*model, 0);
    EXPECT_EQ(vertices.positions[first], vec3(2, 4, -6));
    EXPECT_TRUE(near(vertices.normals[first], vec3(0.6F, 0, -0.8F)));
    EXPECT_EQ(vertices.uvs[first], glm::vec2(0.25F, 1.5F));
    EXPECT_EQ(vertices.extra_uvs.at(1)[first], vec4(2, 1, 2, 3));
    EXPECT_EQ(vertices.outline_scales.at(first), 0.5F);
    EXPECT_EQ(vertices.outline_scales.at(vertex_of(*model, 1)), 1.0F);
    std::vector<VertexIndex> sources;
    for (const VertexIndex vertex : model->mesh().indices) {
        sources.push_back(vertices.source_indices[vertex]);
    }
    EXPECT_EQ(sources, (std::vector<VertexIndex>{2, 1, 0, 3, 2, 1, 4, 3, 2}));
    EXPECT_EQ(model->mesh().sections.at(1).first_index, 3U);
    EXPECT_EQ(model->mesh().sections.at(1).material, MaterialIndex{1});
}

TEST_P(PmxLayout, ReadsEachKindOfSkinning) {
    EXPECT_EQ(weights_of(*model, 0), (Weights{{3, 1.0F}}));
    EXPECT_EQ(weights_of(*model, 1), (Weights{{1, 0.25F}, {2, 0.75F}}));
    EXPECT_EQ(weights_of(*model, 2), (Weights{{0, 0.25F}, {2, 0.25F}, {3, 0.5F}}));
    EXPECT_EQ(weights_of(*model, 3), (Weights{{2, 0.75F}, {1, 0.25F}}));
    EXPECT_EQ(weights_of(*model, 4), (Weights{{3, 0.5F}, {1, 0.5F}}));
    EXPECT_EQ(vertices.blends.at(vertex_of(*model, 2)), SkinBlend::linear);
    EXPECT_EQ(vertices.blends.at(vertex_of(*model, 3)), SkinBlend::spherical);
    EXPECT_EQ(vertices.blends.at(vertex_of(*model, 4)), SkinBlend::dual_quaternion);
    // In the file, the mean of R0 and R1 is (1, 5, 1), so c0 = (1, 2.5, 4) and c1 = (1, 0.5, 0).
    const SphericalCenters& centers = vertices.spherical.at(vertex_of(*model, 3));
    EXPECT_EQ(centers.center, vec3(2, 4, -6));
    EXPECT_EQ(centers.first, vec3(2, 5, -8));
    EXPECT_EQ(centers.second, vec3(2, 1, 0));
}

TEST_P(PmxLayout, ReadsMaterials) {
    const Material& first = model->materials().at(0);
    EXPECT_TRUE(first.shading == Shading::toon && first.alpha_mode == AlphaMode::ordered_blend &&
                first.color_space == ColorSpace::srgb);
    EXPECT_EQ(first.values.base_color, vec4(1, 2, 3, 4));
    EXPECT_EQ(first.values.specular, vec3(5, 6, 7));
    EXPECT_EQ(first.values.specular_power, 8.0F);
    EXPECT_EQ(first.values.ambient, vec3(9, 10, 11));
    EXPECT_EQ(first.values.outline_color, vec4(12, 13, 14, 15));
    EXPECT_FLOAT_EQ(first.values.outline_width, 16 * 0.03F * 2);
    EXPECT_TRUE(first.double_sided && first.casts_shadow && !first.receives_shadow && first.toon.outline);
    EXPECT_EQ(first.base_map.texture, TextureIndex{0});
    EXPECT_EQ(first.toon.sphere_map.texture, TextureIndex{1});
    EXPECT_EQ(first.toon.sphere_mode, SphereMode::add);
    EXPECT_EQ(first.toon.ramp.texture, TextureIndex{2});

    const Material& second = model->materials().at(1);
    EXPECT_TRUE(!second.double_sided && !second.casts_shadow && second.receives_shadow && !second.toon.outline);
    EXPECT_FALSE(second.base_map.texture.valid() || second.toon.ramp.texture.valid());
    EXPECT_EQ(second.toon.sphere_mode, SphereMode::layer);
    EXPECT_EQ(second.toon.sphere_map.uv_set, 1);
    EXPECT_EQ(second.toon.stock_ramp, 5);
}

TEST_P(PmxLayout, ReadsBonesAndTheirRules) {
    const Bone& knee = model->skeleton()[BoneIndex{2}];
    EXPECT_EQ(knee.parent, BoneIndex{1});
    EXPECT_EQ(knee.rest.translation, vec3(0, -10, 2));
    EXPECT_EQ(knee.second_name, "en");

    const Inheritance& twist = rig.inheritances.at(0);
    EXPECT_TRUE(twist.bone == BoneIndex{5} && twist.source == BoneIndex{2} && twist.space == InheritSpace::local);
    EXPECT_TRUE(twist.rotation == -0.5F && twist.translation == 0.0F && !twist.turn.after_physics);
    const Inheritance& late = rig.inheritances.at(1);
    EXPECT_TRUE(late.rotation == 0.0F && late.translation == 2.0F && late.space == InheritSpace::model);
    EXPECT_TRUE(late.turn.layer == 2 && late.turn.after_physics);

    EXPECT_EQ(rig.fixed_axes.at(0).bone, BoneIndex{5});
    EXPECT_TRUE(near(rig.fixed_axes.at(0).axis, vec3(0, 0.6F, -0.8F)));
    EXPECT_EQ(rig.fixed_axes.at(0).mode, FixedAxis::Mode::redirect_keys);
}

TEST_P(PmxLayout, ReadsIk) {
    const IkChain& chain = rig.ik_chains.at(0);
    EXPECT_EQ(chain.name, "足ＩＫ");
    EXPECT_TRUE(chain.goal == BoneIndex{4} && chain.effector == BoneIndex{3});
    EXPECT_TRUE(chain.iterations == 40 && chain.turn.layer == 1);
    EXPECT_FLOAT_EQ(chain.tolerance, 2e-4F);
    EXPECT_EQ(chain.links.at(0).limits.value().min, vec3(0.1F, -0.4F, -0.3F));
    EXPECT_EQ(chain.links.at(0).limits.value().max, vec3(3, 0.2F, 0.5F));
    EXPECT_FALSE(chain.links.at(1).limits);
    EXPECT_EQ(chain.links.at(0).max_step, 0.5F);
    EXPECT_EQ(chain.links.at(1).max_step, 1.0F);
}

TEST_P(PmxLayout, ReadsEachKindOfMorph) {
    const std::vector<Morph>& morphs = model->morphs();
    ASSERT_EQ(morphs.size(), 8U);
    EXPECT_TRUE(morphs[0].group.at(0).morph == MorphIndex{1} && morphs[0].group.at(0).weight == -0.5F);
    EXPECT_EQ(morphs[1].positions.at(0).vertex, vertex_of(*model, 3));
    EXPECT_EQ(morphs[1].positions.at(0).offset, vec3(2, 4, -6));
    EXPECT_EQ(morphs[2].bones.at(0).translation, vec3(2, 4, -6));
    EXPECT_TRUE(near(morphs[2].bones.at(0).rotation, glm::quat(0.5F, -0.5F, -0.5F, 0.5F)));
    EXPECT_TRUE(morphs[3].uvs.at(0).uv_set == 0 && morphs[3].uvs.at(0).offset == vec4(1, 2, 3, 4));
    EXPECT_TRUE(morphs[4].uvs.at(0).uv_set == 2 && morphs[4].uvs.at(0).vertex == vertex_of(*model, 4));
    EXPECT_TRUE(morphs[6].flip.at(0).weight == 0.25F && morphs[6].flip.at(1).morph == MorphIndex{0});
    const Impulse& impulse = morphs[7].impulses.at(0);
    EXPECT_TRUE(impulse.body == BodyIndex{1} && impulse.local);
    EXPECT_EQ(impulse.velocity, vec3(2, 4, -6));  // On a mass of 2.
    EXPECT_EQ(impulse.angular_impulse, vec3(-4, -8, 12));
}

TEST_P(PmxLayout, MaterialMorphsLeaveOtherValuesAlone) {
    const MaterialOffset& factor = model->morphs().at(5).materials.at(0);
    EXPECT_TRUE(!factor.material.valid() && factor.operation == MaterialOffset::Operation::multiply);
    EXPECT_EQ(factor.values.outline_width, 16.0F);
    EXPECT_EQ(factor.values.base_map_tint, vec4(17, 18, 19, 20));
    EXPECT_EQ(factor.values.sphere_map_tint, vec4(21, 22, 23, 24));
    EXPECT_EQ(factor.values.ramp_tint, vec4(25, 26, 27, 28));
    EXPECT_EQ(factor.values.uv_scale, glm::vec2(1));
    const MaterialOffset& term = model->morphs().at(5).materials.at(1);
    EXPECT_TRUE(term.material == MaterialIndex{1} && term.operation == MaterialOffset::Operation::add);
    EXPECT_FLOAT_EQ(term.values.outline_width, 16 * 0.03F * 2);
    EXPECT_EQ(term.values.uv_scale, glm::vec2(0));
}

TEST_P(PmxLayout, ReadsBodiesAndJointsInSiUnits) {
    const glm::quat turned = glm::angleAxis(-0.2F, vec3(0, 1, 0)) * glm::angleAxis(-0.1F, vec3(1, 0, 0)) *
                             glm::angleAxis(0.3F, vec3(0, 0, 1));
    const RigidBody& box = rig.bodies.at(1);
    EXPECT_TRUE(box.bone == BoneIndex{2} && box.shape == Shape::box && box.mode == BodyMode::drives_bone);
    EXPECT_EQ(box.size, vec3(2, 4, 6));
    EXPECT_EQ(box.rest.position, vec3(2, 4, -6));
    EXPECT_TRUE(near(box.rest.rotation, turned));
    EXPECT_TRUE(box.groups == 32 && box.collides_with == 0xFF0F && box.mass == 2.0F);
    EXPECT_EQ(vec4(box.linear_damping, box.angular_damping, box.restitution, box.friction),
              vec4(0.25F, 0.75F, 0.125F, 3));
    EXPECT_TRUE(rig.bodies.at(0).shape == Shape::sphere && rig.bodies.at(0).mode == BodyMode::follows_bone);
    EXPECT_TRUE(rig.bodies.at(2).shape == Shape::capsule && rig.bodies.at(2).mode == BodyMode::turns_bone);

    const Joint& joint = rig.joints.at(0);
    EXPECT_TRUE(joint.first == BodyIndex{0} && joint.second == BodyIndex{1});
    EXPECT_TRUE(near(joint.rest.rotation, turned));
    EXPECT_EQ(joint.linear.min, vec3(-2, -4, -12));
    EXPECT_EQ(joint.linear.max, vec3(8, 10, 6));
    // Mirrored, and then turned from Bullet's sense to the right-handed one.
    EXPECT_EQ(joint.angular.min, vec3(-0.1F, -0.2F, -0.6F));
    EXPECT_EQ(joint.angular.max, vec3(0.4F, 0.5F, 0.3F));
    EXPECT_EQ(joint.linear.stiffness, vec3(10, 20, 30));
    EXPECT_EQ(joint.angular.stiffness, vec3(160, 200, 240));
}

TEST(Pmx, AUnitIsEightCentimetresUnlessToldOtherwise) {
    const ModelPtr model = must(read(Pmx{.name = u""}, {.file_name = "a/hero.pmx", .strict = true}));
    EXPECT_EQ(model->mesh().vertices.positions[vertex_of(*model, 1)], vec3(0, 0.08F, 0));
    EXPECT_FLOAT_EQ(model->rig().physics.units_per_metre, 12.5F);
    EXPECT_TRUE(near(model->rig().physics.gravity, vec3(0, -7.84F, 0)));
    EXPECT_EQ(model->metadata().name, "hero");
    EXPECT_TRUE(fails_with(read(Pmx{}, {.metres_per_unit = -1.0F}), Code::invalid_argument, {"metres_per_unit"}));
}

TEST(Pmx, NarrowVertexIndicesAreUnsigned) {
    for (const int width : {1, 2}) {
        const int last = (1 << (8 * width)) - 1;
        Pmx pmx{.widths = {width, 1, 1, 1, 1, 1}, .indices = {last, 1, 2}, .morphs = {{u"a", 1, {{last, {1, 0, 0}}}}}};
        pmx.vertices.resize(last + 1);
        const ModelPtr model = must(read(pmx));
        EXPECT_EQ(model->mesh().indices.at(2), vertex_of(*model, last));
        EXPECT_EQ(model->morphs()[0].positions.at(0).vertex, vertex_of(*model, last));
    }
}

TEST(Pmx, OtherJointKindsBecomeSixAxes) {
    Pmx pmx = full_pmx();
    const auto joint_of_kind = [&](int kind, bool is_approximate) {
        pmx.joints[0].kind = kind;
        const Result<ModelPtr> result = read(pmx, {.metres_per_unit = 1.0F});
        EXPECT_EQ(static_cast<bool>(warns_with(result, Code::unsupported, "approximated")), is_approximate);
        Joint joint = must(result)->rig().joints.at(0);
        EXPECT_EQ(joint.linear.stiffness + joint.angular.stiffness, vec3(0));
        return joint;
    };
    EXPECT_EQ(joint_of_kind(1, false).linear.max, vec3(4, 5, 3));
    const Joint point = joint_of_kind(2, false);
    EXPECT_EQ(point.linear.min, point.linear.max);
    EXPECT_TRUE(glm::all(glm::greaterThan(point.angular.min, point.angular.max)));
    const Joint cone = joint_of_kind(3, true);
    EXPECT_TRUE(cone.angular.max == vec3(0.1F, 0.2F, 0.3F) && cone.angular.min == -cone.angular.max);
    const Joint slider = joint_of_kind(4, true);
    EXPECT_TRUE(slider.linear.max == vec3(4, 0, 0) && slider.angular.max == vec3(0.4F, 0, 0));
    const Joint hinge = joint_of_kind(5, true);
    EXPECT_TRUE(hinge.angular.min == vec3(0, 0, -0.4F) && hinge.angular.max == vec3(0, 0, 0.1F));
}

}  // namespace
}  // namespace sinew::test
