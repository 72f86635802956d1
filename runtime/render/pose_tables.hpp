#pragma once

#include "runtime/render/gpu_mesh.hpp"

#include <sinew/runtime/frame_data.hpp>

#include <vector>

namespace sinew::detail::gl {

/// The palettes and morph weights of some frames of one model, where a deforming shader reads them.
class SINEW_API PoseTables {
public:
    /// How many frames of the model the driver's tables hold: at least one.
    [[nodiscard]] static std::size_t capacity(const Model& model) noexcept;

    void clear() noexcept;
    [[nodiscard]] Deformation add(const FrameData& frame);

    /// Uploads the frames, and binds the `deforming_tables` from this texture unit on.
    void bind(const GpuMesh& mesh, GLuint first_unit) const noexcept;

private:
    std::vector<glm::mat4> matrices_;
    std::vector<glm::vec4> dual_texels_;
    std::vector<float> weights_;
    Table palette_{GL_RGBA32F};
    Table dual_quaternions_{GL_RGBA32F};
    Table morph_weights_{GL_R32F};
};

}  // namespace sinew::detail::gl
