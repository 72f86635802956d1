#pragma once

#include <sinew/runtime/humanoid.hpp>

#include <vector>

namespace sinew {

/// How a ragdoll is fitted.
struct RagdollOptions {
    float mass = 70.0F;                    ///< Of the whole body, in kilograms.
    std::vector<SectionIndex> left_out{};  ///< Parts of the mesh that no body is fitted to, such as a wide hat.
};

/// Plain rig data, for Sinew's physics or a host's own engine.
struct Ragdoll {
    /// Named after their roles, each after the one that it hangs from.
    std::vector<RigidBody> bodies{};
    /// Their indices count in `bodies`. Joint n holds body n + 1. Those after the last such are free on every
    /// axis, and only keep two bodies from colliding, such as those that overlap at rest.
    std::vector<Joint> joints{};
};

/// Bodies fitted to the mesh, and joints with a person's limits, measured from the T-pose. The bodies collide with
/// each other, and not with the model's own. Fails on a bad option, or if no bone can be the trunk.
[[nodiscard]] SINEW_API Result<Ragdoll> make_ragdoll(const Humanoid& humanoid, const RagdollOptions& options = {});

/// A copy of the model with that ragdoll after its own bodies and joints. `Pose::set_ragdoll` lets it take over.
/// Also fails if the model has a ragdoll already.
[[nodiscard]] SINEW_API Result<ModelPtr> with_ragdoll(const Humanoid& humanoid, const RagdollOptions& options = {});

}  // namespace sinew
