#include "src/build_steps.hpp"
#include "src/morph_lists.hpp"
#include "src/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace sinew::detail {
namespace {

/// Neighbours in a list that have the same key.
struct Run {
    std::uint64_t key = 0;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

/// Neighbours in a file mostly share their bones, so runs of them are sorted, not single items.
template <class Key>
std::vector<Run> find_runs(std::size_t count, const Key& key_of) {
    std::vector<Run> runs;
    runs.reserve(count / 4);
    std::uint64_t run_key = 0;
    std::uint32_t first = 0;
    const auto end_run = [&](std::uint32_t end) {
        if (end != first) {
            Run& run = runs.emplace_back();
            run.key = run_key;
            run.first = std::exchange(first, end);
            run.end = end;
        }
    };
    for (std::uint32_t index = 0; index < count; ++index) {
        if (const std::uint64_t key = key_of(index); key != run_key) {
            end_run(index);
            run_key = key;
        }
    }
    end_run(static_cast<std::uint32_t>(count));
    return runs;
}

void sort_runs(std::vector<Run>& runs) {
    radix_sort(runs, [](const Run& run) { return run.key; });
}

/// The four lowest palette entries, in `entry_bits` each. Vertices with equal keys nearly always
/// have the same bones; where they don't, skinning is only a little slower.
std::uint64_t bone_set_key(std::span<const Influence> influences, unsigned entry_bits) noexcept {
    const auto key_of = [entry_bits](auto... entries) {
        std::uint64_t key = 0;
        ((key = (key << entry_bits) | ((entries + 1) & ((1U << entry_bits) - 1))), ...);
        return key;
    };
    constexpr std::uint32_t unused = UINT32_MAX;  // It wraps to 0.
    const std::uint32_t first = influences.front().entry.value();
    if (influences.size() == 1) {
        return key_of(first, unused, unused, unused);
    }
    if (const std::uint32_t second = influences[1].entry.value(); influences.size() == 2) {
        return key_of(std::min(first, second), std::max(first, second), unused, unused);
    }
    std::array<std::uint32_t, 4> lowest{first, unused, unused, unused};
    for (const Influence& influence : influences.subspan(1)) {
        const std::uint32_t entry = influence.entry.value();
        lowest = {std::min(lowest[0], entry), std::max(lowest[0], std::min(lowest[1], entry)),
                  std::max(lowest[1], std::min(lowest[2], entry)), std::max(lowest[2], std::min(lowest[3], entry))};
    }
    return key_of(lowest[0], lowest[1], lowest[2], lowest[3]);
}

/// The runs of vertices with the same blend and bones, keyed by those.
std::vector<Run> find_vertex_runs(const Vertices& vertices, std::size_t palette_size) {
    const unsigned entry_bits = std::min(static_cast<unsigned>(std::bit_width(palette_size)), 15U);
    return find_runs(vertices.size(), [&vertices, entry_bits](std::size_t vertex) {
        const auto blend =
            static_cast<std::uint64_t>(vertices.blends.empty() ? SkinBlend::linear : vertices.blends[vertex]);
        return blend << (4 * entry_bits) | bone_set_key(vertices.influences[vertex], entry_bits);
    });
}

/// Where the vertices go. Those of one group have the same key, and keep their order.
struct Renumbering {
    Renumbering(const std::vector<Run>& sorted_runs, std::size_t vertex_count)
        : order(vertex_count), new_indices(vertex_count), groups(vertex_count) {
        VertexIndex place = 0;
        std::uint32_t group = 0;
        std::uint64_t key = sorted_runs.front().key;
        for (const Run& run : sorted_runs) {
            group += std::exchange(key, run.key) == run.key ? 0U : 1U;
            for (VertexIndex vertex = run.first, end = run.end; vertex < end; ++vertex) {
                order[place] = vertex;
                new_indices[vertex] = place++;
                groups[vertex] = group;
            }
        }
    }

    /// Takes a list that is sorted by the old indices to one that is sorted by the new.
    template <class Offset>
    void apply(std::vector<Offset>& offsets) const {
        std::vector<Run> runs = find_runs(offsets.size(), [&](std::size_t at) { return groups[offsets[at].vertex]; });
        sort_runs(runs);
        const std::vector<Offset> given = offsets;
        auto moved = offsets.begin();
        for (const Run& run : runs) {
            for (const Offset& offset : std::span{given}.subspan(run.first, run.end - run.first)) {
                *moved = offset;
                moved++->vertex = new_indices[offset.vertex];
            }
        }
    }

    std::vector<VertexIndex> order;        ///< By new index.
    std::vector<VertexIndex> new_indices;  ///< By old index.
    std::vector<std::uint32_t> groups;     ///< By old index.
};

}  // namespace

void sort_vertices(ModelBuilder& parts) {
    for (Morph& morph : parts.morphs) {
        for_each_vertex_list(
            morph, [](auto& offsets) { radix_sort(offsets, [](const auto& offset) { return offset.vertex; }); });
    }
    Mesh& mesh = parts.mesh;
    std::vector<Run> runs = find_vertex_runs(mesh.vertices, parts.palette.size());
    if (std::ranges::is_sorted(runs, {}, &Run::key)) {
        return;
    }
    sort_runs(runs);
    const Renumbering renumbering{runs, mesh.vertices.size()};
    mesh.vertices = mesh.vertices.select(renumbering.order);
    for (VertexIndex& index : mesh.indices) {
        index = renumbering.new_indices[index];
    }
    for (Morph& morph : parts.morphs) {
        for_each_vertex_list(morph, [&](auto& offsets) { renumbering.apply(offsets); });
    }
}

}  // namespace sinew::detail
