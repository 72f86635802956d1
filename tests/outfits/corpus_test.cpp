// Outfits from published models. They need the corpus beside the project.

#include "tests/outfits/dressed.hpp"

#include <sinew/assembly/wardrobe.hpp>
#include <sinew/runtime/physics/bullet.hpp>

#include <filesystem>
#include <set>

namespace sinew::test {
namespace {

constexpr const char* witch = "gltf/modular-women/Witch.gltf";
constexpr const char* adventurer = "gltf/modular-women/Adventurer.gltf";
constexpr const char* witch_legs = "gltf/modular-women/witch_legs.glb";
constexpr const char* scifi_torso = "gltf/modular-women/scifi_torso.glb";
constexpr const char* knight = "gltf/kaykit/Knight.glb";
constexpr const char* gene = "mmd/gene/Gene_light.pmx";
constexpr const char* glasses = "mmd/glasses/glasses.pmx";

using Triangles = std::multiset<std::array<VertexIndex, 3>>;

Triangles triangles_of(const std::vector<VertexIndex>& corners) {
    Triangles triangles;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        triangles.insert({corners[first], corners[first + 1], corners[first + 2]});
    }
    return triangles;
}

/// The corners of the source's named sections, by their indices in the assembled model.
std::vector<VertexIndex> mapped_corners(const Model& source, const std::vector<std::string>& sections,
                                        const PieceMap& piece) {
    std::vector<VertexIndex> corners;
    for (const std::string& section : sections) {
        for (const VertexIndex corner : corners_of(source, section)) {
            corners.push_back(piece.vertices.at(corner));
        }
    }
    return corners;
}

/// The base colour of each material, with its morphs.
std::vector<glm::vec4> colors_of(const Instance& instance) {
    FrameData frame;
    instance.copy_frame(frame);
    std::vector<glm::vec4> colors(frame.materials.size());
    std::ranges::transform(frame.materials, colors.begin(),
                           [](const MaterialState& state) { return state.values.base_color; });
    return colors;
}

class CorpusOutfit : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(folder)) {
            GTEST_SKIP() << "the corpus is absent";
        }
    }

    /// Loads each file once.
    ModelPtr model(const std::string& file) {
        const auto known = std::ranges::find(sources, file, &Source::key);
        if (known != sources.end()) {
            return known->model;
        }
        ModelPtr loaded = must(load_model(folder + file));
        sources.push_back({file, loaded});
        return loaded;
    }

    AssemblyPtr assembled(const Outfit& outfit) {
        model(outfit.body.source);
        for (const Part& part : outfit.parts) {
            model(part.source);
        }
        return must(assemble(outfit, sources));
    }

    /// Plays the clip on the body alone, and lays each piece on its bones.
    float worst_gap_at(const Assembly& assembly, const Instance& dressed, const ClipPtr& clip, double seconds) {
        Instance bare{model(assembly.pieces[0].source)};
        bare.play(clip);
        bare.update(seconds);
        const std::vector<glm::vec3> actual = positions_of(dressed);
        float worst = 0.0F;
        for (const PieceMap& piece : assembly.pieces) {
            worst = std::max(worst, worst_gap(actual, piece, on_bones_of(bare, *model(piece.source))));
        }
        return worst;
    }

    void expect_fit_in_every_clip(const Outfit& outfit, std::size_t triangles) {
        const AssemblyPtr assembly = assembled(outfit);
        EXPECT_EQ(assembly->model->mesh().indices.size(), 3 * triangles);
        const std::vector<ClipPtr>& clips = model(outfit.body.source)->clips();
        ASSERT_EQ(clips.size(), 24U);
        float worst = 0.0F;
        for (const ClipPtr& clip : clips) {
            for (const float share : {0.0F, 0.27F, 0.61F, 0.93F}) {
                const auto seconds = static_cast<double>(share * clip->duration());
                Instance dressed{assembly->model};
                dressed.play(assembly->model->find_clip(clip->name()));
                dressed.update(seconds);
                const float gap = worst_gap_at(*assembly, dressed, clip, seconds);
                EXPECT_LT(gap, fit_tolerance) << clip->name() << " at " << seconds;
                worst = std::max(worst, gap);
            }
        }
        RecordProperty("worst_mm", std::to_string(worst * 1000.0F));
    }

    std::string folder = SINEW_SOURCE_DIR "/../shared/corpus/";
    std::vector<Source> sources;
};

