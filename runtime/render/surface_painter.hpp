#pragma once

#include "runtime/render/looks.hpp"
#include "runtime/render/pose_tables.hpp"
#include "runtime/render/surface_block.hpp"
#include "runtime/render/textures.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace sinew::detail::gl {

/// All that one model has on the GPU.
struct GpuModel {
    GpuMesh mesh;
    ModelTextures textures;
};

/// Uploads each texture that the model's sections can show under this lighting.
void prepare_textures(const Model& model, ModelTextures& textures, const Lighting& lighting, Report& report);

[[nodiscard]] bool has_outline(const Material& material, const MaterialValues& values,
                               const DrawOptions& options) noexcept;

/// Draws the sections of a mesh with their materials and outlines.
class SurfacePainter {
public:
    struct Job {
        const Model& model;
        GpuModel& gpu;
        const Camera& camera;
        const DrawOptions& options;
        Report& report;
    };

    SurfacePainter();

    /// Draws the frame that the `Deformer` has just left in the mesh.
    void paint_posed(const Job& job, const FrameData& frame);

    /// Deforms and draws the frames section by section, with one call for all in which a section looks alike.
    void paint_instanced(const Job& job, std::span<const FrameData* const> frames);

private:
    struct SurfaceProgram {
        explicit SurfaceProgram(std::string_view posed_vertex);

        Program program;
        GLint is_outline = program.uniform("is_outline");
    };

    void set_world_ramp(const std::shared_ptr<const Image>& ramp);
    /// For a material whose own ramp is not used: the name of a texture, or 0 for no ramp.
    [[nodiscard]] GLuint stand_in_ramp(const Material& material, const Lighting& lighting) const noexcept;
    void bind_material(const Job& job, const Material& material, const MaterialState& state) const;
    void paint_figures(const Job& job, const SurfaceProgram& program);
    void paint_look(const Job& job, const SurfaceProgram& program, const Run& run, const Look& look) const;

    SurfaceProgram posed_program_;
    std::optional<SurfaceProgram> instanced_program_;  ///< Compiled for the first crowd.
    PoseTables tables_;
    Buffer scene_;
    Buffer surface_;
    Samplers samplers_;
    std::vector<Texture> built_in_ramps_;
    std::shared_ptr<const Image> world_ramp_image_;
    std::optional<Texture> world_ramp_;
    std::vector<Figure> figures_;
    std::vector<Run> runs_;
    Looks looks_;
};

}  // namespace sinew::detail::gl
