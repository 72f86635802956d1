#include "runtime/skin_plan.hpp"

#include <algorithm>

namespace sinew::detail {
namespace {

constexpr std::size_t chunk_vertices = SkinPlan::blocks_in_chunk * max_lanes;

template <class Vector>
void write_lane(const Vector& vector, float* lane) noexcept {
    for (int axis = 0; axis < Vector::length(); ++axis) {
        lane[static_cast<std::size_t>(axis) * max_lanes] = vector[axis];
    }
}

template <class Vector>
void copy_attribute(const std::vector<Vector>& source, std::size_t row, SkinPlan& plan) noexcept {
    const auto rows_of = [&](std::size_t vertex) {
        return &plan.attributes[vertex / max_lanes * plan.block_size + row * max_lanes];
    };
    std::size_t vertex = 0;
    for (; vertex + max_lanes <= source.size(); vertex += max_lanes) {
        float* const rows = rows_of(vertex);
        for (std::size_t lane = 0; lane < max_lanes; ++lane) {
            write_lane(source[vertex + lane], rows + lane);
        }
    }
    for (; vertex < source.size(); ++vertex) {
        write_lane(source[vertex], rows_of(vertex) + vertex % max_lanes);
    }
}

/// How a batch's rows of weights are laid out.
struct WeightRows {
    explicit WeightRows(SkinBlend blend) noexcept
        : leading(blend == SkinBlend::spherical         ? 3
                  : blend == SkinBlend::dual_quaternion ? 1
                                                        : 0),
          each_entry(blend == SkinBlend::spherical ? 4 : 1) {}

    [[nodiscard]] std::uint32_t before(std::uint32_t entry) const noexcept { return leading + entry * each_entry; }

