#include "tests/support/expect.hpp"

#include <sinew/runtime/mismatch.hpp>

namespace sinew::test {
namespace {

Channel still(char name, Property property) {
    return {.target = {.name = {name}},
            .property = property,
            .source = Curve{.times = {0.0F}, .values = std::vector<float>(component_count(property), 1.0F)}};
}

/// What is said of a clip on the bones a, b and c. Each letter names a bone or a morph, and the bones
/// a and b have three channels each.
std::string mismatch(std::string_view bones, std::string_view morphs = {}, std::size_t max_names = 20) {
    const ModelPtr model = must(ModelBuilder{.bones = {{"a"}, {"b"}, {"c"}}}.build());
    ClipBuilder clip{.name = "dance"};
    for (const char morph : morphs) {
        clip.channels.push_back(still(morph, Property::morph));
    }
    for (const char bone : bones) {
        clip.channels.push_back(still(bone, Property::euler));
        if (bone <= 'b') {
            clip.channels.push_back(still(bone, Property::translation));
            clip.channels.push_back(still(bone, Property::scale));
        }
    }
    const std::optional<Diagnostic> warning = describe_mismatch(Binding{*model, must(clip.build())}, max_names);
    EXPECT_TRUE(!warning || (warning->code == Code::unmatched_channel && warning->place == "clip \"dance\""));
    return warning ? warning->cause : "";
}

TEST(Mismatch, SaysWhetherNoneFewOrMostOfTheBonesPlay) {
    for (const auto& [cause, words] : {std::pair{mismatch("xy"), "none of its bones match"},
                                       {mismatch("xy"), R"(the model has no "x", "y")"},
                                       {mismatch("abxyz"), "few of its bones match (2 of 5)"},
                                       {mismatch("abcx"), "most of its bones match (3 of 4)"},
                                       {mismatch("ab", "a"), R"(all of its bones match; the model has no "a")"},
                                       {mismatch("", "mn"), "none of its 2 channels match"},
                                       {mismatch("xy", "mn", 3), R"("x", "y", "m" and 1 more)"}}) {
        EXPECT_PRED_FORMAT2(testing::IsSubstring, words, cause);
    }
}

TEST(Mismatch, AClipThatFitsOrHasNoChannelsIsNone) {
    EXPECT_EQ(mismatch("a"), "");
    EXPECT_EQ(mismatch(""), "");
}

}  // namespace
}  // namespace sinew::test
