#include "runtime/ik/least_squares.hpp"

#include <map>
#include <numeric>

namespace sinew::detail {
namespace {

using Group = LeastSquaresGroup;

/// What a chain and a closure have in common.
struct Member {
    Group::Task task{};
    Closure::End end{};
    Closure::End other_end{};
    const std::vector<IkLink>* links = nullptr;
    Turn turn{};
    std::uint32_t iterations = 0;
    float tolerance = 0.0F;
};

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

std::vector<Member> members_of(const Model& model) {
    const Rig& rig = model.rig();
    std::vector<Member> members;
    for (std::size_t index = 0; index < rig.ik_chains.size(); ++index) {
        if (const IkChain& chain = rig.ik_chains[index]; chain.solver == IkSolver::least_squares) {
            members.push_back({{.chain = IkChainIndex{index}},
                               {chain.effector},
                               {},
                               &chain.links,
                               chain.turn,
                               chain.iterations,
                               chain.tolerance});
        }
    }
    for (std::size_t index = 0; index < rig.closures.size(); ++index) {
        const Closure& closure = rig.closures[index];
        const Group::Task task{.closure = ClosureIndex{index},
                               .is_closed_at_rest = is_closed_at_rest(closure, model.skeleton())};
        members.push_back(
            {task, closure.first, closure.second, &closure.links, closure.turn, closure.iterations, closure.tolerance});
    }
    return members;
}

/// For each member, the first of those that it is joined to by shared links within its turn.
std::vector<std::size_t> find_leaders(const std::vector<Member>& members) {
    std::vector<std::size_t> leaders(members.size());
    std::iota(leaders.begin(), leaders.end(), std::size_t{0});
    const auto leader_of = [&leaders](std::size_t member) {
        while (leaders[member] != member) {
            member = leaders[member] = leaders[leaders[member]];
        }
        return member;
    };
    std::map<std::tuple<bool, std::int32_t, std::uint32_t>, std::size_t> first_users;
    for (std::size_t index = 0; index < members.size(); ++index) {
        const Turn& turn = members[index].turn;
        for (const IkLink& link : *members[index].links) {
            const std::size_t first = leader_of(
                first_users.try_emplace({turn.after_physics, turn.layer, link.bone.value()}, index).first->second);
            const std::size_t own = leader_of(index);
            leaders[std::max(first, own)] = std::min(first, own);
        }
    }
    for (std::size_t index = 0; index < members.size(); ++index) {
        leaders[index] = leader_of(index);
    }
    return leaders;
}

Group make_group(const std::vector<const Member*>& members, const PoseLayout& layout, FixedAxes fixed_axes) {
    Group group;
    std::map<Slot, std::size_t> nodes;
    for (const Member* const member : members) {
        for (const BoneIndex bone : {member->end.bone, member->other_end.bone}) {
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
    for (const Member* const member : members) {
        Group::Task& task = group.tasks.emplace_back(member->task);
        task.point = point_of(member->end);
        task.other = point_of(member->other_end);
        for (const IkLink& link : *member->links) {
            if (Group::Node& node = group.nodes[point_of({link.bone}).node]; node.link == Group::none) {
                node.link = group.links.size();
                group.links.emplace_back(link, layout, fixed_axes);
            }
        }
        group.turn = member->turn;
        group.iterations = std::max(group.iterations, member->iterations);
        group.tolerance = std::min<double>(group.tolerance, member->tolerance);
        group.longest_chain = std::max(group.longest_chain, member->links->size());
    }
    return group;
}

}  // namespace

std::vector<Group> group_least_squares(const Model& model, FixedAxes fixed_axes) {
    const std::vector<Member> members = members_of(model);
    const std::vector<std::size_t> leaders = find_leaders(members);
    std::vector<std::vector<const Member*>> by_leader(members.size());
    for (std::size_t index = 0; index < members.size(); ++index) {
        by_leader[leaders[index]].push_back(&members[index]);
    }
    std::vector<Group> groups;
    for (const std::vector<const Member*>& joined : by_leader) {
        if (!joined.empty()) {
            groups.push_back(make_group(joined, DerivedData::get<PoseLayout>(model), fixed_axes));
        }
    }
    return groups;
}

}  // namespace sinew::detail
