#include "runtime/render/surface_painter.hpp"

#include "runtime/render/gl_state.hpp"
#include "runtime/render/ramps.hpp"
#include "runtime/render/surface_shaders.hpp"
#include "runtime/render/vertex_shaders.hpp"

#include <algorithm>
#include <tuple>

namespace sinew::detail::gl {
namespace {

constexpr auto samplers = [] {
    std::array<const char*, map_count + deforming_tables.size()> names{
        "images[0]", "images[1]", "images[2]", "images[3]", "images[4]",
        "images[5]", "images[6]", "images[7]", "images[8]", "outline_widths"};
    std::copy(deforming_tables.begin(), deforming_tables.end(), names.begin() + map_count);
    return names;
}();
constexpr std::array blocks{"Scene", "Surface"};
static_assert(samplers.size() <= SavedState::texture_units && blocks.size() <= SavedState::uniform_bindings);

/// The material's maps, without the textures that won't show under this lighting.
std::array<TextureMap, map_count> shown_maps(const Material& material, const Lighting& lighting) noexcept {
    std::array<TextureMap, map_count> maps{};
    maps[base_unit] = material.base_map;
    maps[emissive_unit] = material.emissive_map;
    if (material.toon.outline) {
        maps[outline_width_unit] = material.toon.outline_width_map;
    }
    maps[ramp_unit].wrap_u = maps[ramp_unit].wrap_v = Wrap::clamp;
    if (material.shading == Shading::unlit) {
        return maps;
    }
    maps[normal_unit] = material.normal_map;
    maps[shade_unit] = material.toon.shade_map;
    maps[rim_unit] = material.toon.rim_map;
    if (material.shading == Shading::pbr) {
        maps[metallic_roughness_unit] = material.pbr.metallic_roughness_map;
        maps[occlusion_unit] = material.pbr.occlusion_map;
    }
    if (lighting.sphere_maps || material.toon.sphere_mode == SphereMode::layer) {
        maps[sphere_unit] = material.toon.sphere_map;
    }
    if (lighting.model_ramps) {
        maps[ramp_unit].texture = material.toon.ramp.texture;
        maps[ramp_unit].filter = material.toon.ramp.filter;
    }
    return maps;
}

/// `culled` is the side to leave out, or GL_NONE.
void draw_triangles(const Run& run, std::size_t copies, GLenum culled) noexcept {
    set_enabled(GL_CULL_FACE, culled != GL_NONE);
    glCullFace(culled == GL_NONE ? GL_BACK : culled);
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(run.index_count), GL_UNSIGNED_INT,
                            buffer_offset(run.first_index * sizeof(VertexIndex)), static_cast<GLsizei>(copies));
}

}  // namespace

void prepare_textures(const Model& model, ModelTextures& textures, const Lighting& lighting, Report& report) {
    for (const Section& section : model.mesh().sections) {
        if (section.index_count == 0) {
            continue;
        }
        const Material& material = model.materials()[section.material];
        for (const TextureMap& map : shown_maps(material, lighting)) {
            std::ignore = textures.get(map.texture, report);
        }
        for (const MaterialFrame& frame : material.frames) {
            std::ignore = textures.get(frame.texture, report);
        }
    }
}

bool has_outline(const Material& material, const MaterialValues& values, const DrawOptions& options) noexcept {
    return material.toon.outline && values.outline_width > 0.0F && options.outlines && !options.normals_as_color;
}

SurfacePainter::SurfaceProgram::SurfaceProgram(std::string_view posed_vertex)
    : program({.shared = concat(shared_maths, surface_blocks),
               .vertex = concat(vertex_input, posed_vertex, surface_vertex_shader),
               .fragment = surface_fragment_shader,
               .samplers = samplers,
               .blocks = blocks}) {}

SurfacePainter::SurfacePainter() : posed_program_("Vertex posed_vertex() { return given_vertex(); }") {
    for (std::size_t number = 0; number <= stock_ramp_count; ++number) {
        built_in_ramps_.push_back(upload(built_in_ramp(number)));
    }
}

void SurfacePainter::paint_posed(const Job& job, const FrameData& frame) {
    figures_.assign(1, {&frame, model_to_eye(frame.placement, job.camera, job.options.forward)});
    glBindVertexArray(job.gpu.mesh.posed_layout.name());
    paint_figures(job, posed_program_);
}

