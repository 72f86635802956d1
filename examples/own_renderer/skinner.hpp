#pragma once

#include "gl.hpp"

#include <sinew/runtime/frame_data.hpp>

/// What the compute shader writes for each vertex, in model space.
struct PosedVertex {
    alignas(16) glm::vec3 position{0.0F};
    alignas(16) glm::vec3 normal{0.0F};
};

/// Morphs and skins one model's mesh in a compute shader.
class Skinner {
public:
    /// Uploads all that never changes.
    explicit Skinner(const sinew::Model& model);

    /// Uploads the frame's palette and morph weights, and fills `posed()`.
    void run(const sinew::FrameData& frame) const;

    /// A buffer with a `PosedVertex` for each of the mesh's.
    [[nodiscard]] GLuint posed() const { return posed_; }
    [[nodiscard]] std::vector<PosedVertex> read_back() const;

private:
    GLuint vertex_count_;
    GLuint program_;
    GLuint vertices_ = 0;
    GLuint offsets_ = 0;
    GLuint influences_;
    GLuint palette_;
    GLuint morph_weights_;
    GLuint posed_;
};
