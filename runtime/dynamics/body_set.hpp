#pragma once

#include <sinew/core/rig.hpp>

#include <vector>

namespace sinew::detail {

/// Those bodies and joints of a rig that share a world. A ragdoll has one of its own, and is posed first,
/// so that hair and cloth can hang from it.
struct BodySet {
    /// Every body, of which the ragdoll's follow their bones.
    [[nodiscard]] static BodySet without_ragdoll(const Rig& whole);
    /// The ragdoll's bodies, with the kinematic ones that hold them or that have no bone.
    [[nodiscard]] static BodySet of_ragdoll(const Rig& whole);

    [[nodiscard]] bool has_simulated_body() const noexcept;

    Rig rig{};
    std::vector<BodyIndex> indices{};  ///< Where each body of the whole rig is in this one, if at all.
    bool is_ragdoll = false;
};

}  // namespace sinew::detail
