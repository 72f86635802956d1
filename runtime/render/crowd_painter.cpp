#include "runtime/render/crowd_painter.hpp"

#include <sinew/runtime/bounds.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/matrix_access.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace sinew::detail::gl {
namespace {

using Job = SurfacePainter::Job;

/// The greatest value that a plane's equation has in the box.
float greatest(const glm::vec4& plane, const Bounds& box) noexcept {
    const glm::vec3 normal{plane};
    return glm::dot(glm::max(normal * box.min, normal * box.max), glm::vec3{1.0F}) + plane.w;
}

/// The box grown by the widest outline, as `outline_swell` in the shader finds it.
Bounds with_outlines(const Bounds& box, const Job& job, std::span<const MaterialState> states,
                     const glm::mat4& to_eye) {
    const glm::mat4& projection = job.camera.projection;
    const float depth = greatest(glm::row(projection * to_eye, 3), box);
    const float picture_height =
        2.0F * depth / std::hypot(projection[0].y, projection[1].y) / glm::length(glm::vec3{to_eye[0]});
    float widest = 0.0F;
    for (std::size_t index = 0; index < states.size(); ++index) {
        const Material& material = job.model.materials()[index];
        if (const MaterialValues& values = states[index].values; has_outline(material, values, job.options)) {
            widest = std::max(widest, values.outline_width * (material.toon.outline_on_screen ? picture_height : 1.0F));
        }
    }
    const float margin = widest * job.gpu.mesh.max_outline_scale;
    return {box.min - margin, box.max + margin};
}

bool is_out_of_view(const Bounds& box, const glm::mat4& to_clip) noexcept {
    const glm::vec4 reach = glm::row(to_clip, 3);
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec4 along = glm::row(to_clip, axis);
        if (greatest(reach + along, box) < 0.0F || greatest(reach - along, box) < 0.0F) {
            return true;
        }
    }
    return false;
}

/// Whether the picture depends on what was drawn behind the material before it.
bool is_see_through(const Job& job, const Material& material, const MaterialState& state) {
    const MaterialValues& values = state.values;
    const bool is_blended = material.alpha_mode == AlphaMode::blend || material.alpha_mode == AlphaMode::ordered_blend;
    if (is_blended && values.base_color.w <= 0.0F) {
        return false;  // None of it is drawn.
    }
    if (material.alpha_mode == AlphaMode::blend ||
        (has_outline(material, values, job.options) && values.outline_color.w < 1.0F)) {
        return true;
    }
    return is_blended && (values.base_color.w < 1.0F || !job.gpu.mesh.is_opaque ||
                          !job.gpu.textures.is_opaque(state.base_texture, job.report));
}

/// Moves the see-through sections from the frame to `drawn_alone`. One that writes depth may hide those after it, so
/// it takes them along.
void set_aside_see_through(const Job& job, FrameData& frame, std::vector<std::uint8_t>& drawn_alone) {
    bool takes_the_rest = false;
    for (std::size_t index = 0; index < frame.section_visible.size(); ++index) {
        const Section& section = job.model.mesh().sections[index];
        if (frame.section_visible[index] == 0 || section.index_count == 0) {
            continue;
        }
        const Material& material = job.model.materials()[section.material];
        if (takes_the_rest || is_see_through(job, material, frame.materials[section.material])) {
            std::swap(frame.section_visible[index], drawn_alone[index]);
            takes_the_rest = takes_the_rest || material.alpha_mode != AlphaMode::blend;
        }
    }
}

/// The instance's frame, with the crowd's palette in place of its own.
void copy_frame(const Instance& instance, std::span<const glm::mat4> palette, FrameData& frame) {
    instance.copy_frame(frame);
    if (!std::ranges::equal(palette, frame.palette)) {
        frame.palette.assign(palette.begin(), palette.end());
        std::ranges::transform(palette.first(frame.dual_quaternions.size()), frame.dual_quaternions.begin(),
                               to_dual_quaternion);
    }
}

bool any_shown(const std::vector<std::uint8_t>& sections) { return std::ranges::any_of(sections, std::identity{}); }

}  // namespace

void CrowdPainter::paint(const Crowd& crowd, std::span<const Job> jobs, SurfacePainter& surfaces) {
    members_.resize(crowd.size());
    order_.clear();
    for (std::size_t batch = 0; batch < jobs.size(); ++batch) {
        gather(crowd, crowd.batches()[batch], jobs[batch]);
    }
    std::ranges::stable_sort(order_, std::greater{}, [&](std::size_t index) { return members_[index].depth; });

    for (const Job& job : jobs) {
        frames_.clear();
        for (const std::size_t index : order_) {
            if (const Member& member = members_[index]; member.job == &job && any_shown(member.frame.section_visible)) {
                frames_.push_back(&member.frame);
            }
        }
        if (job.options.sort_see_through) {
            std::ranges::reverse(frames_);  // All is solid, so the near ones can spare the shading of those behind.
        }
        surfaces.paint_instanced(job, frames_);
    }
    // By the same program, so that a decal has just the depth of the solid surface under it.
    for (const std::size_t index : order_) {
        if (Member& member = members_[index]; any_shown(member.drawn_alone)) {
            member.frame.section_visible.swap(member.drawn_alone);
            frames_.assign(1, &member.frame);
            surfaces.paint_instanced(*member.job, frames_);
        }
    }
}

void CrowdPainter::gather(const Crowd& crowd, const CrowdBatch& batch, const Job& job) {
    const std::size_t entries = job.model.palette().size();
    for (std::size_t place = 0; place < batch.members.size(); ++place) {
        const Instance& instance = crowd[batch.members[place]];
        if (!instance.pose().is_visible()) {
            continue;
        }
        Member& member = members_[order_.size()];
        std::vector<MaterialState>& materials = member.frame.materials;
        materials.resize(job.model.materials().size());
        compute_materials(job.model, instance.pose(), instance.morph_weights(), materials);
        const std::span<const glm::mat4> palette = batch.palettes.subspan(place * entries, entries);
        const Bounds box = compute_bounds(job.model, palette, instance.morph_weights());
        const glm::mat4 to_eye = model_to_eye(instance.placement(), job.camera, job.options.forward);
        const float depth = -(to_eye * glm::vec4{(box.min + box.max) / 2.0F, 1.0F}).z;
        if (std::isnan(depth) ||
            is_out_of_view(with_outlines(box, job, materials, to_eye), job.camera.projection * to_eye)) {
            continue;
        }

        member.job = &job;
        member.depth = depth;
        copy_frame(instance, palette, member.frame);
        member.drawn_alone.assign(member.frame.section_visible.size(), 0);
        if (job.options.sort_see_through) {
            set_aside_see_through(job, member.frame, member.drawn_alone);
        }
        order_.push_back(order_.size());
    }
}

}  // namespace sinew::detail::gl
