#include "readers/mmd/vertices.hpp"

#include <array>

namespace sinew::detail::mmd {
namespace {

/// The bones and weights of one vertex.
struct Slots {
    std::array<Influence, 4> slots{};
    std::size_t size = 0;

    [[nodiscard]] std::span<const Influence> used() const noexcept { return {slots.data(), size}; }
};

/// The influences that can be used, or else the first bone that exists, or else entry 0.
Slots usable_influences(std::span<const Influence> influences, std::size_t entry_count) {
    const auto exists = [&](const Influence& slot) { return slot.entry.value() < entry_count; };
    Slots usable;
    for (const Influence& slot : influences) {
        if (slot.weight > 0.0F && exists(slot)) {
            usable.slots[usable.size++] = slot;
        }
    }
    if (usable.size == 0) {
        const auto first = std::find_if(influences.begin(), influences.end(), exists);
        usable.slots[usable.size++] = {first == influences.end() ? PaletteIndex{0} : first->entry, 1.0F};
    }
    return usable;
}

void repair_weights(Vertices& vertices, std::size_t bone_count, Report& report) {
    Tally strays{Code::invalid_index, "a weight is on a bone that doesn't exist; left out"};
    Tally negative{Code::invalid_weights, "a weight is negative; left out"};
    Tally weightless{Code::invalid_weights, "all weights are zero; bound to its first bone"};
    InfluenceTable repaired;
    repaired.reserve(vertices.size(), vertices.influences.influence_count());
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        const std::span<const Influence> given = vertices.influences[vertex];
        const auto any = [&](auto test) { return std::any_of(given.begin(), given.end(), test); };
        if (any([&](Influence slot) { return slot.weight > 0.0F && slot.entry.value() >= bone_count; })) {
            strays.add("vertex", vertex);
        }
        if (any([](Influence slot) { return slot.weight < -weight_noise; })) {
            negative.add("vertex", vertex);
        } else if (!any([](Influence slot) { return slot.weight > 0.0F; })) {
            weightless.add("vertex", vertex);
        }
        const Slots usable = usable_influences(given, bone_count);
        repaired.push_back(usable.used());
        if (usable.size == 1 && !vertices.blends.empty()) {
            vertices.blends[vertex] = SkinBlend::linear;
        }
    }
    vertices.influences = std::move(repaired);
    strays.warn(report);
    negative.warn(report);
    weightless.warn(report);
}

}  // namespace

VertexReader::VertexReader(Input& input, std::size_t rest_size, Vertices& vertices)
    : input_(input), vertices_(vertices) {
    input.enter("vertices");
    const std::size_t record_size = start_size + rest_size;
    const std::size_t count = input.read_count(record_size, "vertices");
    check_limit(count, input.limits().max_vertices, "vertices", "max_vertices", input.place(sizeof(std::uint32_t)));
    input.claim_memory(count * (record_size + sizeof(Slots) + sizeof(SphericalCenters)));
    vertices.positions = std::vector(count, glm::vec3{0.0F});
    vertices.normals = vertices.positions;
    vertices.uvs = std::vector(count, glm::vec2{0.0F});
    table_.ends.reserve(count);
    table_.influences.reserve(2 * count);
}

WeightSurvey VertexReader::finish() {
    vertices_.influences = InfluenceTable{std::move(table_)};
    zero_normals_.warn(input_.report());
    return survey_;
}

void bind_vertices(const WeightSurvey& survey, ModelBuilder& model, Report& report) {
    if (survey.has_bad_weights || survey.highest_bone >= model.bones.size()) {
        repair_weights(model.mesh.vertices, model.bones.size(), report);
    }
    if (model.bones.empty() && model.mesh.vertices.size() != 0) {
        model.palette.emplace_back();  // Fixed in model space.
    }
}

}  // namespace sinew::detail::mmd
