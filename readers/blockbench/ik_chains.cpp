#include "readers/blockbench/ik_chains.hpp"

namespace sinew::detail::blockbench {
namespace {

/// The tip's ancestors that lie below `base`, the nearest first. None if the tip is not below it.
std::vector<IkLink> links_below(BoneIndex base, BoneIndex tip, std::span<const Bone> bones, Budget& budget) {
    std::vector<IkLink> links;
    for (BoneIndex bone = bones[tip].parent; bone != base; bone = bones[bone].parent) {
        if (!bone.valid()) {
            return {};
        }
        budget.claim(sizeof(IkLink));
        links.push_back({.bone = bone});
    }
    return links;
}

/// Null, with a warning, if the uuid is of nothing that became a bone.
const Outliner::Node* find_bone(json::Value uuid, const Outliner& outliner) {
    const Outliner::Node* const node = outliner.find(uuid.as<std::string_view>());
    if (node == nullptr || !node->is_bone) {
        uuid.warn(Code::invalid_index, "it names no bone; this IK is skipped");
        return nullptr;
    }
    return node;
}

std::optional<IkChain> read_chain(const Outliner::Node& goal, Project& project, const Outliner& outliner,
                                  std::span<const Bone> bones) {
    const auto [target, stated_source, lock, pole] =
        goal.properties.pick("ik_target", "ik_source", "lock_ik_target_rotation", "ik_pole");
    if (target.get<std::string_view>().empty()) {
        return std::nullopt;
    }
    const bool has_source = !stated_source.get<std::string_view>().empty();
    const Outliner::Node* const tip = find_bone(target, outliner);
    const Outliner::Node* const source = has_source ? find_bone(stated_source, outliner) : nullptr;
    if (tip == nullptr || (has_source && source == nullptr)) {
        return std::nullopt;
    }

    // A source is the chain's last link. Without one, the chain ends below the null object's own group.
    const BoneIndex base = bones[source != nullptr ? source->bone : goal.bone].parent;
    IkChain chain{.name = bones[goal.bone].name, .goal = goal.bone, .effector = tip->bone, .enabled = false};
    chain.links = links_below(base, tip->bone, bones, project.budget);
    if (chain.links.empty() || tip == &goal || (source != nullptr && chain.links.back().bone != source->bone)) {
        target.warn(Code::invalid_rig, "no bones lead from the start of the chain to this target; this IK is skipped");
        return std::nullopt;
    }
    if (!pole.get<std::string_view>().empty()) {
        pole.warn(Code::unsupported, "the pole is ignored; the chain bends as it does at rest");
    }
    chain.solver = chain.links.size() == 2 ? IkSolver::two_bone : IkSolver::ccd;
    chain.starts_from_rest = true;
    chain.keeps_effector_rotation = tip->is_group && lock.get(false);
    return chain;
}

}  // namespace

std::vector<IkChain> read_ik_chains(Project& project, const Outliner& outliner, std::span<const Bone> bones) {
    std::vector<IkChain> chains;
    for (const Outliner::Node& node : outliner.nodes()) {
        if (!node.is_bone || !node.has_type("null_object")) {
            continue;
        }
        if (std::optional<IkChain> chain = read_chain(node, project, outliner, bones)) {
            chains.push_back(*std::move(chain));
        }
    }
    return chains;
}

}  // namespace sinew::detail::blockbench
