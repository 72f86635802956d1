#include "tests/assembly/pieces.hpp"

#include <glm/ext/scalar_constants.hpp>

namespace sinew::test {
namespace {

constexpr float quarter = glm::pi<float>() / 2;

ModelBuilder vest() {
    ModelBuilder builder = spine();
    add_triangle(builder, "vest", 1, {0, 1.5F, 0.2F});
    return builder;
}

std::vector<BoneIndex> bones(std::initializer_list<std::size_t> indices) { return {indices.begin(), indices.end()}; }

TEST(Matching, SharedBonesBecomeTheBodysWhateverTheirOrder) {
    ModelBuilder garment;
    garment.bones = {{.name = "chest", .parent = BoneIndex{2}, .rest = {{0, 0.5F, 0}}},
                     {.name = "tie", .parent = BoneIndex{0}, .rest = {{0, 0, 0.2F}}},
                     {.name = "hips", .rest = {{0, 1, 0}}}};
    add_triangle(garment, "tie", 1, {0, 1.5F, 0.2F});
    const AssemblyPtr dressed = must(dress(torso(), garment));
    EXPECT_EQ(dressed->pieces[1].bones, bones({1, 3, 0}));
    EXPECT_EQ(dressed->pieces[1].unmatched_bones, std::vector<std::string>{"tie"});
    EXPECT_EQ(dressed->find_part("part"), &dressed->pieces[1]);
    EXPECT_EQ(dressed->find_part(""), nullptr);

    Instance instance{dressed->model};
    instance.overrides().set_rotation(BoneIndex{1}, turn(quarter, y_axis));
    EXPECT_TRUE(near(part_vertex(*dressed, instance), {0.2F, 1.5F, 0}));
}

TEST(Matching, IgnoresPrefixesSuffixesSeparatorsAndCaseOnlyIfAsked) {
    ModelBuilder garment = vest();
    garment.bones[0].name = "rig:Hips";
    garment.bones[1].name = "rig:Ch_est.001";
    garment.bones[2].name = "skull";
    EXPECT_TRUE(warns_with(dress(torso(), garment), Code::unknown_name, "none of its bones"));

    Part part;
    part.bones.names = {{"r", "RIG:"}, {".001"}, "_", true};
    EXPECT_EQ(must(dress(torso(), garment, part))->pieces[1].bones, bones({0, 1, 3}));
    part.bones.pairs = {{"skull", "head"}};
    EXPECT_EQ(must(dress(torso(), garment, part))->pieces[1].bones, bones({0, 1, 2}));
    part.bones.pairs = {{"skul", "head"}};
    EXPECT_TRUE(fails_with(dress(torso(), garment, part), Code::unknown_name, {"part \"part\"", "\"skull\""}));
}

TEST(Matching, ABoneThatIsKeptApartStaysReachableByItsPart) {
    Part part{.name = "hood"};
    part.bones.pairs = {{"head", ""}};
    const AssemblyPtr dressed = must(dress(torso(), vest(), part));
    EXPECT_EQ(dressed->model->find_bone("head"), BoneIndex{2});
    EXPECT_EQ(dressed->model->find_bone("hood/head"), BoneIndex{3});
}

TEST(Matching, ByRole) {
    ModelBuilder body = torso();
    ModelBuilder garment = vest();
    const std::array roles{BoneRole::hips, BoneRole::chest, BoneRole::head};
    for (std::size_t bone = 0; bone < roles.size(); ++bone) {
        body.bones[bone].role = garment.bones[bone].role = roles.at(bone);
        garment.bones[bone].name = std::to_string(bone);
    }
    Part part;
    part.bones.by = BoneMapping::By::role;
    EXPECT_EQ(must(dress(body, garment, part))->pieces[1].bones, bones({0, 1, 2}));
}

/// Its chest is 0.1 lower than the body's, with axes a quarter turn about y. A pin hangs 0.2 before it.
ModelBuilder misfit(std::size_t weighted) {
    ModelBuilder builder;
    const BoneIndex chest =
        add_bone(builder, "chest", add_bone(builder, "hips", {}, {0, 1, 0}), {0, 0.4F, 0}, turn(quarter, y_axis));
    add_bone(builder, "pin", chest, {-0.2F, 0, 0});
    add_triangle(builder, "vest", weighted, {0, 1.4F, 0.2F});
    builder.rig.anchors.push_back({"badge", chest, {{-0.2F, 0, 0}}});
    return builder;
}

TEST(Fitting, RefusesAnotherBindAndSaysHowFarOff) {
    ModelBuilder garment = vest();
    garment.bones[1].rest.translation.y = 0.75F;
    EXPECT_TRUE(fails_with(dress(torso(), garment), Code::incompatible_bind, {"bone \"chest\"", "by 0.25,"}));
    EXPECT_TRUE(dress(torso(), garment, {}, {.settings = {.bind_tolerance = 0.3F}}));
    EXPECT_TRUE(fails_with(dress(torso(), misfit(2)), Code::incompatible_bind, {"bone \"chest\""}));
}

TEST(Fitting, JudgesByBindsAndNotByRests) {
    ModelBuilder garment = must(vest().build())->edit();
    garment.bones[1].rest.rotation = turn(1.0F, x_axis);
    EXPECT_TRUE(dress(torso(), garment));
}

TEST(Fitting, EachRebindMovesVerticesOwnBonesAndAnchorsAlike) {
    const std::vector<std::pair<Rebind, glm::vec3>> cases{{Rebind::to_frames, {-0.2F, 1.5F, 0}},
                                                          {Rebind::to_joints, {0, 1.5F, 0.2F}},
                                                          {Rebind::in_place, {0, 1.4F, 0.2F}}};
    for (const auto& [rebind, at_rest] : cases) {
        for (const std::size_t weighted : {1U, 2U}) {
            const AssemblyPtr dressed = must(dress(torso(), misfit(weighted), {.bones = {.rebind = rebind}}));
            Instance instance{dressed->model};
            EXPECT_TRUE(near(part_vertex(*dressed, instance), at_rest));

            const glm::vec3 chest{0, 1.5F, 0};
            const glm::vec3 turned = chest + turn(0.7F, x_axis) * (at_rest - chest);
            instance.overrides().set_rotation(BoneIndex{1}, turn(0.7F, x_axis));
            EXPECT_TRUE(near(part_vertex(*dressed, instance), turned));
            EXPECT_TRUE(near(position_of(instance.world_matrix(dressed->model->find_anchor("badge"))), turned));
        }
    }
}

TEST(MotionRules, AnotherParentIsRefusedUnlessTheBodysIsAskedFor) {
    ModelBuilder garment = spine();
    garment.bones[2] = {.name = "head", .parent = BoneIndex{0}, .rest = {{0, 1, 0}}};
    add_triangle(garment, "hat", 2, {0, 2, 0});
    EXPECT_TRUE(fails_with(dress(torso(), garment), Code::conflicting_rules, {"\"head\"", "\"hips\"", "\"chest\""}));
    EXPECT_TRUE(warns_with(dress(torso(), garment, {.bones = {.takes_body_rules = true}}), Code::conflicting_rules));
}

TEST(MotionRules, AnAncestorCountsOnlyIfItIsWeightedOrMoves) {
    ModelBuilder garment = vest();
    garment.bones[1].parent = add_bone(garment, "helper", BoneIndex{0});
    garment.clips = {clip_of({linear_channel("helper", Property::translation, {0, 1}, {0, 0, 0, 0, 0, 0})})};
    const Result<AssemblyPtr> still = dress(torso(), garment);
    ASSERT_TRUE(still);
    EXPECT_TRUE(still.warnings().empty());

    ModelBuilder weighted = garment;
    add_triangle(weighted, "belt", 3, {0, 1, 0});
    EXPECT_TRUE(fails_with(dress(torso(), weighted), Code::conflicting_rules, {"\"helper\""}));
    garment.clips = {clip_of({linear_channel("helper", Property::translation, {0, 1}, {0, 0, 0, 1, 0, 0})})};
    EXPECT_TRUE(fails_with(dress(torso(), garment), Code::conflicting_rules, {"\"helper\""}));
}

TEST(MotionRules, InheritanceAndPhysicsAreNeverMergedSilently) {
    const std::vector<Rig> rigs{{.inheritances = {{BoneIndex{1}, BoneIndex{0}, 0.5F}}},
                                {.bodies = {{.bone = BoneIndex{1}, .mode = BodyMode::drives_bone}}},
                                {.constraints = {{BoneIndex{1}, BoneIndex{0}}}},
                                {.springs = {{.joints = {{BoneIndex{1}, y_axis}}}}}};
    for (const Rig& rig : rigs) {
        ModelBuilder body = torso();
        ModelBuilder garment = vest();
        body.rig = garment.rig = rig;
        EXPECT_TRUE(fails_with(dress(torso(), garment), Code::conflicting_rules, {"bone \"chest\""}));
        EXPECT_TRUE(warns_with(dress(body, vest()), Code::conflicting_rules, "bone \"chest\""));
        const Result<AssemblyPtr> alike = dress(body, garment);
        ASSERT_TRUE(alike);
        EXPECT_TRUE(alike.warnings().empty());
    }
    ModelBuilder body = torso();
    ModelBuilder garment = vest();
    body.rig = garment.rig = rigs[0];
    garment.rig.inheritances[0].rotation = 1.0F;
    EXPECT_TRUE(fails_with(dress(body, garment), Code::conflicting_rules, {"not the same"}));
}

TEST(Mounting, MatchesNoBoneAndKeepsItsSizeUnderAScaledBone) {
    ModelBuilder body = torso();
    body.bones[2].rest.scale = glm::vec3{100.0F};
    body.bones[2].role = BoneRole::head;
    body.rig.anchors.push_back({"crown", BoneIndex{2}, {{0, 0.003F, 0}}});
    const RigidTransform offset{{0, 0.1F, 0}, turn(quarter, y_axis)};
    // The vest's vertex at (0, 1.5, 0.2) is halved, turned and raised.
    const std::vector<std::pair<Mount, glm::vec3>> cases{
        {{.bone = "head", .offset = offset, .scale = 0.5F}, {0.1F, 2.85F, 0}},
        {{.role = BoneRole::head, .offset = offset, .scale = 0.5F}, {0.1F, 2.85F, 0}},
        {{.anchor = "crown", .offset = offset, .scale = 0.5F}, {0.1F, 3.15F, 0}}};
    for (const auto& [mount, expected] : cases) {
        const AssemblyPtr dressed = must(dress(body, vest(), {.mount = mount}));
        EXPECT_EQ(dressed->pieces[1].bones[0], dressed->model->find_bone("part/hips"));
        Instance instance{dressed->model};
        instance.overrides().set_translation(BoneIndex{0}, {1, 1, 0});
        EXPECT_TRUE(near(part_vertex(*dressed, instance), expected + x_axis));
    }
    EXPECT_TRUE(fails_with(dress(body, vest(), {.mount = Mount{}}), Code::invalid_argument, {"mount"}));
    EXPECT_TRUE(fails_with(dress(body, vest(), {.mount = Mount{.bone = "hed"}}), Code::unknown_name, {"\"head\""}));
    EXPECT_TRUE(fails_with(dress(body, vest(), {.mount = Mount{.anchor = "hed"}}), Code::unknown_name, {"anchor"}));
}

TEST(Request, NamesWhatIsMissingOrRepeated) {
    const std::vector<Source> sources{{"body", must(torso().build())}, {"null", nullptr}};
    EXPECT_TRUE(fails_with(assemble({.body = {"bodi"}}, sources), Code::unknown_name, {"\"bodi\"", "\"body\""}));
    EXPECT_TRUE(fails_with(assemble({.body = {"null"}}, sources), Code::invalid_argument, {"null"}));
    EXPECT_TRUE(fails_with(assemble({{"body"}, {{"body"}, {"body"}}}, sources), Code::invalid_argument, {"this name"}));
    EXPECT_TRUE(fails_with(assemble({{"body"}, {{"body"}}}, sources, {.max_vertices = 17}), Code::limit_exceeded));
}

}  // namespace
}  // namespace sinew::test
