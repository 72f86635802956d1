#pragma once

#include "runtime/dynamics/body_world.hpp"
#include "runtime/dynamics/moved_bones.hpp"

namespace sinew::detail {

struct RigPlan;

/// Shows a ragdoll's bodies on the skeleton. It blends along the joints rather than along the bones' parents,
/// so limbs stay joined however the skeleton is built.
class RagdollPoser {
public:
    RagdollPoser(const Model& model, const BodyWorld& world, std::pmr::memory_resource* memory);

    /// `home` leads from the world's space to model space. The matrices are those of `work`, before and after.
    void show(float weight, const RigidTransform& home, Pose& work, std::span<glm::mat4> model_matrices) noexcept;

private:
    /// A body, as a frame with its axes at the origin of its bone, where its joint usually is.
    struct Limb {
        BodyIndex parent{};
        RigidTransform animated{};
        RigidTransform simulated{};
        RigidTransform shown{};
    };

    void order_limbs();
    void blend_limbs(float weight, const RigidTransform& home, std::span<const glm::mat4> model_matrices) noexcept;
    void carry_roots(LocalTransforms& transforms) const noexcept;
    void put_bones(LocalTransforms& transforms, std::span<glm::mat4> model_matrices) const noexcept;
    void note_inheritances(LocalTransforms& transforms) noexcept;
    void update_followers(LocalTransforms& transforms) noexcept;
    void fade_chains(float weight, Pose& work) const noexcept;

    const Model& model_;
    const RigPlan& plan_;
    const BodyWorld& world_;
    std::pmr::vector<Limb> limbs_;         ///< One for each body.
    std::pmr::vector<BodyIndex> order_;    ///< The simulated bodies that have a bone, parents first.
    std::pmr::vector<BodyIndex> drivers_;  ///< By slot.
    std::pmr::vector<RigidTransform> inherited_;
};

}  // namespace sinew::detail
