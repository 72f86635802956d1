#pragma once

#include "tests/support/expect.hpp"

#include <sinew/readers/blockbench/bbmodel.hpp>

#include <numbers>
#include <string>

namespace sinew::test {

inline constexpr float degree = std::numbers::pi_v<float> / 180.0F;

/// What a test's project says of itself.
struct Meta {
    std::string version = "5.0";
    std::string format = "free";
    bool box_uv = false;
};

/// Backticks stand for quotes.
inline std::string with_quotes(std::string text) {
    std::replace(text.begin(), text.end(), '`', '"');
    return text;
}

/// A project with a UV size of 32 by 16 and these further members.
inline std::string project_text(const std::string& members, const Meta& meta = {}) {
    return with_quotes("{`meta`: {`format_version`: `" + meta.version + "`, `model_format`: `" + meta.format +
                       "`, `box_uv`: " + (meta.box_uv ? "true" : "false") +
                       "}, `resolution`: {`width`: 32, `height`: 16}, " + members + "}");
}

/// Reads it with one metre a unit.
inline Result<ModelPtr> read_project(const std::string& members, const Meta& meta = {}, ReadOptions options = {}) {
    options.metres_per_unit = 1.0F;
    return read_bbmodel(bytes_of(project_text(members, meta)), options);
}

/// A point or direction of Sinew's space as the editor shows it.
inline glm::vec3 in_editor(const glm::vec3& point) { return {-point.x, point.y, -point.z}; }

inline constexpr glm::vec3 east{1, 0, 0};
inline constexpr glm::vec3 up{0, 1, 0};
inline constexpr glm::vec3 south{0, 0, 1};

/// Whether a vertex is there in the editor, with that normal and with that UV out of 32 by 16.
inline testing::AssertionResult has_vertex(const ModelPtr& model, const glm::vec3& position,
                                           std::optional<glm::vec3> normal = {}, std::optional<glm::vec2> uv = {}) {
    const Vertices& vertices = model->mesh().vertices;
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (near(in_editor(vertices.positions[vertex]), position) &&
            (!normal || near(in_editor(vertices.normals[vertex]), *normal))) {
            return uv ? near(vertices.uvs[vertex] * glm::vec2{32, 16}, *uv) : testing::AssertionSuccess();
        }
    }
    return testing::AssertionFailure() << "no vertex is there";
}

/// Each event as "whole seconds|name|value|anchor".
inline std::vector<std::string> event_lines(const Clip& clip) {
    std::vector<std::string> lines;
    for (const Event& event : clip.events()) {
        lines.push_back(std::to_string(static_cast<int>(event.time)) + "|" + event.name + "|" + event.value + "|" +
                        event.anchor);
    }
    return lines;
}

}  // namespace sinew::test
