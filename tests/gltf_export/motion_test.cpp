// What moves: bones, skins, morphs and clips.

#include "tests/gltf_export/exported.hpp"

#include <sinew/runtime/instance.hpp>

#include <numeric>
#include <set>

namespace sinew::test {
namespace {

/// The corners of each triangle in turn, at a time of the first clip if there is one.
std::vector<SkinnedVertex> corners_at(const ModelPtr& model, double seconds) {
    Instance instance{model};
    if (!model->clips().empty()) {
        instance.play(model->clips().front());
    }
    instance.update(seconds);
    std::vector<SkinnedVertex> vertices(model->mesh().vertices.size());
    instance.skin(vertices);
    std::vector<SkinnedVertex> corners;
    for (const VertexIndex vertex : model->mesh().indices) {
        corners.push_back(vertices[vertex]);
    }
    return corners;
}

void expect_same_shape(const ModelPtr& actual, const ModelPtr& expected, double seconds = 0.0) {
    const std::vector<SkinnedVertex> found = corners_at(actual, seconds);
    const std::vector<SkinnedVertex> wanted = corners_at(expected, seconds);
    ASSERT_EQ(found.size(), wanted.size());
    for (std::size_t corner = 0; corner < found.size(); ++corner) {
        ASSERT_TRUE(near(found[corner].position, wanted[corner].position, 1e-4F)) << corner << " at " << seconds;
        ASSERT_TRUE(near(found[corner].normal, wanted[corner].normal, 1e-3F)) << corner << " at " << seconds;
    }
}

/// Its keys may jump, and may lie before 0 and after 2 s.
Curve random_curve(Random& random, Property property) {
    Curve curve{static_cast<Interpolation>(random.below(3))};
    for (std::size_t key = random.below(5) + 1; key > 0; --key) {
        curve.times.push_back(0.5F * static_cast<float>(random.below(7)) - 0.5F);
    }
    std::ranges::sort(curve.times);
    const std::size_t parts = curve.interpolation == Interpolation::cubic ? 3 : 1;
    if (property == Property::rotation && parts == 3) {
        // A cubic rotation that is cut between keys is only approximated.
        curve.times = {0.0F, 1.0F, 1.0F, 2.0F};
    }
    for (std::size_t value = 0; value < curve.times.size() * parts; ++value) {
        const glm::quat turn = random.rotation();
        for (int axis = 0; axis < static_cast<int>(component_count(property)); ++axis) {
            curve.values.push_back(property == Property::rotation ? turn[axis] : random.number(0.7F, 1.2F));
        }
    }
    return curve;
}

void add_random_mesh(ModelBuilder& builder, Random& random) {
    constexpr std::uint32_t vertex_count = 40;
    for (std::uint32_t vertex = 0; vertex < vertex_count; ++vertex) {
        std::vector<Influence> influences(1 + random.below(max_influences));
        for (Influence& influence : influences) {
            influence = {PaletteIndex{random.below(builder.palette.size())}, random.number(0.1F, 1.0F)};
        }
        builder.mesh.vertices.positions.push_back(random.vector());
        builder.mesh.vertices.normals.push_back(random.vector());
        builder.mesh.vertices.influences.push_back(influences);
    }
    for (const std::uint32_t count : {30U, 0U, 3U, 45U}) {
        builder.mesh.sections.push_back({"", {}, static_cast<std::uint32_t>(builder.mesh.indices.size()), count});
        for (std::uint32_t corner = 0; corner < count; ++corner) {
            builder.mesh.indices.push_back(static_cast<VertexIndex>(random.below(vertex_count)));
        }
    }
    for (const char* name : {"a", "b", "c", "a"}) {
        Morph& morph = builder.morphs.emplace_back();
        morph.name = name;
        morph.default_weight = random.number();
        for (int entry = 0; entry < 5; ++entry) {
            auto& offsets = entry == 0 ? morph.normals : morph.positions;
            offsets.push_back({static_cast<VertexIndex>(random.below(vertex_count)), 0.2F * random.vector()});
        }
    }
    builder.morphs.push_back({.name = "group", .group = {{MorphIndex{1}, 0.5F}, {MorphIndex{2}, -1.0F}}});
    builder.morphs.push_back({.name = "nested", .group = {{MorphIndex{4}, 2.0F}, {MorphIndex{1}, 1.0F}}});
}

/// A forest whose palette repeats entries, binds bones twice, mirrors, and has entries with no bone.
ModelPtr random_model(unsigned seed, std::size_t bone_count) {
    Random random{seed};
    ModelBuilder builder{.bones = random.bones(bone_count)};
    for (std::size_t entry = 0; entry < bone_count + 6; ++entry) {
        Transform bind = random.transform();
        bind.scale.x *= entry == 1 ? -1.0F : 1.0F;
        builder.palette.push_back({entry % 7 == 3 ? BoneIndex{} : BoneIndex{entry % bone_count}, to_matrix(bind)});
    }
    builder.palette.push_back(builder.palette.front());
    add_random_mesh(builder, random);

    ClipBuilder clip{.name = "clip", .duration = 2.0F};
    for (const Property property : {Property::translation, Property::rotation, Property::scale}) {
        for (int channel = 0; channel < 3; ++channel) {
            clip.channels.push_back({{std::to_string(random.below(bone_count))}, property});
            clip.channels.back().source = random_curve(random, property);
        }
    }
    for (const char* name : {"a", "b", "nested"}) {
        clip.channels.push_back({{name}, Property::morph});
        clip.channels.back().source = random_curve(random, Property::morph);
    }
    builder.clips = {must(clip.build())};
    return must(builder.build());
}

TEST(GltfMotion, RandomModelsMoveAsTheirSources) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        const ModelPtr source = random_model(seed, seed == 0 ? 400 : 5);
        const Exported exported{*source, {.container = seed % 2 == 0 ? GltfContainer::binary : GltfContainer::text}};
        EXPECT_TRUE(exported.file.warnings().empty());
        EXPECT_EQ(exported.model->clips().at(0)->duration(), 2.0F);
        for (const double seconds : {0.0, 0.2, 0.499, 0.5, 0.8, 1.0, 1.3, 1.9, 2.0, 3.0}) {
            expect_same_shape(exported.model, source, seconds);
        }
        for (std::size_t bone = 0; bone < source->skeleton().size(); ++bone) {
            EXPECT_EQ(exported.peer.nodes.at(bone).name, std::to_string(bone));
        }
    }
}

