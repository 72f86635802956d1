#include <sinew/runtime/skinning.hpp>

#include "runtime/gpu_support.hpp"
#include "runtime/kernels/kernels.hpp"
#include "runtime/section_blocks.hpp"
#include "runtime/skin_plan.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>

namespace sinew {
namespace {

using detail::max_lanes;
using detail::SkinPlan;

bool is_similarity(const glm::mat4& matrix) noexcept {
    const glm::vec3 x{matrix[0]};
    const glm::vec3 y{matrix[1]};
    const glm::vec3 z{matrix[2]};
    const float squared = glm::dot(x, x);
    const float distortion = std::abs(glm::dot(y, y) - squared) + std::abs(glm::dot(z, z) - squared) +
                             std::abs(glm::dot(x, y)) + std::abs(glm::dot(y, z)) + std::abs(glm::dot(z, x));
    return distortion <= 1e-4F * squared;
}

VertexStream with_stride(const VertexStream& stream, std::size_t packed_stride) noexcept {
    return {stream.data, stream.stride == 0 ? packed_stride : stream.stride};
}

using ChunkCopy = std::array<float, std::size_t{SkinPlan::blocks_in_chunk} * SkinPlan::most_rows * max_lanes>;

/// A chunk's attributes: the plan's own if no morph moves them, or else a morphed copy.
const float* morphed_attributes(const SkinPlan& plan, std::size_t chunk, std::span<const float> morph_weights,
                                ChunkCopy& copy) noexcept {
    const std::size_t chunk_size = SkinPlan::blocks_in_chunk * plan.block_size;
    const std::size_t first = chunk * chunk_size;
    const float* attributes = &plan.attributes[first];
    if (morph_weights.empty()) {
        return attributes;
    }
    for (const SkinPlan::MorphRun& run : plan.chunks[chunk].morph_runs) {
        const float weight = morph_weights[run.morph];
        if (weight == 0.0F) {
            continue;
        }
        if (attributes != copy.data()) {
            std::copy_n(attributes, std::min(chunk_size, plan.attributes.size() - first), copy.data());
            attributes = copy.data();
        }
        for (const VertexOffset& offset : run.offsets) {
            const std::size_t block = offset.vertex / max_lanes % SkinPlan::blocks_in_chunk;
            float* const lane = &copy[block * plan.block_size + run.row * max_lanes + offset.vertex % max_lanes];
            lane[0] += weight * offset.offset.x;
            lane[max_lanes] += weight * offset.offset.y;
            lane[2 * max_lanes] += weight * offset.offset.z;
        }
    }
    return attributes;
}

/// Writes one UV set with its morphs.
template <class Uv>
void write_uvs(const Model& model, const std::vector<Uv>& uvs, std::size_t uv_set, std::span<const float> morph_weights,
               const VertexStream& out) {
    const auto address = [&out](std::size_t vertex) { return static_cast<std::byte*>(out.data) + vertex * out.stride; };
    for (std::size_t vertex = 0; vertex < uvs.size(); ++vertex) {
        std::memcpy(address(vertex), &uvs[vertex], sizeof(Uv));
    }
    for (const MorphIndex morph : detail::DerivedData::get<SkinPlan>(model).uv_morphs) {
        if (morph_weights.empty() || morph_weights[morph] == 0.0F) {
            continue;
        }
        for (const UvOffset& offset : model.morphs()[morph].uvs) {
            if (offset.uv_set == uv_set) {
                Uv uv;
                std::memcpy(&uv, address(offset.vertex), sizeof(Uv));
                uv += morph_weights[morph] * Uv{offset.offset};
                std::memcpy(address(offset.vertex), &uv, sizeof(Uv));
            }
        }
    }
}

/// `wanted(chunk)` gives a bit for each of the chunk's blocks to skin.
template <class Wanted>
void skin_blocks(const Model& model, std::span<const glm::mat4> palette, std::span<const float> morph_weights,
                 const VertexStreams& out, const Wanted& wanted) {
    assert(palette.size() >= model.palette().size());
    assert(morph_weights.empty() || morph_weights.size() >= model.morphs().size());
    const auto& plan = detail::DerivedData::get<SkinPlan>(model);

    detail::kernels::SkinJob job{.plan = plan,
                                 .palette = palette.data(),
                                 .positions = with_stride(out.positions, sizeof(glm::vec3)),
                                 .normals = with_stride(out.normals, sizeof(glm::vec3)),
                                 .tangents = with_stride(out.tangents, sizeof(glm::vec4))};
    job.tangents.data = plan.has_tangents() ? job.tangents.data : nullptr;
    job.keeps_angles = job.normals.data == nullptr || detail::keeps_angles(palette);

    alignas(detail::lane_alignment) ChunkCopy copy;
    for (std::size_t chunk = 0; chunk < plan.chunks.size(); ++chunk) {
        if (const std::uint32_t blocks = wanted(chunk); blocks != 0) {
            detail::kernels::skin_chunk(job, chunk, morphed_attributes(plan, chunk, morph_weights, copy), blocks);
        }
    }
    if (out.uvs.data != nullptr) {
        write_uvs(model, model.mesh().vertices.uvs, 0, morph_weights, with_stride(out.uvs, sizeof(glm::vec2)));
    }
}

}  // namespace

bool detail::keeps_angles(std::span<const glm::mat4> palette) noexcept {
    return std::all_of(palette.begin(), palette.end(), is_similarity);
}

std::weak_ptr<const void> detail::lifetime_of(const Model& model) { return DerivedData::share<SkinPlan>(model); }

void skin(const Model& model, std::span<const glm::mat4> palette, std::span<const float> morph_weights,
          const VertexStreams& out) {
    skin_blocks(model, palette, morph_weights, out, [](std::size_t /*chunk*/) { return UINT32_MAX; });
}

void skin_visible(const Model& model, const Pose& pose, std::span<const glm::mat4> palette,
                  std::span<const float> morph_weights, const VertexStreams& out) {
    const auto& blocks = detail::DerivedData::get<detail::SectionBlocks>(model);
    if (const std::uint64_t visible = detail::SectionBlocks::visible_in(model, pose); visible != 0) {
        skin_blocks(model, palette, morph_weights, out,
                    [&](std::size_t chunk) { return blocks.wanted(chunk, visible); });
    }
}

void skin(const Model& model, std::span<const glm::mat4> palette, std::span<const float> morph_weights,
          std::span<SkinnedVertex> out) {
    assert(out.size() >= model.mesh().vertices.size());
    if (!out.empty()) {
        skin(model, palette, morph_weights,
             VertexStreams{.positions = {&out.front().position, sizeof(SkinnedVertex)},
                           .normals = {&out.front().normal, sizeof(SkinnedVertex)}});
    }
}

void morph_extra_uvs(const Model& model, std::size_t uv_set, std::span<const float> morph_weights,
                     std::span<glm::vec4> out) {
    const Vertices& vertices = model.mesh().vertices;
    assert(uv_set >= 1 && uv_set <= vertices.extra_uvs.size() && out.size() >= vertices.size());
    write_uvs(model, vertices.extra_uvs[uv_set - 1], uv_set, morph_weights, {out.data(), sizeof(glm::vec4)});
}

}  // namespace sinew
