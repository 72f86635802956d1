#include "tests/blockbench/damage.hpp"
#include "tests/blockbench/projects.hpp"

#include <sinew/readers/blockbench/bedrock.hpp>
#include <sinew/readers/io/memory_source.hpp>
#include <sinew/runtime/instance.hpp>

namespace sinew::test {
namespace {

using Clips = std::vector<ClipPtr>;

/// With a UV size of 32 by 16.
std::string geometry_text(const std::string& bones) {
    return with_quotes(
        "{`minecraft:geometry`: [{`description`: {`identifier`: `geometry.pig.v2`, `texture_width`: 32.0},"
        "`bones`: [" +
        bones + "]}]}");
}

Result<ModelPtr> read_text(const std::string& text, ReadOptions options = {}) {
    options.metres_per_unit = 1.0F;
    return read_bedrock_geometry(bytes_of(with_quotes(text)), options);
}

Result<ModelPtr> read_bones(const std::string& bones, const ReadOptions& options = {}) {
    return read_text(geometry_text(bones), options);
}

/// A cube of 4 by 6 by 2 units, which the editor shows from (-5, 0, 0) to (-1, 6, 2).
ModelPtr read_cube(const std::string& cube, const std::string& bone = {}) {
    return must(read_bones("{" + bone + "`cubes`: [{`origin`: [1, 0, 0], `size`: [4, 6, 2], " + cube + "}]}"));
}

MemorySource files_of(std::initializer_list<std::pair<std::string_view, std::string>> files) {
    MemorySource source;
    for (const auto& [path, text] : files) {
        const std::string json = with_quotes(text);
        EXPECT_TRUE(source.add(path, {bytes_of(json).begin(), bytes_of(json).end()}));
    }
    return source;
}

TEST(BedrockGeometry, XIsMirroredAndAChildMayPrecedeItsParent) {
    const ModelPtr model =
        must(read_bones("{`name`: `hand`, `parent`: `ARM`, `pivot`: [1, 0, 2], `locators`: {`a`: [2, 0, 2],"
                        "`b`: {`offset`: [1, 3, 2], `rotation`: [90, 0, 0]}}}, {`name`: `arm`, `pivot`: [1, 0, 0], "
                        "`rotation`: [90, 0, 0]}"));
    // The editor turns by -90 degrees about X, which takes +Z to +Y.
    EXPECT_TRUE(near(in_editor(model->skeleton().rest_matrices()[model->find_bone("hand")][3]), {-1, 2, 0}));
    const std::vector<Anchor>& anchors = model->rig().anchors;
    EXPECT_TRUE(near(in_editor(anchors.at(0).offset.translation), {-1, 0, 0}));
    EXPECT_TRUE(near(in_editor(anchors.at(1).offset.translation), {0, 3, 0}));
    EXPECT_TRUE(near(in_editor(anchors.at(1).offset.rotation * in_editor(south)), up));
}

TEST(BedrockGeometry, ABonesMirrorAndInflationAreDefaultsForItsCubes) {
    const std::string bone = "`mirror`: true, `inflate`: 1,";
    EXPECT_TRUE(has_vertex(read_cube("`uv`: [8, 1]", bone), {0, 7, -1}, -south, glm::vec2{14, 3}));
    EXPECT_TRUE(has_vertex(read_cube("`uv`: [8, 1], `mirror`: false, `inflate`: 0", bone), {-1, 6, 0}, -south,
                           glm::vec2{10, 3}));
}

TEST(BedrockGeometry, OnlyListedFacesAreDrawnAndLevelOnesSwapCorners) {
    const ModelPtr model = read_cube("`uv`: {`north`: {`uv`: [3, 1]}, `up`: {`uv`: [8, 8], `uv_size`: [-2, 3]}}");
    EXPECT_EQ(model->mesh().indices.size(), 12U);
    EXPECT_TRUE(has_vertex(model, {-5, 0, 0}, -south, glm::vec2{7, 7}));
    EXPECT_TRUE(has_vertex(model, {-5, 6, 0}, up, glm::vec2{6, 11}));
}

TEST(BedrockGeometry, ACubeTurnsAboutItsPivotOrElseItsCentre) {
    EXPECT_TRUE(has_vertex(read_cube("`rotation`: [0, 0, 90], `pivot`: [1, 0, 0]"), {-7, -4, 0}));
    EXPECT_TRUE(has_vertex(read_cube("`rotation`: [0, 0, 90]"), {-6, 1, 0}));
}

TEST(BedrockGeometry, ABindPoseTurnsTheCubesAloneAndNeverRenderHidesThem) {
    const ModelPtr model = read_cube("", "`pivot`: [0, 6, 0], `bind_pose_rotation`: [90, 0, 0],");
    EXPECT_TRUE(has_vertex(model, {-1, 8, 6}));
    EXPECT_TRUE(near(model->skeleton().bones()[0].rest.rotation, glm::quat{1, 0, 0, 0}));
    EXPECT_TRUE(read_cube("", "`neverRender`: true,")->mesh().indices.empty());
}

TEST(BedrockGeometry, RepairsParentsAndSaysWhatItSkips) {
    EXPECT_TRUE(warns_with(read_bones("{`parent`: `gone`}"), Code::invalid_index, "gone"));
    EXPECT_TRUE(warns_with(read_bones("{`name`: `a`, `parent`: `b`}, {`name`: `b`, `parent`: `a`}"), Code::cycle));
    EXPECT_TRUE(warns_with(read_bones("{`poly_mesh`: {`polys`: []}}"), Code::unsupported, "poly_mesh"));
    EXPECT_TRUE(warns_with(read_bones("{`texture_meshes`: [{}]}"), Code::unsupported, "texture_meshes"));
    EXPECT_TRUE(warns_with(read_bones("{`binding`: `'head'`}"), Code::unsupported, "binding"));
    EXPECT_TRUE(fails_with(read_bones("{}, {}", {.limits = {.max_bones = 1}}), Code::limit_exceeded, {"max_bones"}));
    EXPECT_TRUE(fails_with(read_text("{`minecraft:geometry`: []}"), Code::unknown_format));
}

constexpr const char* shorn =
    "`geometry.shorn`: {`textureheight`: 16, `bones`: [{`name`: `body`, `pivot`: [0, 9, 0],"
    "`cubes`: [{`size`: [1, 1, 1]}]}, {`name`: `tail`, `cubes`: [{`size`: [5, 5, 5]}]}]}";
constexpr const char* woolly =
    "`geometry.woolly:geometry.shorn`: {`bones`: [{`name`: `body`, `inflate`: 1, `cubes`:"
    "[{`size`: [2, 2, 2]}]}, {`name`: `tail`, `reset`: true}]}";
const std::string both = std::string{"{"} + shorn + "," + woolly + "}";

TEST(BedrockGeometry, TheOptionsChooseAmongSeveral) {
    EXPECT_TRUE(warns_with(read_text(both), Code::unsupported, "\"geometry.woolly\""));
    EXPECT_EQ(must(read_text(both))->metadata().name, "shorn");
    for (const char* name : {"geometry.woolly", "woolly"}) {
        EXPECT_EQ(must(read_text(both, {.strict = true, .model_name = name}))->metadata().name, "woolly");
    }
    EXPECT_TRUE(fails_with(read_text(both, {.model_name = "cow"}), Code::invalid_argument, {"cow", "geometry.shorn"}));
}

TEST(BedrockGeometry, ALegacyOneAddsToItsBaseFromAnyFileWithinReach) {
    const std::string alone = std::string{"{"} + woolly + "}";
    const MemorySource files = files_of({{"a.json", "broken"}, {"b.json", std::string{"{"} + shorn + "}"}});
    for (const ModelPtr& model :
         {must(read_text(both, {.model_name = "woolly"})), must(read_text(alone, {.files = &files, .strict = true}))}) {
        EXPECT_EQ(model->skeleton().size(), 2U);
        EXPECT_EQ(model->skeleton().bones()[0].rest.translation.y, 9);
        EXPECT_EQ(model->mesh().indices.size(), 72U);
        EXPECT_TRUE(has_vertex(model, {1, 2, -1}, -south, glm::vec2{0.5, 1}));  // Of 64 by 16.
        EXPECT_TRUE(has_vertex(model, {1, 3, -1}));
    }
    EXPECT_TRUE(warns_with(read_text(alone), Code::file_not_found, "geometry.shorn"));
    EXPECT_TRUE(warns_with(read_text("{`geometry.a:geometry.b`: {}, `geometry.b:geometry.a`: {}}"), Code::cycle));
}

/// Holds one file, by exactly that path.
struct OnePath : FileSource {
    explicit OnePath(std::string_view only) : path(only) {}
    [[nodiscard]] Result<Bytes> read(std::string_view /*path*/, std::uint64_t /*most*/) const override {
        return Bytes{};
    }
    [[nodiscard]] bool contains(std::string_view asked) const override { return asked == path; }
    std::string_view path;
};

TEST(BedrockGeometry, TheTextureIsNamedOrFoundOrAbsent) {
    for (const auto& [file, path] : {std::pair{"boar.geo.json", "boar.png"},
                                     {"boar.json", "pig.png"},
                                     {"pack/models/entity/boar.geo.json", "../../textures/entity/pig/pig.png"},
                                     {"assets\\mod\\geo\\armor\\boar.geo.json", "../../textures/armor/boar.png"},
                                     {"geckolib/models/item/boar.geo.json", "../../../textures/item/boar.png"}}) {
        const OnePath files{path};
        EXPECT_EQ(must(read_bones("{}", {.file_name = file, .files = &files}))->textures().at(0).path, path);
    }
    const OnePath other{"cow.png"};
    EXPECT_TRUE(must(read_bones("{}", {.files = &other, .strict = true}))->textures().empty());
    const ModelPtr named = must(read_bones("{`cubes`: [{`size`: [1, 1, 1]}]}", {.texture_path = "skin.png"}));
    EXPECT_EQ(named->textures().at(0).path, "skin.png");
    EXPECT_TRUE(named->materials()[named->mesh().sections.at(0).material].base_map.texture.valid());
}

std::string animation_text(const std::string& animation) {
    return with_quotes("{`animations`: {`a`: {" + animation + "}}}");
}

Result<Clips> read_animation(const std::string& animation) {
    return read_bedrock_animation(bytes_of(animation_text(animation)), {.metres_per_unit = 1.0F});
}

/// Where the channels of an arm at the origin take its hand, which is one unit along the editor's Z.
glm::vec3 hand_at(const std::string& channels, double time) {
    Instance instance{must(read_bones("{`name`: `Arm`}, {`parent`: `Arm`, `pivot`: [0, 0, 1]}"))};
    instance.play(must(read_animation("`loop`: `hold_on_last_frame`, `bones`: {`arm`: {" + channels + "}}")).at(0));
    instance.update(time);
    return in_editor(instance.model_matrices()[1][3]);
}

float height_at(const std::string& keys, double time) { return hand_at("`position`: {" + keys + "}", time).y; }

TEST(BedrockAnimation, AChannelMayBeOneValueWithTheGamesSigns) {
    EXPECT_TRUE(near(hand_at("`position`: [1, `q.anim_time`, 3]", 5), {-1, 5, 4}));
    EXPECT_TRUE(near(hand_at("`rotation`: {`vector`: [0, 90, 0]}", 0), {-1, 0, 0}));
    EXPECT_TRUE(near(hand_at("`rotation`: {`post`: [90, 0, 0]}", 0), {0, 1, 0}));
    for (const std::string scale : {"3", "`this + 2`", "[3]", "{`vector`: 3}"}) {
        EXPECT_TRUE(near(hand_at("`scale`: " + scale, 0), {0, 0, 3})) << scale;
    }
}

TEST(BedrockAnimation, KeysComeInAnyOrderAndMayJumpOrStep) {
    const std::string jump = "`4`: 0, `0.0`: 0, `2.0`: {`pre`: 2, `post`: {`vector`: [0, 8, 0]}}";
    EXPECT_NEAR(height_at(jump, 1), 1, 1e-5);
    EXPECT_NEAR(height_at(jump, 3), 4, 1e-5);
    const std::string step = "`0`: 1, `2`: {`pre`: 1, `post`: 8}";
    EXPECT_NEAR(height_at(step, 1.9), 1, 1e-5);
    EXPECT_NEAR(height_at(step, 2), 8, 1e-5);
}

TEST(BedrockAnimation, EqualPreAndPostKeepASmoothKeysNeighbours) {
    // The middle of a Catmull-Rom segment is (9 (b + c) - (a + d)) / 16.
    for (const std::string point : {"`post`: 16", "`pre`: 16, `post`: 16"}) {
        EXPECT_NEAR(height_at("`0`: 0, `1`: {`lerp_mode`: `catmullrom`, " + point + "}, `2`: 64", 0.5), 5, 1e-5);
    }
}

TEST(BedrockAnimation, AnEasingBelongsToTheKeyThatIsApproached) {
    using enum Easing::Shape;
    using enum Easing::Direction;
    const std::initializer_list<std::pair<std::string, Easing>> cases{
        {"`linear`", {}},
        {"`easeInQuad`, `easingArgs`: [9]", {power, in, 2}},
        {"`easeoutcubic`", {power, out, 3}},
        {"`easeInOutQuart`", {power, in_out, 4}},
        {"`easeInQuint`", {power, in, 5}},
        {"`easeInSine`", {sine}},
        {"`easeInCirc`", {circle}},
        {"`easeInExpo`", {exponential}},
        {"`easeInBack`, `easingArgs`: []", {back, in, 1.70158F}},
        {"`easeInBack`, `easingArgs`: [`2`]", {back, in, 3.40316F}},
        {"`easeOutElastic`", {elastic, out, 1}},
        {"`easeOutBounce`", {bounce, out, 0.5F}},
        {"`step`", {steps, in, 5}},
        {"`step`, `easingArgs`: [3]", {steps, in, 3}},
        {"`step`, `easingArgs`: [0]", {steps, in, 5}}};
    for (const auto& [text, expected] : cases) {
        const Clips clips =
            must(read_animation("`bones`: {`a`: {`scale`: {`0`: {`vector`: 1, `easing`: `easeOutCirc`},"
                                "`1`: {`vector`: 2, `easing`: " +
                                text + "}}}}"));
        const Easing easing = std::get<Keyframes>(clips.at(0)->channels().at(0).source).keys[0].easing;
        EXPECT_EQ(easing.shape, expected.shape) << text;
        EXPECT_EQ(easing.direction, expected.direction) << text;
        EXPECT_FLOAT_EQ(easing.amount, expected.amount) << text;
    }
}

TEST(BedrockAnimation, AFileHoldsSeveralClipsEachWithItsLoopAndLength) {
    const Clips clips = must(read_bedrock_animation(bytes_of(with_quotes(
        "{`animations`: {`walk`: {`loop`: true, `animation_length`: 3}, `die`: {`loop`: `hold_on_last_frame`, `bones`:"
        "{`a`: {`scale`: {`2.5`: 0}}}}, `look`: {`bones`: {`a`: {`relative_to`: {`rotation`: `entity`}}}}}}"))));
    ASSERT_EQ(clips.size(), 3U);
    EXPECT_EQ(clips[0]->name(), "walk");
    EXPECT_EQ(clips[0]->playback(), Playback::loop);
    EXPECT_EQ(clips[0]->duration(), 3);
    EXPECT_EQ(clips[1]->playback(), Playback::hold);
    EXPECT_EQ(clips[1]->duration(), 2.5);
    EXPECT_EQ(clips[2]->playback(), Playback::once);
    EXPECT_EQ(clips[2]->channels().at(0).property, Property::free_rotation);
}

constexpr const char* effects =
    "`timeline`: {`3`: [`v.a = 1;`, `/say hello`], `4`: `end`}, `sound_effects`: {`1.0`: {`effect`: `step`}},"
    "`particle_effects`: {`2`: [{`effect`: `dust`, `locator`: `foot`, `pre_effect_script`: `v.b = 2;`}]}";

TEST(BedrockAnimation, EffectsAreEvents) {
    EXPECT_EQ(event_lines(*must(read_animation(effects)).at(0)),
              (std::vector<std::string>{"1|sound|step|", "2|particle|dust|foot", "2|particle_script|v.b = 2;|foot",
                                        "3|timeline|v.a = 1;|", "3|timeline|/say hello|", "4|timeline|end|"}));
}

TEST(BedrockAnimation, RepairsKeysAndSaysWhatItSkips) {
    const auto with = [](const std::string& channel) { return read_animation("`bones`: {`a`: {" + channel + "}}"); };
    EXPECT_TRUE(warns_with(with("`scale`: {`soon`: 1}"), Code::invalid_keys, "soon"));
    EXPECT_TRUE(warns_with(with("`scale`: [1, 2]"), Code::invalid_size));
    EXPECT_TRUE(warns_with(with("`scale`: `1 +`"), Code::invalid_formula));
    EXPECT_TRUE(warns_with(with("`scale`: {`vector`: 1, `easing`: `wobble`}"), Code::unsupported, "wobble"));
    EXPECT_TRUE(warns_with(with("`rotation`: [{`y`: 1}, {`x`: 1}]"), Code::unsupported, "single axes"));
    EXPECT_TRUE(warns_with(with("`colour`: 1"), Code::unsupported, "colour"));
    EXPECT_TRUE(warns_with(read_animation("`anim_time_update`: `q.speed`"), Code::unsupported, "anim_time_update"));
}

TEST(Bedrock, FilesAreKnownByTheirContentHoweverTheyAreSaved) {
    const auto spellings = [](const std::string& text) {
        std::string utf16 = "\xFF\xFE";
        for (const char letter : text) {
            utf16 += {letter, '\0'};
        }
        return std::array{text, utf16, "\xEF\xBB\xBF// by hand\r\n" + text.substr(0, text.size() - 1) + ",}"};
    };
    for (const std::string& text : spellings(with_quotes(both))) {
        EXPECT_TRUE(is_bedrock_geometry(bytes_of(text)) && !is_bedrock_animation(bytes_of(text)));
        EXPECT_EQ(must(read_bedrock_geometry(bytes_of(text)))->mesh().indices.size(), 72U);
    }
    for (const std::string& text : spellings(animation_text(effects))) {
        EXPECT_TRUE(is_bedrock_animation(bytes_of(text)) && !is_bedrock_geometry(bytes_of(text)));
        EXPECT_EQ(must(read_bedrock_animation(bytes_of(text))).at(0)->events().size(), 6U);
    }
    for (const char* other : {R"({"asset": {}, "animations": []})", R"({"description": {"animations": {"a": "b"}}})",
                              R"({"components": {"minecraft:geometry": "geometry.a"}})"}) {
        EXPECT_FALSE(is_bedrock_animation(bytes_of(other)) || is_bedrock_geometry(bytes_of(other))) << other;
    }
}

TEST(Bedrock, DamagedFilesGiveAResultOrAnError) {
    const auto geometry = [](std::string_view text) { return read_bedrock_geometry(bytes_of(text)); };
    expect_survives_damage(with_quotes(std::string{"{"} + woolly + "," + shorn + "}"), geometry);
    expect_survives_damage(
        geometry_text("{`name`: `a`, `parent`: `b`, `locators`: {`l`: {`offset`: [1, 2, 3]}}}, {`name`: `b`, `cubes`:"
                      "[{`size`: [1, 2, 3], `rotation`: [1, 2, 3], `uv`: {`up`: {`uv`: [1, 2], `uv_rotation`: 90}}}]}"),
        geometry);
    expect_survives_damage(
        animation_text(
            std::string{effects} +
            ", `loop`: true, `bones`: {`a`: {`scale`: {`0`: {`pre`: [1, `v.a`, 3],"
            "`post`: {`vector`: [2], `easing`: `step`, `easingArgs`: [2]}, `lerp_mode`: `linear`}, `1`: 2}}}"),
        [](std::string_view text) { return read_bedrock_animation(bytes_of(text)); });
}

}  // namespace
}  // namespace sinew::test