// The counts of triangles and vertices are those of the files' accessors.

TEST_F(CorpusOutfit, WitchsHeadAndLegsFitTheAdventurerInEveryClip) {
    expect_fit_in_every_clip({.body = {.source = adventurer, .sections = {"Adventurer_Body"}},
                              .parts = {{.source = witch, .sections = {"Witch_Head"}}, {.source = witch_legs}}},
                             4066 + 2946 + 1144);
}

TEST_F(CorpusOutfit, SciFiTorsoFitsTheWitchInEveryClip) {
    expect_fit_in_every_clip({.body = {.source = witch}, .parts = {{.source = scifi_torso, .hides = {"Witch_Body"}}}},
                             6872 - 2782 + 3238);
}

TEST_F(CorpusOutfit, HidingTheWitchsLegsRemovesExactlyTheirTrianglesAndVertices) {
    const AssemblyPtr assembly = assembled({.body = {.source = witch}, .hidden = {"Witch_Legs"}});
    const Mesh& mesh = assembly->model->mesh();
    EXPECT_EQ(mesh.indices.size(), 3U * (6872 - 552));
    EXPECT_EQ(mesh.vertices.size(), 13884U - 1128U);

    const PieceMap& body = assembly->pieces[0];
    EXPECT_TRUE(triangles_of(mesh.indices) ==
                triangles_of(mapped_corners(*model(witch), {"Witch_Body", "Witch_Feet", "Witch_Head"}, body)));
    EXPECT_EQ(mapped_corners(*model(witch), {"Witch_Legs"}, body), std::vector(std::size_t{3} * 552, no_vertex));
    EXPECT_LT(worst_gap(positions_of(Instance{assembly->model}), body, positions_of(Instance{model(witch)})),
              fit_tolerance);
}

const RigidTransform on_genes_nose{{0.0F, -0.046F, -0.002F}};

Outfit gene_in_glasses() {
    return {.body = {.source = gene},
            .parts = {{.source = glasses, .mount = Mount{.bone = "頭", .offset = on_genes_nose}}}};
}

TEST_F(CorpusOutfit, GenesGlassesStayOnHerHeadThroughHerDanceWithPhysics) {
    const AssemblyPtr assembly = assembled(gene_in_glasses());
    const ClipPtr dance = must(load_clips(folder + "mmd/wavefile/wavefile_v2.vmd")).front();
    Instance dressed{assembly->model, {.physics = bullet_physics()}};
    Instance keyed{model(gene)};
    const Instance alone{model(glasses)};
    dressed.play(dance);
    keyed.play(dance);
    float swing = 0.0F;
    for (int frame = 0; frame < static_cast<int>(dance->duration() * 30.0F); ++frame) {
        dressed.update(1.0 / 30.0);
        keyed.advance(1.0 / 30.0);
        if (frame % 60 == 0) {
            keyed.evaluate();
            const std::vector<glm::vec3> actual = positions_of(dressed);
            const std::vector<glm::vec3> expected = carried_by(matrix(keyed, "頭"), on_genes_nose, alone);
            ASSERT_LT(worst_gap(actual, assembly->pieces[1], expected), fit_tolerance) << frame;
            swing = std::max(swing, worst_gap(actual, assembly->pieces[0], positions_of(keyed)));
        }
    }
    // Her hair and coat swing, and stay with her.
    EXPECT_GT(swing, 0.02F);
    EXPECT_LT(swing, 1.0F);
}

