#include <sinew/core/mesh.hpp>

#include <utility>

namespace sinew {
namespace {

template <class Attribute>
std::vector<Attribute> pick(const std::vector<Attribute>& all, std::span<const VertexIndex> chosen) {
    std::vector<Attribute> picked(all.empty() ? 0 : chosen.size(), Attribute{});
    for (std::size_t index = 0; index < picked.size(); ++index) {
        picked[index] = all[chosen[index]];
    }
    return picked;
}

InfluenceTable pick(const InfluenceTable& all, std::span<const VertexIndex> chosen) {
    InfluenceTable::Packed picked;
    picked.ends.resize(all.size() == 0 ? 0 : chosen.size());
    std::uint32_t count = 0;
    for (std::size_t index = 0; index < picked.ends.size(); ++index) {
        count += static_cast<std::uint32_t>(all[chosen[index]].size());
        picked.ends[index] = count;
    }
    picked.influences = std::vector(count, Influence{});
    auto next = picked.influences.begin();
    for (const VertexIndex vertex : chosen.first(picked.ends.size())) {
        for (const Influence& influence : all[vertex]) {
            *next++ = influence;
        }
    }
    return InfluenceTable{std::move(picked)};
}

}  // namespace

Vertices Vertices::select(std::span<const VertexIndex> chosen) const {
    Vertices picked{.positions = pick(positions, chosen),
                    .normals = pick(normals, chosen),
                    .tangents = pick(tangents, chosen),
                    .uvs = pick(uvs, chosen),
                    .colors = pick(colors, chosen),
                    .outline_scales = pick(outline_scales, chosen),
                    .influences = pick(influences, chosen),
                    .blends = pick(blends, chosen),
                    .spherical = pick(spherical, chosen),
                    .source_indices = pick(source_indices, chosen)};
    for (const std::vector<glm::vec4>& set : extra_uvs) {
        picked.extra_uvs.push_back(pick(set, chosen));
    }
    return picked;
}

}  // namespace sinew
