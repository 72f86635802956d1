#include "readers/mmd/faces.hpp"

#include "readers/io/byte_cursor.hpp"
#include "readers/mmd/item.hpp"
#include "readers/mmd/tally.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace sinew::detail::mmd {
namespace {

template <class Stored>
void decode_triangles(const std::byte* bytes, std::span<VertexIndex> indices) noexcept {
    for (std::size_t corner = 0; corner < indices.size(); corner += 3, bytes += 3 * sizeof(Stored)) {
        indices[corner] = load<Stored>(bytes + 2 * sizeof(Stored));
        indices[corner + 1] = load<Stored>(bytes + sizeof(Stored));
        indices[corner + 2] = load<Stored>(bytes);
    }
}

/// Gives each section whole triangles that exist, and drops those past the last section.
void lay_out_sections(Mesh& mesh, Report& report) {
    std::size_t next = 0;
    for (std::size_t index = 0; index < mesh.sections.size(); ++index) {
        Section& section = mesh.sections[index];
        const Item item{report, "material", index, section.name};
        const std::size_t left = mesh.indices.size() - next;
        const std::size_t count = std::min<std::size_t>(section.index_count - section.index_count % 3, left);
        if (count != section.index_count) {
            item.warn(Code::invalid_size, concat("it draws ", section.index_count, " of the ", left,
                                                 " indices that remain; cut to ", count / 3, " triangles"));
        } else if (count == 0) {
            item.warn(Code::invalid_size, "it has no faces; kept");
        }
        section.first_index = static_cast<std::uint32_t>(next);
        section.index_count = static_cast<std::uint32_t>(count);
        next += count;
    }
    if (next < mesh.indices.size()) {
        report.warn(Code::invalid_size, item_place("face", next / 3),
                    concat("the last ", (mesh.indices.size() - next) / 3, " faces have no material; left out"));
        mesh.indices.resize(next);
    }
}

/// Removes the triangles with a corner that doesn't exist. Returns which vertices are in use.
std::vector<std::uint8_t> drop_stray_triangles(Mesh& mesh, Report& report) {
    Tally strays{Code::invalid_index, "a corner is not one of the vertices; the face is left out"};
    Tally degenerate{Code::malformed, "the face is degenerate, with one vertex at two corners; kept"};
    const std::size_t vertex_count = mesh.vertices.size();
    std::vector<std::uint8_t> used(vertex_count);
    const std::span<std::uint8_t> is_used{used};
    const std::span<VertexIndex> indices{mesh.indices};
    std::uint32_t kept = 0;
    for (Section& section : mesh.sections) {
        const std::size_t end = section.first_index + section.index_count;
        for (std::size_t corner = std::exchange(section.first_index, kept); corner < end; corner += 3) {
            const VertexIndex first = indices[corner];
            const VertexIndex second = indices[corner + 1];
            const VertexIndex third = indices[corner + 2];
            if (std::max({first, second, third}) >= vertex_count) [[unlikely]] {
                strays.add("face", corner / 3);
                continue;
            }
            if (first == second || second == third || third == first) [[unlikely]] {
                degenerate.add("face", corner / 3);
            }
            is_used[first] = is_used[second] = is_used[third] = 1;
            indices[kept++] = first;
            indices[kept++] = second;
            indices[kept++] = third;
        }
        section.index_count = kept - section.first_index;
    }
    mesh.indices.resize(kept);
    strays.warn(report);
    degenerate.warn(report);
    return used;
}

}  // namespace

std::vector<VertexIndex> read_faces(Input& input, std::size_t width) {
    input.enter("faces");
    const std::size_t count = input.read_list_size(width, sizeof(VertexIndex), "indices");
    const std::span<const std::byte> bytes = input.take(count * width);
    if (count % 3 != 0) {
        input.report().warn(Code::invalid_size, item_place("face", count / 3),
                            "the last face lacks a corner; left out");
    }
    std::vector<VertexIndex> indices(count - count % 3);
    switch (width) {
        case 1: decode_triangles<std::uint8_t>(bytes.data(), indices); break;
        case 2: decode_triangles<std::uint16_t>(bytes.data(), indices); break;
        default: decode_triangles<std::uint32_t>(bytes.data(), indices); break;
    }
    return indices;
}

void repair_faces(Mesh& mesh, Report& report) {
    lay_out_sections(mesh, report);
    const std::vector<std::uint8_t> is_used = drop_stray_triangles(mesh, report);
    if (is_used.empty()) {
        report.warn(Code::invalid_size, "vertices", "the model has no vertices; its bones still move");
    }
    Tally unused{Code::malformed, "the vertex is unused by any face; kept"};
    for (std::size_t vertex = 0; vertex < is_used.size(); ++vertex) {
        if (is_used[vertex] == 0) {
            unused.add("vertex", vertex);
        }
    }
    unused.warn(report);
}

}  // namespace sinew::detail::mmd
