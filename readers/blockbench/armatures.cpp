#include "readers/blockbench/armatures.hpp"

#include <algorithm>

namespace sinew::detail::blockbench {
namespace {

/// Keeps the list sorted, and no longer than any vertex can use.
void insert_by_strength(const Influence& influence, std::vector<Influence>& list) {
    const auto is_weaker = [&influence](const Influence& other) { return other.weight < influence.weight; };
    list.insert(std::find_if(list.begin(), list.end(), is_weaker), influence);
    if (list.size() > max_influences) {
        list.pop_back();
    }
}

}  // namespace

ArmatureWeights::ArmatureWeights(Project& project, const Outliner& outliner) {
    for (const Outliner::Node& node : outliner.nodes()) {
        if (!node.is_group || !node.is_exported || !node.armature) {
            continue;
        }
        for (const auto [key, value] : node.properties["vertex_weights"].members()) {
            const float weight = value.get(0.0F);
            if (weight < 0.0F) {
                value.warn(Code::invalid_weights, "a negative weight is left out");
            } else if (weight > 0.0F) {
                project.budget.claim(sizeof(decltype(weights_)::value_type));
                // Each bone's palette entry has the bone's own index.
                insert_by_strength({PaletteIndex{node.bone.value()}, weight}, weights_[{*node.armature, key}]);
            }
        }
    }
}

std::span<const Influence> ArmatureWeights::stored(std::size_t armature, std::string_view key) const {
    const auto found = weights_.find({armature, key});
    return found != weights_.end() ? found->second : std::span<const Influence>{};
}

CornerWeights ArmatureWeights::find(const Outliner::Node& mesh, std::string_view vertex) const {
    CornerWeights strongest{};
    if (!mesh.armature) {
        return strongest;
    }
    // A key starts with a part of the mesh's uuid. A bone with no such key may have the bare vertex.
    const auto uuid = mesh.properties["uuid"].get<std::string_view>();
    const std::span<const Influence> named = stored(*mesh.armature, concat(uuid.substr(0, 6), ':', vertex));
    std::vector<Influence> all{named.begin(), named.end()};
    for (const Influence& bare : stored(*mesh.armature, vertex)) {
        if (std::none_of(named.begin(), named.end(),
                         [&](const Influence& other) { return other.entry == bare.entry; })) {
            insert_by_strength(bare, all);
        }
    }
    std::copy_n(all.begin(), std::min(all.size(), strongest.size()), strongest.begin());
    return strongest;
}

}  // namespace sinew::detail::blockbench
