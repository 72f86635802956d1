#include "tests/readers/packs.hpp"

#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>

#include <functional>

namespace sinew::test {
namespace {

// The JSON samples have one top-level member a line, and no quote inside a string.

const std::string gltf = R"({
"asset": {"version": "2.0"},
"scenes": [{"nodes": [0]}],
"nodes": [{"name": "頭", "mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 1}, "mode": 4}]}],
"buffers": [{"byteLength": 44, "uri": "data:;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAACAPwAAAAA="}],
"bufferViews": [{"buffer": 0, "byteLength": 8}, {"buffer": 0, "byteOffset": 8, "byteLength": 36}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
 {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC3"},
 {"bufferView": 1, "componentType": 5126, "count": 2, "type": "VEC3"}],
"animations": [{"samplers": [{"input": 0, "output": 2}],
 "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]
})";

const std::string bbmodel = R"({
"meta": {"format_version": "4.10", "model_format": "free"},
"resolution": {"width": 32, "height": 16},
"elements": [{"uuid": "c", "from": [0, 0, 0], "to": [4, 8, 2], "box_uv": true, "uv_offset": [2, 1],
 "faces": {"north": {"uv": [0, 0, 4, 8]}, "up": {"uv": [4, 0, 8, 2]}}}],
"outliner": [{"name": "頭", "uuid": "g", "origin": [1, 2, 3], "children": ["c"]}],
"animations": [{"name": "nod", "length": 1, "animators": {"g": {"name": "頭", "keyframes": [
 {"channel": "rotation", "time": 0, "data_points": [{"x": 20, "y": "q.anim_time * 10", "z": 0}]}]}}}]
})";

const std::string bedrock_geometry = R"({
"format_version": "1.12.0",
"minecraft:geometry": [{"description": {"identifier": "geometry.a", "texture_width": 32, "texture_height": 16},
 "bones": [{"name": "頭", "pivot": [1, 2, 3], "cubes": [{"origin": [0, 0, 0], "size": [4, 8, 2], "uv": [2, 1]}]}]}]
})";

const std::string legacy_geometry = R"({
"format_version": "1.8.0",
"geometry.a": {"texturewidth": 32, "textureheight": 16,
 "bones": [{"name": "頭", "pivot": [1, 2, 3], "cubes": [{"origin": [0, 0, 0], "size": [4, 8, 2], "uv": [2, 1]}]}]}
})";

const std::string bedrock_animation = R"({
"format_version": "1.8.0",
"animations": {"animation.a.nod": {"animation_length": 1, "bones": {"頭": {"scale": 2,
 "rotation": {"0.0": [0, 0, 0], "1.0": [20, "q.anim_time * 10", 0]}}}}}
})";

const std::string geckolib_animation = R"({
"format_version": "1.8.0",
"animations": {"nod": {"animation_length": 1, "bones": {"頭": {"rotation": {"0.0": {"vector": [0, 0, 0]},
 "1.0": {"vector": [20, 0, 0], "easing": "step", "easingArgs": [5]}}}}}},
"geckolib_format_version": 2
})";

const std::string java_model = R"({
"textures": {"side": "block/頭"},
"elements": [{"from": [0, 0, 0], "to": [4, 8, 2], "rotation": {"origin": [8, 8, 8], "axis": "y", "angle": 45},
 "faces": {"north": {"uv": [0, 0, 4, 8], "rotation": 90, "texture": "#side", "tintindex": 0}}}]
})";

std::string vpd(std::string_view bone) {
    return "Vocaloid Pose Data file\n\na.osm;\t\t// model\n1;\n\nBone0{" + std::string{bone} +
           "\n  1,2,3;\t\t// trans x,y,z\n  0.6,0,0,0.8;\n}\n";
}

/// The text with each `from` that is outside double quotes replaced.
std::string replaced(std::string_view text, char from, std::string_view to) {
    std::string result;
    bool is_quoted = false;
    for (const char letter : text) {
        is_quoted = is_quoted != (letter == '"');
        result += letter == from && !is_quoted ? to : std::string_view{&letter, 1};
    }
    return result;
}

/// Puts `addition` wherever one of `last_letters` is followed by one of `enders` outside double quotes.
std::string after_each_value(std::string_view text, std::string_view last_letters, std::string_view enders,
                             std::string_view addition) {
    std::string result;
    bool is_quoted = false;
    for (const char letter : text) {
        is_quoted = is_quoted != (letter == '"');
        if (!is_quoted && enders.find(letter) != std::string_view::npos &&
            last_letters.find(result.back()) != std::string_view::npos) {
            result += addition;
        }
        result += letter;
    }
    return result;
}

std::string with_members_reversed(std::string_view text) {
    std::string_view members = text.substr(1, text.size() - 3);
    std::string result = "{";
    for (std::size_t last = 0; (last = members.rfind(",\n\"")) != std::string_view::npos;) {
        result.append(members.substr(last + 1)) += ',';
        members = members.substr(0, last);
    }
    return result.append(members) + "\n}";
}

