#include <sinew/runtime/bounds.hpp>

#include "src/derived_data.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cassert>
#include <limits>
#include <numbers>
#include <vector>

// A linear vertex is a weighted mean of the places that its entries give it, so it stays within their boxes.
// A spherical one stays within its distance from the centre of such a mean of its two other centres.

namespace sinew {
namespace {

constexpr Bounds nothing{glm::vec3{std::numeric_limits<float>::max()}, glm::vec3{std::numeric_limits<float>::lowest()}};

bool is_empty(const Bounds& bounds) noexcept { return bounds.min.x > bounds.max.x; }

void extend(Bounds& bounds, const glm::vec3& middle, const glm::vec3& reach) noexcept {
    bounds = {glm::min(bounds.min, middle - reach), glm::max(bounds.max, middle + reach)};
}

/// For each palette entry, where the vertices that it moves are in the mesh.
struct BoundsPlan {
    static constexpr auto kind = detail::DerivedData::Kind::bounds_plan;

    /// The furthest that a morph moves any of an entry's vertices.
    struct MorphReach {
        MorphIndex morph{};
        float metres = 0.0F;
    };
    struct Entry {
        Bounds box = nothing;
        bool blends_dual_quaternions = false;
        std::vector<MorphReach> morphs{};
    };

    explicit BoundsPlan(const Model& model) : entries(model.palette().size()) {
        const Vertices& vertices = model.mesh().vertices;
        for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
            add_vertex(vertices, vertex);
        }
        for (std::size_t morph = 0; morph < model.morphs().size(); ++morph) {
            add_morph(MorphIndex{morph}, model.morphs()[morph].positions, vertices.influences);
        }
    }

    void add_vertex(const Vertices& vertices, std::size_t vertex) noexcept {
        const SkinBlend blend = vertices.blends.empty() ? SkinBlend::linear : vertices.blends[vertex];
        const std::span<const Influence> influences = vertices.influences[vertex];
        if (blend == SkinBlend::spherical) {
            const SphericalCenters& centers = vertices.spherical[vertex];
            const glm::vec3 reach{glm::distance(vertices.positions[vertex], centers.center)};
            extend(entries[influences[0].entry].box, centers.first, reach);
            extend(entries[influences[1].entry].box, centers.second, reach);
            return;
        }
        for (const Influence& influence : influences) {
            extend(entries[influence.entry].box, vertices.positions[vertex], glm::vec3{0.0F});
            entries[influence.entry].blends_dual_quaternions |= blend == SkinBlend::dual_quaternion;
        }
    }

    void add_morph(MorphIndex morph, std::span<const VertexOffset> offsets, const InfluenceTable& influences) {
        float metres = 0.0F;  // A vertex may be listed more than once.
        for (std::size_t index = 0; index < offsets.size(); ++index) {
            const bool repeats = index > 0 && offsets[index - 1].vertex == offsets[index].vertex;
            metres = (repeats ? metres : 0.0F) + glm::length(offsets[index].offset);
            for (const Influence& influence : influences[offsets[index].vertex]) {
                std::vector<MorphReach>& reaches = entries[influence.entry].morphs;
                if (reaches.empty() || reaches.back().morph != morph) {
                    reaches.push_back({morph});
                }
                reaches.back().metres = std::max(reaches.back().metres, metres);
            }
        }
    }

    std::vector<Entry> entries;
};

float morph_reach(const BoundsPlan::Entry& entry, std::span<const float> morph_weights) noexcept {
    float metres = 0.0F;
    for (const BoundsPlan::MorphReach& reach : entry.morphs) {
        metres += std::abs(morph_weights[reach.morph]) * reach.metres;
    }
    return metres;
}

}  // namespace

Bounds compute_bounds(const Model& model, std::span<const glm::mat4> palette, std::span<const float> morph_weights) {
    assert(palette.size() >= model.palette().size());
    assert(morph_weights.empty() || morph_weights.size() >= model.morphs().size());
    const std::vector<BoundsPlan::Entry>& entries = detail::DerivedData::get<BoundsPlan>(model).entries;
    Bounds bounds = nothing;
    Bounds curved = nothing;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const BoundsPlan::Entry& entry = entries[index];
        if (is_empty(entry.box)) {
            continue;
        }
        const glm::mat4& matrix = palette[index];
        const glm::mat3 spread{glm::abs(glm::vec3{matrix[0]}), glm::abs(glm::vec3{matrix[1]}),
                               glm::abs(glm::vec3{matrix[2]})};
        const float morphed = morph_weights.empty() ? 0.0F : morph_reach(entry, morph_weights);
        extend(entry.blends_dual_quaternions ? curved : bounds,
               matrix * glm::vec4{(entry.box.min + entry.box.max) / 2.0F, 1.0F},
               spread * ((entry.box.max - entry.box.min) / 2.0F + morphed));
    }
    if (!is_empty(curved)) {
        // Dual quaternions take a vertex along an arc. It is as far from any point as the mean distance of its
        // entries' places, over the length of the blended rotation, and that is at least the root of a half.
        const float radius = std::numbers::sqrt2_v<float> * glm::distance(curved.min, curved.max) / 2.0F;
        extend(bounds, (curved.min + curved.max) / 2.0F, glm::vec3{radius});
    }
    return is_empty(bounds) ? Bounds{} : bounds;
}

}  // namespace sinew
