#include "readers/gltf/vrm/parts.hpp"
#include "readers/gltf/vrm/spring_list.hpp"

#include <glm/geometric.hpp>

namespace sinew::detail::gltf::vrm {
namespace {

/// Nothing, with a warning, for a collider with no usable node or shape.
std::optional<Collider> read_collider(json::Value definition, const Source& source) {
    // Beside an extended shape, the plain one is only a fallback.
    const json::Value extended = extension_of(definition, "VRMC_springBone_extended_collider")["shape"];
    const auto [sphere, capsule, plane] =
        (extended ? extended : definition["shape"]).pick("sphere", "capsule", "plane");
    const json::Value shape = sphere ? sphere : (capsule ? capsule : plane);
    const auto [offset, tail, normal, radius, inside] = shape.pick("offset", "tail", "normal", "radius", "inside");
    Collider collider{
        .bone = source.find_bone(definition["node"]),
        .kind = sphere ? Collider::Kind::sphere : (capsule ? Collider::Kind::capsule : Collider::Kind::plane),
        .position = offset.get(glm::vec3{0.0F}),
        .end = tail.get(glm::vec3{0.0F}),
        .normal = normal.get(Collider{}.normal),
        .radius = read_amount(radius, 0.0F),
        .inside = inside.get(false)};
    constexpr float least_length = 1e-4F;
    if (!collider.bone.valid() || !shape || glm::length(collider.normal) < least_length) {
        definition.warn(Code::invalid_rig, "the collider has no usable node or shape; it is left out");
        return std::nullopt;
    }
    return collider;
}

void read_colliders(json::Value extension, const Source& source, SpringList& list) {
    const Table definitions{extension, "colliders"};
    std::vector<ColliderIndex> colliders(definitions.size());
    for (std::size_t index = 0; index < definitions.size(); ++index) {
        if (std::optional<Collider> collider = read_collider(definitions[index], source)) {
            colliders[index] = list.add_collider(*std::move(collider));
        }
    }
    for (std::size_t group = 0; group < list.groups().size(); ++group) {
        for (const json::Value reference : list.groups()[group]["colliders"].elements()) {
            if (const std::optional<std::uint32_t> index = definitions.find(reference);
                index && colliders[*index].valid()) {
                list.add_to_group(group, colliders[*index]);
            }
        }
    }
}

/// Each listed node swings towards the next, so the last is only a tail.
std::vector<SpringJoint> read_chain(json::Value nodes, const Source& source, const Skeleton& skeleton,
                                    SpringList& list) {
    std::vector<SpringJoint> joints;
    json::Value head;
    BoneIndex head_bone;
    for (const json::Value tail : nodes.elements()) {
        const BoneIndex tail_bone = source.find_bone(tail["node"]);
        if (!tail_bone.valid()) {
            continue;
        }
        if (head && !skeleton.is_ancestor(head_bone, tail_bone)) {
            tail.warn(Code::invalid_rig, "the node is not below the one before it; a new chain starts here");
        } else if (head && list.claim(head_bone, head)) {
            SpringJoint& joint =
                joints.emplace_back(read_joint(head, head["stiffness"], head["gravityDir"].get(straight_down)));
            joint.bone = head_bone;
            joint.tail = point_in_frame(skeleton, head_bone, rest_point(skeleton, tail_bone));
        }
        head = tail;
        head_bone = tail_bone;
    }
    return joints;
}

}  // namespace

void read_springs(json::Value extension, const Source& source, const Skeleton& skeleton, Rig& rig) {
    SpringList list{extension, source, skeleton, rig};
    read_colliders(extension, source, list);
    for (const json::Value definition : extension["springs"].elements()) {
        Spring spring{.name = definition["name"].get<std::string>()};
        spring.joints = read_chain(definition["joints"], source, skeleton, list);
        list.add(std::move(spring), definition);
    }
}

}  // namespace sinew::detail::gltf::vrm
