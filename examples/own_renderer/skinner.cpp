#include "skinner.hpp"

#include <array>

namespace {

constexpr GLuint group_size = 64;

constexpr const char* compute_shader = R"glsl(#version 430
layout(local_size_x = 64) in;

struct RestVertex { vec3 position; vec3 normal; uvec2 offsets; uvec2 influences; };
struct MorphOffset { vec3 position; vec3 normal; uint morph; };
struct Influence { uint entry; float weight; };
struct PosedVertex { vec3 position; vec3 normal; };

layout(std430, binding = 0) readonly buffer Vertices { RestVertex vertices[]; };
layout(std430, binding = 1) readonly buffer Offsets { MorphOffset offsets[]; };
layout(std430, binding = 2) readonly buffer Influences { Influence influences[]; };
layout(std430, binding = 3) readonly buffer Palette { mat4 palette[]; };
layout(std430, binding = 4) readonly buffer MorphWeights { float morph_weights[]; };
layout(std430, binding = 5) writeonly buffer Posed { PosedVertex posed[]; };

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= vertices.length()) {
        return;
    }
    RestVertex vertex = vertices[index];

    for (uint at = vertex.offsets.x; at < vertex.offsets.y; ++at) {
        float weight = morph_weights[offsets[at].morph];
        vertex.position += weight * offsets[at].position;
        vertex.normal += weight * offsets[at].normal;
    }
    mat4 skinning = mat4(0.0);
    for (uint at = vertex.influences.x; at < vertex.influences.y; ++at) {
        skinning += influences[at].weight * palette[influences[at].entry];
    }
    posed[index].position = vec3(skinning * vec4(vertex.position, 1.0));
    posed[index].normal = normalize(mat3(skinning) * vertex.normal);
}
)glsl";

// The shader's structs, aligned as std430 has them. Its `Influence` is Sinew's.

struct RestVertex {
    alignas(16) glm::vec3 position{0.0F};
    alignas(16) glm::vec3 normal{0.0F};
    alignas(8) glm::uvec2 offsets{0};  ///< The first that is this vertex's, and the one past its last.
    alignas(8) glm::uvec2 influences{0};
};

struct MorphOffset {
    alignas(16) glm::vec3 position{0.0F};
    alignas(16) glm::vec3 normal{0.0F};
    sinew::MorphIndex morph{};
};

/// A morph lists the few vertices that it moves. The shader wants the few morphs that move each vertex.
std::vector<std::vector<MorphOffset>> offsets_by_vertex(const sinew::Model& model) {
    std::vector<std::vector<MorphOffset>> offsets(model.mesh().vertices.size());
    for (std::size_t index = 0; index < model.morphs().size(); ++index) {
        const sinew::MorphIndex morph{index};
        for (const auto& [vertex, offset] : model.morphs()[morph].positions) {
            offsets[vertex].push_back({.position = offset, .morph = morph});
        }
        for (const auto& [vertex, offset] : model.morphs()[morph].normals) {
            offsets[vertex].push_back({.normal = offset, .morph = morph});
        }
    }
    return offsets;
}

}  // namespace

Skinner::Skinner(const sinew::Model& model)
    : vertex_count_(static_cast<GLuint>(model.mesh().vertices.size())),
      program_(gl::make_program({{GL_COMPUTE_SHADER, compute_shader}})),
      influences_(gl::make_buffer(model.mesh().vertices.influences.packed().influences)),
      palette_(gl::make_buffer(std::vector<glm::mat4>{})),
      morph_weights_(gl::make_buffer(std::vector<float>{})),
      posed_(gl::make_buffer(std::vector<PosedVertex>(vertex_count_), GL_DYNAMIC_COPY)) {
    const sinew::Vertices& pool = model.mesh().vertices;
    const std::vector<std::uint32_t>& influence_ends = pool.influences.packed().ends;
    const std::vector<std::vector<MorphOffset>> by_vertex = offsets_by_vertex(model);

    std::vector<RestVertex> vertices;
    std::vector<MorphOffset> offsets;
    for (std::size_t index = 0; index < pool.size(); ++index) {
        vertices.push_back({.position = pool.positions[index],
                            .normal = pool.normals[index],
                            .offsets = {offsets.size(), offsets.size() + by_vertex[index].size()},
                            .influences = {index == 0 ? 0 : influence_ends[index - 1], influence_ends[index]}});
        offsets.insert(offsets.end(), by_vertex[index].begin(), by_vertex[index].end());
    }
    vertices_ = gl::make_buffer(vertices);
    offsets_ = gl::make_buffer(offsets);
}

void Skinner::run(const sinew::FrameData& frame) const {
    gl::upload(palette_, frame.palette, GL_STREAM_DRAW);
    gl::upload(morph_weights_, frame.morph_weights, GL_STREAM_DRAW);

    const std::array buffers{vertices_, offsets_, influences_, palette_, morph_weights_, posed_};
    for (GLuint binding = 0; binding < buffers.size(); ++binding) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffers[binding]);
    }
    glUseProgram(program_);
    glDispatchCompute((vertex_count_ + group_size - 1) / group_size, 1, 1);
    glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

std::vector<PosedVertex> Skinner::read_back() const {
    std::vector<PosedVertex> vertices(vertex_count_);
    glBindBuffer(GL_COPY_READ_BUFFER, posed_);
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, static_cast<GLsizeiptr>(vertices.size() * sizeof(PosedVertex)),
                       vertices.data());
    return vertices;
}
