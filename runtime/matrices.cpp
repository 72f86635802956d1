#include <sinew/runtime/matrices.hpp>

#include "runtime/kernels/kernels.hpp"
#include "runtime/pose_access.hpp"
#include "runtime/rig_plan.hpp"
#include "runtime/rotations.hpp"

#include <array>

namespace sinew {

using detail::PoseAccess;
using detail::Slot;

namespace {

/// The same as the common case, after turning Euler angles and free rotations into plain ones.
void compose_with_rare_rows(const Pose& pose, glm::mat4* out) noexcept {
    constexpr std::uint32_t batch = 64;
    const detail::PoseLayout& layout = PoseAccess::layout(pose);
    const float* const freedom = PoseAccess::row(pose, Property::free_rotation);
    alignas(detail::lane_alignment) std::array<float, std::size_t{4} * batch + detail::max_lanes> rotations{};

    for (Slot first = 0; first < layout.bone_count; first += batch) {
        const Slot last = std::min(first + batch, layout.bone_count);
        detail::kernels::resolve_euler(pose, first, last, rotations.data(), batch);
        Slot done = first;
        const auto compose_until = [&](Slot end) {
            detail::kernels::compose_matrices(pose, done, end, &rotations[done - first], batch, out);
            done = end;
        };
        for (Slot slot = first; slot < last; ++slot) {
            if (freedom[slot] > 0.0F && layout.links[slot].parent.valid()) {
                compose_until(slot);
                const detail::Place place{slot - first, batch};
                const glm::mat4& parent = out[layout.links[slot].parent];
                place.write(detail::freed_from(parent, place.read_rotation(rotations.data()), freedom[slot]),
                            rotations.data());
            }
        }
        compose_until(last);
    }
}

void collapse_hidden_bones(const Model& model, const Pose& pose, std::span<const glm::mat4> model_matrices,
                           std::span<glm::mat4> palette) noexcept {
    const detail::PoseLayout& layout = PoseAccess::layout(pose);
    const float* const visibility = PoseAccess::row(pose, Property::bone_visibility);
    const auto is_hidden = [&](BoneIndex bone) { return visibility[layout.slots[bone]] < 0.5F; };
    const auto collapse = [&](BoneIndex hidden, std::span<const PaletteIndex> entries) {
        for (const PaletteIndex entry : entries) {
            palette[entry] = glm::mat4{0.0F};
            palette[entry][3] = model_matrices[hidden][3];
        }
    };
    if (std::any_of(visibility, visibility + layout.bone_count, [](float shown) { return shown < 0.5F; })) {
        detail::DerivedData::get<detail::RigPlan>(model).subtrees.for_each_topmost(is_hidden, collapse);
    }
}

}  // namespace

void compute_model_matrices(const Pose& pose, std::span<glm::mat4> out) noexcept {
    assert(out.size() >= PoseAccess::layout(pose).bone_count);
    if (PoseAccess::uses_rare_rows(pose)) {
        compose_with_rare_rows(pose, out.data());
    } else {
        detail::kernels::compose_matrices(pose, out.data());
    }
}

void compute_palette(const Model& model, const Pose& pose, std::span<const glm::mat4> model_matrices,
                     std::span<glm::mat4> out) noexcept {
    assert(model_matrices.size() >= model.skeleton().size() && out.size() >= model.palette().size());
    detail::kernels::multiply_palette(model.palette(), model_matrices.data(), out.data());
    if (PoseAccess::uses_rare_rows(pose)) {
        collapse_hidden_bones(model, pose, model_matrices, out.first(model.palette().size()));
    }
}

glm::mat4 anchor_matrix(const Model& model, AnchorIndex anchor, std::span<const glm::mat4> model_matrices) {
    if (anchor >= model.rig().anchors.size()) {
        return glm::mat4{1.0F};
    }
    const glm::mat4& offset = detail::DerivedData::get<detail::RigPlan>(model).anchor_offsets[anchor];
    const BoneIndex bone = model.rig().anchors[anchor].bone;
    return bone.valid() ? model_matrices[bone] * offset : offset;
}

DualQuaternion to_dual_quaternion(const glm::mat4& matrix) noexcept {
    const Transform parts = to_transform(matrix);
    const float size = (std::abs(parts.scale.x) + parts.scale.y + parts.scale.z) / 3.0F;
    // A mirror in x is a half turn about x with every axis negated, which a uniform scale can hold.
    const bool is_mirrored = parts.scale.x < 0.0F;
    const glm::quat real = is_mirrored ? parts.rotation * glm::quat{0.0F, 1.0F, 0.0F, 0.0F} : parts.rotation;
    return {real, glm::quat{0.0F, parts.translation * 0.5F} * real, is_mirrored ? -size : size};
}

}  // namespace sinew
