#include "tests/blockbench/damage.hpp"
#include "tests/blockbench/projects.hpp"

namespace sinew::test {
namespace {

/// A little of everything.
std::string sample() {
    return project_text(
        "`name`: `sample`, `variable_placeholders`: `turn = 360`, `elements`: ["
        "{`uuid`: `c`, `from`: [1, 2, 3], `to`: [4, 5, 6], `inflate`: 1, `faces`: {`up`: {`uv`: [0, 0, 2, 2], "
        "`texture`: 0,"
        "`rotation`: 90}}}, {`uuid`: `m`, `type`: `mesh`, `vertices`: {`a`: [0, 0, 0], `b`: [1, 0, 0], `c`: [0, 1, 0],"
        "`d`: [1, 1, 0]}, `faces`: {`f`: {`vertices`: [`a`, `b`, `c`, `d`], `uv`: {`a`: [1, 2]}}}},"
        "{`uuid`: `n`, `type`: `null_object`, `ik_target`: `l`, `ik_source`: `g`},"
        "{`uuid`: `l`, `type`: `locator`, `position`: [1, 2, 3]}], `groups`: [{`uuid`: `g`, `origin`: [1, 1, 1]}],"
        "`outliner`: [{`uuid`: `g`, `children`: [`c`, `m`, `l`]}], `textures`: [{`uv_width`: 8, `uv_height`: 8,"
        "`fps`: 2, `frame_order_type`: `custom`, `frame_order`: `1 0:2`,"
        "`source`: `data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAgAAAAg`}], `animations`: [{`loop`: `loop`,"
        "`length`: 2, `animators`: {`g`: {`keyframes`: [{`channel`: `rotation`, `time`: 1, `interpolation`: `bezier`,"
        "`bezier_left_time`: [1, 2, 3], `data_points`: [{`x`: `math.sin(q.anim_time * turn) ? 1 : 2`, `y`: 3}]}]},"
        "`effects`: {`keyframes`: [{`channel`: `sound`, `time`: 1, `data_points`: [{`effect`: `step`}]}]}}}]");
}

TEST(Bbmodel, IsKnownByItsContent) {
    for (const std::string& text : {sample(), "\xEF\xBB\xBF\r\n// made by hand\n" + sample(),
                                    std::string{R"({"elements": [], "meta": {"format": "2.0", "bone_rig": true},})"}}) {
        EXPECT_TRUE(is_bbmodel(bytes_of(text))) << text;
        EXPECT_TRUE(read_bbmodel(bytes_of(text), {.strict = true})) << text;
    }
    for (const char* text : {"", "PMX ", R"({"asset": {}, "extensions": {"VRM": {"meta": {"version": "1"}}}})",
                             R"({"format_version": "1.12.0", "minecraft:geometry": []})"}) {
        EXPECT_FALSE(is_bbmodel(bytes_of(text))) << text;
    }
    EXPECT_TRUE(fails_with(read_bbmodel(bytes_of("[1]")), Code::unknown_format, {"meta"}));
}

TEST(Bbmodel, SaysWhatItDoesNotPlay) {
    EXPECT_TRUE(warns_with(read_project("`elements`: [{`type`: `billboard`}]"), Code::unsupported, "elements[0]"));
    EXPECT_TRUE(
        warns_with(read_project("`animations`: [{`blend_weight`: `q.speed`}]"), Code::unsupported, "blend_weight"));
    EXPECT_TRUE(warns_with(read_project("`animations`: [{`start_delay`: 1}]"), Code::unsupported, "start_delay"));
    EXPECT_TRUE(warns_with(read_project("`animation_controllers`: [{}]"), Code::unsupported, "controllers"));
    EXPECT_TRUE(warns_with(read_project("`name`: `new`", {"6.0"}), Code::unsupported, "newer"));
}

TEST(Bbmodel, RepairsWithAWarningOrFailsIfStrict) {
    const std::string members = "`elements`: [{`uuid`: `c`, `to`: [1, 1, 1]}], `outliner`: [`c`, `c`, `gone`]";
    const Result<ModelPtr> model = read_project(members);
    EXPECT_TRUE(warns_with(model, Code::malformed, "outliner[1]"));
    EXPECT_TRUE(warns_with(model, Code::invalid_index, "outliner[2]"));
    EXPECT_EQ((*model)->mesh().indices.size(), 36U);
    EXPECT_TRUE(fails_with(read_project(members, {}, {.file_name = "a.bbmodel", .strict = true}), Code::malformed,
                           {"a.bbmodel", "outliner[1]"}));
    EXPECT_TRUE(warns_with(read_project("`textures`: [{`uv_width`: 0}]"), Code::invalid_number, "uv_width"));
    EXPECT_TRUE(warns_with(read_project("`animations`: [{`length`: -1}]"), Code::invalid_number, "length"));
}

TEST(Bbmodel, KeepsToItsLimits) {
    const auto exceeds = [](const Limits& limits, std::string_view field) {
        return fails_with(read_bbmodel(bytes_of(sample()), {.limits = limits}), Code::limit_exceeded, {field});
    };
    EXPECT_TRUE(exceeds({.max_file_bytes = 100}, "max_file_bytes"));
    EXPECT_TRUE(exceeds({.max_unpacked_bytes = 100}, "max_unpacked_bytes"));
    EXPECT_TRUE(exceeds({.max_vertices = 27}, "max_vertices"));
    EXPECT_TRUE(exceeds({.max_bones = 0}, "max_bones"));
    EXPECT_TRUE(exceeds({.max_depth = 4}, "max_depth"));
}

TEST(Bbmodel, DamagedFilesGiveAModelOrAnError) {
    expect_survives_damage(sample(), [](std::string_view text) { return read_bbmodel(bytes_of(text)); });
}

}  // namespace
}  // namespace sinew::test
