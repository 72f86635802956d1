#include "tests/fuzz/checks.hpp"

#include "src/text.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace sinew::fuzz {
namespace {

/// For lists of vectors, matrices and whatever else is only floats.
template <class List>
void check_finite(const List& list, std::string_view name) {
    const auto* const first = reinterpret_cast<const float*>(list.data());
    const auto* const last = reinterpret_cast<const float*>(list.data() + list.size());
    require(std::all_of(first, last, [](float number) { return std::isfinite(number); }), "numbers are finite", name);
}

template <class List>
void check_names(const List& items) {
    for (const auto& item : items) {
        require(detail::is_utf8(item.name), "names are UTF-8");
    }
}

void check_skeleton(const Skeleton& skeleton) {
    std::vector<char> is_placed(skeleton.size());
    require(skeleton.depth_order().size() == skeleton.size(), "each bone has a depth");
    for (const BoneIndex bone : skeleton.depth_order()) {
        const BoneIndex parent = skeleton[bone].parent;
        require(!parent.valid() || (parent < skeleton.size() && is_placed[parent] != 0), "parents come first");
        is_placed[bone] = 1;
    }
    check_finite(skeleton.rest_matrices(), "rest matrices");
    check_names(skeleton.bones());
}

void check_vertices(const Vertices& vertices, std::size_t palette_size) {
    check_finite(vertices.positions, "positions");
    check_finite(vertices.normals, "normals");
    check_finite(vertices.tangents, "tangents");
    check_finite(vertices.uvs, "UVs");
    check_finite(vertices.colors, "colours");
    require(vertices.normals.size() == vertices.size() && vertices.uvs.size() == vertices.size() &&
                vertices.influences.size() == vertices.size(),
            "each vertex has a normal, a UV and influences");
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        float sum = 0.0F;
        for (const Influence& influence : vertices.influences[vertex]) {
            require(influence.entry < palette_size && influence.weight > 0.0F, "influences are in range and positive");
            sum += influence.weight;
        }
        require(std::abs(sum - 1.0F) < 1e-3F && vertices.influences[vertex].size() <= max_influences,
                "a vertex's weights sum to 1");
        require(std::abs(glm::length(vertices.normals[vertex]) - 1.0F) < 1e-3F, "normals are of unit length");
    }
}

void check_mesh(const Model& model) {
    const Mesh& mesh = model.mesh();
    check_vertices(mesh.vertices, model.palette().size());
    for (const VertexIndex index : mesh.indices) {
        require(index < mesh.vertices.size(), "triangles name vertices");
    }
    std::size_t covered = 0;
    for (const Section& section : mesh.sections) {
        require(section.first_index == covered && section.index_count % 3 == 0, "sections follow one another");
        require(section.material < model.materials().size(), "sections name materials");
        covered += section.index_count;
    }
    require(covered == mesh.indices.size(), "sections cover the indices");
    check_names(mesh.sections);
}

}  // namespace

void require(bool holds, std::string_view promise, std::string_view detail) {
    if (!holds) {
        throw std::logic_error{detail::concat("broken promise: ", promise, detail.empty() ? "" : ": ", detail)};
    }
}

void check_clear(const Diagnostic& diagnostic) {
    const std::string message = diagnostic.message();
    require(diagnostic.code != Code::out_of_memory && diagnostic.code != Code::host_failure,
            "a fault is one that the library looked for", message);
    require(!diagnostic.cause.empty(), "a diagnostic has a cause", message);
    require(detail::is_utf8(message), "a message is UTF-8", message);
}

void check_valid(const Clip& clip) {
    require(std::isfinite(clip.duration()) && clip.duration() >= 0.0F, "a clip has a length");
    for (const Channel& channel : clip.channels()) {
        if (const Curve* const curve = std::get_if<Curve>(&channel.source)) {
            check_finite(curve->times, "key times");
            check_finite(curve->values, "key values");
            require(!curve->times.empty() && std::is_sorted(curve->times.begin(), curve->times.end()),
                    "keys are in order");
        }
    }
    check_names(clip.events());
    required(clip.edit().build(), "a clip builds again");
}

void check_valid(const Model& model) {
    check_skeleton(model.skeleton());
    check_mesh(model);
    for (const PaletteEntry& entry : model.palette()) {
        require(!entry.bone.valid() || entry.bone < model.skeleton().size(), "palette entries name bones");
        check_finite(std::span{&entry.inverse_bind, 1}, "inverse binds");
    }
    for (const Morph& morph : model.morphs()) {
        for (const VertexOffset& offset : morph.positions) {
            require(offset.vertex < model.mesh().vertices.size(), "morphs name vertices");
            check_finite(std::span{&offset.offset, 1}, "morph offsets");
        }
    }
    check_names(model.morphs());
    check_names(model.materials());
    check_names(model.textures());
    for (const ClipPtr& clip : model.clips()) {
        check_valid(*clip);
    }
    required(model.edit().build(), "a model builds again");
}

}  // namespace sinew::fuzz
