#include "readers/gltf/vrm/parts.hpp"
#include "readers/gltf/vrm/spring_list.hpp"

#include <glm/geometric.hpp>

namespace sinew::detail::gltf::vrm {
namespace {

using Children = std::vector<std::vector<BoneIndex>>;

/// Each bone's children in the order in which its node lists them, since it swings towards the first.
Children list_children(const Source& source, const Skeleton& skeleton) {
    const std::vector<BoneIndex>& bones = source.scene.bone_of_node;
    Children children(skeleton.size());
    for (std::size_t node = 0; node < bones.size(); ++node) {
        for (const json::Value reference : source.tables.nodes[node]["children"].elements()) {
            const std::size_t listed = reference.try_as<std::uint32_t>().value_or(UINT32_MAX);
            const BoneIndex child = listed < bones.size() ? bones[listed] : BoneIndex{};
            if (bones[node].valid() && child.valid() && skeleton[child].parent == bones[node]) {
                children[bones[node]].push_back(child);
            }
        }
    }
    return children;
}

/// A bone with no child gets a tail that carries on from its parent.
glm::vec3 leaf_tail(const Skeleton& skeleton, BoneIndex leaf) {
    constexpr float tail_length = 0.07F;
    const BoneIndex parent = skeleton[leaf].parent;
    const glm::vec3 position = rest_point(skeleton, leaf);
    const glm::vec3 stride = parent.valid() ? position - rest_point(skeleton, parent) : position;
    const float length = glm::length(stride);
    return length > 0.0F ? point_in_frame(skeleton, leaf, position + stride * (tail_length / length)) : glm::vec3{0.0F};
}

void read_colliders(const Source& source, SpringList& list) {
    for (std::size_t group = 0; group < list.groups().size(); ++group) {
        const auto [node, spheres] = list.groups()[group].pick("node", "colliders");
        const BoneIndex bone = source.find_bone(node);
        if (!bone.valid()) {
            continue;
        }
        for (const json::Value sphere : spheres.elements()) {
            const auto [offset, radius] = sphere.pick("offset", "radius");
            const Collider collider{
                .bone = bone, .position = source.read_legacy_vector(offset), .radius = read_amount(radius, 0.0F)};
            list.add_to_group(group, list.add_collider(collider));
        }
    }
}

/// Every bone at or below one of the group's roots swings.
std::vector<SpringJoint> read_subtrees(json::Value group, const Source& source, const Skeleton& skeleton,
                                       const Children& children, SpringList& list) {
    const auto [roots, stiffness, gravity] = group.pick("bones", "stiffiness", "gravityDir");
    SpringJoint joint = read_joint(group, stiffness, source.read_legacy_vector(gravity, straight_down));
    std::vector<SpringJoint> joints;
    for (const json::Value root : roots.elements()) {
        for (std::vector<BoneIndex> waiting{source.find_bone(root)}; !waiting.empty();) {
            joint.bone = waiting.back();
            waiting.pop_back();
            if (joint.bone.valid() && list.claim(joint.bone, root)) {
                const std::vector<BoneIndex>& below = children[joint.bone];
                joint.tail = below.empty() ? leaf_tail(skeleton, joint.bone) : skeleton[below.front()].rest.translation;
                joints.push_back(joint);
                waiting.insert(waiting.end(), below.rbegin(), below.rend());
            }
        }
    }
    return joints;
}

}  // namespace

void read_legacy_springs(json::Value avatar, const Source& source, const Skeleton& skeleton, Rig& rig) {
    const json::Value animation = avatar["secondaryAnimation"];
    SpringList list{animation, source, skeleton, rig};
    read_colliders(source, list);
    const Children children = list_children(source, skeleton);
    for (const json::Value group : animation["boneGroups"].elements()) {
        Spring spring{.name = group["comment"].get<std::string>()};
        spring.joints = read_subtrees(group, source, skeleton, children, list);
        list.add(std::move(spring), group);
    }
}

}  // namespace sinew::detail::gltf::vrm
