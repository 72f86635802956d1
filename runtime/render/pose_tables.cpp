#include "runtime/render/pose_tables.hpp"

#include "runtime/gpu_support.hpp"

#include <algorithm>

namespace sinew::detail::gl {
namespace {

glm::vec4 to_texel(const glm::quat& q) noexcept { return {q.x, q.y, q.z, q.w}; }

}  // namespace

std::size_t PoseTables::capacity(const Model& model) noexcept {
    const std::size_t texels = std::max({4 * model.palette().size(), model.morphs().size(), std::size_t{1}});
    return std::max(static_cast<std::size_t>(get_integer(GL_MAX_TEXTURE_BUFFER_SIZE)) / texels, std::size_t{1});
}

void PoseTables::clear() noexcept {
    matrices_.clear();
    dual_texels_.clear();
    weights_.clear();
}

Deformation PoseTables::add(const FrameData& frame) {
    const auto is_used = [](float weight) { return weight != 0.0F; };
    const bool is_morphed = std::any_of(frame.morph_weights.begin(), frame.morph_weights.end(), is_used);
    const Deformation deformation{.first_entry = static_cast<std::int32_t>(matrices_.size()),
                                  .first_weight = static_cast<std::int32_t>(weights_.size()),
                                  .is_morphed = is_morphed ? 1 : 0,
                                  .keeps_angles = keeps_angles(frame.palette) ? 1 : 0};
    matrices_.insert(matrices_.end(), frame.palette.begin(), frame.palette.end());
    for (const DualQuaternion& entry : frame.dual_quaternions) {
        dual_texels_.insert(dual_texels_.end(), {to_texel(entry.real), to_texel(entry.dual), glm::vec4{entry.scale}});
    }
    if (is_morphed) {
        weights_.insert(weights_.end(), frame.morph_weights.begin(), frame.morph_weights.end());
    }
    return deformation;
}

void PoseTables::bind(const GpuMesh& mesh, GLuint first_unit) const noexcept {
    palette_.assign(matrices_, GL_STREAM_DRAW);
    dual_quaternions_.assign(dual_texels_, GL_STREAM_DRAW);
    morph_weights_.assign(weights_, GL_STREAM_DRAW);
    for (const Table* table : {&mesh.records, &palette_, &dual_quaternions_, &morph_weights_}) {
        table->bind(first_unit++);
    }
}

}  // namespace sinew::detail::gl