TEST(GltfMotion, TimesRiseStrictlyFromZero) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        const Exported exported{*random_model(seed, 5)};
        for (const tinygltf::AnimationSampler& sampler : exported.peer.animations.at(0).samplers) {
            const std::vector<float> times = exported.floats(sampler.input);
            EXPECT_GE(times.front(), 0.0F);
            EXPECT_EQ(std::ranges::adjacent_find(times, std::greater_equal{}), times.end());
            EXPECT_EQ(exported.peer.accessors[sampler.input].maxValues, std::vector<double>{times.back()});
            EXPECT_TRUE(times.size() > 1 || sampler.interpolation != "CUBICSPLINE");
        }
    }
}

TEST(GltfMotion, JointsAreDistinctUnderOneRootAndWeightsSumToOne) {
    const Exported exported{*random_model(1, 90)};
    const std::vector<int>& joints = exported.peer.skins.at(0).joints;
    EXPECT_EQ(std::set(joints.begin(), joints.end()).size(), joints.size());
    for (const int joint : joints) {
        EXPECT_TRUE(exported.model->skeleton().is_ancestor(exported.model->find_bone("Armature"), BoneIndex(joint)));
    }
    const std::vector<float> first = exported.floats(exported.primitive().attributes.at("WEIGHTS_0"));
    const std::vector<float> second = exported.floats(exported.primitive().attributes.at("WEIGHTS_1"));
    for (std::size_t slot = 0; slot < first.size(); slot += 4) {
        const float sum = std::accumulate(&first[slot], &first[slot] + 4, 0.0F);
        EXPECT_NEAR(std::accumulate(&second[slot], &second[slot] + 4, sum), 1.0F, 4e-7F);
        EXPECT_GE(first[slot + 3], second[slot]);
    }
}

