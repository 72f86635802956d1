#include "tests/gltf/vrm_figure.hpp"

#include <sinew/runtime/instance.hpp>

#include <random>

namespace sinew::test {
namespace {

class Vrm : public testing::Test, public Figure {};

using Weights = std::initializer_list<std::pair<const char*, float>>;

/// A frame in which the named morphs have these weights.
FrameData show(const ModelPtr& model, Weights weights) {
    Instance instance{model};
    for (const auto& [name, weight] : weights) {
        instance.overrides().set_morph(model->find_morph(name), weight);
    }
    instance.evaluate();
    FrameData frame;
    instance.copy_frame(frame);
    return frame;
}

/// The weights that the mesh's two targets then get.
glm::vec2 targets(const ModelPtr& model, Weights weights) {
    const FrameData frame = show(model, weights);
    return {frame.morph_weights[0], frame.morph_weights[1]};
}

TEST_F(Vrm, RolesOfBothVersionsAgreeOnThumbs) {
    more_bones = R"(,"leftThumbMetacarpal":{"node":3},"leftThumbProximal":{"node":4})";
    const ModelPtr model = writer.clean(current());
    more_bones = R"(,{"bone":"leftThumbProximal","node":3},{"bone":"leftThumbIntermediate","node":4})";
    const ModelPtr old = writer.clean(legacy());
    more_bones = R"(,"leftThumbProximal":{"node":3},"leftThumbIntermediate":{"node":4})";
    const Result<ModelPtr> draft = writer.read(current());
    EXPECT_TRUE(warns_with(draft, Code::malformed, "thumbs"));
    for (const ModelPtr& each : {model, old, must(draft)}) {
        EXPECT_EQ(each->skeleton().find(BoneRole::head), BoneIndex{2});
        EXPECT_EQ(each->skeleton().find(BoneRole::left_thumb_metacarpal), BoneIndex{3});
        EXPECT_EQ(each->skeleton().find(BoneRole::left_thumb_proximal), BoneIndex{4});
    }
}

TEST_F(Vrm, AFaultyHumanoidKeepsWhatItCan) {
    const Result<ModelPtr> model = writer.read(file(R"("VRM":{"humanoid":{"humanBones":[{"bone":"hips","node":1},
        {"bone":"hips","node":2},{"bone":"spine","node":1},{"bone":"head","node":-1},{"bone":"tail","node":3}]},
        "firstPerson":{}})"));
    EXPECT_TRUE(warns_with(model, Code::invalid_rig, "listed twice"));
    EXPECT_TRUE(warns_with(model, Code::invalid_rig, "already hips"));
    EXPECT_TRUE(warns_with(model, Code::invalid_index, "humanBones[3].node"));
    EXPECT_TRUE(warns_with(model, Code::unsupported, "tail"));
    EXPECT_TRUE(warns_with(model, Code::invalid_rig, "spine, head, leftUpperLeg"));
    EXPECT_TRUE(warns_with(model, Code::malformed, "licence"));
    EXPECT_EQ(must(model)->skeleton().find(BoneRole::hips), BoneIndex{1});
    EXPECT_FALSE(must(model)->rig().gaze);
}

TEST(VrmSpace, ALegacyAvatarIsItsGltfTurnedAroundHoweverItIsPosed) {
    const Character character;
    std::string members = character.members;
    const std::string_view head = R"("translation":[0,1,0],"rotation":[0,0,0,1])";
    members.replace(members.find(head), head.size(), R"("translation":[1,2,3],"rotation":[0.1,0.5,0.7,0.5])");
    const auto skin = [&](const std::string& text, bool plays) {
        const ModelPtr model = must(character.writer.read(text));
        Instance instance{model};
        if (plays) {
            instance.play(model->clips().at(0));
        }
        instance.update(0.7);
        std::vector<SkinnedVertex> vertices(3);
        instance.skin(vertices);
        return vertices;
    };
    const glm::vec3 half_turn{-1, 1, -1};
    for (const bool plays : {false, true}) {
        const auto plain = skin(members, plays);
        const auto turned = skin(members + R"(,"extensions":{"VRM":{}})", plays);
        for (std::size_t vertex = 0; vertex < 3; ++vertex) {
            EXPECT_TRUE(near(turned[vertex].position, plain[vertex].position * half_turn));
            EXPECT_TRUE(near(turned[vertex].normal, plain[vertex].normal * half_turn));
        }
    }
}

