#include "readers/gltf/export/nodes.hpp"

#include "src/binds.hpp"
#include "src/report.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <map>

namespace sinew::detail::gltf_export {
namespace {

tinygltf::Node make_node(std::string name, const Transform& transform = {}) {
    tinygltf::Node node;
    node.name = std::move(name);
    node.translation = numbers_of(transform.translation);  // Even if zero: tinygltf writes an empty node as null.
    if (const glm::quat& turn = transform.rotation; turn != no_rotation) {
        node.rotation = {turn.x, turn.y, turn.z, turn.w};
    }
    if (transform.scale != glm::vec3{1.0F}) {
        node.scale = numbers_of(transform.scale);
    }
    return node;
}

/// The nodes directly under a bone, or with none, at the top of the scene.
std::vector<int>& children_of(Document& document, BoneIndex bone) {
    return bone.valid() ? document.nodes[bone].children : document.scenes.front().nodes;
}

int add_child(Document& document, BoneIndex parent, tinygltf::Node node) {
    const int index = append(document.nodes, std::move(node));
    children_of(document, parent).push_back(index);
    return index;
}

void add_bones(Document& document, const std::vector<Bone>& bones) {
    for (const Bone& bone : bones) {
        document.nodes.push_back(make_node(bone.name, bone.rest));
    }
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        children_of(document, bones[bone].parent).push_back(static_cast<int>(bone));
    }
}

/// An anchor whose place overflows a float stays on its bone.
Transform offset_from_bone(const Anchor& anchor, const Skeleton& skeleton, const Binds& binds) {
    if (!anchor.bone.valid()) {
        return anchor.offset;
    }
    const Transform offset = anchor.space == Anchor::Space::bone
                                 ? anchor.offset
                                 : to_transform(binds.first(anchor.bone) * to_matrix(anchor.offset));
    return is_finite(skeleton.rest_matrices()[anchor.bone] * to_matrix(offset)) ? offset : Transform{};
}

std::vector<bool> find_used_entries(const Model& model) {
    std::vector<bool> used(model.palette().size());
    for (const Influence& influence : model.mesh().vertices.influences.packed().influences) {
        used[influence.entry] = true;
    }
    return used;
}

/// A skin may list a node only once. So equal entries share a joint, and a bone's further binds, like
/// those with no bone, each get a still node of their own.
std::vector<std::uint32_t> add_skin(Document& document, const Model& model) {
    const std::vector<bool> used = find_used_entries(model);
    std::vector<bool> is_joint(model.skeleton().size());
    std::map<std::pair<std::uint32_t, std::array<float, 16>>, std::uint32_t> known;
    std::vector<std::uint32_t> joint_of_entry(model.palette().size());
    std::vector<glm::mat4> inverse_binds;
    tinygltf::Skin skin;
    for (std::size_t entry = 0; entry < joint_of_entry.size(); ++entry) {
        const auto& [bone, inverse_bind] = model.palette()[entry];
        const bool is_first = bone.valid() && !is_joint[bone];
        if (!is_first && !used[entry]) {
            continue;
        }
        const auto next = static_cast<std::uint32_t>(skin.joints.size());
        const auto [joint, is_new] = known.try_emplace({bone.value(), to_floats(inverse_bind)}, next);
        joint_of_entry[entry] = joint->second;
        if (is_first) {
            is_joint[bone] = true;
            skin.joints.push_back(static_cast<int>(bone.value()));
        } else if (is_new) {
            const std::string name = concat(bone.valid() ? model.skeleton()[bone].name : "fixed", ".bind", entry);
            skin.joints.push_back(add_child(document, bone, make_node(name)));
        } else {
            continue;
        }
        inverse_binds.emplace_back(glm::mat4x3{inverse_bind});  // The bottom row must be exact.
    }
    if (skin.joints.size() > UINT16_MAX + 1U) {
        fail(Code::limit_exceeded, "palette", concat("it needs ", skin.joints.size(), " joints, and glTF has 65536"));
    }
    skin.inverseBindMatrices = document.add_vectors(inverse_binds, Use::inverse_binds);
    document.skins.push_back(std::move(skin));
    return joint_of_entry;
}

/// A skin's joints must have a common root.
void join_roots(Document& document) {
    std::vector<int>& roots = document.scenes.front().nodes;
    if (roots.size() > 1) {
        tinygltf::Node root = make_node("Armature");
        root.children = roots;
        roots = {append(document.nodes, std::move(root))};
    }
}

}  // namespace

std::vector<std::uint32_t> add_nodes(Document& document, const Model& model) {
    const std::string& name = model.metadata().name;
    document.scenes.emplace_back().name = name.empty() ? "Scene" : name;
    document.defaultScene = 0;
    add_bones(document, model.skeleton().bones());
    const Binds binds{model};
    for (const Anchor& anchor : model.rig().anchors) {
        add_child(document, anchor.bone, make_node(anchor.name, offset_from_bone(anchor, model.skeleton(), binds)));
    }
    if (model.mesh().indices.empty()) {
        return {};
    }
    std::vector<std::uint32_t> joint_of_entry = add_skin(document, model);
    join_roots(document);
    return joint_of_entry;
}

}  // namespace sinew::detail::gltf_export
