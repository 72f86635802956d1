#include <sinew/readers/definitions/outfit.hpp>

#include "tests/support/expect.hpp"

#include <random>

namespace sinew::test {
namespace {

using Texts = std::vector<std::string>;

Result<Outfit> read(const std::string& members) {
    return read_outfit(bytes_of(R"({"kind": "outfit", "version": 1, )" + members + "}"));
}

constexpr const char* every_field = R"(
    "body": {"source": "a", "sections": ["s"], "regions": [{"name": "r", "sections": ["t"], "materials": ["m"],
             "bones": ["b"], "with_descendants": true, "min_weight": 0.25, "triangles": [7]}]},
    "parts": [{"source": "b", "name": "n", "slot": "top", "sections": ["u"], "regions": [{"name": "q"}],
               "bones": {"by": "role", "pairs": [{"part": "p", "body": "o"}], "rebind": "to_joints",
                         "names": {"prefixes": ["x:"], "suffixes": [".1"], "separators": "_", "any_case": true},
                         "takes_body_rules": true},
               "mount": {"bone": "h", "role": "head", "anchor": "k", "scale": 2,
                         "offset": {"position": [1, 2, 3], "rotation": [0, 90, 0]}},
               "hides": ["r"], "body_morphs": [{"morph": "thin", "weight": 0.5}],
               "joins_morphs": false, "collides_with_body": false}],  // A comment.
    "hidden": ["n/q"],
    "settings": {"bind_tolerance": 0.5, "merge_sections": false, "weld_normals": true, "weld_distance": 2,
                 "weld_angle": 90},)";

TEST(OutfitFile, HoldsEveryFieldAsReadAndAsWritten) {
    const Outfit first = must(read(every_field));
    for (const Outfit& outfit : {first, must(read_outfit(bytes_of(must(write_outfit(first)))))}) {
        const Region& region = outfit.body.regions.at(0);
        const Part& part = outfit.parts.at(0);
        const BoneMapping& bones = part.bones;
        const Mount mount = part.mount.value_or(Mount{});
        const AssemblySettings& settings = outfit.settings;
        EXPECT_EQ((Texts{outfit.body.source, outfit.body.sections.at(0), region.name, region.sections.at(0),
                         region.materials.at(0), region.bones.at(0), outfit.hidden.at(0)}),
                  (Texts{"a", "s", "r", "t", "m", "b", "n/q"}));
        EXPECT_EQ((Texts{part.source, part.name, part.slot, part.sections.at(0), part.regions.at(0).name,
                         part.hides.at(0), part.body_morphs.at(0).morph, mount.bone, mount.anchor}),
                  (Texts{"b", "n", "top", "u", "q", "r", "thin", "h", "k"}));
        EXPECT_EQ((Texts{bones.pairs.at(0).part, bones.pairs.at(0).body, bones.names.prefixes.at(0),
                         bones.names.suffixes.at(0), bones.names.separators}),
                  (Texts{"p", "o", "x:", ".1", "_"}));
        EXPECT_EQ((std::vector{region.min_weight, mount.scale, part.body_morphs.at(0).weight, settings.bind_tolerance,
                               settings.weld_distance, settings.weld_angle}),
                  (std::vector{0.25F, 2.0F, 0.5F, 0.5F, 2.0F, 1.57079637F}));
        EXPECT_TRUE(region.with_descendants && bones.names.any_case && bones.takes_body_rules && settings.weld_normals);
        EXPECT_FALSE(part.joins_morphs || part.collides_with_body || settings.merge_sections);
        EXPECT_EQ(region.triangles.at(0), 7U);
        EXPECT_EQ(bones.by, BoneMapping::By::role);
        EXPECT_EQ(bones.rebind, Rebind::to_joints);
        EXPECT_EQ(mount.role, BoneRole::head);
        EXPECT_TRUE(near(mount.offset.position, {1, 2, 3}));
        EXPECT_TRUE(near(mount.offset.rotation, glm::quat{std::sqrt(0.5F), 0, std::sqrt(0.5F), 0}));
    }
}

TEST(OutfitFile, AnyTextsAndNumbersComeBackExactly) {
    std::mt19937 random{7};
    const auto number = [&] { return std::uniform_real_distribution<float>{-3, 3}(random); };
    for (int round = 0; round < 100; ++round) {
        Outfit outfit = must(read(every_field));
        for (auto length = random() % 100; length > 0; --length) {
            outfit.body.source += random() % 8 == 0 ? "腕" : std::string(1, static_cast<char>(random() % 128));
        }
        const RigidTransform offset{{number(), number(), number()}, {number(), number(), number(), number()}};
        outfit.parts[0].mount = Mount{.offset = offset};
        outfit.settings.weld_angle = number();
        const std::string text = must(write_outfit(outfit));
        const Outfit back = must(read_outfit(bytes_of(text)));
        ASSERT_EQ(back.body.source, outfit.body.source);
        ASSERT_EQ(back.settings.weld_angle, outfit.settings.weld_angle);
        ASSERT_TRUE(near(back.parts[0].mount.value_or(Mount{}).offset.rotation, offset.rotation, 0));
        ASSERT_TRUE(near(back.parts[0].mount.value_or(Mount{}).offset.position, offset.position, 0));
        ASSERT_EQ(must(write_outfit(back)), text);
    }
}

TEST(OutfitFile, LeavesOutDefaultsAndWritesNothingThatWouldNotOpen) {
    Outfit outfit;
    EXPECT_TRUE(fails_with(write_outfit(outfit), Code::malformed, {"body"}));
    outfit.body.source = "\xFF";
    EXPECT_TRUE(fails_with(write_outfit(outfit), Code::invalid_text));
    outfit.body.source = "a";
    EXPECT_EQ(must(write_outfit(outfit)), "{\"kind\": \"outfit\", \"version\": 1, \"body\": {\"source\": \"a\"}}\n");
    outfit.settings.weld_distance = HUGE_VALF;
    EXPECT_TRUE(fails_with(write_outfit(outfit), Code::invalid_number, {"weld_distance"}));
}

TEST(OutfitFile, AnErrorNamesItsPath) {
    const std::string body = R"("body": {"source": "a"}, )";
    EXPECT_TRUE(fails_with(read(body + R"("parts": [{"source": "b", "slto": "x"}])"), Code::unknown_name,
                           {"parts[0].slto", "\"slot\""}));
    EXPECT_TRUE(fails_with(read(body + R"("parts": [{}])"), Code::malformed, {"parts[0].source"}));
    EXPECT_TRUE(fails_with(read_outfit(bytes_of(R"({"kind": "outfit", "version": 2})")), Code::unsupported));
}

TEST(OutfitFile, IsKnownByItsContent) {
    EXPECT_TRUE(is_outfit(bytes_of(R"({"version": 1, "kind": "outfit", "bo)")));
    EXPECT_TRUE(is_outfit(bytes_of(R"({"body": {"source": "a)")));
    EXPECT_FALSE(is_outfit(bytes_of(R"({"kind": "rig", "bones": [{"kind": "outfit"}]})")));
}

}  // namespace
}  // namespace sinew::test
