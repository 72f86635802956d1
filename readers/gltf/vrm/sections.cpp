#include "readers/gltf/vrm/parts.hpp"

#include <algorithm>

namespace sinew::detail::gltf::vrm {
namespace {

constexpr std::array<Choice<SeenBy>, 4> first_person_flags{{{"auto", SeenBy::automatic},
                                                            {"both", SeenBy::all},
                                                            {"thirdPersonOnly", SeenBy::others},
                                                            {"firstPersonOnly", SeenBy::self}}};

constexpr std::array draw_order{AlphaMode::opaque, AlphaMode::mask, AlphaMode::ordered_blend, AlphaMode::blend};

std::span<const VertexIndex> indices_of(const Section& section, const Mesh& mesh) {
    return std::span{mesh.indices}.subspan(section.first_index, section.index_count);
}

}  // namespace

void read_first_person(json::Value first_person, Version version, const Source& source, Mesh& mesh) {
    // 0.x annotates meshes, and 1.0 nodes.
    const bool is_legacy = version == Version::legacy;
    const Table& annotated = is_legacy ? source.tables.meshes : source.tables.nodes;
    std::vector<SeenBy> flags(annotated.size(), SeenBy::automatic);
    for (const json::Value annotation : first_person["meshAnnotations"].elements()) {
        const auto [item, flag] =
            is_legacy ? annotation.pick("mesh", "firstPersonFlag") : annotation.pick("node", "type");
        if (const std::optional<std::uint32_t> index = annotated.find(item)) {
            flags[*index] = read_choice(flag, first_person_flags).value_or(SeenBy::automatic);
        }
    }
    std::size_t section = 0;
    for (const MeshNode& user : source.scene.mesh_nodes) {
        for (const std::size_t end = section + source.meshes.layouts[user.mesh]->primitives.size(); section < end;
             ++section) {
            mesh.sections[section].seen_by = flags[is_legacy ? user.mesh : user.node];
        }
    }
}

void order_sections(Mesh& mesh, std::span<const Material> materials, std::span<const float> queue) {
    const auto turn_of = [&](const Section& section) -> std::pair<std::ptrdiff_t, float> {
        if (!section.material.valid()) {
            return {};
        }
        const auto mode = std::ranges::find(draw_order, materials[section.material].alpha_mode);
        return {mode - draw_order.begin(), queue[section.material]};
    };
    if (std::ranges::is_sorted(mesh.sections, {}, turn_of)) {
        return;
    }
    std::ranges::stable_sort(mesh.sections, {}, turn_of);
    std::vector<VertexIndex> indices;
    indices.reserve(mesh.indices.size());
    for (Section& section : mesh.sections) {
        const std::span<const VertexIndex> own = indices_of(section, mesh);
        section.first_index = static_cast<std::uint32_t>(indices.size());
        indices.insert(indices.end(), own.begin(), own.end());
    }
    mesh.indices = std::move(indices);
}

void clear_toon_vertex_colors(Mesh& mesh, std::span<const Material> materials, Report& report) {
    constexpr glm::vec4 white{1.0F};
    std::vector<glm::vec4>& colors = mesh.vertices.colors;
    std::size_t cleared = 0;
    for (const Section& section : mesh.sections) {
        if (colors.empty() || !section.material.valid() || materials[section.material].shading != Shading::toon) {
            continue;
        }
        for (const VertexIndex vertex : indices_of(section, mesh)) {
            cleared += std::exchange(colors[vertex], white) != white ? 1U : 0U;
        }
    }
    if (cleared > 0) {
        report.warn(Code::unsupported, "meshes", concat(cleared, " vertices lose their colour, which MToon ignores"));
    }
}

}  // namespace sinew::detail::gltf::vrm
