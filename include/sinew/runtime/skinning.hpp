#pragma once

#include <sinew/core/model.hpp>

#include <cstddef>
#include <span>

namespace sinew {

class Pose;

/// Where one attribute goes in the caller's memory. It needs the alignment of a float.
struct VertexStream {
    void* data = nullptr;    ///< The first vertex's attribute. Null: not wanted.
    std::size_t stride = 0;  ///< Bytes from one vertex to the next. 0: tightly packed.
};

/// The caller's vertex layout, with room for every vertex of the mesh. Bytes between attributes are
/// left alone. It is fastest to put each normal right behind its position.
struct VertexStreams {
    VertexStream positions{};  ///< Three floats, in model space.
    VertexStream normals{};    ///< Three floats, of unit length unless a bone has collapsed.
    VertexStream tangents{};   ///< Four floats. Left alone if the mesh has none.
    VertexStream uvs{};        ///< Two floats: set 0, morphed, before any material's transform.
};

/// A ready-made layout.
struct SkinnedVertex {
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F};
};

/// Morphs and skins the whole mesh. `morph_weights` are the final ones, or empty for no morphs.
/// The first call for a model lays its mesh out, unless an Instance has; no later call allocates.
/// Calls with different outputs may run at the same time.
SINEW_API void skin(const Model& model, std::span<const glm::mat4> palette, std::span<const float> morph_weights,
                    const VertexStreams& out);
SINEW_API void skin(const Model& model, std::span<const glm::mat4> palette, std::span<const float> morph_weights,
                    std::span<SkinnedVertex> out);

/// As `skin`, but it may leave alone the vertices that only sections which the pose hides draw, or that none does.
/// Its first call for a model allocates.
SINEW_API void skin_visible(const Model& model, const Pose& pose, std::span<const glm::mat4> palette,
                            std::span<const float> morph_weights, const VertexStreams& out);

/// Writes one of the extra UV sets, numbered from 1, with its morphs applied. Its first call for a model may allocate.
SINEW_API void morph_extra_uvs(const Model& model, std::size_t uv_set, std::span<const float> morph_weights,
                               std::span<glm::vec4> out);

}  // namespace sinew
