#include "readers/gltf/vrm/spring_list.hpp"

#include <set>

namespace sinew::detail::gltf::vrm {

SpringJoint read_joint(json::Value definition, json::Value stiffness, const glm::vec3& gravity_direction) {
    const auto [gravity, drag, radius] = definition.pick("gravityPower", "dragForce", "hitRadius");
    return {.stiffness = read_amount(stiffness, 1.0F),
            .gravity = gravity.get(0.0F) * gravity_direction,
            .drag = read_amount(drag, 0.5F, 1.0F),
            .radius = read_amount(radius, 0.0F)};
}

SpringList::SpringList(json::Value owner, const Source& source, const Skeleton& skeleton, Rig& rig)
    : source_(source),
      rig_(rig),
      groups_(owner, "colliderGroups"),
      members_(groups_.size()),
      swings_(skeleton.size()) {}

ColliderIndex SpringList::add_collider(Collider collider) {
    rig_.colliders.push_back(std::move(collider));
    return ColliderIndex{rig_.colliders.size() - 1};
}

bool SpringList::claim(BoneIndex bone, json::Value place) {
    if (swings_[bone]) {
        place.warn(Code::invalid_rig, "a node here is already a joint of a spring; the first use is kept");
        return false;
    }
    swings_[bone] = true;
    return true;
}

void SpringList::add(Spring spring, json::Value definition) {
    const auto [center, groups] = definition.pick("center", "colliderGroups");
    spring.center = source_.find_optional_bone(center);
    std::set<std::uint32_t> taken;
    for (const json::Value reference : groups.elements()) {
        if (const std::optional<std::uint32_t> group = groups_.find(reference); group && taken.insert(*group).second) {
            const std::vector<ColliderIndex>& members = members_[*group];
            source_.budget.claim_bytes(members.size() * sizeof(ColliderIndex), reference);
            spring.colliders.insert(spring.colliders.end(), members.begin(), members.end());
        }
    }
    if (!spring.joints.empty()) {
        rig_.springs.push_back(std::move(spring));
    }
}

}  // namespace sinew::detail::gltf::vrm