TEST_F(CorpusOutfit, EachMorphOfGenesGlassesDoesWhatItDoesAlone) {
    const AssemblyPtr assembly = assembled(gene_in_glasses());
    const PieceMap& part = assembly->pieces[1];
    const std::vector<glm::vec3> rest = positions_of(Instance{model(glasses)});
    const std::vector<glm::vec4> rest_colors = colors_of(Instance{model(glasses)});
    const std::vector<glm::vec4> her_colors = colors_of(Instance{model(gene)});
    int moving = 0;
    int tinting = 0;
    for (std::size_t morph = 0; morph < model(glasses)->morphs().size(); ++morph) {
        SCOPED_TRACE(model(glasses)->morphs()[morph].name);
        Instance alone{model(glasses)};
        alone.overrides().set_morph(MorphIndex{morph}, 0.7F);
        alone.evaluate();
        Instance dressed{assembly->model};
        dressed.overrides().set_morph(part.morphs.at(morph), 0.7F);
        dressed.evaluate();
        EXPECT_LT(worst_gap(positions_of(dressed), part, carried_by(matrix(dressed, "頭"), on_genes_nose, alone)),
                  fit_tolerance);
        moving += positions_of(alone) == rest ? 0 : 1;

        const std::vector<glm::vec4> expected = colors_of(alone);
        const std::vector<glm::vec4> actual = colors_of(dressed);
        for (std::size_t material = 0; material < expected.size(); ++material) {
            EXPECT_TRUE(near(actual.at(part.materials[material]), expected[material])) << material;
        }
        EXPECT_TRUE(std::equal(her_colors.begin(), her_colors.end(), actual.begin()));
        tinting += expected == rest_colors ? 0 : 1;
    }
    EXPECT_GT(moving, 10);
    EXPECT_GT(tinting, 0);
}

TEST_F(CorpusOutfit, KnightChangesWeaponAndShieldBySlot) {
    const std::vector<std::string> armour{"Knight_Head",    "Knight_Helmet",   "Knight_Cape",    "Knight_Body",
                                          "Knight_ArmLeft", "Knight_ArmRight", "Knight_LegLeft", "Knight_LegRight"};
    constexpr std::size_t armour_triangles = 4712;
    const ClipPtr run = model(knight)->find_clip("Running_A");
    Wardrobe wardrobe;
    ASSERT_TRUE(wardrobe.publish(knight, model(knight)));
    wardrobe.define("knight", {.body = {.source = knight, .sections = armour}});
    Wearer wearer{wardrobe};
    wearer.wear("knight");
    wearer.sync();
    ASSERT_NE(wearer.instance(), nullptr) << wearer.status().reason.message();
    wearer.instance()->play(run);

    struct Change {
        std::string slot;
        std::string section;
        std::size_t triangles_held;
    };
    for (const Change& change : {Change{"weapon", "1H_Sword", 300},
                                 {"shield", "Round_Shield", 300 + 284},
                                 {"shield", "Spike_Shield", 300 + 420},
                                 {"weapon", "2H_Sword", 412 + 420}}) {
        SCOPED_TRACE(change.section);
        wearer.equip(change.slot, {{.source = knight, .name = change.slot, .sections = {change.section}}});
        wearer.update(0.1);
        ASSERT_EQ(wearer.status().state, WearerStatus::State::worn) << wearer.status().reason.message();
        const Assembly& assembly = *wearer.assembly();
        EXPECT_EQ(assembly.model->mesh().indices.size(), 3 * (armour_triangles + change.triangles_held));
        EXPECT_TRUE(assembly.model->find_section(change.section).valid());
        EXPECT_LT(worst_gap_at(assembly, *wearer.instance(), run, wearer.clock()), fit_tolerance);
    }
}

}  // namespace
}  // namespace sinew::test
