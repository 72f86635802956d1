#include "src/build_steps.hpp"
#include "src/check.hpp"

namespace sinew::detail {
namespace {

void build_collider(Collider& collider, std::size_t bone_count, const ItemCheck& check) {
    check.optional_index(collider.bone, bone_count, "bone", "bones");
    check.known(collider.kind, Collider::Kind::plane, "kind");
    check.finite("a place", collider.position, collider.end);
    check.unit(collider.normal, "normal");
    check.not_negative(collider.radius, "radius");
}

void check_joint(const SpringJoint& joint, std::size_t bone_count, const ItemCheck& check) {
    check.index(joint.bone, bone_count, "joint", "bones");
    check.finite("a joint's tail, stiffness or gravity", joint.tail, joint.stiffness, joint.gravity);
    check.within(joint.drag, 0.0F, 1.0F, "a joint's drag");
    check.not_negative(joint.radius, "a joint's radius");
}

}  // namespace

void build_springs(Rig& rig, const Skeleton& skeleton) {
    for (std::size_t index = 0; index < rig.colliders.size(); ++index) {
        build_collider(rig.colliders[index], skeleton.size(), {"collider", index, rig.colliders[index].name});
    }
    std::vector<bool> swings(skeleton.size());
    for (std::size_t index = 0; index < rig.springs.size(); ++index) {
        const Spring& spring = rig.springs[index];
        const ItemCheck check{"spring", index, spring.name};
        check.optional_index(spring.center, skeleton.size(), "center", "bones");
        for (const ColliderIndex collider : spring.colliders) {
            check.index(collider, rig.colliders.size(), "collider", "colliders");
        }
        for (const SpringJoint& joint : spring.joints) {
            check_joint(joint, skeleton.size(), check);
            if (swings[joint.bone]) {
                check.fail(Code::invalid_rig, concat("bone ", quote(skeleton[joint.bone].name), " already swings"));
            }
            swings[joint.bone] = true;
        }
    }
}

}  // namespace sinew::detail
