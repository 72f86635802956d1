#pragma once

#include "readers/mmd/input.hpp"

#include <sinew/core/model.hpp>

#include <algorithm>
#include <array>

namespace sinew::detail::mmd {

/// Exporters that compute the last weight from the others leave one this far below zero.
inline constexpr float weight_noise = 1e-4F;

/// The bones and weights of one vertex. The palette has one entry for each bone, in the same order.
struct Slots {
    std::array<Influence, 4> slots{};
    std::size_t size = 0;

    [[nodiscard]] std::span<const Influence> used() const noexcept { return {slots.data(), size}; }
};

/// What reading the vertices showed of the bones, which spares most files a second look at their weights.
struct WeightSurvey {
    std::uint32_t highest_bone = 0;  ///< Of those with weight. None counts as the highest of all.
    bool has_bad_weights = false;
};

/// What PMX and PMD do alike for each vertex. It is inline because a load spends much of its time here.
class VertexReader {
public:
    /// Reads the count and sizes the pool. A record has at least `rest_size` bytes after its start.
    VertexReader(Input& input, std::size_t rest_size, Vertices& vertices);

    /// Reads the position, normal and UV.
    void read_start(std::size_t vertex) {
        input_.enter("vertex", vertex);
        const auto start = input_.read_finite<Start>();
        vertices_.positions[vertex] = mirror(start.position) * input_.metres_per_unit();
        vertices_.normals[vertex] = mirror(start.normal);
        vertices_.uvs[vertex] = start.uv;
        if (start.normal == glm::vec3{0.0F}) [[unlikely]] {
            zero_normals_.add("vertex", vertex);
        }
    }

    /// Adds the slots that have weight, or all of them if they need a repair that must wait for the bones.
    void add_influences(const Slots& read) {
        Slots weighted;
        bool has_negative = false;
        for (const Influence& slot : read.used()) {
            has_negative |= slot.weight < -weight_noise;
            if (slot.weight > 0.0F) {
                weighted.slots[weighted.size++] = slot;
                survey_.highest_bone = std::max(survey_.highest_bone, slot.entry.value());
            }
        }
        const bool needs_repair = has_negative || weighted.size == 0;
        survey_.has_bad_weights |= needs_repair;
        vertices_.influences.push_back(needs_repair ? read.used() : weighted.used());
    }

    void set_outline_scale(std::size_t vertex, float scale) {
        if (scale != 1.0F) {
            vertices_.outline_scales.resize(vertices_.size(), 1.0F);
            vertices_.outline_scales[vertex] = scale;
        }
    }

    [[nodiscard]] WeightSurvey finish() const;

private:
    struct Start {
        glm::vec3 position;
        glm::vec3 normal;
        glm::vec2 uv;
    };

    Input& input_;
    Vertices& vertices_;
    WeightSurvey survey_;
    Tally zero_normals_{Code::invalid_number, "the normal is zero; taken from the faces"};
};

/// Repairs the weights of a model that has its bones.
void bind_vertices(const WeightSurvey& survey, ModelBuilder& model, Report& report);

}  // namespace sinew::detail::mmd