std::string utf16(std::string_view text, bool is_big_endian) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_mark = text.substr(at).starts_with("\uFEFF");
        const bool is_wide = is_mark || text.substr(at).starts_with("頭");
        const char16_t unit = is_wide ? (is_mark ? u'\uFEFF' : u'頭') : static_cast<char16_t>(text[at]);
        at += is_wide ? 2 : 0;
        bytes +=
            {static_cast<char>(unit >> (is_big_endian ? 8 : 0)), static_cast<char>(unit >> (is_big_endian ? 0 : 8))};
    }
    return bytes;
}

using Rewritings = std::vector<std::pair<std::string_view, std::string>>;

Rewritings as_editors_save(const std::string& text) {
    return {{"byte order mark", "\uFEFF" + text},
            {"CRLF", replaced(text, '\n', "\r\n")},
            {"blank lines around", "\r\n \t" + text + "\n\n"},
            {"UTF-16 LE", utf16("\uFEFF" + text, false)},
            {"UTF-16 BE", utf16("\uFEFF" + text, true)},
            {"unmarked UTF-16 LE", utf16(text, false)},
            {"unmarked UTF-16 BE", utf16(text, true)}};
}

Rewritings as_people_write_json(const std::string& text) {
    const std::string_view digits = "0123456789";
    const std::string commented = "// \"a\": {\n" + replaced(text, ':', " /* ] */ : // }\n");
    Rewritings ways{{"one line", replaced(replaced(text, '\n', ""), ' ', "")},
                    {"comments", commented},
                    {"comments in UTF-16", utf16(commented, false)},
                    {"trailing commas", after_each_value(text, "0123456789\"e]}\n", "]}", ",")},
                    {"20.0 for 20", after_each_value(text, digits, ",]}\n", ".0")},
                    {"20e0 for 20", after_each_value(text, digits, ",]}\n", "e0")},
                    {"keys in another order", with_members_reversed(text)}};
    const Rewritings saved = as_editors_save(text);
    ways.insert(ways.end(), saved.begin(), saved.end());
    return ways;
}

/// All that shows of a model half a second into the motion's first clip, or else its own.
struct Shown {
    std::vector<float> numbers;
    std::string words;
};

Shown show(std::string_view model_file, std::string_view motion_file = {}) {
    const Result<ModelPtr> loaded = read_model(bytes_of(model_file));
    const ModelPtr model = must(loaded);
    const std::vector<ClipPtr> clips =
        motion_file.empty() ? model->clips() : must(read_clips(bytes_of(motion_file), {.strict = true}));
    Instance instance{model};
    if (!clips.empty()) {
        EXPECT_GT(instance.play(clips.front()).matched_channels(), 0U);
    }
    instance.update(0.5);
    std::vector<SkinnedVertex> vertices(model->mesh().vertices.size());
    EXPECT_FALSE(vertices.empty());
    instance.skin(vertices);

    Shown shown;
    for (const glm::mat4& matrix : instance.model_matrices()) {
        shown.numbers.insert(shown.numbers.end(), {matrix[3].x, matrix[3].y, matrix[3].z});
    }
    for (const SkinnedVertex& vertex : vertices) {
        shown.numbers.insert(shown.numbers.end(), {vertex.position.x, vertex.position.y, vertex.position.z});
    }
    for (const glm::vec2& uv : model->mesh().vertices.uvs) {
        shown.numbers.insert(shown.numbers.end(), {uv.x, uv.y});
    }
    for (const Bone& bone : model->skeleton().bones()) {
        shown.words += bone.name + '\n';
    }
    for (const Diagnostic& warning : loaded.warnings()) {
        shown.words += warning.cause + '\n';
    }
    return shown;
}

void expect_same(const std::function<Shown(std::string_view)>& show_file, std::string_view clean,
                 const Rewritings& ways) {
    const Shown expected = show_file(clean);
    for (const auto& [way, text] : ways) {
        SCOPED_TRACE(std::string{way} + " of " + std::string{clean});
        EXPECT_NE(text, clean);
        const Shown shown = show_file(text);
        EXPECT_EQ(shown.numbers, expected.numbers);
        EXPECT_EQ(shown.words, expected.words);
    }
}

TEST(Rewritten, AModelGivesTheSamePose) {
    for (const std::string& model : {gltf, bbmodel, bedrock_geometry, legacy_geometry, java_model}) {
        expect_same([](std::string_view text) { return show(text); }, model, as_people_write_json(model));
    }
}

TEST(Rewritten, AnAnimationGivesTheSamePose) {
    for (const std::string& motion : {bedrock_animation, geckolib_animation}) {
        EXPECT_NE(show(bedrock_geometry, motion).numbers, show(bedrock_geometry).numbers);
        expect_same([](std::string_view text) { return show(bedrock_geometry, text); }, motion,
                    as_people_write_json(motion));
    }
}

TEST(Rewritten, AVpdGivesTheSamePose) {
    const std::string model = Pmx{.bones = {{u"頭"}}}.bytes();
    const std::string cp932 = vpd("\x93\xAA");
    Rewritings ways = as_editors_save(vpd("頭"));
    ways.emplace_back("UTF-8", vpd("頭"));
    ways.emplace_back("CRLF in CP932", replaced(cp932, '\n', "\r\n"));
    ways.emplace_back("spaces after commas", replaced(cp932, ',', ", "));
    EXPECT_NE(show(model, cp932).numbers, show(model).numbers);
    expect_same([&](std::string_view text) { return show(model, text); }, cp932, ways);
}

}  // namespace
}  // namespace sinew::test
