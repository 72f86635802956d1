#pragma once

#include "readers/mmd/input.hpp"

#include <sinew/core/model.hpp>

#include <algorithm>

namespace sinew::detail::mmd {

/// Exporters that compute the last weight from the others leave one this far below zero.
inline constexpr float weight_noise = 1e-4F;

/// What reading the vertices showed of the bones, which spares most files a second look at their weights.
struct WeightSurvey {
    std::uint32_t highest_bone = 0;  ///< Of those with weight. None counts as the highest of all.
    bool has_bad_weights = false;
};

/// What PMX and PMD do alike for each vertex. The palette has one entry for each bone, in the same order. It is inline
/// because a load spends much of its time here.
class VertexReader {
public:
    /// Reads the count and sizes the pool. A record has at least `rest_size` bytes after its start.
    VertexReader(Input& input, std::size_t rest_size, Vertices& vertices);

    /// Reads the position, normal and UV.
    void read_start(std::size_t vertex) {
        input_.enter("vertex", vertex);
        const std::byte* const start = input_.take_finite(start_size);
        vertices_.positions[vertex] = load_mirrored(start, input_.metres_per_unit());
        const glm::vec3& normal = vertices_.normals[vertex] = load_mirrored(start + sizeof(glm::vec3));
        vertices_.uvs[vertex] = load<glm::vec2>(start + 2 * sizeof(glm::vec3));
        if (normal.x == 0.0F && normal.y == 0.0F && normal.z == 0.0F) [[unlikely]] {
            zero_normals_.add("vertex", vertex);
        }
    }

    /// Adds the slots that have weight, or all of them if they need a repair that must wait for the
    /// bones. Returns how many it added.
    template <class... Slot>
    std::size_t add_influences(Slot... slots) {
        const bool needs_repair = ((slots.weight < -weight_noise) || ...) || ((slots.weight <= 0.0F) && ...);
        survey_.has_bad_weights |= needs_repair;
        const std::size_t first = table_.influences.size();
        const auto add = [&](Influence slot) {
            if (slot.weight > 0.0F || needs_repair) {
                table_.influences.emplace_back() = slot;
                survey_.highest_bone = std::max(survey_.highest_bone, slot.entry.value());
            }
        };
        (add(slots), ...);
        table_.ends.push_back(static_cast<std::uint32_t>(table_.influences.size()));
        return table_.influences.size() - first;
    }

    void set_outline_scale(std::size_t vertex, float scale) {
        if (scale != 1.0F) {
            vertices_.outline_scales.resize(vertices_.size(), 1.0F);
            vertices_.outline_scales[vertex] = scale;
        }
    }

    /// Gives the pool its influences.
    [[nodiscard]] WeightSurvey finish();

private:
    static constexpr std::size_t start_size = 2 * sizeof(glm::vec3) + sizeof(glm::vec2);

    Input& input_;
    Vertices& vertices_;
    InfluenceTable::Packed table_;
    WeightSurvey survey_;
    Tally zero_normals_{Code::invalid_number, "the normal is zero; taken from the faces"};
};

/// Repairs the weights of a model that has its bones.
void bind_vertices(const WeightSurvey& survey, ModelBuilder& model, Report& report);

}  // namespace sinew::detail::mmd