void SurfacePainter::paint_instanced(const Job& job, std::span<const FrameData* const> frames) {
    if (!instanced_program_) {
        instanced_program_.emplace(concat("layout(location = 14) in ivec4 deformation;", deforming,
                                          "Vertex posed_vertex() { return deformed_vertex(); }"));
    }
    glBindVertexArray(job.gpu.mesh.crowd_layout.name());
    const std::size_t capacity = PoseTables::capacity(job.model);
    for (std::size_t first = 0; first < frames.size(); first += capacity) {
        tables_.clear();
        figures_.clear();
        for (const FrameData* frame : frames.subspan(first, std::min(capacity, frames.size() - first))) {
            figures_.push_back(
                {frame, model_to_eye(frame->placement, job.camera, job.options.forward), tables_.add(*frame)});
        }
        tables_.bind(job.gpu.mesh, map_count);
        paint_figures(job, *instanced_program_);
    }
}

void SurfacePainter::paint_figures(const Job& job, const SurfaceProgram& program) {
    set_world_ramp(job.options.lighting.ramp);
    fill_block(scene_, 0, scene_block(job.camera, job.options));
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    program.program.use();

    find_runs(job.model.mesh(), figures_, runs_);
    for (const bool writes_depth : {true, false}) {
        glDepthMask(writes_depth ? GL_TRUE : GL_FALSE);
        for (const Run& run : runs_) {
            if ((job.model.materials()[run.material].alpha_mode != AlphaMode::blend) == writes_depth) {
                for (const Look& look : looks_.group(run, figures_)) {
                    paint_look(job, program, run, look);
                }
            }
        }
    }
}

void SurfacePainter::set_world_ramp(const std::shared_ptr<const Image>& ramp) {
    if (ramp && ramp != world_ramp_image_) {
        world_ramp_ = upload(*ramp);
        world_ramp_image_ = ramp;
    }
}

GLuint SurfacePainter::stand_in_ramp(const Material& material, const Lighting& lighting) const noexcept {
    const ToonValues& toon = material.toon;
    if (lighting.model_ramps && toon.stock_ramp != 0) {
        return built_in_ramps_[toon.stock_ramp].name();
    }
    if (lighting.ramp) {
        return world_ramp_->name();
    }
    // Authors leave the ramp off a toon material, such as a face, to keep shadows off it.
    const bool wants_none = material.shading == Shading::toon && !toon.ramp.texture.valid() && toon.stock_ramp == 0;
    return wants_none ? 0 : built_in_ramps_.front().name();
}

void SurfacePainter::bind_material(const Job& job, const Material& material, const MaterialState& state) const {
    std::array<TextureMap, map_count> maps = shown_maps(material, job.options.lighting);
    maps[base_unit].texture = state.base_texture;

    SurfaceBlock block = surface_block(material, state.values);
    for (GLuint unit = 0; unit < map_count; ++unit) {
        const TextureMap& map = maps[unit];
        glActiveTexture(GL_TEXTURE0 + unit);
        GLuint texture = job.gpu.textures.get(map.texture, job.report);
        if (texture == 0 && unit == ramp_unit) {
            texture = stand_in_ramp(material, job.options.lighting);
        }
        if (texture != 0) {
            block.maps[unit] = map_block(map.transform, job.gpu.mesh.slot_of(map.uv_set));
        }
        // A unit that the shader skips still gets a whole texture, or some drivers complain.
        glBindTexture(GL_TEXTURE_2D, texture != 0 ? texture : built_in_ramps_.front().name());
        glBindSampler(unit, samplers_.get(map.wrap_u, map.wrap_v, map.filter));
    }
    fill_block(surface_, 1, block);
}

void SurfacePainter::paint_look(const Job& job, const SurfaceProgram& program, const Run& run, const Look& look) const {
    const Material& material = job.model.materials()[run.material];
    bind_material(job, material, look.state);
    fill(job.gpu.mesh.copies, GL_ARRAY_BUFFER, look.copies, GL_STREAM_DRAW);
    const glm::mat4& projection = job.camera.projection;
    const bool picture_mirrors = projection[0].x * projection[1].y < projection[0].y * projection[1].x;
    glFrontFace(look.mirrors != picture_mirrors ? GL_CW : GL_CCW);

    // An outline is the inside of the swollen mesh. It loses ties in depth, and later surfaces win them.
    const auto draw = [&](bool is_outline, GLenum culled) {
        glUniform1i(program.is_outline, is_outline ? 1 : 0);
        glDepthFunc(is_outline ? GL_LESS : GL_LEQUAL);
        draw_triangles(run, look.copies.size(), culled);
    };
    const bool is_outlined = has_outline(material, look.state.values, job.options);
    if (material.alpha_mode != AlphaMode::blend) {
        draw(false, material.double_sided ? GL_NONE : GL_BACK);
        if (is_outlined) {
            draw(true, GL_FRONT);
        }
        return;
    }
    // With no depth to sort them, the farther layers go first.
    if (is_outlined) {
        draw(true, GL_FRONT);
    }
    if (material.double_sided) {
        draw(false, GL_FRONT);
    }
    draw(false, GL_BACK);
}

}  // namespace sinew::detail::gl
