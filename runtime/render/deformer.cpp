#include "runtime/render/deformer.hpp"

#include "runtime/render/vertex_shaders.hpp"

namespace sinew::detail::gl {
namespace {

constexpr std::string_view capture_shader = R"glsl(
out vec3 position;
out vec3 normal;
out vec4 tangent;
out vec4 first_uvs;
out vec4 last_uvs;

void main() {
    Vertex vertex = deformed_vertex();
    position = vertex.position;
    normal = vertex.normal;
    tangent = vertex.tangent;
    first_uvs = vertex.first_uvs;
    last_uvs = vertex.last_uvs;
}
)glsl";

constexpr std::array captured{"position", "normal", "tangent", "first_uvs", "last_uvs"};

}  // namespace

Deformer::Deformer()
    : program_({.shared = shared_maths,
                .vertex = concat(vertex_input, "uniform ivec4 deformation;", deforming, capture_shader),
                .captured = captured,
                .samplers = deforming_tables}) {}

void Deformer::deform(const GpuMesh& mesh, const FrameData& frame) {
    tables_.clear();
    const Deformation deformation = tables_.add(frame);
    tables_.bind(mesh, 0);
    program_.use();
    glUniform4i(deformation_, deformation.first_entry, deformation.first_weight, deformation.is_morphed,
                deformation.keeps_angles);

    glBindVertexArray(mesh.rest_layout.name());
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, mesh.posed.name());
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, mesh.vertex_count);
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
}

}  // namespace sinew::detail::gl