    std::uint32_t leading;
    std::uint32_t each_entry;
};

/// Adds the different entries of the last batch's vertices, in the order of their first use.
/// `last_batches` has, for each palette entry, one more than the last batch that used it.
void add_entries(std::span<const Influence> influences, std::span<std::uint32_t> last_batches, SkinPlan& plan) {
    const auto batch = static_cast<std::uint32_t>(plan.batches.size());
    for (const Influence& influence : influences) {
        if (last_batches[influence.entry] != batch) {
            last_batches[influence.entry] = batch;
            plan.entries.push_back(influence.entry.value());
            ++plan.batches.back().entry_count;
        }
    }
}

/// Writes what a vertex that is not linear has besides its weights. `places` has each entry's place in the batch.
void write_blend(const Vertices& vertices, std::size_t vertex, std::span<const std::uint32_t> places,
                 float* lane) noexcept {
    const std::span<const Influence> influences = vertices.influences[vertex];
    if (vertices.blends[vertex] == SkinBlend::dual_quaternion) {
        *lane = static_cast<float>(places[influences[0].entry]);
        return;
    }
    const auto write_center = [&](const glm::vec3& center, const Influence& influence) {
        const std::uint32_t row = WeightRows{SkinBlend::spherical}.before(places[influence.entry]) + 1;
        write_lane(center * influence.weight, lane + row * max_lanes);
    };
    const SphericalCenters& centers = vertices.spherical[vertex];
    write_lane(centers.center, lane);
    write_center(centers.first, influences[0]);
    write_center(centers.second, influences[1]);
}

void write_weights(const Vertices& vertices, std::size_t palette_size, SkinPlan& plan) {
    std::vector<std::uint32_t> places(palette_size);
    for (const SkinPlan::Batch& batch : plan.batches) {
        if (batch.entry_count == 1) {
            continue;
        }
        for (std::uint32_t place = 0; place < batch.entry_count; ++place) {
            places[plan.entries[batch.first_entry + place]] = place;
        }
        const WeightRows rows{batch.blend};
        for (std::size_t lane = batch.first_lane; lane < batch.last_lane; ++lane) {
            const std::size_t vertex = batch.block * max_lanes + lane;
            float* const column = &plan.weights[batch.first_row * max_lanes + lane];
            for (const Influence& influence : vertices.influences[vertex]) {
                column[rows.before(places[influence.entry]) * max_lanes] = influence.weight;
            }
            if (batch.blend != SkinBlend::linear) {
                write_blend(vertices, vertex, places, column);
            }
        }
    }
}

/// Adds the plan's last batch to the last run, or starts a new one.
void add_to_runs(SkinPlan& plan, SkinPlan::Chunk& chunk) {
    std::vector<SkinPlan::Run>& runs = plan.runs;
    using Kind = SkinPlan::Run::Kind;
    const SkinPlan::Batch& batch = plan.batches.back();
    const bool is_common = batch.blend == SkinBlend::linear && batch.first_lane == 0 && batch.last_lane == max_lanes;
    const Kind kind = !is_common ? Kind::other : batch.entry_count == 1 ? Kind::rigid : Kind::blended;
    if (chunk.run_count == 0 || runs.back().kind != kind ||
        (kind == Kind::rigid && plan.entries[batch.first_entry] != plan.entries[batch.first_entry - 1])) {
        runs.push_back({kind, static_cast<std::uint32_t>(plan.batches.size() - 1)});
        chunk.first_run = static_cast<std::uint32_t>(runs.size()) - ++chunk.run_count;
    }
    ++runs.back().batch_count;
}

/// One past the last vertex of the batch that starts at `first`.
std::size_t batch_end(const Vertices& vertices, std::size_t first) noexcept {
    const std::size_t block_end = std::min(pad_to_lanes(first + 1), vertices.size());
    if (vertices.blends.empty()) {
        return block_end;
    }
    std::size_t end = first + 1;
    while (end < block_end && vertices.blends[end] == vertices.blends[first]) {
        ++end;
    }
    return end;
}

/// Returns how many rows of weights the batches need.
std::uint32_t add_batches(const Vertices& vertices, std::size_t palette_size, SkinPlan& plan) {
    plan.batches.reserve(pad_to_lanes(vertices.size()) / max_lanes);
    std::vector<std::uint32_t> last_batches(palette_size);
    std::uint32_t row_count = 0;
    for (std::size_t first = 0, end = 0; first < vertices.size(); first = end) {
        end = batch_end(vertices, first);
        plan.batches.push_back({.block = static_cast<std::uint32_t>(first / max_lanes),
                                .first_entry = static_cast<std::uint32_t>(plan.entries.size()),
                                .first_row = row_count,
                                .first_lane = static_cast<std::uint8_t>(first % max_lanes),
                                .last_lane = static_cast<std::uint8_t>(first % max_lanes + end - first),
                                .blend = vertices.blends.empty() ? SkinBlend::linear : vertices.blends[first]});
        add_entries({vertices.influences[first].data(), &vertices.influences[end - 1].back() + 1}, last_batches, plan);
        if (const SkinPlan::Batch& batch = plan.batches.back(); batch.entry_count > 1) {
            row_count += WeightRows{batch.blend}.before(batch.entry_count);
        }
        add_to_runs(plan, plan.chunks[first / chunk_vertices]);
    }
    return row_count;
}

void add_morph_runs(MorphIndex morph, std::span<const VertexOffset> offsets, std::uint32_t row, SkinPlan& plan) {
    for (auto first = offsets.begin(); first != offsets.end();) {
        const std::size_t chunk = first->vertex / chunk_vertices;
        const auto last = std::partition_point(first, offsets.end(), [chunk](const VertexOffset& offset) {
            return offset.vertex / chunk_vertices == chunk;
        });
        plan.chunks[chunk].morph_runs.push_back({morph, row, {first, last}});
        plan.chunks[chunk].morphs_normals |= row == SkinPlan::normal_row;
        first = last;
    }
}

}  // namespace

SkinPlan::SkinPlan(const Model& model) {
    const Vertices& vertices = model.mesh().vertices;
    block_size = (vertices.tangents.empty() ? tangent_row : most_rows) * max_lanes;
    attributes.resize(pad_to_lanes(vertices.size()) / max_lanes * block_size);
    copy_attribute(vertices.positions, position_row, *this);
    copy_attribute(vertices.normals, normal_row, *this);
    copy_attribute(vertices.tangents, tangent_row, *this);

    chunks.resize((vertices.size() + chunk_vertices - 1) / chunk_vertices);
    const std::size_t row_count = add_batches(vertices, model.palette().size(), *this);
    weights.resize((row_count + 1) * max_lanes);  // One more, so that a batch with no rows still points into them.
    write_weights(vertices, model.palette().size(), *this);

    for (std::size_t index = 0; index < model.morphs().size(); ++index) {
        const Morph& morph = model.morphs()[index];
        add_morph_runs(MorphIndex{index}, morph.positions, position_row, *this);
        add_morph_runs(MorphIndex{index}, morph.normals, normal_row, *this);
        if (has_tangents()) {
            add_morph_runs(MorphIndex{index}, morph.tangents, tangent_row, *this);
        }
        if (!morph.uvs.empty()) {
            uv_morphs.emplace_back(index);
        }
    }
}

}  // namespace sinew::detail