TEST_F(Vrm, ALegacyAvatarThatAlreadyFacesForwardIsNotTurned) {
    const Result<ModelPtr> model = writer.read(file(R"("VRM":{"humanoid":{"humanBones":[
        {"bone":"leftUpperArm","node":4},{"bone":"rightUpperArm","node":2},
        {"bone":"leftUpperLeg","node":5},{"bone":"rightUpperLeg","node":3}]},
        "secondaryAnimation":{"colliderGroups":[{"node":2,"colliders":[{"offset":{"x":1,"y":2,"z":3}}]}]}})"));
    EXPECT_TRUE(warns_with(model, Code::malformed, "not turned"));
    EXPECT_EQ(must(model)->skeleton().bones()[4].rest.translation.x, 0.5F);
    EXPECT_TRUE(near(must(model)->rig().colliders.at(0).position, {1, 2, -3}));
}

TEST_F(Vrm, TheLicenceIsSpeltOutAndRecorded) {
    const Metadata metadata = writer
                                  .clean(current(R"(,"meta":{"name":"Ai","authors":["A","B"],"version":"2",
        "licenseUrl":"https://vrm.dev/licenses/1.0/","allowRedistribution":true})"))
                                  ->metadata();
    EXPECT_EQ(metadata.name, "Ai");
    EXPECT_EQ(metadata.credits, "Authors: A, B");
    for (const char* line : {"Licence: https://vrm.dev/licenses/1.0/\n", "Redistribution: allowed\n",
                             "Excessively violent use: not allowed\n", "Modification: prohibited"}) {
        EXPECT_NE(metadata.terms.find(line), std::string::npos) << metadata.terms;
    }
    ASSERT_EQ(metadata.records.size(), 6U);
    EXPECT_EQ(metadata.records[3].key, "vrm.version");
    EXPECT_EQ(metadata.records[3].value, "2");
    EXPECT_EQ(writer.clean(legacy(R"(,"meta":{"licenseName":"CC0","commercialUssageName":"Allow"})"))->metadata().terms,
              "Licence: CC0\nCommercial use: Allow");
}

TEST_F(Vrm, FirstPersonFlagsNameNodesOrMeshes) {
    const auto flag = [&](const std::string& text) { return writer.clean(text)->mesh().sections.at(1).seen_by; };
    EXPECT_EQ(flag(current()), SeenBy::automatic);
    EXPECT_EQ(flag(current(R"(,"firstPerson":{"meshAnnotations":[{"node":0,"type":"thirdPersonOnly"}]})")),
              SeenBy::others);
    EXPECT_EQ(flag(legacy(R"(,"firstPerson":{"meshAnnotations":[{"mesh":0,"firstPersonFlag":"FirstPersonOnly"}]})")),
              SeenBy::self);
}

TEST_F(Vrm, ExpressionsAreClampedAndAddUp) {
    nodes[0] += R"(,"weights":[0.3,0.4])";
    const ModelPtr model = writer.clean(current(R"(,"expressions":{
        "preset":{"happy":{"morphTargetBinds":[{"node":0,"index":0,"weight":0.8}]}},
        "custom":{"grin":{"isBinary":true,"morphTargetBinds":[{"node":0,"index":0,"weight":0.5}]}}})"));
    EXPECT_EQ(model->morphs().at(2).role, MorphRole::happy);
    EXPECT_TRUE(near(targets(model, {}), {0, 0.4F}));
    EXPECT_TRUE(near(targets(model, {{"happy", 0.5F}, {"grin", 0.5F}}), {0.4F, 0.4F}));
    EXPECT_TRUE(near(targets(model, {{"happy", 3.0F}, {"grin", 0.6F}}), {1.3F, 0.4F}));
    EXPECT_TRUE(near(targets(model, {{"happy", -1.0F}}), {0, 0.4F}));
}

