#include "tests/assembly/pieces.hpp"

namespace sinew::test {
namespace {

using Heights = std::vector<float>;

/// Of each triangle's first corner, in draw order.
Heights heights(const Model& model) {
    Heights result;
    for (std::size_t corner = 0; corner < model.mesh().indices.size(); corner += 3) {
        result.push_back(model.mesh().vertices.positions[model.mesh().indices[corner]].y);
    }
    return result;
}

Result<AssemblyPtr> alone(const ModelBuilder& body, Outfit outfit = {}) {
    outfit.body.source = "body";
    return assemble(outfit, std::vector<Source>{{"body", must(body.build())}});
}

TEST(Hiding, EachKindOfRegionRemovesItsTrianglesVerticesAndOffsets) {
    ModelBuilder body = torso();
    body.materials = {{.name = "skin"}, {.name = "bone"}};
    body.mesh.sections[1].material = MaterialIndex{1};
    body.morphs.push_back({.name = "fat", .positions = {{0, z_axis}, {3, z_axis}, {6, x_axis}}});
    const std::vector<Region> regions{{.name = "gone", .sections = {"ribs"}},
                                      {.name = "gone", .materials = {"bone"}},
                                      {.name = "gone", .bones = {"chest"}, .min_weight = 1.0F},
                                      {.name = "gone", .triangles = {1}}};
    for (const Region& region : regions) {
        const AssemblyPtr dressed = must(alone(body, {.body = {.regions = {region}}, .hidden = {"gone"}}));
        const Model& model = *dressed->model;
        EXPECT_EQ(heights(model), (Heights{1, 2}));
        EXPECT_EQ(model.mesh().vertices.size(), 6U);
        EXPECT_EQ(dressed->pieces[0].vertices[3], no_vertex);
        ASSERT_EQ(model.morphs()[0].positions.size(), 2U);
        EXPECT_EQ(model.mesh().vertices.positions[model.morphs()[0].positions[1].vertex].y, 2.0F);
    }
    const Region upper{.name = "upper", .bones = {"chest"}, .with_descendants = true};
    EXPECT_EQ(heights(*must(alone(body, {.body = {.regions = {upper}}, .hidden = {"upper"}}))->model), Heights{1});
    EXPECT_EQ(heights(*must(alone(body, {.hidden = {"bone", "face"}}))->model), Heights{1});
    EXPECT_TRUE(fails_with(alone(body, {.hidden = {"fase"}}), Code::unknown_name, {"\"face\""}));
    EXPECT_TRUE(fails_with(alone(body, {.body = {.regions = {{.name = "far", .triangles = {3}}}}, .hidden = {"far"}}),
                           Code::invalid_index, {"region \"far\""}));
}

TEST(Hiding, KeepsAVertexThatAnotherTriangleUses) {
    ModelBuilder body = torso();
    body.mesh.indices[4] = 0;
    EXPECT_EQ(must(alone(body, {.hidden = {"belly"}}))->model->mesh().vertices.size(), 7U);
}

TEST(Hiding, APartHidesOnlyWhatIsBeneathIt) {
    const std::vector<Source> sources{{"torso", must(torso().build())}};
    Outfit outfit{{"torso"}, {{"torso", "shirt"}, {"torso", "coat"}, {"torso", "cape"}}};
    outfit.parts[1].hides = {"ribs", "wings"};
    outfit.hidden = {"face", "cape/belly"};
    const Result<AssemblyPtr> dressed = assemble(outfit, sources);
    EXPECT_TRUE(warns_with(dressed, Code::unknown_name, "wings"));
    EXPECT_EQ(heights(*must(dressed)->model), (Heights{1, 1, 2, 1, 1.5F, 2, 1.5F, 2}));
}

TEST(Hiding, ChosenSectionsLeaveTheOthersBonesAndMaterialsBehind) {
    ModelBuilder garment = spine();
    add_bone(garment, "tip", add_bone(garment, "hair", BoneIndex{2}));
    add_bone(garment, "skirt", BoneIndex{0});
    garment.materials = {{.name = "hair"}, {.name = "cloth"}};
    add_triangle(garment, "hair", 3, {0, 2, 0}, MaterialIndex{0});
    add_triangle(garment, "skirt", 5, {0, 0.9F, 0}, MaterialIndex{1});
    garment.rig.springs = {{"hair", {{BoneIndex{3}, y_axis}}}, {"skirt", {{BoneIndex{5}, y_axis}}}};
    const AssemblyPtr dressed = must(dress(torso(), garment, {.sections = {"skirt"}}));
    EXPECT_EQ(dressed->pieces[1].unmatched_bones, std::vector<std::string>{"skirt"});
    EXPECT_FALSE(dressed->model->find_material("hair").valid());
    ASSERT_EQ(dressed->model->rig().springs.size(), 1U);
    EXPECT_EQ(dressed->model->rig().springs[0].joints[0].bone, dressed->model->find_bone("skirt"));
}

/// A section for each digit, whose material has that number and alpha mode. Returns the draw ranges, each as the
/// places of its sections.
std::string ranges_of(std::string_view materials, const AssemblySettings& settings = {}) {
    ModelBuilder body = spine();
    for (const AlphaMode mode :
         {AlphaMode::opaque, AlphaMode::mask, AlphaMode::blend, AlphaMode::blend, AlphaMode::ordered_blend}) {
        body.materials.push_back({.alpha_mode = mode});
    }
    for (std::size_t place = 0; place < materials.size(); ++place) {
        add_triangle(body, "", 0, {0, place, 0}, MaterialIndex{static_cast<std::size_t>(materials[place] - '0')});
    }
    const ModelPtr model = must(alone(body, {.settings = settings}))->model;
    std::string text;
    for (const Section& section : model->mesh().sections) {
        text += text.empty() ? "" : " ";
        for (std::size_t corner = 0; corner < section.index_count; corner += 3) {
            text += std::to_string(static_cast<int>(heights(*model)[(section.first_index + corner) / 3]));
        }
    }
    return text;
}

TEST(Merging, JoinsSectionsOnlyWhereTheyDrawTheSame) {
    EXPECT_EQ(ranges_of("0101"), "02 13");
    EXPECT_EQ(ranges_of("0202"), "02 13");
    EXPECT_EQ(ranges_of("2232"), "01 2 3");
    EXPECT_EQ(ranges_of("040"), "0 1 2");
    EXPECT_EQ(ranges_of("42404"), "02 1 3 4");
    EXPECT_EQ(ranges_of("00", {.merge_sections = false}), "0 1");
}

TEST(Merging, KeepsApartWhatAClipSwitchesOrOnlyOthersSee) {
    ModelBuilder body = torso();
    EXPECT_EQ(must(alone(body))->model->mesh().sections.size(), 1U);
    body.clips = {clip_of({linear_channel("ribs", Property::section_visibility, {0}, {0})})};
    body.mesh.sections[2].seen_by = SeenBy::others;
    EXPECT_EQ(must(alone(body))->model->mesh().sections.size(), 3U);
}

TEST(Materials, AreClonedForEachPartWhileTexturesAreShared) {
    ModelBuilder builder = torso();
    builder.textures = {{.name = "unused"}, {.bytes = std::make_shared<const Bytes>(4)}};
    builder.materials.resize(1);
    builder.materials[0].name = "cloth";
    builder.materials[0].toon.rim_map.texture = TextureIndex{1};
    builder.materials[0].frames = {{TextureIndex{1}}};
    builder.mesh.sections[0].material = MaterialIndex{0};
    builder.morphs.push_back({.name = "fade", .materials = {{.values = MaterialValues::filled(-0.5F)}}});
    const std::vector<Source> sources{{"body", must(builder.build())}, {"belt", must(builder.build())}};
    const AssemblyPtr dressed =
        must(assemble({{"body"}, {{"belt", "upper", "", {"belly"}}, {"belt", "lower", "", {"belly"}}}}, sources));
    const Model& model = *dressed->model;
    const MaterialIndex upper = model.find_material("upper/cloth");
    const MaterialIndex lower = dressed->find_part("lower")->materials[0];
    EXPECT_EQ(model.textures().size(), 3U);
    EXPECT_EQ(model.textures()[2].bytes, builder.textures[1].bytes);
    EXPECT_EQ(model.materials()[upper].toon.rim_map.texture, TextureIndex{2});
    EXPECT_EQ(model.materials()[lower].frames[0].texture, TextureIndex{2});

    Instance instance{dressed->model};
    instance.overrides().set_morph(model.find_morph("upper/fade"), 1.0F);
    instance.evaluate();
    FrameData frame;
    instance.copy_frame(frame);
    EXPECT_EQ(frame.materials[upper].values.base_color.a, 0.5F);
    EXPECT_EQ(frame.materials[lower].values.base_color.a, 1.0F);
    EXPECT_EQ(frame.materials[0].values.base_color.a, 1.0F);
    EXPECT_EQ(sources[1].model->materials()[0].name, "cloth");
}

TEST(Vertices, AListThatOnlySomePiecesHaveIsFilledWithWhatChangesNothing) {
    ModelBuilder body = torso();
    ModelBuilder garment = torso();
    body.mesh.vertices.colors.assign(9, glm::vec4{0.5F});
    garment.mesh.vertices.outline_scales.assign(9, 2.0F);
    garment.mesh.vertices.extra_uvs.assign(1, std::vector(9, glm::vec4{3.0F}));
    const AssemblyPtr dressed = must(dress(body, garment));
    const Vertices& vertices = dressed->model->mesh().vertices;
    const VertexIndex of_body = dressed->pieces[0].vertices[8];
    const VertexIndex of_part = dressed->pieces[1].vertices[8];
    EXPECT_EQ((glm::vec2{vertices.colors[of_body].r, vertices.colors[of_part].r}), (glm::vec2{0.5F, 1}));
    EXPECT_EQ((glm::vec2{vertices.outline_scales[of_body], vertices.outline_scales[of_part]}), (glm::vec2{1, 2}));
    EXPECT_EQ((glm::vec2{vertices.extra_uvs[0][of_body].x, vertices.extra_uvs[0][of_part].x}), (glm::vec2{0, 3}));
}

TEST(Welding, JoinsNormalsBetweenPiecesAndNotWithinOne) {
    ModelBuilder body = spine();
    ModelBuilder garment = spine();
    add_triangle(body, "neck", 1, {0, 1.8F, 0});
    add_triangle(garment, "head", 2, {0, 1.8F, 0});
    add_triangle(garment, "ear", 2, {0, 3, 0});
    add_triangle(garment, "ear", 2, {0, 3, 0});
    const glm::vec3 tilted = turn(0.6F, x_axis) * z_axis;
    garment.mesh.vertices.normals.assign(6, tilted);
    garment.mesh.vertices.normals.resize(9, z_axis);
    for (const bool welds : {false, true}) {
        const AssemblyPtr dressed = must(dress(body, garment, {}, {.settings = {.weld_normals = welds}}));
        const std::vector<glm::vec3>& normals = dressed->model->mesh().vertices.normals;
        const glm::vec3 between = turn(0.3F, x_axis) * z_axis;
        EXPECT_TRUE(near(normals[dressed->pieces[0].vertices[0]], welds ? between : z_axis));
        EXPECT_TRUE(near(normals[dressed->pieces[1].vertices[0]], welds ? between : tilted));
        EXPECT_TRUE(near(normals[dressed->pieces[1].vertices[3]], tilted));
    }
}

/// "fat" moves the first vertex by `offset`, and the group "big" holds it.
ModelBuilder shaped(const glm::vec3& offset) {
    ModelBuilder builder = torso();
    builder.morphs.resize(3);
    builder.morphs[0] = {.name = "fat", .positions = {{0, offset}}, .role = MorphRole::blink};
    builder.morphs[1] = {.name = "big", .group = {{MorphIndex{0}, 0.5F}}};
    builder.morphs[2] = {.name = "tall", .positions = {{1, offset}}, .bones = {{BoneIndex{0}, y_axis}}};
    return builder;
}

TEST(Morphs, TheBodysDrivesThePartsOnceHoweverItIsReached) {
    const AssemblyPtr dressed = must(dress(shaped(x_axis), shaped(z_axis)));
    const std::vector<std::pair<std::string, glm::vec3>> cases{
        {"fat", {0, 1, 1}}, {"part/fat", {0, 1, 1}}, {"big", {0, 1, 0.5F}}, {"tall", {0, 2, 0}}};
    for (const auto& [name, expected] : cases) {
        Instance instance{dressed->model};
        instance.overrides().set_morph(dressed->model->find_morph(name), 1.0F);
        EXPECT_TRUE(near(part_vertex(*dressed, instance), expected)) << name;
    }
    Channel by_role = linear_channel("", Property::morph, {0}, {1});
    by_role.target.morph_role = MorphRole::blink;
    Instance instance{dressed->model};
    instance.play(clip_of({by_role}));
    EXPECT_TRUE(near(part_vertex(*dressed, instance), {0, 1, 1}));
}

TEST(Morphs, APartMaySetTheBodysAndKeepItsOwnApart) {
    const Result<AssemblyPtr> result =
        dress(shaped(x_axis), shaped(z_axis), {.body_morphs = {{"fat", 0.25F}, {"thin"}}, .joins_morphs = false});
    EXPECT_TRUE(warns_with(result, Code::unknown_name, "\"thin\""));
    Instance instance{must(result)->model};
    EXPECT_TRUE(near(part_vertex(**result, instance), {0, 1, 0}));
    EXPECT_EQ(instance.morph_weights()[0], 0.25F);
}

/// Sections named by their number, with vertices on up to three random bones and two random morphs.
ModelPtr random_model(Random& random, std::size_t section_count) {
    ModelBuilder builder{.bones = random.bones(30), .morphs = {{.name = "a"}, {.name = "b"}}};
    const auto influence = [&random] { return Influence{PaletteIndex{random.below(30)}, random.number(0.1F, 1.0F)}; };
    for (std::size_t section = 0; section < section_count; ++section) {
        builder.mesh.sections.push_back({std::to_string(section), {}, static_cast<std::uint32_t>(section * 9), 9});
        for (int corner = 0; corner < 9; ++corner) {
            const auto vertex = static_cast<VertexIndex>(builder.mesh.vertices.size());
            add_vertex(builder, random.vector(), {influence(), influence(), influence()});
            builder.mesh.vertices.blends.push_back(corner % 2 == 0 ? SkinBlend::linear : SkinBlend::dual_quaternion);
            builder.mesh.indices.push_back(random.below(4) == 0 ? static_cast<VertexIndex>(random.below(vertex + 1))
                                                                : vertex);
            builder.morphs[random.below(2)].positions.push_back({vertex, random.vector()});
        }
    }
    return must(builder.build());
}

std::vector<SkinnedVertex> skinned_in_pose(const ModelPtr& model, unsigned seed) {
    Random random{seed};
    Instance instance{model};
    for (std::size_t bone = 0; bone < 30; ++bone) {
        instance.overrides().set_local(BoneIndex{bone}, random.transform());
    }
    instance.overrides().set_morph(MorphIndex{0}, random.number());
    instance.overrides().set_morph(MorphIndex{1}, random.number());
    instance.evaluate();
    std::vector<SkinnedVertex> vertices(model->mesh().vertices.size());
    instance.skin(vertices);
    return vertices;
}

TEST(Assembling, AModelCutIntoPartsAndJoinedAgainSkinsAsItDid) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        Random random{seed};
        const std::vector<Source> sources{{"whole", random_model(random, 5)}};
        const Outfit outfit{{"whole", {"3"}}, {{"whole", "x", "", {"4", "0"}}, {"whole", "y", "", {"1", "2"}}}};
        const AssemblyPtr joined = must(assemble(outfit, sources));
        EXPECT_EQ(joined->model->mesh().indices.size(), 45U);
        EXPECT_EQ(joined->model->palette().size(), 30U);
        const std::vector<SkinnedVertex> expected = skinned_in_pose(sources[0].model, seed);
        const std::vector<SkinnedVertex> actual = skinned_in_pose(joined->model, seed);
        for (const PieceMap& piece : joined->pieces) {
            for (std::size_t vertex = 0; vertex < expected.size(); ++vertex) {
                EXPECT_TRUE(piece.vertices[vertex] == no_vertex ||
                            near(actual[piece.vertices[vertex]].position, expected[vertex].position, 1e-4F));
            }
        }
    }
}

