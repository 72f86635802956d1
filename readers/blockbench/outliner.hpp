#pragma once

#include "readers/blockbench/model_writer.hpp"
#include "readers/blockbench/project.hpp"

#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace sinew::detail::blockbench {

/// A project's tree of groups and elements.
class Outliner {
public:
    struct Node {
        json::Value properties{};
        bool is_group = false;  ///< An armature bone counts as one.
        bool is_placed = false;
        bool is_exported = true;  ///< It and all its ancestors.
        bool is_bone = false;     ///< An exported group, a null object, or the tip of an IK chain.
        BoneIndex bone{};         ///< Its own if it is one; otherwise that of the group it is in.
        /// The node of the armature that this is, or is a bone or a direct child of.
        std::optional<std::size_t> armature{};
        glm::vec3 bone_origin{0.0F};  ///< Of an armature bone, to which its child bones are relative.

        [[nodiscard]] bool has_type(std::string_view type) const {
            return properties["type"].try_as<std::string_view>() == type;
        }
    };

    /// Adds the bones to the model: the exported groups, parents first, and then the points that IK needs.
    Outliner(Project& project, ModelWriter& writer);

    /// Elements in the file's order, and then groups.
    [[nodiscard]] const std::vector<Node>& nodes() const noexcept { return nodes_; }

    /// Null if no node has that uuid.
    [[nodiscard]] const Node* find(std::string_view uuid) const;

private:
    std::size_t add(json::Value properties, bool is_group);
    void walk(json::Value top_level);
    std::optional<std::size_t> node_of(json::Value entry);
    void place(Node& node, const Node& parent);
    void add_ik_points();
    void add_point(Node& node);
    void make_bone(Node& node, std::string name, const Pivot& pivot);

    Project& project_;
    ModelWriter& writer_;
    std::vector<Node> nodes_;
    std::unordered_map<std::string_view, std::size_t> by_uuid_;
    std::unordered_set<std::string> bone_names_;
};

/// Where a locator or a null object stands.
[[nodiscard]] Pivot read_point(json::Value element);

}  // namespace sinew::detail::blockbench