TEST_F(Vrm, OverridesBlendAndBlockTheirKind) {
    const ModelPtr model = writer.clean(current(R"(,"expressions":{"preset":{
        "aa":{"isBinary":true,"morphTargetBinds":[{"node":0,"index":0,"weight":1}]},
        "blinkRight":{"morphTargetBinds":[{"node":0,"index":1,"weight":1}]},
        "happy":{"overrideBlink":"blend"},"sad":{"overrideBlink":"blend","overrideMouth":"blend"},
        "angry":{"overrideBlink":"block","overrideMouth":"none"},"relaxed":{"isBinary":true,"overrideBlink":"blend"}}})"));
    const auto with = [&](const char* name, float weight, float happy = 0.0F) {
        return targets(model, {{"aa", 1.0F}, {"blinkRight", 0.8F}, {"happy", happy}, {name, weight}});
    };
    EXPECT_TRUE(near(with("happy", 0.25F), {1, 0.6F}));
    EXPECT_TRUE(near(with("sad", 0.25F, 0.25F), {0, 0.4F}));
    EXPECT_TRUE(near(with("sad", 0.75F, 0.75F), {0, 0}));
    EXPECT_TRUE(near(with("angry", 0.01F), {1, 0}));
    EXPECT_TRUE(near(with("relaxed", 0.4F), {1, 0.8F}));
    EXPECT_TRUE(near(with("relaxed", 0.6F), {1, 0}));
}

TEST_F(Vrm, MaterialBindsLeadFromTheMaterialsValueToTheirOwn) {
    materials = R"({},{"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,1],"baseColorTexture":{"index":0,
        "extensions":{"KHR_texture_transform":{"offset":[0.1,0.2],"scale":[2,4]}}}}})";
    const ModelPtr model = writer.clean(current(R"(,"expressions":{"preset":{"angry":{
        "materialColorBinds":[{"material":1,"type":"color","targetValue":[0,0.5,1,0]},
                              {"material":1,"type":"outlineColor","targetValue":[1,0,0,0]}],
        "textureTransformBinds":[{"material":1,"offset":[0.5,0],"scale":[4,2]}]}}})"));
    const MaterialValues values = show(model, {{"angry", 0.25F}}).materials.at(1).values;
    EXPECT_TRUE(near(values.base_color, {0.75F, 0.5F, 0.25F, 0.75F}));
    EXPECT_TRUE(near(values.outline_color, {0.25F, 0, 0, 1}));
    // A quarter of the way, the map's scale is (2.5, 3.5) and its offset (0.2, 0.15).
    EXPECT_TRUE(near(glm::vec2{2, 4} * values.uv_scale, {2.5F, 3.5F}));
    EXPECT_TRUE(near(glm::vec2{0.1F, 0.2F} * values.uv_scale + values.uv_offset, {0.2F, 0.15F}));
}

TEST_F(Vrm, LegacyExpressionsNameMeshesAndCountInPercent) {
    nodes[5] += R"(,"mesh":0)";
    const ModelPtr model = writer.clean(legacy(R"(,"blendShapeMaster":{"blendShapeGroups":[
        {"name":"Joy","presetName":"joy","binds":[{"mesh":0,"index":1,"weight":50}],"materialValues":[
         {"materialName":"cloth","propertyName":"_Color","targetValue":[0.5,0,1,0.5]},
         {"materialName":"cloth","propertyName":"_MainTex_ST_T","targetValue":[9,0.5,9,0.125]}]}]})"));
    EXPECT_EQ(model->morphs().back().second_name, "Joy");
    const FrameData frame = show(model, {{"happy", 1.0F}});
    EXPECT_EQ(frame.morph_weights[1], 0.5F);
    EXPECT_EQ(frame.morph_weights[3], 0.5F);
    const MaterialValues& values = frame.materials.at(1).values;
    EXPECT_TRUE(near(values.base_color, {0.21404F, 0, 1, 0.5F}));
    EXPECT_TRUE(near(glm::vec4{values.uv_scale, values.uv_offset}, {1, 0.5F, 0, 0.375F}));
}