TEST(Metadata, APartsTermsJoinTheBodys) {
    ModelBuilder body = torso();
    ModelBuilder garment = torso();
    body.metadata.terms = garment.metadata.credits = body.metadata.credits = "CC0";
    garment.metadata.terms = "No resale";
    const AssemblyPtr dressed = must(dress(body, garment));
    EXPECT_EQ(dressed->model->metadata().terms, "CC0\n\npart: No resale");
    EXPECT_EQ(dressed->model->metadata().credits, "CC0");
}

TEST(Vertices, APieceThatIsWhollyHiddenNeedsNoneOfItsLists) {
    ModelBuilder rich = torso();
    rich.mesh.vertices.extra_uvs.assign(2, std::vector(9, glm::vec4{1.0F}));
    rich.textures.resize(1);
    rich.materials.push_back({.base_map = {.texture = TextureIndex{0}, .uv_set = 2}});
    rich.morphs.push_back({.uvs = {{0, glm::vec4{1.0F}, 2}}});
    const Outfit no_body{.hidden = {"belly", "ribs", "face"}};
    const Outfit no_part{.hidden = {"part/belly", "part/ribs", "part/face"}};
    EXPECT_EQ(must(dress(rich, torso(), {}, no_body))->model->mesh().vertices.size(), 9U);
    EXPECT_EQ(must(dress(torso(), rich, {}, no_part))->model->mesh().vertices.size(), 9U);
    EXPECT_EQ(must(alone(rich, no_body))->model->mesh().vertices.size(), 0U);
}

