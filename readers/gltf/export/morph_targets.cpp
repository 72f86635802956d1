#include "readers/gltf/export/morph_targets.hpp"

#include "src/cycles.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace sinew::detail::gltf_export {
namespace {

bool moves_vertices(const Morph& morph) {
    return !morph.positions.empty() || !morph.normals.empty() || !morph.tangents.empty();
}

/// For each morph, those that move vertices when it has weight 1, in their order.
std::vector<std::vector<MorphShare>> flatten(const std::vector<Morph>& morphs, std::span<const MorphIndex> order,
                                             Document& document) {
    std::vector<std::vector<MorphShare>> flat(morphs.size());
    for (const MorphIndex morph : order | std::views::reverse) {
        std::map<MorphIndex, float> weights;
        if (moves_vertices(morphs[morph])) {
            weights[morph] = 1.0F;
        }
        for (const MorphShare& member : morphs[morph].group) {
            constexpr std::size_t bytes_in_map = 48;
            document.spend(flat[member.morph].size() * bytes_in_map);
            for (const MorphShare& part : flat[member.morph]) {
                weights[part.morph] += member.weight * part.weight;
            }
        }
        for (const auto& [part, weight] : weights) {
            if (weight != 0.0F) {
                flat[morph].push_back({part, weight});
            }
        }
    }
    return flat;
}

}  // namespace

std::vector<MorphTarget> plan_targets(const std::vector<Morph>& morphs, Document& document, Losses& losses) {
    const std::vector<MorphIndex> order = groups_first(morphs);
    std::vector<float> defaults(morphs.size());
    std::ranges::transform(morphs, defaults.begin(), &Morph::default_weight);
    for (const MorphIndex group : order) {
        for (const MorphShare& member : morphs[group].group) {
            defaults[member.morph] += member.weight * defaults[group];
        }
    }

    std::vector<std::vector<MorphShare>> flat = flatten(morphs, order, document);
    std::vector<MorphTarget> targets;
    for (std::size_t index = 0; index < morphs.size(); ++index) {
        const MorphIndex morph{index};
        if (moves_vertices(morphs[morph])) {
            targets.push_back({morph, {MorphShare{morph}}, defaults[morph]});
        } else if (!morphs[morph].group.empty()) {
            targets.push_back({morph, std::move(flat[morph])});
        }
    }
    const auto is_mixed = [](const Morph& morph) { return moves_vertices(morph) && !morph.group.empty(); };
    losses.note_each("morph", morphs, is_mixed,
                     "a group with offsets of its own moves its members only in baked clips");
    return targets;
}

}  // namespace sinew::detail::gltf_export
