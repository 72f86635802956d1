#include "tests/mmd/pmd_writer.hpp"
#include "tests/mmd/reading.hpp"

namespace sinew::test::pmd {
namespace {

Result<ModelPtr> read(const File& file, const FileSource* files = nullptr) {
    return read_pmd(bytes_of(file.bytes()), {.files = files, .metres_per_unit = 2.0F});
}

/// Each has a material of three indices.
File with_materials(const Records& materials) {
    File file{.materials = materials};
    file.indices.resize(3 * materials.size(), pack(Short{0}));
    return file;
}

std::string path_of(const Model& model, const TextureMap& map) {
    return map.texture.valid() ? model.textures()[map.texture].path : "";
}

TEST(Pmd, VerticesAreMirroredAndWeightedInPercent) {
    const ModelPtr model = must(read({}));
    const Vertices& vertices = model->mesh().vertices;
    const VertexIndex first = vertex_of(*model, 0);
    EXPECT_TRUE(near(vertices.positions[first], {2, 4, -6}));
    EXPECT_TRUE(near(vertices.normals[first], {0.6F, 0, -0.8F}));
    EXPECT_TRUE(near(vertices.uvs[first], {0.25F, 1.5F}));
    Weights weights = weights_of(*model, 0);
    std::sort(weights.begin(), weights.end());
    EXPECT_EQ(weights, (Weights{{1, 0.25F}, {2, 0.75F}}));
    EXPECT_EQ(weights_of(*model, 1), (Weights{{3, 1.0F}}));
    EXPECT_EQ(weights_of(*model, 2), (Weights{{2, 1.0F}}));
    EXPECT_EQ(vertices.outline_scales[first], 1);
    EXPECT_EQ(vertices.outline_scales[vertex_of(*model, 1)], 0);
    EXPECT_EQ(model->mesh().indices, (std::vector{vertex_of(*model, 2), vertex_of(*model, 1), first}));
}

TEST(Pmd, AlphaDecidesSidesAndShadows) {
    const ModelPtr model =
        must(read(with_materials({material(""), material("", 255, 0.99F), material("", 255, 0.98F)})));
    const std::vector<Material>& materials = model->materials();
    EXPECT_TRUE(near(materials[0].values.base_color, {1, 2, 3, 1}));
    EXPECT_EQ(materials[0].values.specular_power, 4);
    EXPECT_TRUE(near(materials[0].values.specular, {5, 6, 7}));
    EXPECT_TRUE(near(materials[0].values.ambient, {8, 9, 10}));
    EXPECT_TRUE(materials[0].toon.outline && !materials[1].toon.outline);
    EXPECT_TRUE(!materials[0].double_sided && materials[1].double_sided);
    EXPECT_TRUE(materials[1].receives_shadow && !materials[2].receives_shadow && !materials[2].casts_shadow);
    EXPECT_TRUE(model->textures().empty());
}

TEST(Pmd, APathHoldsATextureASphereMapOrBoth) {
    for (const auto& [paths, base, sphere, mode] :
         {std::tuple{"a.bmp", "a.bmp", "", SphereMode::multiply},
          {"a.bmp*b.sph", "a.bmp", "b.sph", SphereMode::multiply},
          {"a.bmp * b.bmp", "a.bmp", "b.bmp", SphereMode::multiply},
          {"B.SPA", "", "B.SPA", SphereMode::add},
          {"*b.spa", "", "b.spa", SphereMode::add},
          {"b.spa*a.bmp", "a.bmp", "b.spa", SphereMode::add},
          {"twenty_byte_name.bmp", "twenty_byte_name.bmp", "", SphereMode::multiply}}) {
        const ModelPtr model = must(read(with_materials({material(paths), material(paths)})));
        const Material& second = model->materials()[1];
        EXPECT_EQ(path_of(*model, second.base_map), base);
        EXPECT_EQ(path_of(*model, second.toon.sphere_map), sphere);
        EXPECT_EQ(second.toon.sphere_mode, mode) << paths;
        EXPECT_EQ(second.base_map.texture, model->materials()[0].base_map.texture);
    }
}

TEST(Pmd, AToonIsAStockRampUnlessTheModelBringsItsOwn) {
    struct Folder : FileSource {
        [[nodiscard]] Result<Bytes> read(std::string_view /*path*/, std::uint64_t /*most*/) const override {
            return Bytes{};
        }
        [[nodiscard]] bool contains(std::string_view path) const override { return path == "toon01.bmp"; }
    } const folder;
    File file = with_materials({material("", 0), material("", 1), material("", 2), material("", 3), material("", 4)});
    const auto toons = [&](const FileSource* files) {
        const ModelPtr model = must(read(file, files));
        Records found;
        for (const Material& one : model->materials()) {
            found.push_back(std::to_string(one.toon.stock_ramp) + path_of(*model, one.toon.ramp));
        }
        return found;
    };
    EXPECT_EQ(toons(nullptr), (Records{"1", "0own.bmp", "7", "0", "0"}));
    EXPECT_EQ(toons(&folder), (Records{"0toon01.bmp", "0own.bmp", "7", "0", "0"}));
    file.extensions = 1;
    EXPECT_EQ(toons(nullptr), (Records{"1", "2", "3", "4", "5"}));
}

TEST(Pmd, BoneTypesBecomeRules) {
    const ModelPtr model = must(read({}));
    const Rig& rig = model->rig();
    EXPECT_TRUE(near(model->skeleton()[BoneIndex{1}].rest.translation, {2, 18, -4}));
    ASSERT_EQ(rig.inheritances.size(), 2U);
    const auto summary = [](const Inheritance& rule) {
        return std::tuple{rule.bone.value(), rule.source.value(), rule.rotation, rule.translation, rule.turn.layer};
    };
    EXPECT_EQ(summary(rig.inheritances[0]), std::tuple(5U, 2U, 1.0F, 0.0F, 2));
    EXPECT_EQ(summary(rig.inheritances[1]), std::tuple(7U, 6U, -0.5F, 0.0F, 0));
    ASSERT_EQ(rig.fixed_axes.size(), 1U);
    EXPECT_TRUE(near(rig.fixed_axes[0].axis, {0, 0.6F, 0.8F}));
}

TEST(Pmd, OnlyKneesAreLimitedAndStepsAreFourfold) {
    const ModelPtr model = must(read({}));
    const IkChain& chain = model->rig().ik_chains.at(0);
    EXPECT_EQ(chain.name, "goal");
    EXPECT_EQ(chain.iterations, 40U);
    ASSERT_EQ(chain.links.size(), 2U);
    EXPECT_EQ(chain.links[0].max_step, 0.5F);
    const AngleLimits limits = chain.links[0].limits.value_or(AngleLimits{});
    EXPECT_TRUE(near(limits.min, {0.0087266F, 0, 0}));
    EXPECT_TRUE(near(limits.max, {3.1415927F, 0, 0}));
    EXPECT_FALSE(chain.links[1].limits);
}

TEST(Pmd, ChainsKeepTheOrderOfTheListAndFollowersComeAfterAll) {
    File file;
    file.bones.push_back(bone("below", 9, {}, 9, 1, 100));
    file.bones.push_back(bone("late goal", 5, {}, 2));
    file.chains = {ik(9, 3, 2), ik(4, 3, 1), ik(4, 2, 1)};
    const ModelPtr model = must(read(file));
    std::vector<std::pair<std::uint32_t, int>> turns;
    for (const IkChain& chain : model->rig().ik_chains) {
        turns.emplace_back(chain.goal.value(), chain.turn.layer);
    }
    for (const Inheritance& rule : model->rig().inheritances) {
        turns.emplace_back(rule.bone.value(), rule.turn.layer);
    }
    EXPECT_EQ(turns, (decltype(turns){{4, 2}, {4, 2}, {9, 1}, {5, 3}, {7, 0}, {8, 3}}));
}

TEST(Pmd, MorphsGoThroughTheBaseWhichIsNotOne) {
    const ModelPtr model = must(read({}));
    ASSERT_EQ(model->morphs().size(), 1U);
    const Morph& smile = model->morphs()[0];
    ASSERT_EQ(smile.positions.size(), 1U);
    EXPECT_EQ(smile.positions[0].vertex, vertex_of(*model, 0));
    EXPECT_TRUE(near(smile.positions[0].offset, {2, 4, -6}));
}

TEST(Pmd, KeepsNamesInBothLanguagesAndTheDisplayLists) {
    const ModelPtr model = must(read({}));
    const Metadata& about = model->metadata();
    EXPECT_EQ((Records{about.name, about.second_name, about.comment, about.second_comment}),
              (Records{"足", "Leg", "about", "About"}));
    EXPECT_EQ(model->skeleton()[model->find_bone("左ひざ")].second_name, "en2");
    EXPECT_EQ(model->morphs()[0].second_name, "en8");
    ASSERT_EQ(about.display_groups.size(), 2U);
    EXPECT_TRUE(about.display_groups[0].morphs == std::vector{MorphIndex{0}});
    EXPECT_TRUE(about.display_groups[1].bones == std::vector{BoneIndex{4}});
    EXPECT_EQ(about.display_groups[1].name + about.display_groups[1].second_name, "IKGoals");
    EXPECT_EQ(must(read({.has_english = false}))->rig().joints.size(), 1U);
}

TEST(Pmd, BodiesAreRelativeToTheirBonesAndJointsAreNot) {
    const ModelPtr model = must(read({.bodies = {body(1), body(none)}}));
    const Rig& rig = model->rig();
    EXPECT_TRUE(near(rig.bodies.at(0).rest.position, {10, 30, -16}));
    EXPECT_TRUE(near(rig.bodies.at(1).rest.position, {8, 12, -12}));
    EXPECT_TRUE(near(rig.bodies[0].size, {2, 4, 6}));
    EXPECT_EQ(rig.bodies[0].mode, BodyMode::drives_bone);
    EXPECT_TRUE(near(rig.joints.at(0).rest.position, {2, 4, -6}));
    EXPECT_EQ(rig.physics.units_per_metre, 0.5F);
}

TEST(Pmd, RepairsAndSaysSo) {
    const auto expect_repair = [](Records File::*section, std::size_t index, const std::string& record, Code code,
                                  const char* words) {
        File file;
        (file.*section).at(index) = record;
        const Result<ModelPtr> model = read(file);
        EXPECT_TRUE(model) << words;
        EXPECT_TRUE(warns_with(model, code, words));
    };
    expect_repair(&File::vertices, 0, vertex({}, 1, 2, 101), Code::invalid_weights, "vertex 0");
    expect_repair(&File::vertices, 0, vertex({}, 1, 99, 50), Code::invalid_index, "vertex 0");
    expect_repair(&File::materials, 0, material("", 10), Code::invalid_index, "its toon is 10");
    expect_repair(&File::bones, 0, bone("root", 3, {}), Code::cycle, "its parent");
    expect_repair(&File::bones, 5, bone("a", 0, {}, 5, 0, 99), Code::invalid_index, "append source is 99");
    expect_repair(&File::bones, 6, bone("a", 0, {}, 8, 0), Code::invalid_number, "fixed axis");
    expect_repair(&File::bones, 6, bone("a", 0, {}, 8, 99), Code::invalid_index, "tail is 99");
    expect_repair(&File::bones, 7, bone("nineteen_bytes_long\x93\xAA", 0, {}), Code::invalid_text, "cut inside");
    expect_repair(&File::chains, 0, ik(99, 3, 2), Code::invalid_index, "IK bone is 99");
    expect_repair(&File::chains, 0, ik(4, 3, 99), Code::invalid_index, "IK link is 99");
    expect_repair(&File::morphs, 1, morph("a", pack(2, glm::vec3{})), Code::invalid_index, "morph 0");
    expect_repair(&File::shown_morphs, 0, pack(Short{2}), Code::invalid_index, "its morph");
    expect_repair(&File::shown_bones, 0, pack(Short{4}, Byte{2}), Code::invalid_index, "display entry 0");
    expect_repair(&File::joints, 0, joint(0, -1), Code::invalid_index, "second body");
}

}  // namespace
}  // namespace sinew::test::pmd