TEST_F(Vrm, FaultyExpressionsKeepWhatTheyCan) {
    const Result<ModelPtr> model = writer.read(current(R"(,"expressions":{"preset":{"smirk":{},
        "blink":{"overrideBlink":"block","materialColorBinds":[{"material":7,"type":"color"}],"morphTargetBinds":[
        {"node":0,"index":2,"weight":1},{"node":1,"index":0,"weight":1},{"node":0,"index":1,"weight":1}]}}})"));
    EXPECT_TRUE(warns_with(model, Code::malformed, "preset.smirk"));
    EXPECT_TRUE(warns_with(model, Code::malformed, "own kind"));
    EXPECT_TRUE(warns_with(model, Code::invalid_index, "morphTargetBinds[0].index"));
    EXPECT_TRUE(warns_with(model, Code::invalid_index, "morphTargetBinds[1].index"));
    EXPECT_TRUE(warns_with(model, Code::invalid_index, "materialColorBinds[0].material"));
    EXPECT_EQ(must(model)->morphs()[1].name, "face.blink");
    EXPECT_TRUE(near(targets(must(model), {{"blink", 0.5F}}), {0, 0.5F}));

    const Result<ModelPtr> old = writer.read(legacy(R"(,"blendShapeMaster":{"blendShapeGroups":[
        {"presetName":"a","binds":[{"mesh":-1}],"materialValues":[{"materialName":"gone"}]},{"name":"A2","presetName":"a"}]})"));
    EXPECT_TRUE(warns_with(old, Code::invalid_index, "binds[0].mesh"));
    EXPECT_TRUE(warns_with(old, Code::invalid_index, "materialName"));
    EXPECT_TRUE(warns_with(old, Code::malformed, "used twice"));
    EXPECT_EQ(must(old)->morphs().back().name, "A2");
}

TEST_F(Vrm, BothVersionsOfMToonGiveTheSameToonValues) {
    const ModelPtr old = writer.clean(legacy(R"(,"materialProperties":[{"shader":"VRM/MToon",
        "floatProperties":{"_BlendMode":3,"_CullMode":0,"_ShadeShift":-0.2,"_ShadeToony":0.5,"_RimFresnelPower":3,
                           "_RimLift":0.25,"_OutlineWidthMode":2,"_OutlineWidth":1},
        "vectorProperties":{"_ShadeColor":[0.5,0,1,1],"_RimColor":[0,1,0,1]},
        "textureProperties":{"_MainTex":1,"_SphereAdd":0}},{"shader":"VRM/UnlitCutout"}])"));
    EXPECT_EQ(old->materials()[1].shading, Shading::unlit);
    EXPECT_EQ(old->materials()[1].alpha_mode, AlphaMode::mask);
    // There the light rises between the cosines -0.2 and 0.4.
    materials = R"({"alphaMode":"BLEND","doubleSided":true,"extensions":{"KHR_materials_unlit":{},
        "VRMC_materials_mtoon":{"transparentWithZWrite":true,"shadingShiftFactor":-0.1,"shadingToonyFactor":0.7,
        "shadeColorFactor":[0.21404,0,1],"shadeMultiplyTexture":{"index":1},"matcapTexture":{"index":0},
        "parametricRimColorFactor":[0,1,0],"parametricRimFresnelPowerFactor":3,"parametricRimLiftFactor":0.25,
        "outlineWidthMode":"screenCoordinates","outlineWidthFactor":0.005}}},{})";
    for (const ModelPtr& model : {old, writer.clean(current())}) {
        const Material& material = model->materials()[0];
        const ToonValues& toon = material.toon;
        EXPECT_EQ(material.shading, Shading::toon);
        EXPECT_EQ(material.alpha_mode, AlphaMode::ordered_blend);
        EXPECT_TRUE(material.double_sided && toon.shade_replaces_base && toon.outline && toon.outline_on_screen);
        EXPECT_TRUE(near(glm::vec4{toon.shade_shift, toon.shade_hardness, toon.rim_power, toon.rim_lift},
                         {-0.1F, 0.7F, 3, 0.25F}));
        EXPECT_TRUE(near(material.values.shade_color, {0.21404F, 0, 1}));
        EXPECT_TRUE(near(glm::vec4{material.values.rim_color, material.values.outline_width}, {0, 1, 0, 0.005F}));
        EXPECT_EQ(toon.shade_map.texture, TextureIndex{1});
        EXPECT_EQ(toon.sphere_map.texture, TextureIndex{0});
        EXPECT_EQ(toon.sphere_mode, SphereMode::add);
    }
}

