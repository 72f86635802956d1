#pragma once

#include "runtime/render/gl_objects.hpp"
#include "src/report.hpp"

#include <sinew/core/model.hpp>

#include <array>
#include <vector>

namespace sinew::detail::gl {

/// How many different UV sets the materials of one model can use. Set 0 is always the first.
inline constexpr std::size_t uv_slots = 4;

/// What morphs and skinning change of a vertex.
struct MovingVertex {
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F};
    glm::vec4 tangent{0.0F};  ///< Zero: absent.
    std::array<glm::vec2, uv_slots> uvs{};
};

/// Where one frame is in the `PoseTables`, and what it needs.
struct Deformation {
    std::int32_t first_entry = 0;
    std::int32_t first_weight = 0;
    std::int32_t is_morphed = 0;
    std::int32_t keeps_angles = 0;
};

/// What may differ between the copies of a section in one draw call.
struct Copy {
    glm::mat4 model_to_eye{1.0F};
    glm::vec4 base_color{1.0F};
    glm::vec4 uv_change{1.0F, 1.0F, 0.0F, 0.0F};  ///< A scale, and then an offset.
    Deformation deformation{};
};

/// A model's mesh on the GPU. The `Deformer` reads it at rest and writes it posed; instances take
/// turns with the one posed buffer, each drawn before the next is written. A crowd is drawn from rest.
struct SINEW_API GpuMesh {
    GpuMesh(const Model& model, Report& report);

    /// Where a vertex keeps this UV set.
    [[nodiscard]] std::size_t slot_of(std::size_t uv_set) const noexcept;

    std::vector<std::size_t> uv_sets;  ///< By slot.
    GLsizei vertex_count = 0;
    bool is_linear = true;  ///< Whether every vertex blends linearly.
    bool is_opaque = true;  ///< Whether every vertex's colour is.
    float max_outline_scale = 1.0F;
    Buffer rest;
    /// For each vertex in turn its influences, its spherical centres and its morph offsets.
    Table records{GL_RGBA32UI};
    Buffer posed;      ///< A `MovingVertex` each.
    Buffer constants;  ///< Colours and outline scales.
    Buffer indices;
    Buffer copies;             ///< Of the draw call in hand.
    VertexArray rest_layout;   ///< To deform.
    VertexArray posed_layout;  ///< To draw what has been deformed.
    VertexArray crowd_layout;  ///< To do both at once.
};

}  // namespace sinew::detail::gl
