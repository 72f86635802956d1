#include "src/joined_links.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace sinew::detail {
namespace {

using Member = LeastSquaresMember;

std::vector<Member> members_of(const Rig& rig) {
    std::vector<Member> members;
    for (std::size_t index = 0; index < rig.ik_chains.size(); ++index) {
        if (const IkChain& chain = rig.ik_chains[index]; chain.solver == IkSolver::least_squares) {
            members.push_back({IkChainIndex{index},
                               {},
                               {chain.effector},
                               {},
                               chain.links,
                               chain.turn,
                               chain.iterations,
                               chain.tolerance});
        }
    }
    for (std::size_t index = 0; index < rig.closures.size(); ++index) {
        const Closure& closure = rig.closures[index];
        members.push_back({{},
                           ClosureIndex{index},
                           closure.first,
                           closure.second,
                           closure.links,
                           closure.turn,
                           closure.iterations,
                           closure.tolerance});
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
        for (const IkLink& link : members[index].links) {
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

}  // namespace

std::vector<std::vector<Member>> join_by_links(const Rig& rig) {
    const std::vector<Member> members = members_of(rig);
    const std::vector<std::size_t> leaders = find_leaders(members);
    std::vector<std::vector<Member>> sets(members.size());
    for (std::size_t index = 0; index < members.size(); ++index) {
        sets[leaders[index]].push_back(members[index]);
    }
    std::erase_if(sets, [](const std::vector<Member>& set) { return set.empty(); });
    return sets;
}

}  // namespace sinew::detail