TEST(Hiding, APartsSectionDoesNotTakeTheNameOfOneOfTheBodysThatIsGone) {
    EXPECT_FALSE(must(dress(torso(), torso(), {.hides = {"belly"}}))->model->find_section("belly").valid());
}

TEST(Morphs, ExpressionsOfOneRoleJoinWhateverTheirNamesAndKeepTheirOverrides) {
    const auto with_expression = [](const std::string& name) {
        ModelBuilder builder = torso();
        builder.morphs.resize(2);
        builder.morphs[0] = {.name = "close", .positions = {{0, z_axis}}};
        builder.morphs[1] = {.name = name, .group = {{MorphIndex{0}}}, .role = MorphRole::blink};
        return builder;
    };
    ModelBuilder lashes = with_expression("Blink");
    lashes.morphs.push_back({.name = "flutter", .positions = {{0, x_axis}}, .default_weight = 1.0F});
    lashes.morphs[1].overrides = {{MorphIndex{2}, MorphOverride::Mode::block}};
    const AssemblyPtr dressed = must(dress(with_expression("blink"), lashes));
    Channel by_role = linear_channel("", Property::morph, {0}, {1});
    by_role.target.morph_role = MorphRole::blink;
    Instance instance{dressed->model};
    EXPECT_TRUE(near(part_vertex(*dressed, instance), {1, 1, 0}));
    instance.play(clip_of({by_role}));
    EXPECT_TRUE(near(part_vertex(*dressed, instance), {0, 1, 1}));
}

}  // namespace
}  // namespace sinew::test
