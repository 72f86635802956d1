#include "tests/mmd/packing.hpp"
#include "tests/mmd/reading.hpp"

#include <limits>
#include <numeric>

namespace sinew::test {
namespace {

using namespace std::string_literals;

glm::vec4 as_bytes(const BezierEase& ease) { return glm::vec4{ease.x1, ease.y1, ease.x2, ease.y2} * 127.0F; }

TEST(Vmd, BoneKeysAreMirroredOffsetsWithTheirOwnCurves) {
    const ClipPtr clip = must(read(full_vmd(), {.file_name = "a/踊り.vmd", .strict = true, .metres_per_unit = 2.0F}));
    EXPECT_EQ(clip->name(), "踊り");
    EXPECT_EQ(clip->duration(), 2.0F);
    EXPECT_EQ(clip->playback(), Playback::hold);

    const Curve& translation = curve_of(*clip, "knee", Property::translation);
    EXPECT_EQ(translation.interpolation, Interpolation::eased);
    EXPECT_EQ(translation.times, (Floats{0, 0.5F}));
    EXPECT_EQ(translation.values, (Floats{0, 0, 0, 2, 4, -6}));
    // The later key's curve bytes count up from 0.
    EXPECT_TRUE(near(as_bytes(translation.eases.at(3)), {0, 4, 8, 12}));
    EXPECT_TRUE(near(as_bytes(translation.eases.at(4)), {16, 20, 24, 28}));
    EXPECT_TRUE(near(as_bytes(translation.eases.at(5)), {32, 36, 40, 44}));

    const Curve& rotation = curve_of(*clip, "knee", Property::rotation);
    EXPECT_EQ(rotation.values, (Floats{0, 0, 0, 1, -0.5F, -0.5F, 0.5F, 0.5F}));
    EXPECT_TRUE(near(as_bytes(rotation.eases.at(1)), {48, 52, 56, 60}));
    EXPECT_EQ(find_channel(*clip, "knee", Property::rotation)->basis, Basis::model_axes);
    EXPECT_EQ(find_channel(*clip, "knee", Property::translation)->basis, Basis::model_axes);
}

TEST(Vmd, MorphsAreLinearAndSwitchesStepped) {
    const ClipPtr clip = must(read(full_vmd()));
    EXPECT_EQ(curve_of(*clip, "vertex", Property::morph).interpolation, Interpolation::linear);
    EXPECT_EQ(curve_of(*clip, "vertex", Property::morph).values, (Floats{-1, 2}));
    for (const Curve& curve : {curve_of(*clip, "足ＩＫ", Property::ik), curve_of(*clip, "", Property::visibility)}) {
        EXPECT_EQ(curve.interpolation, Interpolation::step);
        EXPECT_EQ(curve.times, (Floats{0, 1}));
        EXPECT_EQ(curve.values, (Floats{1, 0}));
    }
}

TEST(Vmd, APmdModelsBaseIsNoChannelUnlessItHasWeight) {
    EXPECT_EQ(must(read(Vmd{.morphs = {{"base"}, {"smile"}}}))->channels().size(), 1U);
    EXPECT_EQ(must(read(Vmd{.morphs = {{"base"}, {"base", 1, 0.5F}}}))->channels().size(), 1U);
}

TEST(Vmd, OnlyABoneWithPhysicsOffGetsThatChannel) {
    Vmd vmd = full_vmd();
    vmd.bones[0].curves[2] = vmd.bones[1].curves[2] = 0x63;
    vmd.bones[0].curves[3] = 0x0F;
    const ClipPtr clip = must(read(vmd));
    EXPECT_EQ(curve_of(*clip, "knee", Property::physics).values, (Floats{0, 1}));
    EXPECT_EQ(curve_of(*clip, "knee", Property::physics).interpolation, Interpolation::step);
    EXPECT_EQ(find_channel(*clip, "hip", Property::physics), nullptr);
}

TEST(Vmd, MayEndAfterAnySectionInEitherVersion) {
    for (Vmd vmd = full_vmd(); vmd.sections > 0; --vmd.sections) {
        for (const bool is_old : {false, true}) {
            vmd.old_header = is_old;
            const std::size_t channels = vmd.sections == 6 ? 7 : vmd.sections == 1 ? 4 : 5;
            EXPECT_EQ(must(read(vmd, {.strict = true}))->channels().size(), channels);
        }
    }
}

TEST(Vmd, SaysWhatItDoesNotPlay) {
    Vmd vmd = full_vmd();
    vmd.scene_keys = 2;
    const Result<ClipPtr> clip = read(vmd);
    EXPECT_NE(find_channel(*must(clip), "足ＩＫ", Property::ik), nullptr);
    for (const char* keys : {"light keys", "shadow keys"}) {
        EXPECT_TRUE(warns_with(clip, Code::unsupported, keys));
    }
}

TEST(Vmd, CameraKeysAreMirroredAndKeepTheirSixCurves) {
    VmdCameraKey later{60, -10, {1, 2, 3}, {0.25F, 7, 0.5F}, 90, true};
    std::iota(later.curves.begin(), later.curves.end(), std::uint8_t{0});
    const ClipPtr clip = must(read_vmd(bytes_of(camera_vmd({{}, later})), {.strict = true, .metres_per_unit = 2}));
    EXPECT_TRUE(clip->channels().empty());
    EXPECT_EQ(clip->duration(), 2);
    const CameraTrack camera = clip->camera().value_or(CameraTrack{});
    EXPECT_EQ(camera.target.values, (Floats{0, 20, 0, 2, 4, -6}));
    EXPECT_EQ(camera.angles.values, (Floats{0, 0, 0, 0.25F, 7, -0.5F}));
    EXPECT_EQ(camera.distance.values, (Floats{90, 20}));
    EXPECT_FLOAT_EQ(camera.field_of_view.values.at(1), 1.5707963F);
    EXPECT_EQ(camera.orthographic.values, (Floats{0, 1}));
    EXPECT_TRUE(near(as_bytes(camera.target.eases.at(3)), {0, 2, 1, 3}));
    EXPECT_TRUE(near(as_bytes(camera.target.eases.at(5)), {8, 10, 9, 11}));
    EXPECT_TRUE(near(as_bytes(camera.angles.eases.at(5)), {12, 14, 13, 15}));
    EXPECT_TRUE(near(as_bytes(camera.distance.eases.at(1)), {16, 18, 17, 19}));
    EXPECT_TRUE(near(as_bytes(camera.field_of_view.eases.at(1)), {20, 22, 21, 23}));
    EXPECT_FALSE(must(read(full_vmd()))->camera());
}

TEST(Vmd, CameraKeysOneFrameApartAreACut) {
    const Result<ClipPtr> clip =
        read_vmd(bytes_of(camera_vmd({{30, -3}, {0, -1}, {29, -2}, {32, -4, {}, {}, 0}})), {.metres_per_unit = 1});
    const Curve distance = must(clip)->camera().value_or(CameraTrack{}).distance;
    EXPECT_EQ(distance.times, (Floats{0, 29 / 30.0F, 1, 1, 32 / 30.0F}));
    EXPECT_EQ(distance.values, (Floats{1, 2, 2, 3, 4}));
    EXPECT_TRUE(warns_with(clip, Code::invalid_keys, "camera track"));
    EXPECT_TRUE(warns_with(clip, Code::invalid_number, "field of view"));
}

TEST(Vmd, SortsKeysAndLetsTheLastOfAFrameWin) {
    const Result<ClipPtr> clip =
        read(Vmd{.morphs = {{"a", 30, 1}, {"a\0junk"s, 0, 2}, {"b", 0, 9}, {"a", 30, 3}, {"a", 60, 4}, {"a", 0, 5}}});
    EXPECT_EQ(curve_of(*must(clip), "a", Property::morph).times, (Floats{0, 1, 2}));
    EXPECT_EQ(curve_of(*must(clip), "a", Property::morph).values, (Floats{5, 3, 4}));
    EXPECT_TRUE(warns_with(clip, Code::invalid_keys, "\"a\": its keys are out of order"));
    EXPECT_TRUE(warns_with(clip, Code::invalid_keys, "duplicate keys"));
}

TEST(Vmd, NamesThatFillTheirFieldMatchByTheirStart) {
    const Result<ClipPtr> result =
        read(Vmd{.morphs = {{"fourteen_bytes"}, {"brow_surprise_geo_L"}, {"cut_within_a__\x93\xAA"}, {"bad\x81 "}},
                 .switches = {{0, true, {{"nineteen_bytes_long", true}, {"twenty_bytes_or_more", true}}}}});
    const ClipPtr clip = must(result);
    const auto match_of = [&](std::string_view name, Property property) {
        const Channel* channel = find_channel(*clip, name, property);
        return channel != nullptr ? std::optional{channel->target.match} : std::nullopt;
    };
    EXPECT_EQ(match_of("fourteen_bytes", Property::morph), NameMatch::exact);
    EXPECT_EQ(match_of("brow_surprise_g", Property::morph), NameMatch::prefix);
    EXPECT_EQ(match_of("cut_within_a__\uFFFD", Property::morph), NameMatch::prefix);
    EXPECT_EQ(match_of("bad\uFFFD ", Property::morph), NameMatch::exact);
    EXPECT_EQ(match_of("nineteen_bytes_long", Property::ik), NameMatch::exact);
    EXPECT_EQ(match_of("twenty_bytes_or_more", Property::ik), NameMatch::prefix);
    EXPECT_TRUE(warns_with(result, Code::invalid_text, "cut inside a character"));
    EXPECT_TRUE(warns_with(result, Code::invalid_text, "U+FFFD"));
}

TEST(Vmd, RepairsNumbers) {
    Vmd vmd{.bones = {{"a", 0, {std::numeric_limits<float>::quiet_NaN(), 0, 0}, glm::vec4{0}}}};
    vmd.bones[0].curves.fill(200);
    const Result<ClipPtr> clip = read(vmd);
    EXPECT_EQ(curve_of(*must(clip), "a", Property::translation).values, (Floats{0, 0, 0}));
    EXPECT_EQ(curve_of(*must(clip), "a", Property::rotation).values, (Floats{0, 0, 0, 1}));
    EXPECT_TRUE(warns_with(clip, Code::invalid_number, "byte 73, bone keys: a number is not finite"));
    EXPECT_TRUE(warns_with(clip, Code::invalid_number, "quaternion"));
    EXPECT_TRUE(warns_with(clip, Code::invalid_number, "above 127"));
}

}  // namespace
}  // namespace sinew::test
