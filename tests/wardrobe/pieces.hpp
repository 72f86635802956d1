#pragma once

#include "tests/support/models.hpp"

#include <sinew/assembly/wardrobe.hpp>

#include <vector>

namespace sinew::test {

/// A hip and an arm with the sections "upper" and "lower", of `triangles` each. Every vertex has `mark` as its z.
inline ModelBuilder piece_builder(int mark = 0, std::uint32_t triangles = 1, float arm_height = 1.0F) {
    ModelBuilder builder;
    add_bone(builder, "arm", add_bone(builder, "hip"), {0.0F, arm_height, 0.0F});
    for (std::uint32_t vertex = 0; vertex < 6 * triangles; ++vertex) {
        const glm::vec3 position{static_cast<float>(vertex), static_cast<float>(vertex % 2), static_cast<float>(mark)};
        add_vertex(builder, position, {{PaletteIndex{vertex % 2}, 1.0F}});
        builder.mesh.indices.push_back(vertex);
    }
    builder.materials = {{.name = "skin"}, {.name = "cloth"}};
    builder.mesh.sections = {{"upper", MaterialIndex{0}, 0, 3 * triangles},
                             {"lower", MaterialIndex{1}, 3 * triangles, 3 * triangles}};
    builder.morphs = {{.name = "smile"}};
    builder.rig.anchors = {{.name = "hand", .bone = BoneIndex{1}}};
    return builder;
}

inline ModelPtr piece(int mark = 0, std::uint32_t triangles = 1) {
    return must(piece_builder(mark, triangles).build());
}

/// It is refused with `piece()`, as a garment or as its body.
inline ModelPtr misfit(int mark = 0) { return must(piece_builder(mark, 1, 2.0F).build()); }

/// Each part is in the slot of its source's name.
inline Outfit outfit_of(const std::string& body, const std::vector<std::string>& parts = {}) {
    Outfit outfit;
    outfit.body.source = body;
    for (const std::string& source : parts) {
        outfit.parts.push_back({.source = source, .slot = source});
    }
    return outfit;
}

/// The marks of the body and of each garment, as they are found in the assembled mesh.
inline std::vector<int> marks_of(const Assembly& assembly) {
    std::vector<int> marks;
    for (const PieceMap& map : assembly.pieces) {
        const VertexIndex vertex = *std::min_element(map.vertices.begin(), map.vertices.end());
        marks.push_back(static_cast<int>(std::lround(assembly.model->mesh().vertices.positions.at(vertex).z)));
    }
    return marks;
}

/// Empty without an instance.
inline std::vector<int> marks_of(const Wearer& wearer) {
    return wearer.instance() == nullptr ? std::vector<int>{} : marks_of(*wearer.assembly());
}

/// Holds tasks until the test runs them.
struct TaskQueue {
    std::vector<std::function<void()>> tasks{};

    Executor executor() {
        return [this](std::function<void()> task) { tasks.push_back(std::move(task)); };
    }

    void run(std::size_t index) {
        tasks.at(index)();
        tasks.erase(tasks.begin() + static_cast<std::ptrdiff_t>(index));
    }

    void run_all() {
        while (!tasks.empty()) {
            run(0);
        }
    }
};

}  // namespace sinew::test
