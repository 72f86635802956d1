#pragma once

#include "readers/gltf/vrm/source.hpp"

namespace sinew::detail::gltf::vrm {

inline constexpr glm::vec3 straight_down{0.0F, -1.0F, 0.0F};

/// A joint with the drag and radius of `definition`, which both versions name alike, and no bone yet.
[[nodiscard]] SpringJoint read_joint(json::Value definition, json::Value stiffness, const glm::vec3& gravity_direction);

/// Fills a rig with springs whose colliders come in groups, and in which no bone swings twice.
class SpringList {
public:
    /// `owner` has the `colliderGroups`.
    SpringList(json::Value owner, const Source& source, const Skeleton& skeleton, Rig& rig);

    [[nodiscard]] const Table& groups() const noexcept { return groups_; }

    ColliderIndex add_collider(Collider collider);
    void add_to_group(std::size_t group, ColliderIndex collider) { members_[group].push_back(collider); }

    /// Whether the bone may become a joint. It may not a second time, which gives a warning.
    [[nodiscard]] bool claim(BoneIndex bone, json::Value place);

    /// Gives the spring its centre and colliders, and adds it unless it has no joints.
    void add(Spring spring, json::Value definition);

private:
    const Source& source_;
    Rig& rig_;
    Table groups_;
    std::vector<std::vector<ColliderIndex>> members_;  // Of each group.
    std::vector<bool> swings_;                         // For each bone.
};

}  // namespace sinew::detail::gltf::vrm
