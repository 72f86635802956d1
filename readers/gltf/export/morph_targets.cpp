#include "readers/gltf/export/morph_targets.hpp"

#include <algorithm>

namespace sinew::detail::gltf_export {
namespace {

bool moves_vertices(const Morph& morph) {
    return !morph.positions.empty() || !morph.normals.empty() || !morph.tangents.empty();
}

/// Every morph once, each group before its members.
std::vector<MorphIndex> groups_first(const std::vector<Morph>& morphs) {
    std::vector<std::size_t> waiting(morphs.size());
    for (const Morph& morph : morphs) {
        for (const MorphShare& member : morph.group) {
            ++waiting[member.morph];
        }
    }
    std::vector<MorphIndex> order;
    for (std::size_t morph = 0; morph < morphs.size(); ++morph) {
        if (waiting[morph] == 0) {
            order.emplace_back(morph);
        }
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const MorphShare& member : morphs[order[next]].group) {
            if (--waiting[member.morph] == 0) {
                order.push_back(member.morph);
            }
        }
    }
    return order;
}

class Groups {
public:
    explicit Groups(const std::vector<Morph>& morphs) : morphs_(morphs), order_(groups_first(morphs)) {}

    /// Gives each member its share of its groups' weights.
    void spread(std::vector<float>& weights) const {
        for (const MorphIndex group : order_) {
            for (const MorphShare& member : morphs_[group].group) {
                weights[member.morph] += member.weight * weights[group];
            }
        }
    }

    /// The morphs that move vertices when `group` has weight 1.
    [[nodiscard]] std::vector<MorphShare> flatten(MorphIndex group) const {
        std::vector<float> weights(morphs_.size());
        weights[group] = 1.0F;
        spread(weights);
        std::vector<MorphShare> parts;
        for (std::size_t morph = 0; morph < morphs_.size(); ++morph) {
            if (weights[morph] != 0.0F && moves_vertices(morphs_[morph])) {
                parts.push_back({MorphIndex{morph}, weights[morph]});
            }
        }
        return parts;
    }

private:
    const std::vector<Morph>& morphs_;
    std::vector<MorphIndex> order_;
};

}  // namespace

std::vector<MorphTarget> plan_targets(const std::vector<Morph>& morphs, Losses& losses) {
    const Groups groups{morphs};
    std::vector<float> defaults(morphs.size());
    std::ranges::transform(morphs, defaults.begin(), &Morph::default_weight);
    groups.spread(defaults);

    std::vector<MorphTarget> targets;
    for (std::size_t index = 0; index < morphs.size(); ++index) {
        const MorphIndex morph{index};
        if (moves_vertices(morphs[morph])) {
            targets.push_back({morph, {MorphShare{morph}}, defaults[morph]});
        } else if (!morphs[morph].group.empty()) {
            targets.push_back({morph, groups.flatten(morph)});
        }
    }
    const auto is_mixed = [](const Morph& morph) { return moves_vertices(morph) && !morph.group.empty(); };
    losses.note_each("morph", morphs, is_mixed,
                     "a group with offsets of its own moves its members only in baked clips");
    return targets;
}

}  // namespace sinew::detail::gltf_export
