// The sample character, as a PMX and as a GLB, in her garments of other formats.

#include "tests/outfits/dressed.hpp"

#include <sinew/readers/definitions/outfit.hpp>
#include <sinew/runtime/physics/bullet.hpp>

namespace sinew::test {
namespace {

constexpr double frame_seconds = 1.0 / 60.0;

float distance_to_segment(const glm::vec3& point, const glm::vec3& start, const glm::vec3& end) {
    const glm::vec3 span = end - start;
    const float along = std::clamp(glm::dot(point - start, span) / glm::dot(span, span), 0.0F, 1.0F);
    return glm::distance(point, start + along * span);
}

/// How near the points come to the line of a thigh or a shin.
float clearance(const Instance& body, const std::vector<glm::vec3>& points) {
    float nearest = 1.0F;
    for (const std::string side : {".L", ".R"}) {
        const glm::vec3 hip = joint(body, "upper_leg" + side);
        const glm::vec3 knee = joint(body, "lower_leg" + side);
        const glm::vec3 ankle = joint(body, "foot" + side);
        for (const glm::vec3& point : points) {
            nearest =
                std::min({nearest, distance_to_segment(point, hip, knee), distance_to_segment(point, knee, ankle)});
        }
    }
    return nearest;
}

std::vector<glm::vec3> vertices_of(const Instance& instance, const PieceMap& piece) {
    const std::vector<glm::vec3> all = positions_of(instance);
    std::vector<glm::vec3> own(piece.vertices.size());
    std::ranges::transform(piece.vertices, own.begin(), [&](VertexIndex vertex) { return all.at(vertex); });
    return own;
}

class DressedSample : public testing::TestWithParam<std::string> {
protected:
    /// Its one part is a file of examples/assets/garments.
    AssemblyPtr wearing(const Part& part) {
        garment = must(load_model(asset("garments/" + part.source), {.strict = true}));
        const std::vector<Source> sources{{"body", body}, {part.source, garment}};
        const Result<AssemblyPtr> assembly = assemble({.body = {.source = "body"}, .parts = {part}}, sources);
        for (const Diagnostic& warning : assembly.warnings()) {
            ADD_FAILURE() << warning.message();
        }
        return must(assembly);
    }

    [[nodiscard]] Instance running(const ModelPtr& model, bool springs = true) const {
        Instance instance{model, {.physics = bullet_physics(), .springs = springs}};
        instance.play(run, {.loop = true});
        return instance;
    }

    ModelPtr body = sample_model(GetParam());
    ClipPtr run = sample_clip(GetParam(), "run");
    ModelPtr garment;
};
INSTANTIATE_TEST_SUITE_P(Each, DressedSample, testing::Values("pmx", "glb"),
                         [](const auto& format) { return format.param; });

TEST_P(DressedSample, SkirtSwingsAndKeepsOutOfHerLegs) {
    constexpr float leg_radius = 0.056F;  // The generator's, at the top of the thigh.
    const AssemblyPtr assembly = wearing({.source = "skirt.glb", .hides = {"hem"}});
    const PieceMap& skirt = assembly->pieces[1];
    Instance dressed = running(assembly->model);
    Instance stiff = running(assembly->model, /*springs=*/false);

    float swing = 0.0F;
    float nearest = 1.0F;
    float nearest_when_stiff = 1.0F;
    for (int frame = 0; frame < 80; ++frame) {
        dressed.update(frame_seconds);
        stiff.update(frame_seconds);
        swing = std::max(swing, glm::distance(joint(dressed, "skirt_7_4"), joint(stiff, "skirt_7_4")));
        nearest = std::min(nearest, clearance(dressed, vertices_of(dressed, skirt)));
        nearest_when_stiff = std::min(nearest_when_stiff, clearance(stiff, vertices_of(stiff, skirt)));
    }
    EXPECT_GT(swing, 0.05F);
    EXPECT_GT(nearest, leg_radius);
    EXPECT_LT(nearest_when_stiff, leg_radius);
    RecordProperty("swing_mm", std::to_string(swing * 1000.0F));
    RecordProperty("nearest_mm", std::to_string(nearest * 1000.0F));
}

TEST_P(DressedSample, HatRidesHerHeadAndSheMovesAsWithoutIt) {
    const RigidTransform offset{{0.0F, 0.245F, 0.015F}};
    const AssemblyPtr assembly = wearing({.source = "hat.bbmodel", .mount = Mount{.bone = "head", .offset = offset}});
    Instance dressed = running(assembly->model);
    Instance bare = running(body);
    const Instance hat{garment};
    for (int step = 0; step < 6; ++step) {
        dressed.update(7 * frame_seconds);
        bare.update(7 * frame_seconds);
        const std::vector<glm::vec3> actual = positions_of(dressed);
        EXPECT_LT(worst_gap(actual, assembly->pieces[0], positions_of(bare)), fit_tolerance);
        EXPECT_LT(worst_gap(actual, assembly->pieces[1], carried_by(matrix(bare, "head"), offset, hat)), fit_tolerance);
    }
}

TEST_P(DressedSample, JacketReplacesHerTunicAndTakesHerShape) {
    const AssemblyPtr assembly = wearing({.source = "jacket.glb", .hides = {"tunic"}});
    const std::size_t tunic_corners = corners_of(*body, "tunic").size();
    ASSERT_GT(tunic_corners, 0U);
    EXPECT_EQ(assembly->model->mesh().indices.size(),
              body->mesh().indices.size() - tunic_corners + garment->mesh().indices.size());

    Instance dressed{assembly->model};
    dressed.overrides().set_morph(body->find_morph("strong"), 1.0F);
    dressed.evaluate();
    Instance jacket{garment};
    EXPECT_GT(worst_gap(positions_of(dressed), assembly->pieces[1], positions_of(jacket)), 0.01F);
    jacket.overrides().set_morph(garment->find_morph("strong"), 1.0F);
    jacket.evaluate();
    EXPECT_LT(worst_gap(positions_of(dressed), assembly->pieces[1], positions_of(jacket)), fit_tolerance);
}

TEST(SampleOutfitFiles, AssembleWithNoWarning) {
    for (const auto& [file, part_count] : {std::pair{"party.outfit.json", 2U}, {"wizard.outfit.json", 4U}}) {
        SCOPED_TRACE(file);
        const Outfit outfit = must(load_outfit(asset(file)));
        std::vector<Source> sources{{outfit.body.source, must(load_model(asset(outfit.body.source)))}};
        for (const Part& part : outfit.parts) {
            sources.push_back({part.source, must(load_model(asset(part.source)))});
        }
        const Result<AssemblyPtr> assembly = assemble(outfit, sources);
        ASSERT_TRUE(assembly) << assembly.error().message();
        EXPECT_TRUE(assembly.warnings().empty());
        EXPECT_EQ((*assembly)->pieces.size(), 1 + part_count);
        EXPECT_EQ((*assembly)->model->rig().springs.size(), 12U);
    }
}

}  // namespace
}  // namespace sinew::test
