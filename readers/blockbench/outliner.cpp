#include "readers/blockbench/outliner.hpp"

namespace sinew::detail::blockbench {

Outliner::Outliner(Project& project, ModelWriter& writer) : project_(project), writer_(writer) {
    const auto [elements, cubes, groups, outliner] = project.root.pick("elements", "cubes", "groups", "outliner");
    const json::Value listed = elements ? elements : cubes;
    project.budget.claim(listed.size() * cube_cost, [&] { return listed.path(); });
    for (const json::Value element : listed.elements()) {
        add(element, false);
    }
    for (const json::Value group : groups.elements()) {
        add(group, true);
    }
    walk(outliner);
    for (Node& node : nodes_) {
        if (!node.is_placed) {
            place(node, Node{});
        }
    }
    add_ik_points();
}

const Outliner::Node* Outliner::find(std::string_view uuid) const {
    const auto found = by_uuid_.find(uuid);
    return found != by_uuid_.end() ? &nodes_[found->second] : nullptr;
}

std::size_t Outliner::add(json::Value properties, bool is_group) {
    if (!properties.is_object()) {
        properties.fail(Code::malformed, is_group ? "a group must be an object" : "an element must be an object");
    }
    project_.budget.claim(sizeof(Node));
    const json::Value uuid = properties["uuid"];
    if (uuid && !by_uuid_.emplace(uuid.get<std::string_view>(), nodes_.size()).second) {
        uuid.warn(Code::malformed, "an earlier node has the same uuid, and is the one that it names");
    }
    const auto type = is_group ? std::string_view{} : properties["type"].get<std::string_view>();
    nodes_.push_back({.properties = properties,
                      .is_group = is_group || type == "armature_bone",
                      .armature = type == "armature" ? std::optional{nodes_.size()} : std::nullopt});
    return nodes_.size() - 1;
}

void Outliner::walk(json::Value top_level) {
    struct Level {
        json::Range<json::Value> entries;
        Node parent;
    };
    std::vector<Level> levels{{top_level.elements(), Node{}}};
    while (!levels.empty()) {
        Level& level = levels.back();
        if (level.entries == level.entries.end()) {
            levels.pop_back();
            continue;
        }
        const json::Value entry = *level.entries;
        ++level.entries;
        const std::optional<std::size_t> index = node_of(entry);
        if (!index) {
            entry.warn(Code::invalid_index, "it names no element or group, and is skipped");
            continue;
        }
        if (nodes_[*index].is_placed) {
            entry.warn(Code::malformed, "the outliner has this node twice; it stays where it first was");
        } else {
            place(nodes_[*index], level.parent);
        }
        if (entry.is_object()) {
            levels.push_back({entry["children"].elements(), nodes_[*index]});
        }
    }
}

/// An entry is a uuid, or an object with one. Before 5.0 the object is the group itself.
std::optional<std::size_t> Outliner::node_of(json::Value entry) {
    const bool is_whole_group = entry.is_object() && project_.version < Version{5, 0};
    const std::optional<std::string_view> uuid = (entry.is_object() ? entry["uuid"] : entry).try_as<std::string_view>();
    if (const auto found = uuid && !is_whole_group ? by_uuid_.find(*uuid) : by_uuid_.end(); found != by_uuid_.end()) {
        return found->second;
    }
    return entry.is_object() ? std::optional{add(entry, true)} : std::nullopt;
}

void Outliner::place(Node& node, const Node& parent) {
    const auto [name, origin, rotation, is_exported] = node.properties.pick("name", "origin", "rotation", "export");
    node.is_placed = true;
    node.is_exported = parent.is_exported && is_exported.get(true);
    node.bone = parent.bone;
    const bool is_armature_bone = node.is_group && node.has_type("armature_bone");
    if (is_armature_bone || (!node.is_group && !node.armature && !parent.is_group)) {
        node.armature = parent.armature;
    }
    if (!node.is_group || !node.is_exported) {
        return;
    }
    Pivot pivot{.origin = origin.get(glm::vec3{0.0F})};
    if (is_armature_bone) {
        pivot.origin += parent.bone_origin;
        node.bone_origin = pivot.origin;
    }
    if (!project_.format.is_java_block) {
        pivot.rotation = rotation.get(glm::vec3{0.0F});
        pivot.rotation.z *= project_.version < Version{3, 2} ? -1.0F : 1.0F;
    }
    make_bone(node, name.get<std::string>(), pivot);
}

void Outliner::make_bone(Node& node, std::string name, const Pivot& pivot) {
    bone_names_.insert(name);
    node.bone = writer_.add_group(std::move(name), node.bone, pivot);
    node.is_bone = true;
}

/// A null object is keyed as a bone is. One that drives IK does so even if it is not exported.
void Outliner::add_ik_points() {
    for (Node& node : nodes_) {
        if (!node.has_type("null_object")) {
            continue;
        }
        const auto target = node.properties["ik_target"].get<std::string_view>();
        const auto tip = target.empty() ? by_uuid_.end() : by_uuid_.find(target);
        if (node.is_exported || tip != by_uuid_.end()) {
            add_point(node);
        }
        if (tip != by_uuid_.end()) {
            add_point(nodes_[tip->second]);
        }
    }
}

/// A point is often named as the group that it stands for, which keeps the name to itself.
void Outliner::add_point(Node& node) {
    if (node.is_bone || node.is_group) {
        return;
    }
    const auto name = node.properties["name"].get<std::string>();
    make_bone(node, bone_names_.contains(name) ? name + " (point)" : name, read_point(node.properties));
}

Pivot read_point(json::Value element) {
    const auto [position, early_position, rotation] = element.pick("position", "from", "rotation");
    return {(position ? position : early_position).get(glm::vec3{0.0F}), rotation.get(glm::vec3{0.0F})};
}

}  // namespace sinew::detail::blockbench
