#include "runtime/ik/least_squares.hpp"

#include "src/joined_links.hpp"

#include <map>

namespace sinew::detail {
namespace {

using Group = LeastSquaresGroup;

bool is_closed_at_rest(const Closure& closure, const Skeleton& skeleton) noexcept {
    const auto place_of = [&skeleton](const Closure::End& end) {
        return glm::vec3{skeleton.rest_matrices()[end.bone] * glm::vec4{end.point, 1.0F}};
    };
    float size = 0.0F;
    for (const IkLink& link : closure.links) {
        size = std::max(size, glm::distance(place_of({link.bone}), place_of(closure.first)));
    }
    return glm::distance(place_of(closure.first), place_of(closure.second)) <= 0.02F * size;
}

Group make_group(std::span<const LeastSquaresMember> members, const Model& model, FixedAxes fixed_axes) {
    const auto& layout = DerivedData::get<PoseLayout>(model);
    Group group;
    std::map<Slot, std::size_t> nodes;
    for (const LeastSquaresMember& member : members) {
        for (const BoneIndex bone : {member.end.bone, member.other_end.bone}) {
            Slot slot = bone.valid() ? layout.slots[bone] : no_slot;
            while (slot != no_slot && nodes.emplace(slot, 0).second) {
                slot = layout.parent_slots[slot];
            }
        }
    }
    for (auto& [slot, node] : nodes) {
        const Slot parent = layout.parent_slots[slot];
        node = group.nodes.size();
        group.nodes.push_back({slot, parent == no_slot ? Group::none : nodes.at(parent)});
    }
    const auto point_of = [&](const Closure::End& end) {
        return Group::Point{end.bone.valid() ? nodes.at(layout.slots[end.bone]) : Group::none, end.point};
    };
    for (const LeastSquaresMember& member : members) {
        Group::Task& task = group.tasks.emplace_back(Group::Task{member.chain, member.closure});
        task.is_closed_at_rest =
            member.closure.valid() && is_closed_at_rest(model.rig().closures[member.closure], model.skeleton());
        task.point = point_of(member.end);
        task.other = point_of(member.other_end);
        for (const IkLink& link : member.links) {
            if (Group::Node& node = group.nodes[point_of({link.bone}).node]; node.link == Group::none) {
                node.link = group.links.size();
                group.links.emplace_back(link, layout, fixed_axes);
            }
        }
        group.turn = member.turn;
        group.iterations = std::max(group.iterations, member.iterations);
        group.tolerance = std::min<double>(group.tolerance, member.tolerance);
        group.longest_chain = std::max(group.longest_chain, member.links.size());
    }
    return group;
}

}  // namespace

std::vector<Group> group_least_squares(const Model& model, FixedAxes fixed_axes) {
    std::vector<Group> groups;
    for (const std::vector<LeastSquaresMember>& members : join_by_links(model.rig())) {
        groups.push_back(make_group(members, model, fixed_axes));
    }
    return groups;
}

}  // namespace sinew::detail
