#include "runtime/render/surface_painter.hpp"

#include "runtime/render/gl_state.hpp"
#include "runtime/render/ramps.hpp"
#include "runtime/render/surface_shaders.hpp"

#include <tuple>

namespace sinew::detail::gl {
namespace {

constexpr std::array<const char*, map_count> images{"images[0]", "images[1]",     "images[2]", "images[3]",
                                                    "images[4]", "images[5]",     "images[6]", "images[7]",
                                                    "images[8]", "outline_widths"};
constexpr std::array blocks{"Scene", "Surface"};
static_assert(images.size() <= SavedState::texture_units && blocks.size() <= SavedState::uniform_bindings);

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

/// The visible sections, with neighbours that share a material joined.
void find_runs(const Mesh& mesh, const FrameData& frame, std::vector<Section>& runs) {
    runs.clear();
    for (std::size_t index = 0; index < mesh.sections.size(); ++index) {
        const Section& section = mesh.sections[index];
        if (frame.section_visible[index] == 0 || section.index_count == 0) {
            continue;
        }
        if (runs.empty() || runs.back().material != section.material ||
            runs.back().first_index + runs.back().index_count != section.first_index) {
            runs.push_back({.material = section.material, .first_index = section.first_index});
        }
        runs.back().index_count += section.index_count;
    }
}

/// `culled` is the side to leave out, or GL_NONE.
void draw_triangles(const Section& run, GLenum culled) noexcept {
    set_enabled(GL_CULL_FACE, culled != GL_NONE);
    glCullFace(culled == GL_NONE ? GL_BACK : culled);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(run.index_count), GL_UNSIGNED_INT,
                   buffer_offset(run.first_index * sizeof(VertexIndex)));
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

SurfacePainter::SurfacePainter()
    : program_({.shared = surface_blocks,
                .vertex = surface_vertex_shader,
                .fragment = surface_fragment_shader,
                .samplers = images,
                .blocks = blocks}) {
    for (std::size_t number = 0; number <= stock_ramp_count; ++number) {
        built_in_ramps_.push_back(upload(built_in_ramp(number)));
    }
}

void SurfacePainter::paint(const Job& job, const Camera& camera) {
    set_world_ramp(job.options.lighting.ramp);
    const SceneBlock scene = scene_block(job.frame.placement, camera, job.options);
    fill_block(scene_, 0, scene);
    const glm::mat4& projection = camera.projection;
    const float picture_hand = projection[0].x * projection[1].y - projection[0].y * projection[1].x;
    glFrontFace(scene.hand * picture_hand < 0.0F ? GL_CW : GL_CCW);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    program_.use();
    glBindVertexArray(job.gpu.mesh.posed_layout.name());

    find_runs(job.model.mesh(), job.frame, runs_);
    for (const bool writes_depth : {true, false}) {
        glDepthMask(writes_depth ? GL_TRUE : GL_FALSE);
        for (const Section& run : runs_) {
            if ((job.model.materials()[run.material].alpha_mode != AlphaMode::blend) == writes_depth) {
                paint_run(job, run);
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

void SurfacePainter::bind_material(const Job& job, MaterialIndex index) const {
    const Material& material = job.model.materials()[index];
    const MaterialState& state = job.frame.materials[index];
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
            block.maps[unit] = map_block(map.transform, state.values, job.gpu.mesh.slot_of(map.uv_set));
        }
        // A unit that the shader skips still gets a whole texture, or some drivers complain.
        glBindTexture(GL_TEXTURE_2D, texture != 0 ? texture : built_in_ramps_.front().name());
        glBindSampler(unit, samplers_.get(map.wrap_u, map.wrap_v, map.filter));
    }
    fill_block(surface_, 1, block);
}

void SurfacePainter::paint_run(const Job& job, const Section& run) const {
    const Material& material = job.model.materials()[run.material];
    const MaterialValues& values = job.frame.materials[run.material].values;
    bind_material(job, run.material);

    // An outline is the inside of the swollen mesh. It loses ties in depth, and later surfaces win them.
    const auto draw = [&](bool is_outline, GLenum culled) {
        glUniform1i(is_outline_, is_outline ? 1 : 0);
        glDepthFunc(is_outline ? GL_LESS : GL_LEQUAL);
        draw_triangles(run, culled);
    };
    const bool has_outline =
        material.toon.outline && values.outline_width > 0.0F && job.options.outlines && !job.options.normals_as_color;
    if (material.alpha_mode != AlphaMode::blend) {
        draw(false, material.double_sided ? GL_NONE : GL_BACK);
        if (has_outline) {
            draw(true, GL_FRONT);
        }
        return;
    }
    // With no depth to sort them, the farther layers go first.
    if (has_outline) {
        draw(true, GL_FRONT);
    }
    if (material.double_sided) {
        draw(false, GL_FRONT);
    }
    draw(false, GL_BACK);
}

}  // namespace sinew::detail::gl
