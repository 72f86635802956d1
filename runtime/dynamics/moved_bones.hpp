#pragma once

#include "runtime/local_transforms.hpp"

#include <memory_resource>
#include <span>
#include <vector>

namespace sinew::detail {

/// A bone that physics moves, by a body of its own or through an ancestor.
struct MovedBone {
    Slot slot = 0;
    BodyIndex body{};
};

/// In depth order.
[[nodiscard]] std::pmr::vector<MovedBone> find_moved_bones(const PoseLayout& layout, std::span<const RigidBody> bodies,
                                                           std::pmr::memory_resource* memory);

/// Brings a bone's matrix up to date with its parent's and with its own transform.
void refresh_bone(Slot slot, const LocalTransforms& transforms, std::span<glm::mat4> model_matrices) noexcept;

/// Turns a bone whose matrix is up to date, in both forms, so that a frame on it lies along `place`.
/// With `moves`, it also brings that frame there.
void put_bone(Slot slot, const RigidTransform& in_bone, const RigidTransform& place, bool moves,
              LocalTransforms& transforms, std::span<glm::mat4> model_matrices) noexcept;

}  // namespace sinew::detail