TEST(GltfMotion, ModelsMayLackBonesMeshesOrEverything) {
    const Exported nothing{*must(ModelBuilder{.clips = {clip_of({})}}.build())};
    EXPECT_TRUE(nothing.peer.nodes.empty() && nothing.peer.buffers.empty());
    EXPECT_TRUE(warns_with(nothing.file, Code::unsupported, "nothing to move"));

    const Exported nameless_bone{*must(ModelBuilder{.bones = {Bone{}}}.build())};
    EXPECT_EQ(nameless_bone.model->skeleton().size(), 1U);
    EXPECT_TRUE(nameless_bone.peer.skins.empty());

    ModelBuilder boneless{.palette = {{BoneIndex{}, to_matrix({.translation = y_axis})}}};
    add_triangle(boneless, "rock");
    const ModelPtr source = must(boneless.build());
    expect_same_shape(Exported{*source}.model, source);
}

TEST(GltfMotion, ASectionHoldsOnlyItsOwnMorphsAndThoseAreSparse) {
    ModelBuilder builder = triangles({"face", "body"});
    builder.morphs = {{.name = "smile", .positions = {{1, {0.0F, -2.0F, 3.0F}}}},
                      {.name = "grin", .group = {{MorphIndex{0}, 2.0F}}, .default_weight = 0.25F}};
    const Exported exported{*must(builder.build())};
    EXPECT_TRUE(exported.primitive(1).targets.empty());
    EXPECT_EQ(exported.peer.meshes[0].weights, (std::vector{0.5, 0.0}));
    const tinygltf::Accessor& grin = exported.peer.accessors.at(exported.primitive().targets.at(1).at("POSITION"));
    EXPECT_EQ(grin.sparse.count, 1);
    EXPECT_EQ(grin.minValues, (std::vector{0.0, -4.0, 0.0}));
    EXPECT_EQ(grin.maxValues, (std::vector{0.0, 0.0, 6.0}));
    EXPECT_EQ(exported.model->morphs().at(1).name, "grin");
    EXPECT_EQ(exported.model->mesh().sections.at(1).name, "body");
}

TEST(GltfMotion, AnchorsAreNodesInTheirBonesFrames) {
    ModelBuilder builder;
    const BoneIndex hand = add_bone(builder, "hand", {}, y_axis);
    builder.rig.anchors = {{"grip", hand, {x_axis}}, {"ring", hand, {x_axis}, Anchor::Space::mesh}};
    const ModelPtr model = Exported{*must(builder.build())}.model;
    EXPECT_TRUE(near(position_of(model->skeleton().rest_matrices()[model->find_bone("grip")]), x_axis + y_axis));
    EXPECT_TRUE(near(position_of(model->skeleton().rest_matrices()[model->find_bone("ring")]), x_axis));
    EXPECT_EQ(model->skeleton()[model->find_bone("ring")].parent, hand);
}

TEST(GltfMotion, EachKindOfLossGivesOneWarning) {
    ModelBuilder builder = triangles();
    builder.morphs = {{.name = "left", .uvs = {{0}}}, {.name = "right", .uvs = {{1}}}};
    ClipBuilder clip{.name = "wave", .events = {{0.5F, "step"}}, .duration = 3.0F};
    clip.channels = {constant_rotation("root", no_rotation, Basis::rest), constant_rotation("tail", no_rotation),
                     linear_channel("root", Property::euler, {0.0F}, {1.0F, 0.0F, 0.0F})};
    const Exported exported{*must(builder.build()), {.clips = {{must(clip.build())}}}};
    EXPECT_EQ(exported.file.warnings().size(), 4U);
    EXPECT_TRUE(warns_with(exported.file, Code::unsupported, "morph 0 \"left\" and 1 more: UV morphs"));
    EXPECT_TRUE(warns_with(exported.file, Code::unsupported, "and 1 more: channels that aren't plain"));
    EXPECT_TRUE(warns_with(exported.file, Code::unsupported, "events"));
    EXPECT_TRUE(warns_with(exported.file, Code::unmatched_channel, "tail"));
    // With no channel left, it keeps its name and length.
    EXPECT_EQ(exported.model->find_clip("wave")->duration(), 3.0F);
}

TEST(GltfMotion, GivenClipsReplaceTheModelsOwn) {
    const ModelPtr source = random_model(2, 5);
    EXPECT_TRUE(Exported(*source, {.clips = std::vector<ClipPtr>{}}).peer.animations.empty());
    EXPECT_TRUE(
        fails_with(write_gltf(*source, {.clips = std::vector<ClipPtr>(1)}), Code::invalid_argument, {"clip 0"}));
}

}  // namespace
}  // namespace sinew::test
