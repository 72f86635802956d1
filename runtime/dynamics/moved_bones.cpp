#include "runtime/dynamics/moved_bones.hpp"

namespace sinew::detail {
namespace {

glm::mat4 parent_matrix(const PoseLayout::Link& link, std::span<const glm::mat4> model_matrices) noexcept {
    return link.parent.valid() ? model_matrices[link.parent] : glm::mat4{1.0F};
}

}  // namespace

std::pmr::vector<MovedBone> find_moved_bones(const PoseLayout& layout, std::span<const RigidBody> bodies,
                                             std::pmr::memory_resource* memory) {
    std::vector<BodyIndex> drivers(layout.bone_count);
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        if (bodies[index].bone.valid() && bodies[index].is_simulated()) {
            drivers[layout.slots[bodies[index].bone]] = BodyIndex{index};
        }
    }
    std::pmr::vector<MovedBone> moved{memory};
    std::vector<bool> is_moved(layout.bone_count);
    for (Slot slot = 0; slot < layout.bone_count; ++slot) {
        const Slot parent = layout.parent_slots[slot];
        if (drivers[slot].valid() || (parent != no_slot && is_moved[parent])) {
            is_moved[slot] = true;
            moved.push_back({slot, drivers[slot]});
        }
    }
    return moved;
}

void refresh_bone(Slot slot, const LocalTransforms& transforms, std::span<glm::mat4> model_matrices) noexcept {
    const PoseLayout::Link& link = transforms.layout().links[slot];
    model_matrices[link.bone] = parent_matrix(link, model_matrices) * to_matrix(transforms.transform(slot));
}

void put_bone(Slot slot, const RigidTransform& in_bone, const RigidTransform& place, bool moves,
              LocalTransforms& transforms, std::span<glm::mat4> model_matrices) noexcept {
    const PoseLayout::Link& link = transforms.layout().links[slot];
    const glm::mat4 parent = parent_matrix(link, model_matrices);
    glm::mat4& matrix = model_matrices[link.bone];
    Transform local = transforms.transform(slot);
    const glm::quat turn = place.rotation * glm::conjugate(rotation_of(matrix) * in_bone.rotation);
    local.rotation = glm::normalize(turn_in_frame(parent, turn) * local.rotation);
    transforms.set_rotation(slot, local.rotation);
    matrix = parent * to_matrix(local);
    if (moves) {
        matrix[3] = glm::vec4{place.position - glm::mat3{matrix} * in_bone.position, 1.0F};
        transforms.set_translation(slot, into_frame(parent, matrix[3]));
    }
}

}  // namespace sinew::detail
