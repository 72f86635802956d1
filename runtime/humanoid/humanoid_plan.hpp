#pragma once

#include "runtime/humanoid/t_pose.hpp"

#include <sinew/runtime/humanoid.hpp>

namespace sinew::detail {

/// What reading and writing a posture need to know of one model. Its places and rotations are those of the
/// T-pose, facing +Z.
struct HumanoidPlan {
    HumanoidPlan(ModelPtr shared_model, const ByRole<BoneIndex>& role_bones, const Stance& stance);

    [[nodiscard]] static const HumanoidPlan& of(const Humanoid& humanoid) noexcept { return *humanoid.plan_; }
    [[nodiscard]] bool has(BoneRole role) const noexcept { return bones[role].valid(); }

    struct Part {
        BoneIndex bone{};
        RigidTransform frame{};
    };

    /// A bone with no role on the way to one that has, and the local rotation that the T-pose gives it.
    struct Link {
        BoneIndex bone{};
        glm::quat rotation = no_rotation;
    };

    /// A bone that can only turn about the length of its limb.
    struct Twist {
        Part part{};
        glm::vec3 axis{0.0F};  ///< In its own frame, away from the body.
    };

    struct Joint {
        glm::quat rotation = no_rotation;
        bool is_loose = false;  ///< Its bone doesn't descend from that of the role above, so it has to be carried.
        std::vector<Link> links{};
        std::optional<Twist> twist{};
    };

    ModelPtr model;
    ByRole<BoneIndex> bones;
    TPose t_pose;
    glm::quat facing;
    std::vector<BoneRole> roles;                   ///< Of each bone.
    std::vector<const Inheritance*> inheritances;  ///< Of each bone, if it takes a share of a local rotation.
    Part carrier;                                  ///< The lowest bone that carries the whole body, if any does.
    ByRole<Joint> joints;
    std::vector<BoneRole> order;       ///< The roles that have bones, each after its bone's ancestors.
    std::vector<IkChainIndex> chains;  ///< Those that turn such bones, each after any whose goal carries its own.
    std::vector<MorphRole> morph_roles;
    /// The morphs that show each role: its own, or else the nearest thing that the face has.
    std::array<std::vector<MorphIndex>, morph_role_count> face;
};

}  // namespace sinew::detail
