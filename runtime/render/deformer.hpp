#pragma once

#include "runtime/render/pose_tables.hpp"

namespace sinew::detail::gl {

/// Morphs and skins on the GPU, once for all the passes that draw a frame.
class SINEW_API Deformer {
public:
    Deformer();

    /// Writes `mesh.posed`, in model space.
    void deform(const GpuMesh& mesh, const FrameData& frame);

private:
    Program program_;
    GLint deformation_ = program_.uniform("deformation");
    PoseTables tables_;
};

}  // namespace sinew::detail::gl