TEST_F(Vrm, SectionsFollowTheRenderQueueWithTheirTriangles) {
    nodes[5] += R"(,"mesh":0)";
    materials =
        R"({"alphaMode":"BLEND"},{"alphaMode":"BLEND","extensions":{"VRMC_materials_mtoon":{"renderQueueOffsetNumber":-1}}})";
    for (const std::string& text : {current(), legacy(R"(,"materialProperties":[{"shader":"VRM/UnlitTransparent",
             "renderQueue":3001},{"shader":"VRM/UnlitTransparent","renderQueue":-1}])")}) {
        const ModelPtr model = writer.clean(text);
        const std::vector<Section>& sections = model->mesh().sections;
        EXPECT_EQ(sections.at(1).material, MaterialIndex{1});
        EXPECT_EQ(sections.at(2).material, MaterialIndex{0});
        EXPECT_EQ(source_triangles(*model), (std::vector<VertexIndex>{0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5}));
    }
}

TEST_F(Vrm, WhatMToonIgnoresOrSinewDoesNotPlayIsNamed) {
    const Result<ModelPtr> model =
        writer.read(one_primitive(R"({"attributes":{"POSITION":0,"COLOR_0":0},"material":0})") +
                    R"(,"extensionsUsed":["VRMC_materials_mtoon"],"materials":[{"extensions":{"VRMC_materials_mtoon":{
        "uvAnimationScrollYSpeedFactor":1,"shadingShiftTexture":{"index":0}}}}])");
    EXPECT_TRUE(warns_with(model, Code::unsupported, "UV animation"));
    EXPECT_TRUE(warns_with(model, Code::unsupported, "shadingShiftTexture"));
    EXPECT_TRUE(warns_with(model, Code::unsupported, "3 vertices lose their colour"));
    EXPECT_EQ(must(model)->mesh().vertices.colors.at(0), glm::vec4{1.0F});
}

TEST_F(Vrm, ChangedNumbersAndCutsGiveAModelOrALocatedError) {
    nodes[6] +=
        R"(,"extensions":{"VRMC_node_constraint":{"constraint":{"roll":{"source":2,"rollAxis":"X","weight":1}}}})";
    writer.accessor("SCALAR", {0, 1, 2});
    writer.accessor("VEC4", {0, 0, 0, 1, 0.6F, 0, 0, 0.8F, 0, 1, 0, 0});
    more_members = R"(,"animations":[{"samplers":[{"input":2,"output":3},{"input":2,"output":0}],"channels":[
        {"sampler":0,"target":{"node":2,"path":"rotation"}},{"sampler":1,"target":{"node":1,"path":"translation"}}]}])";
    const std::array samples{
        current(
            R"(,"lookAt":{},"expressions":{"preset":{"aa":{"morphTargetBinds":[{"node":0,"index":1,"weight":1}]}}})",
            R"(,"VRMC_springBone":{"colliders":[{"node":2,"shape":{"sphere":{"radius":1}}}],"colliderGroups":[{"colliders":[0]}],
                "springs":[{"center":1,"colliderGroups":[0],"joints":[{"node":3,"dragForce":1},{"node":4},{"node":5}]}]})"),
        legacy(
            R"(,"firstPerson":{"firstPersonBone":2},"secondaryAnimation":{"boneGroups":[{"bones":[3,6],"colliderGroups":[0]}],
               "colliderGroups":[{"node":1,"colliders":[{"radius":1}]}]},
               "blendShapeMaster":{"blendShapeGroups":[{"binds":[{"mesh":0,"index":1}]}]})"),
        motion(R"(,"lookAt":{"node":2},"expressions":{"preset":{"aa":{"node":1}}})")};
    std::mt19937 random{4};
    for (const std::string& sample : samples) {
        const std::string good = writer.glb(sample);
        int loaded = 0;
        for (int round = 0; round < 300; ++round) {
            std::string text = sample;
            for (int change = 0; change < 3; ++change) {
                const std::size_t digit = text.find_first_of("0123456789", random() % text.size());
                text[digit == std::string::npos ? text.find('0') : digit] = static_cast<char>('0' + random() % 10);
            }
            const Result<ModelPtr> model = writer.read(text);
            loaded += model ? 1 : 0;
            ASSERT_TRUE(model || (!model.error().place.empty() && model.error().code != Code::invalid_rig &&
                                  model.error().code != Code::cycle))
                << model.error().message();
        }
        EXPECT_GT(loaded, 100);
        for (std::size_t length = 0; length < good.size(); ++length) {
            ASSERT_FALSE(read_gltf(bytes_of(good).first(length))) << length;
        }
    }
}

}  // namespace
}  // namespace sinew::test
