#include "assembly/steps.hpp"
#include "src/check.hpp"

#include <algorithm>

namespace sinew::detail {
namespace {

void set_triangles(const Section& section, bool value, std::vector<bool>& triangles) {
    std::fill_n(triangles.begin() + section.first_index / 3, section.index_count / 3, value);
}

void drop_weighted(const Region& region, const std::string& place, Piece& piece) {
    const Skeleton& skeleton = piece.model().skeleton();
    const Mesh& mesh = piece.model().mesh();
    ItemCheck{place}.within(region.min_weight, 1e-6F, 1.0F, "min_weight");
    std::vector<bool> is_named = mark_named(skeleton.bones(), region.bones, "bone", place);
    for (const BoneIndex bone : skeleton.depth_order()) {
        const BoneIndex parent = skeleton[bone].parent;
        is_named[bone] = is_named[bone] || (region.with_descendants && parent.valid() && is_named[parent]);
    }
    const auto is_inside = [&](VertexIndex vertex) {
        float weight = 0.0F;
        for (const Influence& influence : mesh.vertices.influences[vertex]) {
            const BoneIndex bone = piece.model().palette()[influence.entry].bone;
            weight += bone.valid() && is_named[bone] ? influence.weight : 0.0F;
        }
        return weight >= region.min_weight * (1.0F - 1e-5F);  // Weights sum to 1 only so nearly.
    };
    for (std::size_t triangle = 0; triangle < piece.keeps_triangle.size(); ++triangle) {
        if (std::ranges::all_of(std::span{mesh.indices}.subspan(triangle * 3, 3), is_inside)) {
            piece.keeps_triangle[triangle] = false;
        }
    }
}

void drop_region(const Region& region, Piece& piece) {
    const std::vector<Section>& sections = piece.model().mesh().sections;
    const std::string place = concat(piece.place(), ", region ", quote(region.name));
    const std::vector<bool> by_section = mark_named(sections, region.sections, "section", place);
    const std::vector<bool> by_material = mark_named(piece.model().materials(), region.materials, "material", place);
    for (std::size_t index = 0; index < sections.size(); ++index) {
        if (by_section[index] || by_material[sections[index].material]) {
            set_triangles(sections[index], false, piece.keeps_triangle);
        }
    }
    if (!region.bones.empty()) {
        drop_weighted(region, place, piece);
    }
    for (const std::uint32_t triangle : region.triangles) {
        ItemCheck{place}.index(triangle, piece.keeps_triangle.size(), "triangle", "triangles");
        piece.keeps_triangle[triangle] = false;
    }
}

/// The name is that of regions, or else of sections, or else of materials.
void drop_named(std::string_view name, Piece& piece) {
    bool is_region = false;
    for (const Region& region : piece.regions) {
        if (region.name == name) {
            drop_region(region, piece);
            is_region = true;
        }
    }
    if (!is_region) {
        Region region{.name = std::string{name}};
        (piece.model().find_section(name).valid() ? region.sections : region.materials).emplace_back(name);
        drop_region(region, piece);
    }
}

void choose_triangles(Piece& piece) {
    const Mesh& mesh = piece.model().mesh();
    piece.keeps_triangle.assign(mesh.indices.size() / 3, piece.sections.empty());
    const std::vector<bool> is_chosen = mark_named(mesh.sections, piece.sections, "section", piece.place());
    for (std::size_t index = 0; index < mesh.sections.size(); ++index) {
        if (is_chosen[index]) {
            set_triangles(mesh.sections[index], true, piece.keeps_triangle);
        }
    }
    for (const std::string_view name : piece.hidden) {
        drop_named(name, piece);
    }
}

/// A vertex that no triangle ever used stays with a whole model, and goes when sections are chosen.
void choose_vertices(Piece& piece) {
    const Mesh& mesh = piece.model().mesh();
    piece.keeps_vertex.assign(mesh.vertices.size(), piece.sections.empty());
    for (const bool is_kept : {false, true}) {
        for (std::size_t triangle = 0; triangle < piece.keeps_triangle.size(); ++triangle) {
            if (piece.keeps_triangle[triangle] == is_kept) {
                for (const VertexIndex vertex : std::span{mesh.indices}.subspan(triangle * 3, 3)) {
                    piece.keeps_vertex[vertex] = is_kept;
                }
            }
        }
    }
}

void mark_ancestors(const Skeleton& skeleton, std::vector<bool>& marks) {
    for (std::size_t place = skeleton.size(); place-- > 0;) {
        const BoneIndex bone = skeleton.depth_order()[place];
        if (marks[bone] && skeleton[bone].parent.valid()) {
            marks[skeleton[bone].parent] = true;
        }
    }
}

}  // namespace

SkinUse skin_use(const Model& model, const std::vector<bool>& vertices) {
    SkinUse use;
    use.entries.resize(model.palette().size());
    for (std::size_t vertex = 0; vertex < model.mesh().vertices.size(); ++vertex) {
        if (vertices.empty() || vertices[vertex]) {
            for (const Influence& influence : model.mesh().vertices.influences[vertex]) {
                use.entries[influence.entry] = true;
            }
        }
    }
    use.weighted.resize(model.skeleton().size());
    for (std::size_t entry = 0; entry < use.entries.size(); ++entry) {
        if (const BoneIndex bone = model.palette()[entry].bone; use.entries[entry] && bone.valid()) {
            use.weighted[bone] = true;
        }
    }
    use.carriers = use.weighted;
    mark_ancestors(model.skeleton(), use.carriers);
    return use;
}

void choose_surface(Piece& piece) {
    choose_triangles(piece);
    choose_vertices(piece);
    piece.skin = skin_use(piece.model(), piece.keeps_vertex);
}

}  // namespace sinew::detail
