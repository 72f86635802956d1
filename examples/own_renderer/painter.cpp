#include "painter.hpp"

#include <sinew/core/or_exit.hpp>
#include <sinew/readers/io/image_decoder.hpp>

#include <cstddef>

namespace {

constexpr const char* vertex_shader = R"glsl(#version 430
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) uniform mat4 world_to_clip;
layout(location = 1) uniform mat4 model_to_world;
out vec3 surface_normal;
out vec2 surface_uv;

void main() {
    gl_Position = world_to_clip * model_to_world * vec4(position, 1.0);
    surface_normal = mat3(model_to_world) * normal;
    surface_uv = uv;
}
)glsl";

constexpr const char* fragment_shader = R"glsl(#version 430
in vec3 surface_normal;
in vec2 surface_uv;
layout(location = 2) uniform vec4 base_color;
layout(binding = 0) uniform sampler2D base_map;
out vec4 color;

void main() {
    vec4 base = base_color * texture(base_map, surface_uv);
    if (base.a < 0.5) {
        discard;
    }
    float light = 0.7 + 0.3 * dot(normalize(surface_normal), normalize(vec3(-0.5, 0.6, 0.7)));
    color = vec4(base.rgb * light, 1.0);
}
)glsl";

void set_attribute(GLuint location, GLint floats, GLuint buffer, GLintptr offset, GLsizei stride) {
    glEnableVertexAttribArray(location);
    glVertexAttribFormat(location, floats, GL_FLOAT, GL_FALSE, 0);
    glBindVertexBuffer(location, buffer, offset, stride);
}

}  // namespace

Painter::Painter(sinew::ModelPtr model, const Skinner& skinner)
    : model_(std::move(model)),
      program_(gl::make_program({{GL_VERTEX_SHADER, vertex_shader}, {GL_FRAGMENT_SHADER, fragment_shader}})),
      white_(gl::make_texture({1, 1, {255, 255, 255, 255}})) {
    glGenVertexArrays(1, &vertex_array_);
    glBindVertexArray(vertex_array_);
    set_attribute(0, 3, skinner.posed(), offsetof(PosedVertex, position), sizeof(PosedVertex));
    set_attribute(1, 3, skinner.posed(), offsetof(PosedVertex, normal), sizeof(PosedVertex));
    set_attribute(2, 2, gl::make_buffer(model_->mesh().vertices.uvs), 0, sizeof(glm::vec2));
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl::make_buffer(model_->mesh().indices));

    // Textures come encoded, so an engine can use its own decoder. Their first row is at v = 0.
    for (const sinew::Texture& texture : model_->textures()) {
        textures_.push_back(texture.bytes
                                ? gl::make_texture(sinew::or_exit(sinew::image_decoder()->decode(*texture.bytes, {})))
                                : white_);
    }
}

void Painter::draw(const sinew::FrameData& frame, const glm::mat4& world_to_clip) const {
    const glm::mat4 model_to_world = sinew::to_matrix(frame.placement, glm::dvec3{0.0});
    glUseProgram(program_);
    glUniformMatrix4fv(0, 1, GL_FALSE, &world_to_clip[0].x);
    glUniformMatrix4fv(1, 1, GL_FALSE, &model_to_world[0].x);
    glBindVertexArray(vertex_array_);
    glEnable(GL_DEPTH_TEST);

    const std::vector<sinew::Section>& sections = model_->mesh().sections;
    for (std::size_t index = 0; index < sections.size(); ++index) {
        if (frame.section_visible[index] == 0) {
            continue;
        }
        const sinew::Section& section = sections[index];
        const sinew::MaterialState& material = frame.materials[section.material];
        glUniform4fv(2, 1, &material.values.base_color.x);
        glBindTexture(GL_TEXTURE_2D, material.base_texture.valid() ? textures_[material.base_texture] : white_);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
        const auto* first = reinterpret_cast<const void*>(section.first_index * sizeof(sinew::VertexIndex));
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(section.index_count), GL_UNSIGNED_INT, first);
    }
}
