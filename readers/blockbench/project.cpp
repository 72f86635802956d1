#include "readers/blockbench/project.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace sinew::detail::blockbench {
namespace {

constexpr int newest_major_version = 5;

/// The editor opens an unknown kind as the first.
constexpr std::array formats{
    ProjectFormat{.id = "free", .texture_uv_sizes = true},
    ProjectFormat{.id = "bedrock", .single_texture = true},
    ProjectFormat{.id = "bedrock_old", .single_texture = true},
    ProjectFormat{.id = "bedrock_block"},
    ProjectFormat{.id = "skin", .single_texture = true},
    ProjectFormat{.id = "java_block", .is_java_block = true},
    ProjectFormat{.id = "modded_entity", .single_texture = true, .whole_box_uv = false},
    ProjectFormat{
        .id = "animated_entity_model", .single_texture = true, .has_easings = true},  // GeckoLib, by its old name.
    ProjectFormat{.id = "geckolib_model", .single_texture = true, .has_easings = true},
};

ProjectFormat find_format(std::string_view id) {
    for (const ProjectFormat& format : formats) {
        if (format.id == id) {
            return format;
        }
    }
    return formats[0];
}

Version read_version(json::Value value) {
    const auto text = value.as<std::string_view>();
    const char* const end = text.data() + text.size();
    Version version{};
    const auto [dot, error] = std::from_chars(text.data(), end, version.first);
    if (error != std::errc{}) {
        value.fail(Code::malformed, concat(quote(text), " is no version number"));
    }
    if (dot != end) {
        std::from_chars(dot + 1, end, version.second);
    }
    if (version.first > newest_major_version) {
        value.warn(Code::unsupported, concat("version ", quote(text), " is newer than ", newest_major_version,
                                             ".x, and is read as if it were that"));
    }
    return version;
}

}  // namespace

Project::Project(json::Value document_root, const ReadOptions& read_options, Budget& load_budget)
    : root(document_root), options(read_options), budget(load_budget), space(editor_space(read_options)) {
    if (!root.is_object() || !root["meta"].is_object()) {
        root.fail(Code::unknown_format, "this is no Blockbench project: it has no \"meta\" object");
    }

    const auto [format_version, early_version, model_format, bone_rig, uses_box_uv] =
        root["meta"].pick("format_version", "format", "model_format", "bone_rig", "box_uv");
    const json::Value stated_version = !format_version && early_version ? early_version : format_version;
    version = read_version(stated_version);
    format = find_format(model_format.get<std::string_view>(bone_rig.get(false) ? "bedrock_old" : "java_block"));
    box_uv = uses_box_uv.get(false);

    const auto [width, height] = root["resolution"].pick("width", "height");
    resolution = read_uv_size(width, height, resolution);
}

EditorSpace editor_space(const ReadOptions& options) {
    if (!std::isfinite(options.metres_per_unit) || options.metres_per_unit < 0.0F) {
        fail(Code::invalid_argument, "ReadOptions::metres_per_unit", "it must be finite and not negative");
    }
    return options.metres_per_unit > 0.0F ? EditorSpace{options.metres_per_unit} : EditorSpace{};
}

glm::vec2 read_uv_size(json::Value width, json::Value height, const glm::vec2& fallback) {
    const auto read_side = [](json::Value value, float usual) {
        const float side = read_number(value, usual);
        if (side <= 0.0F) {
            value.warn(Code::invalid_number, concat("a UV size must be positive; ", usual, " is used"));
        }
        return side > 0.0F ? side : usual;
    };
    return {read_side(width, fallback.x), read_side(height, fallback.y)};
}

}  // namespace sinew::detail::blockbench
