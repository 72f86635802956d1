#include "tests/support/models.hpp"

namespace sinew::test {
namespace {

Result<ClipPtr> build(Channel channel) { return ClipBuilder{.name = "walk", .channels = {std::move(channel)}}.build(); }

TEST(ClipBuilder, LastsUntilItsLastKeyOrEventUnlessTold) {
    ClipBuilder builder{.channels = {linear_channel("a", Property::morph, {0.5F, 2.0F}, {0, 1})}};
    EXPECT_EQ(must(builder.build())->duration(), 2.0F);
    builder.events = {{3.0F, "late"}, {1.0F, "early"}};
    const ClipPtr clip = must(builder.build());
    EXPECT_EQ(clip->duration(), 3.0F);
    EXPECT_EQ(clip->events().front().name, "early");
    builder.duration = 0.0F;
    EXPECT_EQ(must(builder.build())->duration(), 0.0F);
}

TEST(ClipBuilder, NormalisesRotationKeysButNotCubicOnes) {
    const ClipPtr linear = must(build(linear_channel("a", Property::rotation, {0}, {0, 3, 0, 4})));
    EXPECT_EQ(std::get<Curve>(linear->channels()[0].source).values, (std::vector<float>{0, 0.6F, 0, 0.8F}));
    const std::vector<float> values{0, 0, 0, 0, 0, 0, 0, 1, 5, 0, 0, 0};
    const ClipPtr cubic = must(build({{"a"}, Property::rotation, Curve{Interpolation::cubic, {0}, values}}));
    EXPECT_EQ(std::get<Curve>(cubic->channels()[0].source).values, values);
}

TEST(ClipBuilder, RefusesRolesThatDoNotExist) {
    const auto aimed_at = [](Target target) {
        return build({std::move(target), Property::morph, Curve{.times = {0}, .values = {0}}});
    };
    EXPECT_TRUE(aimed_at({.bone_role = BoneRole::right_little_distal, .morph_role = MorphRole::tongue_out}));
    EXPECT_TRUE(fails_with(aimed_at({.bone_role = BoneRole{bone_role_count}}), Code::invalid_number, {"bone role"}));
    EXPECT_TRUE(
        fails_with(aimed_at({.morph_role = MorphRole{morph_role_count}}), Code::invalid_number, {"morph role"}));
}

TEST(ClipBuilder, NamesTheChannelAndItsFault) {
    const auto morph = [](Curve curve) { return build({{"smile"}, Property::morph, std::move(curve)}); };
    EXPECT_TRUE(fails_with(morph({}), Code::invalid_keys, {"clip \"walk\", channel 0 \"smile\"", "no keys"}));
    EXPECT_TRUE(fails_with(morph({.times = {1, 0}, .values = {0, 0}}), Code::invalid_keys, {"0 s", "1 s"}));
    EXPECT_TRUE(fails_with(morph({.times = {NAN}, .values = {0}}), Code::invalid_number));
    EXPECT_TRUE(fails_with(morph({.times = {0}, .values = {INFINITY}}), Code::invalid_number));
    EXPECT_TRUE(fails_with(morph({Interpolation::cubic, {0}, {0}}), Code::invalid_size, {"1 values", "need 3"}));
    EXPECT_TRUE(fails_with(morph({Interpolation::eased, {0}, {0}}), Code::invalid_size, {"eases"}));
    EXPECT_TRUE(fails_with(morph({Interpolation::eased, {0}, {0}, {{.x1 = 2}}}), Code::invalid_number, {"ease"}));
    EXPECT_TRUE(fails_with(build(linear_channel("a", Property::rotation, {0}, {0, 0, 0, 0})), Code::invalid_number));
    EXPECT_TRUE(fails_with(build({{"a"}, Property::rotation, Keyframes{{Keyframe{}}}}), Code::invalid_keys, {"euler"}));
    EXPECT_TRUE(fails_with(build({{"a"}, Property::morph, std::shared_ptr<const Sampler>{}}), Code::invalid_argument));
    EXPECT_TRUE(fails_with(ClipBuilder{.duration = -1.0F}.build(), Code::invalid_number, {"duration"}));
}

}  // namespace
}  // namespace sinew::test
